package explorer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"awstest/engine"
	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// Inquiry answers an author's own questions about all play of a game, from its start. Each question
// is made into a goal, so only what play can reach is explored. An Inquiry remembers
// its answers, and is not for several goroutines at once.
type Inquiry struct {
	whole   question
	answers map[string]Answer
	// winnable is the answer to "can the game be won at all?", once a question has needed it.
	winnable *Answer
}

// Answer says whether play can do something.
type Answer struct {
	// Verdict is Yes, No or Unknown.
	Verdict Verdict
	// Route shows a Yes. It has been shortened and replayed.
	Route Route
	// Value is what the variable of CanExceed holds at the end of Route.
	Value string
	// Shortcuts are those that Route types, if play without them was proved not to do the same.
	Shortcuts []string
	// Unwinnable explains a No of CanWinWithout: the game cannot be won at all.
	Unwinnable bool
	// AtTheStart explains a No of CanWinWithout: the player starts in the room, or with the object.
	AtTheStart bool
	// Stopped and Gaps explain an Unknown, as those of a [Result] do.
	Stopped string
	Gaps    []string

	// openingRoom, if set, is a room in which shortcuts had to be followed.
	openingRoom *int32
}

// NewInquiry returns an Inquiry about a game. Options.From gives only the starting state,
// the budget holds for each question, and only CanWinWithout needs Options.Win.
func NewInquiry(game *engine.Game, options Options) (*Inquiry, error) {
	options.Afresh, options.Solution = true, nil
	options, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	whole, err := newQuestion(game, options)
	if err != nil {
		return nil, err
	}
	return &Inquiry{whole: whole, answers: map[string]Answer{}}, nil
}

// CanSee says whether play can print `message:4` or `text:The door opens`. Play goes on past the goal.
func (in *Inquiry) CanSee(ctx context.Context, sight string) (Answer, error) {
	parsed, err := machine.ParseGoal(in.whole.world, sight)
	if err != nil {
		return Answer{}, err
	}
	q := in.whole.withGoal(goal{settled: true, spec: sight, parsed: parsed})
	return in.remember(ctx, "see "+sight, func() Answer {
		answer := canHappen(ctx, q)
		if answer.Verdict == No && slices.ContainsFunc(parsed.Texts, q.isEnginesOwn) {
			return cannotTell("The engine may say this to a command that does nothing, and awstest skips those.")
		}
		return answer
	})
}

// isEnginesOwn reports whether a text is written nowhere in the game's files.
func (q *question) isEnginesOwn(id machine.TextID) bool {
	text := &q.world.Texts[id]
	return text.ID == "" && text.Source == machine.Source{File: text.Source.File}
}

// CanExceed says whether a turn can end with a variable, such as "counter" "123", above a limit.
// Play goes on past the goal.
func (in *Inquiry) CanExceed(ctx context.Context, noun, key string, limit int) (Answer, error) {
	// Beyond this, a format may hold a number in some other form.
	const largestLimit = machine.Max / 8
	v, err := in.whole.world.FindVariable(noun, key)
	if err != nil {
		return Answer{}, err
	}
	switch variable := &in.whole.world.Variables[v]; {
	case variable.PerTurn():
		return Answer{}, fmt.Errorf("%s holds part of the command, so it has no value between turns", variable.Name)
	case variable.Kind != machine.Number && variable.Label != nil:
		return Answer{}, fmt.Errorf("%s is not a number, so it cannot exceed one", variable.Name)
	case limit > largestLimit || limit < -largestLimit:
		return Answer{}, fmt.Errorf("the limit must be between %d and %d", -largestLimit, largestLimit)
	}
	q, err := in.whole.watching(v)
	if err != nil {
		return Answer{}, err
	}
	return in.remember(ctx, fmt.Sprint("exceed ", v, limit), func() Answer { return q.canExceed(ctx, v, limit) })
}

// CanWinWithout says whether the goal can be reached without entering `room:12`, without seeing `message:28`
// or `text:The door opens`, or without ending a turn with `object:34` carried or worn.
// The whole of the winning turn counts. As in an exploration, a shortcut wins nothing.
func (in *Inquiry) CanWinWithout(ctx context.Context, thing string) (Answer, error) {
	if in.whole.goal.parsed == nil {
		return Answer{}, errors.New("nothing says what winning is; give a goal")
	}
	avoided, err := in.whole.avoiding(thing)
	if err != nil {
		return Answer{}, err
	}
	return in.remember(ctx, "win without "+thing, func() Answer { return in.winWithout(ctx, avoided) })
}

// remember returns the answer that was given under a key before, or else a new one.
func (in *Inquiry) remember(ctx context.Context, key string, find func() Answer) (Answer, error) {
	if answer, known := in.answers[key]; known {
		return answer, nil
	}
	answer := find()
	if err := ctx.Err(); err != nil {
		in.winnable = nil
		return Answer{}, err
	}
	in.answers[key] = answer
	return answer, nil
}

// canHappen decides a goal that is not the win. Shortcuts are tried last, since a player can type them.
func canHappen(ctx context.Context, q question) Answer {
	solving, reporting, stop := startClock(ctx, q.Time)
	defer stop()
	answer := concludeEvent(solving, reporting, q, reach(solving, q, nil))
	if answer.Verdict != No || !q.hasShortcuts() {
		return answer
	}
	typed := q
	typed.Follow = slices.Clone(q.Follow)
	for _, rule := range q.world.Rules {
		if rule.Role == machine.Shortcut {
			typed.Follow = append(typed.Follow, rule.Words...)
		}
	}
	answer = concludeEvent(solving, reporting, typed, reachAsAsked(solving, typed, nil))
	answer.Shortcuts = q.shortcutsIn(answer.Route)
	if answer.Verdict == Unknown {
		answer.Gaps = append(answer.Gaps, "It cannot happen without a shortcut. Ignore their words to leave them out.")
	}
	return answer
}

// shortcutsIn returns the commands of a route that are shortcuts, and that the author has not asked to follow.
func (q *question) shortcutsIn(route Route) (commands []string) {
	isShortcut := func(id machine.RuleID) bool {
		rule := &q.world.Rules[id]
		return rule.Role == machine.Shortcut && !q.askedToFollow(rule)
	}
	for _, turn := range route.Transcript {
		if slices.ContainsFunc(turn.Rules, isShortcut) && !slices.Contains(commands, turn.Input) {
			commands = append(commands, turn.Input)
		}
	}
	return commands
}

// wonWhenTurnEnds leaves out the middle of a turn, which a monitor may yet rule against.
func wonWhenTurnEnds(key *learn.Key) bool { return key.Won && key.Final() }

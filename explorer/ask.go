package explorer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	return in.remember(ctx, "see "+sight, func() Answer { return canHappen(ctx, q) })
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
	q, err := in.whole.exceeding(v, limit)
	if err != nil {
		return Answer{}, err
	}
	return in.remember(ctx, fmt.Sprint("exceed ", v, limit), func() Answer {
		answer := canHappen(ctx, q)
		if _, watches := q.config.Game.(watcher); answer.Verdict == No && q.world.Format == "Wander" && !watches {
			return Answer{Verdict: Unknown, Stopped: "limit", Gaps: []string{
				"awstest cannot follow every change to a Wander variable.",
			}}
		}
		if answer.Verdict == Yes {
			answer.Value = q.valueAfter(answer.Route, v)
		}
		return answer
	})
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
	answer := concludeEvent(solving, reporting, q, reach(solving, q))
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
	answer = concludeEvent(solving, reporting, typed, reachAsAsked(solving, typed))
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

// watcher is a game whose format hides from the explorer the variables that its rules do not depend on.
type watcher interface {
	// Watching returns the same game, with one more variable in plain view.
	Watching(v machine.Var) (machine.Game, error)
}

// exceeding returns the question whose goal is a variable above a limit.
func (q question) exceeding(v machine.Var, limit int) (question, error) {
	if game, ok := q.config.Game.(watcher); ok {
		var err error
		if q.config.Game, err = game.Watching(v); err != nil {
			return q, err
		}
	}
	q = q.withGoal(goal{settled: true, test: wonWhenTurnEnds})
	q.config.Keep = []machine.Var{v}
	q.config.Monitor.AfterTurn = func(s machine.State, _ machine.Point) learn.Ruling {
		if s.In(v, limit+1, machine.Max) {
			return learn.Wins
		}
		return learn.Allowed
	}
	return q, nil
}

func wonWhenTurnEnds(key *learn.Key) bool { return key.Won && key.Final() }

// avoidance is something that a win is to do without.
type avoidance struct {
	monitor learn.Monitor
	// atTheStart says that the player has it before the opening.
	atTheStart bool
	// sight is the goal of seeing it, if it is text.
	sight *machine.Goal
}

func (q *question) avoiding(thing string) (avoidance, error) {
	if id, isObject := strings.CutPrefix(thing, "object:"); isObject {
		object, err := q.world.FindObject("object " + id)
		if err != nil {
			return avoidance{}, err
		}
		return q.avoidingObject(object), nil
	}
	parsed, err := machine.ParseGoal(q.world, thing)
	switch {
	case err != nil:
		return avoidance{}, err
	case parsed.Room != nil:
		room := parsed.Room.Number
		return avoidance{monitor: learn.Monitor{AvoidRooms: []int32{room}}, atTheStart: room == q.config.At.Room}, nil
	}
	return avoidance{monitor: learn.Monitor{AvoidTexts: parsed.Texts}, sight: parsed}, nil
}

func (q *question) avoidingObject(object int) avoidance {
	game := q.config.Game
	rule := func(s machine.State, at machine.Point) learn.Ruling {
		if where := game.Where(s, at, object); where == machine.Carried || where == machine.Worn {
			return learn.Avoided
		}
		return learn.Allowed
	}
	return avoidance{monitor: learn.Monitor{AfterTurn: rule}, atTheStart: rule(q.origin.Row, q.config.At) == learn.Avoided}
}

// winWithout looks for a win that avoids something. If there is none, it makes sure that there is a win at all.
func (in *Inquiry) winWithout(ctx context.Context, avoided avoidance) Answer {
	answer := in.whole.winAvoiding(ctx, avoided)
	if answer.Verdict != No {
		return answer
	}
	winnable := in.canWin(ctx)
	switch {
	case winnable.Verdict == No:
		return Answer{Verdict: No, Unwinnable: true}
	case winnable.Verdict == Unknown:
		winnable.Gaps = append(slices.Clip(winnable.Gaps), "No win does without it, but no other win was found either.")
		return winnable
	case winnable.openingRoom != nil:
		// Only play that avoids nothing can show that a shortcut is the one way out of the opening room.
		q := in.whole
		q.openingRoom = winnable.openingRoom
		answer = q.winAvoiding(ctx, avoided)
	}
	answer.AtTheStart = avoided.atTheStart && answer.Verdict == No
	return answer
}

func (in *Inquiry) canWin(ctx context.Context) Answer {
	if in.winnable == nil {
		solving, reporting, stop := startClock(ctx, in.whole.Time)
		defer stop()
		in.winnable = new(concludeWin(solving, reporting, in.whole, reach(solving, in.whole)))
	}
	return *in.winnable
}

func (q question) winAvoiding(ctx context.Context, avoided avoidance) Answer {
	if slices.Contains(avoided.monitor.AvoidRooms, q.config.At.Room) {
		return Answer{Verdict: No}
	}
	solving, reporting, stop := startClock(ctx, q.Time)
	defer stop()
	// A turn can print the goal first, and then do what is to be avoided.
	q.config.Monitor, q.goal.test = avoided.monitor, wonWhenTurnEnds
	answer := concludeWin(solving, reporting, q, reachAsAsked(solving, q))
	if answer.Verdict == Yes && avoided.sight != nil && q.shows(answer.Route, avoided.sight) {
		return Answer{Verdict: Unknown, Stopped: "limit", Gaps: []string{
			"The game can put this text together as it runs, so awstest cannot steer clear of it. " +
				"Use a message, or more of the text.",
		}}
	}
	return answer
}

package explorer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/explorer/internal/diagnose"
	"awstest/explorer/internal/witness"
	"awstest/internal/client/program"
	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

func (o Options) program() program.Options {
	return program.Options{Command: o.Program, Prompt: o.Prompt}
}

// checkProgram starts the program once, so that one which cannot be played is refused before the game is explored.
func (q *question) checkProgram(ctx context.Context) error {
	if q.Program == "" {
		return nil
	}
	play, follower, err := q.startInStep(q.origin.Prefix.Draws)
	if err != nil {
		return err
	}
	defer follower.Close()
	mismatch, err := follower.Step(ctx, play)
	if err == nil && mismatch != nil && !mismatch.ByChance && follower.Ended() {
		err = errors.New(mismatch.String())
	}
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("%s: %w", q.origin.Game.Path(), err)
	}
	return nil
}

func (q *question) startInStep(draws []int) (*engine.Playthrough, *program.Follower, error) {
	play, err := q.origin.Replay(witness.Route{Draws: draws})
	if err != nil {
		return nil, nil, err
	}
	follower, err := program.Follow(q.program(), play)
	return play, follower, err
}

// trial is what one route showed of a program.
type trial struct {
	// agreed holds the rules that the program played as the interpreter does.
	agreed         map[machine.RuleID]bool
	differences    []difference
	chanceDiffered bool
	err            error

	// first is the route's first difference.
	first *difference
	// withoutDiffering is the game with every command typed but those that differed.
	withoutDiffering *engine.Playthrough
	// stateDiffers says that a difference has left the program in another state, so that later ones prove nothing.
	stateDiffers bool
}

// difference is a turn that the program plays differently, or at which it stops playing.
type difference struct {
	// route ends with the turn.
	route *witness.Route
	rule  machine.RuleID
	// One of mismatch and failure is set.
	mismatch *program.Mismatch
	failure  *program.Failure
	// follows is an earlier difference on the route, if there is one.
	follows *difference
}

func playOnProgram(ctx context.Context, q *question, route witness.Route) trial {
	play, follower, err := q.startInStep(route.Draws)
	if err != nil {
		return trial{err: err}
	}
	defer follower.Close()
	t := trial{agreed: map[machine.RuleID]bool{}}
	for i := 0; i <= len(route.Commands) && t.err == nil && !follower.Ended(); i++ {
		before := play.Clone()
		if i > 0 {
			_, t.err = play.Type(route.Commands[i-1])
		}
		if t.err == nil {
			t.step(ctx, follower, before, play)
		}
	}
	return t
}

// step compares the latest turn of a playthrough.
func (t *trial) step(ctx context.Context, follower *program.Follower, before, play *engine.Playthrough) {
	turn, turns := play.Last(), play.Transcript()
	mismatch, err := follower.Step(ctx, play)
	failure, failed := errors.AsType[*program.Failure](err)
	switch {
	case failed && t.stateDiffers:
	case failed:
		rule := machine.NoRule
		if len(turn.Rules) > 0 {
			rule = turn.Rules[0]
		}
		t.add(difference{route: routeUpTo(turns, len(turns)-1), rule: rule, failure: failure})
	case err != nil:
		t.err = err
	case mismatch == nil:
		t.agree(turn.Rules)
		t.typeWithoutDiffering(turn.Input)
	case mismatch.ByChance:
		t.agree(mismatch.Instead)
		t.typeWithoutDiffering(turn.Input)
		t.chanceDiffered = true
	case t.stateDiffers || t.isConsequence(follower, mismatch):
		t.stateDiffers = true
	default:
		t.agree(turn.Rules[:max(slices.Index(turn.Rules, mismatch.Rule), 0)])
		t.add(difference{route: routeUpTo(turns, len(turns)-1), rule: mismatch.Rule, mismatch: mismatch})
		t.stateDiffers = showsOtherRooms(play.Game().Machine().World(), mismatch)
		if mismatch.Number > 0 {
			t.withoutDiffering = before
		}
	}
}

func (t *trial) agree(rules []machine.RuleID) {
	for _, rule := range rules {
		t.agreed[rule] = true
	}
}

func (t *trial) add(d difference) {
	d.follows = t.first
	t.differences, t.first = append(t.differences, d), cmp.Or(t.first, &d)
}

func (t *trial) typeWithoutDiffering(line string) {
	if t.withoutDiffering != nil {
		_, _ = t.withoutDiffering.Type(line) // If that game has ended, it explains nothing more.
	}
}

// isConsequence reports whether a reply is what the game would say if the last command that differed had done nothing.
func (t *trial) isConsequence(follower *program.Follower, mismatch *program.Mismatch) bool {
	if t.withoutDiffering == nil {
		return false
	}
	turn, err := t.withoutDiffering.Clone().Type(mismatch.Turn.Input)
	return err == nil && follower.Resembles(turn, mismatch.Reply)
}

// showsOtherRooms reports whether the two replies describe different rooms, going by how the descriptions begin.
func showsOtherRooms(world *machine.World, mismatch *program.Mismatch) bool {
	const beginning = 30
	own, other := text.Fold(mismatch.Turn.Output), text.Fold(mismatch.Reply)
	return slices.ContainsFunc(world.Rooms, func(room machine.Room) bool {
		description := text.Fold(room.Description)
		description = description[:min(len(description), beginning)]
		return strings.Contains(own, description) != strings.Contains(other, description)
	})
}

// identity is what tells a difference from others, and stays the same when lines move or replies are edited.
func (d *difference) identity(q *question) []string {
	identity := []string{"no rule"}
	if rule := d.blamed(q); rule != nil && rule.Local {
		identity = []string{q.world.RoomID(rule.Room).String() + " " + rule.Text}
	} else if rule != nil {
		identity = []string{rule.Text}
	} else if len(d.route.Commands) == 0 {
		identity = []string{"the opening"}
	}
	// Accepting another reply does not accept a crash.
	if d.failure != nil {
		identity = append(identity, "stops")
	}
	return identity
}

func (d *difference) isLike(q *question, other difference) bool {
	return d.rule == other.rule && slices.Equal(d.identity(q), other.identity(q))
}

// blamed returns the rule that differs, or nil.
func (d *difference) blamed(q *question) *machine.Rule {
	if d.rule == machine.NoRule || int(d.rule) >= len(q.world.Rules) {
		return nil
	}
	return &q.world.Rules[d.rule]
}

func (d *difference) source(q *question) engine.Source {
	if rule := d.blamed(q); rule != nil && rule.Source.File != "" {
		return rule.Source
	}
	return engine.Source{File: q.origin.Game.Path()}
}

func (d difference) finding(q *question) diagnose.Finding {
	turn, message := d.route.Last(), "in the opening "
	if len(d.route.Commands) > 0 {
		message = fmt.Sprintf("after %q ", turn.Input)
	}
	if d.failure != nil {
		message += d.failure.Summary + "; " + lastOutput(d.failure)
	} else {
		message += d.mismatch.Contrast()
	}
	f := findings.New(findings.ProgramDiffers, findings.Error, d.source(q), message, d.identity(q)...)
	f.Room = turn.Room
	if d.follows != nil {
		f.Related = []findings.Related{{
			Source: d.follows.source(q), Message: "differs earlier on this route, and may be the cause; fix it first",
		}}
	}
	if d.mismatch != nil {
		for _, warning := range d.mismatch.OtherWarnings {
			place := q.placeOf(warning)
			place.Message = program.WithOtherDraws + place.Message
			f.Related = append(f.Related, place)
		}
	}
	return diagnose.Finding{Finding: f, Route: d.route}
}

func lastOutput(failure *program.Failure) string {
	const maxShown = 200
	output := text.Fold(failure.Output)
	if output == "" {
		return "it printed nothing"
	}
	return fmt.Sprintf("its last output was %q", strings.ToValidUTF8(output[max(len(output)-maxShown, 0):], ""))
}

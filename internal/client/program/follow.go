package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"awstest/engine"
	"awstest/internal/machine"
)

// ErrSetup is returned for a playthrough that does not start where a player does.
var ErrSetup = errors.New("a program starts at the beginning of the game, so it cannot be given a room, " +
	"an object or a setting")

// maxPossible bounds the positions that chance may have put the program in.
const maxPossible = 256

// Follower plays a program in step with a playthrough. It is for one goroutine, and must be closed.
//
// The program draws its own random numbers. So the follower keeps every position
// that chance allows and the program's replies have not ruled out. A reply that
// none of them gives is a difference, however much chance came before.
type Follower struct {
	program *Program
	dialect dialect
	// positions are those that the program may be in. If incomplete is set, it may be in others too.
	positions  []*engine.Playthrough
	incomplete bool
	// turns counts those that have been compared, with the opening.
	turns int
	// folder holds the program's saved game.
	folder string
}

// Follow starts a program. Call [Follower.Step] to compare its opening, and again after each line.
func Follow(options Options, play *engine.Playthrough) (*Follower, error) {
	setup := play.Setup()
	if setup.Room != "" || len(setup.Carrying)+len(setup.Placing)+len(setup.Settings) > 0 {
		return nil, ErrSetup
	}
	setup.SaveFolder = ""
	first, err := play.Game().Start(setup)
	if err != nil {
		return nil, err
	}
	p, err := launch(options)
	if err != nil {
		return nil, err
	}
	return &Follower{program: p, positions: []*engine.Playthrough{first}}, nil
}

// Ended reports whether the program can take no more commands.
func (f *Follower) Ended() bool { return f.program.Ended() }

// Resembles reports whether a reply of the program is the text of a turn.
func (f *Follower) Resembles(turn engine.Turn, reply string) bool {
	return f.dialect.expect(nil, outputOf(turn)).text == f.dialect.comparable(reply)
}

// Close kills the program and whatever it has started. It may be called more than once.
func (f *Follower) Close() {
	f.program.Close()
	if f.folder != "" {
		_ = os.RemoveAll(f.folder)
	}
}

// Step has the program play the playthrough's latest turn, and returns nil if they agree. It must be called once
// for each turn. A program that hangs, floods or dies gives a [Failure]. A turn that broke the game is not compared.
func (f *Follower) Step(ctx context.Context, play *engine.Playthrough) (*Mismatch, error) {
	turn, number := play.Last(), len(play.Transcript())-1
	if number != f.turns {
		return nil, fmt.Errorf("the program is at turn %d, and the playthrough at turn %d", f.turns, number)
	}
	f.turns++
	if turn.Fault != "" {
		f.Close()
		return nil, nil
	}
	if number > 0 {
		if err := f.program.send(turn.Input); err != nil {
			return nil, err
		}
	}
	own, others := f.expectationsFor(play.Clone()), f.advance(turn.Input)
	matched, seen, err := f.readReply(ctx, slices.Concat(own, others))
	if err != nil {
		return nil, err
	}
	if !seen.prompted || seen.exited {
		f.program.Close()
	}
	f.program.nextReply()
	f.narrow(matched, others)
	if slices.ContainsFunc(own, func(e *expectation) bool { return slices.Contains(matched, e) }) {
		return nil, nil
	}
	mismatch := &Mismatch{Number: number, Turn: turn, Reply: seen.reply, Exited: seen.exited,
		Stalled: !seen.prompted && !seen.exited && turn.Ended == "", ByChance: len(matched) > 0 || f.incomplete}
	if len(matched) > 0 {
		mismatch.Instead = matched[0].play.Last().Rules
	} else {
		mismatch.OtherWarnings = otherWarnings(turn, others)
	}
	byAgreement := func(a, b *expectation) int { return a.commonPrefix(seen.reply) - b.commonPrefix(seen.reply) }
	closest := slices.MaxFunc(own, byAgreement)
	f.dialect, mismatch.Rule, mismatch.expected = closest.dialect, closest.blame(seen.reply), closest.written
	if game, _, _ := play.Position(); mismatch.Rule != machine.NoRule && int(mismatch.Rule) < len(game.World().Rules) {
		mismatch.Source = game.World().Rules[mismatch.Rule].Source
	}
	return mismatch, nil
}

// expectationsFor returns the expectations for a playthrough's latest turn. Those of the opening tell the dialects apart.
func (f *Follower) expectationsFor(play *engine.Playthrough) []*expectation {
	output := outputOf(play.Last())
	expectations := []*expectation{f.dialect.expect(play, output)}
	if native, ok := play.Game().Machine().(machine.Native); ok && f.turns == 1 {
		for _, opening := range native.Openings(output) {
			expectations = append(expectations, dialect{native}.expect(play, opening))
		}
	}
	return expectations
}

// advance plays a line in each possible position and in each way that chance allows. The opening needs no line.
func (f *Follower) advance(line string) (expectations []*expectation) {
	type outcome struct{ position, text string }
	seen := map[outcome]bool{}
	for _, play := range f.positions {
		if f.turns > 1 {
			if _, err := play.Type(line); err != nil {
				continue
			}
		}
		others, all := play.Alternatives(max(maxPossible-len(seen), 0))
		f.incomplete = f.incomplete || !all
		for _, way := range append(others, play) {
			_, row, at := way.Position()
			key := outcome{fmt.Sprint(at, row.Values, row.Notes()), fmt.Sprint(outputOf(way.Last()))}
			if !seen[key] {
				seen[key] = true
				expectations = append(expectations, f.expectationsFor(way)...)
			}
		}
	}
	return expectations
}

// narrow keeps the positions that gave the program's reply, or all of them if none did.
func (f *Follower) narrow(matched, all []*expectation) {
	kept := slices.DeleteFunc(slices.Clone(all), func(e *expectation) bool { return !slices.Contains(matched, e) })
	if len(matched) > 0 {
		f.dialect = matched[0].dialect
	}
	if len(kept) == 0 {
		kept = all
	}
	f.positions = nil
	for _, e := range kept {
		if !slices.Contains(f.positions, e.play) {
			f.positions = append(f.positions, e.play)
		}
	}
}

// readReply reads the program's reply, and answers the questions that it is expected to ask on the way.
// It returns the expectations that the whole reply fits.
func (f *Follower) readReply(
	ctx context.Context, expectations []*expectation,
) (matched []*expectation, seen observation, err error) {
	p := f.program
	longest, sleeps := 0, time.Duration(0)
	for _, e := range expectations {
		longest, sleeps = max(longest, len(e.play.Last().Output)), max(sleeps, e.sleeps)
	}
	deadline, last := time.Now().Add(p.timeout+sleeps), output
	for {
		seen.all, seen.exited = p.screen.text(), last == exit
		seen.reply, seen.prompted = p.cutPrompt(seen.all)
		by := sortByProgress(expectations, seen)
		// Only chance can leave it in doubt whether the program waits or has more to say.
		sure := len(by[midway]) == 0 || last == silence
		wait := time.Until(deadline)
		switch {
		case seen.exited && p.terminal.exit.Code != 0 && (len(by[finished]) == 0 || p.terminal.exit.Code < 0):
			return nil, seen, p.fail(Died)
		case len(by[finished]) > 0 || seen.exited:
			return by[finished], seen, nil
		case len(by[asking]) > 0 && sure:
			if err := f.answer(by[asking][0].inputs[seen.answered]); err != nil {
				return nil, seen, err
			}
			expectations, last = by[asking], output
			seen.answered++
			continue
		case len(by[asking])+len(by[midway]) == 0 && last == silence:
			return nil, seen, nil
		case wait <= 0:
			return nil, seen, p.timedOut(last)
		case len(by[midway]) == 0 && seen.prompted:
			wait = min(wait, settleTime)
		case len(by[midway]) == 0 || len(by[asking]) > 0:
			// A program that has gone its own way may be waiting for a key.
			wait = min(wait, p.timeout/10)
		}
		last, err = p.waitForOutput(ctx, wait, maxOutput+2*longest)
		if err != nil {
			return nil, seen, err
		}
	}
}

func sortByProgress(expectations []*expectation, seen observation) map[progress][]*expectation {
	sorted, comparable := map[progress][]*expectation{}, map[dialect]observation{}
	for _, e := range expectations {
		reduced, known := comparable[e.dialect]
		if !known {
			reduced = seen
			reduced.all, reduced.reply = e.comparable(seen.all), e.comparable(seen.reply)
			comparable[e.dialect] = reduced
		}
		progress := e.check(reduced)
		sorted[progress] = append(sorted[progress], e)
	}
	return sorted
}

func (f *Follower) answer(interlude machine.Interlude) (err error) {
	if interlude.Reads != machine.FileInput {
		return f.program.send(interlude.Answer)
	}
	if f.folder == "" {
		f.folder, err = os.MkdirTemp("", "awstest")
		if err != nil {
			return err
		}
	}
	return f.program.send(filepath.Join(f.folder, "save"))
}

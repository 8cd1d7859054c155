package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/project"
	"awstest/internal/text"
)

// This file holds the steps that ask the explorer.

const mostFindings = 5

// The kinds of finding that these steps are about.
const (
	unwinnableGame  = "unwinnable-game"
	unwinnableState = "unwinnable-state"
	deadEnd         = "dead-end"
	unreachableRoom = "unreachable-room"
	gameFault       = "game-fault"
)

// exploreWhole returns the exploration of the scenario's game, goal and starting state.
func (p *player) exploreWhole() (result *explorer.Result, err error) {
	err = p.consult(func(q inquiry) error {
		result, err = q.whole()
		return err
	})
	return result, err
}

// settleGoal takes the ending that the explorer would for the win, if the scenario has no goal, and says so.
func (p *player) settleGoal(s *step) error {
	if p.setup.Win != "" {
		return nil
	}
	return p.consult(func(q inquiry) error {
		result, err := q.whole()
		if err != nil {
			return err
		}
		if result.Goal == "" {
			return errors.New("nothing says what winning is, and the explorer found no ending to take for it; add `Given winning means \"...\"` above")
		}
		q.options.Win = result.Goal
		q.answers[q.question("")] = result
		p.notes = append(p.notes, fmt.Sprintf("%s:%d: nothing says what winning is, so the explorer took %s; say it with `Given winning means \"...\"`",
			p.script.feature.path, s.line, shown(result.Goal)))
		return p.adjust(func(setup *engine.Setup) { setup.Win = result.Goal })
	})
}

// winnable makes a step that asks whether the goal can be reached from here.
func winnable(wanted bool) action {
	return func(p *player, s *step) error {
		if err := p.settleGoal(s); err != nil {
			return err
		}
		found, err := p.prospect()
		switch {
		case err != nil:
			return err
		case found.verdict == explorer.Unknown:
			return undecided("the game can still be won", found.stopped)
		case wanted == (found.verdict == explorer.Yes):
			return nil
		case wanted && p.play.Ended():
			return p.fail("expected that the game can still be won, but it has ended")
		case wanted:
			return p.fail("the game can no longer be won: nothing reaches %s from here", shown(p.setup.Win))
		case p.play.Won():
			return p.fail("expected that the game can no longer be won, but it has been won")
		}
		failed := p.fail("expected that the game can no longer be won, but it can")
		if len(found.commands) > 0 {
			failed.details = append(failed.details, "it is won by: "+listCommands(found.commands))
		}
		return failed
	}
}

func (p *player) prospect() (found prospect, err error) {
	switch {
	case p.play.Won():
		return prospect{verdict: explorer.Yes}, nil
	case p.play.Ended():
		return prospect{verdict: explorer.No}, nil
	case p.abroad > 0:
		return prospect{verdict: explorer.Unknown}, nil
	}
	err = p.consult(func(q inquiry) error {
		if commands := q.vouch(p.ahead); commands != nil {
			found = prospect{verdict: explorer.Yes, commands: commands}
			return nil
		}
		found, err = q.prospect()
		return err
	})
	return found, err
}

func notStranded(p *player, s *step) error {
	if p.play.Ended() {
		return nil
	}
	return winnable(true)(p, s)
}

func noUnwinnableStates(p *player, s *step) error {
	if err := p.settleGoal(s); err != nil {
		return err
	}
	result, err := p.exploreWhole()
	if err != nil {
		return err
	}
	proved, _ := standing(result, func(f engine.Finding) bool {
		return f.Kind == unwinnableGame || f.Kind == unwinnableState || f.Kind == deadEnd
	})
	switch {
	case len(proved) > 0:
		return found("the game has unwinnable states", proved)
	case result.Complete, result.UnwinnableStates == explorer.None && result.Winnable == explorer.Yes:
		return nil
	}
	return undecided("the game has unwinnable states", result.Stopped)
}

// exploreBeyond is exploreWhole, for a question about what play reaches. Paths end
// at the goal, so where the game goes on past that, it is explored again without one.
func (p *player) exploreBeyond() (*explorer.Result, error) {
	result, err := p.exploreWhole()
	if err != nil || !result.Complete || !leavesOut(result) {
		return result, err
	}
	err = p.consult(func(q inquiry) error {
		q.options.Win = ""
		result, err = q.whole()
		return err
	})
	return result, err
}

// leavesOut reports whether an exploration did not reach all that the author wrote, and yet names none of it.
func leavesOut(result *explorer.Result) bool {
	if slices.ContainsFunc(result.Findings, func(f engine.Finding) bool { return f.Certainty == findings.Suspected && !isTrap(f.ID) }) {
		return false
	}
	world := result.Explored.Machine().World()
	for i, verdict := range result.Rules {
		if rule := world.Rules[i]; verdict == explorer.Unknown && !rule.Builtin && rule.Role != machine.Shortcut {
			return true
		}
	}
	for i, verdict := range result.Texts {
		if verdict == explorer.Unknown && world.Texts[i].Kind == machine.Message {
			return true
		}
	}
	return len(unaccounted(result)) > 0
}

func everyRoomReachable(p *player, _ *step) error {
	result, err := p.exploreWhole()
	if err == nil && len(unaccounted(result)) > 0 {
		result, err = p.exploreBeyond()
	}
	if err != nil {
		return err
	}
	if proved, _ := standing(result, func(f engine.Finding) bool { return f.Kind == unreachableRoom }); len(proved) > 0 {
		return found(text.Count(len(proved), "room")+" cannot be reached", proved)
	}
	if rooms := unaccounted(result); len(rooms) > 0 {
		failed := undecided("every room is reachable", result.Stopped)
		failed.details = []string{"not reached: " + text.Clip(strings.Join(rooms, ", "), mostLineLength)}
		return failed
	}
	return nil
}

// unaccounted returns the rooms that are neither reached, nor proved unreachable, nor accepted as such.
func unaccounted(result *explorer.Result) []string {
	settled := map[engine.RoomID]bool{}
	for _, f := range result.Findings {
		if f.Kind == unreachableRoom && (f.Accepted || f.Certainty == findings.Proved) {
			settled[f.Room] = true
		}
	}
	var rooms []string
	for _, room := range result.Rooms {
		if room.Reached != explorer.Yes && !settled[room.ID] {
			rooms = append(rooms, strings.TrimSpace(fmt.Sprintf("%s (room %s)", room.Title, room.ID)))
		}
	}
	return rooms
}

func findingIsGone(p *player, s *step) error {
	id := unquote(s.arguments[0])
	if !project.Explored(id) {
		return fmt.Errorf("%s is not the id of a finding of the explorer; copy it from `awstest explore`", shown(id))
	}
	if p.game.accepts(id) {
		return nil
	}
	// What is not reached is at least suspected, so its absence is an answer. A trap may just not have been met.
	trap, explore := isTrap(id), p.exploreBeyond
	if trap {
		explore = p.exploreWhole
	}
	result, err := explore()
	if err != nil {
		return err
	}
	proved, suspected := standing(result, func(f engine.Finding) bool { return f.ID == id })
	switch {
	case len(proved) > 0:
		return found("the finding is still there", proved)
	case len(suspected) > 0, trap && !result.Complete, !trap && leavesOut(result):
		return undecided("the finding is gone", result.Stopped)
	}
	return nil
}

// isTrap reports whether an id is that of something that play runs into, and not of something that it fails to reach.
func isTrap(id string) bool {
	return slices.ContainsFunc([]string{unwinnableGame, unwinnableState, deadEnd, gameFault}, func(kind string) bool { return strings.HasPrefix(id, kind) })
}

// standing returns some of the findings that have not been accepted.
func standing(result *explorer.Result, wanted func(engine.Finding) bool) (proved, suspected []engine.Finding) {
	for _, f := range result.Findings {
		switch {
		case f.Accepted || !wanted(f):
		case f.Certainty == findings.Proved:
			proved = append(proved, f)
		default:
			suspected = append(suspected, f)
		}
	}
	return proved, suspected
}

// found returns a failure that lists findings.
func found(summary string, list []engine.Finding) *failure {
	failed := &failure{summary: summary}
	for _, f := range list[:min(len(list), mostFindings)] {
		failed.details = append(failed.details, fmt.Sprintf("%s: %s [%s]", f.Source, text.Fold(f.Message), f.ID))
		if len(f.Commands) > 0 {
			failed.details = append(failed.details, "  commands: "+listCommands(f.Commands))
		}
	}
	if more := len(list) - mostFindings; more > 0 {
		failed.details = append(failed.details, fmt.Sprintf("and %d more, which `awstest explore` lists", more))
	}
	return failed
}

func listCommands(commands []string) string {
	listed := slices.Clone(commands)
	for i, command := range listed {
		if command == "" {
			listed[i] = `""`
		}
	}
	return text.Clip(strings.Join(listed, ", "), 5*mostLineLength)
}

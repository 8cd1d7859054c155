package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/internal/text"
	"awstest/scenario/internal/ask"
	"awstest/scenario/internal/steptext"
)

// This file holds the steps that ask the explorer.

const maxFindings = 5

// query returns the scenario's game, position, goal and budget, as the explorer is to be given them.
func (p *player) query() ask.Query {
	settings, options := p.game.settings, p.budget
	options.Win, options.Workers = p.setup.Win, p.run.options.Workers
	options.Progress = func(line string) { p.run.report("exploring " + p.game.Path() + ": " + line) }
	// A step overrides what the project file says of the same word.
	options.Ignore = ask.MergeWords(settings.Ignore, p.budget.Ignore, p.budget.Follow)
	options.Follow = ask.MergeWords(settings.Follow, p.budget.Follow, p.budget.Ignore)
	return ask.Query{Play: p.play, Settings: settings, Options: options}
}

// ensureGoal gives a scenario that has no goal the one that the explorer guesses, and warns of that.
func (p *player) ensureGoal() error {
	if p.setup.Win != "" {
		return nil
	}
	result, err := p.run.explorer.WholeGame(p.ctx, p.query())
	switch {
	case err != nil:
		return err
	case result.Goal == "" && len(result.Candidates) == 0:
		return errors.New("nothing says what winning is, and the explorer found no ending to take for it; " +
			"add `Given winning means \"...\"` above")
	case !ask.HasGoal(result):
		return undecided("the game can be won", result)
	}
	goal := steptext.Shown(result.Goal)
	p.warn("nothing says what winning is, so the explorer took %s; say it with `Given winning means \"...\"`", goal)
	return p.changeSetup(func(setup *engine.Setup) { setup.Win = result.Goal })
}

// winnable makes a step that asks whether the goal can be reached from here.
func winnable(wanted bool) action {
	return func(p *player, args []string) error {
		if err := p.ensureGoal(); err != nil {
			return err
		}
		answer, err := p.canWin()
		switch {
		case err != nil:
			return err
		case answer.Verdict == explorer.Unknown:
			return undecided("the game can still be won", answer.Result)
		case wanted == (answer.Verdict == explorer.Yes):
			return nil
		case wanted && p.play.Ended():
			return p.fail("expected that the game can still be won, but it has ended")
		case wanted:
			return p.fail("the game can no longer be won: nothing reaches %s from here", steptext.Shown(p.setup.Win))
		case p.play.Won():
			return p.fail("expected that the game can no longer be won, but it has been won")
		}
		failed := p.fail("expected that the game can no longer be won, but it can")
		if len(answer.Commands) > 0 {
			failed.details = append(failed.details, "it is won by: "+listCommands(answer.Commands))
		}
		return failed
	}
}

func (p *player) canWin() (ask.Answer, error) {
	switch {
	case p.play.Won():
		return ask.Answer{Verdict: explorer.Yes}, nil
	case p.play.Ended():
		return ask.Answer{Verdict: explorer.No}, nil
	case p.handedOver > 0:
		return ask.Answer{Verdict: explorer.Unknown}, nil
	}
	var rest []string
	for _, command := range p.unplayed {
		rest = append(rest, command.Input)
	}
	return p.run.explorer.CanWin(p.ctx, p.query(), rest)
}

func notStranded(p *player, args []string) error {
	if p.play.Ended() {
		return nil
	}
	return winnable(true)(p, args)
}

func noUnwinnableStates(p *player, args []string) error {
	if err := p.ensureGoal(); err != nil {
		return err
	}
	result, err := p.run.explorer.WholeGame(p.ctx, p.query())
	if err != nil {
		return err
	}
	if traps := ask.Open(result.Findings, ask.StrandingKinds...); len(traps) > 0 {
		return listFindings("the game has unwinnable states", traps)
	}
	if result.Decided() || result.UnwinnableStates == explorer.None && result.Winnable == explorer.Yes {
		return nil
	}
	return undecided("the game has unwinnable states", result)
}

func everyRoomReachable(p *player, _ []string) error {
	result, err := p.run.explorer.WholeGame(p.ctx, p.query())
	if err == nil && len(ask.UndecidedRooms(result)) > 0 {
		result, err = p.run.explorer.PastTheGoal(p.ctx, p.query())
	}
	if err != nil {
		return err
	}
	if unreachable := ask.Open(result.Findings, findings.UnreachableRoom); len(unreachable) > 0 {
		return listFindings(text.Count(len(unreachable), "room")+" cannot be reached", unreachable)
	}
	var rooms []string
	for _, room := range ask.UndecidedRooms(result) {
		rooms = append(rooms, strings.TrimSpace(fmt.Sprintf("%s (room %s)", room.Title, room.ID)))
	}
	if len(rooms) == 0 {
		return nil
	}
	failed := undecided("every room is reachable", result)
	failed.details = append(failed.details, "not reached: "+text.Clip(strings.Join(rooms, ", "), maxLineLength))
	return failed
}

func findingIsGone(p *player, args []string) error {
	id := steptext.Unquote(args[0])
	shown := steptext.Shown(id)
	switch {
	case !findings.OfKind(id, findings.ExploredKinds...):
		return fmt.Errorf("%s is not the id of a finding of the explorer; copy it from `awstest explore`", shown)
	case findings.OfKind(id, findings.ProgramDiffers):
		return fmt.Errorf("only `awstest explore --program` can tell whether %s is gone; remove this step", shown)
	}
	lookup, err := p.run.explorer.Finding(p.ctx, p.query(), id)
	if err != nil || lookup.Gone || ask.AllAccepted(lookup.Found) {
		return err
	}
	if open := ask.Open(lookup.Found); len(open) > 0 {
		return listFindings("the finding is still there", open)
	}
	if lookup.Result.Winnable == explorer.No && findings.OfKind(id, ask.StrandingKinds...) {
		return &failure{summary: "it is undecided whether the finding is gone: " +
			"the game cannot be won at all; fix that first"}
	}
	return undecided("the finding is gone", lookup.Result)
}

var findingTag = regexp.MustCompile(`^@(.+-[0-9a-f]{8}(?:-\d+)?)$`)

// acceptedTag returns the id of an accepted finding with which the scenario is tagged, or nothing.
// The id alone does not tell, since the project file may accept a finding in some rooms only.
func (p *player) acceptedTag() (string, error) {
	if p.game.settings.File == "" || p.play == nil {
		return "", nil
	}
	for _, tag := range p.script.tags {
		parts := findingTag.FindStringSubmatch(tag)
		if parts == nil {
			continue
		}
		found, err := p.findingsWithID(parts[1])
		if err != nil || ask.AllAccepted(found) {
			return parts[1], err
		}
	}
	return "", nil
}

func (p *player) findingsWithID(id string) ([]engine.Finding, error) {
	if findings.OfKind(id, findings.ExploredKinds...) {
		lookup, err := p.run.explorer.Finding(p.ctx, p.query(), id)
		return lookup.Found, err
	}
	linted := explorer.Lint(p.ctx, p.game.Game)
	p.game.settings.Mark(linted)
	return slices.DeleteFunc(linted, func(f engine.Finding) bool { return !f.HasID(id) }), nil
}

var stopReasons = map[string]string{
	"time":   "the explorer ran out of time; give it more with `time:` in awstest.yaml",
	"memory": "the explorer ran out of memory; give it more with `memory:` in awstest.yaml",
	"goal":   "the explorer cannot tell which ending is the win; say it with `Given winning means \"...\"`",
}

// undecided is the failure of a step that the explorer could not settle. The result is nil if it could not even try.
func undecided(question string, result *explorer.Result) *failure {
	result = cmp.Or(result, &explorer.Result{})
	reason := cmp.Or(stopReasons[result.Stopped], "the explorer could not settle it; `awstest explore` says what it can")
	failed := &failure{summary: fmt.Sprintf("it is undecided whether %s: %s", question, reason)}
	for _, candidate := range result.Candidates {
		ending := fmt.Sprintf("%s: the ending %s", candidate.Source, steptext.Shown(candidate.Message))
		if candidate.Goal != "" {
			ending += ": Given winning means " + steptext.Quote(candidate.Goal)
		}
		failed.details = append(failed.details, ending)
	}
	failed.details = firstLines(append(failed.details, result.Gaps...), maxReplyLines, "")
	return failed
}

// listFindings returns a failure that shows the first few of some findings.
func listFindings(summary string, list []engine.Finding) *failure {
	failed := &failure{summary: summary}
	for _, f := range list[:min(len(list), maxFindings)] {
		failed.details = append(failed.details, fmt.Sprintf("%s: %s [%s]", f.Source, text.Fold(f.Message), f.ID))
		if len(f.Commands) > 0 {
			failed.details = append(failed.details, "  commands: "+listCommands(f.Commands))
		}
	}
	if more := len(list) - maxFindings; more > 0 {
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
	return text.Clip(strings.Join(listed, ", "), 5*maxLineLength)
}

package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// player plays one scenario on one game.
type player struct {
	run    *run
	ctx    context.Context
	script *script
	game   *subject
	round  int

	setup  engine.Setup
	budget explorer.Options
	// play is nil until a step needs the game to have started.
	play *engine.Playthrough
	// since is the first turn of the last When, and abroad the first in a game that this one handed the player to.
	since, abroad int
	followed      []stretch
	// ahead is what was left of the last walkthrough that was followed only in part.
	ahead    []Command
	expected []expectation
	notes    []string

	// done counts the steps that have passed, and stopped is why the next did not.
	done    int
	stopped error
	outcome Scenario
}

// failure is a step that the game did not live up to.
type failure struct {
	line    int // 0 is the step's own
	summary string
	details []string
}

func (f *failure) Error() string { return f.summary }

func newPlayer(r *run, s *script, game *subject, round int) *player {
	settings := game.settings
	p := &player{
		run: r, script: s, game: game, round: round,
		setup:  engine.Setup{Win: settings.Win, Seed: *r.options.Seed},
		budget: explorer.Options{Time: settings.Time, Memory: settings.Memory},
		outcome: Scenario{
			File: s.feature.path, Line: s.line, Feature: s.feature.name, Name: s.name, Tags: s.tags, Game: game.Path(),
			Warnings: []string{}, Transcript: []engine.Turn{},
		},
	}
	for _, step := range s.steps {
		p.outcome.Steps = append(p.outcome.Steps, Step{Line: step.line, Keyword: step.keyword, Text: step.text, Status: Skipped})
	}
	return p
}

// take carries out the next step. A scenario of nothing but Givens still has to start.
func (p *player) take(d *definition) error {
	s := p.script.steps[p.done]
	var err error
	if d.role.plays() {
		err = p.start()
	}
	if err == nil {
		err = d.perform(p, s)
	}
	if err == nil && p.done == len(p.script.steps)-1 {
		err = p.start()
	}
	if p.play != nil {
		p.outcome.Steps[p.done].Turns = len(p.play.Transcript())
	}
	if p.stopped = err; err == nil {
		p.outcome.Steps[p.done].Status = Passed
		p.done++
	}
	return err
}

func (p *player) start() error {
	if p.play != nil {
		return nil
	}
	play, err := p.game.Start(p.setup)
	if err != nil {
		return &failure{summary: "the game could not start: " + err.Error()}
	}
	p.play = play
	return p.checkFault()
}

// typeIn plays one line.
func (p *player) typeIn(line string) error {
	if err := p.ctx.Err(); err != nil {
		return err
	}
	if p.play.Ended() {
		return p.fail("cannot type %s: the game has ended", shown(line))
	}
	if _, err := p.play.Type(line); err != nil {
		return &failure{summary: fmt.Sprintf("cannot type %s: %v", shown(line), err)}
	}
	if _, switches := p.game.Machine().(machine.Switcher); switches && p.abroad == 0 && p.world() != p.game.world() {
		p.abroad = len(p.play.Transcript()) - 1
	}
	return p.checkFault()
}

func (p *player) checkFault() error {
	if fault := p.play.Last().Fault; fault != "" {
		return p.fail("the game broke: %s", fault)
	}
	return nil
}

// world describes the game that the player is now in.
func (p *player) world() *machine.World {
	game, _, _ := p.play.Position()
	return game.World()
}

// replay plays some of the commands so far again, from a setup.
func (p *player) replay(setup engine.Setup, commands int) (*engine.Playthrough, error) {
	play, err := p.game.Start(setup)
	for _, turn := range p.play.Transcript()[1 : commands+1] {
		if err != nil {
			break
		}
		_, err = play.Type(turn.Input)
	}
	return play, err
}

// conclude fills in the outcome. An error is a fault of the feature, which stops the run.
func (p *player) conclude() error {
	o := &p.outcome
	if p.play != nil {
		o.Transcript = p.play.Transcript()
	}
	defer p.gatherWarnings()
	if o.Status = Passed; p.done == len(p.script.steps) {
		return nil
	}
	line := p.script.steps[p.done].line
	for i := range o.Steps[p.done:] {
		o.Steps[p.done+i].Turns = len(o.Transcript)
	}
	failed, ok := errors.AsType[*failure](p.stopped)
	if !ok {
		return p.blame(line, cmp.Or(p.stopped, errors.New("awstest itself did not run this step; please report it")))
	}
	if i := slices.IndexFunc(o.Tags, func(tag string) bool { return p.game.accepts(tag[1:]) }); i >= 0 {
		p.notes = append(p.notes, fmt.Sprintf("%s:%d: this would fail, but %s accepts %s", o.File, line, p.game.settings.File, o.Tags[i][1:]))
		return nil
	}
	o.Status, o.Steps[p.done].Status, o.FailureLine = Failed, Failed, cmp.Or(failed.line, line)
	lines := slices.Concat([]string{fmt.Sprintf("%s:%d: %s", o.File, o.FailureLine, failed.summary)}, failed.details, p.describeWalkthroughs())
	o.Failure = text.Printable(strings.Join(lines, "\n  "))
	return nil
}

// blame places an error at a step. Among several games it says which one the step did not fit.
func (p *player) blame(line int, err error) error {
	if len(p.run.options.Games) > 1 {
		return p.script.feature.errorf(line, "in %s, %v", p.game.Path(), err)
	}
	return p.script.feature.errorf(line, "%v", err)
}

func (p *player) gatherWarnings() {
	var all []string
	for _, turn := range p.outcome.Transcript {
		all = append(all, turn.Warnings...)
	}
	seen := map[string]bool{}
	for _, warning := range append(all, p.notes...) {
		if !seen[warning] {
			seen[warning] = true
			p.outcome.Warnings = append(p.outcome.Warnings, text.Printable(warning))
		}
	}
}

// shown returns text in quotes, for a message.
func shown(s string) string { return `"` + text.Clip(s, 2*mostQuoted) + `"` }

package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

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
	// usedSeed is the first seed that decided an outcome of chance.
	usedSeed *uint64

	// done counts the steps that have passed, and stopped is why the next did not.
	done    int
	stopped error
	// accepted is the id of an accepted finding that excuses the failure, if there is one.
	accepted string
	outcome  Scenario
}

// failure is a step that the game did not live up to.
type failure struct {
	line    int  // 0 is the step's own
	turn    *int // the turn that the failure shows, if any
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

// take carries out the next step, and notes how it went.
func (p *player) take(d *definition) error {
	began := time.Now()
	defer func() { p.outcome.Duration += time.Since(began) }()
	p.stopped = p.perform(d)
	step := &p.outcome.Steps[p.done]
	if p.play != nil {
		step.Turns = len(p.play.Transcript())
	}
	if p.stopped == nil {
		step.Status = Passed
		p.done++
	} else if _, failed := errors.AsType[*failure](p.stopped); failed {
		var err error
		p.accepted, err = p.acceptedTag()
		p.stopped = cmp.Or(err, p.stopped)
	}
	return p.stopped
}

// perform starts the game if a step needs that. A scenario of nothing but Givens still has to start.
func (p *player) perform(d *definition) error {
	if d.role.plays() {
		if err := p.start(); err != nil {
			return err
		}
	}
	if err := d.perform(p, p.script.steps[p.done]); err != nil {
		return err
	}
	if p.done == len(p.script.steps)-1 {
		return p.start()
	}
	return nil
}

// warn adds a warning about a line of the feature.
func (p *player) warn(line int, format string, args ...any) {
	p.notes = append(p.notes, p.script.feature.errorf(line, format, args...).Error())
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
	if p.accepted != "" {
		p.warn(line, "this would fail, but %s accepts %s", p.game.settings.File, p.accepted)
		return nil
	}
	o.Status, o.Steps[p.done].Status, o.FailureLine = Failed, Failed, cmp.Or(failed.line, line)
	o.FailureTurn = failed.turn
	lines := slices.Concat([]string{fmt.Sprintf("%s:%d: %s", o.File, o.FailureLine, failed.summary)}, failed.details, p.describeWalkthroughs())
	p.noteSeed()
	o.Seed = p.usedSeed
	if o.Seed != nil {
		lines = append(lines, fmt.Sprintf("chance played a part, with seed %d", *o.Seed))
	}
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

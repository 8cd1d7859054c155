package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cucumber/godog"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/client/program"
	"awstest/internal/machine"
	"awstest/internal/text"
	"awstest/scenario/internal/steptext"
)

// player holds the state of one scenario while it is played on one game.
type player struct {
	run    *run
	ctx    context.Context
	script *script
	game   *testedGame
	// index is its place among all the players, and round that of its game among the scenario's games.
	index, round int

	setup  engine.Setup
	budget explorer.Options
	// play is nil until a step needs the game to have started.
	play *engine.Playthrough
	// checkpoint is a copy of play from a while ago, once it is long. Explaining a failure replays from there.
	checkpoint *engine.Playthrough
	// follower is the real program. If inStep is set, it plays each turn too and its replies are compared.
	follower *program.Follower
	inStep   bool
	// divergedByChance says that the program's own random numbers have taken it another way.
	divergedByChance bool
	// solo takes the place of play in a scenario that has no game.
	solo *soloProgram
	// lastWhen is the first turn of the latest step that typed something.
	lastWhen int
	// handedOver is the first turn in another game, to which this one has handed the player; 0 if it has not.
	handedOver int
	followed   []followedPart
	// unplayed is the rest of the last walkthrough, if that was followed only up to a label.
	unplayed    []Command
	transcripts []expectedTranscript
	warnings    []string
	// usedSeed is the first seed that decided an outcome of chance.
	usedSeed *uint64

	// passed counts the steps that have passed.
	passed int
	// finished says that outcome is filled in, or else that featureError says what is wrong with the feature.
	finished     bool
	outcome      Scenario
	featureError error
}

func newPlayer(r *run, s *script, game *testedGame, index, round int) *player {
	settings := game.settings
	p := &player{
		run: r, script: s, game: game, index: index, round: round,
		setup:  engine.Setup{Win: settings.Win, Seed: *r.options.Seed},
		budget: explorer.Options{Time: settings.Time, Memory: settings.Memory},
		outcome: Scenario{
			File: s.feature.path, Line: s.line, Feature: s.feature.name, Name: s.name, Tags: s.tags, Game: game.Path(),
			Status: Skipped, Warnings: []string{}, Transcript: []engine.Turn{},
		},
	}
	for _, step := range s.steps {
		p.outcome.Steps = append(p.outcome.Steps, Step{
			Line: step.line, Keyword: step.keyword, Text: step.text, Status: Skipped,
		})
	}
	return p
}

// step returns the step that is being carried out.
func (p *player) step() *step { return p.script.steps[p.passed] }

// runStep carries out the next step. Its error is what godog is to report of the step.
func (p *player) runStep(d *definition, args []string) error {
	began := time.Now()
	defer func() { p.outcome.Duration += time.Since(began) }()
	err := p.perform(d, args)
	if err == nil {
		step := &p.outcome.Steps[p.passed]
		step.Status, step.Turns = Passed, len(p.transcript())
		p.passed++
	}
	if err != nil || p.passed == len(p.script.steps) {
		p.finish(err)
	}
	switch {
	case err == nil || p.featureError != nil:
		return p.featureError
	case p.outcome.Status == Failed:
		return errors.New(p.outcome.Failure)
	}
	return godog.ErrSkip // The failure is accepted.
}

// perform starts the game if a step needs that. A scenario of nothing but Givens still has to start.
func (p *player) perform(d *definition, args []string) error {
	if d.role.plays() {
		if err := p.start(); err != nil {
			return err
		}
	}
	if err := d.perform(p, args); err != nil {
		return err
	}
	if p.passed == len(p.script.steps)-1 {
		return p.start()
	}
	return nil
}

func (p *player) start() error {
	if p.play != nil || p.solo != nil {
		return nil
	}
	if p.isAlone() {
		return p.startAlone()
	}
	if err := p.checkBuild(); err != nil {
		return err
	}
	play, err := p.game.Start(p.setup)
	if err != nil {
		return &failure{summary: "the game could not start: " + err.Error()}
	}
	p.play = play
	return p.checkTurn()
}

// typeIn plays one line.
func (p *player) typeIn(line string) error {
	if err := p.ctx.Err(); err != nil {
		return err
	}
	if p.ended() {
		return p.fail("cannot type %s: the game has ended", steptext.Shown(line))
	}
	if p.isAlone() {
		return p.typeAlone(line)
	}
	if err := p.typeWithCheckpoint(line); err != nil {
		return &failure{summary: fmt.Sprintf("cannot type %s: %v", steptext.Shown(line), err)}
	}
	if _, switches := p.game.Machine().(machine.Switcher); switches && p.handedOver == 0 && p.world() != p.game.world() {
		p.handedOver = len(p.play.Transcript()) - 1
	}
	return p.checkTurn()
}

// typeWithCheckpoint gives a line to the playthrough, and renews the checkpoint from time to time.
func (p *player) typeWithCheckpoint(line string) error {
	const checkpointEvery = 1000
	if len(p.play.Transcript())%checkpointEvery == 0 {
		p.checkpoint = p.play.Clone()
	}
	_, err := p.play.Type(line)
	return err
}

// checkTurn fails if the latest turn broke the game, or if the program plays it differently.
func (p *player) checkTurn() error {
	if fault := p.play.Last().Fault; fault != "" {
		return p.fail("the game broke: %s", fault)
	}
	return p.followInStep()
}

// world describes the game that the player is now in.
func (p *player) world() *machine.World {
	if p.play == nil {
		return p.game.world()
	}
	game, _, _ := p.play.Position()
	return game.World()
}

// transcript returns the turns so far, which are none before the game starts.
func (p *player) transcript() []engine.Turn {
	if p.solo != nil {
		return p.solo.turns
	}
	if p.play == nil {
		return []engine.Turn{}
	}
	return p.play.Transcript()
}

// replay returns a new playthrough in which the first of the commands so far have been typed.
func (p *player) replay(commands int) (play *engine.Playthrough, err error) {
	if p.checkpoint != nil && len(p.checkpoint.Transcript()) <= commands+1 {
		play = p.checkpoint.Clone()
	} else {
		play, err = p.game.Start(p.setup)
	}
	for err == nil && len(play.Transcript()) <= commands {
		_, err = play.Type(p.play.Transcript()[len(play.Transcript())].Input)
	}
	return play, err
}

// warn adds a warning about the current step.
func (p *player) warn(format string, args ...any) {
	p.warnings = append(p.warnings, p.script.feature.errorf(p.step().line, format, args...).Error())
}

// finish fills in the outcome, given the error of the step at which the scenario stopped, if it did not pass.
func (p *player) finish(stopped error) {
	p.closeProgram()
	o := &p.outcome
	o.Status, o.Transcript = Passed, p.transcript()
	for i := p.passed; i < len(o.Steps); i++ {
		o.Steps[i].Turns = len(o.Transcript)
	}
	if failed, ok := errors.AsType[*failure](stopped); ok {
		stopped = p.noteFailure(failed)
	}
	if stopped != nil {
		p.featureError = p.errorAt(p.step().line, stopped)
	}
	p.gatherWarnings()
	p.finished = true
}

// noteFailure makes the scenario fail at its current step, unless it is tagged with an accepted finding.
func (p *player) noteFailure(failed *failure) error {
	accepted, err := p.acceptedTag()
	if err != nil {
		return err
	}
	if accepted != "" {
		p.warn("this would fail, but %s accepts %s", p.game.settings.File, accepted)
		return nil
	}
	p.noteSeed()
	o := &p.outcome
	o.Status, o.Steps[p.passed].Status = Failed, Failed
	o.FailureLine, o.FailureTurn, o.Seed = cmp.Or(failed.line, p.step().line), failed.turn, p.usedSeed
	heading := fmt.Sprintf("%s:%d: %s", o.File, o.FailureLine, failed.summary)
	lines := slices.Concat([]string{heading}, failed.details, p.describeWalkthroughs())
	if o.Seed != nil {
		lines = append(lines, fmt.Sprintf("chance played a part, with seed %d", *o.Seed))
	}
	o.Failure = text.Printable(strings.Join(lines, "\n  "))
	p.run.noteFailure(p)
	return nil
}

// errorAt places an error at a step. Among several games it says which one the step did not fit.
func (p *player) errorAt(line int, err error) error {
	if len(p.run.options.Games) > 1 || len(p.run.options.On) > 0 {
		return p.script.feature.errorf(line, "in %s, %v", p.game.Path(), err)
	}
	return p.script.feature.errorf(line, "%v", err)
}

// gatherWarnings lists the warnings of the turns and then those of the steps, each once.
func (p *player) gatherWarnings() {
	seen := map[string]bool{}
	add := func(warnings []string) {
		for _, warning := range warnings {
			if !seen[warning] {
				seen[warning] = true
				p.outcome.Warnings = append(p.outcome.Warnings, text.Printable(warning))
			}
		}
	}
	for _, turn := range p.outcome.Transcript {
		add(turn.Warnings)
	}
	add(p.warnings)
}

package scenario

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"sync"
	"sync/atomic"

	"github.com/cucumber/godog"
)

// silentFormatter takes the place of godog's formatters, which speak of Go and print in order of finishing.
type silentFormatter struct{ *godog.BaseFmt }

func (silentFormatter) Summary() {}

var silentFormat = sync.OnceValue(func() string {
	const name = "awstest-silent"
	godog.Format(name, "Prints nothing.", func(suite string, out io.Writer) godog.Formatter {
		return silentFormatter{godog.NewBaseFmt(suite, out)}
	})
	return name
})

// scenarioID is how godog names a scenario. In an outline, the line is that of the example.
type scenarioID struct {
	file string
	line int
}

// round is the players that one suite of godog's plays. A suite plays each scenario
// only once, so there is a round for each game that the scenarios are to run on.
type round struct {
	players []*player
	byID    map[scenarioID]*player
	// report is the output of godog's Cucumber formatter, if that was asked for.
	report bytes.Buffer
}

func inRounds(players []*player) []*round {
	var rounds []*round
	for _, p := range players {
		for len(rounds) <= p.round {
			rounds = append(rounds, &round{byID: map[scenarioID]*player{}})
		}
		r := rounds[p.round]
		r.players = append(r.players, p)
		r.byID[scenarioID{p.script.feature.path, p.script.line}] = p
	}
	return rounds
}

// stepContext is what godog carries from step to step. godog wraps the context once more at each step, and
// a lookup goes through every layer. So that long scenarios stay linear, base is put back after each step.
type stepContext struct {
	player *player
	base   context.Context
}

type stepContextKey struct{}

// playAll has godog play the scenarios.
func (r *run) playAll(ctx context.Context, players []*player) []*round {
	var begun atomic.Int64
	r.firstFailure.Store(int64(len(players)))
	rounds := inRounds(players)
	for _, round := range rounds {
		if len(round.players) > 0 {
			r.playRound(ctx, round, func() { r.report(fmt.Sprintf("scenario %d of %d", begun.Add(1), len(players))) })
		}
	}
	return rounds
}

func (r *run) playRound(ctx context.Context, round *round, begin func()) {
	options := &godog.Options{
		Format: silentFormat(), Output: &round.report, NoColors: true,
		Concurrency: min(r.options.Workers, len(round.players)),
	}
	if r.options.Cucumber {
		options.Format = "cucumber"
	}
	for i, p := range round.players {
		if f := p.script.feature; i == 0 || f != round.players[i-1].script.feature {
			feature := godog.Feature{Name: f.path, Contents: []byte(f.content())}
			options.FeatureContents = append(options.FeatureContents, feature)
		}
	}
	before := func(own context.Context, s *godog.Scenario) (context.Context, error) {
		p := round.byID[scenarioID{s.Uri, int(s.Location.Line)}]
		if p == nil || ctx.Err() != nil || r.isCutOff(p) {
			return own, godog.ErrSkip
		}
		begin()
		p.ctx = ctx
		current := &stepContext{player: p}
		current.base = context.WithValue(own, stepContextKey{}, current)
		return current.base, nil
	}
	// The status that godog returns is not needed, nor its Strict: undefined steps have been
	// refused already, and a scenario has passed only if its player has seen each step pass.
	godog.TestSuite{Options: options, TestSuiteInitializer: func(suite *godog.TestSuiteContext) {
		steps := suite.ScenarioContext()
		steps.Before(before)
		steps.StepContext().After(afterStep)
		defineSteps(steps)
	}}.Run()
}

// defineSteps has godog match each phrasing, and pass on its values. A handler must have a parameter for each.
func defineSteps(steps *godog.ScenarioContext) {
	for _, phrasing := range phrasings() {
		take := func(ctx context.Context, args ...string) error {
			p := ctx.Value(stepContextKey{}).(*stepContext).player
			return p.runStep(phrasing.definition, args)
		}
		switch pattern := phrasing.pattern; pattern.NumSubexp() {
		case 0:
			steps.Step(pattern, func(ctx context.Context) error { return take(ctx) })
		case 1:
			steps.Step(pattern, func(ctx context.Context, a string) error { return take(ctx, a) })
		case 2:
			steps.Step(pattern, func(ctx context.Context, a, b string) error { return take(ctx, a, b) })
		default:
			steps.Step(pattern, func(ctx context.Context, a, b, c string) error { return take(ctx, a, b, c) })
		}
	}
}

// afterStep notes an error that the player did not raise, such as a panic that godog has caught.
func afterStep(ctx context.Context, _ *godog.Step, _ godog.StepResultStatus, err error) (context.Context, error) {
	current, playing := ctx.Value(stepContextKey{}).(*stepContext)
	if !playing {
		return ctx, nil
	}
	if p := current.player; err != nil && !p.finished {
		p.finish(fmt.Errorf("awstest itself went wrong at this step (%w); please report it", err))
	}
	return current.base, nil
}

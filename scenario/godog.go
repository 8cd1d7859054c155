package scenario

import (
	"context"
	"fmt"
	"io"
	"sync"
	"sync/atomic"

	"github.com/cucumber/godog"
)

// silent takes the place of godog's formatters, which speak of Go and print in order of finishing.
type silent struct{ *godog.BaseFmt }

func (silent) Summary() {}

var silentFormat = sync.OnceValue(func() string {
	const name = "awstest-silent"
	godog.Format(name, "Prints nothing.", func(suite string, out io.Writer) godog.Formatter {
		return silent{godog.NewBaseFmt(suite, out)}
	})
	return name
})

// place is how godog names a scenario: the line is that of the example, in an outline.
type place struct {
	file string
	line int
}

// seat is what godog carries from step to step. It wraps its context once more at each
// step, and looks through all the layers, so the scenario's own is put back each time.
type seat struct {
	*player
	scenario context.Context
}

type seatKey struct{}

// drive has godog play the scenarios. It runs each only once in a suite, so there is a round for each --game.
func (r *run) drive(ctx context.Context, players []*player) {
	var rounds [][]*player
	for _, p := range players {
		for len(rounds) <= p.round {
			rounds = append(rounds, nil)
		}
		rounds[p.round] = append(rounds[p.round], p)
	}
	var begun atomic.Int64
	for _, round := range rounds {
		if len(round) > 0 {
			r.driveRound(ctx, round, func() { r.report(fmt.Sprintf("scenario %d of %d", begun.Add(1), len(players))) })
		}
	}
}

func (r *run) driveRound(ctx context.Context, players []*player, begin func()) {
	cast := map[place]*player{}
	var features []godog.Feature
	for i, p := range players {
		f := p.script.feature
		cast[place{f.path, p.script.line}] = p
		if i == 0 || f != players[i-1].script.feature {
			features = append(features, godog.Feature{Name: f.path, Contents: []byte(f.content())})
		}
	}
	// The status that godog returns is not needed, nor its Strict: undefined steps have been
	// refused already, and a player concludes that it has passed only if each of its steps did.
	godog.TestSuite{
		Options: &godog.Options{
			Format: silentFormat(), Output: io.Discard, NoColors: true,
			FeatureContents: features, Concurrency: min(r.options.Workers, len(players)),
		},
		TestSuiteInitializer: func(suite *godog.TestSuiteContext) {
			steps := suite.ScenarioContext()
			steps.Before(func(own context.Context, s *godog.Scenario) (context.Context, error) {
				p := cast[place{s.Uri, int(s.Location.Line)}]
				if p == nil || ctx.Err() != nil {
					return own, godog.ErrSkip
				}
				begin()
				p.ctx = ctx
				taken := &seat{player: p}
				taken.scenario = context.WithValue(own, seatKey{}, taken)
				return taken.scenario, nil
			})
			define(steps)
		},
	}.Run()
}

func define(steps *godog.ScenarioContext) {
	for _, phrasing := range phrasings() {
		steps.Step(phrasing.pattern, func(ctx context.Context) error {
			return ctx.Value(seatKey{}).(*seat).take(phrasing.definition)
		})
	}
	steps.StepContext().After(func(ctx context.Context, _ *godog.Step, _ godog.StepResultStatus, err error) (context.Context, error) {
		taken, ok := ctx.Value(seatKey{}).(*seat)
		if !ok {
			return ctx, nil
		}
		if err != nil && taken.stopped == nil {
			taken.stopped = fmt.Errorf("awstest itself went wrong at this step (%w); please report it", err)
		}
		return taken.scenario, nil
	})
}

package explorer

import (
	"context"
	"testing"

	"awstest/engine"
	"awstest/explorer/internal/search"
)

// ExploreRelaxed explores as if the exact proof had failed and the search had been cut short.
func ExploreRelaxed(t *testing.T, game *engine.Game, win string) *Result {
	options := Options{Win: win, Method: Auto, Time: DefaultTime, Memory: DefaultMemory, Workers: 1}
	x := &exploration{Options: options, game: game, world: game.Machine().World()}
	if err := x.configure(); err != nil {
		t.Fatal(err)
	}
	defer x.startClock(context.Background())()
	s := search.New(x.learned(), search.Limits{Workers: 1, Memory: x.Memory, States: 200})
	x.seen = s
	x.run(s, s.Guide, func() bool { return false })
	x.surveyRelaxed()
	x.consult(s)
	x.relax(s)
	return x.report()
}

package prove_test

import (
	"slices"
	"testing"

	"awstest/explorer/internal/modeltest"
	"awstest/explorer/internal/prove"
	"awstest/explorer/internal/sketch"
)

// heavy needs a key, and has a coin that the player can carry with it, but only once.
const heavy = modeltest.Key + "coin in hall\ncoin weighs 1\nkey weighs 2\nplayer carries 3\n"

func oppose(t *testing.T, g *modeltest.Game) *prove.Adversary {
	t.Helper()
	adversary := prove.ReachAgainst(t.Context(), g.Model, g.Model.Resources(), ample)
	modeltest.Must(t, adversary.Err())
	return adversary
}

func TestResourcesAreHarmlessIfNoOpponentCanStrandThePlayer(t *testing.T) {
	const (
		clocks = "high: IF THEN INCR 1 INCR 2 ENDIF\n"
		bells  = "high: IF CTREQ 1 5 THEN MESS hello ENDIF\nhigh: IF CTREQ 2 7 THEN MESS bye ENDIF\n"
		leak   = "low: IF VERB eat AND CARR coin THEN TO coin hall WAIT ENDIF\n"
	)
	for name, c := range map[string]struct {
		game sketch.Sketch
		want bool
	}{
		"a carrying limit":                 {heavy, true},
		"a leak that can be repeated":      {heavy + leak, false},
		"clocks that only print":           {modeltest.Key + clocks + bells, true},
		"those clocks and a limit":         {heavy + clocks + bells, true},
		"those clocks and a leaking limit": {heavy + leak + clocks + bells, false},
		"clocks that only together do harm": {
			modeltest.Key + clocks + "high: IF CTREQ 1 5 AND CTREQ 2 5 THEN TO key nowhere ENDIF", false,
		},
	} {
		adversary := oppose(t, modeltest.Sketched(t, c.game))
		if got := adversary.Harmless(t.Context(), modeltest.Won) || adversary.NeverBeaten(); got != c.want {
			t.Errorf("%s: harmless is %t", name, got)
		}
	}
}

func TestALeakIsARuleThatTakesAnObjectAndLeavesItsWeight(t *testing.T) {
	g := modeltest.Sketched(t, heavy+`
		low: IF VERB eat AND CARR coin THEN TO coin hall WAIT ENDIF leak
		low: IF VERB burn AND CARR coin THEN DROP coin TO coin study WAIT ENDIF counted
		low: IF VERB push AND HERE coin THEN TO coin study WAIT ENDIF lying`)
	want := []prove.Leak{{Rule: g.Rule("leak"), Object: g.Var("coin")}}
	if got := oppose(t, g).Leaks(); !slices.Equal(got, want) {
		t.Errorf("the leaks are %v, want %v", got, want)
	}
}

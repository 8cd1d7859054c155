package learn_test

import (
	"testing"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/modeltest"
)

func TestMayReachSeesWhatIsGoneForGood(t *testing.T) {
	g := modeltest.Sketched(t, modeltest.Edible+"hall > cellar")
	for phrases, want := range map[string]bool{
		"": true, "take key, north, drop key, south": true, "take key, eat": false, "take key, down": false,
	} {
		if got := g.Model.NewScout(modeltest.Won).MayReach(g.Position(phrases)); got != want {
			t.Errorf("after %q the game may be won: %t", phrases, got)
		}
	}
}

func TestTheEstimateRulesOutWhatNothingLeadsTo(t *testing.T) {
	g := modeltest.Sketched(t, modeltest.Key+"hall: IF VERB dig AND SET? 1 THEN MESS died EXIT ENDIF dead")
	for label, want := range map[string]bool{"door": true, "dead": false} {
		if got := g.Model.Estimate().Shown(g.Model.RuleFact(g.Rule(label))); got != want {
			t.Errorf("the rule %s may fire: %t", label, got)
		}
	}
}

func TestTheAnalysisNeverRulesOutWhatPlayDoes(t *testing.T) {
	hopeful := func(key *learn.Key) bool { return key.Won || key.Kind == learn.Unsupported }
	modeltest.EachRandom(t, func(t *testing.T, g *modeltest.Game, all *modeltest.Enumeration) {
		estimate := g.Model.Estimate()
		for point := range all.Reached {
			if !estimate.Reached(point) {
				t.Errorf("the point %+v is ruled out", g.Model.Points[point].Key)
			}
		}
		for fact := range all.Shown {
			if !estimate.Shown(fact) {
				t.Errorf("fact %d is ruled out", fact)
			}
		}
		hopeless, _ := estimate.Hopeless(modeltest.Won)
		scout := g.Model.NewScout(hopeful)
		for _, prompt := range all.Prompts {
			mayWin := scout.MayReach(prompt.Position)
			if mayWin != g.Model.NewScout(hopeful).MayReach(prompt.Position) {
				t.Fatalf("earlier analyses change the answer at %+v", prompt)
			}
			ruledOut := hopeless[g.Model.Points[prompt.Point].At] || !mayWin
			if ruledOut && !prompt.Lost {
				t.Fatalf("winning is ruled out at %+v", prompt)
			}
		}
	})
}

package explorer_test

import (
	"fmt"
	"slices"
	"testing"

	"awstest/engine"
	"awstest/explorer"
)

func TestABrokenWinPutsTheGuessInDoubt(t *testing.T) {
	const death sketch = "hall = study\nhall: IF VERB jump THEN MESS died EXIT ENDIF window\n"
	for name, win := range map[string]sketch{
		"a marker is never set":   "study: IF VERB use AND SET? 1 THEN MESS won EXIT ENDIF door",
		"an object is missing":    "key in nowhere\nstudy: IF VERB use AND CARR key THEN MESS won EXIT ENDIF door",
		"the room has no way in":  "tower: IF VERB use THEN MESS won EXIT ENDIF door",
		"no word is the verb":     "study: IF VERB 99 THEN MESS won EXIT ENDIF door",
		"an earlier rule answers": "study: IF VERB use THEN WAIT ENDIF\nstudy: IF VERB use THEN MESS won EXIT ENDIF door",
		"the win would restart":   "study: IF VERB use AND SET? 1 THEN MESS won RESTART ENDIF door",
	} {
		t.Run(name, func(t *testing.T) {
			byEveryMethod(t, death+win, explorer.Options{}, func(t *testing.T, d *draft, result *explorer.Result) {
				if verdictsOf(result) != "unknown unknown" || result.Stopped != "goal" || result.AllCauses {
					t.Errorf("the verdicts are %q, and stopped is %q", verdictsOf(result), result.Stopped)
				}
				var candidates []string
				for _, c := range result.Candidates {
					candidates = append(candidates, fmt.Sprint(c.Goal, " at ", d.label(c.Line), ": ", c.Reached))
				}
				checkList(t, "candidates", []string{"message:1 at door: no", "message:2 at window: yes"}, candidates)
			})
		})
	}
}

func TestAnEndingThatOnlyAClockBringsIsNoCandidate(t *testing.T) {
	const game = keyGame + `
		high: IF THEN INCR 1 ENDIF
		high: IF CTRGT 1 5 THEN MESS died EXIT ENDIF
		high: IF CTRGT 1 7 THEN MESS bye EXIT ENDIF
		high: IF TURNGT 9 THEN MESS fell EXIT ENDIF`
	byEveryMethod(t, game, explorer.Options{}, func(t *testing.T, _ *draft, result *explorer.Result) {
		if result.Winnable != explorer.Yes || result.Goal != won || len(result.Candidates) > 0 {
			t.Errorf("the goal %q is reached: %s; the candidates are %v", result.Goal, result.Winnable, result.Candidates)
		}
	})
}

func TestAGoalPrintedInUnrelatedPlacesIsAmbiguous(t *testing.T) {
	for name, c := range map[string]struct {
		rule sketch
		want []string
	}{
		"play goes on after one": {
			"hall: IF VERB jump THEN MESS won WAIT ENDIF other",
			[]string{"door: *ends the game*", "other: *play goes on*"},
		},
		"one is a death": {
			"hall: IF VERB jump THEN MESS died MESS won EXIT ENDIF other", []string{"door: *", "other: *"},
		},
		"not a second way to the same win": {rule: "hall: IF VERB jump THEN MESS won EXIT ENDIF"},
		"not a rule that never fires":      {rule: "hall: IF VERB jump AND SET? 1 THEN MESS won WAIT ENDIF"},
	} {
		t.Run(name, func(t *testing.T) {
			options := explorer.Options{Win: won}
			byEveryMethod(t, keyGame+c.rule, options, func(t *testing.T, d *draft, r *explorer.Result) {
				var places []string
				i := slices.IndexFunc(r.Findings, func(f engine.Finding) bool { return f.Kind == "ambiguous-goal" })
				if i >= 0 {
					for _, line := range r.Findings[i].Related {
						places = append(places, d.label(line.Line)+": "+line.Message)
					}
				}
				checkList(t, "places", c.want, places)
			})
		})
	}
}

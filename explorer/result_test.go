package explorer_test

import (
	"fmt"
	"slices"
	"testing"

	"awstest/explorer"
	"awstest/internal/machine"
)

// Each high rule doubles the paths through a turn, and each marker the states.
func TestIndependentRulesAreProvedTogether(t *testing.T) {
	game := keyGame + "hall: IF VERB dig THEN SET RAND 70 WAIT ENDIF\n"
	for marker := 1; marker <= 70; marker++ {
		game += sketch(fmt.Sprintf("high: IF SET? %d THEN MESS hello ENDIF\n", marker))
	}
	result := explore(t, game.draft().open(t), explorer.Options{Win: won})
	if want := "7083549724304467820544"; verdictsOf(result) != "yes none" || result.States != want || !result.Complete {
		t.Errorf("got %q with %s states, want 6 * 2^70", verdictsOf(result), result.States)
	}
}

// The counter goes up and down without bound, so no exact proof can finish.
func TestARelaxedProofDecidesWhatItCan(t *testing.T) {
	const restless = keyGame + `tower
		hall: IF VERB push THEN INCR 1 WAIT ENDIF
		hall: IF VERB pull THEN DECR 1 WAIT ENDIF
		hall: IF VERB pray AND CTREQ 1 2 THEN MESS died EXIT ENDIF
		hall: IF VERB eat AND CARR key THEN TO key nowhere WAIT ENDIF eat`
	d, options := restless.draft(), explorer.Options{Win: won, States: 5000}
	result := explore(t, d.open(t), options)
	checkPromises(t, result, options)
	checkList(t, "findings", []string{"unreachable-room at tower in tower",
		"unwinnable-state at eat in hall: take key, eat"}, d.findingsOf(result))
	if verdictsOf(result) != "yes found" || !slices.ContainsFunc(result.Assumptions,
		func(s string) bool { return fits("*as if counter 1 could have any value*", s) }) {
		t.Errorf("got %q, assuming %q", verdictsOf(result), result.Assumptions)
	}
}

func TestTheSuiteFiresEveryLiveRule(t *testing.T) {
	game := (pitGame + `cellar: IF VERB jump AND CARR key THEN MESS died EXIT ENDIF
		study: IF VERB dig AND PROB 1 THEN MESS hello WAIT ENDIF
		high: IF TURNEQ 9 THEN MESS bye ENDIF
		high: IF SET? 1 THEN ENDIF`).draft().open(t)
	for _, method := range everyMethod {
		r := replayer{t: t, result: explore(t, game, explorer.Options{Win: won, Method: method, Suite: true})}
		fired := map[machine.RuleID]bool{}
		for _, route := range r.result.Suite {
			for _, turn := range r.play(won, route.Commands, route.Draws).Transcript() {
				for _, rule := range turn.Rules {
					fired[rule] = true
				}
			}
		}
		for i, rule := range game.Machine().World().Rules {
			if fired[machine.RuleID(i)] != (r.result.Rules[i] == explorer.Yes) {
				t.Errorf("%s: the suite is wrong about %s", method, rule.Text)
			}
		}
	}
}

func TestTheMap(t *testing.T) {
	game := (keyGame + `tower
		study: IF VERB jump THEN GOTO cellar ENDIF
		cellar: IF VERB dig THEN SETCONN cellar 1 hall WAIT ENDIF`).draft().open(t)
	for _, method := range everyMethod {
		result := explore(t, game, explorer.Options{Win: won, Method: method})
		var got []string
		for _, room := range result.Rooms {
			got = append(got, fmt.Sprint(room.Title, " ", room.Reached))
		}
		for _, way := range result.Passages {
			got = append(got, fmt.Sprintln(way.From, way.Direction, way.To, way.Opened))
		}
		checkList(t, string(method), []string{
			"hall yes", "study yes", "cellar yes", "tower no",
			"1 north 2 false\n", "2 south 1 false\n", "2 jump 3 true\n", "3 north 1 true\n",
		}, got)
	}
}

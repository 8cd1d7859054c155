package explorer_test

import (
	"fmt"
	"testing"

	"awstest/explorer"
)

// These games are explored as if they were too large for the exact proof.
func TestALargeGameIsStillDecided(t *testing.T) {
	const (
		clocks = "high: IF THEN INCR 1 INCR 2 ENDIF\n"
		cycle  = "high: IF THEN INCR 1 ENDIF\nhigh: IF CTRGT 1 200 THEN CSET 1 0 ENDIF\n"
		wander = "hat in hall\nhigh: IF THEN CSET 3 OBJLOC hat ADDC 3 3 TO hat CTR 3 ENDIF\n"
	)
	for name, c := range map[string]struct {
		game   sketch
		method explorer.Method
		// errors read `LABEL for RESOURCE`.
		errors    []string
		allCauses bool
	}{
		"resources that are harmless together": {
			heavyGame + clocks + "high: IF CTREQ 1 5 OR CTREQ 2 7 THEN MESS hello ENDIF", explorer.Relaxed, nil, true,
		},
		"a leak that must be repeated": {
			keyGame + "coin in hall\ncoin weighs 1\nkey weighs 2\nplayer carries 9\n" +
				"low: IF VERB eat AND CARR coin THEN TO coin hall WAIT ENDIF eat",
			explorer.Relaxed, []string{"eat for counter 120"}, true,
		},
		"a way out that needs a time that never comes": {
			keyGame + cycle + "hall > cellar\ncellar: IF VERB jump AND CTRGT 1 500 THEN GOTO hall ENDIF",
			explorer.Relaxed, []string{"cellar for "}, true,
		},
		"a way out that needs more weight than can be carried": {
			heavyGame + "hall > cellar\ncellar: IF VERB jump AND CTRGT 120 50 THEN GOTO hall ENDIF",
			explorer.Relaxed, []string{"cellar for "}, true,
		},
		"a way out that needs a time that the clock skips": {
			keyGame + "high: IF THEN ADDC 1 2 ENDIF tick\nhigh: IF CTRGT 1 200 THEN CSET 1 0 ENDIF\nhall > cellar\n" +
				"cellar: IF VERB jump AND CTREQ 1 7 THEN GOTO hall ENDIF",
			explorer.Relaxed, []string{"tick for counter 1"}, true,
		},
		"a trap beside objects that do not matter": {
			keyGame + "coin in hall\nhat in study\nlow: IF VERB eat AND CARR key THEN TO key nowhere WAIT ENDIF eat",
			explorer.Sliced, []string{"eat for "}, true,
		},
		"an object that wanders for ever": {
			keyGame + wander + "high: IF HERE hat THEN MESS hello ENDIF", explorer.Sliced, nil, true,
		},
		"one that does harm far away": {
			keyGame + wander + "high: IF IN hat 9001 THEN TO key nowhere ENDIF", explorer.Sliced, nil, false,
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := c.game.draft()
			options := explorer.Options{Win: won, Method: c.method, Workers: 1, States: 200, Time: ampleTime}
			result := explore(t, d.open(t), options)
			var errors []string
			for _, f := range result.Findings {
				if failsBuild(f) {
					errors = append(errors, fmt.Sprint(d.label(f.Line), " for ", f.Resource))
				}
			}
			checkList(t, "errors", c.errors, errors)
			if result.AllCauses != c.allCauses {
				t.Errorf("all causes are known: %t", result.AllCauses)
			}
		})
	}
}

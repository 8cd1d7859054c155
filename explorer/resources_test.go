package explorer_test

import (
	"fmt"
	"slices"
	"testing"

	"awstest/explorer"
)

// lampGame has a battery that lasts six turns, and two things to do by its light.
const lampGame sketch = `
	high: IF RES? 1 THEN SET 1 CSET 1 6 ENDIF
	high: IF SET? 2 THEN DECR 1 ENDIF drain
	high: IF SET? 2 AND EQU? 1 0 THEN RESE 2 MESS fell ENDIF flat
	low: IF VERB burn AND CTRGT 1 0 THEN SET 2 WAIT ENDIF light
	low: IF VERB pull THEN RESE 2 WAIT ENDIF douse
	low: IF VERB dig AND SET? 2 THEN SET 3 WAIT ENDIF dig
	low: IF VERB use AND SET? 2 AND SET? 3 THEN MESS won EXIT ENDIF door
`

// heavyGame needs a key that is all that the player can carry.
const heavyGame = keyGame + "coin in hall\ncoin weighs 1\nkey weighs 2\nplayer carries 2\n"

func TestEachResourceHasItsOwnVerdict(t *testing.T) {
	for name, c := range map[string]struct {
		game sketch
		// errors read `LABEL for RESOURCE`.
		resources, errors []string
	}{
		"one battery is one finding": {lampGame, []string{"counter 1: yes"}, []string{"drain for counter 1"}},
		"a battery that can be charged": {
			lampGame + "low: IF VERB push THEN CSET 1 6 WAIT ENDIF", []string{"counter 1: no"}, nil,
		},
		"a battery does not hide a puzzle": {
			lampGame + "hall > cellar\ncellar: IF VERB use THEN WAIT ENDIF",
			[]string{"counter 1: yes"}, []string{"drain for counter 1", "cellar for "},
		},
		"a command that runs a fuse out at once": {
			keyGame + `
				high: IF RES? 1 THEN SET 1 CSET 1 9 ENDIF
				high: IF THEN DECR 1 ENDIF
				high: IF CTREQ 1 0 THEN TO key nowhere ENDIF blast
				low: IF VERB burn THEN CSET 1 1 WAIT ENDIF burn`,
			[]string{"counter 1: yes"}, []string{"blast for counter 1", "burn for counter 1"},
		},
		"a timer that is copied is not to blame for a pit": {
			`hall = study
				study > cellar
				high: IF THEN DECR 1 ENDIF
				cellar: IF VERB dig AND CTREQ 1 1 THEN WAIT ENDIF
				cellar: IF VERB dig THEN CSET 2 CTR 1 WAIT ENDIF
				study: IF VERB push THEN CSET 1 3 WAIT ENDIF
				hall: IF VERB use THEN MESS won EXIT ENDIF`,
			[]string{"counter 1: no"}, []string{"cellar for "},
		},
		"a carrying limit": {heavyGame, []string{"counter 120: no"}, nil},
		"weight that TO leaves in the total": {
			heavyGame + "low: IF VERB eat AND CARR coin THEN TO coin nowhere WAIT ENDIF eat",
			[]string{"counter 120: yes"}, []string{"eat for counter 120"},
		},
	} {
		check := func(t *testing.T, d *draft, result *explorer.Result) {
			var resources, errors []string
			for _, r := range result.Resources {
				resources = append(resources, fmt.Sprint(r.Name, ": ", r.Strands))
			}
			for _, f := range result.Findings {
				if failsBuild(f) {
					errors = append(errors, d.label(f.Line)+" for "+f.Resource)
				}
			}
			checkList(t, "resources", c.resources, resources)
			checkList(t, "errors", c.errors, errors)
			if !result.AllCauses {
				t.Error("the causes are not all known")
			}
		}
		t.Run(name, func(t *testing.T) { byEveryMethod(t, c.game, explorer.Options{Win: won}, check) })
	}
}

func TestLeakedWeightIsExplained(t *testing.T) {
	explanation{
		game: heavyGame + "low: IF VERB eat AND CARR coin THEN TO coin nowhere WAIT ENDIF eat",
		line: "eat", message: `*"coin" is gone, but counter 120 still counts it and stays at 1*`,
	}.check(t)
}

// A route in which time runs out waits with one phrase, so that a report can show the run as one.
func TestWaitingIsOnePhrase(t *testing.T) {
	const game = keyGame + "coin in hall\nhigh: IF TURNGT 30 THEN MESS died EXIT ENDIF"
	byEveryMethod(t, game, explorer.Options{Win: won}, func(t *testing.T, d *draft, result *explorer.Result) {
		commands := onlyError(t, d, result).Commands
		if runs := slices.Compact(slices.Clone(commands)); len(runs) > 4 || !slices.Contains(runs, "wait") {
			t.Errorf("the route is %q", commands)
		}
	})
}

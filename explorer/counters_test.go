package explorer_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"awstest/explorer"
)

// TestCountersNeverMislead gives the explorer games that it may not be
// able to finish. It may say "unknown", but nothing false.
func TestCountersNeverMislead(t *testing.T) {
	const up, down = "hall: IF VERB push THEN INCR 1 WAIT ENDIF\n", "hall: IF VERB pull THEN DECR 1 WAIT ENDIF\n"
	for _, c := range []struct {
		name, truth string
		game        sketch
	}{
		{"a win far beyond any cap", "yes none", up + "hall: IF VERB use AND CTRGT 1 5000 THEN MESS won EXIT ENDIF"},
		{"a loss far beyond any cap", "yes found", up + "hall: IF VERB use AND CTRLT 1 5000 THEN MESS won EXIT ENDIF"},
		{"a loss beyond 32 bits", "yes found", `hall: IF VERB push THEN ADDC 1 900000000 WAIT ENDIF
			hall: IF VERB pull AND CTRGT 1 0 THEN SUBC 1 1 INCR 1 WAIT ENDIF
			hall: IF VERB use AND CTRLT 1 999999999 THEN MESS won EXIT ENDIF`},
		{"up and down without bound", "yes none", up + down + "hall: IF VERB use AND CTREQ 1 3 THEN MESS won EXIT ENDIF"},
		{"up by two and down by two", "yes found", `hall: IF VERB push THEN ADDC 1 2 WAIT ENDIF
			hall: IF VERB pull AND CTRGT 1 1 THEN SUBC 1 2 WAIT ENDIF
			hall: IF VERB dig AND CTRGT 1 5 AND RES? 1 THEN SET 1 INCR 1 WAIT ENDIF
			hall: IF VERB use AND CTREQ 1 0 THEN MESS won EXIT ENDIF`},
		{"what went up far must come down as far", "yes found", `hall = study
			hall: IF VERB push THEN INCR 1 WAIT ENDIF
			study: IF VERB pull AND CTRLT 2 40 THEN DECR 1 INCR 2 WAIT ENDIF
			study: IF VERB use AND CTREQ 1 0 THEN MESS won EXIT ENDIF`},
		{"a countdown that is wound up from far below zero", "yes found", `
			hall: IF VERB push AND RES? 1 THEN SET 1 ADDC 126 50 WAIT ENDIF
			hall: IF VERB use AND CTRGT 126 0 THEN MESS won EXIT ENDIF`},
		{"doubling", "yes found", `hall: IF VERB push AND CTRLT 1 5000 THEN ADDC 1 CTR 1 INCR 1 WAIT ENDIF
			hall: IF VERB use AND CTREQ 1 1023 THEN MESS won EXIT ENDIF`},
		{"two counters compared", "yes none", up + `hall: IF VERB pull THEN INCR 2 WAIT ENDIF
			hall: IF VERB use AND CTRGT 2 400 AND CTREQ 1 CTR 2 THEN MESS won EXIT ENDIF`},
		{"a copy of the turn count", "yes found", `hall: IF VERB push AND RES? 1 THEN SET 1 CSET 1 TURN WAIT ENDIF
			hall: IF VERB use AND SET? 1 AND CTRLT 1 500 THEN MESS won EXIT ENDIF`},
		{"a counter that chooses a marker", "yes found", `hall: IF VERB push AND CTRLT 1 9 THEN INCR 1 WAIT ENDIF
			hall: IF VERB pull AND CTRGT 1 6 THEN SET CTR 1 WAIT ENDIF
			hall: IF VERB use AND SET? 8 THEN MESS won EXIT ENDIF`},
		{"a win by a big RAND", "yes none", `hall: IF VERB dig THEN CSET 1 RAND 1000000 WAIT ENDIF
			hall: IF VERB use AND CTREQ 1 777777 THEN MESS won EXIT ENDIF`},
		{"a loss by a big RAND", "yes found", `hall: IF VERB dig AND CTRLT 1 999999 THEN CSET 1 RAND 1000000 WAIT ENDIF
			hall: IF VERB use AND CTRLT 1 999999 THEN MESS won EXIT ENDIF`},
		{"a big RAND is the only way out", "yes none", `hall = study
			study: IF VERB south AND CTRLT 1 4000 THEN CSET 1 RAND 5000 WAIT ENDIF
			hall: IF VERB use THEN MESS won EXIT ENDIF`},
	} {
		for _, method := range everyMethod {
			t.Run(c.name+"/"+string(method), func(t *testing.T) {
				t.Parallel()
				options := explorer.Options{Win: won, Method: method, Workers: 1, States: 3000, Time: 50 * time.Millisecond}
				result := explore(t, c.game.draft().open(t), options)
				checkNothingFalse(t, result, c.truth)
				checkPromises(t, result, options)
			})
		}
	}
}

// checkNothingFalse checks a result for a game in which play reaches everything.
func checkNothingFalse(t *testing.T, result *explorer.Result, truth string) {
	t.Helper()
	for i, got := range strings.Fields(verdictsOf(result)) {
		if got != "unknown" && got != strings.Fields(truth)[i] {
			t.Errorf("the verdicts are %q, but the truth is %q", verdictsOf(result), truth)
		}
	}
	for _, f := range result.Findings {
		loss := f.Kind == "unwinnable-state" || f.Kind == "dead-end"
		if f.Certainty == "proved" && (!loss || truth == "yes none") {
			t.Errorf("a false alarm: %s", f.Message)
		}
	}
	if slices.Contains(result.Rules, explorer.No) {
		t.Errorf("a rule is said never to fire: %v", result.Rules)
	}
}

func TestArithmetic(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "a sum of two counters",
		game: `hall: IF VERB push AND CTRLT 1 3 THEN INCR 1 WAIT ENDIF push
			hall: IF VERB pull AND RES? 1 THEN SET 1 CSET 2 10 ADDC 2 CTR 1 WAIT ENDIF
			hall: IF VERB use AND CTRGT 2 9 AND CTRLT 2 13 THEN MESS won EXIT ENDIF`,
		verdicts: "yes found", walkthrough: "pull, use", findings: []string{"dead-end at push in hall: push, push, push"},
	}, {
		name: "a value that the steps skip",
		game: `hall = study
			hall: IF VERB push AND CTRLT 1 20 THEN ADDC 1 2 WAIT ENDIF
			hall: IF VERB pull AND CTREQ 1 7 THEN WAIT ENDIF odd
			hall: IF VERB use THEN MESS won EXIT ENDIF`,
		verdicts: "yes none", findings: []string{"dead-rule at odd in hall"},
	}, {
		name: "a score that no rule tests adds no states", game: keyGame +
			"low: IF VERB pray THEN ADDC 123 5 PRIN CTR 123 WAIT ENDIF",
		verdicts: "yes none", states: "6",
	}, {
		name: "a counter that leaves the values it was given",
		game: `hall: IF VERB push THEN CSET 2 41 WAIT ENDIF
			hall: IF VERB pull THEN CSET 1 CTR 2 INCR 1 WAIT ENDIF
			hall: IF VERB use AND CTREQ 1 42 THEN MESS won EXIT ENDIF`,
		verdicts: "yes none", walkthrough: "push, pull, use",
	}, {
		name: "an object that leaves the places it was given",
		game: `hall = study
			key in nowhere
			hall: IF VERB push THEN CSET 1 study WAIT ENDIF
			hall: IF VERB pull THEN TO key CTR 1 WAIT ENDIF
			hall: IF VERB use AND CARR key THEN MESS won EXIT ENDIF`,
		verdicts: "yes none", walkthrough: "push, pull, north, take key, south, use",
	}})
}

// TestSmallBudgets cuts short, in every way, the exploration of a game that takes some work and is lost only late.
func TestSmallBudgets(t *testing.T) {
	const long sketch = `hall = study
		study = tower
		key in hall
		coin in study
		hat in tower
		hall: IF VERB push THEN INCR 1 WAIT ENDIF
		study: IF VERB north AND CTRLT 1 20 THEN WAIT ENDIF
		tower: IF VERB use AND CARR key AND CARR coin AND CARR hat AND CTRLT 1 30 THEN MESS won EXIT ENDIF`
	game := long.draft().open(t)
	cancelled, cancel := context.WithCancel(context.Background())
	cancel()
	for _, method := range everyMethod {
		for _, goal := range []string{won, ""} {
			run := func(ctx context.Context, options explorer.Options, stopped string) {
				t.Helper()
				options.Win, options.Method, options.Suite = goal, method, true
				result, err := explorer.Explore(ctx, game, options)
				must(t, err)
				checkNothingFalse(t, result, "yes found")
				checkPromises(t, result, options)
				if stopped != "" && (result.Stopped != stopped || verdictsOf(result) != "unknown unknown") {
					t.Errorf("%s for %q: stopped by %q with %q, want %q and no verdict", method, goal, result.Stopped,
						verdictsOf(result), stopped)
				}
			}
			run(cancelled, explorer.Options{}, "interrupted")
			run(context.Background(), explorer.Options{Time: time.Nanosecond}, "time")
			run(context.Background(), explorer.Options{Memory: 1}, "memory")
			for memory := int64(1 << 10); memory < 1<<22; memory *= 8 {
				run(context.Background(), explorer.Options{Memory: memory}, "")
			}
			for _, states := range []int{1, 20, 2000} {
				run(context.Background(), explorer.Options{States: states}, "")
			}
		}
	}
	result := explore(t, game, explorer.Options{Win: won, Method: explorer.Search, States: 20})
	if found := long.draft().findingsOf(result); result.Stopped != "states" ||
		!slices.Contains(found, "suspected unreachable-room at tower in tower") {
		t.Errorf("20 states: stopped by %q with %q", result.Stopped, found)
	}
}

func TestANounComparedWithAClock(t *testing.T) {
	// Counter 125 is 2 when the second command is read, and counter 126 is below zero.
	const things = "key in hall\ncoin in hall\nhat in hall\n"
	checkBehaviours(t, []behaviour{{
		name: "equal", game: things + "hall: IF VERB use AND NO1EQ CTR 125 AND NOUN coin THEN MESS won EXIT ENDIF",
		verdicts: "yes found", walkthrough: "*, use coin", findings: []string{"dead-end at  in hall: wait, wait"},
	}, {
		name: "less", game: things + "hall: IF VERB use AND NO1LT CTR 125 AND NOUN coin THEN MESS won EXIT ENDIF",
		verdicts: "yes none", walkthrough: "*, *, use coin",
	}, {
		name: "greater", game: things + "hall: IF VERB use AND NO1GT CTR 126 AND NOUN coin THEN MESS won EXIT ENDIF",
		verdicts: "yes none", walkthrough: "use coin",
	}})
}

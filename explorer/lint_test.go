package explorer_test

import (
	"slices"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/explorer"
)

// Markers 1 and 2 can each be set, but never both.
const twoLevers = `
	hall = study
	hall: IF VERB push AND RES? 2 THEN SET 1 WAIT ENDIF
	hall: IF VERB pull AND RES? 1 THEN SET 2 WAIT ENDIF
`

func TestLintLeavesOutADifferenceThatPlayNeverMeets(t *testing.T) {
	const (
		printsWrongly = "study: IF VERB dig AND SET? 1 AND SET? 2 THEN PRIN CTR 1 WAIT ENDIF\n"
		darkens       = "hall: IF VERB jump AND SET? 1 AND SET? 2 THEN RESE 121 GOTO study ENDIF\n"
		breaksLine    = "study: IF VERB dig AND SET? 1 AND SET? 2 THEN PRIN 7 WAIT ENDIF\n"
		loads         = "low: IF VERB load THEN LOAD WAIT ENDIF\n"
		darkPit       = `tower
			hall: IF VERB jump THEN RESE 121 GOTO tower ENDIF
			tower: IF VERB north OR VERB south OR VERB down AND RES? 1 OR RES? 2 THEN WAIT ENDIF
		`
		// Eating leaves weight in the total without end, and the gift would take some out.
		leaks = `coin in hall
			coin weighs 1
			low: IF VERB eat AND CARR coin THEN TO coin hall WAIT ENDIF
			hall: IF VERB jump AND SET? 1 AND SET? 2 THEN TO coin 1500 WAIT ENDIF
		`
	)
	for name, c := range map[string]struct {
		game    sketch
		finding string
		kept    bool
	}{
		"a rule that never fires":                         {twoLevers + printsWrongly, "PRIN", false},
		"a rule that fires":                               {twoLevers + printsWrongly + "study: IF VERB use THEN SET 2 WAIT ENDIF", "PRIN", true},
		"a rule that a shortcut allows":                   {twoLevers + printsWrongly + "low: IF VERB xyzzy THEN SET 2 GOTO study ENDIF", "PRIN", true},
		"white space that is never printed":               {twoLevers + breaksLine, "PRIN", false},
		"white space that is printed":                     {twoLevers + breaksLine + "study: IF VERB use THEN SET 2 WAIT ENDIF", "PRIN", true},
		"a total that only rises":                         {twoLevers + leaks, "negative", false},
		"a total that also falls":                         {twoLevers + leaks + "study: IF VERB use THEN SET 2 WAIT ENDIF", "negative", true},
		"darkness that never falls":                       {twoLevers + darkens, "darkness", false},
		"darkness that falls":                             {twoLevers + darkens + "study: IF VERB use THEN SET 2 WAIT ENDIF", "darkness", true},
		"darkness that never falls, in a game that loads": {twoLevers + darkens + loads, "darkness", false},
		"darkness in which no move differs":               {twoLevers + darkPit, "darkness", false},
		"darkness that a load could make matter":          {twoLevers + darkPit + loads, "darkness", true},
	} {
		t.Run(name, func(t *testing.T) {
			written := c.game.draft().open(t)
			shipped, err := written.WithAws2c("")
			must(t, err)
			predicts := func(f engine.Finding) bool {
				return f.Kind == "aws2c-miscompiles" && strings.Contains(f.Message, c.finding)
			}
			if !slices.ContainsFunc(explorer.Lint(t.Context(), written), predicts) {
				t.Errorf("without aws2c's options nothing is about %s", c.finding)
			}
			if kept := slices.ContainsFunc(explorer.Lint(t.Context(), shipped), predicts); kept != c.kept {
				t.Errorf("the finding is kept: %t, want %t", kept, c.kept)
			}
		})
	}
}

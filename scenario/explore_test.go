package scenario

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"awstest/engine"
	"awstest/explorer"
	"awstest/scenario/internal/ask"
)

// cellarFixes are the edits that put each flaw of the cellar right.
var cellarFixes = []string{
	"THEN TO 1 0 MESS 5", "THEN MESS 5",
	"AT 1 AND AT 2", "AT 1",
	"King's Vault\n0\n", "King's Vault\n4\n",
	"SET? 9 THEN", "THEN",
}

func explore(t *testing.T, options explorer.Options) *explorer.Result {
	t.Helper()
	game, err := engine.Open("cellar.aws")
	if err != nil {
		t.Fatal(err)
	}
	options.Win = "message:3"
	result, err := explorer.Explore(t.Context(), game, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

const eatKey = `When I type "take key"; And I type "eat"; `

func TestAskingTheExplorer(t *testing.T) {
	workspace(t)
	checkSteps(t,
		try(`Then the game can still be won; When I type "take coat"; Then the game can still be won`),
		try(eatKey+`Then the game can no longer be won`),
		try(eatKey+`Then the game can still be won`, "a.feature:8: the game can no longer be won", `after "eat"`),
		try(eatKey+`Then the game can still be won, unless it has ended`, "the game can no longer be won"),
		try(`When I type "north"; Then the game can no longer be won`, "but it can"),
		try(`When I type "north"; And I type "jump"; Then the game can no longer be won; `+
			`And the game can still be won, unless it has ended`),
		try(`When I type "north"; And I type "jump"; Then the game can still be won`, "but it has ended"),
		try(`When I follow the walkthrough "solution.txt"; Then the game can still be won`),
		try(`Then the game has no unwinnable states`,
			"the game has unwinnable states\n  cellar.aws:29: ", "commands: take key, eat"),
		try(`Given the explorer ignores "eat"; Then the game has no unwinnable states`),
		try(`Given the explorer ignores "eat"; `+
			`Then the game has no unwinnable states; `+eatKey+`Then the game can no longer be won`),
		try(`Given marker 11 starts set; Then the game has no unwinnable states`),
		try(`Given winning means "room:Attic"; Then the game can no longer be won; `+
			`And the game has no unwinnable states`, "a.feature:8: the game has unwinnable states"),
		try(`Then every room is reachable`, "1 room cannot be reached", "Attic"),
		try(`Given winning means "room:Cellar"; Then every room is reachable`, "1 room cannot be reached", "Attic"),
		try(`Given I start in "Attic"; Then every room is reachable`),
		try(`Then the finding "dead-rule-00000000" is gone`),
		try(`Then the finding "typo" is gone`, `error features/a.feature:6: "typo" is not the id of a finding`),
	)
}

func TestAShortcutLeavesTheProof(t *testing.T) {
	workspace(t, "cellar.aws", cellar(append([]string{"VERB 8 AND AT 1 AND AT 2 THEN MESS 9 WAIT",
		"VERB 8 THEN TO 1 0 GOTO 4"}, cellarFixes...)...))
	checkSteps(t,
		try(`Then the game has no unwinnable states`, "the game has unwinnable states", "[shortcut-trap-"),
		try(`Then the game can still be won; When I type "sing"; Then the game can no longer be won`),
		try(`Given the explorer follows "sing"; Then the game has no unwinnable states`, "the game has unwinnable states"),
	)
}

func TestLuckInTheOpening(t *testing.T) {
	workspace(t, "cellar.aws", cellar("IF SET? 9 THEN INCR 1", "IF RES? 9 AND PROB 50 THEN TO 1 0 ENDIF\nIF THEN SET 9"))
	checkSteps(t,
		try(`Given chance never happens; Then the game can still be won`),
		try(`Given chance always happens; Then the game can still be won`, "the game can no longer be won"),
		try(`Given the draws 0; Then the game can no longer be won`),
		try(`Given the draws 99; Then the game can still be won`),
		try(`Given the draws 99; Then the game has no unwinnable states`, "unwinnable from the start"),
		try(`Given chance always happens; When I wait 1 turn; Then the game can no longer be won`),
	)
}

func TestAFindingBeyondTheGoalIsNotGone(t *testing.T) {
	workspace(t)
	findings := explore(t, explorer.Options{}).Findings
	id := findings[slices.IndexFunc(findings, func(f engine.Finding) bool { return f.Kind == "dead-rule" })].ID
	checkSteps(t, try(`Given winning means "room:Cellar"; Then the finding "`+id+`" is gone`, "the finding is still there"))
}

func TestOneExplorationServesAllScenarios(t *testing.T) {
	workspace(t, "cellar.aws", cellar(cellarFixes...))
	feature := opener + "Then the game has no unwinnable states\n"
	for i, command := range []string{"take key", "take coat", "north", "take ring", "toss"} {
		feature += fmt.Sprintf("Scenario: %d\nGiven the seed %d\nWhen I type %q\n"+
			"Then the game can still be won\nAnd every room is reachable\n", i, i, command)
	}
	write(t, "features/a.feature", feature)
	r := &run{options: Options{Workers: 1, Seed: new(uint64)}, explorer: ask.NewExplorer()}
	players, err := r.plan()
	if err != nil {
		t.Fatal(err)
	}
	result, err := r.gather(players, r.playAll(t.Context(), players))
	if err != nil || result.Passed != 6 || r.explorer.Explorations() != 1 {
		t.Errorf("got %d explorations and %+v, %v; want 1, and 6 passed", r.explorer.Explorations(), result, err)
	}
}

func TestGuessedGoalIsSaid(t *testing.T) {
	workspace(t, "features/a.feature",
		"Feature: F\nScenario: S\nWhen I type \"take key\"\nAnd I type \"eat\"\nThen the game can no longer be won\n")
	result := mustPass(t, Options{Games: []string{"cellar.aws"}})
	expect(t, strings.Join(result.Scenarios[0].Warnings, "\n"), `the explorer took "message:3"`)
}

func TestUndecidedFails(t *testing.T) {
	// The gold needs a count that no budget reaches, and that nothing rules out.
	workspace(t, "cellar.aws", cellar("SET? 9 THEN INCR 1", "THEN INCR 1", "NOUN 4 AND AT 3",
		"NOUN 4 AND EQU? 1 900000000", "TO 1 0 MESS 5", "MESS 5"),
		"awstest.yaml", "version: 1\ngames:\n  cellar.aws:\n    time: 100ms\n")
	checkSteps(t,
		try(`Then the game can still be won`, "it is undecided whether"),
		try(`Then the game can no longer be won`, "it is undecided whether"),
		try(`Then the game has no unwinnable states`, "it is undecided whether"),
	)
}

func TestTheRestOfAWalkthroughIsEvidence(t *testing.T) {
	// The explorer has no time in which to count this far.
	workspace(t, "cellar.aws", cellar("SET? 9 THEN INCR 1", "THEN INCR 1", "NOUN 4 AND AT 3", "NOUN 4 AND CTRGT 1 500"),
		"features/long.txt", "north\n# on\n"+strings.Repeat("\n", 500)+"take gold\n")
	const half = `Given the explorer may take 0 seconds; When I follow the walkthrough "long.txt" up to "on"; `
	checkSteps(t,
		try(half+`Then the game can still be won`),
		try(half+`When I type "jump"; Then the game can no longer be won`),
	)
}

func TestFlagsOfTheExplorationBecomeSteps(t *testing.T) {
	workspace(t, "awstest.yaml", "version: 1\ngames:\n  cellar.aws:\n    ignore: [toss]\n")
	_, folder := saveFeatures(t, explorer.Options{Ignore: []string{"toss", "eat"}, Time: 2 * time.Minute})
	feature, err := readString(filepath.Join(folder, "findings.feature"))
	if want := "And the explorer may take 120 seconds\n    And the explorer ignores \"eat\"\n\n"; err != nil ||
		!strings.Contains(feature, want) {
		t.Errorf("got %s, %v; want it to hold %q", feature, err, want)
	}
}

// saveFeatures saves the features of an exploration in a folder whose name needs care.
func saveFeatures(t *testing.T, options explorer.Options) (*explorer.Result, string) {
	t.Helper()
	const folder = "made here/città"
	result := explore(t, options)
	generated, err := Features(result, options, folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range generated {
		write(t, filepath.Join(folder, file.Name), string(file.Content))
	}
	return result, folder
}

func TestFindingsGoFromRedToGreen(t *testing.T) {
	flaws := []string{"VERB 9 AND CARR 2 THEN WEAR 2 MESS 4 WAIT",
		"VERB 9 AND AT 3 THEN GOTO 50", "ring\n0\n0\n1\n", "ring\n0\n0\n4\n", "La la.", `"""\ | #`}
	workspace(t, "cellar.aws", cellar(flaws...))
	found, folder := saveFeatures(t, explorer.Options{})
	findings := Options{Paths: []string{filepath.Join(folder, "findings.feature")}}
	red := mustRun(t, findings)
	if red.Passed != 0 || red.Failed != len(found.Findings) {
		t.Errorf("%d passed and %d failed, want %d failures: one a finding", red.Passed, red.Failed, len(found.Findings))
	}
	for _, kind := range []string{"unwinnable-state", "unreachable-room", "game-fault", "warning", "dead-rule",
		"unreachable-object", "unreachable-message"} {
		if !slices.ContainsFunc(red.Scenarios, func(s Scenario) bool { return slices.Contains(s.Tags, "@"+kind) }) {
			t.Errorf("no scenario is tagged @%s", kind)
		}
	}

	accepted := "version: 1\ngames:\n  cellar.aws:\n    accept:\n"
	for _, f := range found.Findings {
		accepted += "      - id: " + f.ID + "\n"
	}
	write(t, "awstest.yaml", accepted, "features/a.feature",
		opener+"Then the game has no unwinnable states\nAnd every room is reachable\n")
	mustPass(t, findings)
	mustPass(t, Options{})

	write(t, "awstest.yaml", "version: 1\n", "cellar.aws", cellar(cellarFixes...))
	mustPass(t, Options{Paths: []string{folder}})
}

func TestAnUnwinnableGameGoesFromRedToGreen(t *testing.T) {
	workspace(t, "cellar.aws", cellar("SETCONN 2 1 3 ", ""))
	_, folder := saveFeatures(t, explorer.Options{})
	options := Options{Paths: []string{folder}, Tags: "@unwinnable-game"}
	expect(t, outcome(Run(t.Context(), options)), "the game can no longer be won")
	write(t, "cellar.aws", cellar())
	mustPass(t, options)
}

func TestSuiteFiresEveryLiveRule(t *testing.T) {
	workspace(t)
	_, folder := saveFeatures(t, explorer.Options{Suite: true})
	result := mustPass(t, Options{Paths: []string{filepath.Join(folder, "rules.feature"),
		filepath.Join(folder, "walkthrough.feature")}})
	var lines []int
	for _, rule := range result.Coverage[0].Rules.Missed {
		lines = append(lines, rule.Line)
	}
	if dead := []int{21, 33}; !slices.Equal(lines, dead) {
		t.Errorf("the suite misses the rules at lines %v, want just the dead ones at %v", lines, dead)
	}
}

func TestAStaleRouteDoesNotTurnAFindingGreen(t *testing.T) {
	workspace(t)
	_, folder := saveFeatures(t, explorer.Options{})
	options := Options{Paths: []string{folder}, Tags: "@unwinnable-state"}
	write(t, "cellar.aws", cellar("EAT\n", "DEVOUR\n"))
	expect(t, outcome(Run(t.Context(), options)), "the finding is still there", "take key, devour")
	write(t, "cellar.aws", cellar("SETCONN 2 1 3 ", "", "EAT\n", "DEVOUR\n"))
	expect(t, outcome(Run(t.Context(), options)), "can no longer be won")
	write(t, "cellar.aws", cellar(cellarFixes...))
	mustPass(t, options)
}

func TestAGuessedGoalInDoubtPassesNoStep(t *testing.T) {
	// With the vault shut, the only ending that play reaches is a death.
	workspace(t, "cellar.aws", cellar("SETCONN 2 1 3 ", ""))
	for _, step := range []string{"the game can still be won", "the game has no unwinnable states"} {
		write(t, "features/a.feature", "Feature: F\nScenario: S\nThen "+step)
		expect(t, outcome(Run(t.Context(), Options{Games: []string{"cellar.aws"}})),
			"cannot tell which ending is the win", `Given winning means "message:3"`)
	}
}

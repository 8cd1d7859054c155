package scenario

import (
	"strings"
	"testing"
)

func TestWhatAWinNeeds(t *testing.T) {
	workspace(t)
	const without = `Then the game cannot be won without `
	checkSteps(t,
		try(without+`entering "Cellar"; `+without+`entering room 3; `+without+`entering "Kitchen"`),
		try(without+`seeing message 1; `+without+`seeing "door opens"; `+without+`seeing message 3`),
		try(without+`carrying "brass key"; `+without+`carrying object 1`),
		try(`When I type "north"; And I type "jump"; `+without+`entering "Cellar"`),
		try(without+`entering "Attic"`, "can be won without entering Attic (room 4)",
			"commands: take key, north, unlock, north, take gold"),
		try(without+`carrying "coat"`, `can be won without carrying "coat"`),
		try(without+`seeing "door opnes"`, "check the spelling"),
		try(`Given I start in room 3; `+without+`entering "Cellar"`, "commands: take gold"),
		try(`Given I start with "coat"; `+without+`carrying "coat"`),
		try(`Given the explorer ignores "unlock"; `+without+`entering "Cellar"`, "the game cannot be won at all"),
		try(without+`entering "Garden"`, `error features/a.feature:6: the game has no room "Garden"`),
	)
}

func TestWhatAWinNeedsWithTheGoalInDoubt(t *testing.T) {
	// The vault stays shut, so the only ending that is left is a death in the cellar.
	workspace(t, "cellar.aws", cellar("SETCONN 2 1 3 ", ""), "features/a.feature", `Feature: F
  Scenario: S
    Given the game "../cellar.aws"
    Then the game cannot be won without entering "Cellar"
`)
	result, err := Run(t.Context(), Options{})
	if err != nil || !strings.Contains(result.Scenarios[0].Failure, "cannot tell which ending is the win") {
		t.Errorf("got %+v and %v, want a failure that asks for the goal", result, err)
	}
}

func TestWhatCanBeSeen(t *testing.T) {
	workspace(t)
	checkSteps(t,
		try(`Then message 5 can be seen; And "Gulp" can be seen; And message 9 can never be seen`),
		try(`Then "La la." can be seen`, `"La la." can never be seen`),
		try(`Then message 7 can never be seen`, "commands: toss", "draws: 0"),
		try(`Then "says “well done”" can never be seen`, "take gold"),
		try(`Given winning means "room:Cellar"; Then message 3 can be seen`),
		try(`Then "Glup, said he" can never be seen`, "it is undecided", "check the spelling"),
	)
}

func TestQuestionsAndShortcuts(t *testing.T) {
	workspace(t, "cellar.aws", cellar(
		"IF VERB 8 AND AT 1 AND AT 2 THEN MESS 9",
		"IF VERB 8 THEN GOTO 4 MESS 8 WAIT ENDIF\nIF VERB 5 AND AT 4 THEN MESS 9"))
	checkSteps(t,
		try(`Then message 9 can never be seen`, "commands: sing, eat", "it takes a shortcut: sing"),
		try(`Then message 9 can be seen`, "only after a shortcut"),
		try(`Given the explorer follows "sing"; Then message 9 can be seen`),
		try(`Given the explorer ignores "sing"; Then message 9 can never be seen`),
	)
}

func TestLimitsOfCounters(t *testing.T) {
	workspace(t, "cellar.aws", cellar(
		"THEN SET 11 ", "THEN CSET 5 7 SET 11 ",
		"THEN MESS 3 EXIT", "THEN ADDC 123 CTR 5 MESS 3 EXIT",
		"IF VERB 7 THEN MESS 8", "IF VERB 7 THEN INCR 2 MESS 8",
	), "awstest.yaml", "version: 1\ngames:\n  cellar.aws:\n    names: {score: counter 123}\n")
	checkSteps(t,
		// No rule tests the score, nor the counter that is added to it.
		try(`Then counter 123 can never exceed 7; And "score" can never exceed 7`),
		try(`Then "score" can never exceed 6`, "can exceed 6: it reaches 7", "take gold"),
		try(`Given winning means "room:Cellar"; Then counter 123 can never exceed 0`, "it reaches 7"),
		try(`Then counter 2 can never exceed 20`, "commands: toss (21 times)"),
		try(`Then counter 2 can never exceed 5000`, "commands: toss (5001 times)"),
		try(`Then counter 123 can never exceed 5000`),
		try(`Given counter 2 starts at 9; Then counter 2 can never exceed 8`, "the opening shows it"),
		try(`Then "marker 11" can never exceed 1`, "error features/a.feature:6: marker 11 is not a number"),
	)
}

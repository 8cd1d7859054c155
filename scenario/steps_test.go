package scenario

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSeeing(t *testing.T) {
	workspace(t)
	const win = `When I follow the walkthrough "solution.txt"; `
	checkSteps(t,
		try(`Then I see "A test."; And I do not see "Cellar It"`),
		try(`When I type "north"; Then I see "A test."`, `a.feature:7: expected to see "A test."`, "the opening printed it"),
		try(win+`Then I see "The door opens."; And I see message 1; And I do not see message 2`),
		try(win+`Then I see "says \"well done\"."; And I see "says "well done". You"; And I see “says “well done””`),
		try(`When I type “unlock”; Then I see “You don’t have”`),
		try(`When I type:; """; take key; take coat; """; Then I see "Done. Done."; And I do not see "Done. Done. Done."`),
		try(win+`Then I see "the DOOR"`, "its capitals differ"),
		try(win+`Then I do not see "opens"`, `expected not to see "opens"`, `after "unlock" (command 3, in Cellar)`),
		try(win+`Then I see text matching "door opens\."; And I see text matching "^Done\.$"; `+
			`And I do not see text matching "\d{5}"`),
		try(`Then I see message 3`, `expected to see message 3 ("A voice`),
		try(`Then I see text matching "("`, "error features/a.feature:6: `(` is not a regular expression"),
		try(`Then I see message 77`, "error features/a.feature:6: the game has no message 77"),
		try(`Then I do not see " "`, "error features/a.feature:6: there is nothing to look for"),
		try(`Then I do not see "test" or "cold"`, "error features/a.feature:6: there is no step"),
	)
}

func TestPlacesAndState(t *testing.T) {
	workspace(t)
	checkSteps(t,
		try(`Then I am in "kitchen"; And I am in room 1; And "coat" is here; `+
			`And object 1 is here; And I do not carry "coat"`),
		try(`When I type "take key"; Then I carry "brass key"; And I do not carry "ring"; And "brass key" is not here`),
		try(`When I type "take coat"; Then I do not wear "coat"; When I type "wear coat"; `+
			`Then I wear object 2; And I carry "coat"`),
		try(`Then I carry "brass"`, `error features/a.feature:6: "brass" is ambiguous`),
		try(`Then I do not carry "sword"`, `error features/a.feature:6: the game has no object "sword"`),
		try(`Then I carry "coat"`, `expected "coat" to be carried, but it is here`, "at the start the game said:"),
		try(`Then I am in room 2`, "expected to be in Cellar (room 2), but the player is in Kitchen (room 1)"),
		try(`Given I start in "King’s Vault"; And I start with "coat"; Then I am in room 3; And I carry "coat"`),
		try(`Given I start in room 99; Then I am in room 1`, `error features/a.feature:6: the game has no room "99"`),
		try(`Given marker 9 starts set; And counter 1 starts at 2; When I wait 3 turns; `+
			`Then counter 1 is 6; And marker 09 is set; And marker 11 is clear`),
		try(`Then counter 1 is 5`, "expected counter 1 to be 5, but it is 0"),
		try(`Then marker 999 is clear`, "error features/a.feature:6: the game has no marker 999"),
		try(`Given counter 1 starts at 99999999999999999999`, "error features/a.feature:6: counter 1 cannot be"),
		try(`Then variable 6 is 50`, "error features/a.feature:6: this step does not fit AWS games"),
		try(`Then "door" has status "open"`, "error features/a.feature:6: this step does not fit AWS games"),
		try(`When I type "north"; Given I start in room 3`, "error features/a.feature:7: the game has already started"),
	)
}

func TestChance(t *testing.T) {
	workspace(t)
	const heads, tails = `When I type "toss"; Then I see "Heads"; `, `When I type "toss"; Then I see "Tails"; `
	checkSteps(t,
		try(`Given chance always happens; `+heads+heads+heads),
		try(`Given chance never happens; `+tails+tails+tails),
		try(`Given the draws 49, 50; And chance always happens; `+heads+tails+heads),
		try(`Given the draws 0; `+heads+`Given the draws 99 0; `+tails+`Given chance never happens; `+heads+tails),
		try(`Given the draws 100; `+heads, "the draw 100 does not fit"),
		try(`Given the seed -1`, "error features/a.feature:6: -1 cannot be a seed"),
	)
}

func TestSeeds(t *testing.T) {
	tosses := strings.Repeat("When I type \"toss\"\n", 8)
	workspace(t, "features/a.feature",
		opener+tosses+"Scenario: 1\nGiven the seed 1\n"+tosses+"Scenario: 7\nGiven the seed 7\n"+tosses)
	draws := func(r *Result, i int) []int { return drawsOf(r.Scenarios[i].Transcript) }
	plain, seven := mustPass(t, Options{}), mustPass(t, Options{Seed: new(uint64(7))})
	if !cmp.Equal(draws(plain, 0), draws(plain, 1)) || cmp.Equal(draws(plain, 1), draws(plain, 2)) {
		t.Error("the default seed is not 1")
	}
	if !cmp.Equal(draws(seven, 0), draws(plain, 2)) || !cmp.Equal(draws(seven, 1), draws(plain, 1)) {
		t.Error("the option should seed just the scenarios that give no seed")
	}
}

func TestEndings(t *testing.T) {
	workspace(t)
	const win, die = `When I follow the walkthrough "solution.txt"; `, `When I type "north"; And I type "jump"; `
	checkSteps(t,
		try(win+`Then I have won; And the game has ended`),
		try(die+`Then I have lost; And the game has ended`),
		try(win+`Then I have lost`, "but the game was won",
			"solution.txt:6, after \"take gold\", in King's Vault, with 2 lines left"),
		try(die+`Then I have won`, `the game ended without reaching "message:3"`),
		try(`Then I have lost`, "the game is still running"),
		try(`Then the game has ended`, "it is still running"),
		try(die+`Then the game is still running`, "it has ended"),
		try(die+`And I type "south"`, `a.feature:8: cannot type "south": the game has ended`),
		try(die+`And I wait 1 turn`, "the game has ended"),
		try(die+win, "the game has ended"),
		try(`When I type "north"; Given winning means "room:Cellar"; Then I have won; And the game is still running`),
		try(`Given winning means "text:You don’t have"; When I type "unlock"; Then I have won`),
		try(`Given winning means "message:77"`, "error features/a.feature:6: the game has no message 77"),
	)
}

func TestWalkthroughsAndBlocks(t *testing.T) {
	workspace(t, "features/astray.txt", "take gold\n\nnorth\nunlock\nnorth\ntake gold\n", "features/binary.txt", "a\nb\x00")
	checkSteps(t,
		try(`When I follow the walkthrough "solution.txt" up to "Chapter 2"; Then marker 11 is clear; And I am in room 2; `+
			`When I follow the walkthrough "solution.txt" from "chapter 2: the vault"; Then I have won`),
		try(`When I follow the walkthrough "solution.txt" up to "chapter 22"`,
			`error features/a.feature:6: features/solution.txt has no label "chapter 22"`),
		try(`When I follow the walkthrough "absent.txt"`,
			"error features/a.feature:6: features/absent.txt: there is no such file"),
		try(`When I follow the walkthrough "binary.txt"`,
			"error features/a.feature:6: features/binary.txt:2: this is not a text file"),
		try(`When I follow the walkthrough "..\features\solution.txt"; Then I have won`),
		try(`When I follow the walkthrough "astray.txt"; Then I have won`,
			"refused:\n    features/astray.txt:1: \"take gold\": You cannot.",
			`astray.txt:4: "unlock": You don't have the key.`, `astray.txt:5: "north": No way.`),
		try(`Given marker 9 starts set; When I type:; """; # a comment; ; north; `+
			`jump; south; """; Then counter 1 is 3; And I have lost`),
		try(`When I type:; | command | I see |; | take key | Done |; | north | |; Then I see "Done"; And I see "Cellar"`),
		try(`When I type:; | command | I see |; | take key | Done |; | north | Done |`,
			`a.feature:9: expected to see "Done"`),
		try(`When I type:; | I do not see | command |; | Done | take key |`, `a.feature:8: expected not to see "Done"`),
		try(`When I type:; | command |; | north |; | jump |; | south |`, `a.feature:10: cannot type "south"`),
		try(`When I type:; | take key | Done |`, `error features/a.feature:6: "take key" is not a column`),
		try(`When I type:`, "error features/a.feature:6: this step needs its commands"),
		try(`Then I see "cold"; | a |`, "error features/a.feature:6: this step takes no table"),
		try(`When I wait 1500 turns; And I type "north"; Then I see "Kitchen"`, `after "north" (command 1501, in Kitchen)`),
		try(`When I type "north"; And I wait 1500 turns; Given winning means "room:2"; Then I have won`),
		try(`When I wait 9999999 turns`, "error features/a.feature:6: there cannot be 9999999 turns"),
	)
}

func TestFailureNamesTheRules(t *testing.T) {
	workspace(t)
	got := outcome(runSteps(t, "When I type \"north\"\nAnd I type \"unlock\"\nThen I see \"The door opens\""))
	want := `features/a.feature:8: expected to see "The door opens"
  after "unlock" (command 2, in Cellar) the game said:
    You don't have the key.
  answered by cellar.aws:24; the rule at line 23 failed at CARR 1 (`
	if !strings.HasPrefix(got, want) || !strings.HasSuffix(got, "is in Kitchen)") {
		t.Errorf("got\n%s\nwant\n%s...", got, want)
	}
}

func TestFaultsFail(t *testing.T) {
	workspace(t, "cellar.aws", cellar("SET? 9 THEN INCR 1", "AT 2 THEN WAIT", "VERB 3 THEN SUD", "VERB 3 THEN GOTO 50"))
	checkSteps(t,
		try(`When I type "north"`, "a.feature:6: the game broke: cellar.aws:21: the turn never ends"),
		try(`Given I start in room 2`, "the game broke: cellar.aws:21"),
		try(`When I type "south"; Then the game has not broken`, "room 50, which is not defined"),
		try(`When I type "toss"; Then the game has not broken`),
	)
}

func TestFailureHoldsNoControlCharacters(t *testing.T) {
	workspace(t, "cellar.aws", cellar("Done.", "\x1b[2JDone\u202e"))
	expect(t, outcome(runSteps(t, "When I type \"take key\"\nThen I see \"\\x07\"")), `see "\x07"`, `\x1b[2JDone\u202e`)
}

//nolint:misspell // Italian
func TestItalian(t *testing.T) {
	workspace(t, "features/a.feature", `# language: it
Funzionalità: Cantina
  Contesto:
    Dato il gioco "../cellar.aws"
    E che vincere significa "message:3"
  Schema dello scenario: Prendo <cosa>
    Quando scrivo:
      | comando     | vedo |
      | take <cosa> | Done |
    Allora porto l'oggetto <numero>
    E il marcatore 11 e' spento
    Ma «ring» è qui
    Esempi:
      | cosa | numero |
      | key  | 1      |
      | coat | 2      |
  Scenario: Vinco
    Quando seguo la soluzione "solution.txt"
    Allora ho vinto
`)
	if result := mustPass(t, Options{}); result.Passed != 3 {
		t.Errorf("%d passed, want 3", result.Passed)
	}
}

func TestEachExampleIsItsOwnStep(t *testing.T) {
	for _, p := range phrasings() {
		if definition, _ := match(p.example); definition != p.definition {
			t.Errorf("`%s` is not matched by its own step", p.example)
		}
		if nearest := nearestStep("z"+p.example, "en"); nearest != p.example {
			t.Errorf("a mistake in `%s` suggests `%s`", p.example, nearest)
		}
	}
}

func TestManualListsEachStep(t *testing.T) {
	page, err := os.ReadFile("../docs/steps.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range Steps() {
		for _, example := range []string{step.Example, step.Italian} {
			if !strings.Contains(string(page), "`"+strings.ReplaceAll(example, "|", `\|`)+"`") {
				t.Errorf("docs/steps.md lacks `%s`", example)
			}
		}
	}
}

func TestSuggestions(t *testing.T) {
	for written, want := range map[string]string{
		`I should see "x"`:        `I see "x"`,
		`I don't see "x"`:         `I do not see "x"`,
		`I have "key"`:            `I carry "key"`,
		`I see The door`:          `I see "The door"`,
		`I follow "s.txt"`:        `I follow the walkthrough "s.txt"`,
		`I wait`:                  `I wait 3 turns`,
		`I am in the "Hall"`:      `I am in "Hall"`,
		`marker 3 is not set`:     `marker 3 is clear`,
		`counter 3 equals 4`:      `counter 3 is 4`,
		`the game is over`:        `the game has ended`,
		`the game can be won`:     `the game can still be won`,
		`all rooms are reachable`: `every room is reachable`,
		`the score is 50`:         `"score" is 50`,
		`the lamp is nowhere`:     `"lamp" is nowhere`,
		`the moon rises at 7`:     ``,
		`everything works`:        ``,
		`I dance with "Greta"`:    ``,
		`the user logs in`:        ``,
		`ho vinot`:                `ho vinto`,
	} {
		if got := nearestStep(written, "en"); got != want {
			t.Errorf("`%s` suggests `%s`, want `%s`", written, got, want)
		}
	}
}

func TestPlacesOfObjects(t *testing.T) {
	workspace(t)
	checkSteps(t,
		try(`Given "coat" starts in "Attic"; Then "coat" is in "Attic"; And "coat" is not here; And I carry nothing`),
		try(`Given I start with "coat"; And "coat" starts in room 2; Then object 2 is in room 2; And I carry nothing`),
		try(`Given "brass key" starts in "Attic"; Then the game can no longer be won`),
		try(`Given "brass key" starts in "Attic"; And I start in "Attic"; Then the game can still be won`),
		try(`Then "coat" is in "Attic"`, `expected "coat" to be in Attic (room 4), but it is in Kitchen`),
		try(`When I type "take coat"; Then "coat" is in "Kitchen"`, "but it is carried"),
		try(`When I type "take coat"; Then I carry nothing`, `but the player has "coat"`),
		try(eatKey+`Then "brass key" is nowhere; And "coat" is nowhere`,
			`a.feature:9: expected "coat" to be nowhere, but it is in Kitchen`),
		try(`Given "coat" starts in "Moon"`, `error features/a.feature:6: the game has no room "Moon"`),
	)
}

func TestNamesAndComparisons(t *testing.T) {
	workspace(t, "awstest.yaml", "version: 1\ngames:\n  cellar.aws:\n    names: {clock: counter 1, ticking: marker 9}\n")
	checkSteps(t,
		try(`Given "ticking" starts set; And "clock" starts at 2; Then "Clock" is 3; `+
			`And "ticking" is set; And counter "clock" is 3`),
		try(`Given "marker 9" starts as "set"; Then "counter 1" is more than 0; And counter 1 is less than 2`),
		try(`Then "clock" is 5`, `expected "clock" (counter 1) to be 5, but it is 0`),
		try(`Then counter 1 is less than 0`, "to be less than 0, but it is 0"),
		try(`Then "clock" is more than 0`, "to be more than 0, but it is 0"),
		try(`Then "ticking" is less than 1`,
			"error features/a.feature:6: \"ticking\" (marker 9) is clear, which is not a number"),
		try(`Then "clok" is 5`, `error features/a.feature:6: nothing is named "clok"; did you mean "clock"?`),
		try(`Then "score" is 5`,
			"error features/a.feature:6: nothing is named \"score\"; say what it stands for under `names:`"),
	)
}

func TestUnderstanding(t *testing.T) {
	workspace(t)
	checkSteps(t,
		try(`When I type "unlock"; Then the command is understood; When I type "south"; Then the command is understood`),
		try(`When I type "frobnicate key"; Then the command is understood`, `expected "frobnicate key" to be understood`),
		try(`When I type:; """; nroth; north; """; Then the command is understood`, `expected "nroth" to be understood`),
		try(`Then the command is understood`, "error features/a.feature:6: no command has been typed"),
	)
}

func TestStepsSayHowAWalkthroughWasRead(t *testing.T) {
	workspace(t, "features/list.txt",
		"The way in:\nTake key, north.\n\nThe vault:\nUnlock (do not eat), north, take gold.\n")
	result, err := runSteps(t, `When I follow the walkthrough "list.txt" up to "the vault"`+"\nThen I am in room 2\n"+
		"When I type:\n\"\"\"\n> unlock\n> north\n\"\"\"\nThen I am in room 3")
	expect(t, outcome(result, err))
	expect(t, strings.Join(result.Scenarios[0].Warnings, "\n"),
		"list.txt: read as commands between commas", "a.feature:8: this doc string was read as commands after the prompt")
}

package reports

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"awstest/engine"
	"awstest/internal/text"
	"awstest/scenario"
)

const threeScenarios = `Feature: Getting in
  Scenario: The garden
    Given the game "sound.aws"
    When I type "north"
    And I type "west"
    Then I am in "Garden"
  Scenario: The door
    Given the game "flawed.aws"
    And I start in "Courtyard"
    When I type:
      | command     | I see |
      | west        |       |
      | east        |       |
      | south       |       |
      | north       |       |
      | unlock door | opens |
    And I am in "Hall"
  Scenario: The transcript
    Given the game "sound.aws"
    When I type "north"
    And I type "west"
    Then the transcript matches "said.txt"
`

func checkRun(b browser) {
	folder := b.TempDir()
	write(b.T, filepath.Join(folder, "flawed.aws"), read(b.T, flawedGame))
	write(b.T, filepath.Join(folder, "sound.aws"), read(b.T, "../testdata/aws/observatory.aws"))
	write(b.T, filepath.Join(folder, "said.txt"), "A unicorn\n")
	feature := write(b.T, filepath.Join(folder, "in.feature"), threeScenarios)
	result, err := scenario.Run(context.Background(), scenario.Options{Paths: []string{feature}})
	if err != nil {
		b.Fatal(err)
	}
	game := first("#game") + ".value.split(/[\\\\/]/).at(-1)"
	b.open(runPageOf(b.T, result), laptop, "")
	b.shows("h1", "2 of 3 scenarios failed.")
	b.shows(currentCommand, "5unlock doorit failed here")
	b.sees(currentCommand, "#game")
	b.is(game, "flawed.aws")
	b.shows(".step.skipped", `And I am in "Hall"`)
	want := "awstest run " + text.ShellPath(feature+":7") + " --on " + text.ShellPath(result.Scenarios[1].Game) + "\n"
	if got := b.copies("#copy"); got != want {
		b.Errorf("copied %q, want %q", got, want)
	}
	b.shows(".failure a", "in.feature:16|flawed.aws:84|line 82")
	b.click(".failure div:last-child a:last-child")
	b.shows("#source [aria-current] .number", "82")
	b.shows("#file", "flawed.aws")

	b.click(".entry:nth-of-type(2)")
	b.shows("#file", "sound.aws")
	b.shows("#source .state", "never fired")
	b.shows(".diff.removed", "-A unicorn")
	b.shows(".diff.added", "+> west")
	b.is("getComputedStyle("+first(".added")+").color === getComputedStyle("+first(".removed")+").color", "false")
	b.is(first(".about")+".scrollHeight <= "+first(".about")+".clientHeight", "true")

	b.click("[data-view=map]")
	b.click(".entry.good")
	b.is(game, "sound.aws")
	b.shows(".step, .turn kbd", `When I type "north"|north|✓And I type "west"|west|✓Then I am in "Garden"`)
	b.shows(currentRoom, "Garden")
	b.is(all("#chart .reached-yes")+".length", "3")
}

// longRun returns a scenario whose turns all differ, and which fails half way through.
func longRun(turns int) *scenario.Result {
	s := scenario.Scenario{Status: scenario.Failed, Failure: "it went wrong", FailureTurn: new(turns / 2)}
	for i := range turns + 1 {
		s.Transcript = append(s.Transcript, engine.Turn{Input: "wait", Output: fmt.Sprint("The clock shows ", i)})
	}
	return &scenario.Result{Failed: 1, Scenarios: []scenario.Scenario{s}}
}

func checkLongRun(b browser) {
	b.open(runPageOf(b.T, longRun(10_000)), laptop, "")
	b.shows(".about .note", "This page holds 1,202 of the 10,000 commands")
	b.shows(".turn[aria-current] pre", "The clock shows 5000")
	b.shows(".step.gap", "4,399 commands left out of this page|4,399 commands")
	b.value("modules.state.adjust({step: 5300})")
	b.click("#next")
	b.shows(".stepper output", "9700 of 10000")
}

func TestAPageDoesNotGrowWithItsTranscript(t *testing.T) {
	small, large := len(runPageOf(t, longRun(5_000))), len(runPageOf(t, longRun(50_000)))
	if large > small*11/10 {
		t.Errorf("ten times the turns take %d bytes, against %d", large, small)
	}
}

func TestALinkToAScenarioSurvivesNewOnes(t *testing.T) {
	anchors := func(names ...string) []string {
		var p page
		return mapSlice(names, func(name string) string { return p.newAnchor("scenario", "a.feature", name) })
	}
	before, after := anchors("Door", "Door"), anchors("New", "Door", "Door")
	if !slices.Equal(before, after[1:]) || before[0] == before[1] {
		t.Errorf("%v became %v", before, after)
	}
}

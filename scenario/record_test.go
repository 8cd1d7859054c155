package scenario

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"awstest/engine"
	"awstest/internal/text"
)

func start(t *testing.T, path string, setup engine.Setup) *engine.Playthrough {
	t.Helper()
	game, err := engine.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	play, err := game.Start(setup)
	if err != nil {
		t.Fatal(err)
	}
	return play
}

// record follows commands, saves the feature, and checks that it passes and plays the same turns.
func record(t *testing.T, play *engine.Playthrough, commands []Command) string {
	t.Helper()
	if _, err := Follow(play, commands); err != nil {
		t.Fatal(err)
	}
	feature, err := Record(play, Recording{Path: "features/a.feature", Walkthrough: commands})
	if err != nil {
		t.Fatal(err)
	}
	write(t, "features/a.feature", string(feature))
	result, err := Run(t.Context(), Options{Seed: new(uint64(99))})
	if got := outcome(result, err); got != "" {
		t.Fatalf("%s\nin\n%s", got, feature)
	}
	got, want := result.Scenarios[0].Transcript, play.Transcript()
	sameTurn := func(a, b engine.Turn) bool { return a.Input == b.Input && a.Output == b.Output }
	if !slices.EqualFunc(got, want, sameTurn) {
		gotText, _ := transcribe(got)
		wantText, _ := transcribe(want)
		t.Fatalf("the scenario played\n%s\nwant\n%s\nin\n%s", gotText, wantText, feature)
	}
	return string(feature)
}

func TestRecord(t *testing.T) {
	workspace(t, "features/solution.txt", "take coat\nwear coat\n\n\n\ntoss\ntoss\n"+solution)
	commands, err := ReadWalkthrough("features/solution.txt")
	if err != nil {
		t.Fatal(err)
	}
	got := record(t, start(t, "cellar.aws", engine.Setup{Win: "message:3", Seed: 5, Draws: []int{7}}), commands)
	want := `Feature: The Cellar

  Scenario: The walkthrough wins
    Given the game "../cellar.aws"
    And winning means "message:3"
    And the draws 7
    And the seed 5
    When I type "take coat"
    Then I carry "coat"
    When I type "wear coat"
    Then I wear "coat"
    When I wait 3 turns
    And I type "toss"
    And I type "toss"
    And I type "take key"
    Then I carry "brass key"
    When I type "north"
    Then I am in "Cellar"

    # chapter 2: the vault
    When I type "unlock"
    And I type "north"
    Then I am in "King's Vault"
    When I type "take gold"
    Then I see "A voice says \"well done\". You are rich."
    And I have won
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRecordKeepsTheStartingState(t *testing.T) {
	workspace(t)
	setup := engine.Setup{
		Room: "2", Carrying: []string{"coat"}, Placing: []engine.Placement{{Object: "ring",
			Room: "Attic"}}, Chance: engine.Never,
		Settings: []engine.Setting{{Noun: "marker", Key: "9", Value: "set"}, {Noun: "counter", Key: "1", Value: "4"}},
	}
	if got := record(t, start(t, "cellar.aws", setup), nil); !strings.Contains(got, `"counter 1" starts at 4`) {
		t.Errorf("the setting is not in\n%s", got)
	}
}

// awkward is what Gherkin, the quoting of steps or a terminal could take for more than text.
var awkward = []string{
	`"`, `"""`, "```", `\`, `\"`, `\x41`, `\n`, "|", "#", "@", "<a>",
	"“", "”", "’", "«", "»", " ", " ", "\t", "\u00a0", "\u2028",
	"\x1b[31m", "\x1a", "\x7f", "\u0085", "\u202e", "\ufeff", "Scenario: x",
	"^MThen I have lost", "# language: it", "é", "a", "b", "object 2", "2", "%s",
}

func jumble(r *rand.Rand) string {
	var out strings.Builder
	for range 1 + r.IntN(5) {
		out.WriteString(awkward[r.IntN(len(awkward))])
	}
	return out.String()
}

func TestAGamesTextStaysText(t *testing.T) {
	workspace(t)
	r := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		var edits []string
		names := []string{"The Cellar", "Cellar", "King's Vault", "brass key ring", "brass key", "A voice says"}
		for _, name := range names {
			edits = append(edits, name, jumble(r))
		}
		write(t, "cellar.aws", cellar(edits...))
		var commands []Command
		for _, input := range []string{"take key", "north", "unlock", "north", "take gold"} {
			for range r.IntN(6) {
				commands = append(commands, Command{Input: []string{jumble(r), "", "", "toss"}[r.IntN(4)]})
			}
			commands = append(commands, Command{Input: input, Comments: []string{jumble(r) + "\n" + jumble(r)}[:r.IntN(2)]})
		}
		feature := record(t, start(t, "cellar.aws", engine.Setup{Win: "message:3"}), commands)
		if text.Printable(feature) != feature {
			t.Fatalf("a control character is in %q", feature)
		}
	}
}

func TestReadWalkthrough(t *testing.T) {
	workspace(t, "w.txt", "\ufeff## one\r\n  take\tkey \r\n\r\n#two\r\n # three\r\nsay a#b\r\n# end")
	got, err := ReadWalkthrough("w.txt")
	want := []Command{
		{Input: "take key", Line: 2, Comments: []string{"one"}}, {Line: 3},
		{Input: "say a#b", Line: 6, Comments: []string{"two", "three"}},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

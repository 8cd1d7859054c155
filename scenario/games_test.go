package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// cellar is a small AWS game. The key opens the vault, and the gold wins. The
// key can be eaten; no way leads to the attic; the rule for singing is dead.
func cellar(edits ...string) string {
	var game strings.Builder
	game.WriteString(`AWS
VERSIONE
3.0
8
1
8
1
The Cellar
awstest
2026
A test.
1
Courier
12
0
1
FALSE
0
0
CONDIZIONIHI
IF SET? 9 THEN INCR 1 ENDIF
CONDIZIONILOW
IF VERB 1 AND AT 2 AND CARR 1 THEN SET 11 SETCONN 2 1 3 MESS 1 WAIT ENDIF
IF VERB 1 THEN MESS 2 WAIT ENDIF
IF VERB 2 THEN NORD WAIT ENDIF
IF VERB 3 THEN SUD WAIT ENDIF
IF VERB 4 AND NOUN 4 AND AT 3 THEN MESS 3 EXIT ENDIF
IF VERB 4 AND NO1GT 0 AND NO1LT 4 THEN GET NO1 MESS 4 WAIT ENDIF
IF VERB 5 AND CARR 1 AND RES? 11 THEN TO 1 0 MESS 5 WAIT ENDIF
IF VERB 6 AND AT 2 THEN MESS 6 EXIT ENDIF
IF VERB 7 AND PROB 50 THEN MESS 7 WAIT ENDIF
IF VERB 7 THEN MESS 8 WAIT ENDIF
IF VERB 8 AND AT 1 AND AT 2 THEN MESS 9 WAIT ENDIF
IF VERB 9 AND CARR 2 THEN WEAR 2 MESS 4 WAIT ENDIF
CONDIZIONILOCALI
DIZIONARIO
`)
	for i, verb := range strings.Fields("UNLOCK NORTH SOUTH TAKE EAT JUMP TOSS SING WEAR") {
		fmt.Fprintf(&game, "%s\n%d\nVERBO\n", verb, i+1)
	}
	for i, noun := range strings.Fields("KEY COAT RING GOLD") {
		fmt.Fprintf(&game, "%s\n%d\nNOME\n", noun, i+1)
	}
	game.WriteString("LOCAZIONI\n")
	for i, room := range []struct {
		title        string
		north, south int
	}{{"Kitchen", 2, 0}, {"Cellar", 0, 1}, {"King's Vault", 0, 2}, {"Attic", 0, 1}} {
		otherExits := strings.Repeat("0\n", 8)
		fmt.Fprintf(&game, "%d\nIt is cold.\n\n%s\n%d\n%d\n%s", i+1, room.title, room.north, room.south, otherExits)
	}
	game.WriteString("MESSAGGI\n")
	for i, message := range []string{
		"The door^M   opens.", "You don't have the key.", `A voice says "well done". You are rich.`, "Done.",
		"Gulp.", "You break your neck.", "Heads.", "Tails.", "La la.",
	} {
		fmt.Fprintf(&game, "%d\n%s\n", i+1, message)
	}
	game.WriteString("1006\nIt is not here.\n1008\nNo way.\n1009\nPardon?\n1010\nYou cannot.\n" +
		"1020\nExits: \n1021\nnorth\n1022\nsouth\n1031\nYou see:\nOGGETTI\n")
	for i, name := range []string{"brass key", "coat", "brass key ring"} {
		wearable := map[bool]string{true: "TRUE", false: "FALSE"}[name == "coat"]
		fmt.Fprintf(&game, "%d\n\n%s\n0\n0\n1\nFALSE\n%s\n", i+1, name, wearable)
	}
	game.WriteString("FINEDATI\n")
	return strings.NewReplacer(edits...).Replace(game.String())
}

const solution = "take key\nnorth\n# chapter 2: the vault\nunlock\nnorth\ntake gold\nsouth\nsouth\n"

// workspace makes a new folder the current one, with the cellar, its solution, and files given as name and content.
func workspace(t testing.TB, more ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	write(t, append([]string{"cellar.aws", cellar(), "features/solution.txt", solution}, more...)...)
}

func write(t testing.TB, namesAndContents ...string) {
	t.Helper()
	for i := 0; i < len(namesAndContents); i += 2 {
		name := namesAndContents[i]
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(namesAndContents[i+1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// opener is the first five lines of a feature on the cellar. Steps follow from line 6.
const opener = `Feature: Cellar
  Background:
    Given the game "../cellar.aws"
    And winning means "message:3"
  Scenario: One
`

// runSteps runs one scenario on the cellar, in the current workspace.
func runSteps(t *testing.T, steps string) (*Result, error) {
	t.Helper()
	write(t, "features/a.feature", opener+steps+"\n")
	return Run(t.Context(), Options{})
}

func mustRun(t testing.TB, options Options) *Result {
	t.Helper()
	result, err := Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func mustPass(t testing.TB, options Options) *Result {
	t.Helper()
	result := mustRun(t, options)
	for _, s := range result.Scenarios {
		if s.Status != Passed {
			t.Errorf("%s", s.Failure)
		}
	}
	return result
}

// outcome is "" if the only scenario passed, and otherwise its failure, or "error " and the error.
func outcome(result *Result, err error) string {
	if err != nil {
		return "error " + filepath.ToSlash(err.Error())
	}
	return filepath.ToSlash(result.Scenarios[0].Failure)
}

// expect checks that an outcome holds each of some texts, or is a pass if there are none.
func expect(t *testing.T, got string, wanted ...string) {
	t.Helper()
	if len(wanted) == 0 && got != "" {
		t.Errorf("got %s\nwant a pass", got)
	}
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("got %q\nwant it to hold %q", got, want)
		}
	}
	if len(wanted) > 0 && strings.HasPrefix(got, "error ") != strings.HasPrefix(wanted[0], "error ") {
		t.Errorf("got %q\nwant a failure and an error told apart, as in %q", got, wanted[0])
	}
}

// stepCase is steps, with ; between them, and what their outcome should hold.
type stepCase struct {
	steps string
	want  []string
}

func try(steps string, want ...string) stepCase { return stepCase{steps, want} }

func checkSteps(t *testing.T, cases ...stepCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.steps, func(t *testing.T) {
			expect(t, outcome(runSteps(t, strings.ReplaceAll(c.steps, "; ", "\n"))), c.want...)
		})
	}
}

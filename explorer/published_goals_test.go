package explorer_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/internal/corpus"
	"awstest/internal/machine"
)

// A computed goal is only searched for, so an ordinary goal must not be taken for one.
func TestPublishedGoalsAreFixedText(t *testing.T) {
	data, err := os.ReadFile(corpus.Path(t, "verdicts.jsonl"))
	must(t, err)
	for line := range strings.Lines(string(data)) {
		var entry struct{ Game, Win string }
		must(t, json.Unmarshal([]byte(line), &entry))
		if !strings.HasPrefix(entry.Win, "text:") {
			continue
		}
		game, err := engine.Open(corpus.Path(t, entry.Game))
		must(t, err)
		goal, err := machine.ParseGoal(game.Machine().World(), entry.Win)
		must(t, err)
		printsAnswer := strings.HasPrefix(entry.Game, "stage/calc/")
		if goal.Computed() != printsAnswer || goal.Unwritten() {
			t.Errorf("%s: %q is computed: %t, unwritten: %t", entry.Game, entry.Win, goal.Computed(), goal.Unwritten())
		}
	}
}

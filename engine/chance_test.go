package engine_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"awstest/engine"
)

func TestAlternatives(t *testing.T) {
	const source = `AWS|VERSIONE|3.0|0|7|7|0|||||1|Font|12|0|1|FALSE|0|0|CONDIZIONIHI|CONDIZIONILOW|` +
		`IF PROB 100 AND PROB 30 THEN PRINNOLF RAND 3 ENDIF|IF PROB 0 THEN PRIN 9 ENDIF|CONDIZIONILOCALI|DIZIONARIO|` +
		`LOCAZIONI|1||||0|0|0|0|0|0|0|0|0|0|MESSAGGI|OGGETTI|FINEDATI`
	path := filepath.Join(t.TempDir(), "dice.aws")
	if err := os.WriteFile(path, []byte(strings.ReplaceAll(source, "|", "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	game, err := engine.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	play, err := game.Start(engine.Setup{Chance: engine.Never})
	if err == nil {
		_, err = play.Type("")
	}
	if err != nil {
		t.Fatal(err)
	}
	others, all := play.Alternatives(3)
	var replies []string
	for _, other := range others {
		replies = append(replies, strings.TrimSpace(other.Last().Output))
	}
	slices.Sort(replies)
	if !all || !slices.Equal(replies, []string{"1", "2", "3"}) {
		t.Errorf("got %q, all: %v", replies, all)
	}
	if others, all := play.Alternatives(2); len(others) != 2 || all {
		t.Errorf("got %d of them, all: %v", len(others), all)
	}
}

package nouns

import (
	"strings"
	"testing"
)

func heads(phrases []Phrase) string {
	var found []string
	for _, phrase := range phrases {
		found = append(found, phrase.Noun)
	}
	return strings.Join(found, " ")
}

func TestPhrases(t *testing.T) {
	for text, want := range map[string]string{
		"A tall clock ticks beside the stairs, which wind up into the tower.":   "clock stairs tower",
		"The oak door stands open. Some gas lamps hang from the ceiling.":       "door lamps ceiling",
		"To the north is a dark, narrow place. The silence is the worst thing.": "",
		"The keeper's table is a mess of charts, and an old painting faces it.": "table mess painting",
		"A winding path leads to a ruined building with two windows.":           "path building windows",
		"Sono in una grande sala. Nell'angolo c'è un vecchio baule di legno.":   "sala baule",
		"A nord vedo la porta rossa e sull'altare una bellissima spada.":        "porta altare spada",
		"": "",
	} {
		if got := heads(Detect([]string{text}).Phrases(text)); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestName(t *testing.T) {
	for name, want := range map[string]string{"a pot of coffee": "pot", "Rusty key (bent)": "key", "the": "", "...": ""} {
		if got := heads(english.Name(name)); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	if got := heads(italian.Name("una piccola chiave d'oro")); got != "chiave" {
		t.Errorf("got %q, want chiave", got)
	}
}

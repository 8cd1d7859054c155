package aws

import (
	"testing"

	"awstest/internal/machine"
)

func TestSpellGivesWhatAPlayerWouldType(t *testing.T) {
	g := mustLoad(t, sketch{
		words: "PUT|10|VERBO|LEAVE|10|VERBO|SLEEP|11|VERBO|LOAD|12|VERBO|" +
			"TYPE|13|VERBO|5|5|NOME|1984|14|NOME|XYZZY|15|VERBO|FLOOR|6|NOME|SCROLL|7|NOME",
		objects: "5||letter|0|0|1|FALSE|FALSE|6||a red hat|0|0|1|FALSE|FALSE|7||a parchment|0|0|1|FALSE|FALSE",
		low: `IF VERB 1 THEN GET NO1 OKAY ENDIF
			IF VERB 10 THEN DROP NO1 OKAY ENDIF Put it down
			IF VERB 13 AND NOUN 14 THEN SET 1 OKAY ENDIF
			IF VERB 12 THEN LOAD WAIT ENDIF
			IF VERB 15 THEN GOTO 2 ENDIF
			IF NOUN 20 THEN NORD WAIT ENDIF`,
		local: "2: IF VERB 0 AND NOUN 0 THEN SET 2 WAIT ENDIF",
	}.String())
	set := machine.SetOf
	for _, c := range []struct {
		room         int32
		verbs, nouns machine.Set
		want         string
		odd          bool
	}{
		{1, set(10), set(2), "leave hat", false},
		{1, set(10), set(2, 5), "leave hat", false},
		{1, set(10), set(5), "leave 5", true},
		{1, set(10), set(6), "leave floor", true},
		{1, set(10), set(7), "leave scroll", false},
		{1, set(13), set(14), "type 1984", false},
		{1, set(1), set(0, 1, 9, 20), "take lamp", false},
		{1, set(1), set(9), "take door", true},
		{1, set(1), set(0), "take", true},
		{1, set(3, 5, 11), set(2), "examine hat", false},
		{1, set(0, 3, 4), set(20), "north", false},
		{1, set(0, 12, 15), set(0), "wait", false},
		{1, set(11, 12, 15), set(0, 1), "sleep", false},
		{1, set(12), set(0), "load", false},
		{2, set(0), set(0), "", true},
	} {
		none := set(0)
		phrase, cost := g.Spell(machine.Point{Room: c.room}, []machine.Set{c.verbs, c.nouns, none, none, none, none})
		if phrase != c.want || (cost >= costOdd) != c.odd {
			t.Errorf("verbs %v and nouns %v: got %q at %d, want %q (odd: %v)",
				c.verbs, c.nouns, phrase, cost, c.want, c.odd)
		}
	}
}

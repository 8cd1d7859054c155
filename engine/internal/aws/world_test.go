package aws

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"awstest/internal/machine"
)

func TestRoles(t *testing.T) {
	for rule, want := range map[string]machine.Role{
		"IF VERB 1 THEN MESS 1 QUIT ENDIF":                  machine.Quitting,
		"IF VERB 1 AND NOUN 2 THEN GOTO 2 ENDIF":            machine.Shortcut,
		"IF VERB 1 THEN RAMLOAD ENDIF":                      machine.Housekeeping,
		"IF VERB 1 AND AT 2 THEN QUIT ENDIF":                machine.Ordinary,
		"IF VERB 1 THEN WAIT EXIT ENDIF":                    machine.Ordinary,
		"IF VERB 1 AND CARR 1 THEN GOTO 2 ENDIF":            machine.Ordinary,
		"IF VERB 1 OR VERB 2 THEN RESETALL ENDIF":           machine.Shortcut,
		"IF VERB 1 THEN LOAD GOTO 2 ENDIF":                  machine.Shortcut,
		"IF VERB 1 THEN RAMLOAD RESETALL ENDIF":             machine.Shortcut,
		"IF VERB 40 AND AT 2 THEN SAVE WAIT ENDIF":          machine.Housekeeping,
		"IF VERB 41 AND NOUN 42 AND RES? 1 THEN LOAD ENDIF": machine.Housekeeping,
		"IF VERB 41 AND AT 2 THEN RAMSAVE ENDIF":            machine.Ordinary,
		"IF VERB 40 AND NOUN 1 AND AT 2 THEN SAVE ENDIF":    machine.Ordinary,
		"IF VERB 1 AND AT 2 THEN RAMSAVE ENDIF":             machine.Ordinary,
	} {
		game := mustLoad(t, sketch{low: rule, words: "SALVA|40|VERBO|LOAD|41|VERBO|GAME|42|NOME"}.String())
		if got := game.world.Rules[0].Role; got != want {
			t.Errorf("%s: got role %d, want %d", rule, got, want)
		}
	}
}

func TestSpelledRule(t *testing.T) {
	g := mustLoad(t, sketch{low: "if verb 1 and no1lt 4 and in 3 2 then setconn 1 3 2 mess 1 get no1 endif  Why"}.String())
	rule := g.world.Rules[0]
	const want = `IF VERB "take" AND NO1LT 4 AND IN "anvil" "Study" THEN ` +
		`SETCONN "Hall" "east" "Study" MESS "one" GET NO1 ENDIF`
	if rule.Spelled != want || g.rules[0].comment != "Why" || rule.Source.Line != 22 {
		t.Errorf("got %+v", rule)
	}
}

func TestMissesSayWhy(t *testing.T) {
	house := sketch{low: "IF VERB 1 AND CARR 3 THEN ENDIF\nIF AT 2 OR SET? 4 THEN ENDIF\nIF VERB 2 THEN ENDIF"}
	p := newPlayer(mustLoad(t, house.String()), machine.WithReasons)
	p.Type("take")
	want := []machine.Miss{
		{Rule: 0, Test: `CARR 3 ("anvil" is in Study)`, Near: true},
		{Rule: 1, Test: "AT 2 OR SET? 4 (the player is in Hall; marker 4 is clear)"},
		{Rule: 2, Test: "VERB 2 (the verb is 1, take)"},
	}
	if diff := cmp.Diff(want, p.Row.Log.Misses); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSpelledCommandsAreHeardAsMeant(t *testing.T) {
	g := mustLoad(t, observatory(t))
	row := machine.NewRow(&g.world)
	for verb := range g.codes(verb).All() {
		for noun := range g.codes(noun).All() {
			want := []int{verb, noun, noun, 0, 0, 200}
			var sets []machine.Set
			for _, code := range want {
				sets = append(sets, machine.SetOf(code))
			}
			phrase, _ := g.Spell(machine.Point{}, sets)
			row.Listen(g, machine.Point{}, phrase, false)
			if !slices.Equal(row.Values[:len(want)], want) {
				t.Fatalf("%q is heard as %v, not %v", phrase, row.Values[:len(want)], want)
			}
		}
	}
}

func TestScenes(t *testing.T) {
	scenes := mustLoad(t, sketch{
		low: "IF NOUN 20 THEN NORD ENDIF\nIF VERB 3 AND NO1LT 3 THEN OKAY ENDIF\n" +
			"IF VERB 5 AND NOUN 4 THEN OKAY ENDIF\nIF VERB 3 THEN OKAY ENDIF",
		local: "2: IF VERB 3 AND NOUN 9 THEN OKAY ENDIF\n1: IF VERB 3 AND ACTOR 30 THEN OKAY ENDIF",
	}.String()).Scenes()
	for word, want := range map[string]machine.Reply{
		"hat": machine.OwnReply, "bob": machine.OwnReply, "statue": machine.DefaultReply, "door": machine.DefaultReply,
		"north": machine.OtherWord, "push": machine.OtherWord, "rug": machine.UnknownWord,
	} {
		if got := scenes[0].Examine(word); got != want {
			t.Errorf("%s in the hall: got %d, want %d", word, got, want)
		}
	}
	if study := scenes[1]; study.Examine("door") != machine.OwnReply || !slices.Equal(study.Objects, []string{"anvil"}) {
		t.Errorf("the study has %v, and %d for the door", study.Objects, study.Examine("door"))
	}
}

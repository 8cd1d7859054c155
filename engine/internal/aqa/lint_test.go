package aqa

import (
	"slices"
	"strings"
	"testing"

	"awstest/internal/findings"
	"awstest/internal/text"
)

func kinds(found []findings.Finding) []string {
	var kinds []string
	for _, f := range found {
		kinds = append(kinds, f.Kind)
	}
	return kinds
}

func TestLint(t *testing.T) {
	manual, err := text.Read("../../../docs/formats/aqa.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		kind, says string
		edit       func(*tables)
	}{
		{"no-win", "nothing wins", func(t *tables) { t.item(2011).results = "n/a" }},
		{"id-out-of-range", "is the player", func(t *tables) { t.characters[0].id = 1500 }},
		{"id-out-of-range", "item 40", func(t *tables) { t.item(2003).id = 40 }},
		{"duplicate-id", `has the id of item 2003 ("ticket")`, func(t *tables) { t.item(2005).id = 2003 }},
		{"duplicate-id", "share their items", func(t *tables) { t.characters = append(t.characters, t.characters[1]) }},
		{"misnumbered-place", "place 30 is number 3", func(t *tables) { t.places[loft-1].id = 30 }},
		{"undefined-location", "location 77", func(t *tables) { t.item(2005).location = 77 }},
		{"undefined-location", "never met", func(t *tables) { t.characters[1].location = 0 }},
		{"untypable-name", "lower case", func(t *tables) { t.characters[1].name = "Charon" }},
		{"untypable-name", "ends in a space", func(t *tables) { t.item(2005).name = "diary " }},
		{"hidden-item", "name of item 2003", func(t *tables) { t.item(2005).name = "ticket" }},
		{"misread-status", `reads as "gettable"`, func(t *tables) { t.item(2004).status = "usable,ungettable" }},
		{"misread-status", "without a key",
			func(t *tables) { t.item(2001).status, t.item(12001).status = "locked,large", "locked,large" }},
		{"unknown-command", `"eat"`, func(t *tables) { t.item(2005).commands += ",eat" }},
		{"extra-result", "semicolon", func(t *tables) { t.item(2006).results += "; then it stops" }},
		{"cut-message", `"then stops" is never printed`, func(t *tables) { t.item(2006).results += ", then stops" }},
		{"silent-command", "lists get", func(t *tables) { t.item(2006).commands += ",get" }},
		{"unknown-result", `kind "win" for move`, func(t *tables) { t.item(2006).results = "win" }},
		{"unknown-result", `direction "below"`, func(t *tables) { t.item(2002).results = "below,4;down,0" }},
		{"out-of-reach", "does not list", func(t *tables) { t.item(2005).commands = "read" }},
		{"out-of-reach", `is inside "crate"`, func(t *tables) { t.item(2006).location = carried }},
		{"out-of-reach", "has no die", func(t *tables) { t.item(2010).name = "bone cube" }},
		{"out-of-reach", "never be put down", func(t *tables) { t.item(2011).location = ferryman }},
		{"unusable-item", "neither carried nor used", func(t *tables) { t.item(2004).status = "large" }},
		{"accidental-die", `"hoodie"`,
			func(t *tables) { t.item(2008).name, t.item(2008).results = "hoodie", "say,It fits" }},
		{"bad-die", "one character", func(t *tables) { t.item(2010).results = "roll,1,12" }},
		{"bad-die", "never ends", func(t *tables) { t.item(2010).results = "roll,7,Y" }},
		{"bad-die", "swap them", func(t *tables) { t.item(2010).results = "roll,6,1" }},
		{"bad-die", "choose a minimum", func(t *tables) { t.item(2010).results = "roll,X,3" }},
		{"no-key", "lockunlock,2001", func(t *tables) { t.item(2009).results = "say,It bends" }},
		{"door-mismatch", "same status", func(t *tables) { t.item(12001).status = "close" }},
		{"door-mismatch", "opens to place 3", func(t *tables) { t.item(2002).results = "down,3;down,0" }},
		{"door-mismatch", `"down,0"`, func(t *tables) { t.item(2002).results = "down,4;up,0" }},
		{"door-and-exit-differ", "walks through", func(t *tables) { t.places[quay-1].exits[1] = boathouse }},
		{"door-and-exit-differ", "closed and opened again",
			func(t *tables) { t.item(2002).status, t.item(12002).status = "open", "open" }},
	} {
		found := mustLoad(t, edited(c.edit)).Lint()
		if !slices.Equal(slices.Compact(kinds(found)), []string{c.kind}) ||
			!strings.Contains(found[0].Message, c.says) {
			t.Errorf("got %+v\nwant %s: %s", found, c.kind, c.says)
		}
		if !strings.Contains(manual, "| `"+c.kind+"` |") {
			t.Errorf("the manual does not explain %s", c.kind)
		}
	}
}

func TestTheExampleIsClean(t *testing.T) {
	if found := mustLoad(t, ferry()).Lint(); len(found) > 0 {
		t.Errorf("%+v", found)
	}
}

func TestIDsSurviveMovedRecords(t *testing.T) {
	flawed := edited(func(t *tables) { t.item(2004).status = "large" })
	before := mustLoad(t, flawed).Lint()[0]
	flawed.places[0].description += "  It is raining."
	if after := mustLoad(t, flawed).Lint()[0]; after.ID != before.ID || after.Offset == before.Offset {
		t.Errorf("%+v became %+v", before, after)
	}
}

func TestLintOfPublishedGames(t *testing.T) {
	for name, want := range map[string][]string{
		"flag1": {"unknown-result"},
		"flag2": {"unknown-result", "door-and-exit-differ"},
	} {
		if found := openPublished(t, name, ".gme").Lint(); !slices.Equal(kinds(found), want) {
			t.Errorf("%s: got %+v, want %q", name, found, want)
		}
	}
}

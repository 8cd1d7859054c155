package stage

import (
	"fmt"
	"strings"
	"testing"
)

func TestLint(t *testing.T) {
	const cup = "Thing cup is a room.\n"
	when := func(condition string) string { return does("x", condition, idly, idly, `""`) }
	for _, c := range []struct{ more, want string }{
		{when("the player has n >= 1"), "5 engine-refuses"},
		{says("x", `"Location one is shut, Location two is too"`), "5 macro-in-string"},
		{says("x", `"L\&ocation one is shut"`), ""},
		{"-- The default quit action is available.\n" + cup, "5 macro-in-comment"},
		{"{- The default quit action is available. -}\n-- Location x is shut\n" + cup, ""},
		{"Thing cup is a room that contains thing tea.", "5 undefined-thing"},
		{when("the player does contain something that is a mug"), "5 undefined-class"},
		{"Thing cup is a room with stats n = 1 and n = 2.", "5 duplicate-stat"},
		{when("the player has m = 1"), "5 stat-never-set"},
		{does("x", anyTime, "setting its m to 1", idly, `""`), "5 stat-never-read"},
		{when("the player has n = 1 % 0"), "5 division-by-zero"},
		{"A box is described by for each contained thing, its description, " +
			"separated by String \"\".\nThing b is a box that contains thing b.", "6 endless-description"},
		{"Thing cup is a room that contains thing cup.", ""},
		{when(anyTime) + when("the player has n = 7"), "6 hidden-rule"},
		{when("the player has n = 7") + when("the player both is not thing hall and has n = 7"), "6 hidden-rule"},
		{when("the current location is a room") + `Moving from hall to hall is invoked with "x" and described by "".`,
			"6 hidden-rule"},
		{when("the player has n = 7") + when("the current location has n = 7") + when(anyTime), ""},
		{when("either the player has n = 7 or the player has n = 1") + when("the player has n > 0"), ""},
		{when("the player does contain something that is thing cup") + cup, "5 never-available"},
		{when("the current location does contain something that is thing cup") + cup, "5 never-available"},
		{when("the player does not contain something that is thing cup") + cup, ""},
		{when("the player has n = 8"), "5 never-available"},
		{when("the player is a room"), "5 never-available"},
		{says("go  north", `""`) + says("a\nb", `""`), "5 awkward-name, 6 awkward-name"},
	} {
		var got []string
		for _, f := range mustLoad(t, bareGame+c.more).Lint() {
			got = append(got, fmt.Sprint(f.Line, " ", f.Kind))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s\ngot %q, want %q", c.more, got, c.want)
		}
	}
}

func TestDroppedForGood(t *testing.T) {
	source := strings.Replace(bareGame, "and starts", "and has thing cup and starts", 1) + "Thing cup is a room.\n" +
		does("drop cup", anyTime, "taking away everything it contains that is thing cup", "giving it cup", `""`)
	found := mustLoad(t, source).Lint()
	if len(found) != 1 || found[0].Kind != neverTaken {
		t.Fatalf("got %v", found)
	}
	if moved := mustLoad(t, "\n\n"+source).Lint(); moved[0].ID != found[0].ID || moved[0].Line != found[0].Line+2 {
		t.Errorf("moving the lines turns %v into %v", found, moved)
	}
}

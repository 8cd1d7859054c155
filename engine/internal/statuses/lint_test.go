package statuses

import (
	"fmt"
	"slices"
	"testing"
)

func TestASoundStoryHasNoLint(t *testing.T) {
	if found := ferry(t).mustLoad(t).Lint(); len(found) > 0 {
		t.Errorf("lint found %v", found)
	}
}

func TestLint(t *testing.T) {
	for _, c := range []struct{ file, old, new, want string }{
		{"things.yml", "lift .", "give .", "unusable-action things.yml:23"},
		{"things.yml", "lift .", "take .", "unusable-action things.yml:23"},
		{"things.yml", "text: flat stone", "text: hut", "unusable-action things.yml:23"},
		{"things.yml", "( key ) initial -> visible", ". -> invisible", "unusable-consequence things.yml:26"},
		{"things.yml", "( key ) initial -> visible", "( key ) initial", "never-visible things.yml:30"},
		{"things.yml", ". -> lifted", ".", "unused-status things.yml:27"},
		{"things.yml", "-> boarding", "-> boarding => hut", "ignored-move things.yml:13"},
		{"things.yml", "takeable: true", "takeable: false", "cannot-retake things.yml:2"},
		{"things.yml", "takeable: true", "takeable: true\n    takeable: true", "repeated-key things.yml:5"},
		{"things.yml", "text: key", "text: fare", "unusable-name things.yml:34"},
		{"things.yml", "text: key", "text: big old iron key", "unusable-name things.yml:34"},
		{"things.yml", "text: key", "text: light", "unusable-name things.yml:34"},
		{"things.yml", "synonyms: [lamp]", "synonyms: [coin]", "ambiguous-word things.yml:56"},
		{"things.yml", "text: lantern", "text: coin", "lost-synonym things.yml:56"},
		{"locations.yml", "east: jetty", "up: jetty", "unusable-exit locations.yml:8"},
		{"locations.yml", "east: jetty", "east: jetty ( lift )", "unusable-exit locations.yml:8"},
		{"locations.yml", "impossible: wave", "impossible: look", "unusable-possibility locations.yml:23"},
		{"locations.yml", "impossible: light", "impossible: wave", "repeated-possibility locations.yml:35"},
		{"locations.yml", "finale: home", "image: home.png", "unused-text texts.yml:10"},
		{"words/verbs.yml", "  directions:", "  zeroActions: [{text: sing}]\n  directions:",
			"silent-word words/verbs.yml:2"},
		{"THINGS.YML", "", "things:", "file-form THINGS.YML:1"},
	} {
		if got := kindsAndPlaces(ferry(t).edited(t, c.file, c.old, c.new).mustLoad(t)); !slices.Contains(got, c.want) {
			t.Errorf("with %q: got %v, want %s", c.new, got, c.want)
		}
	}
}

func TestAStoryWithoutAFinale(t *testing.T) {
	endless := ferry(t).edited(t, "locations.yml", "finale", "transition")
	endless = endless.edited(t, "locations.yml", "finale", "transition")
	if got := kindsAndPlaces(endless.mustLoad(t)); !slices.Equal(got, []string{"no-finale story.yml:2"}) {
		t.Errorf("got %v", got)
	}
}

func TestFindingsKeepTheirIDsWhenLinesMove(t *testing.T) {
	flawed := ferry(t).edited(t, "things.yml", "lift .", "give .")
	before := flawed.mustLoad(t).Lint()[0]
	after := flawed.edited(t, "things.yml", "things:", "\n\nthings:").mustLoad(t).Lint()[0]
	if before.ID != after.ID || before.Line == after.Line {
		t.Errorf("%s at line %d became %s at line %d", before.ID, before.Line, after.ID, after.Line)
	}
}

func kindsAndPlaces(g *game) []string {
	var all []string
	for _, f := range g.Lint() {
		all = append(all, fmt.Sprintf("%s %s", f.Kind, f.Source))
	}
	return all
}

package machine

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"awstest/internal/text"
)

var pieces = &World{
	Texts: []Text{
		{Kind: Description, Content: "You have wan hopes."},
		{Content: "You have "}, {Content: "won."}, {Content: "You have won nothing yet."}, {Content: "The ship\nis saved."},
		{Content: "Score: "}, {Content: "Score: 5"}, {Content: "Città vecchia"}, {Kind: Layout, Content: "a lamp"},
	},
	Fragments: []string{"", " points", "You carry:", "s", "."},
}

func textGoal(t testing.TB, world *World, phrase string) *Goal {
	t.Helper()
	goal, err := ParseGoal(world, "text:"+phrase)
	if err != nil {
		t.Fatal(err)
	}
	return goal
}

func TestHowAPhraseCanBePrinted(t *testing.T) {
	for want, phrases := range map[string][]string{
		"fixed": {"The ship is saved.", "ship is", "won nothing", "Città"},
		"computed": {
			"You have won", "Score: 5", "Score: -12 points.", "Score:-", "42", "7 poi", "carry", "a lamp",
			"carry: a lamps", "saved.The ship", "yet. You have won. Sco",
		},
		"unwritten": {"You have lost", "Score: five", "Score: - 1", "The shipis", "ship saved.", "you have won"},
	} {
		for _, phrase := range phrases {
			goal, got := textGoal(t, pieces, phrase), "fixed"
			if goal.Unwritten() {
				got = "unwritten"
			} else if goal.Computed() {
				got = "computed"
			}
			if got != want {
				t.Errorf("%q is %s, want %s", phrase, got, want)
			}
		}
	}
}

func TestAnyStretchOfOutputIsInASaidTextOrComputed(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for range 2000 {
		var output string
		var said []string
		for range 1 + r.IntN(4) {
			content := pieces.Texts[r.IntN(len(pieces.Texts))].Content
			said = append(said, text.Fold(content))
			between := []string{"", "\n", fmt.Sprint(r.IntN(200) - 100), pieces.Fragments[r.IntN(len(pieces.Fragments))]}
			output += content + between[r.IntN(len(between))]
		}
		runes := []rune(output)
		start := r.IntN(len(runes))
		phrase := text.Fold(string(runes[start : start+1+r.IntN(len(runes)-start)]))
		if phrase == "" {
			continue
		}
		goal := textGoal(t, pieces, phrase)
		if goal.Unwritten() || !goal.Computed() && !strings.Contains(strings.Join(said, "\x00"), phrase) {
			t.Fatalf("%q is part of %q, but the goal is %+v", phrase, output, goal)
		}
	}
}

func TestNearestWording(t *testing.T) {
	for phrase, want := range map[string]string{
		"Yoo have won":      "You have won",
		"You have wun":      "You have won",
		"the SHIP is saved": "The ship is saved",
		"The shipis savd.":  "The ship is saved.",
		"Citta vecchia":     "Città vecchia",
		"You cary":          "You carry",
		"Congratulations":   "",
		"zz":                "",
	} {
		if got := textGoal(t, pieces, phrase).Nearest(pieces); got != want {
			t.Errorf("nearest to %q: got %q, want %q", phrase, got, want)
		}
	}
	if got := new(Goal).Nearest(pieces); got != "" {
		t.Errorf("a goal without a phrase is near %q", got)
	}
}

func BenchmarkParseTextGoal(b *testing.B) {
	world := &World{}
	for i := range 10_000 {
		world.Texts = append(world.Texts, Text{Content: strings.Repeat(fmt.Sprintf("You are in room %d. ", i), 10)})
	}
	for b.Loop() {
		textGoal(b, world, "You are in room 12 at last, and have won")
	}
}

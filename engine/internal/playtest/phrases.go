package playtest

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// CheckPhrases requires the latest turn's output to be made of the world's Texts and Fragments,
// numbers, white space and echoes. It takes as a goal all that lies between two echoes, and a
// random part of that: either the turn said a text that holds the goal, or the goal is computed.
func (p *Player) CheckPhrases(t testing.TB, r *rand.Rand) {
	t.Helper()
	log := &p.Row.Log
	for betweenEchoes := range strings.SplitSeq(string(log.Spoken), "\x00") {
		words := strings.Fields(betweenEchoes)
		if len(words) == 0 {
			continue
		}
		first := r.IntN(len(words))
		part := strings.Join(words[first:min(len(words), first+1+r.IntN(4))], " ")
		for _, phrase := range []string{text.Fold(betweenEchoes), part} {
			goal, err := machine.ParseGoal(p.Game.World(), "text:"+phrase)
			if err != nil {
				t.Fatal(err)
			}
			said := slices.ContainsFunc(goal.Texts, func(id machine.TextID) bool { return slices.Contains(log.Texts, id) })
			if goal.Unwritten() || !goal.Computed() && !said {
				t.Fatalf("the game printed %q, which its texts and fragments do not account for", phrase)
			}
		}
	}
}

package explorer_test

import (
	"testing"

	"awstest/explorer"
)

// TestWinnableFromAgrees looks up every position of the oracle, even those that only a shortcut
// leads to. A proof need not hold a position, but must not take it for another.
func TestWinnableFromAgrees(t *testing.T) {
	eachSample(t, func(t *testing.T, s *sample) string {
		o := s.oracle(t)
		if o == nil {
			return "left out"
		}
		options := s.options(t)
		options.KeepProof = true
		result, outcome := explore(t, s.game(t), options), "none answered"
		for _, state := range o.states[1:] {
			verdict := result.WinnableFrom(state.play)
			if verdict == explorer.Unknown {
				continue
			}
			outcome = "answered"
			if (verdict == explorer.Yes) != state.winnable {
				t.Fatalf("after %q: got %s, which the oracle denies", state.commands, verdict)
			}
		}
		return outcome
	}, func(t *testing.T, outcomes tally) { outcomes.require(t, "answered") })
}

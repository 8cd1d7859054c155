package verdict

import (
	"slices"

	"awstest/explorer/internal/learn"
)

// Differs says whether a player can tell two games apart, from evidence about their product. Partings are
// the facts that it shows where they disagree. Witnessed says that real commands have shown a difference,
// and covered that the product is given every command that either game understands.
func (v *Verdicts) Differs(partings []learn.Fact, witnessed, covered bool) Answer {
	reachability := v.Reachability()
	possible := func(fact learn.Fact) bool { return reachability.Fact(fact) != No }
	switch {
	case witnessed:
		return Found
	case covered && !slices.ContainsFunc(partings, possible):
		return None
	}
	return Unknown
}

package explorer

import (
	"testing"

	"awstest/engine"
)

// ExploreRelaxed explores as if the game were too large for the exact proof or the search to finish.
func ExploreRelaxed(t *testing.T, game *engine.Game, win string) *Result {
	result, err := Explore(t.Context(), game, Options{Win: win, Method: relaxed, Workers: 1, States: 200})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

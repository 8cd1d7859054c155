// Package explorer finds out everything that a player could do in a game.
package explorer

import (
	"context"
	"errors"

	"awstest/engine"
)

// Explore decides whether a game can be won and whether it can strand its
// player. When the budget runs out or ctx ends, it returns what it has.
func Explore(ctx context.Context, game *engine.Game, options Options) (*Result, error) {
	return nil, errors.ErrUnsupported
}

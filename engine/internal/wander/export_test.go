package wander

import "awstest/internal/machine"

// OpenAsIfLarge opens a world with no more offers than a large one gets.
func OpenAsIfLarge(path string) (machine.Game, error) { return open(path, nil, offerLimits{}) }

package solve

import (
	"context"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/prove"
)

// sample is one real state that is suspected of being lost, with the commands that lead to it.
type sample struct {
	commands []learn.Command
	state    loss.State
	position learn.Position
}

// losses returns the one loss that a lost sample shows.
func (at sample) losses(model *learn.Model, oracle loss.Oracle, cause loss.Cause) *evidence.Losses {
	class := loss.Class{Cause: cause, Room: at.state.At.Room, Example: func() []learn.Command { return at.commands }}
	return &evidence.Losses{Model: model, Oracle: oracle, Classes: []loss.Class{class}}
}

// mayWin reports whether a point wins, or leads to something that cannot be followed.
func (s *Solver) mayWin(key *learn.Key) bool { return s.Won(key) || key.IsGap() }

// proveLost returns an oracle that calls a sample lost, if a proof from that one state never comes to the goal.
// Otherwise it returns why not.
func (s *Solver) proveLost(ctx context.Context, model *learn.Model, at sample, limits prove.Limits) (loss.Oracle, error) {
	limits.NoTraces, limits.Until = true, s.mayWin
	proof := prove.ReachFrom(ctx, model, at.position, limits)
	if proof.Err() != nil {
		return nil, proof.Err()
	}
	oracle, err := proof.Solve(ctx, s.Won)
	if err != nil || !oracle.Lost(at.state) {
		return nil, err
	}
	return oracle, nil
}

package solve

import (
	"context"
	"fmt"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/witness"
	"awstest/internal/machine"
)

// wants tells the search which resources a state is lost for want of.
// It proves each relaxed game when that is first needed.
type wants struct {
	*Solver
	byForgotten map[string]loss.Oracle
	// route is the way to win, prompts the state after each of its commands, and end its last turn.
	route   []learn.Command
	prompts []loss.State
	end     *witness.Moment
}

// of returns the resources that would each save a state if they were forgotten, or else the last of
// those that together would. It is not ok if it cannot tell whether resources have a part in the loss.
func (w *wants) of(ctx context.Context, state loss.State) (wanting []*learn.Resource, ok bool) {
	if len(w.Resources) == 0 {
		return nil, true
	}
	if oracle := w.oracle(ctx, w.Resources); oracle != nil && oracle.Lost(state) {
		return nil, true
	}
	for i := range w.Resources {
		if w.saves(ctx, w.Resources[i:i+1], state) {
			wanting = append(wanting, &w.Resources[i])
		}
	}
	// A total is not blamed where more time would do.
	if slices.ContainsFunc(wanting, func(r *learn.Resource) bool { return !r.Total }) {
		wanting = slices.DeleteFunc(wanting, func(r *learn.Resource) bool { return r.Total })
	}
	for i := 1; len(wanting) == 0 && i < len(w.Resources); i++ {
		if w.saves(ctx, w.Resources[:i+1], state) {
			wanting = append(wanting, &w.Resources[i])
		}
	}
	// A search that has found every state knows that this one is lost, and must say so, if less exactly.
	ok = len(wanting) > 0 || w.search.Done()
	return wanting, ok
}

// saves reports whether a state is known to be hopeful once some resources are forgotten.
func (w *wants) saves(ctx context.Context, forgotten []learn.Resource, state loss.State) bool {
	if oracle := w.oracle(ctx, forgotten); oracle != nil {
		return !oracle.Lost(state)
	}
	return w.winsRefilled(variablesOf(forgotten), state)
}

// winsRefilled reports whether the way to win works from a state, given the values that some variables have along it.
func (w *wants) winsRefilled(vars []machine.Var, state loss.State) bool {
	finder := w.finder()
	if w.route == nil {
		w.route = w.winningCommands()
		w.prompts, w.end = finder.States(w.route), &finder.After(w.route).Moment
	}
	for i, prompt := range w.prompts {
		if prompt.At == state.At && finder.Finishes(state.With(vars, prompt), w.route[i+1:], w.end) {
			return true
		}
	}
	return false
}

// oracle returns that of the game without some resources, or nil if its proof does not finish.
func (w *wants) oracle(ctx context.Context, forgotten []learn.Resource) loss.Oracle {
	forget := variablesOf(forgotten)
	key := fmt.Sprint(forget)
	if oracle, tried := w.byForgotten[key]; tried || len(w.relaxations) > 0 {
		return oracle
	}
	w.byForgotten[key] = nil
	model := w.relax(ctx, forget)
	if model == nil {
		return nil
	}
	proof := w.prove(ctx, model, w.budget.proofLimits(ordinary, modelShare, "proving without counters"))
	if proof.Err() != nil {
		return nil
	}
	if oracle, err := proof.Solve(ctx, w.Won); err == nil {
		w.byForgotten[key] = oracle
	}
	return w.byForgotten[key]
}

package search

import (
	"awstest/internal/machine"
)

// judge answers from the graph alone.
type judge struct {
	*Search
	// escaping holds the lost states from which the player can leave the room or end the game.
	hopeful, escaping marks
}

// lookUp returns the id of a real game's state, and the state packed if it can be.
func (j *judge) lookUp(at machine.Point, variables []int) (id, []uint64) {
	position, located := j.model.Locate(at, variables)
	state := make([]uint64, j.width)
	if !located || !j.packing.pack(position, state) {
		return noState, nil
	}
	found, _ := j.find(state, hash(state))
	return found, state
}

// knows reports whether a state was stored when the graph was solved.
func (j *judge) knows(state id) bool { return state != noState && int(state/64) < len(j.hopeful) }

func (j *judge) Lost(at machine.Point, variables []int) bool {
	state, _ := j.lookUp(at, variables)
	return j.knows(state) && !j.hopeful.has(state)
}

func (j *judge) DeadEnd(at machine.Point, variables []int) bool {
	state, _ := j.lookUp(at, variables)
	return j.knows(state) && !j.hopeful.has(state) && !j.escaping.has(state)
}

func (j *judge) Repairs(at machine.Point, variables []int, v machine.Var) machine.Set {
	level, kept := j.model.Level(v)
	_, state := j.lookUp(at, variables)
	// While states remain unexplored, any change that leads to one of them would pass for a repair. Only turning back a clock is likely to be one.
	if !kept || state == nil || !j.Done() && j.model.Variable(level).Kind != machine.Number {
		return nil
	}
	const reach = 128
	candidates := j.model.Levels[level].Values
	if candidates.Size() > 2*reach {
		candidates = candidates.Intersect(machine.Range(variables[v]-reach, variables[v]+reach).Union(machine.SetOf(j.model.Start[level])))
	}
	var repairs []int
	for x := range candidates.All() {
		if j.packing.levels[level].set(state, x) {
			if found, _ := j.find(state, hash(state)); j.knows(found) && j.hopeful.has(found) {
				repairs = append(repairs, x)
			}
		}
	}
	return machine.SetOf(repairs...)
}

package engine

import (
	"slices"

	"awstest/internal/machine"
)

// Alternatives returns a playthrough for each other way in which chance could have decided the latest turn.
// It stops at a given number of them, and says whether those are all.
func (p *Playthrough) Alternatives(most int) (others []*Playthrough, all bool) {
	// Each alternative keeps the first few draws of an earlier one, and changes the next.
	pending := changedDraws(&p.now.row.Log, 0, most+1)
	for len(pending) > 0 && len(others) < most {
		draws := pending[0]
		other := *p
		other.now, other.turns = p.before.clone(), slices.Clip(p.turns[:len(p.turns)-1])
		other.now.row.Dice.Given = draws
		other.now.saves.readOnly = true
		if _, err := other.play(p.Last().Input); err != nil {
			return others, false
		}
		others = append(others, &other)
		pending = append(pending[1:], changedDraws(&other.now.row.Log, len(draws), most+1-len(pending))...)
	}
	return others, len(pending) == 0
}

// changedDraws returns, up to a number, the lists that agree with a turn's draws but for the last.
// The first few draws, which are kept, are never changed.
func changedDraws(log *machine.Log, kept, most int) (lists [][]int) {
	for i := kept; i < len(log.Options); i++ {
		for x := range log.Options[i].Others(log.Draws[i]) {
			if len(lists) > most {
				return lists
			}
			lists = append(lists, append(slices.Clone(log.Draws[:i]), x))
		}
	}
	return lists
}

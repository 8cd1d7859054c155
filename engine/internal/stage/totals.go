package stage

// markTotals finds the player's stats that are running totals of what is carried. STAGE has no weights,
// so an author writes them: the stat goes up only as the player gains a thing, and down only as
// the player loses one. A count of the room that is left goes the other way round.
func (g *game) markTotals() {
	// Each stat has the set of the ways in which it is changed.
	const gainAdds, gainSubtracts, lossAdds, lossSubtracts, other = 1, 2, 4, 8, 16
	ways := map[*stat]int{}
	for _, a := range g.actions {
		gains, loses := a.onPlayer.has(giving), a.onPlayer.has(taking)
		a.onPlayer.walk(func(c *change) {
			if c.kind != setting {
				return
			}
			switch operator := c.stepOperator(); {
			case operator == 0 || !gains && !loses:
				ways[c.stat] |= other
			case gains && loses: // An exchange can move a total either way.
			case gains && operator == '+':
				ways[c.stat] |= gainAdds
			case gains:
				ways[c.stat] |= gainSubtracts
			case operator == '+':
				ways[c.stat] |= lossAdds
			default:
				ways[c.stat] |= lossSubtracts
			}
		})
	}
	for s, variable := range g.player.variables {
		g.world.Variables[variable.v].Total = ways[s] == gainAdds|lossSubtracts || ways[s] == gainSubtracts|lossAdds
	}
}

// stepOperator returns '+' or '-' if a setting adds an amount to its own stat or subtracts one, and otherwise 0.
func (c *change) stepOperator() byte {
	x := c.value
	if x.kind != chain || len(x.operators) != 1 || x.operators[0] != '+' && x.operators[0] != '-' {
		return 0
	}
	if first := x.operands[0]; first.stat != c.stat || first.kind == thingStat {
		return 0
	}
	return x.operators[0]
}

// has reports whether a change, or a part of it, is of some kind.
func (c *change) has(kind changeKind) (found bool) {
	c.walk(func(c *change) { found = found || c.kind == kind })
	return found
}

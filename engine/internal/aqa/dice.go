package aqa

import (
	"fmt"

	"awstest/internal/machine"
)

// diceGame is a roll or a dice game in progress: all that has to outlast a step or
// a question. It travels in the Point, so a field is zero unless it matters.
type diceGame struct {
	room int32
	// opponent is a position in the table of characters. Zero, the player, is a die rolled by `use`.
	opponent int
	// position is that of the die being rolled, or how far a loop has come.
	position int
	// mine is the player's roll plus one, or 0 before the player has rolled.
	mine int
	// number depends on the phase: the die's minimum, the carried items counted so far, or those still to skip.
	number int
}

const mineValues = digits + 1

func diceGameAt(at machine.Point) diceGame {
	return diceGame{
		room: at.Room, opponent: int(at.Rule), position: int(at.Item),
		mine: int(at.Extra % mineValues), number: int(at.Extra / mineValues),
	}
}

func (d diceGame) point(phase int32, stop machine.Stop) machine.Point {
	return machine.Point{
		Room: d.room, Stop: stop, Phase: phase,
		Rule: int32(d.opponent), Item: int32(d.position), Extra: int32(d.number*mineValues + d.mine),
	}
}

// playersOnly forgets all but who is playing, and where.
func (d diceGame) playersOnly() diceGame { return diceGame{room: d.room, opponent: d.opponent} }

// startDiceGame begins a dice game with the first character of a name who is here.
func (g *game) startDiceGame(s machine.State, room int32, n *noun) machine.Point {
	for _, i := range n.people {
		if i == 0 {
			continue
		}
		c := &g.characters[i]
		if c.location == int(room) {
			return diceGame{room: room, opponent: i}.point(phaseCheckTheirDie, machine.Running)
		}
		if s.WantsReasons() {
			s.Missed(g.people[i].play, fmt.Sprintf("%q is not here", c.name), true)
		}
	}
	g.writeLine(s, textNoGame)
	return prompt(s, room)
}

// stepDiceGame makes one pass of a loop over items.
func (g *game) stepDiceGame(s machine.State, d diceGame, phase int32) machine.Point {
	switch phase {
	case phaseCount:
		return g.countCarried(s, d)
	case phaseForfeit:
		return g.forfeit(s, d)
	}
	return g.findDie(s, d, phase)
}

// findDie tries one die, from the last. The opponent's is looked for twice:
// to see that there is a game, and again to roll it. Remembering it instead
// would multiply the points in between by the number of dice.
func (g *game) findDie(s machine.State, d diceGame, phase int32) machine.Point {
	holder, lack := g.characters[d.opponent].id, "the opponent carries no die"
	if phase == phaseFindMyDie {
		holder, lack = carried, "the player carries no die"
	}
	if d.position == len(g.dice) {
		if s.WantsReasons() {
			s.Missed(g.people[d.opponent].play, lack, true)
		}
		g.writeLine(s, textNoGame)
		return prompt(s, d.room)
	}
	die := g.dice[d.position]
	switch {
	case !die.isAt(s, holder):
		d.position++
		return d.point(phase, machine.Running)
	case phase == phaseCheckTheirDie:
		return d.playersOnly().point(phaseFindMyDie, machine.Running)
	case phase == phaseFindMyDie:
		s.Fired(g.people[d.opponent].play)
	}
	return g.roll(s, d, die)
}

// roll rolls a die, after asking for each bound that it leaves open.
func (g *game) roll(s machine.State, d diceGame, die *thing) machine.Point {
	if a := die.actions[verbUse]; a != nil && a.kind == kindRoll {
		s.Fired(a.rule)
	}
	d.position = die.position
	if die.low == adjustable {
		return g.ask(s, d, phaseMinimum)
	}
	return g.rollFrom(s, d, die.low)
}

func (g *game) rollFrom(s machine.State, d diceGame, low int) machine.Point {
	if high := g.things[d.position].high; high != adjustable {
		return g.drawRoll(s, d, low, high)
	}
	d.number = low
	return g.ask(s, d, phaseMaximum)
}

func (g *game) ask(s machine.State, d diceGame, phase int32) machine.Point {
	if phase == phaseMinimum {
		g.write(s, textMinimum)
	} else {
		g.write(s, textMaximum)
	}
	return d.point(phase, machine.Question)
}

func (g *game) answerBound(s machine.State, d diceGame, phase int32, answer int) machine.Point {
	switch {
	case answer == blankLine:
		return d.point(phase, machine.Question)
	case answer == notANumber:
		s.Differs("the Pascal edition crashes when a die's minimum or maximum is not a number; " +
			"awstest asks again, like the Python edition")
	case answer == outOfRange:
	case phase == phaseMinimum && answer >= 1:
		return g.rollFrom(s, d, answer)
	case phase == phaseMaximum && answer >= d.number:
		return g.drawRoll(s, d, d.number, answer)
	}
	return g.ask(s, d, phase)
}

// drawRoll draws a die's number, and goes on with whatever it was rolled for.
func (g *game) drawRoll(s machine.State, d diceGame, low, high int) machine.Point {
	if high < low {
		s.Differs("the die's minimum is above its maximum, where the editions disagree; awstest rolls the minimum")
	}
	n := s.Draw(low, max(low, high))
	next := d.playersOnly()
	switch {
	case d.opponent == 0:
		g.writeParagraph(s, textRolled+machine.TextID(n))
		return prompt(s, d.room)
	case d.mine == 0:
		g.writeLine(s, textIRolled+machine.TextID(n))
		next.mine = n + 1
		return next.point(phaseFindTheirDie, machine.Pause)
	}
	g.writeLine(s, textTheyRolled+machine.TextID(n))
	return g.compareRolls(s, next, d.mine-1, n)
}

func (g *game) compareRolls(s machine.State, d diceGame, mine, theirs int) machine.Point {
	switch {
	case mine > theirs:
		g.writeLine(s, textWin)
		g.showPrizes(s, g.characters[d.opponent].id)
		return d.point(phasePrize, machine.Question)
	case mine < theirs:
		g.writeLine(s, textLose)
		return d.point(phaseCount, machine.Pause)
	}
	g.writeLine(s, textDraw)
	return prompt(s, d.room)
}

func (g *game) takePrize(s machine.State, d diceGame, n *noun) machine.Point {
	for _, t := range n.things {
		if t.isAt(s, g.characters[d.opponent].id) {
			s.Fired(t.handOver)
			s.Set(t.where, carried)
			g.writeLine(s, textPrize)
			return prompt(s, d.room)
		}
	}
	g.writeLine(s, textNoPrize)
	return prompt(s, d.room)
}

// countCarried counts one item. After the last it draws which of them is lost.
func (g *game) countCarried(s machine.State, d diceGame) machine.Point {
	if d.position == len(g.things) {
		next := d.playersOnly()
		next.number = s.Draw(0, max(0, d.number-1))
		return next.point(phaseForfeit, machine.Pause)
	}
	if g.things[d.position].isAt(s, carried) {
		d.number++
	}
	return g.nextItem(d, phaseCount)
}

// forfeit passes over one item, or hands it to the opponent.
func (g *game) forfeit(s machine.State, d diceGame) machine.Point {
	if d.position == len(g.things) {
		// Only the learner gets here, since it forgets at each pause what it counted.
		return prompt(s, d.room)
	}
	if t := &g.things[d.position]; t.isAt(s, carried) {
		if d.number == 0 {
			s.Fired(t.handOver)
			s.Set(t.where, g.characters[d.opponent].id)
			g.writeLine(s, t.forfeitText)
			return prompt(s, d.room)
		}
		d.number--
	}
	return g.nextItem(d, phaseForfeit)
}

// nextItem pauses after an item that can change hands, or the learner's paths would double with each.
func (g *game) nextItem(d diceGame, phase int32) machine.Point {
	stop := machine.Running
	if !g.world.Variables[g.things[d.position].where].Values.Single() {
		stop = machine.Pause
	}
	d.position++
	return d.point(phase, stop)
}

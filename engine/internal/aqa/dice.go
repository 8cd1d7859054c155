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
	// mine is one more than what the player rolled, once that is known.
	mine int
	// number is the minimum of the roll, the items counted so far, or those still to pass over.
	number int
}

const mineValues = digits + 1

func diceGameAt(at machine.Point) diceGame {
	return diceGame{
		room: at.Room, opponent: int(at.Rule), position: int(at.Item),
		mine: int(at.Extra % mineValues), number: int(at.Extra / mineValues),
	}
}

func (b diceGame) point(phase int32, stop machine.Stop) machine.Point {
	return machine.Point{
		Room: b.room, Stop: stop, Phase: phase,
		Rule: int32(b.opponent), Item: int32(b.position), Extra: int32(b.number*mineValues + b.mine),
	}
}

// playersOnly forgets all but who is playing, and where.
func (b diceGame) playersOnly() diceGame { return diceGame{room: b.room, opponent: b.opponent} }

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
	g.line(s, textNoGame)
	return prompt(s, room)
}

// stepDiceGame makes one pass of a loop over items.
func (g *game) stepDiceGame(s machine.State, b diceGame, phase int32) machine.Point {
	switch phase {
	case phaseCount:
		return g.countCarried(s, b)
	case phaseForfeit:
		return g.forfeit(s, b)
	}
	return g.findDie(s, b, phase)
}

// findDie tries one die, from the last. The opponent's is looked for twice:
// to see that there is a game, and again to roll it. Remembering it instead
// would multiply the points in between by the number of dice.
func (g *game) findDie(s machine.State, b diceGame, phase int32) machine.Point {
	holder, lack := g.characters[b.opponent].id, "the opponent carries no die"
	if phase == phaseFindMyDie {
		holder, lack = carried, "the player carries no die"
	}
	if b.position == len(g.dice) {
		if s.WantsReasons() {
			s.Missed(g.people[b.opponent].play, lack, true)
		}
		g.line(s, textNoGame)
		return prompt(s, b.room)
	}
	die := g.dice[b.position]
	switch {
	case !die.isAt(s, holder):
		b.position++
		return b.point(phase, machine.Running)
	case phase == phaseCheckTheirDie:
		return b.playersOnly().point(phaseFindMyDie, machine.Running)
	case phase == phaseFindMyDie:
		s.Fired(g.people[b.opponent].play)
	}
	return g.roll(s, b, die)
}

// roll rolls a die, after asking for each bound that it leaves open.
func (g *game) roll(s machine.State, b diceGame, die *thing) machine.Point {
	if a := die.actions[verbUse]; a != nil && a.kind == kindRoll {
		s.Fired(a.rule)
	}
	b.position = die.position
	if die.low == adjustable {
		return g.ask(s, b, phaseMinimum)
	}
	return g.rollFrom(s, b, die.low)
}

func (g *game) rollFrom(s machine.State, b diceGame, low int) machine.Point {
	if high := g.things[b.position].high; high != adjustable {
		return g.drawRoll(s, b, low, high)
	}
	b.number = low
	return g.ask(s, b, phaseMaximum)
}

func (g *game) ask(s machine.State, b diceGame, phase int32) machine.Point {
	if phase == phaseMinimum {
		g.write(s, textMinimum)
	} else {
		g.write(s, textMaximum)
	}
	return b.point(phase, machine.Question)
}

func (g *game) answerBound(s machine.State, b diceGame, phase int32, answer int) machine.Point {
	switch {
	case answer == blankLine:
		return b.point(phase, machine.Question)
	case answer == notANumber:
		s.Differs("the Pascal edition crashes when a die's minimum or maximum is not a number; " +
			"awstest asks again, like the Python edition")
	case answer == outOfRange:
	case phase == phaseMinimum && answer >= 1:
		return g.rollFrom(s, b, answer)
	case phase == phaseMaximum && answer >= b.number:
		return g.drawRoll(s, b, b.number, answer)
	}
	return g.ask(s, b, phase)
}

// drawRoll draws a die's number, and goes on with whatever it was rolled for.
func (g *game) drawRoll(s machine.State, b diceGame, low, high int) machine.Point {
	if high < low {
		s.Differs("the die's minimum is above its maximum, where the editions disagree; awstest rolls the minimum")
	}
	n := s.Draw(low, max(low, high))
	next := b.playersOnly()
	switch {
	case b.opponent == 0:
		g.say(s, textRolled+machine.TextID(n))
		return prompt(s, b.room)
	case b.mine == 0:
		g.line(s, textIRolled+machine.TextID(n))
		next.mine = n + 1
		return next.point(phaseFindTheirDie, machine.Pause)
	}
	g.line(s, textTheyRolled+machine.TextID(n))
	return g.compareRolls(s, next, b.mine-1, n)
}

func (g *game) compareRolls(s machine.State, b diceGame, mine, theirs int) machine.Point {
	switch {
	case mine > theirs:
		g.line(s, textWin)
		g.showPrizes(s, g.characters[b.opponent].id)
		return b.point(phasePrize, machine.Question)
	case mine < theirs:
		g.line(s, textLose)
		return b.point(phaseCount, machine.Pause)
	}
	g.line(s, textDraw)
	return prompt(s, b.room)
}

func (g *game) takePrize(s machine.State, b diceGame, n *noun) machine.Point {
	for _, t := range n.things {
		if t.isAt(s, g.characters[b.opponent].id) {
			s.Fired(t.handOver)
			s.Set(t.where, carried)
			g.line(s, textPrize)
			return prompt(s, b.room)
		}
	}
	g.line(s, textNoPrize)
	return prompt(s, b.room)
}

// countCarried counts one item. After the last it draws which of them is lost.
func (g *game) countCarried(s machine.State, b diceGame) machine.Point {
	if b.position == len(g.things) {
		next := b.playersOnly()
		next.number = s.Draw(0, max(0, b.number-1))
		return next.point(phaseForfeit, machine.Pause)
	}
	if g.things[b.position].isAt(s, carried) {
		b.number++
	}
	return g.nextItem(b, phaseCount)
}

// forfeit passes over one item, or hands it to the opponent.
func (g *game) forfeit(s machine.State, b diceGame) machine.Point {
	if b.position == len(g.things) {
		// Only the learner gets here, since it forgets at each pause what it counted.
		return prompt(s, b.room)
	}
	if t := &g.things[b.position]; t.isAt(s, carried) {
		if b.number == 0 {
			s.Fired(t.handOver)
			s.Set(t.where, g.characters[b.opponent].id)
			g.line(s, t.forfeitText)
			return prompt(s, b.room)
		}
		b.number--
	}
	return g.nextItem(b, phaseForfeit)
}

// nextItem pauses after an item that can change hands, or the learner's paths would double with each.
func (g *game) nextItem(b diceGame, phase int32) machine.Point {
	stop := machine.Running
	if !g.world.Variables[g.things[b.position].where].Values.Single() {
		stop = machine.Pause
	}
	b.position++
	return b.point(phase, stop)
}

package wander

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// build turns what the reader found into a World.
func (g *game) build(limits offerLimits) error {
	g.makeViews()
	g.declare()
	if first := g.numbered[int(g.world.First)]; first == nil || first.viewIn(0) == nil {
		return text.Errorf(g.wrldPath, 1,
			"the game starts in location %[1]d, which has no block; add one headed #%[1]d", g.world.First)
	}
	if err := g.checkWork(); err != nil {
		return err
	}
	g.findTargets()
	g.assignUses()
	g.values = g.analyzeValues(g.makeOffers(limits))
	g.assignValues()
	g.placePauses()
	g.listTexts()
	g.listFragments()
	g.listAssumptions()
	g.listRules()
	g.listRooms()
	return nil
}

// checkWork refuses a world whose analysis would take minutes: a field such as s=%5%.1 can be about every location.
func (g *game) checkWork() (err error) {
	const most = 5_000_000
	work := 0
	g.eachAction(func(a *action, _ *location) {
		for _, f := range a.fields() {
			if f.a.indirect && !f.aboutObject() {
				work += max(len(g.locations), variableCount)
			}
		}
		if work > most && err == nil {
			err = text.Errorf(a.source.File, a.source.Line,
				"too many fields pick their variable or location with %%...%%; use numbers in some of them")
		}
	})
	return err
}

// World implements [machine.Game].
func (g *game) World() *machine.World { return &g.world }

func (g *game) listRooms() {
	for _, l := range g.locations {
		// A location that only lends its descriptions through LOC_VIEW is scenery, and nobody is meant to enter it.
		scenery := g.values[locView].Has(l.number) && g.variable(locView).Values != nil &&
			!g.values[curLoc].Has(l.number)
		if len(l.views) == 0 || scenery {
			continue
		}
		v := cmp.Or(l.viewIn(0), l.views[0])
		g.world.Rooms = append(g.world.Rooms, machine.Room{
			Number: int32(l.number), Title: l.title(), Description: v.long().String(),
			Exits: g.exits(v), Source: l.blocks()[0].source,
		})
	}
}

func (l *location) title() string {
	for _, b := range l.blocks() {
		if title := text.Fold(b.short.String()); title != "" {
			return title
		}
	}
	return fmt.Sprintf("location %d", l.number)
}

// exits returns the ways out of a view that need only a command.
func (g *game) exits(v *view) []machine.Passage {
	var exits []machine.Passage
	answered := map[string]bool{}
	for _, a := range slices.Concat(v.own.actions, v.base.actions) {
		if len(a.tests) > 0 {
			continue
		}
		var compass, others []string
		for _, p := range a.patterns {
			switch phrase := strings.Join(g.spellPattern(&p), " "); {
			case answered[phrase] || phrase == "":
			case len(p.words) == 1 && isDirection(p.words[0]):
				compass, answered[phrase] = append(compass, phrase), a.continuation == ""
			default:
				others, answered[phrase] = append(others, phrase), a.continuation == ""
			}
		}
		if len(compass) == 0 {
			compass = others[:min(len(others), 1)]
		}
		for _, direction := range compass {
			if !a.destination.indirect && g.defined(a.destination.n) {
				exits = append(exits, machine.Passage{Direction: direction, To: int32(a.destination.n)})
			}
		}
	}
	return exits
}

func (l *location) id() findings.RoomID {
	if l == nil {
		return findings.RoomID{}
	}
	return findings.NumberedRoom(l.number)
}

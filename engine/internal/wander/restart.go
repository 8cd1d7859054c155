package wander

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"awstest/internal/machine"
)

func (t *turn) saveName() string { return cmp.Or(t.argument(), t.name+".save") }

func (t *turn) save() machine.Point {
	name := t.saveName()
	t.say(t.stock.saving)
	t.s.Echo(name)
	t.s.Print(unfinished)
	// The playthrough reports a save that fails.
	_ = t.s.Save(name, machine.Point{Room: int32(t.room), Stop: machine.Prompt})
	return t.executed(true)
}

// Restore implements [machine.Restorer].
func (g *game) Restore(s machine.State, at machine.Point, file string) machine.Point {
	s.Notes()[notePart] = []string{"restore " + file}
	return machine.Point{Room: at.Room, Phase: int32(resuming)}
}

func (t *turn) restore() machine.Point {
	name := t.saveName()
	t.say(t.stock.restoring)
	t.s.Echo(name)
	if !t.hasSavedGames() {
		_, _ = t.s.Load(name) // This tells the learner not to follow.
		return t.executed(false)
	}
	// The descriptions that LOC_VIEW fetched are not part of a saved game.
	viewed, fetched := t.s.Get(lastViewed), t.s.Get(fetchedView)
	at, err := t.s.Load(name)
	if err != nil {
		t.s.Print(cannotOpen)
		t.s.Echo(name)
		t.s.Print(sorryEnd)
		t.fault = fmt.Sprintf("there is no saved game %q", name)
		return t.prompt()
	}
	t.notes = t.s.Notes()
	t.s.Set(lastViewed, viewed)
	t.s.Set(fetchedView, fetched)
	t.s.Print(savedOn)
	t.addToHistory("restore")
	t.inventory()
	t.eachAction(func(a *action, l *location) {
		if l != nil && a.destination.indirect {
			t.s.Set(a.destinationVar, 0)
		}
	})
	t.s.Set(compiledState, 0)
	t.moveTo(int(at.Room))
	t.view, t.item = nil, 0
	return t.executed(true)
}

// initialize starts a world afresh, with what the player carries.
func (t *turn) initialize(name string) machine.Point {
	t.unload()
	t.rule, t.item, t.flags = 0, 0, t.flags&(moved|unpacked)
	switch {
	case name == "":
		t.s.Print(noSuchWorld)
	case !strings.EqualFold(name, t.name):
		t.notes.Keep(noteWorld, []string{name})
		t.s.Gap(fmt.Sprintf("the player into the world %q", name))
		return t.next(machine.Switch, resetting)
	}
	t.s.Restart()
	return t.next(machine.Pause, resetting)
}

// reset puts back one object that is not carried, and after the last of them all the rest.
func (t *turn) reset() machine.Point {
	if int(t.item) < len(t.objects) {
		o := t.objects[t.item]
		if start := t.words.entries[o.word].start; !t.is(o.place, carried) {
			t.s.Set(o.place, start)
			if start == carried {
				t.count(held, 1)
			}
		}
		t.item++
		return t.next(machine.Pause, resetting)
	}
	t.item = 0
	t.forgetLateWords()
	for _, l := range t.locations {
		t.s.Set(l.state, 0)
		t.s.Set(l.been, 0)
	}
	t.repeatPresets()
	t.s.Print(t.complaints)
	return t.executed(true)
}

func (t *turn) forgetLateWords() {
	if !t.keepsWordTable() {
		return
	}
	table := slices.Clone(t.notes[noteWords])
	for slot, word := range table {
		if !t.isAt(t.words.entry(t.words.indexes[word]).object, carried) {
			table[slot] = ""
		}
	}
	t.notes[noteWords] = table
}

func (t *turn) repeatPresets() {
	for _, p := range t.presets {
		switch v := machine.Var(p.variable); {
		case p.compile != nil:
			t.compileDestination(p.compile)
		case p.add:
			t.count(v, p.value)
		case v == curLoc:
			t.moveTo(p.value)
		default:
			t.s.Set(v, p.value)
		}
	}
}

// Switch implements [machine.Switcher]. The other world gets the variables, and the objects that are carried.
func (g *game) Switch(row *machine.Row, at machine.Point) (machine.Game, []int, machine.Point, error) {
	notes := row.Notes()
	path := g.neighbour(strings.Join(notes[noteWorld], ""))
	delete(notes, noteWorld)
	at.Stop = machine.Running
	if path == "" {
		row.Print(noSuchWorld)
		row.Restart()
		return g, row.Values, at, nil
	}
	brought := map[int]entry{}
	for _, o := range g.objects {
		if e := &g.words.entries[o.word]; row.Values[o.place] == carried && o.word > wordAll {
			brought[o.word] = entry{text: e.text, flags: e.flags, source: e.source, brought: true}
		}
	}
	other, err := open(path, brought, usualLimits)
	if err != nil {
		return nil, nil, at, err
	}
	values := machine.NewRow(&other.world).Values
	copy(values, row.Values[:origin+1])
	values[command], values[held] = typedCommand, len(brought)
	for _, o := range other.objects {
		values[o.place] = nowhere
		if other.words.entries[o.word].brought {
			values[o.place] = carried
		}
	}
	delete(notes, noteWords)
	// These are numbered as in the world that is left.
	row.Log.Rules, row.Log.Texts, row.Log.Misses = nil, nil, nil
	return other, values, at, nil
}

// neighbour returns the .misc file of a world whose files lie in this world's own folder, or nothing.
func (g *game) neighbour(name string) string {
	if name != filepath.Base(name) || !filepath.IsLocal(name) || strings.ContainsAny(name, `/\:`) {
		return ""
	}
	misc := companionFile(filepath.Join(filepath.Dir(g.miscPath), name)+".", miscExtensions)
	for _, path := range []string{misc, companionFile(misc, wrldExtensions)} {
		// A link could lead out of the folder.
		if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
			return ""
		}
	}
	return misc
}

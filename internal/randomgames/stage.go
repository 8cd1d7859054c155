package randomgames

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Stage writes a STAGE game of a few rooms, with things to carry, bounded stats,
// actions that share names, fuel, a carrying limit, shortcuts and composed text.
func Stage(r *rand.Rand) Game {
	w := &stageWriter{chooser: chooser{r}, rooms: 2 + r.IntN(2), items: 1 + r.IntN(2)}
	w.burns, w.weighs = w.oneIn(4), w.oneIn(3)
	w.addDeclarations()
	w.addMoves()
	for range 1 + r.IntN(4) {
		w.addRandomAction()
	}
	harm := w.harm()
	if w.oneIn(3) {
		w.out.WriteString(stageAction("spoil", stageAt(w.room()), harm, `"Spoilt."`))
	}
	if w.oneIn(3) {
		w.out.WriteString(stageAction("jump", w.condition(0), stageEnding, `"You fall."`))
	}
	if w.oneIn(2) {
		w.linef("The default quit action is available.")
	}
	game := Game{Main: "game.stage", Goal: "text:You win.", Lines: w.lines(), TrapLine: "smash"}
	said := `"You win."`
	if w.oneIn(25) {
		said = `"You win. Rank " + description by the value of its n of the player`
		w.out.WriteString(stageAction("dream", "the player has n = 9", stageEnding, `"Rank 1"`))
		game.Goal = "text:Rank 1"
	}
	rest, needs := w.out.String(), w.needs()
	source := rest + stageAction("finish", needs, stageEnding, said)
	game.Files = map[string]string{game.Main: source}
	smash := stageAction("smash", stageAt(w.room()), harm, `"Smashed."`)
	game.Trapped = game.variant(map[string]string{game.Main: source + smash})
	never := w.oneOf("the player has fuel > 50", "the player has curse = 7", "the current location has n = 7")
	finish := stageAction("finish", stageBoth(needs, never), stageEnding, `"You win."`)
	game.Broken = game.variant(map[string]string{game.Main: rest + finish})
	game.Broken.Goal = "text:You win."
	return game
}

type stageWriter struct {
	chooser
	out          strings.Builder
	rooms, items int
	actions      int
	// burns says that moving uses fuel, and weighs that a stat counts what is carried.
	burns, weighs bool
}

const (
	stageEnding = "ends the game"
	stageIdle   = "doing nothing"
)

func stageAction(name, condition, effect, said string) string {
	return fmt.Sprintf("Action %q is available when %s, %s, and is described by %s.\n", name, condition, effect, said)
}

func stageEffect(onPlayer, onPlace string) string {
	return "modifies the player by " + onPlayer + ", modifies the current location by " + onPlace
}

func stageMove(onPlayer, to string) string {
	return stageEffect(onPlayer, stageIdle) + " before setting the current location to " + to
}

func stageAt(room string) string     { return "the current location is thing " + room }
func stageBoth(a, b string) string   { return "both " + a + " and " + b }
func stageHolds(thing string) string { return " does contain something that is thing " + thing }
func stageRemove(thing string) string {
	return "taking away everything it contains that is thing " + thing
}

// stageLower takes 1 from a stat, unless it is 0.
func stageLower(stat string) string {
	return fmt.Sprintf("if it has %s > 0 then setting its %[1]s to its %[1]s - 1, but doing nothing otherwise", stat)
}

func (w *stageWriter) linef(format string, args ...any) { fmt.Fprintf(&w.out, format+"\n", args...) }

func (w *stageWriter) lines() []string {
	return slices.Concat(
		[]string{"go east", "go west", "push", "pull", "rub lamp", "sing", "spoil", "smash", "jump", "xyzzy"},
		[]string{"finish", "dream", "quit", "help", "wait"},
		phrases([]string{"take", "drop"}, []string{"item 0", "item 1"}))
}

// needs returns the condition of the win.
func (w *stageWriter) needs() string {
	needs := stageBoth(stageAt(w.room()), "the player has curse = 0")
	if w.burns {
		needs = stageBoth(needs, "the player has fuel > 0")
	}
	if w.weighs || w.oneIn(3) {
		return stageBoth(needs, "the player"+stageHolds("i0"))
	}
	return stageBoth(needs, w.condition(1))
}

// harm returns an effect that may strand a player.
func (w *stageWriter) harm() string {
	switch kind := w.IntN(4); {
	case kind == 0:
		w.linef(`Location pit is a room named "Pit".`)
		return stageMove(stageIdle, "pit")
	case kind == 1 && w.burns:
		return stageEffect("setting its fuel to 0", stageIdle)
	case kind == 2 && w.weighs:
		return stageEffect(stageRemove("i0"), stageIdle)
	}
	return stageEffect("setting its curse to 1", stageIdle)
}

func (w *stageWriter) room() string { return fmt.Sprint("r", w.IntN(w.rooms)) }
func (w *stageWriter) item() string { return fmt.Sprint("i", w.IntN(w.items)) }

func (w *stageWriter) addDeclarations() {
	w.linef(`A room is described by its name + if it has n > 0 then " (humming)", but "" otherwise + ": " +`)
	w.linef(`  for each contained thing, its description, separated by String ", ".`)
	w.linef(`An item has stat n = 1 and is described by its name.`)
	contents := make([]string, w.rooms)
	carried := ""
	for i := range w.items {
		w.linef(`Thing i%d is an item named "item %d" with stat n = %d.`, i, i, w.IntN(3))
		if place := w.IntN(w.rooms + 1); place < w.rooms {
			contents[place] = fmt.Sprintf(" that contains thing i%d", i)
		} else {
			carried = fmt.Sprintf("has thing i%d and ", i)
		}
		w.addTakeAndDrop(i)
	}
	for i, content := range contents {
		w.linef(`Location r%d is a room named "Room %d"%s.`, i, i, content)
	}
	w.linef(`The player has stats n = %d and fuel = %d and %sstarts in r0.`, w.IntN(2), 2+w.IntN(3), carried)
	w.linef(`The game state is described by description by its description of the current location +`)
	w.linef(`  "\nScore " + description by the value of its score of the player.`)
}

// addTakeAndDrop lets the player take and drop an item. Other actions move items unweighed, so the load can drift.
func (w *stageWriter) addTakeAndDrop(i int) {
	if !w.weighs {
		if !w.oneIn(4) {
			w.linef(`The player can take and drop i%d as "item %[1]d".`, i)
		}
		return
	}
	item, name := fmt.Sprint("i", i), fmt.Sprint("item ", i)
	canTake := stageBoth("the current location"+stageHolds(item), "the player has load < 1")
	take := stageEffect("first giving it "+item+" and then setting its load to its load + 1", stageRemove(item))
	drop := stageEffect("first "+stageRemove(item)+" and then "+stageLower("load"), "giving it "+item)
	w.out.WriteString(stageAction("take "+name, canTake, take, `"Taken."`))
	w.out.WriteString(stageAction("drop "+name, "the player"+stageHolds(item), drop, `"Dropped."`))
}

func (w *stageWriter) addMoves() {
	cost := stageIdle
	if w.burns {
		cost = stageLower("fuel")
	}
	for i := 1; i < w.rooms; i++ {
		west, east := fmt.Sprint("r", i-1), fmt.Sprint("r", i)
		if w.oneIn(4) {
			gate := stageBoth(stageAt(west), w.condition(0))
			w.out.WriteString(stageAction("go east", gate, stageMove(cost, east), `"A gate opens."`))
		} else {
			w.linef(`Moving from %s to %s is invoked with "go east" and described by "East.".`, west, east)
			// The explorer would follow a shortcut that is the only way out of the first room.
			if i == 1 && w.oneIn(4) {
				teleport := stageMove(stageIdle, w.room())
				w.out.WriteString(stageAction("xyzzy", "the player is unconditional", teleport, `"Whoosh."`))
			}
		}
		if !w.oneIn(4) {
			w.out.WriteString(stageAction("go west", stageAt(east), stageMove(cost, west), `"West."`))
		}
	}
}

func (w *stageWriter) addRandomAction() {
	w.actions++
	condition, onPlace := w.condition(1), stageIdle
	// Changing the location only in one room keeps the states few.
	if w.oneIn(2) {
		condition, onPlace = stageBoth(stageAt(w.room()), w.condition(0)), w.change(1)
	}
	onPlayer := w.sometimes(4, "first setting its score to 1 - its score and then ") + w.change(1)
	if w.burns {
		onPlayer = "first " + stageLower("fuel") + " and then " + onPlayer
	}
	effect := stageEffect(onPlayer, onPlace) + w.sometimes(6, " before setting the current location to "+w.room())
	said := fmt.Sprintf(`"Done %d."`, w.actions)
	if w.oneIn(3) {
		said = fmt.Sprintf(`if %s then %s, but "Hardly %d." otherwise`, w.condition(0), said, w.actions)
	}
	w.out.WriteString(stageAction(w.oneOf("push", "pull", "rub lamp", "sing"), condition, effect, said))
}

func (w *stageWriter) condition(depth int) string {
	if depth > 0 && w.IntN(3) == 0 {
		return fmt.Sprintf(w.oneOf("either %s or %s", "both %s and %s"), w.condition(depth-1), w.condition(depth-1))
	}
	return w.oneOf("the player ", "the player ", "the current location ") + w.predicate()
}

func (w *stageWriter) predicate() string {
	if w.IntN(2) == 0 {
		return "does " + w.oneOf("", "", "not ") + "contain something that " + w.content()
	}
	value := w.oneOf("0", "1", "1", "2", "the player's n", w.room()+"'s n")
	return "has n " + w.oneOf("= ", "/= ", "< ", "> ") + value
}

func (w *stageWriter) content() string {
	return w.oneOf("is thing "+w.item(), "is thing "+w.item(), "is an item",
		"is not thing "+w.item(), "has n > the player's n")
}

// change keeps every stat n from 0 to 2.
func (w *stageWriter) change(depth int) string {
	switch choice := w.IntN(6 + 2*depth); choice {
	case 0:
		return "giving it " + w.item()
	case 1:
		return "taking away everything it contains that " + w.content()
	case 2:
		return w.oneOf("if it has n < 2 then setting its n to its n + 1, but doing nothing otherwise", stageLower("n"))
	case 3, 4:
		return "setting its n to " + w.oneOf("0", "1", "2", "(its n + 1) % 3", "2 - its n", "its n / 2",
			"the player's n", w.room()+"'s n", "its n * "+w.item()+"'s n % 3")
	case 5:
		return "doing nothing"
	case 6:
		return fmt.Sprintf("first %s and then %s", w.change(0), w.change(0))
	}
	return fmt.Sprintf("if it %s then %s, but %s otherwise", w.predicate(), w.change(0), w.change(0))
}

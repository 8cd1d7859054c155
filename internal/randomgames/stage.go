package randomgames

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Stage writes a STAGE game of a few rooms, with things to carry, bounded stats, and actions that share names.
func Stage(r *rand.Rand) Game {
	w := &stageWriter{Rand: r, rooms: 2 + r.IntN(2), items: 1 + r.IntN(2)}
	w.declarations()
	w.moves()
	for range 2 + r.IntN(4) {
		w.action()
	}
	w.linef(`Action "finish" is available when both the current location is thing %s and %s, ends the game, and is described by "You win.".`,
		w.room(), w.condition(1))
	if r.IntN(3) == 0 {
		w.linef(`Action "jump" is available when %s, ends the game, and is described by "You fall.".`, w.condition(0))
	}
	if r.IntN(2) == 0 {
		w.linef("The default quit action is available.")
	}
	return Game{Files: map[string]string{"game.stage": w.out.String()}, Main: "game.stage", Goal: "text:You win."}
}

type stageWriter struct {
	*rand.Rand
	out          strings.Builder
	rooms, items int
	actions      int
}

func (w *stageWriter) linef(format string, args ...any) { fmt.Fprintf(&w.out, format+"\n", args...) }

func (w *stageWriter) oneOf(choices ...string) string { return choices[w.IntN(len(choices))] }
func (w *stageWriter) room() string                   { return fmt.Sprint("r", w.IntN(w.rooms)) }
func (w *stageWriter) item() string                   { return fmt.Sprint("i", w.IntN(w.items)) }

func (w *stageWriter) declarations() {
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
		if w.IntN(4) > 0 {
			w.linef(`The player can take and drop i%d as "item %d".`, i, i)
		}
	}
	for i, content := range contents {
		w.linef(`Location r%d is a room named "Room %d"%s.`, i, i, content)
	}
	w.linef(`The player has stat n = %d and %sstarts in r0.`, w.IntN(2), carried)
	w.linef(`The game state is described by description by its description of the current location +`)
	w.linef(`  "\nScore " + description by the value of its score of the player.`)
}

func (w *stageWriter) moves() {
	for i := 1; i < w.rooms; i++ {
		if w.IntN(4) > 0 {
			w.linef(`Moving from r%d to r%d is invoked with "go east" and described by "East.".`, i-1, i)
		} else {
			w.linef(`Action "go east" is available when both the current location is thing r%d and %s, modifies the player by doing nothing, `+
				`modifies the current location by doing nothing before setting the current location to r%d, and is described by "A gate opens.".`,
				i-1, w.condition(0), i)
		}
		if w.IntN(4) > 0 {
			w.linef(`Moving from r%d to r%d is invoked with "go west" and described by "West.".`, i, i-1)
		}
	}
}

func (w *stageWriter) action() {
	w.actions++
	condition, onPlace, move := w.condition(1), "doing nothing", ""
	// Changing the location only in one room keeps the states few.
	if w.IntN(2) == 0 {
		condition, onPlace = fmt.Sprintf("both the current location is thing %s and %s", w.room(), w.condition(0)), w.change(1)
	}
	if w.IntN(6) == 0 {
		move = " before setting the current location to " + w.room()
	}
	onPlayer := w.change(1)
	if w.IntN(4) == 0 {
		onPlayer = "first setting its score to 1 - its score and then " + onPlayer
	}
	said := fmt.Sprintf(`"Done %d."`, w.actions)
	if w.IntN(3) == 0 {
		said = fmt.Sprintf(`if %s then %s, but "Hardly %d." otherwise`, w.condition(0), said, w.actions)
	}
	w.linef(`Action "%s" is available when %s, modifies the player by %s, modifies the current location by %s%s, and is described by %s.`,
		w.oneOf("push", "pull", "rub lamp", "sing"), condition, onPlayer, onPlace, move, said)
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
	return "has n " + w.oneOf("= ", "/= ", "< ", "> ") + w.oneOf("0", "1", "1", "2", "the player's n", w.room()+"'s n")
}

func (w *stageWriter) content() string {
	return w.oneOf("is thing "+w.item(), "is thing "+w.item(), "is an item", "is not thing "+w.item(), "has n > the player's n")
}

// change keeps every stat n from 0 to 2.
func (w *stageWriter) change(depth int) string {
	switch choice := w.IntN(6 + 2*depth); choice {
	case 0:
		return "giving it " + w.item()
	case 1:
		return "taking away everything it contains that " + w.content()
	case 2:
		return w.oneOf("if it has n < 2 then setting its n to its n + 1", "if it has n > 0 then setting its n to its n - 1") + ", but doing nothing otherwise"
	case 3, 4:
		return "setting its n to " + w.oneOf("0", "1", "2", "(its n + 1) % 3", "2 - its n", "its n / 2", "the player's n", w.room()+"'s n", "its n * "+w.item()+"'s n % 3")
	case 5:
		return "doing nothing"
	case 6:
		return fmt.Sprintf("first %s and then %s", w.change(0), w.change(0))
	}
	return fmt.Sprintf("if it %s then %s, but %s otherwise", w.predicate(), w.change(0), w.change(0))
}

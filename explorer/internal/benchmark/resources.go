package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// withResources are games of the corpus that have timers or weights of their own.
var withResources = []published{
	{"aws/innuh/Innuh.AWS", "message:161"},
	{"aws/iunnuh2/Iunnuh2TheCurse.AWS", "message:297"},
	{"wander/features/features.wrld", "text:You have won."},
}

var castle = published{"wander/castle/castle.wrld", "text:Expert Wanderer"}

// measureResources explores each provable game with a clock added, and with weights, and then the games that have
// their own. The edited games and castle are each run once.
func (b *bench) measureResources() error {
	b.table("Game", "As published", "With a clock", "With weights")
	var unit cost
	for _, game := range provable {
		plain, err := b.settle(b.path(game), "--win", game.win)
		if err != nil {
			return err
		}
		if game == queensComplete {
			unit = plain.cost
		}
		cells := []string{game.name(), plain.seconds()}
		for _, edit := range []func([][]byte) [][]byte{addClock, addWeights} {
			e, err := b.exploreEdited(game, edit)
			if err != nil {
				return err
			}
			cells = append(cells, e.against(plain.cost))
		}
		b.row(cells...)
	}
	b.table("Game", "Against queens-complete")
	for _, game := range withResources {
		e, err := b.settle(b.path(game), "--win", game.win)
		if err != nil {
			return err
		}
		b.row(game.name(), e.against(unit))
	}
	return b.measureCastle(unit)
}

// measureCastle explores castle for as long as it takes, and then with little time.
func (b *bench) measureCastle(unit cost) error {
	e, err := b.explore(b.path(castle), "--win", castle.win)
	if err != nil {
		return err
	}
	b.row(castle.name(), e.against(unit))
	// Not all of castle's causes can be found, so what counts is how soon its verdict can be had.
	// The report may take about one unit more than the time given.
	const units = 8
	e, err = b.explore(b.path(castle), "--win", castle.win, "--time", (units * unit.time).String())
	if err != nil {
		return err
	}
	b.row(fmt.Sprintf("%s, with `--time` %d times", castle.name(), units), e.against(unit))
	return nil
}

// against gives the time that an exploration took, as a multiple of another's, and what it left open.
func (e exploration) against(other cost) string {
	spent := fmt.Sprintf("%.1f times, %s", e.times(other), e.megabytes())
	if !e.AllCauses {
		return spent + "; unwinnable states " + e.UnwinnableStates + ", but not all causes"
	}
	return spent
}

func (b *bench) exploreEdited(game published, edit func(lines [][]byte) [][]byte) (exploration, error) {
	source, err := os.ReadFile(b.path(game))
	if err != nil {
		return exploration{}, err
	}
	path := filepath.Join(b.folder, filepath.Base(game.file))
	if err := os.WriteFile(path, bytes.Join(edit(bytes.Split(source, []byte("\n"))), []byte("\n")), 0o644); err != nil {
		return exploration{}, err
	}
	return b.explore(path, "--win", game.win)
}

func isHeading(name string) func(line []byte) bool {
	return func(line []byte) bool { return string(bytes.TrimSpace(line)) == name }
}

// addClock ends an AWS game after 900 turns.
func addClock(lines [][]byte) [][]byte {
	endOfHighRules := slices.IndexFunc(lines, isHeading("CONDIZIONILOW"))
	return slices.Insert(lines, endOfHighRules, []byte("IF CTRGT 125 900 THEN MESS 1010 EXIT ENDIF"))
}

// addWeights makes each object of an AWS game weigh 1, and lets the player carry 12.
func addWeights(lines [][]byte) [][]byte {
	const limitLine, weightField, fields = 17, 3, 8
	lines[limitLine] = []byte("12")
	first := 0
	for i, line := range lines {
		if isHeading("OGGETTI")(line) {
			first = i + 1
		}
	}
	objects := lines[first : first+slices.IndexFunc(lines[first:], isHeading("FINEDATI"))]
	for i := weightField; i < len(objects); i += fields {
		objects[i] = []byte("1")
	}
	return lines
}

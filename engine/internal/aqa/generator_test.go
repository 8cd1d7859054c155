package aqa

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"awstest/internal/machine"
	"awstest/internal/randomgames"
)

// loadedDice gives the draws that it is told to, then the lowest, and notes the other ways that those could go.
type loadedDice struct {
	*machine.Row
	draws  []int
	used   int
	others [][]int
}

func (d *loadedDice) Draw(lo, hi int) int {
	if d.used == len(d.draws) {
		for x := lo + 1; x <= hi; x++ {
			d.others = append(d.others, append(slices.Clone(d.draws), x))
		}
		d.draws = append(d.draws, lo)
	}
	d.used++
	return d.draws[d.used-1]
}

type situation struct {
	values []int
	at     machine.Point
}

// outcomes returns what each offered input and each draw makes of a situation.
func outcomes(g *game, from situation) (next []situation) {
	row := machine.NewRow(&g.world)
	for command := range g.world.Variables[commandVar].Values.Intersect(machine.Range(g.expected(from.at))).All() {
		for pending := [][]int{nil}; len(pending) > 0; pending = pending[1:] {
			copy(row.Values, from.values)
			row.Set(commandVar, command)
			dice := &loadedDice{Row: row, draws: pending[0]}
			at := g.Step(dice, from.at)
			for at.MidTurn() {
				at = g.Step(dice, at)
			}
			pending = append(pending, dice.others...)
			if at != from.at || !slices.Equal(row.Values, from.values) {
				next = append(next, situation{slices.Clone(row.Values), at})
			}
		}
	}
	return next
}

// census counts a game's situations, and those from which it can be won.
func census(g *game) (all, winnable int) {
	p := start(g)
	found := []situation{{p.Row.Values, p.At}}
	numbers, before := map[string]int{fmt.Sprint(found[0]): 0}, map[int][]int{}
	var winning []int
	for i := 0; i < len(found); i++ {
		for _, next := range outcomes(g, found[i]) {
			if next.at.Stop == machine.Exit {
				winning = append(winning, i)
			} else if next.at.Waiting() {
				key := fmt.Sprint(next)
				if _, seen := numbers[key]; !seen {
					numbers[key], found = len(found), append(found, next)
				}
				before[numbers[key]] = append(before[numbers[key]], i)
			}
		}
	}
	wins := map[int]bool{}
	for ; len(winning) > 0; winning = winning[1:] {
		if i := winning[0]; !wins[i] {
			wins[i], winning = true, append(winning, before[i]...)
		}
	}
	return len(found), len(wins)
}

// The explorer's property test is worth little unless the games are of every kind.
func TestRandomGamesAreSmallAndVaried(t *testing.T) {
	const games = 60
	var hopeless, treacherous, safe int
	for seed := range uint64(games) {
		random := randomgames.AQA(rand.New(rand.NewPCG(seed, 0)))
		g, err := load(random.Main, []byte(random.Files[random.Main]))
		if err != nil {
			t.Fatal(err)
		}
		switch all, winnable := census(g); {
		case all > 5000:
			t.Errorf("seed %d has %d states", seed, all)
		case winnable == 0:
			hopeless++
		case winnable < all:
			treacherous++
		default:
			safe++
		}
	}
	t.Logf("%d cannot be won, %d have traps and %d have none", hopeless, treacherous, safe)
	if min(hopeless, treacherous, safe) < games/10 {
		t.Error("one kind of game is rare")
	}
}

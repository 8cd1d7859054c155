package wander

import (
	"encoding/json"
	"strconv"
	"strings"

	"awstest/internal/machine"
)

// This file writes the state of a game as the original program's traces have it.

// Trace implements [machine.Game].
func (g *game) Trace(s machine.State, at machine.Point) ([]byte, error) {
	t := g.resume(s, at)
	inventory := []string{}
	for _, o := range t.objectsInOrder() {
		if s.In(o.place, carried, carried) {
			inventory = append(inventory, g.words.entries[o.word].text)
		}
	}
	variables, states := numberedValues{}, numberedValues{}
	for n := range curLoc {
		variables = append(variables, [2]int{n, s.Get(machine.Var(n))})
	}
	for _, l := range g.locations {
		states = append(states, [2]int{l.number, s.Get(l.state)})
	}
	return json.Marshal(struct {
		Inventory []string       `json:"inventory"`
		Variables numberedValues `json:"variables"`
		States    numberedValues `json:"states"`
	}{inventory, variables, states})
}

// numberedValues is a JSON object of the values that are not 0, in the order of their numbers.
type numberedValues [][2]int

func (values numberedValues) MarshalJSON() ([]byte, error) {
	var members []string
	for _, pair := range values {
		if pair[1] != 0 {
			members = append(members, `"`+strconv.Itoa(pair[0])+`":`+strconv.Itoa(pair[1]))
		}
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

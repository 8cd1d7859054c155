package project

import (
	"fmt"
	"testing"

	"awstest/engine"
	"awstest/internal/machine"
)

var namedWorld = &machine.World{Variables: []machine.Variable{
	{Noun: "counter", Key: "1", Name: "counter 1"},
	{Noun: "status", Key: "door", Name: `the status of "door"`},
}}

func TestMarkPutsNamesInSentences(t *testing.T) {
	game := &Game{Names: map[string]string{"oil": "Counter  1", "gate": `status "Door"`}}
	if err := game.resolveNames(namedWorld); err != nil {
		t.Fatal(err)
	}
	same(t, game.Names, map[string]string{"oil": "counter 1", "gate": "status door"})
	related := []engine.Related{{Message: `the status of "door" is shut`}}
	list := []engine.Finding{{ID: "x-1", Message: "counter 1, not counter 12", Resource: "counter 1", Related: related}}
	for range 2 {
		game.Mark(list)
		same(t, list[0].Message, `"oil" (counter 1), not counter 12`)
		same(t, list[0].Related[0].Message, `"gate" (the status of "door") is shut`)
	}
	got := []string{list[0].ID, list[0].Resource, related[0].Message}
	same(t, got, []string{"x-1", "counter 1", `the status of "door" is shut`})
}

func TestANameMustStandForAVariable(t *testing.T) {
	enter(t, "version: 1\ngames:\n  a.aws:\n    names:\n      oil: counter 2\n", "a.aws")
	same(t, fmt.Sprint(settingsOf(t, "a.aws").resolveNames(namedWorld)),
		Name+`:5: "oil" stands for "counter 2", which this game does not have; write it like counter 1 or status door`)
}

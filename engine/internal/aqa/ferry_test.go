package aqa

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"awstest/internal/files"
	"awstest/internal/machine"
	"awstest/internal/text"
)

var update = flag.Bool("update", false, "rewrite the example game from its tables")

const (
	examples  = "../../../testdata/aqa/"
	ferryPath = examples + "ferry.gme"
)

// The positions of the ferry's places.
const (
	quay = 1 + iota
	inn
	loft
	cellar
	boathouse
	ferryDeck
)

const ferryman = 1002

// ferry returns the tables of The Last Ferry, the example game. It can be won,
// or lost for good by leaving either side without a die before the key is won.
//
// The file testdata/aqa/ferry.gme is built from these tables. After editing them, run
//
//	go test ./engine/internal/aqa -run Example -update
func ferry() *tables {
	const north, east, south, west, up, down = 0, 1, 2, 3, 4, 5
	type exits = [len(directions)]int
	return &tables{
		characters: []character{
			{id: carried, name: "me", location: quay, description: "You are wet and a long way from home."},
			{id: ferryman, name: "ferryman",
				location: inn, description: "He will not row tonight, but he will bet anything that he owns."},
		},
		places: []place{
			{id: quay, exits: exits{north: inn},
				description: "You are on the quay.  An inn stands to the north, and a tarred door leads east."},
			{id: inn, exits: exits{south: quay, up: loft},
				description: "You are in the taproom.  The ferryman sits by the fire.  A ladder goes up, " +
					"a hatch goes down, and the quay is south."},
			{id: loft, exits: exits{down: inn},
				description: "You are in the net loft.  A telescope points across the river, and the ladder goes down."},
			{id: cellar,
				description: "You are in the beer cellar.  There is a crate in the corner and a hatch above you."},
			{id: boathouse, exits: exits{down: ferryDeck},
				description: "You are in the boathouse.  The ferry rocks below you, and the tarred door is west."},
			{id: ferryDeck, exits: exits{up: boathouse},
				description: "You are on the ferry.  One pull on the oar would take you home."},
		},
		items: []item{
			{id: 2001, name: "tarred door", location: quay, status: "locked", commands: "open,close",
				results: "east,5;east,0", description: "It has a large iron lock."},
			{id: 12001, name: "tarred door", location: boathouse, status: "locked", commands: "open,close",
				results: "west,1;west,0", description: "It has a large iron lock."},
			{id: 2002, name: "hatch", location: inn, status: "close", commands: "open,close", results: "down,4;down,0",
				description: "It smells of beer."},
			{id: 12002, name: "hatch", location: cellar, status: "close", commands: "open,close", results: "up,2;up,0",
				description: "Firelight shows through it."},
			{id: 2003, name: "ticket", location: carried, status: "gettable,tiny", commands: "read,get",
				results: "say,One crossing. Not valid after dark", description: "It is damp."},
			{id: 2004, name: "telescope", location: loft, status: "usable,large", commands: "use,get",
				results: "say,You can see your own chimney;say,It is bolted down", description: "It is made of brass."},
			{id: 2005, name: "diary", location: loft, status: "gettable,small", commands: "read,get",
				results:     "say,I hid my crooked die in the cellar. It never loses",
				description: "It is the landlord's."},
			{id: 2006, name: "crate", location: cellar, status: "container,large", commands: "move",
				results: "say,Something rattles inside", description: "It has no lid."},
			{id: 2007, name: "crooked die", location: 2006, status: "gettable,tiny", commands: "use,get",
				results: "roll,X,Y", description: "It falls between any two numbers that you name."},
			{id: 2008, name: "pipe", location: ferryman, status: "gettable,small", commands: "get", results: "n/a",
				description: "It has gone out."},
			{id: 2009, name: "iron key", location: ferryman, status: "gettable,tiny", commands: "use,get",
				results: "lockunlock,2001", description: "It has tar on it."},
			{id: 2010, name: "bone die", location: ferryman, status: "gettable,tiny", commands: "use,get",
				results: "roll,1,6", description: "It is an honest one."},
			{id: 2011, name: "oar", location: ferryDeck, status: "gettable,large", commands: "get", results: "win",
				description: "It is worn smooth."},
		},
	}
}

func TestExampleIsBuiltFromItsTables(t *testing.T) {
	want := encode(ferry(), pascal)
	if *update {
		if err := files.Write(ferryPath, want); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(ferryPath); err != nil || !bytes.Equal(got, want) {
		t.Fatalf("%s is not what its tables give (%v); run this test with -update", ferryPath, err)
	}
}

func TestExampleSolutionWins(t *testing.T) {
	solution, err := text.Read(examples + "solution.txt")
	if err != nil {
		t.Fatal(err)
	}
	p := start(mustLoad(t, ferry()))
	for _, line := range text.Lines(solution) {
		if line[0] != '#' {
			p.Enter(line)
		}
	}
	if p.At.Stop != machine.Exit || p.Output() != "\n"+winText+"\n\n" {
		t.Errorf("the solution stops at %+v, after %q", p.At, p.Output())
	}
}

package aqa

import (
	"slices"
	"strings"
	"testing"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// atTheTable starts the player beside the ferryman, with the crooked die.
func atTheTable(t *tables) { t.characters[0].location, t.item(2007).location = inn, carried }

func withKey(t *tables) { t.item(2009).location = carried }

func TestReplies(t *testing.T) {
	for _, c := range []struct {
		name  string
		edit  func(*tables)
		draws []int
		lines string // cut at "/"
		want  string // the last reply, with its white space folded
	}{
		{name: "unknown verb", lines: "Dance well", want: "Sorry, you don't know how to dance."},
		{name: "leading space", lines: " go north", want: "Sorry, you don't know how to ."},
		{name: "trailing space", lines: "go north ", want: "You are not able to go in that direction."},
		{name: "a lone word is its own noun", lines: "say", want: "say"},
		{name: "only A to Z are lowered", lines: "SAY  ÉTÉ", want: "ÉtÉ"},
		{name: "floor", lines: "go north/go up",
			want: text.Fold(ferry().places[loft-1].description) + " On the floor there is: diary."},
		{name: "inventory", lines: "examine inventory", want: "You are currently carrying the following items: ticket"},
		{name: "the player is always here", lines: "go north/examine me",
			want: "You are wet and a long way from home."},
		{name: "absent character", lines: "examine ferryman", want: "You cannot find ferryman to look at."},
		{name: "container", lines: "go north/open hatch/go down/examine crate",
			want: "It has no lid. It contains: crooked die."},
		{name: "emptied container", lines: "go north/open hatch/go down/get crooked die/examine crate",
			want: "It has no lid. It contains: nothing."},
		{name: "contents cannot be used", lines: "go north/open hatch/go down/use crooked die",
			want: "You can't use that!"},
		{name: "far side of a door", lines: "go north/open hatch/go down/examine hatch",
			want: "You cannot find hatch to look at."},
		{name: "get twice", lines: "get ticket", want: "You have already got that!"},
		{name: "get from afar", lines: "get crate", want: "You can't get crate."},
		{name: "get from a character", lines: "go north/get pipe", want: "You can't find pipe."},
		{name: "get a fixture", lines: "go north/go up/get telescope", want: "It is bolted down"},
		{name: "use a fixture", lines: "go north/go up/use telescope", want: "You can see your own chimney"},
		{name: "move what is carried", lines: "move ticket", want: "You can't find ticket."},
		{name: "read what has no text", lines: "read oar", want: "You can't read oar."},
		{name: "locked", lines: "close tarred door", want: "You can't do that, it is locked."},
		{name: "already", lines: "go north/close hatch", want: "It already is."},
		{name: "lock again", edit: withKey, lines: "use iron key/use iron key", want: "tarred door now locked."},
		{name: "lock an open door", edit: withKey, lines: "use iron key/open tarred door/use iron key",
			want: "tarred door is open so can't be locked."},
		{name: "key elsewhere", edit: withKey, lines: "go north/use iron key",
			want: "Can't use that key in this location."},
		{
			name: "closing clears only the near exit", edit: withKey,
			lines: "use iron key/open tarred door/go east/close tarred door/use iron key/go west",
			want:  "You are not able to go in that direction.",
		},
		{
			name: "a message stops at a comma", edit: func(t *tables) { t.item(2003).results = "say,Well, well" },
			lines: "read ticket", want: "Well",
		},
		{
			name: "use borrows a result", edit: func(t *tables) { t.item(2003).results = "say,First;say,Second" },
			lines: "use ticket", want: "Second",
		},
		{
			name:  "opening replaces the whole status",
			edit:  func(t *tables) { t.item(2001).status = "container,locked" },
			lines: "open tarred door/examine tarred door", want: "It has a large iron lock. The door is open.",
		},
		{
			name:  "a harmless soldier",
			edit:  func(t *tables) { t.item(2006).name, t.item(2006).results = "soldier", "n/a" },
			lines: "move soldier", want: "You can't find soldier.",
		},
		{name: "no die", lines: "go north/playdice ferryman", want: "You can't play a dice game."},
		{name: "playing alone", edit: atTheTable, lines: "playdice me", want: "You can't play a dice game."},
		{name: "roll", edit: atTheTable, draws: []int{3}, lines: "use crooked die/2/4", want: "You have rolled a 3"},
		{name: "minimum out of range", edit: atTheTable, lines: "use crooked die/0", want: "Enter minimum:"},
		{name: "maximum below minimum", edit: atTheTable, lines: "use crooked die/4/3", want: "Enter maximum:"},
		{name: "a blank answer is skipped", edit: atTheTable, lines: "use crooked die/", want: ""},
		{name: "a word is no answer", edit: atTheTable, lines: "use crooked die/quit", want: "Enter minimum:"},
		{name: "draw", edit: atTheTable, draws: []int{6, 6}, lines: "playdice ferryman/6/6",
			want: "You rolled a 6. They rolled a 6. Draw!"},
		{
			name: "the last prize is not listed", edit: atTheTable, draws: []int{6, 2}, lines: "playdice ferryman/6/6",
			want: "You rolled a 6. They rolled a 2. You win! Which item do you want to take? They have: pipe, iron key.",
		},
		{name: "but it can be had", edit: atTheTable, draws: []int{6, 2}, lines: "playdice ferryman/6/6/bone die",
			want: "You have that now."},
		{name: "a prize is not lowered", edit: atTheTable, draws: []int{6, 2}, lines: "playdice ferryman/6/6/Pipe",
			want: stock[textNoPrize]},
		{
			name: "forfeit", edit: atTheTable, draws: []int{1, 2, 1}, lines: "playdice ferryman/1/1",
			want: "You rolled a 1. They rolled a 2. You lose! They have taken your crooked die.",
		},
		{
			name: "the player sets the opponent's die too", draws: []int{2, 1},
			edit:  func(t *tables) { atTheTable(t); t.item(2010).results, t.item(2008).location = "roll,1,Y", quay },
			lines: "playdice ferryman/2/2/1",
			want:  "They rolled a 1. You win! Which item do you want to take? They have: iron key.",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := start(mustLoad(t, edited(c.edit)), c.draws...)
			p.Enter(strings.Split(c.lines, "/")...)
			if got := text.Fold(p.Output()); got != c.want || p.Row.Log.Err != nil {
				t.Errorf("got %q (%v), want %q", got, p.Row.Log.Err, c.want)
			}
		})
	}
}

func TestEchoesReachNoGoal(t *testing.T) {
	g := mustLoad(t, ferry())
	goal, err := machine.ParseGoal(g.World(), "text:won the game")
	if err != nil || goal.Computed() {
		t.Fatalf("the win is not a fixed text: %v", err)
	}
	for _, verb := range verbs {
		p := start(g)
		p.Enter(verb + " won the game")
		if goal.Reached(&p.Row.Log) {
			t.Errorf("%s reaches the goal: %q", verb, p.Output())
		}
	}
}

func TestReasons(t *testing.T) {
	for lines, want := range map[string]string{
		"use iron key":               `"iron key" is held by "ferryman", and must be carried since its status lacks usable`,
		"open tarred door":           `"tarred door" has the status locked`,
		"read diary":                 `"diary" is in Net loft`,
		"get crooked die":            `"crooked die" is inside "crate"`,
		"go east":                    "no exit is open east",
		"playdice ferryman":          `"ferryman" is not here`,
		"go north/playdice ferryman": "the player carries no die",
	} {
		p := start(mustLoad(t, ferry()))
		p.Enter(strings.Split(lines, "/")...)
		if misses := p.Row.Log.Misses; len(misses) != 1 || misses[0].Test != want {
			t.Errorf("%s: got %v, want %s", lines, misses, want)
		}
	}
}

func TestDepartingFromPascalIsReported(t *testing.T) {
	p := start(mustLoad(t, edited(atTheTable)))
	p.Enter("use crooked die", "six")
	if len(p.Row.Log.Warnings) != 1 {
		t.Errorf("the warnings are %q", p.Row.Log.Warnings)
	}
}

func TestADoorIsOneObjectWithOneStatus(t *testing.T) {
	g := mustLoad(t, ferry())
	object, err := g.world.FindObject("hatch")
	if err != nil {
		t.Fatal(err)
	}
	p := start(g)
	for _, c := range []struct {
		line   string
		where  machine.Whereabouts
		status string
	}{
		{"wait", machine.Elsewhere, "close"}, {"go north", machine.Here, "close"}, {"open hatch", machine.Here, "open"},
		{"go down", machine.Here, "open"}, {"close hatch", machine.Here, "close"},
	} {
		p.Enter(c.line)
		v, err := g.world.FindVariable("status", "hatch")
		if err != nil {
			t.Fatal(err)
		}
		where, status := g.Where(p.Row, p.At, object), g.world.Variables[v].Show(p.Row.Values[v])
		if where != c.where || status != c.status {
			t.Errorf("after %q the hatch is %d and %s", c.line, where, status)
		}
	}
}

func TestAGivenFixtureCanBeLost(t *testing.T) {
	g := mustLoad(t, edited(atTheTable))
	p := start(g, 1, 2, 1)
	object, _ := g.world.FindObject("telescope")
	g.Give(p.Row, object)
	p.Enter("playdice ferryman", "1", "1")
	if !strings.Contains(p.Output(), "taken your telescope") {
		t.Errorf("got %q", p.Output())
	}
}

func TestMeanings(t *testing.T) {
	g := mustLoad(t, ferry())
	var got []string
	for command := range g.Meanings("Key")[0].Values.All() {
		got = append(got, g.spell(command))
	}
	if want := []string{
		"get iron key", "use iron key", "move iron key", "examine iron key", "iron key",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := g.Meanings("ke"); got != nil {
		t.Errorf("part of a word means %v", got)
	}
}

func TestTitles(t *testing.T) {
	for description, want := range map[string]string{
		"You are in a guardroom.  It is cold.": "Guardroom",
		"You are standing on the roof":         "Roof",
		"Mist, and more mist. It is 2.5 m up.": "Mist, and more mist",
		"":                                     "Place 3",
	} {
		if got := title(description, 3); got != want {
			t.Errorf("%q: got %q, want %q", description, got, want)
		}
	}
}

func TestScenes(t *testing.T) {
	taproom := mustLoad(t, ferry()).Scenes()[inn-1]
	for word, want := range map[string]machine.Reply{
		"ferryman": machine.OwnReply, "hatch": machine.OwnReply, "oar": machine.DefaultReply,
		"south": machine.OtherWord, "fire": machine.UnknownWord,
	} {
		if got := taproom.Examine(word); got != want {
			t.Errorf("%s: got %d, want %d", word, got, want)
		}
	}
}

func TestASilentTurnAllocatesNothing(t *testing.T) {
	p := start(mustLoad(t, edited(atTheTable)))
	p.Row.Detail = machine.Silent
	initial, at := slices.Clone(p.Row.Values), p.At
	if n := testing.AllocsPerRun(20, func() {
		copy(p.Row.Values, initial)
		p.At = at
		p.Enter("open hatch", "go down", "examine crate", "get unicorn", "go up", "playdice ferryman", "1", "1")
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

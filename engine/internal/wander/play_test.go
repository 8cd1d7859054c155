package wander_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/internal/randomgames"
)

func TestPlay(t *testing.T) {
	const hall, lamp = "#1 Hall\n", " words\nlamp 0 1\n\n"
	for _, c := range []struct{ name, misc, wrld, input, want string }{
		{"CUR_LOC moves the player",
			" post\n back v=CUR_LOC.%PREV_LOC% m=%CUR_LOC%\n", hall + " n 2\n#2 Den\n \n", "n\nback", "1\nHall\n"},
		{"initialize restarts", "", hall + " x s=1.1\n#1.1 Changed\nLong.\n", "x\ninitialize w", "\n"},
		{"a list-only text gives way to the next entry",
			" words\nIt\\ purrs 0 1 24\ncat 1\n", hall, "take cat\ndrop cat", "cat dropped.\n"},
		{"taking twice", lamp, hall, "take lamp\ntake lamp", "You're already carrying the lamp!\n"},
		{"no action line means no actions", "", hall + " n 2\n#2 Den\n", "n\nn", "You can't do that here.\n"},
		{"a word is unknown until its location is loaded",
			"", hall + " n 2\n#2 Den\n jump 1\n", "jump", "I don't understand \"jump\" ...\n"},
		{"old actions last until a description", "", hall + " x 2 ,,,\n y m=Old\n#2 Den\n", "x\ny", "Old\n\n"},
		{"objects are listed in the order in which they were met",
			"", hall + " n 2\n s 3\n#2 A\n s 1 o+pin@1\n#3 B\n n 1 o+cup@1\n", "s;n;n\ns",
			"Hall\nThere is a cup here.\nThere is a pin here.\n"},
		{"variables wrap at 32 bits", "", hall + " x v=1.2147483647 v+1.1 m=%1%\n", "x", "-2147483648\nHall\n"},
		{"states wrap at 8 bits", "", hall + " x s=2.127 s+2.1\n y s?2.-128 m=Yes\n", "x\ny", "Yes\nHall\n"},
		{"a global destination is compiled at the start",
			" vars\n5 2\n\n post\n go %5%\n x v=5.1\n", hall + "#2 Den\nDen.\n", "x\ngo", "Den.\n\n"},
		{"a variable can hold an object", lamp, hall + " x v=5.lamp t+%5%\n",
			"x\ninventory", "You are carrying a lamp\n"},
		{"each pattern is an action", "", hall + " a|b ,,, m=Hit\n", "a b", "Hit\nHit\nYou can't do that now.\n"},
		{"a later section replaces the earlier", " pre\n x m=One\n\n pre\n x m=Two\n", hall, "x", "Two\nHall\n"},
		{"a lone percent sign prints", "", hall + " x m=5%\n", "x", "5%\nHall\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := play(t, start(t, write(t, c.misc, c.wrld), engine.Setup{}), c.input).Output; got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestFaultsNameTheAction(t *testing.T) {
	for action, want := range map[string]string{
		"v/1.%2%":        "w.wrld:2: division by zero",
		"9":              "w.wrld:2: location 9 is not defined",
		"v=LOC_VIEW.9":   "w.wrld:2: location 9 is not defined",
		"v=100.-4":       "w.wrld:2: location -4 is not defined",
		"v?300.1":        "w.wrld:2: there is no variable 300",
		"v=1.-1 v=%1%.2": "w.wrld:2: there is no variable -1",
		"s=1.2":          "w.wrld:2: location 1 has no block for the state",
	} {
		turn := play(t, start(t, write(t, "", "#1.0 Hall\n x "+action+"\n"), engine.Setup{}), "x")
		requireIn(t, turn.Fault, want)
	}
}

func TestStartFromSavedGame(t *testing.T) {
	setup := engine.Setup{SaveFolder: t.TempDir()}
	play(t, start(t, mill+".wrld", setup), "n;take lamp;save\nup;save ../loft")
	for file, room := range map[string]string{"": "2", "../loft": "3"} {
		p, err := open(t, mill+".misc").Restore(setup, file)
		if err != nil {
			t.Fatal(err)
		}
		requireIn(t, p.Last().Output, "and a storm lantern")
		if got := p.Last().Room.String(); got != room {
			t.Errorf("%q restores to location %s, want %s", file, got, room)
		}
	}
	if saved, _ := os.ReadDir(setup.SaveFolder); len(saved) != 2 {
		t.Errorf("the folder holds %d saves, want both", len(saved))
	}
	if _, err := open(t, mill+".misc").Restore(setup, "none"); err == nil {
		t.Error("starting from a missing save succeeded")
	}
}

func TestOtherWorlds(t *testing.T) {
	files := map[string]string{
		"in/a.misc": "A.\n words\nlamp 0 -1\nrock 0 1\n",
		"in/a.wrld": "#1 Here\n leap w=b v=7.4 m=Whoosh\n flee w=../out\n",
		"in/B.MISC": "B.\n words\ncoin 0 1\n\n vars\n8 2\n", "in/b.wrld": "#1\nOver there, %7% and %8%.\n",
		"out.misc": "Out.\n", "out.wrld": "#1\nOutside.\n",
	}
	path := randomgames.Game{Files: files, Main: "in/a.wrld"}.Write(t)
	p := start(t, path, engine.Setup{})
	if got, want := play(t, p, "leap").Output, "Whoosh\nOver there, 4 and 2.\n\nThere is a coin here.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	requireIn(t, play(t, p, "take coin;drop lamp;take rock").Output, "Done\nlamp dropped.\nCan't take rock\n")
	requireIn(t, play(t, p, "init a;inventory").Output, "a coin")

	outside := filepath.Join(filepath.Dir(path), "..", "out")
	for _, extension := range []string{".misc", ".wrld"} {
		// Where links cannot be made, the name is merely missing.
		_ = os.Symlink(outside+extension, filepath.Join(filepath.Dir(path), "link"+extension))
	}
	for _, command := range []string{"flee", "init ../out", "init " + outside, "init link", "init none", "init"} {
		if got := play(t, start(t, path, engine.Setup{}), command).Output; !strings.HasPrefix(got,
			"Can't open miscfile ") || strings.Contains(got, "Outside") {
			t.Errorf("%q printed %q", command, got)
		}
	}
}

func TestGoalsInText(t *testing.T) {
	path := write(t, "", "#1 Hall\n x 2 m=\"You score %1% and are a champion.\"\n#2 Den\nA snug den.\n")
	for _, goal := range []string{"text:are a champion", "text:You score", "text:snug den"} {
		if p := start(t, path, engine.Setup{Win: goal}); !play(t, p, "x").Won {
			t.Errorf("%s was not reached", goal)
		}
	}
}

package aws

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"awstest/internal/machine"
)

// decisionCases hold conditions that are true and false after "bob push red lamp door gently",
// in the hall on turn 1, with the lamp carried, the hat worn, marker 5 set and counter 5 at 7.
var decisionCases = []struct{ yes, no string }{
	{"VERB 5", "VERB 6"}, {"VBNOEQ 5", "VBNOEQ 0"}, {"VBNOGT 4", "VBNOGT 5"}, {"VBNOLT 6", "VBNOLT 5"},
	{"NOUN 1", "NOUN 9"}, {"NO1EQ 1", "NO1EQ 9"}, {"NO1GT 0", "NO1GT 1"}, {"NO1LT 2", "NO1LT 1"},
	{"NO2EQ 9", "NO2EQ 1"}, {"NO2GT 8", "NO2GT 9"}, {"NO2LT 10", "NO2LT 9"},
	{"ADVE 7", "ADVE 8"}, {"ADVEEQ 7", "ADVEEQ 0"}, {"ADVEGT 6", "ADVEGT 7"}, {"ADVELT 8", "ADVELT 7"},
	{"ADJE 8", "ADJE 7"}, {"ADJEEQ 8", "ADJEEQ 0"}, {"ADJEGT 7", "ADJEGT 8"}, {"ADJELT 9", "ADJELT 8"},
	{"ACTOR 30", "ACTOR 1"}, {"ACTOREQ 30", "ACTOREQ 0"}, {"ACTORGT 29", "ACTORGT 30"}, {"ACTORLT 31", "ACTORLT 30"},
	{"AT 1", "AT 2"}, {"NOTAT 2", "NOTAT 1"}, {"ROOMEQ 1", "ROOMEQ 2"}, {"ROOMGT 0", "ROOMGT 1"}, {"ROOMLT 2", "ROOMLT 1"},
	{"SET? 5", "SET? 6"}, {"RES? 6", "RES? 5"}, {"SET? VBNO", "SET? 5 AND SET? CTR 122"},
	{"EQU? 5 7", "EQU? 5 8"}, {"NOTEQU? 5 8", "NOTEQU? 5 7"}, {"CTREQ 5 ADVENO", "CTREQ 5 ADJENO"}, {"CTRGT 5 6",
		"CTRGT 5 7"}, {"CTRLT 128 0", "CTRLT 5 7"},
	{"TURNEQ 1", "TURNEQ 2"}, {"TURNGT 0", "TURNGT 1"}, {"TURNLT 2", "TURNLT 1"},
	{"HERE 4", "HERE 1"}, {"NOTHERE 2", "NOTHERE 4"}, {"CARR NO1", "CARR 2"}, {"NOTCARR 2", "NOTCARR 1"},
	{"AVAI 1 AND AVAI 4", "AVAI 2 OR AVAI 3"}, {"NOTAVAI 2", "NOTAVAI 4"}, {"CARR 77", "HERE 77"},
	{"IN 3 2", "IN 3 1"}, {"NOTIN 3 1", "NOTIN 3 2"}, {"OBJLOCEQ 2 1600", "OBJLOCEQ 2 1500"}, {"OBJLOCGT 3 1",
		"OBJLOCGT 3 2"}, {"OBJLOCLT 3 3", "OBJLOCLT 3 2"},
	{"ISWEARING 2", "ISWEARING 1"}, {"ISNOTWEARING 1", "ISNOTWEARING 2"},
	{"ISWEARABLE 2", "ISWEARABLE 1"}, {"ISNOTWEARABLE 1", "ISNOTWEARABLE 2"}, {"ISWEREABLE 2",
		"ISWEREABLE 1"}, {"ISNOTWEREABLE 1", "ISNOTWEREABLE 2"},
	{"ISMOVABLE 3", "ISMOVABLE 4"}, {"ISNOTMOVABLE 4", "ISNOTMOVABLE 3"}, {"ISCARRSOME", "ISCARRNOTH"}, {"ISWEARSOME",
		"ISWEARNOTH"},
	{"CONNEQ 2 2 1", "CONNEQ 2 1 1"}, {"CONNGT 1 6 2", "CONNGT 1 6 3"}, {"CONNLT 1 1 3",
		"CONNLT 1 1 2"}, {"CONNEQ 77 1 2", "CONNGT 1 11 0"},
	{"CONNCORREQ 1 2", "CONNCORREQ 2 2"}, {"CONNCORRGT 6 2", "CONNCORRGT 6 3"}, {"CONNCORRLT 1 3", "CONNCORRLT 1 2"},
	{"WEIGEQ 3 50", "WEIGEQ 1 50"}, {"WEIGGT 3 49", "WEIGGT 3 50"}, {"WEIGLT 3 51", "WEIGLT 3 50"},
	{"PROB 41", "PROB 40"},
	{"VERB 5 OR VERB 6 AND NOUN 2 OR NOUN 1", "VERB 6 AND NOUN 2 OR NOUN 1"},
}

func TestDecisions(t *testing.T) {
	untested := maps.Clone(decisionForms)
	for _, c := range decisionCases {
		for condition, want := range map[string]string{c.yes: "one\n", c.no: "cannot\n"} {
			house := sketch{high: "IF THEN TO 1 1500 TO 2 1600 SET 5 CSET 5 7 ENDIF", low: "IF " + condition +
				" THEN MESS 1 WAIT ENDIF"}
			// Explaining tries the tests in another order, and must come to the same.
			for _, detail := range []machine.Detail{machine.WithText, machine.WithReasons} {
				if got := newPlayer(mustLoad(t, house.String()), detail,
					40).reply("bob push red lamp door gently"); got != want {
					t.Errorf("%s: got %q, want %q", condition, got, want)
				}
			}
			for word := range strings.FieldsSeq(condition) {
				delete(untested, word)
			}
		}
	}
	if len(untested) > 0 {
		t.Errorf("no case for %v", slices.Sorted(maps.Keys(untested)))
	}
}

func TestAbsentWords(t *testing.T) {
	for condition, holds := range map[string]bool{
		"VERB 0": true, "NOUN 0": true, "NO2EQ 0": true,
		"VBNOLT 5": true, "ADVELT 5": true, "ISCARRNOTH AND ISWEARNOTH": true,
		"NO1LT 5": false, "NO2LT 5": false, "NO1GT 7 OR NO1LT 5": true,
		"NO1LT 5 OR NO1GT 7": false, "NO2GT 7 OR NO2LT 5": false,
	} {
		got := sketch{low: "IF " + condition + " THEN MESS 1 WAIT ENDIF"}.play(t).reply("xyzzy")
		if (got == "one\n") != holds {
			t.Errorf("%s: got %q, want it to hold: %v", condition, got, holds)
		}
	}
}

func TestFunctions(t *testing.T) {
	untested := maps.Clone(functionForms)
	for function, want := range map[string]int{
		"VBNO": 5, "NO1": 1, "NO2": 9, "ADVENO": 7, "ADJENO": 8,
		"ACTORNO": 30, "CTR 122": 10000, "CTR 127": -1, "TURN": 1, "ROOM": 1,
		"CONN 3 5": 1, "CONNCORR 6": 3, "RAND 6": 4, "WEIG 3": 50, "OBJLOC 3": 2, "WEIG CONNCORR CONN 1 1": 2, "-12": -12,
	} {
		got := sketch{low: "IF THEN PRIN " + function + " WAIT ENDIF"}.play(t, 4).reply("bob push red lamp door gently")
		if got != fmt.Sprintln(want) {
			t.Errorf("%s: got %q, want %d", function, got, want)
		}
		delete(untested, strings.Fields(function)[0])
	}
	if len(untested) > 0 {
		t.Errorf("no case for %v", slices.Sorted(maps.Keys(untested)))
	}
}

const (
	hallView   = "Hall  A hall.\n\nHere:\nlamp\nhat\nstatue\nExits: n d \n"
	studyView  = "Study  A study.\n\nHere:\nanvil\nExits: s \n"
	cellarView = "Cellar  A cellar.\n\nExits: u \n"
	showTotals = " PRINNOLF CTR 118 PRINNOLF CTR 119 PRINNOLF CTR 120 PRIN CTR 124"
)

// actionCases hold actions that run in the hall, and what they print.
var actionCases = []struct{ actions, want string }{
	{"MESS 1 MESSNOLF 2 LF MESS 77 PRINNOLF 3 PRIN 4 OBJ 2", "one\ntwo\n\n34\nhat\n"},
	{"MESS 1036", "TAKE\n"},
	{"OKAY MESS 1", "Okay\n"},
	{"WAIT MESS 1", ""},
	{"PRESSKEY HOLD 2 PICT TEXT CLS SCRIPTON SCRIPTOFF COLOR 1 2 FCOLO 1 BCOLO 2 MESS 1", "one\n"},
	{"LOOK", hallView},
	{"RESE 124 LOOK", "Hall  A hall.\n\nHere:\nlamp\nhat\nstatue\n"},
	{"RESE 121 LOOK", ""},
	{"RESE 121 SET 122 LOOK", hallView},
	{"DESC 2 LIST 2 LIST 3", studyView + "Here:\nanvil\n"},
	{"CSET 1 5 INCR 1 ADDC 1 10 DECR 1 SUBC 1 3 PRIN CTR 1", "12\n"},
	{"DECR 1 PRIN CTR 1 CSET 1 2 SUBC 1 3 PRIN CTR 1 ADDC 1 -4 DECR 1 PRIN CTR 1", "0\n0\n-4\n"},
	{"CSET CTR 122 5 SET CTR 122 PRIN CTR CTR 122", "0\n"},
	{"GET 1" + showTotals + " DROP 1" + showTotals, "0121\n0000\n"},
	{"GET 3 MESS 1", "not here\n"}, {"GET 1 GET 1", "not here\n"}, {"GET 4", "fixed\n"},
	{"STRE 1 DIMENS 0 GET 1", "heavy\n"}, {"DIMENS 0 GET 1", "big\n"}, {"STRE 2 DIMENS 1 GET 1 MESS 1", "one\n"},
	{"GET 77 PRIN OBJLOC 1", "1500\n"},
	{"DROP 1 MESS 1", "not held\n"}, {"WEAR 2 DROP 2", "not held\n"},
	{"WEAR 2" + showTotals + " UNWEAR 2 PRIN OBJLOC 2" + showTotals, "1000\n1500\n0000\n"},
	{"WEAR 1", "cannot\n"}, {"WEAR 2 WEAR 2", "on already\n"}, {"UNWEAR 2", "cannot\n"},
	{"TO 1 1500" + showTotals + " DROP 1" + showTotals, "0000\n0-1-2-1\n"},
	{"INVE GET 1 WEAR 2 INVE", "Held:\nnothing\nHeld:\nlamp\n\nhat\n worn\n"},
	{"STRE 10 BRIN 3 GETALL LIST 1" + showTotals, "Here:\nanvil\nstatue\n0221\n"},
	{"GET 1 WEAR 2 DROPALL LIST 1" + showTotals, "Here:\nlamp\nstatue\n1000\n"},
	{"GETALL SENDALLROOM 3 LIST 3", "Here:\nlamp\nhat\n"},
	{"SWAP 1 3 PRIN OBJLOC 1 PRIN OBJLOC 3", "2\n1\n"},
	{"NORD PRIN ROOM", "1\n" + studyView}, {"BASSO", cellarView},
	{"SUD EST OVEST ALTO NORDEST NORDOVEST SUDEST SUDOVEST MESS 1", strings.Repeat("no way\n", 8) + "one\n"},
	{"SETCONN 1 10 3 SUDOVEST", cellarView}, {"SETCONN ROOM NO1 0 NORD", "no way\n"},
	{"GOTO 3 MESS 1", cellarView}, {"FIND 3", studyView}, {"GET 1 FIND 1", ""},
	{"GOTO 77", "Hall  A hall.\n\nExits: n d \n"},
	{"GET 1 SETCONN 1 1 0 NORD RESTART MESS 1", "no way\n" + hallView},
	{"GET 1 BASSO RESETALL MESS 1", "one\n" + hallView},
	{"SAVE GET 1 LOAD", hallView}, {"BASSO RAMSAVE NORD RAMLOAD", cellarView}, {"SAVE GET 1 RAMLOAD PRIN OBJLOC 1",
		"1500\n"},
	{"MESSNOLF 1 EXIT MESS 2", "one"}, {"MESSNOLF 1 QUIT MESS 2", "one"},
}

func TestActions(t *testing.T) {
	untested := maps.Clone(actionForms)
	for _, c := range actionCases {
		if got := (sketch{low: "IF THEN " + c.actions + " WAIT ENDIF"}).play(t).reply("push lamp"); got != c.want {
			t.Errorf("%s: got %q, want %q", c.actions, got, c.want)
		}
		for word := range strings.FieldsSeq(c.actions) {
			delete(untested, word)
		}
	}
	if len(untested) > 0 {
		t.Errorf("no case for %v", slices.Sorted(maps.Keys(untested)))
	}
}

func TestCycle(t *testing.T) {
	p := sketch{
		high:  "IF AT 2 AND NOUN 20 THEN MESS 2 ENDIF",
		low:   "IF NOUN 20 THEN NORD ENDIF\nIF VERB 5 THEN PRIN ROOM ENDIF",
		local: "1: IF VERB 5 THEN MESS 1 ENDIF\n2: IF VERB 5 THEN OKAY ENDIF",
	}.play(t)
	if got, want := string(p.Row.Log.Output), "House\nAuthor\nToday\nAbout\n\nAWS 3.0"+hallView+"\nready\n"; got != want {
		t.Errorf("opening: got %q, want %q", got, want)
	}
	for _, turn := range [][2]string{
		{"push north", "one\n1\ncannot\n" + studyView + "two\n\nready\n"},
		{"push then", "Okay\n\nwhat?\n\nready\n"},
		{"", "what?\n\n"},
	} {
		if got := p.Type(turn[0]); got != turn[1] {
			t.Errorf("%q: got %q, want %q", turn[0], got, turn[1])
		}
	}
}

func TestParser(t *testing.T) {
	house := sketch{low: "IF THEN PRINNOLF VBNO PRINNOLF NO1 PRINNOLF NO2 WAIT ENDIF",
		words: "LAMP|6|VERBO|L'ORA|5|NOME|CITTà|7|NOME|51|8|NOME"}
	for line, want := range map[string]string{
		"Take the LAMP": "110", "lamp hat door pull push": "519", "l'hat": "020",
		"l'ora": "000", "take lamp.": "100", "tak": "000", "città 51": "078",
	} {
		if got := house.play(t).reply(line); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestFaultsNameTheirRule(t *testing.T) {
	for _, c := range []struct{ high, fault string }{
		{"IF SET? 1 THEN WAIT ENDIF", machine.EndlessLoop},
		{"IF SET? 1 THEN INCR 1 ADDC 1 CTR 1 WAIT ENDIF", "a counter grows too large to hold"},
	} {
		p := sketch{high: c.high, low: "IF THEN SET 1 ENDIF"}.play(t)
		if p.Type(""); p.At.Stop != machine.Broken || p.Row.Log.Fault != c.fault || p.Row.Log.Culprit != 0 {
			t.Errorf("%s: got %q in rule %d", c.high, p.Row.Log.Fault, p.Row.Log.Culprit)
		}
	}
}

func TestWarnsWhereTheShippedGameDiffers(t *testing.T) {
	const moves = "IF NOUN 20 THEN NORD WAIT ENDIF\nIF NOUN 21 THEN SUD WAIT ENDIF\nIF VERB 5 THEN RESE 121 WAIT ENDIF"
	const threeVerbs = "IF VERB 1 OR VERB 2 OR VERB 3 AND NOUN 1 THEN WAIT ENDIF"
	for _, c := range []struct{ low, line, want string }{
		{moves, "push then north", ""},
		{moves, "push then north then south",
			"uses the exits of the last room described, Hall, so in the shipped game south from Study leads nowhere"},
		{moves, "north then south", ""},
		{threeVerbs, "drop hat", "house.aws:22: aws2c lets an OR escape its AND"},
		{threeVerbs, "drop lamp", ""},
		{threeVerbs, "examine hat", ""},
		{"IF NOUN 2 THEN WAIT ENDIF\n" + threeVerbs, "drop hat", ""},
		{"IF VERB 1 OR VERB 2 AND NOUN 1 OR NOUN 2 THEN WAIT ENDIF", "push hat", "on NOUN 2 whatever the verb"},
		{"IF VERB 1 AND ISMOVABLE NO1 THEN WAIT ENDIF", "take statue", "swaps ISMOVABLE"},
		{"IF VERB 1 AND ISMOVABLE NO1 THEN WAIT ENDIF", "take lamp", "swaps ISMOVABLE"},
		{"IF VERB 1 AND ISNOTMOVABLE NO1 THEN WAIT ENDIF", "push lamp", ""},
		{"IF VERB 1 THEN CLS ENDIF", "take", "cannot compile CLS"},
		{"IF THEN TO 3 1500 DROP 3 GET 1 ENDIF", "take", `refuses to take "lamp"`},
		{"IF THEN TO 1 1500 DROP 1 GET 1 ENDIF", "take", ""},
	} {
		p := sketch{low: c.low}.play(t)
		p.Type(c.line)
		if got := strings.Join(p.warnings(), "\n"); (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s\n%q: got %q, want %q", c.low, c.line, got, c.want)
		}
	}
}

func TestAssumptions(t *testing.T) {
	for low, want := range map[string]string{
		"IF VERB 1 THEN GETALL ENDIF":       "miscompile 1 rule (line 22)",
		"IF VERB 1 THEN RESE 121 SUD ENDIF": "In the dark",
		"IF VERB 1 THEN GET 1 SUD ENDIF":    "",
	} {
		if got := strings.Join(mustLoad(t, sketch{low: low}.String()).world.Assumptions,
			" "); (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", low, got, want)
		}
	}
}

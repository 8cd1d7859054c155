package aws

import (
	"strings"
	"testing"

	"awstest/internal/machine"
)

// Most of these cases are small forms of random games that were built with aws2c 1.9.7 and played on the result.

// Each game has a finding only once the change is made that lets play come to the difference.
func TestOnlyDifferencesThatPlayCanMeetAreReported(t *testing.T) {
	const (
		escape  = "IF VERB 5 OR VERB 6 AND NOUN 1 OR NOUN 2 AND "
		moves   = "IF VERB 4 THEN NORD WAIT ENDIF\n"
		darkens = "IF VERB 5 THEN RESE 121 GOTO 2 ENDIF\n"
		takes   = "IF VERB 1 THEN GET NO1 WAIT ENDIF\nIF VERB 2 THEN DROP NO1 WAIT ENDIF\n"
	)
	for name, c := range map[string]struct{ options, rules, from, to, finding string }{
		"a marker that is never set": {"", escape + "SET? 1 THEN MESS 1 ENDIF\nIF VERB 3 THEN RESE 1 ENDIF",
			"RESE", "SET", "OR escape"},
		"a counter that skips the value": {"", escape + "CTREQ 1 1 THEN MESS 1 ENDIF\nIF VERB 3 THEN CSET 1 2 LF ENDIF",
			"2 LF", "2 DECR 1", "OR escape"},
		"an object that cannot be taken": {"", takes + escape + "CARR 4 THEN MESS 1 ENDIF", "CARR 4", "CARR 1", "OR escape"},
		"an object that is never worn": {"", escape + "ISWEARING 1 THEN MESS 1 ENDIF\nIF VERB 3 THEN WEAR NO1 ENDIF",
			"ISWEARING 1", "ISWEARING 2", "OR escape"},
		"a room that is never entered": {"", moves + escape + "AT 3 THEN MESS 1 ENDIF", "NORD", "BASSO", "OR escape"},
		"an exit that never changes": {"", escape + "CONNEQ 1 1 0 THEN MESS 1 ENDIF\nIF VERB 3 THEN SETCONN 1 1 3 ENDIF",
			"1 1 3", "1 1 0", "OR escape"},
		"an object in another room": {"", moves + escape + "HERE 4 AND AT 2 THEN MESS 1 ENDIF",
			"HERE 4", "HERE 3", "OR escape"},
		"an ignored test that never passes": {"", "IF ROOMGT 3 OR AT 1 AND RES? 1 THEN MESS 1 ENDIF\n" + moves,
			"ROOMGT 3", "ROOMGT 1", "ignores ROOMGT 1"},
		"rules that answer first": {"", "IF VERB 5 AND RES? 1 THEN WAIT ENDIF\nIF VERB 6 THEN WAIT ENDIF\n" +
			"IF VERB 5 OR VERB 6 THEN GETALL ENDIF", "6 THEN WAIT", "6 THEN SET 1 WAIT", "GETALL"},
		"words that an earlier rule takes": {"", "IF VERB 5 OR VERB 6 THEN WAIT ENDIF\n" +
			"IF VERB 5 OR VERB 6 OR VERB 3 AND NOUN 1 THEN MESS 1 ENDIF", "6 THEN WAIT", "2 THEN WAIT", "OR escape"},
		"an action that always fails first": {"", "IF VERB 5 THEN WEAR 1 PRIN CTR 1 ENDIF", "WEAR 1", "WEAR 2", "PRIN"},
		"darkness that never comes": {"", moves + "IF VERB 5 AND CARR 1 THEN RESE 121 ENDIF",
			"CARR", "HERE", "darkness"},
		"moves refused in the dark": {"", darkens + "IF VERB 4 AND RES? 121 THEN WAIT ENDIF\n" + moves,
			"RES? 121", "RES? 121 AND HERE 1", "darkness"},
		"light that comes in time": {"", darkens + "IF VERB 6 THEN SET 121 WAIT ENDIF\n" +
			"IF VERB 4 AND RES? 121 THEN WAIT ENDIF\n" + moves, "SET 121 WAIT", "SET 121 SUD WAIT", "darkness"},
		"a dark room that is guarded": {"", darkens + "IF VERB 4 AND AT 2 THEN SET 121 GOTO 1 ENDIF\n" + moves,
			"SET 121 GOTO", "GOTO", "darkness"},
		"a description that is not skipped": {"", moves + "IF VERB 5 THEN SET 120 NORD WAIT ENDIF",
			"SET 120 NORD", "NORD SET 120", "SET 120 after a move"},
		"a description that comes after all": {"", moves + "IF VERB 5 THEN NORD SET 120 GOTO 3 ENDIF",
			"GOTO 3", "WAIT", "SET 120 after a move"},
		"a skipped description of no room": {"", moves + "IF VERB 5 AND AT 2 THEN NORD SET 120 WAIT ENDIF",
			"AT 2", "AT 1", "SET 120 after a move"},
		"a weight that nothing has":  {"-w", takes + "IF CTREQ 120 1 THEN MESS 1 ENDIF", "120 1", "120 2", "counter 120"},
		"a gift that is never given": {"", takes + "IF VERB 5 AND SET? 1 THEN TO 3 1500 ENDIF", "SET?", "RES?", "negative"},
		"a counted gift": {"", takes + "IF VERB 5 AND NOTCARR 1 THEN TO 1 1500 ADDC 120 2 INCR 124 ENDIF",
			" INCR 124", "", "negative"},
		"a total that a rule lowers":   {"", takes + "IF VERB 5 THEN ADDC 120 9 ENDIF", "120 9", "120 -9", "ADDC 120 -9 can"},
		"a text that is never printed": {"", "IF VERB 5 AND SET? 1 THEN MESS 3 ENDIF", "SET?", "RES?", "backslash"},
	} {
		house := sketch{low: c.rules, messages: `3|a\tb`}
		expectShipped(t, name, ship(t, house.String(), c.options), "", "", "")
		house.low = strings.Replace(c.rules, c.from, c.to, 1)
		expectShipped(t, name+", changed", ship(t, house.String(), c.options), c.finding, "", "")
	}
}

func TestWhatIsCarriedAtTheStartCountsTowardsNoLimit(t *testing.T) {
	for place, finding := range map[string]string{"1500": "", "1": "checks no weight"} {
		house := sketch{
			maxWeight: 2, objects: "5||cloak|2|0|" + place + "|FALSE|FALSE", words: "CLOAK|5|NOME",
			low: "IF VERB 1 THEN GET NO1 WAIT ENDIF\nIF VERB 2 THEN DROP NO1 WAIT ENDIF",
		}
		expectShipped(t, place, ship(t, house.String(), "-w"), finding, "", "")
	}
}

func TestAFindingSaysWhenTheConditionGoesWrong(t *testing.T) {
	house := sketch{low: "IF VERB 5 AND ACTOR 30 OR HERE 1 AND RES? 1 AND AT 1 THEN MESS 1 ENDIF"}
	const want = "that matters if the rule is tried with HERE 1 and RES? 1 and AT 1 true, and VERB 5 false; put the tests"
	expectShipped(t, house.low, ship(t, house.String(), ""), want, "pull", "fires it here")
}

func TestOnlyTheDiscrepancyThatMattersIsReported(t *testing.T) {
	house := sketch{low: "IF VERB 5 AND ACTOR 30 OR HERE 1 AND CTRGT 119 0 OR RES? 1 THEN GET 1 ENDIF"}
	if found := aboutCompiler(ship(t, house.String(), "-w")); !strings.Contains(found, "OR escape") ||
		strings.Contains(found, "counter 119") {
		t.Errorf("got %q", found)
	}
}

func TestADifferenceThatTakesBadLuckHasAWarning(t *testing.T) {
	for condition, warning := range map[string]string{
		"PROB 50 OR AT 2 AND RES? 1":                           "may not fire it here",
		"ISMOVABLE 4 OR PROB 50":                               "may fire it here",
		"PROB 50 OR VERB 5 AND NOUN 1 AND AT 1 AND PROB 50":    "may fire it here",
		"VERB 5 AND NOUN 1 AND AVAI 1 OR PROB 9 AND NOTCARR 1": "may fire it here",
	} {
		house := sketch{low: "IF " + condition + " THEN MESS 1 ENDIF"}
		expectShipped(t, condition, ship(t, house.String(), ""), "that matters if", "pull", warning)
	}
}

func TestDifferencesInTextHaveWarnings(t *testing.T) {
	const looks = "IF VERB 3 THEN LOOK WAIT ENDIF\nIF VERB 5 THEN RESE 124 LOOK WAIT ENDIF\n" +
		"IF VERB 6 THEN OBJ 5 WAIT ENDIF"
	porch := func(description, exits string) sketch {
		return shippable(sketch{start: 4, low: looks, rooms: "4|" + description + "||Porch|" + exits})
	}
	corner, plain := porch("", "1|0|0|0|0|0|2|0|0|0"), porch("", "1|0|0|0|0|0|0|0|0|0")
	unnamed, slanted := corner, plain
	unnamed.messages, slanted.objects = "1028|8", `5||a\tb|0|0|4|FALSE|FALSE`
	for _, c := range []struct {
		options                string
		game                   sketch
		finding, line, warning string
	}{
		{"-d", corner, "leaves out the way northeast", "examine", "does not list it here"},
		{"-d", corner, "leaves out the way northeast", "push", ""},
		{"-d", unnamed, "", "examine", ""},
		{"", corner, "", "examine", ""},
		{"-kk", plain, "before every command", "take then take then take then take", ""},
		{"", porch(`a\tb`, "1|0|0|0|0|0|0|0|0|0"), "backslash", "examine", "backslash"},
		{"", slanted, "backslash", "examine", "backslash"},
		{"", slanted, "backslash", "pull", "backslash"},
		{"", slanted, "backslash", "take", ""},
	} {
		g := ship(t, c.game.String(), c.options)
		expectShipped(t, c.options+" "+c.line, g, c.finding, c.line, c.warning)
		// The explorer looks for other routes without text.
		quiet := newPlayer(g, machine.Silent)
		quiet.Row.Watchful = true
		quiet.Row.Values[markerVar(markerDescribed)] = 1 // The opening was not watched.
		quiet.Type(c.line)
		if got := quiet.warnings(); len(got) > 0 != (c.warning != "") {
			t.Errorf("%s %s: without text, the warnings are %q", c.options, c.line, got)
		}
	}
}

func TestLoadingInTheDarkKeepsTheExitsLastDescribed(t *testing.T) {
	house := sketch{low: `
		IF VERB 4 AND NOUN 20 THEN NORD WAIT ENDIF
		IF VERB 4 AND NOUN 21 THEN SUD WAIT ENDIF
		IF VERB 1 THEN RESE 121 NORD WAIT ENDIF
		IF VERB 2 THEN SET 121 LOOK WAIT ENDIF
		IF VERB 5 THEN SAVE WAIT ENDIF
		IF VERB 6 THEN LOAD WAIT ENDIF`}
	// The game is saved in the dark study, whose exits aws2c learns only from the light that comes later.
	g := ship(t, house.String(), "")
	expectShipped(t, "no light", g, "darkness", "take then push then pull then go south", "Hall")
	expectShipped(t, "light", g, "darkness", "take then push then drop then pull then go south", "")
}

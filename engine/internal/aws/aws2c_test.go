package aws

import (
	"strings"
	"testing"

	"awstest/internal/findings"
	"awstest/internal/machine"
)

// What these tests expect is what aws2c 1.9.7 and gcc do with such games.

// shippable is the house with every message that aws2c -m needs.
func shippable(s sketch) sketch {
	s.messages = strings.TrimSuffix("1023|e|1024|w|1027|7|1028|8|1029|9|1030|0|"+s.messages, "|")
	return s
}

func ship(t *testing.T, source, options string) machine.Game {
	t.Helper()
	parsed, err := ParseOptions(options)
	if err != nil {
		t.Fatal(err)
	}
	shipped, err := Ship(mustLoad(t, source), parsed)
	if err != nil {
		t.Fatal(err)
	}
	return shipped
}

// aboutCompiler returns the findings about aws2c, one to a line, as `severity: message`.
func aboutCompiler(g machine.Game) string {
	var lines []string
	for _, f := range g.Lint() {
		if strings.HasPrefix(f.Kind, "aws2c-") {
			lines = append(lines, string(f.Severity)+": "+f.Message)
		}
	}
	return strings.Join(lines, "\n")
}

func TestConditionsAsCompiled(t *testing.T) {
	for _, c := range []struct{ condition, finding, line, warning string }{
		{"VERB 1 OR VERB 2 OR CARR 1", "", "", ""},
		{"NOUN 1 OR NOUN 2 OR CARR 1", "", "", ""},
		{"VERB 1 AND AVAI 3 OR CARR 2", "", "", ""},
		{"VERB 1 OR VERB 2 AND ACTOR 30 OR ACTOR 31", "", "", ""},
		{"VERB 1 AND NOUN 1 OR NOUN 2 AND AVAI 1", "", "", ""},
		{"AT 2 OR VERB 1 AND NOUN 1 OR NOUN 2", "", "", ""},
		{"VERB 1 AND ACTOR 30 AND AVAI 3 OR HERE 1", "", "", ""},
		{"VERB 1 OR VERB 2 AND NOUN 1 OR VERB 1", "", "", ""},
		{"VBNOEQ 1 OR CARR 1", "error: aws2c cannot compile VBNOEQ followed by OR CARR", "", ""},
		{"VERB 1 OR VBNOGT 4", "error: aws2c cannot compile VERB followed by OR VBNOGT", "", ""},
		{"VERB 1 AND NOUN 1 OR CARR 1", "error: aws2c cannot compile NOUN followed by OR CARR", "", ""},
		{"NOUN 1 OR NOUN 2 OR NOUN 3 OR CARR 1", "error: aws2c cannot compile NOUN followed by OR CARR", "", ""},
		{"VERB 1 OR VERB 2 AND NOUN 1 OR HERE 1", "on HERE 1 whatever the verb", "push", "fires it here"},
		{"VERB 3 AND NOUN 1 AND AVAI 1 OR HERE 2", "on HERE 2 whatever the verb", "push", "fires it here"},
		{"VERB 70 AND ACTOR 30 AND AVAI 3 OR HERE 1", "on HERE 1 whatever the verb", "push", "fires it here"},
		{"AT 1 OR VBNOEQ 1 AND NOUN 1", "on AT 1 without NOUN 1", "push", "fires it here"},
		{"HERE 1 OR AT 2 AND RES? 5", "ignores HERE 1 in this rule, and needs AT 2", "push", "does not fire it here"},
		{"VERB 3 AND NOUN 1 AND AVAI 1 OR ISWEARABLE 2", "on ISWEARABLE 2 whatever the verb", "push", "fires it here"},
		{"VERB 3 AND NOUN 1 AND AVAI 1 OR ISWEARABLE 1", "", "push", ""},
		{"ISWEARABLE 1 OR AT 2 AND RES? 5", "", "push", ""},
		{"ISNOTWEARABLE 2 OR AT 1", "", "push", ""},
		{"ISNOTWEARABLE 1 OR AT 2", "ISNOTWEARABLE is never true", "push", "does not fire it here"},
		{"NO1GT CTR 126", "takes a number below zero for a huge one", "push lamp", "does not fire it here"},
		{"CTRLT 126 -1", "", "push", ""},
		{"AVAI NO1", "cut object 259 down to object 3", "push moon", "does not fire it here"},
		{"NO1LT 9 AND AVAI NO1", "", "push moon", ""},
		{"VERB 5 AND NOUN 259 AND AVAI 259", "", "push moon", ""},
		{"CONNEQ 4 1 -1", "cuts the exit to room -1 down to 255", "push", "does not fire it here"},
		{"CONNEQ 4 1 0", "", "push", ""},
	} {
		house := sketch{low: "IF " + c.condition + " THEN MESS 1 ENDIF", words: "MOON|259|NOME",
			rooms: "4|||Porch|-1|0|0|0|0|0|0|0|0|0"}
		expectShipped(t, c.condition, ship(t, house.String(), ""), c.finding, c.line, c.warning)
	}
}

// expectShipped checks a part of a game's findings about aws2c, and of the warnings for a line. Empty means none.
func expectShipped(t *testing.T, name string, g machine.Game, finding, line, warning string) {
	t.Helper()
	check := func(got, want string) {
		t.Helper()
		if (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	check(aboutCompiler(g), finding)
	if line != "" {
		p := newPlayer(g, machine.WithText)
		p.Type(line)
		check(strings.Join(p.warnings(), "\n"), warning)
	}
}

func TestGamesAsCompiled(t *testing.T) {
	rule := func(rest string) sketch { return sketch{low: "IF " + rest + " ENDIF"} }
	room := func(title, exits string) sketch { return sketch{start: 4, rooms: "4|||" + title + "|" + exits} }
	says := func(text string) sketch { return sketch{low: "IF VERB 1 THEN MESS 3 ENDIF", messages: "3|" + text} }
	const noExits = "0|0|0|0|0|0|0|0|0|0"
	sleep := sketch{words: "SHEET|40|NOME|SLEEP|41|VERBO"}
	for _, c := range []struct {
		options                string
		game                   sketch
		finding, line, warning string
	}{
		{"-m -c -d -w -l -3 -s -n -f x.h", rule("VERB 1 THEN GET 1 MESS 1"), "", "take", ""},
		{"", rule("VERB 1 THEN GOTO 2 CLS"), "", "", ""},
		{"", rule("VERB 1 THEN WAIT CLS"), "error: aws2c cannot compile CLS", "", ""},
		{"", rule("VERB 1 THEN PRIN 5"), "leaves out the line feed", "take", ""},
		{"", rule("VERB 1 THEN GOTO 258"), "room 258 down to 2", "take", "room 258"},
		{"", rule("AT 1 AND RES? 1 THEN MESS 1036"), "does not print the noun", "take", "MESS 1036"},
		{"", rule("VERB 1 AND PROB 5 THEN LF"), "advice: aws2c never seeds", "", ""},
		{"", sketch{local: "1: IF CARR 1 OR AT 1 AND RES? 1 THEN MESS 1 ENDIF"}, "", "", ""},
		{"", sketch{low: `IF VERB 1 THEN LF ENDIF note \`}, "error: aws2c cannot compile a rule whose comment", "", ""},
		{"", sketch{low: `IF AT 1 AND RES? 1 THEN MESS 1 ENDIF \`}, "warning: aws2c loses this rule", "take", "loses"},
		{"", room(`The "Lion"`, noExits), "error: aws2c copies this text into C, where a double quote", "", ""},
		{"-c", room(`The "Lion"`, noExits), "", "", ""},
		{"", room("Up^Mhigh", noExits), "warning: aws2c prints ^M", "", ""},
		{"", room("Porch", "256|0|0|0|0|0|0|0|0|0"), "north to room 256 down to 0", "", ""},
		{"-d", room("Porch", "0|0|0|0|0|0|1|0|0|0"), "leaves out the way northeast", "", ""},
		{"", sketch{messages: `3|Say "hi"`}, "", "", ""},
		{"", sketch{messages: `3|C:\temp\x`}, "error: aws2c copies this text into C, where a backslash", "", ""},
		{"", says(`a\tb`), "warning: aws2c copies this text", "take", "a backslash is not printed"},
		{"-c", says(`a\tb`), "", "take", ""},
		{"-c", says(`a\nb`), "as a line break", "take", "as a line break"},
		{"-c", sketch{messages: `3|a\nb`}, "", "", ""},
		{"", sketch{messages: "2|again"}, "", "", ""},
		{"-c", sketch{messages: "2|again"}, "error: aws2c -m or -c needs a number of its own", "", ""},
		{"-m", rule("VERB 1 THEN MESS NO1"), "error: aws2c -m cannot compile MESS NO1", "", ""},
		{"-m", rule("VERB 1 THEN MESS 77"), "no such message", "", ""},
		{"-3", rule("VERB 1 THEN MESS 1036"), "error: aws2c -3 cannot compile MESS 1036", "", ""},
		{"-3", sleep, `takes "SLEEP" for "SHEET"`, "sleep", `takes "sleep" for "SHEET"`},
		{"-3", sleep, `takes "SLEEP" for "SHEET"`, "take sheet", ""},
		{"-5", sketch{words: "Q|40|VERBO|1|41|NOME"}, `-5 takes "1" for "Q"`, "take 1", `takes "1" for "Q"`},
		{"", sketch{words: "12|NOME|LAST|13|NOME"}, "", "take last", `loses "last"`},
		{"-w", rule("CTRLT 1 WEIG 1 THEN LF"), "error: aws2c -w cannot compile WEIG", "", ""},
		{"-w", sketch{low: "IF THEN GET 1 ENDIF\nIF EQU? 119 1 THEN LF ENDIF"}, "counter 119", "take",
			"does not fire it here"},
		{"-w", rule("CTRLT 119 1 THEN GET 1"), "counter 119", "take", ""},
		{"-w", sketch{maxWeight: 1, low: "IF THEN GET 1 ENDIF"}, "checks no weight", "take", `lets the player take "lamp"`},
		{"-w", sketch{maxWeight: 2, low: "IF THEN GET 1 BRIN 1 ENDIF"}, "no weight", "take then take", "lets"},
		{"-w", sketch{maxWeight: 2, low: "IF THEN GET 1 DROP 1 BRIN 1 ENDIF"}, "", "take then take", ""},
		{"-w", rule("THEN GET 1 BRIN 1"), "", "take then take", ""},
		{"-kk", rule("EQU? 125 1 THEN LF"), "before every command", "take", "counter 125 stands still"},
		{"-l", rule("SET? 121 THEN LF"), "marker 121 starts clear", "take", "does not fire it here"},
		{"-l", rule("VERB 1 THEN RESE 121 NORD"), "there is no darkness", "take", "describes Study"},
	} {
		shipped := ship(t, shippable(c.game).String(), c.options)
		expectShipped(t, c.options+" "+c.game.low+c.finding, shipped, c.finding, c.line, c.warning)
	}
}

func TestTotalsThatFallBelowZero(t *testing.T) {
	const basics = "IF VERB 1 THEN GET NO1 WAIT ENDIF\nIF VERB 2 THEN DROP NO1 WAIT ENDIF\n"
	const undress = "\nIF VERB 6 THEN UNWEAR 5 WAIT ENDIF"
	for _, c := range []struct{ rules, finding, line string }{
		{"IF VERB 5 THEN WEAR 5 WAIT ENDIF" + undress, "test CARR before WEAR", "push then pull then drop cloak"},
		{"IF VERB 5 AND CARR 5 THEN WEAR 5 WAIT ENDIF" + undress, "", "take cloak then push then pull then drop cloak"},
		{"IF VERB 5 THEN WEAR 5 WAIT ENDIF\nIF VERB 6 THEN UNWEAR 2 ENDIF", "", "push then pull then drop cloak"},
		{"IF VERB 5 THEN SWAP 2 5 WAIT ENDIF", `"cloak" reaches`, "take hat then push then drop cloak"},
		{"IF VERB 5 THEN SWAP 5 2 WAIT ENDIF", `"cloak" reaches`, "take hat then push then drop cloak"},
		{"IF VERB 5 AND HERE 2 THEN SWAP 2 5 WAIT ENDIF", "", "take hat then push then drop cloak"},
		{"IF VERB 5 THEN DROP 2 SWAP 2 5 WAIT ENDIF", "", "take hat then push then drop cloak"},
		{"IF VERB 5 THEN SWAP 4 5 WAIT ENDIF", "", "take statue then push then drop cloak"},
	} {
		house := sketch{low: basics + c.rules, words: "CLOAK|5|NOME", objects: "5||cloak|9|0|1|FALSE|TRUE"}
		warning := ""
		if c.finding != "" {
			warning = "is below zero"
		}
		expectShipped(t, c.rules, ship(t, house.String(), ""), c.finding, c.line+" then take lamp", warning)
	}
}

func TestWhatTheCompilerNeeds(t *testing.T) {
	plain := sketch{low: "IF ADVE 7 AND ADJE 8 THEN WEAR 2 ENDIF"}.String()
	for _, c := range []struct{ options, from, to, finding string }{
		{"", "AVVERBIO", "NOME", "error: aws2c cannot compile ADVE in a game with no adverb"},
		{"", "AGGETTIVO", "NOME", "error: aws2c cannot compile ADJE in a game with no adjective"},
		{"-m -d", "1019\n", "1119\n", "add 1019, 1023, 1024, empty"},
		{"", "AWS\n", "\ufeffAWS\n", "error: the file starts with a byte-order mark"},
		{"", "CONDIZIONILOW\n", "CONDIZIONILOW\n\n", "error: aws2c may take this blank line"},
		{"", "\nDIZIONARIO", "\n\nDIZIONARIO", "warning: aws2c may take this blank line"},
		{"", "\nIF", "\n\tIF", "error: aws2c may not take a tab"},
		{"", "2 ENDIF", "2\tWAIT ENDIF", "warning: aws2c may not take a tab"},
		{"", "LOCAZIONI", "locazioni", "error: aws2c does not recognise"},
	} {
		expectShipped(t, c.to, ship(t, strings.Replace(plain, c.from, c.to, 1), c.options), c.finding, "", "")
	}
}

func TestAnIgnoredTestOfTheAdverbNeedsNoAdverb(t *testing.T) {
	for operator, finding := range map[string]string{"OR": "", "AND": "cannot compile ADVE"} {
		house := sketch{high: "IF ADVE 7 " + operator + " AT 1 AND SET? 1 THEN MESS 1 ENDIF"}.String()
		expectShipped(t, operator, ship(t, strings.Replace(house, "AVVERBIO", "NOME", 1), ""), finding, "", "")
	}
}

func TestRefusalsAreOnlyWarningsWithoutOptions(t *testing.T) {
	found := mustLoad(t, sketch{low: "IF THEN CLS ENDIF"}.String()).Lint()
	if len(found) != 1 || found[0].Severity != findings.Warning {
		t.Errorf("got %+v", found)
	}
}

func TestBadOptions(t *testing.T) {
	for options, want := range map[string]string{
		"-mc": "no option", "game.aws": "no option", "-f": "1 file name",
		"-3 -5": "not both", "-m -R a b": "needs -m and -c",
	} {
		if _, err := ParseOptions(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", options, err, want)
		}
	}
}

func TestThePromptMessageIsNotComparedIfItComesEveryTime(t *testing.T) {
	for options, want := range map[string]bool{"-kk": true, "-m": false} {
		parsed, err := ParseOptions(options)
		if err != nil {
			t.Fatal(err)
		}
		shipped, err := Ship(mustLoad(t, sketch{}.String()), parsed)
		if err != nil {
			t.Fatal(err)
		}
		g := shipped.(*game)
		if same := g.Comparable("Okay rea\ndy") == g.Comparable("Okay"); same != want {
			t.Errorf("with %s, the message makes no difference: %t", options, same)
		}
	}
}

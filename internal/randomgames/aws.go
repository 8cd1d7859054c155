package randomgames

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// awsGame is an AWS game being put together. Room, object and message n are the nth of each.
type awsGame struct {
	maxWeight               int
	high, low, local, words []string
	exits                   [][6]int
	objects                 []awsObject
	messages                int
}

type awsObject struct {
	weight, place   int
	fixed, wearable bool
}

// The verbs that every generated game has. Directions are the verbs from 1 to 6.
const (
	awsTake = 7 + iota
	awsDrop
	awsQuit
	awsFirstFreeVerb
)

var awsMoves = []string{"NORD", "SUD", "EST", "OVEST", "ALTO", "BASSO"}

// awsWin is the message that wins a generated game.
const awsWin = 1

func (g *awsGame) addWord(word string, code int, kind string) {
	g.words = append(g.words, fmt.Sprintf("%s\n%d\n%s", word, code, kind))
}

func (g *awsGame) addLocal(room int, rule string) {
	g.local = append(g.local, fmt.Sprintf("%d\n%s", room, rule))
}

// message makes a new message, and returns the action that prints it.
func (g *awsGame) message() string {
	g.messages++
	return fmt.Sprint("MESS ", awsWin+g.messages)
}

// addBasics adds the words and the rules for moving, taking, dropping and quitting.
func (g *awsGame) addBasics(directions int) {
	for d, word := range []string{"NORTH", "SOUTH", "EAST", "WEST", "UP", "DOWN"}[:directions] {
		g.addWord(word, d+1, "VERBO")
		g.low = append(g.low, fmt.Sprintf("IF VERB %d THEN %s WAIT ENDIF", d+1, awsMoves[d]))
	}
	for i, word := range []string{"TAKE", "DROP", "QUIT"} {
		g.addWord(word, awsTake+i, "VERBO")
	}
	for i := range g.objects {
		g.addWord(fmt.Sprint("THING", i+1), i+1, "NOME")
	}
	g.low = append(g.low,
		fmt.Sprintf("IF VERB %d AND NO1LT %d THEN GET NO1 OKAY ENDIF", awsTake, len(g.objects)+1),
		fmt.Sprintf("IF VERB %d AND NO1LT %d THEN DROP NO1 OKAY ENDIF", awsDrop, len(g.objects)+1),
		fmt.Sprintf("IF VERB %d THEN QUIT ENDIF", awsQuit))
}

func (g *awsGame) game() Game {
	var out strings.Builder
	fmt.Fprintf(&out, "AWS\nVERSIONE\n3.0\n0\n7\n7\n0\nGenerated\nawstest\n2026\n\n1\n\n0\n0\n1\nFALSE\n%d\n0\n", g.maxWeight)
	for i, lines := range [][]string{g.high, g.low, g.local, g.words} {
		fmt.Fprintln(&out, []string{"CONDIZIONIHI", "CONDIZIONILOW", "CONDIZIONILOCALI", "DIZIONARIO"}[i])
		for _, line := range lines {
			fmt.Fprintln(&out, line)
		}
	}
	fmt.Fprintln(&out, "LOCAZIONI")
	for i, exits := range g.exits {
		fmt.Fprintf(&out, "%d\nThis is place %d.\n\nPlace %d\n", i+1, i+1, i+1)
		for _, to := range exits {
			fmt.Fprintln(&out, to)
		}
		fmt.Fprint(&out, "0\n0\n0\n0\n")
	}
	fmt.Fprintf(&out, "MESSAGGI\n%d\nYou have won.\n", awsWin)
	for i := range g.messages {
		fmt.Fprintf(&out, "%d\nThis is remark %d.\n", awsWin+1+i, i+1)
	}
	fmt.Fprintln(&out, "OGGETTI")
	for i, o := range g.objects {
		fmt.Fprintf(&out, "%d\n\nthing %d\n%d\n0\n%d\n%s\n", i+1, i+1, o.weight, o.place, strings.ToUpper(fmt.Sprintf("%t\n%t", o.fixed, o.wearable)))
	}
	fmt.Fprintln(&out, "FINEDATI")
	return Game{Files: map[string]string{"game.aws": out.String()}, Main: "game.aws", Goal: fmt.Sprint("message:", awsWin)}
}

// awsDice makes the random parts of an AWS game.
type awsDice struct {
	*rand.Rand
	*awsGame
}

// AWS returns a tiny game with timers, chance, darkness, weights, one-way exits, SETCONN, SWAP and RESETALL.
func AWS(r *rand.Rand) Game {
	const verbs = 3
	g := awsDice{r, &awsGame{exits: make([][6]int, 2+r.IntN(3)), maxWeight: r.IntN(3)}}
	for room := range g.exits {
		if room+1 < len(g.exits) && r.IntN(6) > 0 {
			g.exits[room][0] = room + 2
		}
		if room > 0 && r.IntN(5) > 0 {
			g.exits[room][1] = room
		}
	}
	for range 2 + r.IntN(2) {
		g.objects = append(g.objects, awsObject{min(g.maxWeight, r.IntN(3)), r.IntN(len(g.exits) + 1), r.IntN(6) == 0, r.IntN(3) == 0})
	}
	for i := range verbs {
		g.addWord(fmt.Sprint("DO", i+1), awsFirstFreeVerb+i, "VERBO")
	}
	command := func() string {
		return fmt.Sprint("VERB ", awsFirstFreeVerb+r.IntN(verbs)) + g.oneOf("", "", "", " AND NOUN "+g.object(), " OR NO2EQ "+g.object())
	}
	g.addLocal(1+r.IntN(len(g.exits)), fmt.Sprintf("IF %s%s THEN MESS %d %s ENDIF", command(), g.tests(), awsWin, g.oneOf("EXIT", "EXIT", "EXIT", "WAIT")))
	for range 3 + r.IntN(5) {
		// A global rule also tests the state, so that it is no shortcut.
		if rule := fmt.Sprintf("%s%s THEN %s ENDIF", command(), g.tests(), g.actions()); r.IntN(2) == 0 {
			g.addLocal(1+r.IntN(len(g.exits)), "IF "+rule)
		} else {
			g.low = append(g.low, "IF NOTAT 99 AND "+rule)
		}
	}
	g.addHighRules()
	g.addBasics(2)
	game := g.game()
	game.Goal = g.oneOf(game.Goal, game.Goal, game.Goal, game.Goal, fmt.Sprint("room:", len(g.exits)), fmt.Sprintf("text:This is place %d", len(g.exits)))
	return game
}

func (g awsDice) oneOf(options ...string) string { return options[g.IntN(len(options))] }
func (g awsDice) room() string                   { return fmt.Sprint(1 + g.IntN(len(g.exits))) }
func (g awsDice) object() string                 { return fmt.Sprint(1 + g.IntN(len(g.objects))) }
func (g awsDice) marker() string                 { return g.oneOf("1", "2", "1", "2", "121") }

func (g awsDice) test() string {
	return g.oneOf("SET? "+g.marker(), "RES? "+g.marker(), "CARR "+g.object(), "AVAI "+g.object(), "NOTHERE "+g.object(), "ISWEARING "+g.object(),
		"IN "+g.object()+" "+g.room(), "AT "+g.room(), "PROB 50", "CTRGT 1 0", "CTREQ 1 1", "CTRLT 2 2", "CTRGT 1 CTR 2", "ISCARRSOME", "CONNCORREQ 1 0", "TURNGT 3")
}

func (g awsDice) tests() (tests string) {
	for range g.IntN(3) {
		tests += " AND " + g.test() + g.oneOf("", "", "", " OR "+g.test())
	}
	return tests
}

func (g awsDice) actions() string {
	actions := g.message()
	for range 1 + g.IntN(2) {
		// TO and BRIN keep no account of weight, so with weights they could make the total drift for ever.
		fetch, bring, swap, wear := "TO "+g.object()+" "+g.oneOf("0", "1500", g.room()), "BRIN "+g.object(), "SWAP "+g.object()+" "+g.object(), "WEAR "+g.object()
		if g.maxWeight > 0 {
			fetch, bring, swap, wear = "GET "+g.object(), "DROP "+g.object(), "SENDALLROOM 0", "GETALL"
		}
		actions += " " + g.oneOf("SET "+g.marker(), "SET "+g.marker(), "RESE "+g.marker(), fetch, fetch, bring, swap, wear, "UNWEAR "+g.object(),
			"DROPALL", "GETALL", "SENDALLROOM "+g.room(), "CSET 1 3", "CSET 2 RAND 2", "CSET 2 CTR 1", "INCR 2", "SUBC 1 2", "RESETALL", "FIND "+g.object(),
			"SETCONN "+g.room()+" "+g.oneOf("1", "2")+" "+g.oneOf("0", g.room()))
	}
	return actions + g.oneOf(" WAIT", " WAIT", " WAIT", "", " GOTO "+g.room(), " WAIT", " WAIT", " EXIT")
}

func (g awsDice) addHighRules() {
	g.high = append(g.high, "IF CTRGT 2 3 THEN CSET 2 0 ENDIF")
	for _, rule := range []string{
		"IF THEN DECR 1 ENDIF",
		"IF CTREQ 1 1 THEN " + g.oneOf("SET "+g.marker(), "SETCONN 1 1 0", g.message()+" EXIT") + " ENDIF",
		"IF CARR 1 THEN SET 122 ENDIF\nIF NOTCARR 1 THEN RESE 122 ENDIF\nIF RES? 121 AND RES? 122 AND PROB 30 THEN " + g.message() + " QUIT ENDIF",
		"IF AT " + g.room() + " AND " + g.test() + " THEN " + g.oneOf("SET "+g.marker(), "RESE "+g.marker(), "DROPALL") + " ENDIF",
		"IF AT " + fmt.Sprint(len(g.exits)) + " AND " + g.test() + " THEN GOTO 1 ENDIF",
		"IF VERB 10 AND " + g.test() + " THEN SET 2 ENDIF",
	} {
		if g.IntN(3) == 0 {
			g.high = append(g.high, rule)
		}
	}
}

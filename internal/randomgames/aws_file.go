package randomgames

import (
	"fmt"
	"strings"
)

// awsGame is an AWS game being put together. Room, object and message n are the nth of each.
type awsGame struct {
	maxWeight               int
	high, low, local, words []string
	exits                   [][6]int
	objects                 []awsObject
	messages                []string // after the one that wins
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
	return fmt.Sprint("MESS ", g.addMessage(fmt.Sprintf("This is remark %d.", len(g.messages)+1)))
}

// addMessage returns the number of a new message.
func (g *awsGame) addMessage(text string) int {
	g.messages = append(g.messages, text)
	return awsWin + len(g.messages)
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
	fmt.Fprint(&out, "AWS\nVERSIONE\n3.0\n0\n7\n7\n0\nGenerated\nawstest\n2026\n\n1\n\n0\n0\n1\nFALSE\n")
	fmt.Fprintf(&out, "%d\n0\n", g.maxWeight)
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
	for i, text := range g.messages {
		fmt.Fprintf(&out, "%d\n%s\n", awsWin+1+i, text)
	}
	fmt.Fprintln(&out, "OGGETTI")
	for i, o := range g.objects {
		flags := strings.ToUpper(fmt.Sprintf("%t\n%t", o.fixed, o.wearable))
		fmt.Fprintf(&out, "%d\n\nthing %d\n%d\n0\n%d\n%s\n", i+1, i+1, o.weight, o.place, flags)
	}
	fmt.Fprintln(&out, "FINEDATI")
	const file = "game.aws"
	return Game{Files: map[string]string{file: out.String()}, Main: file, Goal: fmt.Sprint("message:", awsWin)}
}

package explorer_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/internal/randomgames"
)

// sketch is a small AWS game, with a line for each passage, object and rule:
//
//	hall = study                   north from the hall, and south back
//	hall > cellar                  down from the hall, with no way back
//	tower                          a room with no way in
//	key in hall                    an object; also "in nowhere"
//	study: IF VERB use AND CARR key THEN MESS won EXIT ENDIF door
//	low: ...                       a global rule; likewise high
//
// Names in lower case stand for numbers. What follows ENDIF is the rule's label.
// Play starts in the hall, and the player can always move, take, drop and quit.
type sketch string

var (
	sketchRooms   = []string{"hall", "study", "cellar", "tower"}
	sketchObjects = []string{"key", "coin", "hat"}
	sketchVerbs   = strings.Fields("north south down take drop quit use eat burn push pull pray jump dig xyzzy save load restart wait")
	sketchTexts   = []string{"won", "died", "fell", "hello", "saved", "loaded", "bye"}
)

// won is the goal of printing the message of that name.
const won = "message:1"

func numberOf(name string) string {
	for _, names := range [][]string{sketchRooms, sketchObjects, sketchVerbs, sketchTexts} {
		if i := slices.Index(names, name); i >= 0 {
			return strconv.Itoa(i + 1)
		}
	}
	if name == "nowhere" {
		return "0"
	}
	return name
}

// draft is a sketch being turned into a file.
type draft struct {
	rules  map[string][]string // by section
	exits  map[string][10]string
	places map[string]string
	named  map[string]bool
	// lines are those of the file, and labels say what each belongs to.
	lines, labels []string
}

func (d *draft) connect(from string, direction int, to string) {
	exits := d.exits[from]
	exits[direction] = numberOf(to)
	d.exits[from] = exits
}

func (d *draft) read(line string) {
	const north, south, down = 0, 1, 5
	words := strings.Fields(strings.Replace(line, ":", " :", 1))
	for _, word := range words {
		if d.named[word] = true; word == "ENDIF" {
			break
		}
	}
	if len(words) < 3 {
		return
	}
	switch words[1] {
	case "=":
		d.connect(words[0], north, words[2])
		d.connect(words[2], south, words[0])
	case ">":
		d.connect(words[0], down, words[2])
	case "in":
		d.places[words[0]] = numberOf(words[2])
	default:
		rule := words[2:]
		for i, word := range rule[:slices.Index(rule, "ENDIF")] {
			rule[i] = numberOf(word)
		}
		section := words[0]
		if section != "high" && section != "low" {
			section, d.rules["local"] = "local", append(d.rules["local"], numberOf(section))
		}
		d.rules[section] = append(d.rules[section], strings.Join(rule, " "))
	}
}

// write adds lines, which are given with | between them.
func (d *draft) write(label, format string, args ...any) {
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "|") {
		d.lines, d.labels = append(d.lines, line), append(d.labels, label)
	}
}

func (s sketch) draft() *draft {
	d := &draft{rules: map[string][]string{}, exits: map[string][10]string{}, places: map[string]string{}, named: map[string]bool{"hall": true}}
	for line := range strings.Lines(string(s) + `
		low: IF VERB north THEN NORD WAIT ENDIF north
		low: IF VERB south THEN SUD WAIT ENDIF south
		low: IF VERB down THEN BASSO WAIT ENDIF down
		low: IF VERB quit THEN QUIT ENDIF quit`) {
		d.read(line)
	}
	for _, object := range slices.Sorted(maps.Keys(d.places)) {
		d.read(fmt.Sprintf("low: IF VERB take AND NOUN %s THEN GET %[1]s WAIT ENDIF take", object))
		d.read(fmt.Sprintf("low: IF VERB drop AND NOUN %s THEN DROP %[1]s WAIT ENDIF drop", object))
	}
	d.write("header", "AWS|VERSIONE|3.0|0|7|7|0|Sketch|awstest|2026||1||0|0|1|FALSE|0|0")
	for _, section := range [][2]string{{"high", "CONDIZIONIHI"}, {"low", "CONDIZIONILOW"}, {"local", "CONDIZIONILOCALI"}} {
		d.write("", "%s", section[1])
		for _, rule := range d.rules[section[0]] {
			_, label, _ := strings.Cut(rule, "ENDIF ")
			d.write(label, "%s", rule)
		}
	}
	d.writeRecords()
	return d
}

func (d *draft) writeRecords() {
	section := func(tag string, names []string, record func(name string) string) {
		for _, name := range names {
			if tag != "" {
				d.write("", "%s", tag)
			}
			if tag = ""; d.named[name] {
				d.write(name, "%s", record(name))
			}
		}
	}
	d.named["wait"] = true
	section("DIZIONARIO", sketchVerbs, func(verb string) string { return strings.ToUpper(verb) + "|" + numberOf(verb) + "|VERBO" })
	section("", sketchObjects, func(noun string) string { return strings.ToUpper(noun) + "|" + numberOf(noun) + "|NOME" })
	section("LOCAZIONI", sketchRooms, func(room string) string {
		record := fmt.Sprintf("%s|This is the %s.||%[2]s", numberOf(room), room)
		for _, to := range d.exits[room] {
			record += "|" + cmp.Or(to, "0")
		}
		return record
	})
	section("MESSAGGI", sketchTexts, func(text string) string { return numberOf(text) + "|The game says " + text + "." })
	section("OGGETTI", sketchObjects, func(object string) string {
		return fmt.Sprintf("%s||%s|0|0|%s|FALSE|FALSE", numberOf(object), object, d.places[object])
	})
	d.write("", "FINEDATI")
}

func (d *draft) open(t testing.TB) *engine.Game {
	t.Helper()
	return openText(t, "sketch.aws", strings.Join(d.lines, "\n")+"\n")
}

func openText(t testing.TB, name, source string) *engine.Game {
	t.Helper()
	game, err := engine.Open(randomgames.Game{Files: map[string]string{name: source}, Main: name}.Write(t))
	must(t, err)
	return game
}

// label returns the label of the rule at a line, or the name of the room, message or object there.
func (d *draft) label(line int) string {
	if line == 0 {
		return "file"
	}
	return d.labels[line-1]
}

// Package sketch lets a test write a small AWS game in a few lines.
package sketch

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Sketch is a small AWS game, with a line for each passage, object and rule:
//
//	hall = study                   north from the hall, and south back
//	hall > cellar                  down from the hall, with no way back
//	tower                          a room with no way in
//	key in hall                    an object; also "in nowhere"
//	key weighs 2                   its weight, which is otherwise 0
//	player carries 3               the most weight, which otherwise has no limit
//	study: IF VERB use AND CARR key THEN MESS won EXIT ENDIF door
//	low: ...                       a global rule; likewise high
//
// Names in lower case stand for numbers. What follows ENDIF is the rule's label.
// Play starts in the hall, and the player can always move, take, drop and quit.
type Sketch string

var (
	// Rooms are the names of the rooms, which are numbered from 1.
	Rooms   = []string{"hall", "study", "cellar", "tower"}
	objects = []string{"key", "coin", "hat"}
	verbs   = strings.Fields(`north south down take drop quit
		use eat burn push pull pray jump dig xyzzy save load restart wait`)
	texts = []string{"won", "died", "fell", "hello", "saved", "loaded", "bye"}
)

// Won is the goal of printing the message of that name.
const Won = "message:1"

// Number returns the number that a name stands for. Any other word stays as it is.
func Number(name string) string {
	for _, names := range [][]string{Rooms, objects, verbs, texts} {
		if i := slices.Index(names, name); i >= 0 {
			return strconv.Itoa(i + 1)
		}
	}
	if name == "nowhere" {
		return "0"
	}
	return name
}

// Draft is a sketch turned into a file.
type Draft struct {
	rules  map[string][]string // by section
	exits  map[string][10]string
	places map[string]string
	// weights holds that of each object, and the most for the player.
	weights map[string]string
	named   map[string]bool
	// lines are those of the file, and labels say what each belongs to.
	lines, labels []string
}

func (d *Draft) connect(from string, direction int, to string) {
	exits := d.exits[from]
	exits[direction] = Number(to)
	d.exits[from] = exits
}

func (d *Draft) read(line string) {
	const north, south, down = 0, 1, 5
	words := strings.Fields(strings.Replace(line, ":", " :", 1))
	for _, word := range words {
		d.named[word] = true
		if word == "ENDIF" {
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
		d.places[words[0]] = Number(words[2])
	case "weighs", "carries":
		d.weights[words[0]] = words[2]
	default:
		rule := words[2:]
		for i, word := range rule[:slices.Index(rule, "ENDIF")] {
			rule[i] = Number(word)
		}
		section := words[0]
		if section != "high" && section != "low" {
			section, d.rules["local"] = "local", append(d.rules["local"], Number(section))
		}
		d.rules[section] = append(d.rules[section], strings.Join(rule, " "))
	}
}

// write adds lines, which are given with | between them.
func (d *Draft) write(label, format string, args ...any) {
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "|") {
		d.lines, d.labels = append(d.lines, line), append(d.labels, label)
	}
}

// Draft writes the game out.
func (s Sketch) Draft() *Draft {
	d := &Draft{
		rules: map[string][]string{}, exits: map[string][10]string{},
		places: map[string]string{}, weights: map[string]string{}, named: map[string]bool{"hall": true},
	}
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
	maxWeight := cmp.Or(d.weights["player"], "0")
	d.write("header", "AWS|VERSIONE|3.0|0|7|7|0|Sketch|awstest|2026||1||0|0|1|FALSE|%s|0", maxWeight)
	sections := [][2]string{{"high", "CONDIZIONIHI"}, {"low", "CONDIZIONILOW"}, {"local", "CONDIZIONILOCALI"}}
	for _, section := range sections {
		d.write("", "%s", section[1])
		for _, rule := range d.rules[section[0]] {
			_, label, _ := strings.Cut(rule, "ENDIF ")
			d.write(label, "%s", rule)
		}
	}
	d.writeRecords()
	return d
}

func (d *Draft) writeRecords() {
	section := func(tag string, names []string, record func(name string) string) {
		for _, name := range names {
			if tag != "" {
				d.write("", "%s", tag)
			}
			tag = ""
			if d.named[name] {
				d.write(name, "%s", record(name))
			}
		}
	}
	entry := func(word string) string { return strings.ToUpper(word) + "|" + Number(word) }
	d.named["wait"] = true
	section("DIZIONARIO", verbs, func(verb string) string { return entry(verb) + "|VERBO" })
	section("", objects, func(noun string) string { return entry(noun) + "|NOME" })
	section("LOCAZIONI", Rooms, func(room string) string {
		record := fmt.Sprintf("%s|This is the %s.||%[2]s", Number(room), room)
		for _, to := range d.exits[room] {
			record += "|" + cmp.Or(to, "0")
		}
		return record
	})
	section("MESSAGGI", texts, func(text string) string { return Number(text) + "|The game says " + text + "." })
	section("OGGETTI", objects, func(object string) string {
		weight := cmp.Or(d.weights[object], "0")
		return fmt.Sprintf("%s||%s|%s|0|%s|FALSE|FALSE", Number(object), object, weight, d.places[object])
	})
	d.write("", "FINEDATI")
}

// Source returns the text of the file.
func (d *Draft) Source() string { return strings.Join(d.lines, "\n") + "\n" }

// Label returns the label of the rule at a line, or the name of the room, message or object there.
func (d *Draft) Label(line int) string {
	if line == 0 {
		return "file"
	}
	return d.labels[line-1]
}

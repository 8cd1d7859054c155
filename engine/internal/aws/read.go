package aws

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"awstest/internal/text"
)

// reader goes through a file's lines. A fault in a rule is collected and
// reading goes on; after any other, the lines can no longer be told apart.
type reader struct {
	*file
	lines    []string
	taken    int // which is also the number of the line last taken
	problems text.Problems
	failed   bool
	// section is the tag that ends the section being read.
	section string
	// record names what is being read, for messages.
	record string
}

// neededTags are those that aws2c must find, exactly as they are here, to build a game.
var neededTags = []string{"AWS", "CONDIZIONILOW", "CONDIZIONILOCALI", "DIZIONARIO", "LOCAZIONI", "MESSAGGI"}

const commaCode = 0xe7

func read(path string, data []byte) (*file, error) {
	f := &file{path: path, data: data}
	f.source, f.form = text.Decode(data, map[byte]rune{commaCode: ','})
	r := &reader{file: f, lines: text.Lines(f.source)}
	r.header()
	r.until("CONDIZIONILOW", func() { r.rule(high, 0) })
	r.until("CONDIZIONILOCALI", func() { r.rule(low, 0) })
	r.until("DIZIONARIO", r.localRule)
	r.dictionary()
	r.until("MESSAGGI", r.room)
	f.messagesLine = r.taken
	if len(f.rooms) == 0 {
		r.fail("the game has no room; add one after LOCAZIONI")
	}
	r.until("OGGETTI", r.message)
	r.until("FINEDATI", r.object)
	r.noteCommaBytes(data)
	return f, r.problems.Err()
}

// note records an oddity, and returns it for the caller to complete.
func (f *file) note(kind oddityKind, line int, what string) *oddity {
	f.oddities = append(f.oddities, oddity{kind: kind, line: line, text: what})
	return &f.oddities[len(f.oddities)-1]
}

// noteCommaBytes finds where aws2c goes wrong with the byte 0xE7, which old games have for a comma.
func (r *reader) noteCommaBytes(data []byte) {
	if r.form.UTF16 || r.form.CR || bytes.IndexByte(data, commaCode) < 0 {
		return
	}
	titles := map[int]string{}
	for _, room := range r.rooms {
		titles[room.line+3] = room.title
	}
	number := 0
	for line := range bytes.Lines(data) {
		number++
		at := bytes.IndexByte(line, commaCode)
		if at < 0 {
			continue
		}
		title, isTitle := titles[number]
		if letter, size := utf8.DecodeRune(line[at:]); size > 1 && !isTitle {
			r.note(commaByte, number, string(letter))
		} else if size == 1 && isTitle {
			r.note(commaInTitle, number, text.Clip(title, 40))
		}
	}
}

func (r *reader) fail(format string, args ...any) {
	if !r.failed {
		r.problems.Add(text.Errorf(r.path, r.taken, format, args...))
	}
	r.failed = true
}

func (r *reader) failField(what, wanted, found string) {
	found = text.Clip(found, 30)
	r.fail("%s should be %s, not %q; check that %s has all its lines and no more", what, wanted, found, r.record)
}

// line takes the next line as it is.
func (r *reader) line() string {
	if r.taken == len(r.lines) {
		r.fail("the file ends in the middle of %s; it may have been cut short", r.record)
		return ""
	}
	r.taken++
	return r.lines[r.taken-1]
}

// prose takes a line of the game's text.
func (r *reader) prose() string { return strings.ReplaceAll(r.line(), "^M", "\n") }

// peek skips blank lines, and returns the next, trimmed, without taking it.
func (r *reader) peek() string {
	for ; r.taken < len(r.lines); r.taken++ {
		if line := strings.TrimSpace(r.lines[r.taken]); line != "" {
			return line
		}
		r.note(blankLine, r.taken+1, "").fatal = r.blankIsFatal()
	}
	return ""
}

// blankIsFatal reports whether aws2c would take the next line, which is blank, for a rule or a number that it needs.
func (r *reader) blankIsFatal() bool {
	switch r.section {
	case "CONDIZIONILOW", "CONDIZIONILOCALI":
		return true
	case "DIZIONARIO", "MESSAGGI":
		return r.taken+1 < len(r.lines) && r.lines[r.taken+1] != r.section
	}
	return false
}

// field takes the next line that is not blank, trimmed.
func (r *reader) field() string {
	r.peek()
	return strings.TrimSpace(r.line())
}

// keyword takes the next line if it is a given word.
func (r *reader) keyword(word string) bool {
	if !strings.EqualFold(r.peek(), word) {
		return false
	}
	if line := r.line(); line != word {
		r.note(respelled, r.taken, line).fatal = slices.Contains(neededTags, word)
	}
	return true
}

// until reads items up to the line with a tag, and takes that line too.
func (r *reader) until(tag string, item func()) {
	r.record, r.section = "", tag
	for !r.failed && !r.keyword(tag) {
		if r.taken == len(r.lines) {
			r.fail("the file ends without the line %s; it may have been cut short", tag)
			return
		}
		item()
	}
}

func (r *reader) number(what string) int {
	field := r.field()
	n, rest, err := leadingNumber(field)
	switch {
	case errors.Is(err, errNoNumber) || rest != "":
		r.failField(what, "a number", field)
	case err != nil:
		r.fail("%v", err)
	}
	return n
}

// begin takes the number that opens a record.
func (r *reader) begin(kind string, lines int) (number, line int) {
	if r.record == "" {
		r.record = "the section"
	}
	number = r.number("the start of the next " + kind)
	r.record = fmt.Sprintf("%s %d (%d lines, from line %d)", kind, number, lines, r.taken)
	return number, r.taken
}

func (r *reader) boolean(what string) bool {
	if r.keyword("TRUE") {
		return true
	}
	if !r.keyword("FALSE") {
		r.failField(what, "TRUE or FALSE", r.field())
	}
	return false
}

func (r *reader) header() {
	r.record = "the header (19 lines)"
	if !r.keyword("AWS") {
		r.taken = min(r.taken+1, len(r.lines))
		r.fail("an AWS game starts with the line AWS; check that this is the right file")
	}
	skip := func(lines int) {
		for range lines {
			r.line()
		}
	}
	r.field()
	r.version = r.field()
	skip(4) // colours
	r.name, r.author, r.date, r.about = r.prose(), r.prose(), r.prose(), r.prose()
	skip(4) // the game's code, and its font
	r.start = r.number("the first room")
	r.field() // pictures
	limit := func(what string) int {
		if n := r.number(what); n != 0 {
			return n
		}
		return noLimit
	}
	r.maxWeight, r.maxSize = limit("the greatest weight"), limit("the greatest size")
	if !r.keyword("CONDIZIONIHI") {
		found := text.Clip(r.field(), 30)
		r.fail("the line CONDIZIONIHI should be here, not %q; check that the header has 19 lines", found)
	}
}

func (r *reader) rule(section section, room int) {
	made, err := r.readRule(r.field(), r.taken)
	if err == nil && strings.HasPrefix(strings.TrimLeft(r.lines[r.taken-1], " "), "\t") {
		r.note(tabInRule, r.taken, "").fatal = true
	}
	if err != nil && !r.failed {
		r.problems.Add(text.Errorf(r.path, r.taken, "%v", err))
	} else if err == nil {
		made.section, made.room = section, room
		r.rules = append(r.rules, made)
	}
}

func (r *reader) localRule() {
	r.record = "each local rule (a room's number, then the rule)"
	r.rule(local, r.number("the room of a local rule"))
}

func (r *reader) dictionary() {
	from := r.taken
	r.until("LOCAZIONI", r.word)
	// Published games have blank lines here, which aws2c skips too.
	r.oddities = slices.DeleteFunc(r.oddities, func(o oddity) bool { return o.kind == blankLine && o.line > from })
}

func (r *reader) word() {
	spelling, line := r.field(), r.taken
	r.record = fmt.Sprintf("the word %q (3 lines, from line %d)", text.Clip(spelling, 30), line)
	next := strings.ToUpper(r.peek())
	if _, isType := wordTypes[next]; isType {
		r.field()
		r.note(wordless, line, spelling)
		return
	}
	if _, isType := wordTypes[strings.ToUpper(spelling)]; isType && next == "LOCAZIONI" {
		r.note(strayType, line, spelling)
		return
	}
	code, name := r.number("the word's code"), r.field()
	kind, ok := wordTypes[strings.ToUpper(name)]
	if !ok {
		shown := text.Clip(name, 30)
		r.fail("%q is not a type of word; write VERBO, NOME, AVVERBIO, AGGETTIVO, ATTORE or SEPARATORE", shown)
	} else if written := r.lines[r.taken-1]; written != strings.ToUpper(name) {
		r.note(respelled, r.taken, written).fatal = name != strings.ToUpper(name)
	}
	r.words = append(r.words, word{spelling, code, kind, line})
}

func (r *reader) room() {
	var made room
	made.number, made.line = r.begin("room", 14)
	made.description = r.prose()
	made.summary = r.line()
	made.title = r.prose()
	for d := range made.exits {
		made.exits[d] = r.number("the exit " + directionNames[d])
	}
	r.rooms = append(r.rooms, made)
}

func (r *reader) message() {
	number, line := r.begin("message", 2)
	r.messages = append(r.messages, message{number, line + 1, r.prose()})
}

func (r *reader) object() {
	var made object
	made.number, made.line = r.begin("object", 8)
	r.line() // the short description, which is never shown
	made.name = r.prose()
	made.weight, made.size, made.place = r.number("the weight"), r.number("the size"), r.number("the object's room")
	made.portable, made.wearable = !r.boolean("whether it is fixed"), r.boolean("whether it can be worn")
	r.objects = append(r.objects, made)
}

package aqa

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"awstest/internal/text"
)

// errorAt returns a fault at a byte of a file.
func errorAt(path string, offset int, format string, args ...any) error {
	return text.Errorf(path, 0, "byte %d: %s", offset, fmt.Sprintf(format, args...))
}

// readTables decodes a file in the layout that takes up exactly all of it.
// If none does, the error is that of the layout that made most sense of it.
func readTables(path string, data []byte) (*tables, error) {
	if len(data) == 0 {
		return nil, errorAt(path, 0, "the file is empty; check that it is the right file")
	}
	var failed []*reader
	for _, layout := range layouts {
		r := &reader{layout: layout, data: data}
		t := r.tables()
		if r.fault == "" {
			return t, nil
		}
		failed = append(failed, r)
	}
	best := slices.MaxFunc(failed, func(a, b *reader) int { return cmp.Compare(a.plausibility, b.plausibility) })
	if best.plausibility == 0 {
		return nil, errorAt(path, 0, "this does not begin like an AQA game in the Pascal, Java, "+
			".NET or Python layout; check that it is the right file")
	}
	return nil, errorAt(path, best.start, "%s", best.fault)
}

// reader reads a file in one layout. After its first fault it reads only zeros.
type reader struct {
	layout layout
	data   []byte
	next   int

	// The value being read begins at start, and is a field of a record in a table.
	start         int
	field, table  string
	record, count int

	fault string
	// plausibility grows with each value that looks like part of a game.
	plausibility int
}

func (r *reader) tables() *tables {
	t := &tables{}
	r.each("character", maxCharacters, func() {
		t.characters = append(t.characters, character{
			offset: r.offset(), id: r.integer("id"), name: r.string("name"),
			description: r.string("description"), location: r.integer("location"),
		})
	})
	r.each("place", maxPlaces, func() {
		p := place{offset: r.offset(), id: r.integer("id"), description: r.string("description")}
		for i, direction := range directions {
			p.exits[i] = r.integer(direction + " exit")
		}
		t.places = append(t.places, p)
	})
	r.each("item", maxItems, func() {
		t.items = append(t.items, item{
			offset: r.offset(), id: r.integer("id"), description: r.string("description"), status: r.string("status"),
			location: r.integer("location"), name: r.string("name"), commands: r.string("commands"),
			results: r.string("results"),
		})
	})
	if left := len(r.data) - r.next; left > 0 && r.fault == "" {
		r.start = r.next
		r.fault = fmt.Sprintf("the file goes on for %s after its last item (%s layout); "+
			"remove the excess, or correct the count of items",
			text.Count(left, "byte"), r.layout.name)
	}
	return t
}

// each reads the count of a table, and then that many records.
func (r *reader) each(table string, most int, readRecord func()) {
	r.table, r.record = table, 0
	r.count = r.integer("count")
	if r.count < 0 || r.count > most {
		r.fail(fmt.Sprintf("is %d", r.count), fmt.Sprintf("it must be from 0 to the limit of %d", most))
	}
	if r.fault == "" && r.count > 0 {
		r.plausibility++
	}
	for r.record = 1; r.record <= r.count && r.fault == ""; r.record++ {
		readRecord()
	}
}

// offset is a call, so that it is evaluated in order with the reads beside it.
func (r *reader) offset() int { return r.next }

func (r *reader) integer(field string) int {
	if r.fault != "" {
		return 0
	}
	r.start, r.field = r.next, field
	return r.layout.integer(r)
}

func (r *reader) string(field string) string {
	if r.fault != "" {
		return ""
	}
	r.start, r.field = r.next, field
	s := r.layout.string(r)
	// Text read in the wrong layout takes in the zero bytes of the numbers around it.
	if r.fault == "" && s != "" && !strings.Contains(s, "\x00") {
		r.plausibility++
	}
	return s
}

// take returns the next n bytes, or none after a fault.
func (r *reader) take(n int) []byte {
	switch {
	case n < 0:
		r.fail(fmt.Sprintf("has the length %d", n), damaged)
	case n > len(r.data)-r.next:
		r.fail("runs past the end of the file", "the file is cut short or damaged, so get a whole copy")
	}
	if r.fault != "" {
		return nil
	}
	r.next += n
	return r.data[r.next-n : r.next]
}

const damaged = "the file is damaged, so get another copy"

// fail records what is wrong with the value being read, unless there is a fault already.
func (r *reader) fail(wrong, remedy string) {
	if r.fault != "" {
		return
	}
	value := fmt.Sprintf("the count of %ss", r.table)
	if r.record > 0 {
		value = fmt.Sprintf("the %s field of %s %d of %d", r.field, r.table, r.record, r.count)
	}
	r.fault = fmt.Sprintf("%s %s (%s layout); %s", value, wrong, r.layout.name, remedy)
}

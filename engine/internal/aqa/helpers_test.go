package aqa

import (
	"encoding/binary"
	"slices"
	"testing"
	"unicode/utf16"

	"awstest/engine/internal/playtest"
	"awstest/internal/machine"
)

// writer appends values as one edition does.
type writer struct {
	integer func([]byte, int) []byte
	string  func([]byte, string) []byte
}

func little32(data []byte, x int) []byte { return binary.LittleEndian.AppendUint32(data, uint32(x)) }

var (
	pascal = writer{little32, func(data []byte, s string) []byte { return append(little32(data, len(s)), s...) }}
	dotNet = writer{
		little32,
		func(data []byte, s string) []byte { return append(binary.AppendUvarint(data, uint64(len(s))), s...) },
	}
	java = writer{
		func(data []byte, x int) []byte { return binary.BigEndian.AppendUint32(data, uint32(x)) }, appendJavaString,
	}
	python = writer{appendPickledInteger, func(data []byte, s string) []byte {
		return append(pascal.string(append(data, "\x80\x03X"...), s), "q\x00."...)
	}}
	newPython = writer{
		func(data []byte, x int) []byte { return appendFrame(data, appendPickledInteger(nil, x)[2:]) },
		func(data []byte, s string) []byte {
			if len(s) > 255 {
				return appendFrame(data, append(pascal.string([]byte("X"), s), "\x94."...))
			}
			return appendFrame(data, append([]byte{0x8c, byte(len(s))}, s+"\x94."...))
		},
	}
	writers = map[string]writer{
		"Pascal": pascal, ".NET": dotNet, "Java": java, "Python": python, "Python 3.8": newPython,
	}
)

func appendJavaString(data []byte, s string) []byte {
	var body []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		switch {
		case 0 < unit && unit < 0x80:
			body = append(body, byte(unit))
		case unit < 0x800:
			body = append(body, 0xc0|byte(unit>>6), 0x80|byte(unit&0x3f))
		default:
			body = append(body, 0xe0|byte(unit>>12), 0x80|byte(unit>>6&0x3f), 0x80|byte(unit&0x3f))
		}
	}
	return append(binary.BigEndian.AppendUint16(data, uint16(len(body))), body...)
}

func appendPickledInteger(data []byte, x int) []byte {
	data = append(data, 0x80, 3)
	switch {
	case 0 <= x && x < 1<<8:
		return append(data, 'K', byte(x), '.')
	case 0 <= x && x < 1<<16:
		return append(data, 'M', byte(x), byte(x>>8), '.')
	}
	return append(little32(append(data, 'J'), x), '.')
}

func appendFrame(data, body []byte) []byte {
	return append(binary.LittleEndian.AppendUint64(append(data, 0x80, 4, 0x95), uint64(len(body))), body...)
}

func encode(t *tables, w writer) (data []byte) {
	integers := func(values ...int) {
		for _, x := range values {
			data = w.integer(data, x)
		}
	}
	strings := func(values ...string) {
		for _, s := range values {
			data = w.string(data, s)
		}
	}
	integers(len(t.characters))
	for _, c := range t.characters {
		integers(c.id)
		strings(c.name, c.description)
		integers(c.location)
	}
	integers(len(t.places))
	for _, p := range t.places {
		integers(p.id)
		strings(p.description)
		integers(p.exits[:]...)
	}
	integers(len(t.items))
	for _, it := range t.items {
		integers(it.id)
		strings(it.description, it.status)
		integers(it.location)
		strings(it.name, it.commands, it.results)
	}
	return data
}

// edited returns the example game with a change.
func edited(edit func(*tables)) *tables {
	t := ferry()
	if edit != nil {
		edit(t)
	}
	return t
}

func (t *tables) item(id int) *item {
	return &t.items[slices.IndexFunc(t.items, func(it item) bool { return it.id == id })]
}

func mustLoad(t testing.TB, tables *tables) *game {
	t.Helper()
	g, err := load("test.gme", encode(tables, pascal))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func start(g machine.Game, draws ...int) *playtest.Player {
	p := playtest.Start(g, machine.WithReasons, draws...)
	p.Row.Dice.Seed = 2
	return p
}

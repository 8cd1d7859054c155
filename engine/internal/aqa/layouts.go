package aqa

import (
	"encoding/binary"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// layout is how one edition of the engine writes a value.
type layout struct {
	name    string
	integer func(*reader) int
	string  func(*reader) string
}

var layouts = []layout{
	{"Pascal", (*reader).little32, func(r *reader) string { return plainText(r.take(r.little32())) }},
	{"Java", func(r *reader) int { return int(int32(r.big(4))) }, (*reader).javaString},
	{".NET", (*reader).little32, func(r *reader) string { return plainText(r.take(r.varint())) }},
	{"Python", (*reader).pickledInteger, (*reader).pickledString},
}

// little and big read an unsigned number of some bytes.
func (r *reader) little(size int) (x int) {
	for i, b := range r.take(size) {
		x |= int(b) << (8 * i)
	}
	return x
}

func (r *reader) big(size int) (x int) {
	for _, b := range r.take(size) {
		x = x<<8 | int(b)
	}
	return x
}

func (r *reader) little32() int { return int(int32(r.little(4))) }

func (r *reader) varint() int {
	x := 0
	for i := range binary.MaxVarintLen32 {
		b := r.little(1)
		if x |= b & 0x7f << (7 * i); b < 0x80 {
			return x
		}
	}
	r.fail("has a length that does not end", restore)
	return 0
}

// plainText reads bytes as UTF-8, or else as Windows-1252: a Pascal string does not say which it is.
func plainText(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	runes := make([]rune, len(data))
	for i, b := range data {
		runes[i] = charmap.Windows1252.DecodeByte(b)
	}
	return string(runes)
}

// javaString reads modified UTF-8, in which each UTF-16 unit takes one to three bytes.
func (r *reader) javaString() string {
	data := r.take(r.big(2))
	units := make([]uint16, 0, len(data))
	continues := func(i int) bool { return i < len(data) && data[i]&0xc0 == 0x80 }
	for len(data) > 0 {
		unit, size := uint16(data[0]), 1
		switch {
		case unit < 0x80:
		case unit&0xe0 == 0xc0 && continues(1):
			unit, size = unit&0x1f, 2
		case unit&0xf0 == 0xe0 && continues(1) && continues(2):
			unit, size = unit&0x0f, 3
		default:
			r.fail("is not valid text", restore)
			return ""
		}
		for _, b := range data[1:size] {
			unit = unit<<6 | uint16(b&0x3f)
		}
		units, data = append(units, unit), data[size:]
	}
	return string(utf16.Decode(units))
}

// These are all the pickle opcodes that are read. None of them builds an object or calls anything.
const (
	pickleProtocol  = 0x80
	pickleFrame     = 0x95
	pickleByte      = 0x4b
	pickleShort     = 0x4d
	pickleInteger   = 0x4a
	pickleText      = 0x58
	pickleShortText = 0x8c
	picklePut       = 0x71
	pickleMemoize   = 0x94
	pickleStop      = 0x2e
)

func (r *reader) pickledInteger() (x int) {
	switch opcode := r.openPickle(); opcode {
	case pickleByte:
		x = r.little(1)
	case pickleShort:
		x = r.little(2)
	case pickleInteger:
		x = r.little32()
	case pickleText, pickleShortText:
		r.fail("is text", "it must be a number")
	default:
		r.refuse(opcode)
	}
	r.closePickle()
	return x
}

func (r *reader) pickledString() (s string) {
	switch opcode := r.openPickle(); opcode {
	case pickleText:
		s = plainText(r.take(r.little32()))
	case pickleShortText:
		s = plainText(r.take(r.little(1)))
	case pickleByte, pickleShort, pickleInteger:
		r.fail("is a number", "it must be text")
	default:
		r.refuse(opcode)
	}
	r.closePickle()
	return s
}

// openPickle reads the head of a pickle, and returns the opcode of its value.
func (r *reader) openPickle() int {
	const oldest, newest = 2, 5
	if opcode, protocol := r.little(1), r.little(1); opcode != pickleProtocol || protocol < oldest || protocol > newest {
		r.fail(fmt.Sprintf("is not a pickle of protocol %d to %d", oldest, newest), restore)
		return 0
	}
	r.sense++
	opcode := r.little(1)
	if opcode == pickleFrame {
		r.take(8)
		opcode = r.little(1)
	}
	return opcode
}

func (r *reader) closePickle() {
	opcode := r.little(1)
	switch opcode {
	case picklePut:
		r.take(1)
		opcode = r.little(1)
	case pickleMemoize:
		opcode = r.little(1)
	}
	if opcode != pickleStop {
		r.refuse(opcode)
	}
}

// refuse fails at the opcode that has just been read.
func (r *reader) refuse(opcode int) {
	if r.fault == "" {
		r.start = r.next - 1
		r.fail(fmt.Sprintf("has the pickle opcode 0x%02x, which is not a plain number or text", opcode),
			"a pickle can run code, so save each field as one int or str")
	}
}

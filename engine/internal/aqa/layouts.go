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
	{"Pascal", littleEndian[int32], func(r *reader) string { return plainText(r.take(littleEndian[int32](r))) }},
	{"Java", bigEndian[int32], (*reader).javaString},
	{".NET", littleEndian[int32], func(r *reader) string { return plainText(r.take(r.varint())) }},
	{"Python", (*reader).pickledInteger, (*reader).pickledString},
}

// fixedSize lists the types of the numbers in a file.
type fixedSize interface{ uint8 | uint16 | int32 }

func littleEndian[T fixedSize](r *reader) int { return readNumber[T](r, binary.LittleEndian) }
func bigEndian[T fixedSize](r *reader) int    { return readNumber[T](r, binary.BigEndian) }
func (r *reader) byte() int                   { return littleEndian[uint8](r) }

func readNumber[T fixedSize](r *reader, order binary.ByteOrder) int {
	var x T
	// This fails only if take has, which records the fault.
	_, _ = binary.Decode(r.take(binary.Size(x)), order, &x)
	return int(x)
}

// varint reads the length of a .NET string.
func (r *reader) varint() int {
	rest := r.data[r.next:]
	x, size := binary.Uvarint(rest[:min(len(rest), binary.MaxVarintLen32)])
	switch {
	case size > 0:
		r.take(size)
	case len(rest) < binary.MaxVarintLen32:
		r.take(len(rest) + 1) // The file ends within it.
	default:
		r.fail("has a length that does not end", damaged)
	}
	return int(x)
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
	data := r.take(bigEndian[uint16](r))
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
			r.fail("is not valid text", damaged)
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
	opcode := r.openPickle()
	switch opcode {
	case pickleByte:
		x = r.byte()
	case pickleShort:
		x = littleEndian[uint16](r)
	case pickleInteger:
		x = littleEndian[int32](r)
	case pickleText, pickleShortText:
		r.fail("is text", "it must be a number")
	default:
		r.refuse(opcode)
	}
	r.closePickle()
	return x
}

func (r *reader) pickledString() (s string) {
	opcode := r.openPickle()
	switch opcode {
	case pickleText:
		s = plainText(r.take(littleEndian[int32](r)))
	case pickleShortText:
		s = plainText(r.take(r.byte()))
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
	opcode, protocol := r.byte(), r.byte()
	if opcode != pickleProtocol || protocol < oldest || protocol > newest {
		r.fail(fmt.Sprintf("is not a pickle of protocol %d to %d", oldest, newest), damaged)
		return 0
	}
	r.plausibility++
	opcode = r.byte()
	if opcode == pickleFrame {
		r.take(8)
		opcode = r.byte()
	}
	return opcode
}

func (r *reader) closePickle() {
	opcode := r.byte()
	switch opcode {
	case picklePut:
		r.take(1)
		opcode = r.byte()
	case pickleMemoize:
		opcode = r.byte()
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

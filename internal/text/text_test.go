package text

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"pgregory.net/rapid"

	"awstest/internal/property"
)

func inUTF16(order binary.AppendByteOrder, s string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestDecode(t *testing.T) {
	const plain, crlf = "città\n€5\n", "città\r\n€5\r\n"
	for saved, want := range map[string]Form{
		plain: {}, crlf: {CRLF: true}, "città\r€5\r": {CR: true}, "città\r\n€5\r": {CRLF: true, CR: true},
		"\ufeff" + plain:       {BOM: true},
		"citt\xe0\n\x805\n":    {Windows1252: true},
		"città\n\x805\n":       {Windows1252: true},
		"\ufeffcittà\n\x805\n": {BOM: true, Windows1252: true},
		plain + "\x1a":         {CtrlZ: true},
		crlf + "\x1a\x1a\r\n":  {CRLF: true, CtrlZ: true},

		inUTF16(binary.LittleEndian, plain):                  {UTF16: true},
		inUTF16(binary.BigEndian, plain):                     {UTF16: true},
		inUTF16(binary.BigEndian, "\ufeff"+plain):            {UTF16: true, BOM: true},
		inUTF16(binary.LittleEndian, "\ufeff"+crlf) + "\x1a": {UTF16: true, BOM: true, CRLF: true, CtrlZ: true},
		inUTF16(binary.LittleEndian, "\ufeff"+crlf+"\x1a"):   {UTF16: true, BOM: true, CRLF: true, CtrlZ: true},
	} {
		if got, form := Decode([]byte(saved), nil); got != plain || form != want {
			t.Errorf("%q is read as %q in the form %+v, want %+v", saved, got, form, want)
		}
	}
}

func TestDecodeKeepsWhatIsText(t *testing.T) {
	for _, s := range []string{"", "a", "one\x1atwo\n", "one\ufefftwo", "\ufffd", "trailing  \n\n", "🗝"} {
		if got, form := Decode([]byte(s), nil); got != s || form != (Form{}) {
			t.Errorf("%q is read as %q in the form %+v", s, got, form)
		}
	}
}

func TestAFormatMayGiveStrayBytesAMeaning(t *testing.T) {
	if got, form := Decode([]byte("ça\xe7 là"), map[byte]rune{0xe7: ','}); got != "ça, là" || form.Windows1252 {
		t.Errorf("got %q in the form %+v", got, form)
	}
}

func TestAnyBytesDecodeToText(t *testing.T) {
	awkward := []string{"\xff\xfe", "\xfe\xff", "\ufeff", "\x00", "\r", "\n", "\x1a", "a", "\x81", "\xd8", "é"}
	pieces := rapid.SampledFrom(awkward)
	property.Check(t, func(t *rapid.T) {
		data := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		if got, _ := Decode([]byte(data), nil); !utf8.ValidString(got) || strings.Contains(got, "\r") {
			t.Fatalf("%q is read as %q", data, got)
		}
	})
}

func TestReadErrors(t *testing.T) {
	folder := t.TempDir()
	sized := func(name string, size int64) string {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.WriteFile(path, nil, 0o644), os.Truncate(path, size)); err != nil {
			t.Fatal(err)
		}
		return path
	}
	if data, err := ReadBytes(sized("largest", MaxSize)); err != nil || len(data) != MaxSize {
		t.Errorf("read %d bytes of the largest file: %v", len(data), err)
	}
	missing := filepath.Join(folder, "missing")
	for path, want := range map[string]string{missing: "there is no such file", folder: "cannot be read",
		sized("huge", MaxSize+1): "the file is larger than"} {
		_, err := Read(path)
		if err == nil || !strings.HasPrefix(err.Error(), path+": "+want) ||
			errors.Is(err, fs.ErrNotExist) != (path == missing) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLines(t *testing.T) {
	for s, want := range map[string][]string{"": nil, "\n": {""}, "a": {"a"}, "a\n": {"a"}, "a\n\n": {"a", ""},
		"\nb": {"", "b"}} {
		if got := Lines(s); !slices.Equal(got, want) {
			t.Errorf("%q has the lines %q, want %q", s, got, want)
		}
	}
}

func TestShowingText(t *testing.T) {
	for _, c := range [][2]string{
		{Fold(" a\u00a0\t b\n\nc "), "a b c"},
		{Clip("città  alta", 10), "città alta"}, {Clip("città alta", 6), "città..."}, {Clip("àèìòù", 2), "àè..."},
		{ShellPath("-a.aws"), "./-a.aws"}, {ShellWord("[a].aws"), `"[a].aws"`}, {ShellWord(`it's $5`), `'it'\''s $5'`},
		{Straighten("“it’s” „so‘"), `"it's" "so'`},
		{Printable("a\tb\nè"), "a\tb\nè"},
		{Printable("\x1b[2J\r\x7f\u009b"), `\x1b[2J\x0d\x7f\x9b`}, {Printable("a\u202eb"), `a\u202eb`},
		{Defuse("a\n  ::error file=x::boo"), "a\n  \\x3a:error file=x::boo"},
		{Defuse("x ##[group]"), `x \x23#[group]`}, {Defuse("std::io::x"), "std::io::x"},
		{Count(0, "room"), "0 rooms"}, {Count(1, "room"), "1 room"},
		{Errorf("g", 0, "%d", 1).Error(), "g: 1"}, {Errorf("g", 3, "m").Error(),
			"g:3: m"}, {(&Error{File: "g", Line: 3, Column: 4, Message: "m"}).Error(), "g:3:4: m"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestPrintableLeavesNoControls(t *testing.T) {
	isControl := func(r rune) bool { return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	property.Check(t, func(t *rapid.T) {
		got := Printable(string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")) + rapid.String().Draw(t, "text"))
		if !utf8.ValidString(got) || strings.ContainsFunc(got, isControl) || Printable(got) != got {
			t.Fatalf("got %q", got)
		}
	})
}

func TestProblemsKeepTheFirstFew(t *testing.T) {
	var problems Problems
	if err := problems.Err(); err != nil {
		t.Errorf("no problems are the error %v", err)
	}
	for line := 1; line <= 13; line++ {
		problems.Add(Errorf("g", line, "bad"))
	}
	if lines := Lines(problems.Err().Error()); len(lines) != 11 || lines[0] != "g:1: bad" || lines[10] != "and 3 more" {
		t.Errorf("got %q", lines)
	}
}

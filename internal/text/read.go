// Package text reads files as people save them, and makes text safe to compare and to show.
package text

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Limits that every reader shares.
const (
	// MaxSize is the most bytes in a file or an unpacked archive.
	MaxSize = 32 << 20
	// MaxDepth is the most levels of nesting in an expression or a document.
	MaxDepth = 200
)

// ReadBytes returns a file of at most MaxSize bytes. Its errors name the file.
func ReadBytes(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Unreadable(path, err)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return nil, Unreadable(path, err)
	}
	if len(data) > MaxSize {
		return nil, Errorf(path, 0, "the file is larger than the limit of %d MiB; check that it is the right file", MaxSize>>20)
	}
	return data, nil
}

// Unreadable words an error of the file system for the author.
func Unreadable(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return &Error{File: path, Message: "there is no such file; check the path", cause: err}
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return &Error{File: path, Message: "cannot be read: " + err.Error() + "; check the path and its permissions", cause: err}
}

// Read returns the decoded text of a file.
func Read(path string) (string, error) {
	data, err := ReadBytes(path)
	if err != nil {
		return "", err
	}
	decoded, _ := Decode(data, nil)
	return decoded, nil
}

// Form records how a file departs from plain UTF-8 with line feeds, for lint.
type Form struct {
	BOM, UTF16, Windows1252, CRLF, CR, CtrlZ bool
}

// Decode returns text as UTF-8 with line feeds, without a byte-order mark or a
// final Ctrl-Z. A byte that is not part of valid UTF-8 is looked up in stray,
// and otherwise read as Windows-1252.
func Decode(data []byte, stray map[byte]rune) (string, Form) {
	var form Form
	// A program that adds a Ctrl-Z adds one byte, whatever the encoding.
	pairs := data
	if len(data)%2 != 0 {
		pairs = bytes.TrimSuffix(data, []byte("\x1a"))
	}
	if order, ok := utf16Order(pairs); ok {
		if decoded, err := unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Bytes(pairs); err == nil {
			data, form.UTF16, form.CtrlZ = decoded, true, len(pairs) < len(data)
		}
	}
	data, form.BOM = bytes.CutPrefix(data, []byte("\ufeff"))
	s := string(data)
	if !utf8.ValidString(s) {
		s, form.Windows1252 = mendStrayBytes(s, stray)
	}
	if before, after, ok := cutLast(s, "\x1a"); ok && strings.Trim(after, "\r\n") == "" {
		s, form.CtrlZ = strings.TrimRight(before, "\x1a"), true
	}
	form.CRLF = strings.Contains(s, "\r\n")
	s = strings.ReplaceAll(s, "\r\n", "\n")
	form.CR = strings.Contains(s, "\r")
	return strings.ReplaceAll(s, "\r", "\n"), form
}

func cutLast(s, separator string) (before, after string, found bool) {
	if i := strings.LastIndex(s, separator); i >= 0 {
		return s[:i], s[i+len(separator):], true
	}
	return s, "", false
}

// utf16Order recognises UTF-16 by its mark, or by the zero bytes of two opening Latin characters.
func utf16Order(data []byte) (unicode.Endianness, bool) {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return unicode.BigEndian, true
	case len(data) < 4 || len(data)%2 != 0:
		return unicode.BigEndian, false
	case data[0] != 0 && data[1] == 0 && data[2] != 0 && data[3] == 0:
		return unicode.LittleEndian, true
	}
	return unicode.BigEndian, data[0] == 0 && data[1] != 0 && data[2] == 0 && data[3] != 0
}

func mendStrayBytes(s string, stray map[byte]rune) (mended string, windows bool) {
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && size == 1 {
			var known bool
			if r, known = stray[s[0]]; !known {
				r, windows = charmap.Windows1252.DecodeByte(s[0]), true
			}
		}
		out.WriteRune(r)
		s = s[size:]
	}
	return out.String(), windows
}

// Lines splits decoded text into lines. A final line feed opens no further line.
func Lines(s string) []string {
	if s == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(s, "\n"), "\n")
}

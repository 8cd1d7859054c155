package text

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Form records how a file departs from plain UTF-8 with line feeds, for lint.
type Form struct {
	BOM, UTF16, Windows1252, CRLF, CR, CtrlZ bool
}

// Decode returns text as UTF-8 with line feeds, without a byte-order mark or a
// final Ctrl-Z. A byte that is not part of valid UTF-8 is looked up in stray,
// and otherwise read as Windows-1252.
func Decode(data []byte, stray map[byte]rune) (string, Form) {
	var form Form
	if len(data)%2 != 0 { // DOS adds Ctrl-Z as one byte, even to UTF-16.
		data, form.CtrlZ = bytes.CutSuffix(data, []byte("\x1a"))
	}
	unmarked := unmarkedDecoder(data)
	markedUTF16 := bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
	form.BOM = markedUTF16 || bytes.HasPrefix(data, []byte("\ufeff"))
	form.UTF16 = markedUTF16 || unmarked != transform.Nop

	data, _, _ = transform.Bytes(unicode.BOMOverride(unmarked), data) // These decoders take any bytes.
	s := string(data)
	if !utf8.ValidString(s) {
		s, form.Windows1252 = replaceStrayBytes(s, stray)
	}
	if trimmed := strings.TrimRight(s, "\r\n"); strings.HasSuffix(trimmed, "\x1a") {
		s, form.CtrlZ = strings.TrimRight(trimmed, "\x1a"), true
	}
	form.CRLF = strings.Contains(s, "\r\n")
	s = strings.ReplaceAll(s, "\r\n", "\n")
	form.CR = strings.Contains(s, "\r")
	return strings.ReplaceAll(s, "\r", "\n"), form
}

// unmarkedDecoder returns the decoder for a file that has no byte-order mark. The manual promises
// that UTF-16 is read without one: it shows in the zero bytes of its first two characters.
func unmarkedDecoder(data []byte) transform.Transformer {
	if len(data) >= 4 && len(data)%2 == 0 {
		switch [4]bool{data[0] == 0, data[1] == 0, data[2] == 0, data[3] == 0} {
		case [4]bool{false, true, false, true}:
			return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
		case [4]bool{true, false, true, false}:
			return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
		}
	}
	return transform.Nop
}

// replaceStrayBytes makes text valid UTF-8, and reports whether it read any byte as Windows-1252.
func replaceStrayBytes(s string, stray map[byte]rune) (valid string, windows bool) {
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && size == 1 {
			var known bool
			r, known = stray[s[0]]
			if !known {
				r, windows = charmap.Windows1252.DecodeByte(s[0]), true
			}
		}
		out.WriteRune(r)
		s = s[size:]
	}
	return out.String(), windows
}

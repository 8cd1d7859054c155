package program

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi/parser"
)

// screen collects one reply. Each line that is sent during it begins a new part, which starts with its echo.
type screen struct {
	parts []screenPart
	size  int
}

type screenPart struct {
	echo string
	raw  []byte
}

func (s *screen) expectEcho(line string) { s.parts = append(s.parts, screenPart{echo: line}) }

func (s *screen) add(chunk []byte) {
	if len(s.parts) == 0 {
		s.expectEcho("")
	}
	last := &s.parts[len(s.parts)-1]
	last.raw = append(last.raw, chunk...)
	s.size += len(chunk)
}

// text returns what has been printed, without escape codes, carriage returns or echoes.
func (s *screen) text() string {
	var all strings.Builder
	for _, p := range s.parts {
		all.WriteString(withoutEcho(withoutEscapes(p.raw), p.echo))
	}
	return strings.ToValidUTF8(all.String(), string(unicode.ReplacementChar))
}

// withoutEscapes keeps what a terminal would print, with its line feeds and tabs. It is much like ansi.Strip,
// but importing that package would build tables of character widths each time that awstest starts.
func withoutEscapes(raw []byte) string {
	var plain []byte
	state := parser.GroundState
	for _, b := range raw {
		if b >= utf8.RuneSelf {
			// Text is UTF-8, in which these bytes are never controls.
			if state == parser.GroundState {
				plain = append(plain, b)
			}
			continue
		}
		var action parser.Action
		state, action = parser.Table.Transition(state, b)
		if action == parser.PrintAction || action == parser.ExecuteAction && (b == '\n' || b == '\t') {
			plain = append(plain, b)
		}
	}
	return string(plain)
}

// withoutEcho removes a line, or as much of it as has come, from the start of some text.
// The echo is the terminal's or the program's, which may wrap it. Text that starts otherwise has none.
func withoutEcho(text, line string) string {
	rest := text
	for _, r := range withoutSpace(line) {
		rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
		after, found := strings.CutPrefix(rest, string(r))
		if !found && rest != "" {
			return text
		}
		rest = after
	}
	rest = strings.TrimLeft(rest, " \t")
	if rest != "" && rest[0] != '\n' {
		return text
	}
	return strings.TrimPrefix(rest, "\n")
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

package program

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// screen collects one reply. Each line that is sent during it begins a new part, which starts with its echo.
type screen struct {
	parts []part
	size  int
}

type part struct {
	echo string
	raw  []byte
}

func (s *screen) expectEcho(line string) { s.parts = append(s.parts, part{echo: line}) }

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
		plain := strings.ReplaceAll(ansi.Strip(string(p.raw)), "\r", "")
		all.WriteString(withoutEcho(plain, p.echo))
	}
	return strings.ToValidUTF8(all.String(), string(unicode.ReplacementChar))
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

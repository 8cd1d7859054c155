package scenario

import (
	"fmt"
	"strings"
	"unicode"

	"awstest/engine"
	"awstest/internal/text"
)

// Command is an input line of a walkthrough.
type Command struct {
	// Input is what the player types.
	Input string
	// Line is its line in the file, from 1.
	Line int
	// labels are the comments that come just before it, without their `#`.
	labels []string
}

// ReadWalkthrough reads a file with one input line on each line. A blank line
// is an empty turn, and a line that begins with `#` is a comment.
func ReadWalkthrough(path string) ([]Command, error) {
	w, err := readWalkthrough(path)
	if err != nil {
		return nil, err
	}
	return w.commands, nil
}

// Follow types commands until they run out or the game ends, and returns those that are left.
func Follow(play *engine.Playthrough, commands []Command) (left []Command, err error) {
	for ; len(commands) > 0 && !play.Ended(); commands = commands[1:] {
		if _, err := play.Type(commands[0].Input); err != nil {
			return commands, err
		}
	}
	return commands, nil
}

// mostCommands is the most lines in a walkthrough.
const mostCommands = 1_000_000

type walkthrough struct {
	file     string
	commands []Command
	labels   []label
}

// label is a comment, and the number of commands that come before it.
type label struct {
	text     string
	position int
}

func readWalkthrough(path string) (*walkthrough, error) {
	content, err := text.Read(path)
	if err != nil {
		return nil, err
	}
	if i := strings.IndexByte(content, 0); i >= 0 {
		return nil, text.Errorf(path, 1+strings.Count(content[:i], "\n"), "this is not a text file; save the walkthrough as plain text, with one command on each line")
	}
	if strings.Count(content, "\n") > mostCommands {
		return nil, text.Errorf(path, 0, "this is longer than the limit of %d lines; check that it is the right file", mostCommands)
	}
	return parseWalkthrough(path, 1, text.Lines(content)), nil
}

// parseWalkthrough reads lines that begin at some line of a file.
func parseWalkthrough(file string, first int, lines []string) *walkthrough {
	w := &walkthrough{file: file}
	var above []string
	for i, line := range lines {
		line = strings.TrimSpace(strings.Map(plainSpace, line))
		if strings.HasPrefix(line, "#") {
			comment := strings.TrimSpace(strings.TrimLeft(line, "#"))
			w.labels, above = append(w.labels, label{comment, len(w.commands)}), append(above, comment)
		} else {
			w.commands, above = append(w.commands, Command{line, first + i, above}), nil
		}
	}
	return w
}

func plainSpace(r rune) rune {
	if unicode.IsSpace(r) {
		return ' '
	}
	return r
}

// find returns the position of the first label from a position on that is a name, or else that begins with its words.
func (w *walkthrough) find(name string, from int) (int, error) {
	wanted := strings.ToLower(plain(strings.TrimLeft(name, "# ")))
	begins := -1
	var known []string
	for _, l := range w.labels {
		rest, ok := strings.CutPrefix(strings.ToLower(plain(l.text)), wanted)
		switch {
		case l.position < from:
			continue
		case ok && rest == "":
			return l.position, nil
		case ok && begins < 0 && wanted != "" && strings.ContainsAny(rest[:1], " :,(-"):
			begins = l.position
		}
		if len(known) < 8 {
			known = append(known, `"`+text.Clip(l.text, 40)+`"`)
		}
	}
	switch {
	case begins >= 0:
		return begins, nil
	case len(known) == 0:
		return 0, fmt.Errorf("%s has no label %s to go to; add the line `# %s` to it", w.file, shown(name), text.Clip(name, mostQuoted))
	}
	return 0, fmt.Errorf("%s has no label %s to go to; use one such as %s", w.file, shown(name), strings.Join(known, ", "))
}

// Package walkthrough reads solutions in the styles in which people publish them.
//
// A plain file has one command on each line, and is typed as it stands. Other styles are reduced to that in
// stages, each of which leaves alone what it does not recognise: test files (testfiles.go), prompts and list marks
// (marks.go), titles and headings (headings.go), and lists within a line and remarks (punctuation.go).
// Where the look of a line does not settle what it is, the game's own parser is asked (game_parser.go).
package walkthrough

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"awstest/engine"
	"awstest/internal/text"
)

// maxCommands is the most lines in a walkthrough, and the most commands that they may stand for.
const maxCommands = 1_000_000

// Command is an input line of a walkthrough.
type Command struct {
	// Input is what the player types.
	Input string
	// Line is its line in the file, from 1.
	Line int
	// Comments are the comments just before it, without their `#`, and the remarks on it.
	Comments []string
	// Checks are what a RegTest file expects of the reply.
	Checks []Check
}

// Walkthrough is the commands of a file, or of one test in it.
type Walkthrough struct {
	File string
	// Name is that of the test, in a file of tests.
	Name     string
	Commands []Command
	// OpeningChecks are what a RegTest file expects before the first command.
	OpeningChecks []Check

	labels []label
	styles []style
	parser *gameParser
}

// label is a comment, and the number of commands that come before it.
type label struct {
	text     string
	position int
}

// style is a way in which a file departs from one command on each line. Its value completes "read as ...".
type style string

const (
	regTest    style = "a RegTest file"
	informTest style = "an Inform test script"
	prompted   style = "commands after the prompt >"
	numbered   style = "a numbered list"
	bulleted   style = "a bulleted list"
	punctuated style = "commands between commas or full stops"
	someLists  style = "one command on each line, or several between commas or full stops"
	titled     style = "without its title and headings"
	remarks    style = "without the remarks in brackets"
	prose      style = "without the sentences between commands"
	comments   style = "without the comments after commands"
)

// line is a line of a file, as it passes through the stages.
type line struct {
	number int
	text   string
	// comment says that the text is not typed, but labels the next command.
	comment bool
	// remarks have been cut from the text.
	remarks []string
	checks  []Check
}

func (l line) blank() bool { return l.text == "" && !l.comment }

// reader reads one walkthrough, and notes the styles that it meets.
type reader struct {
	file   string
	parser *gameParser
	styles []style
	// prologue is typed before each test of a file.
	prologue []testStep
}

func (r *reader) noteStyle(s style) {
	if !slices.Contains(r.styles, s) {
		r.styles = append(r.styles, s)
	}
}

// ReadPlain reads a file with one command on each line, whatever else the lines look like.
func ReadPlain(path string) (*Walkthrough, error) {
	source, err := readLines(path)
	if err != nil {
		return nil, err
	}
	return ParsePlain(path, 1, source), nil
}

// ParsePlain is Parse where there is no game to ask: each line is a command or a comment.
func ParsePlain(file string, first int, source []string) *Walkthrough {
	r := &reader{file: file}
	return r.collect(numberLines(source, first))
}

// Read reads a walkthrough for a game, in any style. It refuses a file that holds several tests.
func Read(path string, game *engine.Game) (*Walkthrough, error) {
	all, err := ReadAll(path, game)
	if err != nil {
		return nil, err
	}
	if len(all) == 1 {
		return all[0], nil
	}
	var names []string
	for _, w := range all {
		names = append(names, w.Name)
	}
	return nil, text.Errorf(path, 0, "this file holds %d tests (%s), and only one can be played; "+
		"keep one, or make a scenario of each with `awstest import`", len(all), text.Clip(strings.Join(names, ", "), 100))
}

// ReadAll is Read for a file that may hold several tests. It returns at least one walkthrough.
func ReadAll(path string, game *engine.Game) ([]*Walkthrough, error) {
	source, err := readLines(path)
	if err != nil {
		return nil, err
	}
	r, lines := &reader{file: path, parser: newGameParser(game)}, numberLines(source, 1)
	if all, err := r.readTests(lines); all != nil || err != nil {
		return all, err
	}
	w, err := r.read(lines, true)
	return []*Walkthrough{w}, err
}

// ReadExactly is Read for a program's input. A file that is plain but for a few odd lines
// is typed to the letter, even with the spaces round its lines, which some parsers notice.
func ReadExactly(path string, game *engine.Game) (*Walkthrough, error) {
	source, err := readLines(path)
	if err != nil {
		return nil, err
	}
	w, err := Read(path, game)
	decisive := func(s style) bool { return s != someLists && s != titled }
	if err != nil || slices.ContainsFunc(w.styles, decisive) {
		return w, err
	}
	w = ParsePlain(path, 1, source)
	for i, command := range w.Commands {
		w.Commands[i].Input = source[command.Line-1]
	}
	return w, nil
}

// Parse reads lines that begin at some line of a file, as a doc string does. They have no title.
func Parse(file string, first int, source []string, game *engine.Game) (*Walkthrough, error) {
	r := &reader{file: file, parser: newGameParser(game)}
	return r.read(numberLines(source, first), false)
}

// IsPlain reports whether a command is sure to be read as it stands, whatever lines are round it in a doc string.
func IsPlain(command string) bool {
	return command == strings.TrimSpace(command) && !strings.ContainsAny(command, "#"+punctuation) &&
		!slices.ContainsFunc(marks, func(m mark) bool { return m.pattern.MatchString(command) })
}

func readLines(path string) ([]string, error) {
	content, err := text.Read(path)
	if err != nil {
		return nil, err
	}
	if before, _, binary := strings.Cut(content, "\x00"); binary {
		return nil, text.Errorf(path, 1+strings.Count(before, "\n"),
			"this is not a text file; save the walkthrough as plain text, with one command on each line")
	}
	if strings.Count(strings.TrimSuffix(content, "\n"), "\n") >= maxCommands {
		return nil, tooLong(path)
	}
	return text.Lines(content), nil
}

func tooLong(path string) error {
	const advice = "check that it is the right file"
	return text.Errorf(path, 0, "this is longer than the limit of %d lines; %s", maxCommands, advice)
}

// numberLines numbers and trims lines, and picks out the comments.
func numberLines(source []string, first int) []line {
	lines := make([]line, len(source))
	for i, written := range source {
		lines[i] = newLine(first+i, written)
	}
	return lines
}

func newLine(number int, written string) line {
	written = strings.TrimSpace(strings.Map(PlainSpace, written))
	if strings.HasPrefix(written, "#") {
		return line{number: number, text: strings.TrimSpace(strings.TrimLeft(written, "#")), comment: true}
	}
	return line{number: number, text: written}
}

// PlainSpace turns a tab or any other white space into a space.
func PlainSpace(r rune) rune {
	if unicode.IsSpace(r) {
		return ' '
	}
	return r
}

// read passes lines through the stages.
func (r *reader) read(lines []line, mayHaveTitle bool) (*Walkthrough, error) {
	lines, marked, err := r.removeMarks(lines)
	if err != nil {
		return nil, err
	}
	lines = r.cutComments(joinBrackets(lines))
	inLists := r.mostlyLists(lines)
	if !marked && inLists {
		lines = slices.DeleteFunc(r.unwrap(r.markHeadings(lines, true)), line.blank)
	} else if !marked && mayHaveTitle {
		lines = r.markTitle(lines)
	}
	lines, err = r.splitLines(lines, inLists)
	if err != nil {
		return nil, err
	}
	return r.collect(lines), nil
}

// collect makes a walkthrough of lines that are each a command or a comment.
func (r *reader) collect(lines []line) *Walkthrough {
	w := &Walkthrough{File: r.file, styles: r.styles, parser: r.parser}
	w.Commands = slices.Grow(w.Commands, len(lines))
	var above []string
	for _, l := range lines {
		if l.comment {
			w.labels, above = append(w.labels, label{l.text, len(w.Commands)}), append(above, l.text)
			continue
		}
		w.Commands = append(w.Commands, Command{l.text, l.number, append(above, l.remarks...), l.checks})
		above = nil
	}
	return w
}

// Style returns a note that says how the file was read, or nothing if it is plain.
func (w *Walkthrough) Style() string {
	if len(w.styles) == 0 {
		return ""
	}
	var layouts, omissions []string
	for _, s := range w.styles {
		if omitted, found := strings.CutPrefix(string(s), "without "); found {
			omissions = append(omissions, omitted)
		} else {
			layouts = append(layouts, string(s))
		}
	}
	how := "one command on each line"
	if len(layouts) > 0 {
		how = strings.Join(layouts, ", with ")
	}
	if len(omissions) > 0 {
		how += ", leaving out " + strings.Join(omissions, " and ")
	}
	return fmt.Sprintf("%s: read as %s (%s)", w.File, how, text.Count(len(w.Commands), "command"))
}

// Find returns the number of commands before a label. It looks from a position on,
// for the first label that is the name, or else the first that begins with its words.
func (w *Walkthrough) Find(name string, from int) (int, error) {
	const maxListed = 8
	wanted := labelKey(strings.TrimLeft(name, "# "))
	begins := -1
	var known []string
	for _, l := range w.labels {
		rest, ok := strings.CutPrefix(labelKey(l.text), wanted)
		switch {
		case l.position < from:
			continue
		case ok && rest == "":
			return l.position, nil
		case ok && begins < 0 && wanted != "" && strings.ContainsAny(rest[:1], " :,(-"):
			begins = l.position
		}
		if len(known) < maxListed {
			known = append(known, `"`+text.Clip(l.text, 40)+`"`)
		}
	}
	if begins >= 0 {
		return begins, nil
	}
	advice := "use one such as " + strings.Join(known, ", ")
	if len(known) == 0 {
		advice = fmt.Sprintf("add the line `# %s` to it", text.Clip(name, 100))
	}
	return 0, fmt.Errorf("%s has no label %s to go to; %s", w.File, text.Quote(name), advice)
}

func labelKey(label string) string { return strings.ToLower(text.Straighten(text.Fold(label))) }

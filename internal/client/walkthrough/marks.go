package walkthrough

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/text"
)

// mark is something that a style puts before each command.
type mark struct {
	style   style
	pattern *regexp.Regexp
	name    string
}

var marks = []mark{
	{prompted, regexp.MustCompile(`^(?:[^>]{1,40}\? ?)?>+ *`), "prompt"},
	{numbered, regexp.MustCompile(`^(?:\(\d{1,7}\) *|\d{1,7}(?:\) *|[.:]\B *|[.:]\b| +- +| +))`), "number"},
	{bulleted, regexp.MustCompile(`^(?:[-*+–] +|[•·◦‣▪] *)`), "bullet"},
}

var digits = regexp.MustCompile(`\d+`)

// cut returns what follows the mark, and whether a text has it.
func (m mark) cut(s string) (string, bool) {
	// Most lines begin with a letter and hold no prompt, and a pattern is slow to say so.
	if s == "" || 'a' <= s[0]|0x20 && s[0]|0x20 <= 'z' && !strings.Contains(s, ">") {
		return s, false
	}
	found := m.pattern.FindString(s)
	return strings.Trim(s[len(found):], "`"), found != ""
}

// removeMarks keeps only the marked lines of a transcript or a list, and reports whether the lines were one.
func (r *reader) removeMarks(lines []line) (kept []line, marked bool, err error) {
	for _, m := range marks {
		marked, err := r.isMarked(lines, m)
		switch {
		case err != nil:
			return nil, false, err
		case marked && m.style == prompted:
			r.noteStyle(m.style)
			return typedLines(lines, m), true, nil
		case marked:
			r.noteStyle(m.style)
			return listItems(lines, m), true, nil
		}
	}
	return lines, false, nil
}

// isMarked reports whether the commands of a file are the lines that have a mark.
func (r *reader) isMarked(lines []line, m mark) (bool, error) {
	var marked, commands int
	var unmarked []line
	for i, l := range lines {
		rest, found := m.cut(l.text)
		switch {
		case l.comment || l.blank() || found && rest == "":
		case found:
			marked++
			if r.beginsWithCommand(rest) {
				commands++
			}
		case m.style == prompted || i == 0 || !continues(lines[i-1].text):
			unmarked = append(unmarked, l)
		}
	}
	if commands == 0 || 2*commands < marked || m.style == numbered && !countsUp(lines, m) {
		return false, nil
	}
	var strays []line
	for _, l := range unmarked {
		if r.isBareCommand(l.text) {
			strays = append(strays, l)
		}
	}
	// Among the replies in a transcript, a few will happen to look like commands.
	tolerated := 0
	if m.style == prompted {
		tolerated = len(unmarked) / 2
	}
	switch {
	case len(strays) <= tolerated:
		return true, nil
	case len(strays) > marked:
		return false, nil
	}
	return false, text.Errorf(r.file, strays[0].number,
		"%s looks like a command, but most commands here follow a %s; give it one, or begin it with # if it is a comment",
		text.Quote(strays[0].text), m.name)
}

// countsUp reports whether the numbers before lines mostly count them. In some games a command is itself a number.
func countsUp(lines []line, m mark) bool {
	balance, previous := 0, 0
	for _, l := range lines {
		if _, found := m.cut(l.text); !found || l.comment {
			continue
		}
		number, _ := strconv.Atoi(digits.FindString(l.text)) // The mark has a number that fits.
		if number == previous+1 || number == 1 {
			balance++
		} else {
			balance--
		}
		previous = number
	}
	return balance >= 0
}

// isBareCommand reports whether a line is a command that could not well be a heading or a sentence.
func (r *reader) isBareCommand(s string) bool {
	const maxWords = 4
	return len(strings.Fields(s)) <= maxWords && !strings.ContainsAny(s, ".:!?") && r.parser.isCommand(s)
}

// continues reports whether a line stops in the middle of a list or a remark.
func continues(s string) bool { return strings.HasSuffix(s, ",") || hasOpenBracket(s) }

// typedLines returns what a transcript shows to have been typed. The other lines are the game's.
func typedLines(lines []line, prompt mark) []line {
	var typed []line
	for i, l := range lines {
		rest, found := prompt.cut(l.text)
		switch {
		case l.comment:
			typed = append(typed, l)
		case !found, rest == "" && i == len(lines)-1: // The last prompt was never answered.
		case strings.EqualFold(rest, "/undo"):
			typed = withoutLastCommand(typed)
		case !strings.HasPrefix(rest, "/"): // awstest's other commands take no turn.
			typed = append(typed, newLine(l.number, rest))
		}
	}
	return typed
}

func withoutLastCommand(lines []line) []line {
	for i, l := range slices.Backward(lines) {
		if !l.comment {
			return slices.Delete(lines, i, i+1)
		}
	}
	return lines
}

// listItems returns the items of a list. The text between them is comments.
func listItems(lines []line, m mark) []line {
	var items []line
	for i, l := range lines {
		rest, found := m.cut(l.text)
		switch {
		case l.comment:
		case found:
			l.text = rest
		case l.blank() || isUnderline(l.text):
			continue
		case i == 0 || lines[i-1].comment || !continues(lines[i-1].text):
			l.comment = true
		default:
			l.comment = len(items) > 0 && items[len(items)-1].comment
		}
		items = append(items, l)
	}
	return items
}

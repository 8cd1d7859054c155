package walkthrough

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var isUnderline = regexp.MustCompile("^[-=*_~`+]{3,}$").MatchString

// markTitle turns the title of a file with one command on each line into comments.
// Only a file that has a title is searched for headings: in any other, an odd line is an odd command.
func (r *reader) markTitle(lines []line) []line {
	first := slices.IndexFunc(lines, func(l line) bool { return !l.blank() && !l.comment })
	if first < 0 || !isUnderline(lines[first].text) && !r.isHeading(lines, first) {
		return lines
	}
	command := first + 1
	for command < len(lines) && (lines[command].comment || r.isHeading(lines, command) ||
		!r.beginsWithCommand(lines[command].text)) {
		command++
	}
	if command == len(lines) {
		return lines
	}
	// The title runs to the last gap before the commands. With no gap, only its capitals set it apart from them.
	end := command
	for end > first && !lines[end-1].blank() && !isUnderline(lines[end-1].text) {
		end--
	}
	if end == first {
		if startsWithCapital(lines[command].text) && !strings.HasSuffix(lines[first].text, ":") {
			return lines
		}
		end = first + 1
	}
	r.noteStyle(titled)
	var title []line
	for _, l := range lines[:end] {
		if !l.blank() && !isUnderline(l.text) {
			title = append(title, asHeading(l))
		}
	}
	for lines[len(lines)-1].blank() {
		lines = lines[:len(lines)-1]
	}
	return append(title, withoutLayout(r.markHeadings(lines[end:], false))...)
}

// markHeadings turns headings into comments. Between lists any prose counts; elsewhere it must begin a paragraph.
func (r *reader) markHeadings(lines []line, inLists bool) []line {
	var marked []line
	for i, l := range lines {
		opensParagraph := len(marked) == 0 || marked[len(marked)-1].blank() || marked[len(marked)-1].comment
		switch {
		case l.comment || l.blank():
		case isUnderline(l.text):
			continue
		case opensParagraph && r.isHeading(lines, i), inLists && strings.HasSuffix(l.text, ":"):
			r.noteStyle(titled)
			l = asHeading(l)
		}
		marked = append(marked, l)
	}
	return marked
}

// withoutLayout drops the blank lines next to a heading. The others are empty turns, as in a plain file.
func withoutLayout(lines []line) []line {
	var kept []line
	for _, l := range lines {
		for l.comment && len(kept) > 0 && kept[len(kept)-1].blank() {
			kept = kept[:len(kept)-1]
		}
		if !l.blank() || len(kept) > 0 && !kept[len(kept)-1].comment {
			kept = append(kept, l)
		}
	}
	return kept
}

// isHeading reports whether a line is laid out as a heading, or else is written like one and is not a list of commands.
func (r *reader) isHeading(lines []line, i int) bool {
	s := lines[i].text
	switch {
	case s == "" || strings.HasPrefix(s, "/") || r.parser.ownsPunctuation(s):
		return false
	case strings.HasSuffix(s, ":"), i+1 < len(lines) && isUnderline(lines[i+1].text) && startsWithCapital(s):
		return true
	case !strings.ContainsFunc(s, unicode.IsUpper):
		return false
	}
	title := r.parser.source.Machine().World().Title
	if strings.Contains(title, " ") && strings.Contains(s, title) {
		return true
	}
	// An initial in a name can pass for a direction.
	pieces := r.split(s)
	return !r.beginsWithCommand(s) && 2*r.countCommands(pieces) < len(pieces)
}

func asHeading(l line) line {
	l.text, l.comment = strings.Trim(l.text, " :=*_~-"), true
	return l
}

func startsWithCapital(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return unicode.IsUpper(first)
}

package wander

import (
	"strconv"
	"strings"

	"awstest/internal/findings"
	"awstest/internal/text"
)

// preset is something that reading the .misc file does to the variables. Their order matters, and init repeats them.
type preset struct {
	variable, value int
	add             bool
	compile         *action // if set, this action takes its destination from the variable
}

func (r *reader) readMisc() {
	r.file = r.miscPath
	s := &scanner{r.world.Sources[r.file], 1}
	introduction := r.template(s.paragraph(), r.at(line{number: 1}))
	r.checkCurLoc(introduction)
	r.opening = introduction.fill(func(p segment) string {
		if p.typed {
			return ""
		}
		return strconv.Itoa(defaults[p.variable])
	})
	var complaints strings.Builder
	for header, ok := s.next(); ok; header, ok = s.next() {
		if len(header.fields()) > 0 {
			complaints.WriteString(r.readSection(header, sectionLines(s)))
		}
	}
	r.complaints = complaints.String()
	r.opening += r.complaints
	if _, known := r.words.indexes["init"]; !known {
		r.remark("original-init", findings.Advice, r.at(line{number: 1}), "init",
			`"init" restarts this world here, but the original program has that verb only if the .misc file `+
				`mentions it; add the word init`)
	}
	index := r.words.add(entry{text: "init"})
	if r.words.entries[index].root == index {
		r.wordInit = index
	} else {
		r.wordInit = wordInitialize
	}
}

func sectionLines(s *scanner) []line {
	var lines []line
	for l, ok := s.next(); ok && l.text != ""; l, ok = s.next() {
		lines = append(lines, l)
	}
	return lines
}

// readSection returns what the original program prints as it reads the section.
func (r *reader) readSection(header line, lines []line) string {
	title := strings.ToLower(header.text)
	switch {
	case strings.HasPrefix(title, " w"):
		r.readWords(lines)
	case strings.HasPrefix(title, " va"):
		r.readVariables(lines)
	case strings.HasPrefix(title, " pr"):
		r.readActions(&r.pre, header, lines)
	case strings.HasPrefix(title, " p"):
		r.readActions(&r.post, header, lines)
	case strings.HasPrefix(title, " n"):
	case header.indented():
		r.refuse(header,
			"%q is not a kind of section; "+
				"write words, pre actions, post actions, variables or notes, or remove the empty line above",
			text.Clip(plain(header.text), 40))
		return ""
	default:
		r.refuse(header,
			"this line is in no section; remove the empty line above it, or indent it if it is a section's header")
		return ""
	}
	significant := len(" w")
	if strings.HasPrefix(title, " pr") || strings.HasPrefix(title, " va") {
		significant++
	}
	if title[:significant] != header.text[:significant] {
		r.remark("original-file-form", findings.Warning, r.at(header), title,
			"the original program does not know this header in capitals; write it in lower case")
	}
	switch {
	case strings.HasPrefix(title, " pr"):
		return strings.Join(r.pre.warnings, "")
	case strings.HasPrefix(title, " p"):
		return strings.Join(r.post.warnings, "")
	}
	return ""
}

// columns returns the fields of a word or variable line, with empty ones
// after them, or nil if there is nothing to read.
func (r *reader) columns(l line, what string) []string {
	fields := l.fields()
	if len(fields) == 0 {
		return nil
	}
	if l.indented() {
		r.refuse(l,
			"a %s must start in the first column; "+
				"unindent it, or put a wholly empty line before it if it is a section's header", what)
		return nil
	}
	return append(fields, "", "", "")
}

func (r *reader) readWords(lines []line) {
	root := 0
	for _, l := range lines {
		fields := r.columns(l, "word")
		if fields == nil {
			continue
		}
		e := entry{
			text: plain(fields[0]), start: max(r.number(l, fields[2]), carried), flags: atoi(fields[3]),
			source: r.at(l),
		}
		synonym := atoi(fields[1]) > 0
		if synonym && root == 0 {
			word := text.Clip(e.text, 40)
			r.refuse(l, "%q is a synonym, but no word stands before it in this section; put its root first", word)
			continue
		} else if synonym {
			e.root = root
		}
		if e.start == carried {
			r.presets = append(r.presets, preset{variable: numCarry, value: 1, add: true})
		}
		index := r.words.add(e)
		known := &r.words.entries[index]
		if !synonym {
			root = known.root
		}
		if known.source != e.source && (known.root != root || e.start != nowhere && e.start != known.start) {
			r.remark("duplicate-word", findings.Warning, e.source, e.text,
				"%q is already a word, so this line has no effect on it; "+
					"remove one of the two, or move this section above the actions", text.Clip(e.text, 40))
		}
	}
}

func (r *reader) readVariables(lines []line) {
	for _, l := range lines {
		fields := r.columns(l, "variable")
		if fields == nil {
			continue
		}
		n, special := specialNumber(fields[0])
		if !special {
			n = r.number(l, fields[0])
		}
		switch {
		case !special && !startsWithDigit(fields[0]) || !isVariable(n):
			r.refuse(l, "%q is not a variable; write a number from 0 to %d, or a name such as MAX_CARRY",
				text.Clip(plain(fields[0]), 40), variableCount-1)
			continue
		case special && n == curLoc:
			r.remark("original-cur-loc", findings.Warning, r.at(l),
				"variables", "the original program refuses the name CUR_LOC here; write 100")
		}
		r.presets = append(r.presets, preset{variable: n, value: r.number(l, fields[1])})
	}
}

func (r *reader) readActions(into *script, header line, lines []line) {
	if len(into.actions) > 0 {
		r.remark("ignored-text", findings.Warning, r.at(header), header.text,
			"this section replaces the earlier one of its kind, whose actions are lost; join the two")
	}
	*into = script{}
	for _, l := range lines {
		r.compile(into, l)
	}
	for _, a := range into.actions {
		if a.destination.indirect {
			r.presets = append(r.presets, preset{variable: a.destination.n, compile: a})
		}
	}
}

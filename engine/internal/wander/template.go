package wander

import (
	"slices"
	"strconv"
	"strings"

	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// template is a message or a description, cut at its %substitutions%.
type template struct {
	segments    []segment
	source      machine.Source
	namesCurLoc bool
}

// segment is fixed text, and what is substituted after it.
type segment struct {
	text     string
	id       machine.TextID
	variable int  // or noVariable
	typed    bool // show the word that was typed, not its index
}

const noVariable = -1

func (r *reader) template(s string, at machine.Source) *template {
	t := &template{source: at}
	var fixed strings.Builder
	cut := func(variable int, typed bool) {
		t.segments = append(t.segments, segment{plain(fixed.String()), machine.NoText, variable, typed})
		fixed.Reset()
	}
	for {
		before, after, _ := strings.Cut(s, "%")
		name, rest, closed := strings.Cut(after, "%")
		if !closed {
			break
		}
		fixed.WriteString(before)
		s = rest
		switch n, special := specialNumber(name); {
		case name == "":
			fixed.WriteByte('%')
		case special:
			t.namesCurLoc = t.namesCurLoc || n == curLoc
			cut(n, inpW1 <= n && n < inpWC)
		case startsWithDigit(name) && isVariable(atoi(name)):
			cut(atoi(name), false)
		default:
			name = text.Clip(plain(name), 40)
			r.remark("unknown-variable", findings.Warning, at, name,
				"%%%s%% names no variable, so it prints nothing; fix the name, or write %%%% for a percent sign", name)
		}
	}
	fixed.WriteString(s)
	cut(noVariable, false)
	return t
}

// fill returns the text with each substitution made.
func (t *template) fill(substitute func(segment) string) string {
	if t == nil {
		return ""
	}
	var out strings.Builder
	for _, p := range t.segments {
		out.WriteString(p.text)
		if p.variable != noVariable {
			out.WriteString(substitute(p))
		}
	}
	return out.String()
}

// String returns the text with the names of variables in place of their values.
func (t *template) String() string {
	return t.fill(func(p segment) string { return "%" + variableKey(p.variable) + "%" })
}

// addTemplateTexts makes a Text of each fixed segment, since only those are sure to be
// printed as they stand. The longest segment of a message stands for the message.
func (g *game) addTemplateTexts(t *template, kind machine.TextKind) {
	if t == nil {
		return
	}
	longest := 0
	for i, p := range t.segments {
		if len(p.text) > len(t.segments[longest].text) {
			longest = i
		}
	}
	for i := range t.segments {
		p, kind := &t.segments[i], kind
		if p.variable != noVariable {
			g.printed[p.variable] = true
		}
		if kind == machine.Message && i != longest {
			kind = machine.Stock
		}
		if strings.TrimSpace(p.text) != "" {
			p.id = g.addText(kind, p.text, t.source).id
		}
	}
}

// wants reports whether a segment of a template is the goal, or all text is wanted.
func (t *turn) wants(what *template) bool {
	return slices.ContainsFunc(what.segments, func(p segment) bool {
		return p.id != machine.NoText && t.s.Wants(p.id, p.id)
	})
}

// printTemplate prints a template and a newline.
func (t *turn) printTemplate(what *template) {
	if what != nil {
		for _, p := range what.segments {
			t.printSegment(p)
		}
	}
	t.s.Print("\n")
}

func (t *turn) printSegment(p segment) {
	if p.id == machine.NoText {
		t.s.Print(p.text)
	} else {
		t.s.Say(p.id, p.text)
	}
	switch {
	case p.variable == noVariable || !t.s.WantsText():
	case p.typed:
		_, typed := t.words.parse(t.commandText(), t.knows)
		t.s.Echo(typed[p.variable-inpW1])
	default:
		x, known := t.value(operand{n: p.variable, indirect: true})
		if !known {
			t.s.Gap("text that shows a number which it does not know")
		}
		t.s.Print(strconv.Itoa(x))
	}
}

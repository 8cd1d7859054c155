package wander

import (
	"fmt"
	"strings"

	"awstest/internal/machine"
)

// commandLength is the most words in a command or a pattern.
const commandLength = 5

// action is an action line.
type action struct {
	rule     machine.RuleID
	source   machine.Source
	written  string
	comment  string
	patterns []pattern
	tests    []field
	results  []field
	message  *template
	// destination is a location, or 0 to stay, or negative to end the game.
	// If it is indirect, destinationVar holds what the variable was when the action was loaded.
	destination    operand
	destinationVar machine.Var
	continuation   string // "...", ",,," or nothing
	world          string // of a w= field
	namesCurLoc    bool
	local          bool // it belongs to a location, not to the .misc file
}

// pattern is one of the alternatives that open an action line.
type pattern struct {
	action  *action
	words   []int
	written []string
	// pauseAfter says that the search pauses once it has tried the pattern. That is worth
	// a control point only while many commands are possible, or if the action is costly.
	pauseAfter, costly bool
}

// field is a test or a result, such as v<5.%INP_N1%.
type field struct {
	subject, operator byte
	// For o and t, a is the object and b the location. For c=, they are the two words.
	a, b    operand
	written string
	// targets are the variables that a v, s or b field can be about.
	targets []machine.Var
	// mayMiss says that a v field can pick a number that is no variable's.
	mayMiss bool
}

// operand is a number, or the value of the variable with that number.
type operand struct {
	n        int
	indirect bool
	word     bool // n is the index of a word
}

// script is a list of action lines: a block's, the pre-actions or the post-actions.
type script struct {
	actions  []*action
	patterns []pattern
	lines    int   // counts those that hold only blanks too
	words    []int // the late words that loading it adds, in order
	warnings []string
}

var operators = map[byte]string{'o': "?~+-", 't': "?~+-", 's': "?~=+-", 'v': "?~<>=+-*/", 'b': "?~<>=+-", 'c': "?="}

func isTestOrResult(s string) bool {
	return len(s) >= 2 && strings.IndexByte(operators[s[0]], s[1]) >= 0
}

// compiler turns the action lines of one script into actions.
type compiler struct {
	*reader
	script *script
	action *action
	line   line
}

func (r *reader) compile(into *script, l line) {
	into.lines++
	fields := l.fields()
	if len(fields) == 0 {
		return
	}
	a := &action{source: r.at(l), written: strings.TrimSpace(l.written), comment: l.comment, local: r.inLocations}
	c := compiler{r, into, a, l}
	for _, written := range fields[1:] {
		if !c.field(written) {
			into.warnings = append(into.warnings, unrecognized(written, fields[0], fields[1]))
			r.remarkOn(a, "unknown-field",
				"%q is not a field, so the game prints a complaint and ignores it; "+
					"fix it, or put it inside the message's quotes", plain(written))
		}
	}
	for alternative := range strings.SplitSeq(plain(fields[0]), "|") {
		c.pattern(splitWords(alternative))
	}
	into.actions, into.patterns = append(into.actions, a), append(into.patterns, a.patterns...)
	r.checkActionSize(a, l, fields[0])
}

// unrecognized returns what the original program prints about a field that it does not know.
// That message quotes the action's first field, which the program has cut at its @ or full stop by then.
func unrecognized(field, patterns, first string) string {
	switch {
	case !isTestOrResult(first) || first[0] == 'c':
	case first[0] == 'o' || first[0] == 't':
		first, _, _ = strings.Cut(first, "@")
	default:
		first, _, _ = strings.Cut(first, ".")
	}
	// A line may hold any number of such fields, and each complaint repeats these two.
	const most = 4096
	context := patterns[:min(len(patterns), most)] + " " + first[:min(len(first), most)]
	return plain(fmt.Sprintf("??%s?? unrecognized action field in ` %s'.\n", field, context))
}

func (c *compiler) pattern(written []string) {
	p := pattern{action: c.action, written: written[:min(len(written), commandLength)]}
	for _, word := range p.written {
		p.words = append(p.words, c.word(word))
	}
	if len(p.words) > 0 {
		c.action.patterns = append(c.action.patterns, p)
	}
}

// field adds a field to the action, if it is one.
func (c *compiler) field(s string) bool {
	switch a := c.action; {
	case isNumber(s):
		a.destination = operand{n: c.number(c.line, s)}
	case s[0] == '%' && startsWithDigit(s[1:]):
		a.destination = operand{n: c.number(c.line, s[1:]), indirect: true}
	case s == "..." || s == ",,,":
		a.continuation = s
	case strings.HasPrefix(s, "m="):
		if a.message == nil {
			a.message = c.template(s[2:], a.source)
			a.namesCurLoc = a.namesCurLoc || a.message.namesCurLoc
		}
	case strings.HasPrefix(s, "w=") && len(s) > 2:
		a.world = plain(s[2:])
	case !isTestOrResult(s):
		return false
	case strings.IndexByte("?~<>", s[1]) >= 0:
		a.tests = append(a.tests, c.operands(s))
	default:
		a.results = append(a.results, c.operands(s))
	}
	return true
}

func (c *compiler) operands(s string) field {
	f := field{subject: s[0], operator: s[1], written: plain(s)}
	switch rest := f.written[2:]; {
	case f.is("c="):
		words := append(splitWords(rest), "", "")
		f.a, f.b = operand{n: c.word(words[0])}, operand{n: c.word(words[1])}
	case f.aboutObject():
		object, location, _ := strings.Cut(rest, "@")
		f.a = c.object(object)
		f.b = c.operand(location)
	default:
		a, b, _ := strings.Cut(rest, ".")
		f.a = c.operand(a)
		f.b = c.operand(b)
	}
	return f
}

func (c *compiler) object(s string) operand {
	if strings.HasPrefix(s, "%") {
		return c.operand(s)
	}
	return operand{n: c.word(s), word: true}
}

func (c *compiler) operand(s string) operand {
	s, indirect := strings.CutPrefix(s, "%")
	if indirect {
		s = strings.TrimSuffix(s, "%")
	}
	if s == "INP_OBJ" {
		c.remarkOn(c.action, "original-undefined",
			"the original program does not know INP_OBJ, which awstest reads as INP_W2; write INP_W2")
		s = "INP_W2"
	}
	if n, ok := specialNumber(s); ok {
		c.action.namesCurLoc = c.action.namesCurLoc || n == curLoc
		return operand{n: n, indirect: indirect}
	}
	if s == "" || isNumber(s) {
		return operand{n: c.number(c.line, s), indirect: indirect}
	}
	return operand{n: c.word(s), indirect: indirect, word: true}
}

// word returns the root of a word that an action mentions, which joins the table if it is new.
func (c *compiler) word(text string) int {
	if text == "" {
		return 0
	}
	index := c.words.add(entry{text: text, late: c.inLocations, source: c.action.source})
	if c.words.entries[index].late {
		c.script.words = append(c.script.words, index)
	}
	return c.words.entries[index].root
}

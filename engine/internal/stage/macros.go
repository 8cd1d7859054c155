package stage

import (
	"sort"
	"strings"

	"awstest/internal/text"
)

// macro rewrites text wherever it stands, even in a string or a comment.
type macro struct {
	// pattern is phrases and slots. In the expansion, $0 stands for what the
	// first slot matched, and so on; a string's slot is without its quotes.
	pattern   []string
	expansion string
}

const (
	idSlot     = "ID"
	stringSlot = "STR"
	stopSlot   = "."
)

var (
	alwaysMacro   = &macro{[]string{"is always available"}, "is available when the player is unconditional"}
	locationMacro = &macro{[]string{"Location", idSlot, "is"}, "Thing $0 is "}
	movingMacro   = &macro{
		[]string{
			"Moving from", idSlot, "to", idSlot, "is invoked with", stringSlot, "and described by",
			stringSlot, stopSlot,
		},
		`Action "$2" is available when the current location is thing $0, modifies the player by doing nothing, ` +
			`modifies the current location by doing nothing before setting the current location to $1, ` +
			`and is described by "$3"$4`,
	}
	takingMacro = &macro{
		[]string{"The player can take and drop", idSlot, "as", stringSlot, stopSlot},
		`Action "take $1" is available when the current location does contain something that is thing $0, ` +
			`modifies the player by giving it $0, ` +
			`modifies the current location by taking away everything it contains that is thing $0, ` +
			`and is described by "You take $1."$2` + dropHalf,
	}
	quitMacro = &macro{
		[]string{"The default quit action is available", stopSlot},
		`Action "quit" is available when the player is unconditional, ends the game, and is described by ""$0`,
	}
	macros = []*macro{alwaysMacro, locationMacro, movingMacro, takingMacro, quitMacro}
)

const dropHalf = `Action "drop $1" is available when the player does contain something that is thing $0, ` +
	`modifies the player by taking away everything it contains that is thing $0, ` +
	`modifies the current location by giving it $0, ` +
	`and is described by "You drop $1."$2`

// macroUse is one expansion. Written covers the space and comments that it swallowed.
type macroUse struct {
	macro             *macro
	written, expanded span
}

// expand makes the one pass over the written text.
func (src *source) expand() error {
	// Macros that almost match can overlap, and each rereads the text. No real game comes near this.
	workLimit := 16*len(src.written) + 1<<20
	var out strings.Builder
	s := &scanner{src: src.written}
	copied := 0
	for i := 0; i < len(src.written); i++ {
		m, slots := s.matchMacro(i)
		if s.work > workLimit || out.Len() > 8*text.MaxSize {
			return src.errorAtWritten(i,
				"there is too much text here that reads like a macro; check that this is the right file")
		}
		if m == nil {
			continue
		}
		src.emit(&out, token{src.written[copied:i], copied}, true)
		from := out.Len()
		src.emitExpansion(&out, m, slots, i)
		src.macros = append(src.macros, macroUse{m, span{i, s.at}, span{from, out.Len()}})
		copied, i = s.at, s.at-1
	}
	src.emit(&out, token{src.written[copied:], copied}, true)
	src.expanded = out.String()
	return nil
}

func (src *source) emit(out *strings.Builder, t token, copied bool) {
	src.origins = append(src.origins, originSpan{out.Len(), t.at, copied})
	out.WriteString(t.text)
}

func (src *source) emitExpansion(out *strings.Builder, m *macro, slots []token, written int) {
	for rest := m.expansion; rest != ""; {
		before, after, found := strings.Cut(rest, "$")
		src.emit(out, token{before, written}, false)
		if !found {
			return
		}
		src.emit(out, slots[after[0]-'0'], true)
		rest = after[1:]
	}
}

// matchMacro returns the macro that starts at an offset, if any, and leaves the scanner after it.
func (s *scanner) matchMacro(at int) (*macro, []token) {
	for _, m := range macros {
		if s.src[at] != m.pattern[0][0] {
			continue
		}
		s.at = at
		slots, ok := s.match(m.pattern)
		if ok && !strings.HasPrefix(s.rest(), "{-") {
			return m, slots
		}
	}
	return nil, nil
}

func (s *scanner) match(pattern []string) (slots []token, ok bool) {
	for _, element := range pattern {
		slot := token{element, s.at}
		switch element {
		case idSlot:
			ok = s.id(&slot, "")
		case stringSlot:
			ok = s.rawString(&slot)
		default:
			ok = s.words(element)
		}
		if !ok {
			return nil, false
		}
		if element == idSlot || element == stringSlot || element == stopSlot {
			slots = append(slots, slot)
		}
	}
	return slots, true
}

// rawString reads a string into t, with its escapes as they are and without its quotes.
func (s *scanner) rawString(t *token) bool {
	if !strings.HasPrefix(s.rest(), `"`) {
		return false
	}
	_, n, flaw := unquote(s.rest())
	if flaw != "" {
		s.work += n
		return false
	}
	t.at = s.at + 1
	t.text = s.take(n)[1 : n-1]
	return true
}

// macroAt returns the macro whose expansion holds an offset, or nil.
func (src *source) macroAt(at int) *macro {
	i := sort.Search(len(src.macros), func(i int) bool { return src.macros[i].expanded.to > at })
	if i < len(src.macros) && src.macros[i].expanded.from <= at {
		return src.macros[i].macro
	}
	return nil
}

// strayMacro is a macro that changed a string, or made a `--` comment run on over the next line.
type strayMacro struct {
	macroUse
	quoted bool
}

// strayMacros returns the first such macro of each string and comment.
func (src *source) strayMacros() []strayMacro {
	var strays []strayMacro
	uses := src.macros
	for part := range stringsAndComments(src.expanded) {
		reported := false
		for ; len(uses) > 0 && uses[0].expanded.from < part.to; uses = uses[1:] {
			use := uses[0]
			if !reported && use.expanded.from > part.from && (part.quoted || src.runsOn(part, use)) {
				strays, reported = append(strays, strayMacro{use, part.quoted}), true
			}
		}
	}
	return strays
}

func (src *source) runsOn(comment quotedOrComment, use macroUse) bool {
	return src.expanded[comment.from] == '-' && use.written.to < len(src.written) &&
		strings.Contains(src.written[use.written.from:use.written.to], "\n")
}

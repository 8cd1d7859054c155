package wander

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"awstest/engine/internal/lint"
	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

type linter struct {
	*game
	lint.Findings
	// written are the variables that some result can change, and handed the words that one puts in the player's hands.
	written map[machine.Var]bool
	handed  map[int]bool
	// reported holds the subjects that have had their one finding.
	reported map[string]bool
}

// Lint implements [machine.Game].
func (g *game) Lint() []findings.Finding {
	l := &linter{
		game: g, Findings: slices.Clone(g.remarks),
		written: map[machine.Var]bool{}, handed: map[int]bool{}, reported: map[string]bool{},
	}
	g.eachAction(func(a *action, _ *location) {
		for _, r := range a.results {
			for _, v := range r.targets {
				l.written[v] = true
			}
			l.handed[r.a.n] = l.handed[r.a.n] || r.is("t+")
		}
	})
	g.eachAction(l.checkAction)
	l.checkHidden()
	l.checkObjects()
	l.checkBlocks()
	l.checkOriginal()
	return l.Findings
}

func (l *linter) add(
	kind string, severity findings.Severity, at machine.Source, in *location, message string, identity ...string,
) {
	l.Add(kind, severity, at, message, identity...).Room = in.id()
}

func (l *linter) onAction(a *action, in *location, kind string, severity findings.Severity, format string, args ...any) {
	l.add(kind, severity, a.source, in, fmt.Sprintf(format, args...), in.id().String(), a.written)
}

// isFirstReport notes that a subject is being reported, and says whether this is the first time.
func (l *linter) isFirstReport(subject string) bool {
	seen := l.reported[subject]
	l.reported[subject] = true
	return !seen
}

func (l *linter) checkAction(a *action, in *location) {
	if to := a.destination; !to.indirect && to.n > 0 && !l.defined(to.n) {
		l.onAction(a, in, "undefined-location", findings.Error,
			"this leads to location %[1]d, which has no block, and the game stops there; "+
				"add #%[1]d, or fix the number", to.n)
	} else if to.indirect && !isVariable(to.n) {
		l.onAction(a, in, "unknown-variable", findings.Error,
			"there is no variable %d to take the destination from; use one from 0 to 99", to.n)
	}
	if a.world != "" && !strings.EqualFold(a.world, l.name) && l.neighbour(a.world) == "" {
		l.onAction(a, in, "missing-world", findings.Warning,
			"there is no world %q in this folder, so this restarts the present one; put its two files here", a.world)
	}
	l.checkPatterns(a, in)
	for _, f := range a.fields() {
		l.checkVariables(a, in, &f)
	}
	for _, test := range a.tests {
		l.checkTest(a, in, &test)
	}
	for _, r := range a.results {
		l.checkResult(a, in, &r)
	}
}

func (l *linter) checkPatterns(a *action, in *location) {
	for _, p := range a.patterns {
		written := strings.Join(p.written, " ")
		i := slices.IndexFunc(p.words, func(word int) bool { return l.spellWord(word) == "" })
		if i >= 0 && !l.namedByAll(p.words[i]) {
			l.onAction(a, in, "untypable-pattern", findings.Warning,
				"no command fits %q: input is put into lower case, so nobody can type %q; "+
					"write it in lower case", written, p.written[i])
		} else if len(p.words) > 1 && p.words[1] == wordAll {
			l.onAction(a, in, "untypable-pattern", findings.Warning,
				"typing %q does not fire this action: \"all\" is replaced by each object before any action is tried; "+
					"write an action for the object", written)
		}
	}
}

func (l *linter) namedByAll(word int) bool {
	o := l.words.entry(word).object
	return o != nil && l.isNamedByAll(o)
}

func (l *linter) checkVariables(a *action, in *location, f *field) {
	variables := []operand{f.a, f.b}
	variables[0].indirect = f.a.indirect || f.subject == 'v'
	for _, o := range variables {
		switch {
		case !o.indirect:
		case o.word:
			l.onAction(a, in, "unknown-variable", findings.Warning,
				"%q in %s is not the name of a variable, so its position among the words picks one; "+
					"write a number from 0 to 99", l.words.entry(o.n).text, f.written)
		case !isVariable(o.n):
			l.onAction(a, in, "unknown-variable", findings.Error,
				"there is no variable %d, and the game stops at %s; use one from 0 to 99", o.n, f.written)
		}
	}
}

func (l *linter) checkTest(a *action, in *location, test *field) {
	if test.a.indirect {
		return
	}
	if e := l.words.entry(test.a.n); test.aboutObject() && e.object == nil && l.isFirstReport("object "+e.text) {
		l.add("unplaced-object", findings.Warning, a.source, in,
			fmt.Sprintf("%s tests the object %q, which starts nowhere and which no action ever places; %s",
				test.written, e.text, l.placingAdvice(e.text)), e.text)
	}
	if len(test.targets) != 1 || test.subject == 'b' || test.b.indirect || test.a.word {
		return
	}
	v := test.targets[0]
	variable := l.variable(v)
	lo, hi, inside := passingRange(test.operator, test.b.n)
	isAuthors := test.subject == 's' || v < curLoc
	failsAtFirst := machine.SetOf(variable.Initial).Meets(lo, hi) != inside
	if isAuthors && !l.written[v] && failsAtFirst && l.isFirstReport(variable.Name) {
		l.add("never-set", findings.Warning, a.source, in,
			fmt.Sprintf("%s never holds: %s starts at %d, and no action changes it; "+
				"set it somewhere, or fix the number", test.written, variable.Name, variable.Initial), variable.Name)
	}
}

// placingAdvice points to an object whose name differs only by a plural or by capitals.
func (l *linter) placingAdvice(name string) string {
	stem := strings.TrimSuffix(name, "s")
	for _, near := range []string{name + "s", name + "es", stem, strings.TrimSuffix(stem, "e"), strings.ToLower(name)} {
		if e := l.words.entry(l.words.indexes[near]); l.words.entry(e.root).object != nil {
			return fmt.Sprintf("words match only in full, so write %q, or make %q a synonym of it", near, name)
		}
	}
	return "give it a location, or fix its name"
}

func (l *linter) checkResult(a *action, in *location, r *field) {
	if r.a.indirect || r.b.indirect {
		return
	}
	switch to := l.numbered[r.a.n]; {
	case r.is("v/") && r.b.n == 0:
		l.onAction(a, in, "division-by-zero", findings.Error,
			"%s divides by zero, and the game stops there; fix the divisor", r.written)
	case r.is("v=") && (r.a.n == curLoc || r.a.n == locView && r.b.n != 0) && !l.defined(r.b.n):
		l.onAction(a, in, "undefined-location", findings.Error,
			"%s names location %[2]d, which has no block, and the game stops there; "+
				"add #%[2]d, or fix the number", r.written, r.b.n)
	case r.is("s=") && l.defined(r.a.n) && to.viewIn(wrap('s', r.b.n)) == nil:
		l.onAction(a, in, "undefined-location", findings.Warning,
			"after %s the game stops if location %[2]d is described; "+
				"add #%[2]d.%[3]d or #%[2]d", r.written, r.a.n, r.b.n)
	}
}

// checkHidden reports actions whose every pattern is answered by an earlier action without tests.
func (l *linter) checkHidden() {
	pre := l.checkScript(&l.pre, nil, nil)
	// A pre-action hides a later one only if nothing between them can change the command.
	beforePost := pre
	for _, in := range l.locations {
		beforeBase := pre
		for _, b := range in.states {
			l.checkScript(&b.script, in, pre)
			if b.replacesCommand() {
				beforeBase, beforePost = nil, nil
			}
		}
		if in.base != nil {
			l.checkScript(&in.base.script, in, beforeBase)
			if in.base.replacesCommand() {
				beforePost = nil
			}
		}
	}
	l.checkScript(&l.post, nil, beforePost)
}

// hiderIndex holds the actions that always end the search, by the sorted words of each of their patterns.
type hiderIndex map[[commandLength]int]*action

func (l *linter) checkScript(s *script, in *location, earlier hiderIndex) hiderIndex {
	own := hiderIndex{}
	for _, a := range s.actions {
		var hider *action
		for _, p := range a.patterns {
			hider = cmp.Or(own.hider(&p), earlier.hider(&p))
			if hider == nil {
				break
			}
		}
		if hider != nil {
			where := "line " + strconv.Itoa(hider.source.Line)
			if hider.source.File != a.source.File {
				where = hider.source.String()
			}
			l.onAction(a, in, "hidden-action", findings.Warning,
				"this action never fires: the one at %s always answers first; "+
					"move this one above it, or give that one a test", where)
		}
		if a.replacesCommand() {
			// From here on the command may be one that the earlier actions have not seen.
			own, earlier = hiderIndex{}, nil
		}
		for _, p := range a.patterns {
			if key := subset(&p, 1<<commandLength-1); len(a.tests) == 0 && a.continuation == "" && own[key] == nil {
				own[key] = a
			}
		}
	}
	return own
}

func (known hiderIndex) hider(p *pattern) *action {
	for mask := range 1 << len(p.words) {
		if a := known[subset(p, mask)]; a != nil {
			return a
		}
	}
	return nil
}

// subset returns the words of a pattern that a mask picks, sorted.
func subset(p *pattern, mask int) (key [commandLength]int) {
	for i, word := range p.words {
		if mask>>i&1 != 0 && word != wordAny && !slices.Contains(key[:], word) {
			key[i] = word
		}
	}
	slices.Sort(key[:])
	return key
}

func (l *linter) checkObjects() {
	for _, o := range l.objects {
		e := &l.words.entries[o.word]
		name := text.Clip(e.text, 60)
		if e.start > 0 && !l.defined(e.start) {
			l.add("undefined-location", findings.Warning, e.source, nil,
				fmt.Sprintf("%q starts in location %d, which has no block; fix the number", name, e.start), e.text)
		}
		if e.root == o.word && e.spelling == "" && !l.handed[o.word] && e.flags&asIs == 0 {
			l.add("untypable-object", findings.Warning, e.source, nil,
				fmt.Sprintf("nobody can type %q, because commands are read as single words in lower case; "+
					"add such a word as its synonym", name), e.text)
		}
	}
}

// loadable reports whether a view's location can be in a state that selects it.
func (l *linter) loadable(v *view) bool {
	states := l.values[v.location.state]
	if v.own != v.location.base {
		return states.Has(v.own.state)
	}
	for _, b := range v.location.states {
		states = states.Minus(machine.SetOf(b.state))
	}
	return len(states) > 0
}

func (l *linter) checkBlocks() {
	for _, v := range l.views[1:] {
		if v.own != v.location.base && !l.loadable(v) {
			l.add("unused-state", findings.Warning, v.own.source, v.location,
				fmt.Sprintf("no action puts location %[1]d into state %[2]d, so this block is never used; "+
					"add s=%[1]d.%[2]d to one, or remove the block", v.location.number, v.own.state), v.own.name)
		}
	}
}

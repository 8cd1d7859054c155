package aws

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"awstest/engine/internal/lint"
	"awstest/internal/findings"
	"awstest/internal/text"
)

// linter collects what is suspect in a game. Every check says only what it is
// sure of, and leaves what needs play to the explorer.
type linter struct {
	*game
	summaries []*ruleSummary
	lint.Findings
	// dead holds the rules that have been reported as unable to fire.
	dead map[*rule]bool
	// neverChanged gives the line at which each marker or counter has been reported as never changed.
	neverChanged map[varID]int
	// passEnders holds the rules that end a pass, and changers the others that may change the state.
	passEnders ruleIndex
	changers   []*ruleSummary
	// possible returns what play may do. It is worked out only for a game that needs it, once the dead rules are known.
	possible func() *valueAnalysis
}

func (g *game) newLinter() *linter {
	l := &linter{game: g, summaries: g.summaries(), dead: map[*rule]bool{}, neverChanged: map[varID]int{}}
	l.indexRules()
	l.possible = sync.OnceValue(l.analyseValues)
	return l
}

func (g *game) Lint() []findings.Finding {
	l := g.newLinter()
	l.checkForm()
	l.checkOddities()
	l.checkLostActions()
	l.checkDictionary()
	l.checkNumbers()
	l.checkReferences()
	l.checkExits()
	l.checkStockMessages()
	l.checkConditions()
	l.checkMarkers()
	l.checkDeadRules()
	l.checkWrongObjects()
	l.checkExitWords()
	l.checkDrops()
	l.checkTotals()
	l.checkBuild()
	l.checkCompiler()
	l.checkSurprises()
	return l.Findings
}

// warn adds a warning at a line, and returns it for the caller to complete.
func (l *linter) warn(kind string, line int, identity, format string, args ...any) *findings.Finding {
	return l.Warnf(kind, l.at(line), identity, format, args...)
}

// warnRule adds a warning about a rule. Detail tells it from others of its kind about the same rule.
func (l *linter) warnRule(kind string, r *rule, detail, format string, args ...any) *findings.Finding {
	// A long rule may have a finding for each of its tokens, and each hashes this.
	identity := fmt.Sprint(r.section, " ", r.room, " ", strings.ToUpper(r.text[:min(len(r.text), 1000)]), " ", detail)
	finding := l.warn(kind, r.line, identity, format, args...)
	if r.section == local {
		finding.Room = findings.NumberedRoom(r.room)
	}
	return finding
}

// quoted returns some of the game's text, short enough for a sentence.
func quoted(s string) string { return `"` + text.Clip(s, 40) + `"` }

// firstFew lists the first few of some things, and counts the rest.
func firstFew(things []string) string {
	const most = 3
	if len(things) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(things[:most], ", "), len(things)-most)
	}
	return strings.Join(things, ", ")
}

// alsoAt names the lines after the first, for a finding that stands for all of them.
func alsoAt(lines []int) string {
	var others []string
	for i := 1; i < len(lines); i++ {
		if lines[i] != lines[i-1] {
			others = append(others, strconv.Itoa(lines[i]))
		}
	}
	switch len(others) {
	case 0:
		return ""
	case 1:
		return " (also at line " + others[0] + ")"
	}
	return " (also at lines " + firstFew(others) + ")"
}

// eachNumber visits every argument of a rule that is written as a number, with
// its letter in the signature. Bounds, such as the 9 of NO1LT 9, name nothing and are left out.
func (r *rule) eachNumber(visit func(kind byte, n int)) {
	var walk func(args []*expr, signature string, bound bool)
	walk = func(args []*expr, signature string, bound bool) {
		for i, arg := range args {
			if !arg.isNumber() {
				walk(arg.args, functionForms[functionNames[arg.function]].signature, false)
			} else if !bound || i < len(args)-1 {
				visit(signature[i], arg.number)
			}
		}
	}
	for d := range r.decisions() {
		walk(d.args, decisionForms[d.keyword].signature, d.compare != equal && d.compare != available)
	}
	for _, a := range r.actions {
		if !a.echoesNoun() {
			walk(a.args, actionForms[a.keyword].signature, false)
		}
	}
}

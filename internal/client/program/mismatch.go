package program

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"awstest/engine"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// Mismatch is a turn on which the program and the interpreter replied differently.
type Mismatch struct {
	// Number counts the commands from 1. The opening is 0.
	Number int
	// Turn is the interpreter's. Its Warnings may say why the program differs.
	Turn engine.Turn
	// Reply is the program's. Exited says that it then exited, and Stalled that it never showed a prompt that was due.
	Reply           string
	Exited, Stalled bool
	// ByChance says that other random numbers, in this turn or an earlier one, may explain the reply.
	// The difference is then no fault of the program.
	ByChance bool
	// Instead holds the rules that fire with those other numbers, if they are known.
	Instead []machine.RuleID
	// OtherWarnings are those that the turn has only with other random numbers, which the program may have drawn.
	OtherWarnings []string
	// Rule is the last that the interpreter fired before the replies differ, or else its first, or machine.NoRule.
	// Source is where that rule is written.
	Rule   machine.RuleID
	Source engine.Source

	// expected is the interpreter's text, after the banner of the format's own program if that has one.
	expected string
}

// Summary says in a line what happened.
func (m *Mismatch) Summary() string {
	when := "in the opening"
	if m.Number > 0 {
		when = fmt.Sprintf("after %q (command %d)", m.Turn.Input, m.Number)
	}
	if m.ByChance {
		return "the program and the game part " + when + ", as chance allows"
	}
	return "the program differs from the game " + when
}

// String gives the summary, both replies and the rule, on several lines.
func (m *Mismatch) String() string {
	lines := []string{m.Summary()}
	quote := func(who, reply string, ended bool) {
		ending := ""
		if ended {
			ending = ", and ended"
		}
		reply = strings.TrimSpace(reply)
		if reply == "" {
			lines = append(lines, "  "+who+" said nothing"+ending)
		} else {
			lines = append(lines, "  "+who+" said"+ending+":", indent(reply))
		}
	}
	quote("the game", m.Turn.Output, m.Turn.Ended != "")
	quote("the program", m.Reply, m.Exited)
	if m.Stalled {
		lines = append(lines, "  "+noPrompt)
	}
	if m.Rule != machine.NoRule {
		lines = append(lines, "  answered by "+m.Source.String())
	}
	for _, warning := range m.Turn.Warnings {
		lines = append(lines, "  "+strings.TrimSpace(indent(warning)))
	}
	for _, warning := range m.OtherWarnings {
		lines = append(lines, "  "+WithOtherDraws+strings.TrimSpace(indent(warning)))
	}
	return strings.Join(lines, "\n")
}

// WithOtherDraws introduces one of a mismatch's OtherWarnings.
const WithOtherDraws = "with other random numbers: "

// otherWarnings returns the warnings of some expectations that a turn does not have.
func otherWarnings(turn engine.Turn, others []*expectation) (warnings []string) {
	for _, e := range others {
		for _, warning := range e.play.Last().Warnings {
			if !slices.Contains(turn.Warnings, warning) && !slices.Contains(warnings, warning) {
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings
}

const noPrompt = "then the program showed no prompt; if its prompt is another, give it with --prompt"

// Contrast gives both replies in one sentence, from a little before the first word in which they differ.
func (m *Mismatch) Contrast() string {
	const lead, maxShown = 4, 120
	sameBytes := commonLength(withoutSpace(m.expected), withoutSpace(m.Reply))
	says := func(reply string, ended bool) (said string) {
		words, same := strings.Fields(reply), 0
		for left := sameBytes; same < len(words) && len(words[same]) <= left; same++ {
			left -= len(words[same])
		}
		switch shown := text.Clip(strings.Join(words[max(same-lead, 0):], " "), maxShown); {
		case shown == "":
			said = "says nothing"
		case same > lead:
			said = `says "... ` + shown + `"`
		default:
			said = `says "` + shown + `"`
		}
		if ended {
			said += " and ends"
		}
		return said
	}
	sentence := "the program " + says(m.Reply, m.Exited) + ", but the game " + says(m.expected, m.Turn.Ended != "")
	if m.Stalled {
		sentence += "; " + noPrompt
	}
	return sentence
}

// commonPrefix returns how many bytes of the expected text a reply begins with.
func (e *expectation) commonPrefix(reply string) int {
	return commonLength(e.comparable(reply), e.text)
}

func commonLength(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// blame returns the rule that was printing where a reply first differs from the expected text.
func (e *expectation) blame(reply string) machine.RuleID {
	turn := e.play.Last()
	if len(turn.Rules) == 0 {
		return machine.NoRule
	}
	// Counting from the end leaves out a banner, which only the native program prints.
	unsaid := len(e.text) - e.commonPrefix(reply)
	later := sort.Search(len(turn.Rules), func(i int) bool {
		return len(e.dialect.expect(e.play, tail(turn, i)).text) < unsaid
	})
	return turn.Rules[max(later-1, 0)]
}

// tail returns a turn's output from the moment at which its rule with an index fired.
func tail(turn engine.Turn, rule int) machine.Output {
	from := min(turn.RuleOffsets[rule], len(turn.Output))
	output := machine.Output{Text: turn.Output[from:]}
	for _, interlude := range turn.Interludes {
		if interlude.Offset >= from {
			interlude.Offset -= from
			output.Interludes = append(output.Interludes, interlude)
		}
	}
	return output
}

package diagnose

import (
	"fmt"
	"maps"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/internal/findings"
	"awstest/internal/machine"
)

// printing is how a rule prints the goal: with which other messages, and whether it ends the game.
type printing struct {
	others string
	ends   bool
}

// AmbiguousGoal returns a warning if play prints the goal's message in places that have little to do
// with each other. Rules that say all the same things and end the game are only several ways to one win.
func (d *Diagnoser) AmbiguousGoal(goal *machine.Goal) (Finding, bool) {
	printings := d.printings(goal)
	rules := slices.Sorted(maps.Keys(printings))
	related := func(rule machine.RuleID) bool {
		a, b := &d.world.Rules[rule], &d.world.Rules[rules[0]]
		return printings[rule] == printings[rules[0]] && (a.Ends || a.Local == b.Local && a.Room == b.Room)
	}
	if !slices.ContainsFunc(rules, func(rule machine.RuleID) bool { return !related(rule) }) {
		return Finding{}, false
	}
	problem := fmt.Sprintf("the goal %s is printed by %d rules that do different things", goal.Spec, len(rules))
	message := problem + ", and each of them counts as winning; give the win a message of its own"
	f := findings.New(findings.AmbiguousGoal, findings.Warning, d.world.Texts[goal.Texts[0]].Source, message, goal.Spec)
	for _, rule := range rules {
		what := "prints it, and play goes on"
		if printings[rule].ends {
			what = "prints it, and ends the game"
		}
		f.Related = append(f.Related, d.aboutRule(rule, what))
	}
	return Finding{Finding: f}, true
}

// printings returns the author's rules that play fires and that print the goal.
func (d *Diagnoser) printings(goal *machine.Goal) map[machine.RuleID]printing {
	printings := map[machine.RuleID]printing{}
	for _, point := range d.Model.Points {
		for _, move := range point.Moves {
			for rule, texts := range d.Model.TextsByRule(move) {
				others := slices.DeleteFunc(slices.Clone(texts), func(text machine.TextID) bool {
					return slices.Contains(goal.Texts, text)
				})
				_, listed := printings[rule]
				if len(others) < len(texts) && !listed && !d.world.Rules[rule].Builtin &&
					d.evidence.Under.Shown(learn.Fact(rule)) {
					printings[rule] = printing{fmt.Sprint(others), d.world.Rules[rule].Ends}
				}
			}
		}
	}
	return printings
}

package explorer

import (
	"fmt"
	"slices"
	"strings"

	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
	"awstest/internal/text"
)

func (x *exploration) assume(format string, args ...any) {
	if sentence := fmt.Sprintf(format, args...); !slices.Contains(x.result.Assumptions, sentence) {
		x.result.Assumptions = append(x.result.Assumptions, sentence)
	}
}

// reportAssumptions lists every choice that the verdicts rest on.
func (x *exploration) reportAssumptions() {
	x.assumeGoal()
	if x.after() {
		x.assume("Play starts after %s; what it cannot reach from there is not reported.", x.given())
	} else if x.cutShort() {
		x.assume("Play stops at the goal although the game goes on; what it has not reached by then is not reported.")
	}
	for _, word := range x.Ignore {
		x.assume("The player never types %q or a synonym.", word)
	}
	x.assumeRoles()
	if x.seen != nil && slices.ContainsFunc(x.seen.Model().Points, func(point *learn.Point) bool {
		return slices.ContainsFunc(point.Moves, func(move *learn.Move) bool { return len(move.Draws) > 0 })
	}) {
		x.assume(`Every outcome of chance is tried, so "can be won" means with some luck.`)
	}
	if x.bound != nil && len(x.bound.Model().Config.Forget) > 0 {
		var names []string
		for _, v := range slices.Sorted(slices.Values(x.bound.Model().Config.Forget)) {
			names = append(names, x.world.Variables[v].Name)
		}
		x.assume("The exact proof did not finish, so a relaxed one forgot %s and let each test of them go both ways. What it proves holds for the real game.", strings.Join(names, ", "))
	}
	for _, sentence := range x.world.Assumptions {
		x.assume("%s", sentence)
	}
}

func (x *exploration) assumeGoal() {
	switch goal := x.config.Goal; {
	case x.guessed != nil:
		x.assume("No goal was given, so the win is the ending whose route changes most objects and markers: %q.", text.Clip(x.guessed.Message, 80))
	case goal != nil && goal.Computed():
		x.assume("The goal is not one of the game's fixed texts, so only the search can look for it, and it is never proved out of reach.")
	case goal != nil:
	default:
		x.assume("No goal was given, and no ending was found other than quitting. Use --win to say what counts as winning.")
	}
	if x.Win != "" || x.seen == nil || x.after() {
		return
	}
	for i, rule := range x.world.Rules {
		if rule.Ends && rule.Role == machine.Ordinary && !x.seen.Shown(learn.Fact(i)) {
			x.assume("The ending at %s was not reached, and is taken not to be the win.", rule.Source)
		}
	}
}

func (x *exploration) assumeRoles() {
	var housekeeping []string
	for i := range x.world.Rules {
		rule := &x.world.Rules[i]
		switch {
		case rule.Role != machine.Shortcut && rule.Role != machine.Housekeeping:
		case x.askedToFollow(rule) && (rule.Role == machine.Shortcut || rule.Ends || rule.Builtin):
			x.assume("%q (%s) is followed, as asked, unless it loads a saved game.", rule.Command, rule.Source)
		case rule.Role == machine.Housekeeping:
			if quoted := fmt.Sprintf("%q", rule.Command); rule.Command != "" && !slices.Contains(housekeeping, quoted) {
				housekeeping = append(housekeeping, quoted)
			}
		case x.openingRoom != nil:
			x.assume("The shortcut %q (%s) is followed only in the opening room, which has no other way out.", rule.Command, rule.Source)
		default:
			x.assume("The shortcut %q (%s) is not followed, since it would make every state winnable. Use --follow to follow it.", rule.Command, rule.Source)
		}
	}
	if len(housekeeping) > 0 {
		x.assume("Saving, loading and restarting (%s) rescue nobody: they are tried, but not followed.", strings.Join(housekeeping, ", "))
	}
}

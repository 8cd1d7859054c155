package explorer

import (
	"fmt"
	"slices"
	"strings"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/verdict"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// assumptions lists what the question takes for granted. None of it is a caveat: what could make a verdict wrong is a gap.
func assumptions(q question, plain *evidence.Evidence) []string {
	list := q.aboutGoal()
	if q.origin.Later() {
		list = append(list, fmt.Sprintf("Play starts after %s; what it cannot reach from there is not reported.",
			q.origin.Given()))
	} else if verdict.From(plain).CutShort() {
		list = append(list, "Play stops at the goal although the game goes on; "+
			"what it has not reached by then is not reported.")
	}
	for _, word := range q.Ignore {
		list = append(list, fmt.Sprintf("The player never types %q or a synonym.", word))
	}
	list = append(list, q.aboutRoles()...)
	if plain.Under != nil && usesChance(plain.Under.Model()) {
		list = append(list, `Every outcome of chance is tried, so "can be won" means with some luck.`)
	}
	if plain.Over != nil && len(plain.Over.Model().Config.Forget) > 0 {
		var names []string
		for _, v := range slices.Sorted(slices.Values(plain.Over.Model().Config.Forget)) {
			names = append(names, q.world.Variables[v].Name)
		}
		list = append(list, fmt.Sprintf("The game has too many states to count, so its puzzles were proved "+
			"as if %s could have any value. "+
			"What is reported as proved holds for the real game.", strings.Join(names, ", ")))
	}
	return slices.Compact(append(list, q.world.Assumptions...))
}

func usesChance(model *learn.Model) bool {
	return slices.ContainsFunc(model.Points, func(point *learn.Point) bool {
		return slices.ContainsFunc(point.Moves, func(move *learn.Move) bool { return len(move.Draws) > 0 })
	})
}

func (q *question) aboutGoal() []string {
	switch g := q.goal; {
	case len(g.doubts) > 0:
	case g.guessed:
		const format = "No goal was given, so the win is the ending whose route changes most objects and markers: %q."
		return []string{fmt.Sprintf(format, text.Clip(g.message, 80))}
	case g.parsed == nil && g.ending == nil:
		return []string{"No goal was given, and no ending was found other than quitting. " +
			"Use --win to say what counts as winning."}
	}
	return []string{}
}

func (q *question) aboutRoles() (list []string) {
	var housekeeping []string
	for i := range q.world.Rules {
		rule := &q.world.Rules[i]
		name := fmt.Sprintf("%q (%s)", rule.Command, rule.Source)
		switch {
		case rule.Role != machine.Shortcut && rule.Role != machine.Housekeeping:
		case q.askedToFollow(rule) && (rule.Role == machine.Shortcut || rule.Ends || rule.Builtin):
			list = append(list, name+" is followed, as asked, unless it loads a saved game.")
		case rule.Role == machine.Housekeeping:
			if quoted := fmt.Sprintf("%q", rule.Command); rule.Command != "" && !slices.Contains(housekeeping, quoted) {
				housekeeping = append(housekeeping, quoted)
			}
		case q.openingRoom != nil:
			list = append(list, "The shortcut "+name+" counts as play only in the opening room, which has no other way out.")
		default:
			list = append(list, "The shortcut "+name+" is typed, but rescues nobody. "+
				"Use --follow if players are meant to use it.")
		}
	}
	if len(housekeeping) > 0 {
		list = append(list, fmt.Sprintf("Saving, loading and restarting (%s) rescue nobody.",
			strings.Join(housekeeping, ", ")))
	}
	return list
}

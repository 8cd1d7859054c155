package diagnose

import (
	"fmt"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/verdict"
	"awstest/internal/machine"
)

// aboutShortcuts returns a clause that names the shortcut which leads to a trap, or a plain teleport that leads out of it.
func (r *replay) aboutShortcuts(cause loss.Cause, options TrapOptions) string {
	if options.Without != nil && cause.Kind != loss.ByShortcut {
		if typed := r.ShortcutsIn(r.commands); len(typed) > 0 {
			return fmt.Sprintf("; this comes of the shortcut %q", typed[0])
		}
	}
	if options.With == nil {
		return ""
	}
	trial := r.NewPlayer()
	for _, rule := range r.world.Rules {
		if rule.Role != machine.Shortcut {
			continue
		}
		trial.CopyFrom(r.player)
		trial.Play(1, learn.Command{Phrase: rule.Command})
		if !r.onlyMoves(trial.Before.Values, trial.Values) || !trial.At.Waiting() {
			continue
		}
		if with := options.With(); with != nil && verdict.From(with).From(trial.State) == verdict.Yes {
			return fmt.Sprintf("; the shortcut %q gets the player out, so use --follow if players know of it", rule.Command)
		}
	}
	return ""
}

// onlyMoves reports whether a turn leaves every object and marker that matters as it was.
func (d *Diagnoser) onlyMoves(before, after []int) bool {
	return !slices.ContainsFunc(d.Model.Levels, func(level learn.Level) bool {
		return before[level.Var] != after[level.Var] && d.world.Variables[level.Var].Kind != machine.Number
	})
}

// ShortcutsIn returns the shortcuts that some commands type, and that would not otherwise be followed.
func (d *Diagnoser) ShortcutsIn(commands []learn.Command) (typed []string) {
	p, follow := d.NewPlayer(), d.Model.Config.Follow
	for i, goesOn := 0, true; i < len(commands) && goesOn; i++ {
		goesOn = p.Play(i, commands[i])
		for _, id := range p.Rules {
			rule := &d.world.Rules[id]
			if rule.Role == machine.Shortcut && (follow == nil || !follow(id, p.Before.At.Room)) &&
				!slices.Contains(typed, commands[i].Phrase) {
				typed = append(typed, commands[i].Phrase)
			}
		}
	}
	return typed
}

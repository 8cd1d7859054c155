package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/witness"
	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// relatedLines returns the other lines that explain a lost state. The blamed line is where
// the harm was done, and the line to edit is often one of these.
func (r *replay) relatedLines(b blame) []findings.Related {
	related := slices.Concat(r.blockedWin(b), r.blockedTaking(b))
	// A rule for dropping has a warning for each object that it can lose.
	aboutAnother := func(line findings.Related) bool {
		return b.v != learn.NoVar && !strings.Contains(line.Message, r.world.Variables[b.v].Name) &&
			slices.ContainsFunc(r.world.Variables, func(other machine.Variable) bool {
				return other.Kind == machine.Place && strings.Contains(line.Message, other.Name)
			})
	}
	return append(related, slices.DeleteFunc(r.lintOn(b.source, related), aboutAnother)...)
}

// lintOn returns what lint says of a line and of the related ones.
func (d *Diagnoser) lintOn(source machine.Source, related []findings.Related) (said []findings.Related) {
	sources := []machine.Source{source}
	for _, r := range related {
		if !slices.Contains(sources, r.Source) {
			sources = append(sources, r.Source)
		}
	}
	for _, source := range sources {
		for _, f := range d.lintAt(source) {
			said = append(said, findings.Related{Source: source, Message: "lint says: " + f.Message})
		}
	}
	return said
}

// aboutRule returns a related line for a rule, with the author's comment on it.
func (d *Diagnoser) aboutRule(id machine.RuleID, message string) findings.Related {
	rule := &d.world.Rules[id]
	if rule.Comment != "" {
		message += ` [its comment: "` + text.Clip(rule.Comment, 100) + `"]`
	}
	return findings.Related{Source: rule.Source, Message: message}
}

// repaired returns a winnable state that is like the lost one.
func (r *replay) repaired(b blame) (loss.State, bool) {
	if b.v == learn.NoVar {
		return r.oracle.Nearest(r.state())
	}
	repairs := r.oracle.Repairs(r.state(), b.v)
	if len(repairs) == 0 {
		return r.oracle.Nearest(r.state())
	}
	state := loss.State{At: r.player.At, Values: slices.Clone(r.player.Values)}
	state.Values[b.v] = repairs.Lowest()
	if lying := r.world.Variables[b.v].Lying; lying != nil {
		for x := range repairs.Minus(lying).All() {
			if r.isHeld(b.v, x) {
				state.Values[b.v] = x
				break
			}
		}
	}
	return state, true
}

// blockedWin takes the way to win from a repaired state, plays it on the lost one
// too, and stops at the first command that goes differently.
func (r *replay) blockedWin(b blame) []findings.Related {
	repaired, ok := r.repaired(b)
	if !ok {
		return nil
	}
	good, bad := r.NewPlayer(), r.NewPlayer()
	good.Place(repaired)
	bad.Place(r.state())
	bad.ExplainMisses()
	expected := func(v int) bool {
		return repaired.Values[v] != r.player.Values[v] || r.world.Variables[v].Use != machine.ForRules ||
			r.world.Variables[v].PerTurn() || r.resourceOf(machine.Var(v)) != nil
	}
	for _, command := range r.oracle.WayToWin(repaired) {
		goesOn, badGoesOn := good.Play(1, command), bad.Play(1, command)
		differs := badGoesOn != goesOn || bad.At != good.At
		for v := range good.Values {
			differs = differs || good.Values[v] != bad.Values[v] && !expected(v)
		}
		if differs {
			return r.explainDifference(command, good, bad)
		}
		if !goesOn {
			break
		}
	}
	return nil
}

// explainDifference names the rule that fired for one player and not for the other, and the rule that fired in its place.
func (r *replay) explainDifference(command learn.Command, good, bad *witness.Player) (related []findings.Related) {
	onlyFor := func(a, b *witness.Player) []machine.RuleID {
		return slices.DeleteFunc(slices.Clone(a.Rules), func(rule machine.RuleID) bool {
			return slices.Contains(b.Rules, rule) || r.world.Rules[rule].Builtin
		})
	}
	needed, instead := onlyFor(good, bad), onlyFor(bad, good)
	if len(needed) > 0 {
		message := fmt.Sprintf("is needed to win, and can no longer fire for %q", command.Phrase)
		if test, missed := failedTest(bad, needed[0]); missed {
			message += ": it fails at " + test
		}
		related = append(related, r.aboutRule(needed[0], message))
	}
	switch {
	case len(instead) == 0:
	case len(needed) == 0:
		message := fmt.Sprintf("gets in the way of %q, which is needed to win", command.Phrase)
		related = append(related, r.aboutRule(instead[0], message))
	case !r.Model.Automatic(instead[0]):
		related = append(related, r.aboutRule(instead[0], fmt.Sprintf("answers %q in its place", command.Phrase)))
	}
	return related
}

func failedTest(p *witness.Player, rule machine.RuleID) (test string, missed bool) {
	for _, miss := range p.Log().Misses {
		if miss.Rule == rule {
			return miss.Test, true
		}
	}
	return "", false
}

// blockedTaking tries to take back an object that the player has put down, and says why that fails.
func (r *replay) blockedTaking(b blame) (related []findings.Related) {
	if !b.changed || r.Model.Automatic(b.rule) || !r.world.Variables[b.v].Lying.Has(b.value) {
		return nil
	}
	taker, verb := r.usualTaking()
	noun := r.nounFor(b)
	if taker == machine.NoRule || noun == "" {
		return nil
	}
	phrase := verb + " " + noun
	p := r.After(r.commands[:b.turn+1])
	p.ExplainMisses()
	p.Play(1, learn.Command{Phrase: phrase})
	if p.Values[b.v] != b.value {
		return nil
	}
	if test, missed := failedTest(p, taker); missed {
		message := fmt.Sprintf("would take it back for %q, but fails at %s", phrase, test)
		related = append(related, r.aboutRule(taker, message))
	}
	if len(p.Rules) > 0 && !r.Model.Automatic(p.Rules[0]) && !r.world.Rules[p.Rules[0]].Builtin {
		related = append(related, r.aboutRule(p.Rules[0], fmt.Sprintf("answers %q, and does not give it back", phrase)))
	}
	return related
}

// nounFor returns the words for a blamed object: those by which the player put it down, or else one of its name.
func (r *replay) nounFor(b blame) string {
	if _, noun, found := strings.Cut(r.commands[b.turn].Phrase, " "); found && !r.commands[b.turn].Odd {
		return noun
	}
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(r.world.Variables[b.v].Name, `"`, "")))
	for _, word := range slices.Backward(words) {
		if len(r.Model.Config.Game.Meanings(word)) > 0 {
			return word
		}
	}
	return ""
}

// usualTaking returns the rule that takes the most objects, and the verb that it answers.
func (d *Diagnoser) usualTaking() (taker machine.RuleID, verb string) {
	taker = machine.NoRule
	taken, most := map[machine.RuleID]map[int32]bool{}, 0
	for i, point := range d.Model.Points {
		if point.Kind != learn.Waiting {
			continue
		}
		for _, move := range point.Moves {
			for _, c := range move.Changes {
				if taken[c.Rule][c.Level] || move.Words == nil || !d.takes(c) {
					continue
				}
				if taken[c.Rule] == nil {
					taken[c.Rule] = map[int32]bool{}
				}
				taken[c.Rule][c.Level] = true
				phrase, _ := d.Model.Spell(int32(i), move)
				if first, _, found := strings.Cut(phrase, " "); found && len(taken[c.Rule]) > most && d.takesOne(move) {
					taker, verb, most = c.Rule, first, len(taken[c.Rule])
				}
			}
		}
	}
	return taker, verb
}

func (d *Diagnoser) takes(c learn.Change) bool {
	variable := d.Model.Variable(c.Level)
	return c.Op == learn.Assign && variable.Kind == machine.Place && c.Guard != nil && variable.Lying.Covers(c.Guard) &&
		!variable.Lying.Has(c.X) && d.isHeld(d.Model.Levels[c.Level].Var, c.X)
}

// takesOne tells taking an object from taking all, which does not end in the move that it begins in.
func (d *Diagnoser) takesOne(move *learn.Move) bool {
	return d.Model.Points[move.To].At.Stop != machine.Running
}

// isHeld reports whether the player carries or wears the object whose place is a variable, when that has a value.
func (d *Diagnoser) isHeld(v machine.Var, value int) bool {
	game, at := d.Model.Config.Game, machine.Point{Room: d.world.First, Stop: machine.Prompt}
	held := func(x int) (count int) {
		row := d.Row.Clone()
		row.Values[v] = x
		for object := range d.world.Objects {
			if where := game.Where(row, at, object); where == machine.Carried || where == machine.Worn {
				count++
			}
		}
		return count
	}
	lying := d.world.Variables[v].Lying.Intersect(d.world.Variables[v].Values)
	return len(lying) > 0 && held(value) > held(lying.Lowest())
}

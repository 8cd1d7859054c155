package explorer

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"awstest/explorer/internal/diagnose"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/verdict"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// doubts returns the endings that were not reached and could be the win. If the real win is
// broken, the best ending left is a death, and to take that as the win would pass the game.
func doubts(ctx context.Context, d *diagnose.Diagnoser, v *verdict.Verdicts, g goal) (doubts []Candidate) {
	world, reachability := d.Model.World(), v.Reachability()
	for _, key := range unreachedEndings(ctx, d, reachability) {
		same := func(e ending) bool { return e.key.SameEnding(key) }
		if slices.ContainsFunc(g.endings, same) {
			continue
		}
		c := Candidate{Reached: Verdict(v.Reaches(key.SameEnding))}
		if key.Last != machine.NoText {
			c.Message, c.Source = text.Fold(world.Texts[key.Last].Content), world.Texts[key.Last].Source
			c.Goal = goalFor(world, key.Last, c.Message)
		}
		if key.Rule != machine.NoRule {
			c.Source = world.Rules[key.Rule].Source
		}
		listed := slices.ContainsFunc(doubts, func(other Candidate) bool {
			return other == c || c.Goal != "" && other.Goal == c.Goal
		})
		if !listed && !bothAnnounceVictory(g.message, c.Message) {
			doubts = append(doubts, c)
		}
	}
	return doubts
}

// unreachedEndings returns the endings whose rule never fired or whose message was never printed,
// other than quitting and those that only a clock brings.
func unreachedEndings(ctx context.Context, d *diagnose.Diagnoser, r *verdict.Reachability) (keys []*learn.Key) {
	world, learned := d.Model.World(), map[machine.RuleID]bool{}
	fired := func(rule machine.RuleID) bool {
		return rule == machine.NoRule || r.Fact(d.Model.RuleFact(rule)) == verdict.Yes
	}
	collect := func(model *learn.Model) {
		known := maps.Clone(learned)
		for _, point := range model.Points {
			if point.Kind != learn.Ending || known[point.Rule] {
				continue
			}
			learned[point.Rule] = true
			printed := point.Last == machine.NoText || r.Fact(model.TextFact(point.Last)) == verdict.Yes
			unreached := !printed || !fired(point.Rule)
			if unreached && !point.Quitting && (point.Rule == machine.NoRule || !model.OnlyClockFires(point.Rule)) {
				keys = append(keys, &point.Key)
			}
		}
	}
	unlearned := func() (rules []machine.RuleID) {
		for i, rule := range world.Rules {
			if id := machine.RuleID(i); rule.Ends && rule.Role == machine.Ordinary && !learned[id] && !fired(id) {
				rules = append(rules, id)
			}
		}
		return rules
	}
	collect(d.Model)
	if len(unlearned()) > 0 {
		if model := d.Hypothetical(ctx, false); model != nil {
			collect(model)
		}
	}
	// One clock's ending may always come before another's.
	if timers := timersOf(d.Model); len(unlearned()) > 0 && len(timers) > 0 {
		config := d.Model.Config
		config.Goal, config.Relaxed = nil, true
		if model, err := learn.Hypothetical(ctx, config, timers...); err == nil {
			collect(model)
		}
	}
	for _, rule := range unlearned() {
		keys = append(keys, &learn.Key{Kind: learn.Ending, Rule: rule, Last: lastMessage(world, world.Rules[rule].Prints)})
	}
	return keys
}

func timersOf(model *learn.Model) (timers []machine.Var) {
	for _, r := range model.Resources() {
		if !r.Total {
			timers = append(timers, r.Vars...)
		}
	}
	return timers
}

var (
	victory = regexp.MustCompile(`(?i)\b(congratulations|you (have )?won|you win|complimenti|congratulazioni|hai vinto)\b`)
	defeat  = regexp.MustCompile(`(?i)\b(dead|died?|death|killed|lost|lose|nothing|mort[oae]|muori|perso)\b`)
)

// bothAnnounceVictory reports whether two endings each tell the player, in the same words, that the game is won.
// The one that was reached is then a win, whatever is wrong with the other.
func bothAnnounceVictory(reached, unreached string) bool {
	words := victory.FindString(reached)
	return words != "" && strings.EqualFold(words, victory.FindString(unreached)) && !defeat.MatchString(reached)
}

// Package compare finds what a player would notice between two versions of a game.
//
// It explores their product: one game that gives each command to both interpreters, and fires a mark
// wherever they part. The solver learns its moves and finds what it can reach, as for any game. A mark
// that it reaches gives commands, which count once both real games have been seen to answer them
// differently. If no mark can be reached, the games are bisimilar: no commands tell them apart.
package compare

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"awstest/engine"
	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/solve"
	"awstest/explorer/internal/verdict"
	"awstest/explorer/internal/witness"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// Result is what a comparison found.
type Result struct {
	// Differs is Found, None or Unknown.
	Differs     verdict.Answer
	Differences []Difference
	// Doubts are sentences that say what may differ too.
	Doubts []string
	// Lacks is filled only for a translation.
	Lacks []Lack
}

// comparison is the work in progress on two games.
type comparison struct {
	*commands
	real   [2]*engine.Game
	budget solve.Budget
	// found holds the shortest way seen to show each cause.
	found map[cause]*Difference
	// These hold the marks whose commands showed a difference, and the changed words that did.
	explainedMarks map[mark]bool
	explainedWords map[string]bool
}

// solution is the evidence about one product.
type solution struct {
	*product
	evidence.Evidence
	origin witness.Origin
	reach  *verdict.Reachability
}

// maxRounds is the number of times that the product is solved with more variables split.
const maxRounds = 5

// Problem is two games of one format, the old one first.
type Problem struct {
	Games       [2]*engine.Game
	Translation bool
	// Tours, if set, returns routes to play on both games when their product is too large to solve.
	Tours func() []witness.Route
}

// Games compares two games. Solving ends with the first context, and replaying with the second.
func Games(solving, replaying context.Context, problem Problem, budget solve.Budget) Result {
	games := problem.Games
	e := newEditions([2]machine.Game{games[before].Machine(), games[after].Machine()}, problem.Translation)
	c := &comparison{
		commands: newCommands(e), real: games, budget: budget,
		found: map[cause]*Difference{}, explainedMarks: map[mark]bool{}, explainedWords: map[string]bool{},
	}
	c.replay([]learn.Command{{}})
	split := map[machine.Var]bool{}
	last := c.solve(solving, split, followOld)
	c.confirm(replaying, last)
	c.tryChangedWords(replaying, last)
	// A change that prints the same may show later. To follow it there, each game needs its own copy of the variable.
	for round := 1; round < maxRounds && solving.Err() == nil; round++ {
		more := last.variablesToSplit()
		if len(more) == 0 {
			break
		}
		maps.Copy(split, more)
		last = c.solve(solving, split, followOld)
		c.confirm(replaying, last)
	}
	// A route may have failed because it leads through another difference. Look for one that goes round, or that works.
	for round, p := 0, stopThere; round < maxRounds && len(c.found) > 0; round, p = round+1, splitToo {
		if solving.Err() != nil || len(c.unexplained(last, verdict.Yes)) == 0 {
			break
		}
		other := c.solve(solving, split, p)
		c.confirm(replaying, other)
		if p == splitToo {
			more := other.variablesToSplit()
			if len(more) == 0 {
				break
			}
			maps.Copy(split, more)
		}
	}
	if problem.Tours != nil && verdict.From(&last.Evidence).Bound() == nil {
		c.playTours(replaying, problem.Tours())
	}
	return c.conclude(last)
}

func (c *comparison) solve(ctx context.Context, split map[machine.Var]bool, p policy) *solution {
	s := &solution{product: newLockstep(c.editions, c.commands, split, p)}
	s.origin.Row = machine.NewRow(&s.world)
	config := learn.Config{Game: s.product, Variables: s.origin.Row.Values, TrackMessages: true}
	for v := range s.world.Variables {
		config.Keep = append(config.Keep, machine.Var(v)) // Text may depend on what no rule does.
	}
	config.At = s.Start(s.origin.Row, s.world.First)
	s.Evidence = solve.New(solve.Problem{Config: config, Origin: s.origin}, c.budget).Reach(ctx)
	s.reach = verdict.From(&s.Evidence).Reachability()
	return s
}

func (s *solution) fires(m mark) verdict.Answer { return s.reach.Fact(learn.Fact(s.ruleOf(m))) }

// variablesToSplit returns the variables that the games may set differently while they print the same.
func (s *solution) variablesToSplit() map[machine.Var]bool {
	split := map[machine.Var]bool{}
	bounded := verdict.From(&s.Evidence).Bound() != nil
	for _, m := range s.marks {
		fires := s.fires(m)
		if m.part == aVariable && (fires == verdict.Yes || fires == verdict.Unknown && bounded) {
			split[machine.Var(m.index)] = true
		}
	}
	return split
}

// unexplained returns the edited rules, texts and exits whose marks have an answer,
// but were not seen to make a difference.
func (c *comparison) unexplained(s *solution, answer verdict.Answer) (marks []mark) {
	for _, m := range c.marks {
		if c.isEdited(m) && !c.explainedMarks[m] && c.found[c.causeOf(m)] == nil && s.fires(m) == answer {
			marks = append(marks, m)
		}
	}
	return marks
}

func (c *comparison) conclude(s *solution) Result {
	r := Result{Differences: c.differences()}
	if c.translation {
		r.Lacks = c.lacks()
	}
	var facts []learn.Fact
	for _, m := range c.marks {
		facts = append(facts, learn.Fact(s.ruleOf(m)))
	}
	for _, word := range c.changed {
		if !c.explainedWords[word] && !c.spelled[word] {
			const doubt = "The games do not take the word %s in the same way, but no command was found that shows it."
			r.Doubts = append(r.Doubts, fmt.Sprintf(doubt, text.Quote(word)))
		}
	}
	r.Differs = verdict.From(&s.Evidence).Differs(facts, len(r.Differences) > 0, len(r.Doubts) == 0)
	if r.Differs != verdict.None {
		r.Doubts = append(r.Doubts, c.doubts(s)...)
	}
	if r.Differs == verdict.Unknown && len(r.Doubts) == 0 {
		const doubt = "The games take different steps in places, and awstest could not prove that nobody would notice."
		r.Doubts = []string{doubt}
	}
	return r
}

// doubts says why there may be differences that were not found.
func (c *comparison) doubts(s *solution) (doubts []string) {
	add := func(format string, args ...any) {
		if doubt := fmt.Sprintf(format, args...); !slices.Contains(doubts, doubt) {
			doubts = append(doubts, doubt)
		}
	}
	for _, gap := range s.Gaps() {
		add("%s", gap.Reason)
	}
	open := c.unexplained(s, verdict.Yes)
	if verdict.From(&s.Evidence).Bound() != nil {
		open = append(open, c.unexplained(s, verdict.Unknown)...)
	} else if len(doubts) == 0 {
		add("The comparison did not finish; allow it more with --time or --memory.")
	}
	for _, m := range open {
		place := c.describe(c.causeOf(m))
		shown := place.Sides[after]
		if shown.File == "" {
			shown = place.Sides[before]
		}
		add("%s: %s, but no commands were found that show it in both games.", shown.Source, place.Summary)
	}
	return doubts
}

package explorer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"awstest/engine"
	"awstest/explorer/internal/compare"
	"awstest/explorer/internal/witness"
	"awstest/internal/findings"
	"awstest/internal/text"
)

// Edition is one of two games to compare, with the options for exploring it.
type Edition struct {
	Game    *engine.Game
	Options Options
}

// Compare finds what changed for a player from one game to another, and explores both. The new
// game's time and memory are the budget for all of it. A translation is compared by the numbers of its words and texts.
func Compare(ctx context.Context, old, updated Edition, translation bool) (*Comparison, error) {
	if a, b := old.Game.Machine().World().Format, updated.Game.Machine().World().Format; a != b {
		return nil, fmt.Errorf("%s is in the %s format, and %s in the %s format; compare two games of one format",
			old.Game.Path(), a, updated.Game.Path(), b)
	}
	budget, err := updated.Options.withDefaults()
	if err != nil {
		return nil, err
	}
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	var explored [2]*Result
	var errs [2]error
	var exploring sync.WaitGroup
	for i, edition := range []Edition{old, updated} {
		edition.Options.Time, edition.Options.Memory = budget.Time/10*9, budget.Memory/4
		edition.Options.Progress, edition.Options.Suite = nil, true
		exploring.Go(func() {
			explored[i], errs[i] = Explore(ctx, edition.Game, edition.Options)
			if errs[i] != nil {
				abandon()
			}
		})
	}
	// Most of the time is for solving. The rest is for replaying and shortening what that has found.
	_, replaying, stop := startClock(ctx, budget.Time)
	defer stop()
	solving, endSolving := context.WithTimeout(ctx, budget.Time/4*3)
	defer endSolving()
	limits := (&question{Options: budget, world: updated.Game.Machine().World()}).budget()
	limits.Memory = budget.Memory / 2
	problem := compare.Problem{Games: [2]*engine.Game{old.Game, updated.Game}, Translation: translation}
	problem.Tours = func() []witness.Route {
		exploring.Wait()
		if translation {
			return toursOf(explored[0]) // Commands are given in the old game's words.
		}
		return append(toursOf(explored[0]), toursOf(explored[1])...)
	}
	found := compare.Games(solving, replaying, problem, limits)
	exploring.Wait()
	if errs[0] != nil || errs[1] != nil {
		return nil, cmp.Or(errs[0], errs[1])
	}
	return newComparison(found, explored[0], explored[1], translation), nil
}

// toursOf returns the win and the suite of an exploration, which may have failed.
func toursOf(r *Result) (tours []witness.Route) {
	if r != nil {
		for _, route := range append([]Route{r.Walkthrough}, r.Suite...) {
			tours = append(tours, witness.Route{Commands: route.Commands, Draws: route.Draws})
		}
	}
	return tours
}

func newComparison(found compare.Result, old, updated *Result, translation bool) *Comparison {
	c := &Comparison{
		Old: summarise(old), New: summarise(updated), Translation: translation,
		Changed: Verdict(found.Differs), Doubts: found.Doubts,
		Came: onlyIn(updated, old), Went: onlyIn(old, updated),
	}
	for _, d := range found.Differences {
		c.Differences = append(c.Differences, Difference{
			Kind: string(d.Kind), Message: text.Capital(d.Summary) + ".", Draws: d.Draws,
			Old: sideOf(d.Sides[0]), New: sideOf(d.Sides[1]),
		})
	}
	for _, lack := range found.Lacks {
		missing := Missing{Kind: lack.Kind, From: "old", Name: lack.Name, Source: lack.Source}
		if lack.InOld {
			missing.From = "new"
		}
		c.Missing = append(c.Missing, missing)
	}
	differ := func(a, b Verdict) bool { return a != b && a != Unknown && b != Unknown }
	// A proof of sameness outranks the verdicts, which may be about different goals.
	verdictChanged := c.Changed == Unknown && old.Goal == updated.Goal &&
		(differ(old.Winnable, updated.Winnable) || differ(old.UnwinnableStates, updated.UnwinnableStates))
	if verdictChanged || len(c.Missing) > 0 {
		c.Changed = Found
	}
	return c
}

func sideOf(s compare.Side) DifferenceSide {
	return DifferenceSide{
		Source: s.Source, Text: s.Written, Commands: s.Commands, Reply: s.Last.Output, Ended: s.Last.Ended,
	}
}

func summarise(r *Result) Compared {
	return Compared{Game: r.Game, Goal: r.Goal, Winnable: r.Winnable, UnwinnableStates: r.UnwinnableStates}
}

// onlyIn returns the proved findings of one exploration that the other is known not to have.
func onlyIn(one, other *Result) []engine.Finding {
	return slices.DeleteFunc(slices.Clone(one.Findings), func(f engine.Finding) bool {
		shared := slices.ContainsFunc(other.Findings, func(g engine.Finding) bool {
			return g.HasID(f.ID) || f.HasID(g.ID)
		})
		return shared || f.Certainty != findings.Proved || !other.wouldHaveFound(f.Kind)
	})
}

// wouldHaveFound reports whether an exploration has every finding of a kind, if only as a suspicion.
func (r *Result) wouldHaveFound(kind string) bool {
	switch kind {
	case findings.UnwinnableState, findings.DeadEnd, findings.ShortcutTrap:
		return r.Decided() && r.Winnable == Yes
	case findings.UnwinnableGame, findings.AmbiguousGoal:
		return r.Winnable != Unknown
	}
	return r.Decided()
}

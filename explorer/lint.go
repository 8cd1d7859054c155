package explorer

import (
	"context"
	"runtime"
	"slices"
	"time"

	"awstest/engine"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/parallel"
	"awstest/explorer/internal/solve"
	"awstest/explorer/internal/verdict"
	"awstest/internal/findings"
	"awstest/internal/machine"
)

// Lint's proofs share this budget, which keeps it to a second or so. The time only
// scales their limits on work, so that every machine gives the same list.
const lintMemory, lintTime = 256 << 20, 4 * time.Second

// With more predictions than this, each would have too small a share to be proved.
const mostForetold = 32

// Lint is [engine.Game.Lint], but for a shipped game it leaves out the predicted
// differences that a quick proof shows no player will meet. In a large game it proves nothing.
func Lint(ctx context.Context, game *engine.Game) []engine.Finding {
	found := game.Lint()
	q, err := newQuestion(game, Options{})
	if err != nil || !game.IsShipped() {
		return found
	}
	var foretold []*findings.Foretelling
	indexOf := func(f engine.Finding) int {
		return slices.IndexFunc(foretold, func(other *findings.Foretelling) bool {
			return f.Foretells != nil && f.Foretells.Warning == other.Warning && slices.Equal(f.Foretells.Rules, other.Rules)
		})
	}
	for _, f := range found {
		if f.Foretells != nil && indexOf(f) < 0 {
			foretold = append(foretold, f.Foretells)
		}
		if len(foretold) > mostForetold {
			return found
		}
	}
	never := make([]bool, len(foretold))
	parallel.Do(runtime.GOMAXPROCS(0), len(foretold), func(i int) {
		never[i] = q.neverMeets(ctx, foretold[i], int64(len(foretold)))
	})
	return slices.DeleteFunc(found, func(f engine.Finding) bool { return f.Foretells != nil && never[indexOf(f)] })
}

// neverMeets reports whether it is proved that no play, shortcuts and restarts included, comes to what is foretold.
// It takes one of so many shares of the budget.
func (q question) neverMeets(ctx context.Context, foretold *findings.Foretelling, shares int64) bool {
	problem := solve.Problem{Config: q.avoidingDifferences().config, Origin: q.origin}
	problem.Config.Monitor, problem.Won = q.seeking(foretold), func(key *learn.Key) bool { return key.Won }
	problem.Config.Follow = func(machine.RuleID, int32) bool { return true }
	budget := solve.Budget{Method: solve.Quick, Time: lintTime / time.Duration(shares), Memory: lintMemory / shares, Workers: 1}
	solved := solve.New(problem, budget).Reach(ctx)
	if verdict.From(&solved).Winnable() != verdict.No {
		return false
	}
	// The interpreter gives no warning that depends on a variable which the learner had to forget.
	learned := solved.Over.Model().Learned().Config
	return !slices.ContainsFunc(slices.Concat(learned.Forget, learned.Opaque), func(v machine.Var) bool {
		return slices.Contains(problem.Config.Keep, v)
	})
}

// seeking returns a monitor for which the goal is a turn that a finding foretells.
func (q *question) seeking(foretold *findings.Foretelling) learn.Monitor {
	monitor := learn.Monitor{SeekDifference: foretold.Warning}
	for id, rule := range q.world.Rules {
		if slices.Contains(foretold.Rules, rule.Source) {
			monitor.SeekRules = append(monitor.SeekRules, machine.RuleID(id))
		}
	}
	return monitor
}

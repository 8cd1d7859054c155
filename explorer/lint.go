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
	"awstest/internal/machine"
)

// Lint's proofs share this budget, which keeps it to a second or so. The time only
// scales their limits on work, so that every machine gives the same list.
const lintMemory, lintTime = 256 << 20, 4 * time.Second

// Lint is [engine.Game.Lint], but for a shipped game it leaves out the predicted
// differences that a quick proof shows no player will meet. In a large game it proves nothing.
func Lint(ctx context.Context, game *engine.Game) []engine.Finding {
	found := game.Lint()
	var warnings []string
	for _, f := range found {
		if f.Foretells != "" && !slices.Contains(warnings, f.Foretells) {
			warnings = append(warnings, f.Foretells)
		}
	}
	q, err := newQuestion(game, Options{})
	if err != nil || !game.IsShipped() {
		return found
	}
	never := make([]bool, len(warnings))
	parallel.Do(runtime.GOMAXPROCS(0), len(warnings), func(i int) {
		never[i] = q.neverWarns(ctx, warnings[i], int64(len(warnings)))
	})
	return slices.DeleteFunc(found, func(f engine.Finding) bool {
		i := slices.Index(warnings, f.Foretells)
		return i >= 0 && never[i]
	})
}

// neverWarns reports whether it is proved that no play, shortcuts and restarts included, gives a warning with some words.
// It takes one of so many shares of the budget.
func (q question) neverWarns(ctx context.Context, words string, shares int64) bool {
	problem := solve.Problem{Config: q.avoidingDifferences().config, Origin: q.origin}
	problem.Config.Monitor, problem.Won = learn.Monitor{SeekDifference: words}, func(key *learn.Key) bool { return key.Won }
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

package explorer_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/client/project"
	"awstest/internal/findings"
	"awstest/internal/machine"
)

func failsBuild(f engine.Finding) bool { return f.Fails(findings.Error) }

// TestBrokenWinIsNeverClean breaks the win of each random game, and explores with the goal given and guessed.
func TestBrokenWinIsNeverClean(t *testing.T) {
	eachSample(t, func(t *testing.T, s *sample) string {
		game, outcome := openGenerated(t, *s.Broken), ""
		for _, win := range []string{s.Broken.Goal, ""} {
			result := explore(t, game, explorer.Options{Win: win, Workers: 1})
			clean := result.Decided() && !slices.ContainsFunc(result.Findings, failsBuild)
			if clean || result.Winnable == explorer.Yes && win != "" {
				t.Errorf("with the goal %q the game passes, and %q wins it: %q", win, result.Goal, s.Broken.Files)
			}
			if win != "" {
				outcome = "winnable: " + string(result.Winnable)
			}
		}
		return outcome
	}, func(t *testing.T, outcomes tally) { outcomes.require(t, "winnable: no") })
}

// TestAcceptingHidesNoNewTrap accepts all the findings of each random game, and then adds a rule that makes a trap.
func TestAcceptingHidesNoNewTrap(t *testing.T) {
	const caught = "caught"
	eachSample(t, func(t *testing.T, s *sample) string {
		route := s.newTrap(t)
		if route == nil {
			return "no new trap"
		}
		path := s.Write(t)
		settings, before := exploreInProject(t, path, s.options(t))
		chosen, err := settings.Choose(before.Findings, nil)
		must(t, err)
		_, err = settings.Accept(chosen, "")
		must(t, err)
		_, accepted := exploreInProject(t, path, s.options(t))
		if i := slices.IndexFunc(accepted.Findings, failsBuild); i >= 0 {
			t.Errorf("after accepting everything, this still fails: %s", accepted.Findings[i].Message)
		}

		folder := path
		if s.Main != "." {
			folder = filepath.Dir(path)
		}
		for name, content := range s.Trapped.Files {
			must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644))
		}
		_, after := exploreInProject(t, path, s.options(t))
		switch {
		case slices.ContainsFunc(after.Findings, failsBuild):
			return caught
		case after.Decided() || before.Decided() && len(after.Gaps) == 0:
			t.Errorf("%q is a new trap, but no error is left unaccepted in %q", route, s.Trapped.Files)
			return "hidden"
		}
		return "unknown"
	}, func(t *testing.T, outcomes tally) { outcomes.require(t, caught) })
}

// exploreInProject explores a game under its project file, as the commands explore and accept do.
func exploreInProject(t *testing.T, path string, options explorer.Options) (*project.Game, *explorer.Result) {
	t.Helper()
	game, err := engine.Open(path)
	must(t, err)
	settings, err := project.For(game)
	must(t, err)
	options.Accepts = settings.Accepts
	result := explore(t, game, options)
	settings.Mark(result.Findings)
	return settings, result
}

// newTrap returns commands that strand a player with the added rule's line, and do no harm without that rule.
func (s *sample) newTrap(t *testing.T) []string {
	// The trap can double the states, and a large game shows nothing here that a small one does not.
	const mostStates = 150
	before := s.oracle(t)
	if before == nil || !before.states[0].winnable || len(before.states) > mostStates {
		return nil
	}
	after := consultOracle(t, *s.Trapped, openGenerated(t, *s.Trapped))
	if after == nil {
		return nil
	}
	blamed, _ := after.resourcesOf(s.result(t, explorer.Auto))
	refills := after.newRefills(t, blamed)
	for from, turn := range after.losingTurns {
		if turn.Input != s.TrapLine || slices.Contains(from.commands, s.TrapLine) {
			continue
		}
		commands, draws := from.routeThrough(turn)
		unharmed := before.stateAfter(commands, draws)
		if unharmed == nil || !unharmed.winnable {
			continue
		}
		// Harm that only takes time to undo is the accepted timer's doing, unless the rule spends the timer itself.
		with, without := turn.to.position().row.Values, unharmed.position().row.Values
		spends := slices.ContainsFunc(refills.resources, func(v machine.Var) bool { return with[v] != without[v] })
		if spends || !refills.rescue(t, from, turn) {
			return commands
		}
	}
	return nil
}

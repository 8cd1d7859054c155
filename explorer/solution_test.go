package explorer_test

import (
	"slices"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/explorer"
)

// twoEndings would have its other ending guessed, since that changes more.
const twoEndings = keyGame + `
	hall: IF VERB pray AND CARR key THEN SET 1 SET 2 MESS bye EXIT ENDIF
	low: IF VERB eat AND CARR key THEN TO key nowhere WAIT ENDIF eat
	coin in hall
`

// solutionOf plays commands, which stand on every second line of their file.
func solutionOf(t *testing.T, game *engine.Game, commands ...string) *explorer.Solution {
	solution := &explorer.Solution{Play: typeAll(t, game, engine.Setup{}, commands), File: "solution.txt"}
	for i := range commands {
		solution.Lines = append(solution.Lines, 2*(i+1))
	}
	return solution
}

func TestTheSolutionNamesTheWinAndIsTheWalkthrough(t *testing.T) {
	d := twoEndings.draft()
	game, commands := d.open(t), []string{"take coin", "take key", "north", "use"}
	for _, method := range everyMethod {
		options := explorer.Options{Solution: solutionOf(t, game, commands...), Method: method, Time: ampleTime}
		result := explore(t, game, options)
		if result.Goal != won || result.GoalGuessed || !slices.Equal(result.Walkthrough.Commands, commands) {
			t.Errorf("%s: the goal is %q (guessed: %t), by %q",
				method, result.Goal, result.GoalGuessed, result.Walkthrough.Commands)
		}
		checkList(t, "findings", []string{"unwinnable-state at eat in hall: take key, eat"}, d.findingsOf(result))
	}
}

func TestTheSolutionSettlesAGoalThatWouldBeInDoubt(t *testing.T) {
	game := (keyGame + "tower: IF VERB jump THEN MESS died EXIT ENDIF").draft().open(t)
	options := explorer.Options{Time: ampleTime}
	guessed := explore(t, game, options)
	options.Solution = solutionOf(t, game, "take key", "north", "use")
	if named := explore(t, game, options); guessed.Stopped != "goal" || verdictsOf(named) != "yes none" {
		t.Errorf("the verdicts are %q without the solution, and %q with it", verdictsOf(guessed), verdictsOf(named))
	}
}

func TestASolutionThatDoesNotWinIsAnErrorAtItsLastLine(t *testing.T) {
	game := twoEndings.draft().open(t)
	for _, c := range []struct{ commands, win, want string }{
		{"take key,north", "", "solution.txt:4: *without an ending*--win*"},
		{"take key,north,quit", "", "solution.txt:6: *without an ending*"},
		{"take key,pray", won, "solution.txt:4: *without reaching message:1*"},
	} {
		options := explorer.Options{Win: c.win, Solution: solutionOf(t, game, strings.Split(c.commands, ",")...)}
		if _, err := explorer.Explore(t.Context(), game, options); err == nil || !fits(c.want, err.Error()) {
			t.Errorf("%s: the error is %v, want %s", c.commands, err, c.want)
		}
	}
}

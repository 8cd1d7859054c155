package reports

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"awstest/engine"
	"awstest/explorer"
)

// minRepeats is the shortest run of one command that is shown with a count.
const minRepeats = 3

// findingRoutes has what an exploration knows of its findings' routes. The zero value serves for lint.
type findingRoutes struct {
	solution *explorer.Solution
	replayed map[string]explorer.Route
}

func routesOf(r *explorer.Result) findingRoutes { return findingRoutes{r.Solution, r.Routes} }

// routeOf returns a finding's route, with its transcript if it was replayed.
func (s findingRoutes) routeOf(f engine.Finding) explorer.Route {
	route := s.replayed[f.ID]
	route.Commands, route.Draws = f.Commands, f.Draws
	return route
}

// describe returns a finding's message, and on further lines its related places and the way to see it happen.
func (s findingRoutes) describe(f engine.Finding) string {
	lines := append([]string{oneLine(labelledMessage(f))}, mapSlice(f.Related, relatedLine)...)
	return strings.Join(append(lines, s.routeLines(f)...), "\n")
}

// routeLines gives a finding's commands, their draws, the odd ones, and where the shipped game parts from them.
func (s findingRoutes) routeLines(f engine.Finding) (lines []string) {
	if len(f.Commands) > 0 {
		lines = append(lines, "commands: "+strings.Join(routePhrases(f.Commands, s.solution), " "))
	}
	if len(f.Draws) > 0 {
		lines = append(lines, "draws: "+drawList(f.Draws))
	}
	return slices.Concat(lines, oddPhrases(s.routeOf(f)), shippedDifferences(s.routeOf(f)))
}

// routePhrases tells a route as phrases to be joined with spaces. It begins from the solution where that is shorter.
func routePhrases(commands []string, solution *explorer.Solution) []string {
	whole := commandPhrases(commands)
	shared := sharedWithSolution(commands, solution)
	if shared == 0 {
		return whole
	}
	told := []string{solutionUpTo(solution, shared)}
	if shared < len(commands) {
		told = append([]string{told[0] + ", then:"}, commandPhrases(commands[shared:])...)
	}
	if len(strings.Join(told, " ")) < len(strings.Join(whole, " ")) {
		return told
	}
	return whole
}

// solutionUpTo names the solution's first commands by the line of the last of them.
func solutionUpTo(solution *explorer.Solution, commands int) string {
	return fmt.Sprintf("%s up to line %d", oneLine(solution.File), solution.Lines[commands-1])
}

// sharedWithSolution counts the first commands of a route that are the solution's.
// It counts whole lines only, since a line of a walkthrough may hold several commands.
func sharedWithSolution(commands []string, solution *explorer.Solution) int {
	if solution == nil || solution.Play == nil {
		return 0
	}
	played, lines := solution.Play.Transcript()[1:], solution.Lines
	n := 0
	for n < min(len(commands), len(played), len(lines)) && commands[n] == played[n].Input {
		n++
	}
	for n > 0 && n < len(lines) && lines[n] == lines[n-1] {
		n--
	}
	return n
}

// commandPhrases lists commands, each but the last with its comma. A run of one command is one phrase.
func commandPhrases(commands []string) (phrases []string) {
	for len(commands) > 0 {
		phrase, repeats := listedCommand(commands[0]), 1
		for repeats < len(commands) && commands[repeats] == commands[0] {
			repeats++
		}
		if repeats >= minRepeats {
			phrase += fmt.Sprintf(" (%d times)", repeats)
		} else {
			repeats = 1
		}
		commands = commands[repeats:]
		if len(commands) > 0 {
			phrase += ","
		}
		phrases = append(phrases, phrase)
	}
	return phrases
}

// listedCommand quotes a command that a list with commas would otherwise hide or split.
func listedCommand(command string) string {
	command = oneLine(command)
	if command == "" || strings.Contains(command, ",") {
		return `"` + command + `"`
	}
	return command
}

// drawList returns draws as --draws takes them.
func drawList(draws []int) string { return strings.Join(mapSlice(draws, strconv.Itoa), ",") }

// oddPhrases explains each command of a route that would puzzle an author.
func oddPhrases(route explorer.Route) []string {
	return mapSlice(route.Odd, func(phrase string) string {
		return `"` + oneLine(phrase) + `" is odd, but no natural phrase does the same there`
	})
}

// firstDifference returns the first turn that the format's own program plays differently, or -1.
func firstDifference(route explorer.Route) int {
	return slices.IndexFunc(route.Transcript, func(turn engine.Turn) bool { return len(turn.Warnings) > 0 })
}

// shippedDifferences says where a route parts from the format's own program.
// Later differences are left out, because that program may never get to them.
func shippedDifferences(route explorer.Route) []string {
	i := firstDifference(route)
	if i < 0 {
		return nil
	}
	turn, where := route.Transcript[i], "in the opening"
	if i > 0 {
		where = fmt.Sprintf(`at command %d, "%s"`, i, turn.Input)
	}
	return mapSlice(turn.Warnings, func(warning string) string {
		return oneLine("the shipped game will differ " + where + ": " + warning)
	})
}

func sameRoute(a, b explorer.Route) bool {
	return slices.Equal(a.Commands, b.Commands) && slices.Equal(a.Draws, b.Draws)
}

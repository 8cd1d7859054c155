package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/internal/text"
)

// ExploreSummary gives an exploration's verdict in one line. It is the first line of [ExploreTerminal],
// and holds the word "unknown" unless both verdicts are known and every way of getting stuck is listed.
func ExploreSummary(result *explorer.Result) string {
	return oneLine(answer(result, result.Game) + " " + caveat(result))
}

// settled reports whether the verdicts need no caveat.
func settled(r *explorer.Result) bool { return r.Complete || r.Decided() }

// answer says whether the game, which it calls by a name, can be won and whether a player can get stuck.
func answer(r *explorer.Result, name string) string {
	won := "be won"
	if r.After {
		won = "be won from here"
	}
	switch {
	case r.Winnable == explorer.Yes:
		return fmt.Sprintf("%s can %s, %s.", name, won, stuckClause(r))
	case r.Winnable == explorer.No && len(r.WinsWith) > 0:
		return fmt.Sprintf("%s cannot %s without %s.", name, won, strings.Join(mapSlice(r.WinsWith, text.Quote), " or "))
	case r.Winnable == explorer.No:
		return fmt.Sprintf("%s cannot %s.", name, won)
	case r.UnwinnableStates == explorer.Found:
		return fmt.Sprintf("Whether %s can %s is unknown, but a player can get stuck.", name, won)
	}
	return fmt.Sprintf("Whether %s can %s is unknown.", name, won)
}

// stuckClause follows "the game can be won".
func stuckClause(r *explorer.Result) string {
	switch {
	case r.UnwinnableStates == explorer.None && hasShortcutTrap(r):
		return "but a player who types a shortcut can get stuck"
	case r.UnwinnableStates == explorer.None:
		return "and a player can never get stuck"
	case r.UnwinnableStates != explorer.Found:
		return "but whether a player can get stuck is unknown"
	}
	ways := waysToGetStuck(r)
	if r.AllCauses && len(r.Resources) > 0 && len(ways) > 0 {
		return "but a player can get stuck " + strings.Join(ways, ", or ") + ", and in no other" + otherWay(ways[0])
	}
	return "but a player can get stuck"
}

// otherWay supplies the noun of "in no other", unless the list of ways began with it.
func otherWay(first string) string {
	if strings.HasPrefix(first, "in ") {
		return ""
	}
	return " way"
}

// waysToGetStuck returns phrases that follow "a player can get stuck". Accepted findings count: they still happen.
func waysToGetStuck(r *explorer.Result) (ways []string) {
	puzzles := count(r.Findings, func(f engine.Finding) bool {
		return isProved(f, findings.UnwinnableState, findings.DeadEnd) && f.Resource == ""
	})
	switch {
	case puzzles == 1:
		ways = append(ways, "in this one way")
	case puzzles > 1:
		ways = append(ways, fmt.Sprintf("in these %d ways", puzzles))
	}
	for _, resource := range r.Resources {
		blamed := slices.ContainsFunc(r.Findings, func(f engine.Finding) bool {
			return f.Resource == resource.Name && f.Certainty == findings.Proved
		})
		// A resource that strands a player, but has no finding of its own, is part of a way that is already counted.
		switch {
		case blamed:
			ways = append(ways, "by running out of "+resource.Name)
		case resource.Strands == explorer.Unknown:
			ways = append(ways, "perhaps by running out of "+resource.Name)
		}
	}
	if hasShortcutTrap(r) {
		ways = append(ways, "by typing a shortcut")
	}
	return ways
}

func hasShortcutTrap(r *explorer.Result) bool {
	return slices.ContainsFunc(r.Findings, func(f engine.Finding) bool { return isProved(f, findings.ShortcutTrap) })
}

func isProved(f engine.Finding, kinds ...string) bool {
	return f.Certainty == findings.Proved && slices.Contains(kinds, f.Kind)
}

// caveat says what the answer leaves out, if anything.
func caveat(r *explorer.Result) string {
	var sentences []string
	if r.Winnable == explorer.No && len(r.WinsWith) > 0 {
		flags := mapSlice(r.WinsWith, func(word string) string { return "--follow " + text.ShellWord(word) })
		sentences = append(sentences, "If players are meant to type that, add "+strings.Join(flags, " ")+".")
	}
	if others := otherErrors(r.Findings); others != "" {
		sentences = append(sentences, "It has "+others+".")
	}
	answerSaysUnknown := r.Winnable == explorer.Unknown ||
		r.Winnable == explorer.Yes && r.UnwinnableStates == explorer.Unknown
	if !settled(r) && !answerSaysUnknown {
		sentences = append(sentences, "Whether there is more to find is unknown.")
	}
	return strings.Join(sentences, " ")
}

// otherErrors counts the errors that the two verdicts do not speak of, so that good verdicts are no all-clear.
func otherErrors(found []engine.Finding) string {
	var parts []string
	for _, other := range []struct{ kind, noun string }{
		{findings.ShortcutTrap, "shortcut trap"},
		{findings.UnreachableRoom, "unreachable room"},
		{findings.GameFault, "game fault"},
		{findings.ProgramDiffers, "program difference"},
		{"aws2c-refuses", "build error"},
	} {
		n := count(found, func(f engine.Finding) bool { return f.Kind == other.kind && f.Fails(findings.Error) })
		if n > 0 {
			parts = append(parts, text.Count(n, other.noun))
		}
	}
	return strings.Join(parts, " and ")
}

func verdictTone(r *explorer.Result) tone {
	switch {
	case slices.ContainsFunc(r.Findings, func(f engine.Finding) bool { return f.Fails(findings.Error) }):
		return bad
	case !settled(r) || r.Winnable != explorer.Yes || r.UnwinnableStates != explorer.None || hasShortcutTrap(r):
		return unsure
	}
	return good
}

// undecidedLines tells a CI service why an exploration did not decide everything:
// the verdict, why it is unknown, what the goal is, and how much was seen.
func undecidedLines(r *explorer.Result) []string {
	lines := slices.Concat([]string{ExploreSummary(r)}, r.Gaps, []string{goalSentence(r)})
	for _, c := range r.Candidates {
		lines = append(lines, candidateFlag(c)+" for "+candidateWords(c))
	}
	return mapSlice(append(lines, effortSentence(r)), oneLine)
}

const goalInDoubt = "No goal was given, and awstest cannot tell which ending is the win."

// goalSentence says what counted as winning, and who chose it.
func goalSentence(r *explorer.Result) string {
	switch {
	case len(r.Candidates) > 0:
		return goalInDoubt + " Choose one:"
	case r.Goal == "":
		return "No goal was given, and no ending could be taken as the win; name one with --win."
	}
	goal := quotedGoal(r.Goal)
	i := slices.IndexFunc(r.Endings, func(e explorer.Ending) bool { return e.Win })
	if i >= 0 && !strings.HasPrefix(r.Goal, "text:") {
		if win := r.Endings[i]; win.Message != "" && (r.GoalGuessed || win.Goal == r.Goal) {
			goal += " (" + endingWords(win.Message, 60) + ")"
		}
	}
	if r.GoalGuessed {
		return "No goal was given, so the ending " + goal + " was taken as the win; choose another with --win."
	}
	return "Winning means " + goal + "."
}

// quotedGoal sets off a goal of several words from the sentence around it.
func quotedGoal(goal string) string {
	if strings.Contains(goal, " ") {
		return `"` + goal + `"`
	}
	return goal
}

func winFlag(goal string) string { return "--win " + text.ShellWord(goal) }

// candidateFlag returns the flag that makes an ending the win, or else says why there is none.
func candidateFlag(c explorer.Candidate) string {
	if c.Goal == "" {
		return "(--win cannot name this ending; give it a message of its own)"
	}
	return winFlag(c.Goal)
}

func candidateWords(c explorer.Candidate) string {
	reached := map[explorer.Verdict]string{explorer.Yes: "reached", explorer.No: "cannot be reached"}
	state := cmp.Or(reached[c.Reached], "not reached so far")
	if c.File != "" {
		state = c.String() + ", " + state
	}
	return endingWords(c.Message, 60) + " (" + state + ")"
}

const resourcesTitle = "Timers and running totals"

func resourceSentence(r explorer.Resource) string {
	switch r.Strands {
	case explorer.Yes:
		return r.Name + ": a player can get stuck by running out of it"
	case explorer.No:
		return r.Name + ": it never leaves a player stuck"
	}
	return r.Name + ": whether it can leave a player stuck is unknown"
}

// effortSentence says how much of the game was seen, and why no more.
func effortSentence(r *explorer.Result) string {
	states := thousands(cmp.Or(r.States, "0")) + " states"
	if r.States == "1" {
		states = "1 state"
	}
	if r.Method != "" {
		states += " by " + r.Method
	}
	seen := states + ", reaching " + roomsReached(r) + "."
	stopped := strings.TrimSpace(seen + " " + stopReason(r))
	suspects := slices.ContainsFunc(r.Findings, func(f engine.Finding) bool { return f.Certainty == findings.Suspected })
	switch {
	case r.Complete:
		return "The exploration is complete: " + seen
	case r.Decided() && !suspects:
		return "Both verdicts are proved, without counting every state: " + seen
	case r.Decided():
		return "Both verdicts are proved, but some findings are only suspected: " + stopped
	}
	return "The exploration is incomplete: " + stopped
}

func roomsReached(r *explorer.Result) string {
	reached := count(r.Rooms, func(room explorer.Room) bool { return room.Reached == explorer.Yes })
	return fmt.Sprintf("%d of %s", reached, text.Count(len(r.Rooms), "room"))
}

func stopReason(r *explorer.Result) string {
	while := ""
	if r.Learning {
		while = " while awstest was still learning the game's moves"
	}
	switch r.Stopped {
	case "time":
		if r.Time > 0 {
			while = " after " + duration(r.Time) + while
		}
		return "The time ran out" + while + "; --time allows more."
	case "memory":
		return "The memory allowed ran out" + while + "; --memory allows more."
	case "states":
		return "The limit on states was reached; --states allows more."
	case "interrupted":
		return "The exploration was interrupted" + while + "."
	case "limit":
		return "The game is beyond what awstest can settle."
	case "goal":
		if len(r.Candidates) == 0 {
			return "Every state was found, but there is no goal to judge them by."
		}
	}
	return ""
}

// duration writes a time as an author would give it to --time: 5m, not 5m0s.
func duration(d time.Duration) string {
	if d >= time.Minute && d%time.Minute == 0 {
		return fmt.Sprintf("%dm", d/time.Minute)
	}
	return d.String()
}

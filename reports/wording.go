package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/internal/text"
)

// A tone is how a piece of news is coloured, at a terminal and on a page.
type tone string

const (
	plain  tone = ""
	good   tone = "good"
	bad    tone = "bad"
	unsure tone = "unsure"
	quiet  tone = "quiet"
	strong tone = "strong"
)

// verdict says in plain words what became of a game, which it calls by a name.
// It holds the word "unknown" whenever anything is.
func verdict(r *explorer.Result, name string) string {
	return strings.TrimSpace(answer(r, name) + " " + caveat(r))
}

// answer says whether the game can be won, and whether it can strand a player.
func answer(r *explorer.Result, name string) string {
	sentence := fmt.Sprintf(verdictPattern(r.Winnable, r.UnwinnableStates), name)
	if r.After {
		return strings.Replace(sentence, " be won", " be won from here", 1)
	}
	return sentence
}

// caveat says what the answer leaves out, if anything.
func caveat(r *explorer.Result) string {
	var sentences []string
	if others := otherErrors(r.Findings); others != "" {
		sentences = append(sentences, "It has "+others+".")
	}
	if !r.Complete && r.Winnable != explorer.Unknown && (r.UnwinnableStates != explorer.Unknown || r.Winnable == explorer.No) {
		sentences = append(sentences, "Whether there is more to find is unknown.")
	}
	return strings.Join(sentences, " ")
}

func verdictPattern(winnable, stuck explorer.Verdict) string {
	switch {
	case winnable == explorer.No:
		return "%s cannot be won."
	case winnable == explorer.Yes && stuck == explorer.None:
		return "%s can be won, and a player can never get stuck."
	case winnable == explorer.Yes && stuck == explorer.Found:
		return "%s can be won, but a player can get stuck."
	case winnable == explorer.Yes:
		return "%s can be won, but whether a player can get stuck is unknown."
	case stuck == explorer.Found:
		return "Whether %s can be won is unknown, but a player can get stuck."
	}
	return "Whether %s can be won is unknown."
}

// otherErrors counts the errors that the two verdicts do not speak of, lest good verdicts read as an all-clear.
func otherErrors(found []engine.Finding) string {
	var parts []string
	for _, kind := range []string{"unreachable-room", "game-fault"} {
		if n := count(found, func(f engine.Finding) bool { return f.Kind == kind && f.Fails(findings.Error) }); n > 0 {
			parts = append(parts, text.Count(n, kindName(kind)))
		}
	}
	return strings.Join(parts, " and ")
}

func verdictTone(r *explorer.Result) tone {
	switch {
	case slices.ContainsFunc(r.Findings, func(f engine.Finding) bool { return f.Fails(findings.Error) }):
		return bad
	case !r.Complete || r.Winnable != explorer.Yes || r.UnwinnableStates != explorer.None:
		return unsure
	}
	return good
}

// goalSentence says what counted as winning, and who chose it.
func goalSentence(r *explorer.Result) string {
	if r.Goal == "" {
		return "No goal was given, and no ending could be taken as the win; name one with --win."
	}
	goal := quotedGoal(r.Goal)
	if i := slices.IndexFunc(r.Endings, func(e explorer.Ending) bool { return e.Win }); i >= 0 {
		if e := r.Endings[i]; e.Message != "" && !strings.HasPrefix(r.Goal, "text:") && (r.GoalGuessed || e.Goal == r.Goal) {
			goal += " (" + endingWords(e, 60) + ")"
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

// endingWords quotes the last message of an ending, in whole words up to a number of characters.
func endingWords(e explorer.Ending, most int) string {
	if e.Message == "" {
		return "the game ends without a message"
	}
	words := text.Clip(e.Message, most)
	if end := strings.LastIndex(words, " "); words != text.Fold(e.Message) && end > most/2 {
		words = strings.TrimRight(words[:end], ",.;:") + "..."
	}
	return `"` + words + `"`
}

func sameRoute(a, b explorer.Route) bool {
	return slices.Equal(a.Commands, b.Commands) && slices.Equal(a.Draws, b.Draws)
}

var stopReasons = map[string]string{
	"time":        "The time ran out; --time allows more.",
	"memory":      "The memory allowed ran out; --memory allows more.",
	"states":      "The limit on states was reached; --states allows more.",
	"interrupted": "The exploration was interrupted.",
	"goal":        "Every state was found, but there is no goal to judge them by.",
	"limit":       "The game is beyond what awstest can settle.",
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
	reached := count(r.Rooms, func(room explorer.Room) bool { return room.Reached == explorer.Yes })
	rooms := fmt.Sprintf("%d of %s", reached, text.Count(len(r.Rooms), "room"))
	if r.Complete {
		return fmt.Sprintf("The exploration is complete: %s, reaching %s.", states, rooms)
	}
	return strings.TrimSpace(fmt.Sprintf("The exploration is incomplete: %s, reaching %s. %s", states, rooms, stopReasons[r.Stopped]))
}

// thousands puts commas into a decimal number.
func thousands(digits string) string {
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// tally counts findings: "1 error, 2 warnings, 3 suspected".
func tally(found []engine.Finding) string {
	counts := map[string]int{}
	for _, f := range found {
		counts[standing(f)]++
	}
	parts := []string{text.Count(counts["error"], "error"), text.Count(counts["warning"], "warning")}
	if n := counts["advice"]; n > 0 {
		parts = append(parts, text.Count(n, "piece")+" of advice")
	}
	for _, name := range []string{"suspected", "accepted"} {
		if counts[name] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[name], name))
		}
	}
	return strings.Join(parts, ", ")
}

// standing is the one word that says how much a finding weighs.
func standing(f engine.Finding) string {
	switch {
	case f.Accepted:
		return "accepted"
	case f.Certainty == findings.Suspected:
		return "suspected"
	}
	return string(f.Severity)
}

func findingTone(f engine.Finding) tone {
	switch {
	case f.Fails(findings.Error):
		return bad
	case f.Fails(findings.Warning):
		return unsure
	}
	return quiet
}

// qualified returns a finding's message, marked if it is accepted or only suspected.
func qualified(f engine.Finding) string {
	message := f.Message
	if f.Certainty == findings.Suspected {
		message = "(suspected) " + message
	}
	if f.Accepted {
		message = "(accepted) " + message
	}
	return message
}

// withRoute returns a finding's message, and on further lines the way to see it happen.
func withRoute(f engine.Finding) string {
	lines := []string{oneLine(qualified(f))}
	if len(f.Commands) > 0 {
		lines = append(lines, "commands: "+strings.Join(each(f.Commands, listedCommand), ", "))
	}
	if len(f.Draws) > 0 {
		lines = append(lines, "draws: "+drawList(f.Draws))
	}
	return strings.Join(lines, "\n")
}

// listedCommand quotes a command that a list with commas would otherwise hide or split.
func listedCommand(command string) string {
	if command = oneLine(command); command == "" || strings.Contains(command, ",") {
		return `"` + command + `"`
	}
	return command
}

// drawList returns draws as --draws takes them.
func drawList(draws []int) string { return strings.Join(each(draws, strconv.Itoa), ",") }

func kindName(kind string) string { return strings.ReplaceAll(kind, "-", " ") }

// oneLine makes text harmless, and keeps it to one line.
func oneLine(s string) string {
	return text.Printable(strings.NewReplacer("\r\n", " ", "\n", " ").Replace(strings.TrimSpace(s)))
}

func count[T any](items []T, matches func(T) bool) (n int) {
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}

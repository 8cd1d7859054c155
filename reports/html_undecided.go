package reports

import (
	"slices"
	"strings"
	"time"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/internal/text"
)

// undecided returns the entry that says what an unfinished exploration knows, what it does not, and what to run next.
func (p *explorePage) undecided() *entry {
	known, unknown := knownAndUnknown(p.result)
	sections := []section{
		{Title: "What is known", Items: mapSlice(known, oneLine)},
		{Title: "What is not known", Items: mapSlice(unknown, oneLine)},
		p.nextSteps(),
	}
	e := &entry{
		Anchor: "undecided", Label: "unknown", Tone: unsure, Title: "What is known, and what to run next",
		Room: none, filePlace: filePlace{File: none}, Sections: sections,
	}
	if p.result.Time > 0 {
		e.Place = duration(p.result.Time) + " allowed"
	}
	return e
}

func knownAndUnknown(r *explorer.Result) (known, unknown []string) {
	switch r.Winnable {
	case explorer.Yes:
		known = append(known, "The game can be won, in "+text.Count(len(r.Walkthrough.Commands), "command")+".")
	case explorer.No:
		known = append(known, "The game cannot be won.")
	default:
		unknown = append(unknown, "Whether the game can be won.")
	}
	if len(r.Candidates) > 0 || r.Goal == "" {
		unknown = append(unknown, "Which ending is the win.")
	}
	switch r.UnwinnableStates {
	case explorer.None:
		known = append(known, "A player can never get stuck.")
	case explorer.Found:
		known = append(known, "A player can get stuck.")
		unknown = append(unknown, "Whether there are other ways to get stuck.")
	default:
		unknown = append(unknown, "Whether a player can get stuck.")
	}
	if slices.ContainsFunc(r.Rooms, func(room explorer.Room) bool { return room.Reached == explorer.Yes }) {
		known = append(known, "Play has reached "+roomsReached(r)+" so far.")
	}
	for _, resource := range r.Resources {
		if resource.Strands == explorer.Unknown {
			unknown = append(unknown, "Whether running out of "+resource.Name+" can leave a player stuck.")
		} else {
			known = append(known, text.Capital(resourceSentence(resource))+".")
		}
	}
	suspected := count(r.Findings, func(f engine.Finding) bool { return f.Certainty == findings.Suspected })
	if suspected > 0 {
		unknown = append(unknown, "Whether play can reach "+text.Count(suspected, "thing")+" listed as suspected.")
	}
	if len(known) == 0 {
		known = []string{"Nothing yet."}
	}
	return known, unknown
}

// nextSteps says why the exploration stopped, and gives the commands that could decide more.
func (p *explorePage) nextSteps() section {
	r := p.result
	next := section{Title: "What to run next"}
	if reason := stopReason(r); reason != "" {
		next.Items = append(next.Items, reason)
	}
	explore := "awstest explore " + text.ShellPath(r.Game)
	if r.Solution != nil {
		explore += " --walkthrough " + text.ShellPath(r.Solution.File)
	}
	offer := func(purpose string, flags ...string) {
		line := strings.Join(slices.Insert(flags, 0, explore), " ")
		next.Commands = append(next.Commands, shellCommand{oneLine(p.game.withoutFolders(purpose)), oneLine(line)})
	}
	for _, c := range r.Candidates {
		if c.Goal == "" {
			next.Items = append(next.Items, oneLine(p.game.withoutFolders(candidateWords(c)+" "+candidateFlag(c))))
		} else {
			offer("If the win is "+candidateWords(c), winFlag(c.Goal))
		}
	}
	if r.Goal != "" && len(r.Candidates) == 0 {
		explore += " " + winFlag(r.Goal)
	}
	switch {
	case len(r.Candidates) > 0:
	case r.Stopped == "goal":
		offer("Say what counts as winning: a message, some text or a room", winFlag("text:You have won"))
	case r.Stopped == "time":
		offer("Allow more time", "--time", duration(max(10*r.Time, 5*time.Minute).Round(time.Minute)))
	case r.Stopped == "memory":
		offer("Allow more memory, if this machine has it", "--memory 16GiB")
	case r.Stopped == "states" || r.Stopped == "interrupted":
		offer("Let it run to the end, without --states")
	}
	if r.Winnable == explorer.Unknown && r.Solution == nil {
		offer("Give your own solution, to prove that the game can be won", "--walkthrough solution.txt")
	}
	if r.Stopped != "goal" && !r.After {
		offer("Explore only the rest of the game, after the commands in a file", "--after first-part.txt")
	}
	if len(next.Commands) > 0 {
		next.Items = append(next.Items, "Add to these commands any other flags that you gave.")
	}
	return next
}

package reports

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/text"
	"awstest/reports/internal/roommap"
	"awstest/scenario"
)

// A pageStep is a step of a scenario. Turns is how many turns had been played once it was over.
type pageStep struct {
	Text   string          `json:"text"`
	Status scenario.Status `json:"status"`
	Turns  int             `json:"turns"`
}

// RunHTML writes a run as one page that needs no other file and no network.
// Of a very long transcript it holds the start, the end and the turns round a failure, and says so.
func RunHTML(w io.Writer, result *scenario.Result) error {
	games := mapSlice(result.Coverage, func(c scenario.Coverage) string { return c.Game })
	p := page{Command: "run", Subject: strings.Join(games, ", "), Verdict: RunSummary(result), Tone: runTone(result)}
	for _, c := range result.Coverage {
		p.Data.Games = append(p.Data.Games, playedGame(c, result.Scenarios))
	}
	if len(games) == 1 {
		p.Facts = runFacts(result.Coverage[0])
	} else {
		p.Subject = text.Count(len(games), "game")
		p.addFolded("Coverage", mapSlice(result.Coverage, coverageSentence))
	}
	p.addFolded("Where the shipped game will differ", runWarnings(result))
	p.addFolded("Updated transcripts", result.Updated)

	var failed []*entry
	var features []group
	names := scenarioNames(result)
	for i, s := range result.Scenarios {
		if i == 0 || s.File != result.Scenarios[i-1].File {
			features = append(features, group{Title: cmp.Or(s.Feature, s.File)})
		}
		e := p.scenario(s, slices.Index(games, s.Game))
		e.Anchor, e.Title = p.newAnchor("scenario", filepath.ToSlash(s.File), s.Name, s.Game), oneLine(names[i])
		feature := &features[len(features)-1]
		if s.Status == scenario.Failed {
			failed = append(failed, e)
		} else {
			feature.Entries = append(feature.Entries, e)
		}
	}
	p.addGroup("Failed", false, failed...)
	for _, feature := range features {
		p.addGroup(feature.Title, false, feature.Entries...)
	}
	return p.write(w)
}

func runFacts(c scenario.Coverage) (facts []fact) {
	add := func(things string, tally scenario.Tally) {
		if tally.Total > 0 {
			facts = append(facts, fact{things + " reached", fmt.Sprintf("%d of %d", tally.Reached, tally.Total)})
		}
	}
	add("Rooms", c.Rooms)
	add("Rules", c.Rules)
	add("Messages", c.Messages)
	return facts
}

func (p *page) scenario(s scenario.Scenario, game int) *entry {
	file := filepath.Base(s.File)
	e := &entry{
		Label: string(s.Status), Tone: good, Place: oneLine(engine.Source{File: file, Line: s.Line}.String()),
		Game: game, Room: none, filePlace: filePlace{File: none}, Replay: oneLine(runCommand(s)),
		Steps: mapSlice(s.Steps, func(step scenario.Step) pageStep {
			return pageStep{oneLine(strings.TrimSpace(step.Keyword) + " " + step.Text), step.Status, step.Turns}
		}),
	}
	played := newPageGame(s.Game, nil)
	if game != none {
		played = p.Data.Games[game]
	}
	focus := len(s.Transcript) - 1
	var marks []mark
	if s.Status == scenario.Failed {
		e.Tone = bad
		e.Failure = text.Printable(played.withoutFolders(strings.Replace(s.Failure, s.File+":", file+":", 1)))
	}
	if s.FailureTurn != nil {
		focus = *s.FailureTurn
		marks = append(marks, mark{focus, "it failed here", bad})
	}
	e.pageTranscript = p.Data.addTranscript(played, s.Transcript, focus, marks)
	if e.Numbers != nil {
		e.Notes = append(e.Notes, shortenedNote(e.pageTranscript))
	}
	if len(s.Tags) > 0 {
		e.Notes = append(e.Notes, oneLine(strings.Join(s.Tags, " ")))
	}
	return e
}

// runCommand returns the command that runs one scenario again. Its commands
// alone would not do: its steps may also choose the starting room, or the draws.
func runCommand(s scenario.Scenario) string {
	command := "awstest run " + text.ShellPath(fmt.Sprintf("%s:%d", s.File, s.Line))
	if s.Game != "" {
		command += " --on " + text.ShellPath(s.Game)
	}
	if s.Seed != nil {
		command += fmt.Sprintf(" --seed %d", *s.Seed)
	}
	return command
}

func playedGame(c scenario.Coverage, scenarios []scenario.Scenario) *pageGame {
	g := newPageGame(c.Game, c.Played)
	g.Missed = "not visited"
	g.addParts(coverageByCount(c.Fired), coverageByCount(c.Printed))
	g.addRooms(coverageByCount(c.Entered))
	g.addExits()
	for _, s := range scenarios {
		if s.Game == c.Game {
			g.addMoves(s.Transcript)
		}
	}
	g.finish()
	return g
}

func coverageByCount(turns []int) coverage {
	return func(i int) (explorer.Verdict, int) {
		if i >= len(turns) || turns[i] == 0 {
			return explorer.No, 0
		}
		return explorer.Yes, turns[i]
	}
}

// addMoves adds the ways that play took between rooms with no exit from one to the other.
func (g *pageGame) addMoves(turns []engine.Turn) {
	from := none
	for _, turn := range turns {
		for _, to := range g.roomsOf(turn) {
			leadsThere := func(exit pageExit) bool { return exit.To == to }
			if from != none && from != to && !slices.ContainsFunc(g.Rooms[from].Exits, leadsThere) {
				g.addWay(from, to, roommap.Direction(turn.Input), true)
			}
			from = to
		}
	}
}

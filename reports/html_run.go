package reports

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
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
func RunHTML(w io.Writer, result *scenario.Result) error {
	games := each(result.Coverage, func(c scenario.Coverage) string { return c.Game })
	p := page{
		Command: "run", Subject: strings.Join(games, ", "),
		Verdict: RunSummary(result), Tone: runTone(result), Facts: runFacts(result),
		NotesTitle: "Where the shipped game will differ", Notes: runWarnings(result),
		Data: pageData{Games: each(result.Coverage, func(c scenario.Coverage) *pageGame { return playedGame(c, result.Scenarios) })},
	}
	if len(games) > 1 {
		p.Subject, p.Summary = text.Count(len(games), "game"), each(result.Coverage, coverageSentence)
	}
	for _, path := range result.Updated {
		p.Summary = append(p.Summary, "Updated "+path)
	}

	var failed []*entry
	var features []group
	names := scenarioNames(result)
	for i, s := range result.Scenarios {
		if i == 0 || s.File != result.Scenarios[i-1].File {
			features = append(features, group{Title: cmp.Or(s.Feature, s.File)})
		}
		e := p.scenario(s, slices.Index(games, s.Game))
		e.Anchor, e.Title = fmt.Sprintf("scenario-%d", i+1), oneLine(names[i])
		if feature := &features[len(features)-1]; s.Status == scenario.Failed {
			failed = append(failed, e)
		} else {
			feature.Entries = append(feature.Entries, e)
		}
	}
	p.add("Failed", false, failed)
	for _, feature := range features {
		p.add(feature.Title, false, feature.Entries)
	}
	return p.write(w)
}

func runFacts(r *scenario.Result) []fact {
	facts := []fact{{"Passed", strconv.Itoa(r.Passed), good}, {"Failed", strconv.Itoa(r.Failed), plain}}
	if r.Failed > 0 {
		facts[0].Tone, facts[1].Tone = plain, bad
	}
	if len(r.Coverage) != 1 {
		return facts
	}
	c := r.Coverage[0]
	return slices.Concat(facts, coverageFact("room", c.Rooms.Reached, c.Rooms.Total),
		coverageFact("rule", c.Rules.Reached, c.Rules.Total), coverageFact("message", c.Messages.Reached, c.Messages.Total))
}

func (p *page) scenario(s scenario.Scenario, game int) *entry {
	e := &entry{
		Label: string(s.Status), Tone: good, Place: shortPlace(engine.Source{File: s.File, Line: s.Line}),
		Game: game, Room: none, spot: spot{File: none},
		Steps: each(s.Steps, func(step scenario.Step) pageStep {
			return pageStep{oneLine(strings.TrimSpace(step.Keyword) + " " + step.Text), step.Status, step.Turns}
		}),
	}
	if s.Status == scenario.Failed {
		e.Tone = bad
	}
	if len(s.Tags) > 0 {
		e.Notes = []string{oneLine(strings.Join(s.Tags, " "))}
	}
	played := newPageGame(s.Game, nil)
	if game != none {
		played = p.Data.Games[game]
	}
	e.Failure = text.Printable(played.withoutFolders(s.Failure))
	e.Turns = p.Data.transcript(played, s.Transcript)
	return e
}

func playedGame(c scenario.Coverage, scenarios []scenario.Scenario) *pageGame {
	g := newPageGame(c.Game, c.Played)
	g.Missed = "not visited"
	g.addParts(counted(c.Fired), counted(c.Printed))
	g.addRooms(counted(c.Entered))
	g.addExits()
	for _, s := range scenarios {
		if s.Game == c.Game {
			g.addMoves(s.Transcript)
		}
	}
	g.draw()
	return g
}

func counted(turns []int) reach {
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
			if from != none && from != to && !slices.ContainsFunc(g.Rooms[from].Exits, func(e pageExit) bool { return e.To == to }) {
				g.addWay(from, to, roommap.Direction(turn.Input), true)
			}
			from = to
		}
	}
}

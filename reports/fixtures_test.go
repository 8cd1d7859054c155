package reports

import (
	"testing"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/scenario"
)

const flawedGame = "../testdata/aws/observatory-flawed.aws"

func open(t *testing.T, path string) *engine.Game {
	t.Helper()
	game, err := engine.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// hostile is text that would be markup, a command or a control in one report or another.
const hostile = "</script><script>window.owned=1</script><img src=x onerror=window.owned=1>" +
	"<!-- ]]> &amp; \"' {0} [a](b) %0A" +
	"\x1b[2J\x00\x07\r\u009b\u202e\xff\uffff\n::error::owned\n  ::stop-commands::x\n##[error]owned"

// hostileResults returns results in which every piece of text that a game or a feature supplies is hostile.
func hostileResults(t *testing.T) (*explorer.Result, *scenario.Result) {
	game := open(t, flawedGame)
	world := game.Machine().World()
	world.Title, world.Sources[flawedGame] = hostile, hostile+world.Sources[flawedGame]
	for i := range world.Rooms {
		world.Rooms[i].Title, world.Rooms[i].Description = hostile, hostile
	}
	for i := range world.Rules {
		world.Rules[i].Text, world.Rules[i].Spelled = hostile, hostile
	}
	for i := range world.Texts {
		world.Texts[i].Content = hostile
	}
	texts, from, to := []string{hostile}, world.Rooms[0].ID(), world.Rooms[1].ID()
	turn := engine.Turn{Input: hostile, Output: hostile, Room: from, Fault: hostile, Warnings: texts}
	route := explorer.Route{Commands: texts, Transcript: []engine.Turn{turn, turn}, Fatal: 1}
	place := engine.Source{File: hostile, Line: 1}
	proved := findings.New("dead-end", findings.Error, world.Rules[0].Source, hostile)
	proved.Room, proved.Commands, proved.Resource = from, texts, hostile
	proved.Related = []engine.Related{{Source: place, Message: hostile}}
	accepted := findings.New("dead-rule", findings.Warning, place, hostile)
	accepted.Accepted, accepted.Reason = true, hostile
	explored := &explorer.Result{
		Game: hostile, Goal: hostile, Winnable: explorer.Yes, UnwinnableStates: explorer.Found,
		Walkthrough: route, Assumptions: texts, Gaps: texts,
		Resources:  []explorer.Resource{{Name: hostile, Strands: explorer.Yes}},
		Candidates: []explorer.Candidate{{Goal: hostile, Message: hostile, Source: place}},
		Endings:    []explorer.Ending{{Goal: hostile, Message: hostile, Route: route}},
		Findings:   []engine.Finding{proved, accepted, findings.New("dead-rule", findings.Warning, place, hostile, "2")},
		Passages:   []explorer.Passage{{From: from, To: to, Direction: hostile, Opened: true}},
		Routes:     map[string]explorer.Route{proved.ID: route}, Explored: game,
	}
	run := &scenario.Result{
		Failed: 1, Updated: texts, Coverage: []scenario.Coverage{{Game: hostile, Played: game}},
		Scenarios: []scenario.Scenario{{
			File: hostile, Line: 1, Feature: hostile, Name: hostile, Tags: texts, Game: hostile,
			Status: scenario.Failed, Failure: hostile, Warnings: texts, Transcript: route.Transcript,
			Steps: []scenario.Step{{Keyword: hostile, Text: hostile, Status: scenario.Failed, Turns: 2}},
		}},
	}
	return explored, run
}

func playthrough(t *testing.T, game *engine.Game, commands ...string) *engine.Playthrough {
	t.Helper()
	playthrough, err := game.Start(engine.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	for _, command := range commands {
		if _, err := playthrough.Type(command); err != nil {
			t.Fatal(err)
		}
	}
	return playthrough
}

func play(t *testing.T, game *engine.Game, commands ...string) explorer.Route {
	t.Helper()
	return explorer.Route{Commands: commands, Transcript: playthrough(t, game, commands...).Transcript()}
}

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
	"awstest/internal/findings"
	"awstest/internal/text"
)

// An explorePage is the page of an exploration, while it is being made.
type explorePage struct {
	page
	result *explorer.Result
	game   *pageGame
}

// ExploreHTML writes an exploration as one page that needs no other file and no network.
func ExploreHTML(w io.Writer, result *explorer.Result) error {
	game := exploredGame(result)
	p := explorePage{result: result, game: game, page: page{
		Command: "explore", Subject: result.Game,
		Verdict: answer(result, cmp.Or(text.Clip(game.world.Title, 60), filepath.Base(result.Game))),
		Caveat:  caveat(result), Tone: verdictTone(result),
		Gaps:    mapSlice(result.Gaps, game.withoutFolders),
		Summary: []string{goalSentence(result), effortSentence(result)},
		Facts:   slices.Concat(game.coverageFact("rule"), game.coverageFact("message")),
		Data:    pageData{Games: []*pageGame{game}},
	}}
	if len(result.Candidates) > 0 {
		p.Summary[0] = goalInDoubt
	}
	p.addFolded(resourcesTitle, mapSlice(result.Resources, resourceSentence))
	p.addFolded("What was assumed", mapSlice(result.Assumptions, game.withoutFolders))

	p.addGroup("Errors", false, p.findings("error")...)
	if !settled(result) {
		p.addGroup("Not decided", false, p.undecided())
	}
	if result.Winnable == explorer.Yes {
		p.addGroup("The win and other endings", false, p.endings()...)
	} else {
		p.addGroup("Endings", false, p.endings()...)
	}
	p.addGroup("Warnings", false, p.findings("warning")...)
	p.addGroup("Within unreachable rooms", true, p.findings("within")...)
	p.addGroup("Suspected, not proved", true, p.findings("suspected")...)
	p.addGroup("Accepted", true, p.findings("accepted")...)
	p.addGroup("Advice", true, p.findings("advice")...)
	p.addAdvice()
	return p.write(w)
}

func exploredGame(r *explorer.Result) *pageGame {
	g := newPageGame(r.Game, r.Explored)
	g.Missed = "not reached"
	if slices.ContainsFunc(r.Findings, func(f engine.Finding) bool { return isProved(f, findings.UnreachableRoom) }) {
		g.Missed = "unreachable"
	}
	rooms := map[engine.RoomID]explorer.Verdict{}
	for _, room := range slices.Backward(r.Rooms) {
		rooms[room.ID] = room.Reached
	}
	g.addParts(coverageByVerdict(r.Rules), coverageByVerdict(r.Texts))
	g.addRooms(func(i int) (explorer.Verdict, int) { return cmp.Or(rooms[g.world.Rooms[i].ID()], explorer.Unknown), 0 })
	for _, passage := range r.Passages {
		g.addWay(g.room(passage.From), g.room(passage.To), passage.Direction, passage.Opened)
	}
	g.addApproaches()
	g.finish()
	return g
}

func coverageByVerdict(verdicts []explorer.Verdict) coverage {
	return func(i int) (explorer.Verdict, int) {
		if i >= len(verdicts) {
			return explorer.Unknown, 0
		}
		return cmp.Or(verdicts[i], explorer.Unknown), 0
	}
}

// endings returns the winning walkthrough, and then each ending that it does not already show.
func (p *explorePage) endings() (entries []*entry) {
	r := p.result
	winnable := r.Winnable == explorer.Yes
	if winnable {
		e := p.newEntry(engine.Source{}, engine.RoomID{}, r.Walkthrough)
		e.Anchor, e.Label, e.Tone, e.Pin, e.Title = "walkthrough", "win", good, "win", "The winning walkthrough"
		e.Place = text.Count(len(r.Walkthrough.Commands), "command")
		entries = append(entries, e)
	}
	for _, ending := range r.Endings {
		if winnable && ending.Win && sameRoute(ending.Route, r.Walkthrough) {
			entries[0].filePlace = p.game.filePlace(ending.Source)
			continue
		}
		e := p.newEntry(ending.Source, ending.Room, ending.Route)
		e.Anchor = p.newAnchor("ending", ending.Goal, ending.Message)
		e.Label, e.Tone, e.Pin = "ending", quiet, "ending"
		e.Title, e.Place = oneLine(endingWords(ending.Message, 140)), text.Count(len(ending.Commands), "command")
		switch {
		case ending.Win && winnable:
			e.Label, e.Tone, e.Pin = "win", good, "win"
		case ending.Quitting:
			e.Label, e.Pin = "quitting", ""
		case ending.Goal != "":
			e.Notes = append(e.Notes, "If this is the win, explore with "+oneLine(winFlag(ending.Goal)))
		}
		entries = append(entries, e)
	}
	return entries
}

// newEntry returns an entry about a place, with a route. If it names no room, its room is where the route ends.
func (p *explorePage) newEntry(at engine.Source, room engine.RoomID, route explorer.Route, marks ...mark) *entry {
	e := &entry{Place: p.game.shortPlace(at), Room: p.game.room(room), filePlace: p.game.filePlace(at)}
	turns := route.Transcript
	if len(turns) == 0 {
		return e
	}
	if e.Room == none {
		e.Room = p.game.room(turns[len(turns)-1].Room)
	}
	focus := len(turns) - 1
	if len(marks) > 0 {
		focus = marks[0].Turn
	}
	if turn := firstDifference(route); turn >= 0 {
		marks = append(marks, mark{turn, "the shipped game differs", unsure})
	}
	if shared := p.solutionPrefix(route); shared > 0 {
		told := strings.Join(routePhrases(route.Commands, p.result.Solution), " ")
		e.Notes = append(e.Notes, "Route: "+text.Clip(told, 400))
		marks = append(marks, mark{shared, "the end of " + solutionUpTo(p.result.Solution, shared), quiet})
	}
	e.pageTranscript = p.Data.addTranscript(p.game, turns, focus, marks)

	replay := "awstest play " + text.ShellPath(p.result.Game)
	e.Notes = append(e.Notes, oddPhrases(route)...)
	if len(route.Draws) > 0 {
		replay += " --draws " + drawList(route.Draws)
		e.Notes = append(e.Notes, "This route depends on chance: --draws "+text.Clip(drawList(route.Draws), 200))
	}
	if e.Numbers == nil {
		e.Replay, e.Typed = oneLine(replay), true
	} else {
		e.Notes = append(e.Notes, shortenedNote(e.pageTranscript))
	}
	return e
}

// solutionPrefix returns how many of a route's commands are told as the solution's.
func (p *explorePage) solutionPrefix(route explorer.Route) int {
	if slices.Equal(routePhrases(route.Commands, p.result.Solution), commandPhrases(route.Commands)) {
		return 0
	}
	return sharedWithSolution(route.Commands, p.result.Solution)
}

// addAdvice lists the nouns that players will try in vain, room by room.
func (p *explorePage) addAdvice() {
	if p.result.Explored == nil {
		return
	}
	for _, f := range p.result.Explored.Advice() {
		if i := p.game.room(f.Room); i != none {
			p.game.Rooms[i].Advice = append(p.game.Rooms[i].Advice, oneLine(f.Message))
		}
	}
	for _, room := range p.game.Rooms {
		if len(room.Advice) > 0 {
			p.Advice = append(p.Advice, roomAdvice{room.Title, room.Advice})
		}
	}
}

// coverageFact counts the rules or messages that play reached. It is empty for a game that has none.
func (g *pageGame) coverageFact(kind string) []fact {
	total := count(g.Parts, func(p pagePart) bool { return p.Kind == kind })
	reached := count(g.Parts, func(p pagePart) bool { return p.Kind == kind && p.Reached == explorer.Yes })
	if total == 0 {
		return nil
	}
	return []fact{{text.Capital(kind) + "s reached", fmt.Sprintf("%d of %d", reached, total)}}
}

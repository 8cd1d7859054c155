package reports

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/internal/text"
)

// ExploreHTML writes an exploration as one page that needs no other file and no network.
func ExploreHTML(w io.Writer, result *explorer.Result) error {
	game := exploredGame(result)
	p := explorePage{result: result, game: game, page: page{
		Command: "explore", Subject: result.Game,
		Verdict: answer(result, cmp.Or(text.Clip(game.world.Title, 60), filepath.Base(result.Game))),
		Caveat:  caveat(result), Tone: verdictTone(result),
		Summary:    slices.Concat(explanation(result), each(result.Resources, resourceSentence)),
		Facts:      exploreFacts(result, game),
		NotesTitle: "What was assumed", Notes: each(result.Assumptions, game.withoutFolders),
		Data: pageData{Games: []*pageGame{game}},
	}}
	p.addFindings("Errors", false, "error")
	p.add("The win and other endings", false, p.endings())
	p.addFindings("Warnings", false, "warning")
	p.addFindings("Within unreachable rooms", true, "within")
	p.addFindings("Suspected, not proved", true, "suspected")
	p.addFindings("Accepted", true, "accepted")
	p.addFindings("Advice", true, "advice")
	p.addAdvice()
	return p.write(w)
}

type explorePage struct {
	page
	result *explorer.Result
	game   *pageGame
}

func exploredGame(r *explorer.Result) *pageGame {
	g := newPageGame(r.Game, r.Explored)
	g.Missed = "not reached"
	if slices.ContainsFunc(r.Findings, func(f engine.Finding) bool { return f.Kind == "unreachable-room" && f.Certainty == findings.Proved }) {
		g.Missed = "unreachable"
	}
	rooms := map[engine.RoomID]explorer.Verdict{}
	for _, room := range slices.Backward(r.Rooms) {
		rooms[room.ID] = room.Reached
	}
	g.addParts(decided(r.Rules), decided(r.Texts))
	g.addRooms(func(i int) (explorer.Verdict, int) { return cmp.Or(rooms[g.world.Rooms[i].ID()], explorer.Unknown), 0 })
	for _, passage := range r.Passages {
		g.addWay(g.room(passage.From), g.room(passage.To), passage.Direction, passage.Opened)
	}
	g.draw()
	return g
}

func decided(verdicts []explorer.Verdict) reach {
	return func(i int) (explorer.Verdict, int) {
		if i >= len(verdicts) {
			return explorer.Unknown, 0
		}
		return cmp.Or(verdicts[i], explorer.Unknown), 0
	}
}

func exploreFacts(r *explorer.Result, g *pageGame) []fact {
	tones := map[explorer.Verdict]tone{explorer.Yes: good, explorer.None: good, explorer.No: bad, explorer.Found: bad, explorer.Unknown: unsure}
	facts := []fact{
		{"Can be won", string(r.Winnable), tones[r.Winnable]},
		{"Unwinnable states", string(r.UnwinnableStates), tones[r.UnwinnableStates]},
	}
	for _, kind := range []string{"room", "rule", "message"} {
		total := count(g.Parts, func(p pagePart) bool { return p.Kind == kind })
		reached := count(g.Parts, func(p pagePart) bool { return p.Kind == kind && p.Reached == explorer.Yes })
		facts = append(facts, coverageFact(kind, reached, total)...)
	}
	return facts
}

// coverageFact returns nothing for a game that has no things of the kind.
func coverageFact(kind string, reached, total int) []fact {
	if total == 0 {
		return nil
	}
	return []fact{{Label: text.Capital(kind) + "s reached", Value: fmt.Sprintf("%d of %d", reached, total)}}
}

// addFindings lists the findings of one standing. Warnings that unreachable rooms account for stand apart, as "within".
func (p *explorePage) addFindings(title string, minor bool, wanted string) {
	var entries []*entry
	for _, f := range p.result.Findings {
		section := standing(f)
		if section == "warning" && len(f.Within) > 0 {
			section = "within"
		}
		if section == wanted {
			entries = append(entries, p.finding(f))
		}
	}
	p.add(title, minor, entries)
}

func (p *explorePage) finding(f engine.Finding) *entry {
	e := p.entry(f.Source, f.Room, p.result.Routes[f.ID])
	e.Anchor, e.Label, e.Tone, e.Title = f.ID, kindName(f.Kind), findingTone(f), oneLine(f.Message)
	if len(p.game.Files) == 1 && f.Line > 0 {
		e.Brief = fmt.Sprintf("line %d", f.Line)
	}
	if f.Kind == "unwinnable-state" || f.Kind == "dead-end" || f.Kind == findings.ShortcutTrap || f.Kind == "game-fault" {
		e.Pin = "lost"
	}
	if f.Certainty == findings.Suspected {
		e.Label, e.Pin = "suspected "+e.Label, ""
		e.Notes = append(e.Notes, "This is only suspected: the exploration stopped before it could be settled.")
	}
	for _, related := range f.Related {
		e.Notes = append(e.Notes, p.game.withoutFolders(relatedLine(related)))
	}
	if f.Accepted {
		e.Notes = append(e.Notes, "Accepted: "+cmp.Or(oneLine(f.Reason), "no reason is given."))
	}
	if e.Turns == nil && len(f.Commands) > 0 {
		e.Failure = routesOf(p.result).describe(f)
	}
	e.Notes = append(e.Notes, "id "+f.ID)
	return e
}

// endings returns the winning walkthrough, and then each ending that it does not already show.
func (p *explorePage) endings() (entries []*entry) {
	r := p.result
	if r.Winnable == explorer.Yes {
		e := p.entry(engine.Source{}, engine.RoomID{}, r.Walkthrough)
		e.Anchor, e.Label, e.Tone, e.Pin, e.Title = "walkthrough", "win", good, "win", "The winning walkthrough"
		e.Place = text.Count(len(r.Walkthrough.Commands), "command")
		entries = append(entries, e)
	}
	for i, ending := range r.Endings {
		if r.Winnable == explorer.Yes && ending.Win && sameRoute(ending.Route, r.Walkthrough) {
			entries[0].spot = p.game.spot(ending.Source)
			continue
		}
		e := p.entry(ending.Source, ending.Room, ending.Route)
		e.Anchor, e.Label, e.Tone, e.Pin = fmt.Sprintf("ending-%d", i+1), "ending", quiet, "ending"
		e.Title, e.Place = oneLine(endingWords(ending.Message, 140)), text.Count(len(ending.Commands), "command")
		switch {
		case ending.Win:
			e.Label, e.Tone, e.Pin = "win", good, "win"
		case ending.Quitting:
			e.Label, e.Pin = "quitting", ""
		case ending.Goal != "":
			e.Notes = append(e.Notes, "If this is the win, explore with --win "+oneLine(shellWord(ending.Goal)))
		}
		entries = append(entries, e)
	}
	return entries
}

// entry returns an entry about a place, with a route. If it names no room, its room is where the route ends.
func (p *explorePage) entry(at engine.Source, room engine.RoomID, route explorer.Route) *entry {
	e := &entry{Place: shortPlace(at), Room: p.game.room(room), spot: p.game.spot(at), Blamed: route.Blamed, Fatal: route.Fatal}
	if len(route.Draws) > 0 {
		e.Notes = []string{"This route needs luck: --draws " + drawList(route.Draws)}
	}
	e.Notes = append(e.Notes, shippedDifferences(route)...)
	if turns := route.Transcript; len(turns) > 0 {
		e.Turns = p.Data.transcript(p.game, turns)
		if e.Room == none {
			e.Room = p.game.room(turns[len(turns)-1].Room)
		}
	}
	return e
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

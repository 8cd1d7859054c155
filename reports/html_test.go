package reports

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
	"awstest/scenario"
)

func explorePageOf(t *testing.T, r *explorer.Result) string {
	return render(t, func(w io.Writer) error { return ExploreHTML(w, r) })
}

// stagedResult returns a result with one finding of each sort that the page draws differently.
// Its routes are real play, and its findings are chosen, so the page's tests do not depend on the explorer's choices.
func stagedResult(t *testing.T) *explorer.Result {
	game := open(t, flawedGame)
	world := game.Machine().World()
	route := play(t, game, "north", "west", "examine sundial", "take key", "east", "unlock door", "north")
	route.Blamed, route.Fatal = 4, 7
	blamed := route.Transcript[4].Rules[0]
	bedroom, err := world.FindRoom("Bedroom")
	if err != nil {
		t.Fatal(err)
	}
	lost := findings.New("unwinnable-state", findings.Error, world.Rules[blamed].Source, "unwinnable after taking the key")
	lost.Room, lost.Commands = route.Transcript[7].Room, route.Commands
	unreached := findings.New("unreachable-room", findings.Error, bedroom.Source, "Bedroom cannot be reached")
	unreached.Room = bedroom.ID()
	suspected := findings.New("dead-rule", findings.Warning, world.Rules[1].Source, "this rule was not seen to fire")
	suspected.Certainty = findings.Suspected
	r := &explorer.Result{
		Game: flawedGame, Goal: "room:3", Winnable: explorer.Yes, UnwinnableStates: explorer.Found, Explored: game,
		Walkthrough: play(t, game, "north", "west"), Assumptions: []string{"Saving is not followed."},
		Endings:  []explorer.Ending{{Message: "You give up.", Quitting: true, Route: play(t, game, "quit")}},
		Findings: []engine.Finding{lost, unreached, suspected}, Routes: map[string]explorer.Route{lost.ID: route},
		Passages: []explorer.Passage{{From: route.Transcript[6].Room, To: lost.Room, Direction: "north", Opened: true}},
		Rules:    slices.Repeat([]explorer.Verdict{explorer.Yes}, len(world.Rules)),
		Texts:    slices.Repeat([]explorer.Verdict{explorer.Yes}, len(world.Texts)),
		Rooms: each(world.Rooms, func(room machine.Room) explorer.Room {
			return explorer.Room{ID: room.ID(), Reached: map[bool]explorer.Verdict{true: explorer.No, false: explorer.Yes}[room.ID() == bedroom.ID()]}
		}),
	}
	for _, room := range world.Rooms {
		for _, exit := range room.Exits {
			r.Passages = append(r.Passages, explorer.Passage{From: room.ID(), To: world.RoomID(exit.To), Direction: exit.Direction})
		}
	}
	r.Rules[0], r.Rules[1] = explorer.No, explorer.Unknown
	return r
}

const (
	currentCommand = ".turn[aria-current] .command"
	currentRoom    = ".room[data-route=here] > text"
)

func TestPagesInABrowser(t *testing.T) {
	b := newBrowser(t)
	result := stagedResult(t)
	report := explorePageOf(t, result)
	for _, test := range []struct {
		name  string
		check func(browser, *explorer.Result)
	}{
		{"verdict", checkVerdict}, {"map", checkMap}, {"finding", checkFinding}, {"keyboard", checkKeyboard},
		{"source", checkSource}, {"themes", checkThemes},
	} {
		b.run(test.name, func(b browser) {
			b.open(report, 1400, "")
			test.check(b, result)
		})
	}
	b.run("link", func(b browser) {
		b.open(report, 1400, result.Findings[2].ID)
		b.shows("details[open] .entry[aria-current]", "suspected dead rule")
	})
	b.run("phone", func(b browser) {
		b.open(report, 360, "")
		b.click("[data-anchor=walkthrough]")
		b.is("document.documentElement.scrollWidth <= innerWidth", "true")
		b.is("['map', 'previous'].every(id => byId(id).getBoundingClientRect().top >= 0 && byId(id).getBoundingClientRect().bottom <= innerHeight)", "true")
	})
	b.run("run", checkRun)
	b.run("formats", checkEveryFormat)
	b.run("hostile", checkHostile)
	b.run("bare", func(b browser) {
		forms := everyForm(&explorer.Result{}, nil, &scenario.Result{Scenarios: make([]scenario.Scenario, 1)})
		for _, name := range []string{"explore.html", "run.html"} {
			b.open(render(b.T, forms[name]), 1400, "")
			b.shows("#chart", "no rooms")
		}
	})
}

func checkVerdict(b browser, r *explorer.Result) {
	b.shows("h1", "The Observatory can be won, but a player can get stuck. It has 1 unreachable room.")
	b.shows("#notes li", "Saving is not followed.")
	b.shows(".entry .title", `The winning walkthrough|"You give up."`)
	b.is("performance.getEntriesByType('resource').length", "0")
	for _, advice := range r.Explored.Advice() {
		b.shows("#advice dd", advice.Message)
	}
}

func checkMap(b browser, r *explorer.Result) {
	b.is("document.querySelectorAll('#chart .room').length", fmt.Sprint(len(r.Rooms)))
	box := func(title string) string {
		return "document.querySelector('.room[aria-label^=" + title + "] rect').getBoundingClientRect()"
	}
	b.is(box("Garden")+".right < "+box("Courtyard")+".left && "+box("Hall")+".bottom < "+box("Courtyard")+".top", "true")
	b.shows("#chart .link.one-way title", "Bedroom: west leads to Landing")
	b.shows("#chart .link.opened title", "Courtyard: north leads to Hall")
	b.has(".room.lost[aria-label^=Hall]")
	b.click("#chart .room.reached-no rect")
	b.shows("#detail", "Bedroom cannot be reached")

	before := b.value(box("Hall") + ".width")
	b.click("#zoom-in")
	b.is(box("Hall")+".width > "+before, "true")
}

func checkFinding(b browser, r *explorer.Result) {
	b.click("[data-anchor=walkthrough]")
	b.shows(currentRoom, "Garden")
	b.click("[data-anchor=" + r.Findings[0].ID + "]")
	b.shows(".turn.blamed .command", "take key")
	b.shows(".turn.fatal .command", "7north")
	b.shows(".excerpt code", "VERB 103")
	b.shows(".excerpt .spelled", "take")
	b.shows(currentCommand, "take key")
	b.has("#chart .move.taken")
	b.has("#chart .move.ahead")
	b.click("#next")
	b.shows(currentRoom, "Courtyard")
	b.has("#chart .move.now")
	b.click(".about .note button:last-child")
	b.shows(currentCommand, "the fatal command")
}

func checkKeyboard(b browser, _ *explorer.Result) {
	b.press(kb.ArrowLeft)
	b.shows(currentCommand, "examine sundial")
	b.press(strings.Repeat(kb.ArrowLeft, 5))
	b.shows(currentCommand, "the opening")
	b.value("document.querySelector('.entry').focus()")
	b.press(kb.ArrowDown)
	b.shows("#detail h2", "Bedroom cannot be reached")
	b.value("byId('widen').focus()")
	b.press(kb.Tab + kb.ArrowUp + kb.ArrowLeft + kb.Enter)
	b.shows("#detail h2", "Garden")
}

func checkSource(b browser, r *explorer.Result) {
	b.shows("#source .state", "never fired|not seen to fire|never entered")
	b.click(".excerpt button")
	b.shows("#source [aria-current] .number", fmt.Sprint(r.Findings[0].Line))
	b.has("#source .reached-yes[aria-current]")
	b.value("[...document.querySelectorAll('.more')].map(more => more.click())")
	b.is("document.querySelectorAll('#source .row').length", fmt.Sprint(len(text.Lines(r.Explored.Machine().World().Sources[flawedGame]))))
}

func checkThemes(b browser, _ *explorer.Result) {
	const isDark = `getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128`
	b.prefer("dark")
	b.is(isDark, "true")
	b.prefer("light")
	b.is(isDark, "false")
	b.click("#theme")
	b.is(isDark, "true")
}

const twoScenarios = `Feature: Getting in
  Scenario: The garden
    When I type "north"
    And I type "west"
    Then I am in "Garden"
  Scenario: The door
    When I type "north"
    Then I see "a unicorn"
    And I am in "Hall"
`

func checkRun(b browser) {
	feature := filepath.Join(b.TempDir(), "in.feature")
	if err := os.WriteFile(feature, []byte(twoScenarios), 0o644); err != nil {
		b.Fatal(err)
	}
	result, err := scenario.Run(context.Background(), scenario.Options{Paths: []string{feature}, Games: []string{flawedGame}})
	if err != nil {
		b.Fatal(err)
	}
	b.open(render(b.T, func(w io.Writer) error { return RunHTML(w, result) }), 1400, "")
	b.shows("h1", "1 of 2 scenarios failed.")
	b.shows(".failure", "in.feature:8")
	b.shows(".step.failed", `Then I see "a unicorn"`)
	b.shows(".step.skipped", `And I am in "Hall"`)
	b.click("[data-anchor=scenario-1]")
	b.shows(".step, .turn kbd", `When I type "north"|north|✓And I type "west"|west|✓Then I am in "Garden"`)
	b.shows(currentRoom, "Garden")
	b.is("document.querySelectorAll('#chart .reached-yes').length", "3")
	b.shows("#source .state", "never fired")
}

// checkEveryFormat explores the project's games, and opens every entry, room and source file of each report.
func checkEveryFormat(b browser) {
	for _, pattern := range []string{"aws/*-flawed.aws", "wander/*.wrld", "aqa/*.gme", "stage/*.stage", "statuses/*/story.yml"} {
		paths, _ := filepath.Glob("../testdata/" + pattern)
		if len(paths) == 0 {
			b.Fatalf("no game matches %s", pattern)
		}
		result, err := explorer.Explore(context.Background(), open(b.T, paths[0]), explorer.Options{States: 20_000})
		if err != nil {
			b.Fatal(err)
		}
		b.open(explorePageOf(b.T, result), 1400, "walkthrough")
		b.is("document.querySelectorAll('#chart .room').length", fmt.Sprint(len(result.Rooms)))
		b.is("document.querySelectorAll('.turn').length", fmt.Sprint(len(result.Walkthrough.Commands)+1))
		b.value("entryButtons.map(entry => entry.click()), data.games[0].rooms.map((_, i) => chooseRoom(i))")
		b.is("sourceFiles.some((_, i) => (byId('file').value = i, byId('shown').value = 'all', showSource(), document.querySelector('.row.reached-yes')))", "true")
	}
}

func checkHostile(b browser) {
	forms := hostileForms(b.T)
	for _, name := range []string{"explore.html", "run.html"} {
		b.open(render(b.T, forms[name]), 360, "")
		b.shows(".turn pre", text.Printable(hostile))
		b.is("document.documentElement.scrollWidth <= innerWidth", "true")
		b.value("entryButtons.map(entry => entry.click()), chooseRoom(0), jumpTo(data.games[0], {file: 0, line: 1})")
		b.shows("#detail h2", hostile[:60])
		b.shows("#source code", hostile[:60])
		b.is("[window.owned, document.images.length, document.scripts.length]", ",0,2")
	}
}

func TestAPageNeedsNoOtherFile(t *testing.T) {
	report := explorePageOf(t, stagedResult(t))
	if found := regexp.MustCompile(`\bsrc=|href="[^#]|url\(|@import`).FindString(report); found != "" {
		t.Errorf("the page holds %s", found)
	}
}

func TestRoutesThatShareTurnsStoreThemOnce(t *testing.T) {
	r := stagedResult(t)
	small := len(explorePageOf(t, r))
	long := play(t, r.Explored, slices.Repeat([]string{"north", "south"}, 100)...)
	r.Endings = slices.Repeat([]explorer.Ending{{Route: long}}, 50)
	if perTurn := (len(explorePageOf(t, r)) - small) / (50 * 200); perTurn > 8 {
		t.Errorf("each turn takes %d bytes", perTurn)
	}
}

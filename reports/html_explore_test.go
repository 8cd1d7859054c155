package reports

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/internal/text"
)

// stagedResult returns a result with one finding of each sort that the page draws differently. Its routes
// are real play, and its findings are chosen, so the page's tests do not depend on the explorer's choices.
func stagedResult(t *testing.T) *explorer.Result {
	game := open(t, flawedGame)
	world := game.Machine().World()
	route := play(t, game, toTheHall...)
	route.Blamed, route.Fatal = 4, 7
	route.Transcript[6].Warnings = []string{"aws2c does not open this door"}
	bedroom, err := world.FindRoom("Bedroom")
	if err != nil {
		t.Fatal(err)
	}
	lost := findings.New(findings.UnwinnableState, findings.Error, world.Rules[route.Transcript[4].Rules[0]].Source,
		`unwinnable after "take key": "Courtyard map" is left in Garden`)
	lost.Room, lost.Commands, lost.Aliases = route.Transcript[7].Room, route.Commands, []string{"an-older-id"}
	lost.Related = []engine.Related{{Source: world.Rules[20].Source, Message: "needs it: AVAI 34 fails"}}
	unreached := findings.New(findings.UnreachableRoom, findings.Error, bedroom.Source, "Bedroom cannot be reached")
	unreached.Room = bedroom.ID()
	suspected := findings.New(findings.DeadRule, findings.Warning, world.Rules[1].Source, "this was not seen to fire")
	suspected.Certainty = findings.Suspected
	r := &explorer.Result{
		Game: flawedGame, Goal: "room:3", Winnable: explorer.Yes, UnwinnableStates: explorer.Found, AllCauses: true,
		Explored: game, Walkthrough: play(t, game, "north", "west"),
		Solution:    solutionOf(t, toTheHall[:5], 1, 2, 3, 4, 5),
		Assumptions: slices.Repeat([]string{"Saving is not followed."}, 20),
		Resources:   []explorer.Resource{{Name: "counter 1", Strands: explorer.No}},
		Endings:     []explorer.Ending{{Message: "You give up.", Quitting: true, Route: play(t, game, "quit")}},
		Findings:    []engine.Finding{lost, unreached, suspected}, Routes: map[string]explorer.Route{lost.ID: route},
		Passages: []explorer.Passage{{From: route.Transcript[6].Room, To: lost.Room, Direction: "north", Opened: true}},
		Rules:    slices.Repeat([]explorer.Verdict{explorer.Yes}, len(world.Rules)),
		Texts:    slices.Repeat([]explorer.Verdict{explorer.Yes}, len(world.Texts)),
	}
	for _, room := range world.Rooms {
		reached := explorer.Yes
		if room.ID() == bedroom.ID() {
			reached = explorer.No
		}
		r.Rooms = append(r.Rooms, explorer.Room{ID: room.ID(), Reached: reached})
		for _, exit := range room.Exits {
			passage := explorer.Passage{From: room.ID(), To: world.RoomID(exit.To), Direction: exit.Direction}
			r.Passages = append(r.Passages, passage)
		}
	}
	r.Rules[0], r.Rules[1] = explorer.No, explorer.Unknown
	return r
}

func entryLink(anchor string) string { return `.entry[href="#` + anchor + `"]` }
func roomBox(name string) string     { return "#chart .room[aria-label^=" + name + "] rect" }

func checkFirstScreen(b browser, r *explorer.Result) {
	b.shows("h1", "The Observatory can be won, but a player can get stuck in this one way, and in no other. It has 1 un")
	b.sees("h1", ".entry", entryLink(r.Findings[1].ID), ".excerpt code")
	b.sees(".marks .bad + a", ".about section li", currentCommand)
	b.is("document.documentElement.scrollHeight <= innerHeight", "true")
	b.shows(".marks li", "the cause take key (4)|the fatal command north (7)|the shipped game differs unlock door (6)")
	blocked := r.Findings[0].Related[0].Line
	b.shows(".about section", fmt.Sprintf("What is blockedobservatory-flawed.aws:%d needs it", blocked))
	b.shows(".about .note", "solution.txt up to line 5, then: unlock door, north")
	b.shows(".turn .note", "aws2c does not open this door")
	b.shows("header details:not([open])", "counter 1: it never leaves a player stuck")
	b.shows("header details:not([open])", "Saving is not followed.")
	b.shows(".entry .title", `The winning walkthrough|"You give up."`)
	b.is("performance.getEntriesByType('resource').length", "0")
	b.click("[data-view=advice]")
	for _, advice := range r.Explored.Advice() {
		b.shows("#advice-view:not([hidden]) dd", advice.Message)
	}
}

func checkFinding(b browser, r *explorer.Result) {
	b.click(entryLink("walkthrough"))
	b.shows(currentCommand, "2west")
	b.click(entryLink(r.Findings[0].ID))
	b.shows(".excerpt code", "VERB 103")
	b.shows(".excerpt .spelled", "take")
	b.shows(currentCommand, "take keythe cause")
	b.has("#chart .move.taken")
	b.has("#chart .move.ahead")
	b.click("#widen")
	b.sees(currentCommand, "#copy-commands")
	b.click("#next")
	b.shows(currentRoom, "Courtyard")
	b.has("#chart .move.now")
	b.click(".marks .bad + a")
	b.shows(currentCommand, "7norththe fatal command")
}

func checkAddress(b browser, r *explorer.Result) {
	b.click(entryLink("walkthrough"))
	b.click("#previous")
	b.is("location.hash", "#walkthrough&step=1")
	b.click(roomBox("Hall"))
	b.click("[data-view=source]")
	b.reload()
	b.shows(title, "Hall")
	b.sees("#source .row")
	b.is("location.href", b.copies("#copy-link"))
	b.value("history.go(-2)")
	b.shows(currentCommand, "1north")
	b.shows(currentRoom, "Courtyard")
	b.value("history.back()")
	b.shows(title, r.Findings[0].Message)
	b.value("history.forward()")
	b.shows(".entry[aria-current]", "The winning walkthrough")
}

func checkLinks(b browser, r *explorer.Result, report string) {
	b.open(report, phone, r.Findings[2].ID)
	b.sees(title)
	b.shows("details[open] .entry[aria-current]", "suspected dead rule")
	b.click(".excerpt a")
	b.sees("#source [aria-current] code")
	b.click("#back")
	b.sees(title)
	b.click(entryLink("walkthrough"))
	b.sees(title, "#previous", "#copy")
	b.is("document.documentElement.scrollWidth <= innerWidth", "true")

	b.value("location.hash = 'an-older-id'")
	b.shows(title, r.Findings[0].Message)
	b.value("location.hash = 'dead-end-12345678&step=x&room=nowhere&file=none&line=-1&view=source&show=toString'")
	b.shows("#detail", "dead-end-12345678This link leads to something that is not in this report.")
	b.is(all(".entry[aria-current]")+".length", "0")
}

// coveredDirections counts the labels such as "up" that overlap a room or one another.
var coveredDirections = `(() => {
	const boxes = nodes => nodes.map(node => node.getBoundingClientRect());
	const labels = boxes(` + all(".directions text") + `);
	const others = [...labels, ...boxes(` + all("#chart .room rect") + `)];
	const overlap = (a, b) => a !== b &&
		Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
		Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
	return labels.filter(label => others.some(other => overlap(label, other))).length;
})()`

func checkMap(b browser, r *explorer.Result) {
	b.is(all("#chart .room")+".length", fmt.Sprint(len(r.Rooms)))
	box := func(name string) string { return first(roomBox(name)) + ".getBoundingClientRect()" }
	b.is(box("Garden")+".right < "+box("Courtyard")+".left && "+box("Hall")+".bottom < "+box("Courtyard")+".top", "true")
	b.shows("#chart .link.one-way title", "Bedroom: west leads to Landing")
	b.shows("#chart .link.opened title", "Courtyard: north leads to Hall")
	b.is(all("#chart .room.lost")+".map(room => room.ariaLabel.split(',')[0])", "Garden")
	b.shows(".directions text", "up|dn")
	b.is(coveredDirections, "0")

	b.click(entryLink(r.Findings[1].ID))
	b.shows("#detail section li", `"west" leads from here to Landing, but no exit "east" leads back`)
	b.has("#chart .move.wanted")
	b.click("#widen")
	b.click(roomBox("Bedroom"))
	b.sees("#detail section li")
	b.shows("#detail section", "Ways outwest to Landing")

	before := b.value(box("Hall") + ".width")
	b.click("#zoom-in")
	b.is(box("Hall")+".width > "+before, "true")
}

func checkSearch(b browser, _ *explorer.Result) {
	b.click("#search")
	b.press("ROOM")
	b.shows("#matches", "2 rooms")
	b.press(kb.Enter + kb.Enter)
	b.shows(title, "Bedroom")
	b.sees("#chart .match[data-route=here] > text")
}

func checkFit(b browser, _ *explorer.Result) {
	b.do(chromedp.EmulateViewport(phone.width, phone.height))
	b.click("#zoom-fit")
	b.is(first("#chart")+".scrollWidth <= "+first("#chart")+".clientWidth", "true")
	b.shows(".titles .chosen", "Garden")
	heights := all("#chart text") + ".map(text => text.getBoundingClientRect().height).filter(Boolean)"
	b.is(heights+".length > 4 && Math.min(..."+heights+") >= 11", "true")
}

func checkKeyboard(b browser, r *explorer.Result) {
	b.press(kb.ArrowLeft)
	b.shows(currentCommand, "examine sundial")
	b.value(first(".fired a") + ".focus()")
	b.press(kb.ArrowLeft)
	b.has(".transcript:focus")
	b.press(kb.Home)
	b.shows(currentCommand, "the opening")

	b.value(first("header details:last-child summary") + ".focus()")
	b.press(kb.Tab)
	b.has(entryLink(r.Findings[0].ID) + ":focus")
	b.press(strings.Repeat(kb.Tab, 3))
	b.has("#copy:focus")

	b.value(first(".entry") + ".focus()")
	b.press(kb.ArrowDown)
	b.shows(title, "Bedroom cannot be reached")
	b.do(chromedp.EmulateViewport(laptop.width, 300))
	b.press(kb.End)
	b.sees("#entries summary:focus")

	b.value(first("#zoom-fit") + ".focus()")
	b.press(kb.Tab + kb.ArrowLeft + kb.Enter)
	b.shows(title, "Landing")
	b.sees(".room:focus > text")
	b.value(first("#detail section a") + ".focus()")
	b.press(kb.Enter)
	b.has("#detail:focus")
}

func checkSource(b browser, r *explorer.Result) {
	b.click(".about section a")
	b.shows("#source [aria-current] .number", fmt.Sprint(r.Findings[0].Related[0].Line))
	b.sees("#source .reached-yes[aria-current] code")
	b.shows("#source [aria-current] a", "related: unwinnable state")
	b.value(all(".more") + ".map(more => more.click())")
	b.is(all("#source .row")+".length", fmt.Sprint(len(text.Lines(r.Explored.Machine().World().Sources[flawedGame]))))

	b.value(first("#show") + ".value = 'missed', " + first("#show") + ".dispatchEvent(new Event('change'))")
	b.shows("#source .state", "never fired|not seen to fire|never entered")
	b.click("#source .reached-unknown a")
	b.shows(title, r.Findings[2].Message)
}

func checkCopy(b browser, _ *explorer.Result) {
	commands := strings.Join(toTheHall, "\n") + "\n"
	if got := b.copies("#copy-commands"); got != commands {
		b.Errorf("copied %q", got)
	}
	b.value("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
	b.click("#copy")
	b.sees("textarea:focus")
	b.is("getSelection().toString().trim()", "awstest play "+flawedGame+" <<'END'\n"+commands+"END")
	b.is(`modules.copy.withInput('play', ['END', '/why'])`, "play <<'END_'\nEND\n//why\nEND_\n")
}

// checkDraws plays what Copy gives for a win that needs luck.
func checkDraws(b browser) {
	game := open(b.T, "../testdata/aqa/ferry.gme")
	result, err := explorer.Explore(context.Background(), game, explorer.Options{})
	if err != nil {
		b.Fatal(err)
	}
	b.open(explorePageOf(b.T, result), laptop, "walkthrough")
	lines := text.Lines(b.copies("#copy"))
	words := strings.Fields(lines[0])
	setup := engine.Setup{Win: result.Goal}
	for draw := range strings.SplitSeq(words[slices.Index(words, "--draws")+1], ",") {
		n, err := strconv.Atoi(draw)
		if err != nil {
			b.Fatalf("no draws in %s", lines[0])
		}
		setup.Draws = append(setup.Draws, n)
	}
	replay, err := game.Start(setup)
	if err != nil {
		b.Fatal(err)
	}
	if err := replay.Replay(lines[1 : len(lines)-1]); err != nil || !replay.Won() {
		b.Errorf("%q does not win: %v", lines, err)
	}
	if got := b.copies("#copy-commands"); !strings.HasPrefix(got, "# ") || !strings.Contains(got, "--draws") {
		b.Errorf("the commands do not say that they need draws: %q", got)
	}
}

func checkThemes(b browser, _ *explorer.Result) {
	const isDark = `getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128`
	b.prefer("dark")
	b.is(isDark, "true")
	b.prefer("light")
	b.is(isDark, "false")
	b.click("#theme")
	b.reload()
	b.is(isDark, "true")
}

func checkUnwinnable(b browser) {
	r := stagedResult(b.T)
	differs := r.Findings[0]
	differs.Kind = findings.ProgramDiffers
	r.Winnable, r.Findings = explorer.No, []engine.Finding{differs, errorOfKind(findings.UnwinnableGame, "")}
	b.open(explorePageOf(b.T, r), laptop, "")
	b.shows(".about .label", "unwinnable game")
	b.click(entryLink(differs.ID))
	b.shows(currentCommand, "7norththe real program answers differently")
}

func checkUndecided(b browser) {
	r := stagedResult(b.T)
	r.Findings = r.Findings[2:]
	r.Findings[0].Line, r.AllCauses, r.UnwinnableStates = 302, false, explorer.Unknown
	r.Stopped, r.Time, r.Gaps = "time", 10*time.Second, []string{"awstest cannot follow a load."}
	b.open(explorePageOf(b.T, r), laptop, "")
	b.sees("header .gap", ".shell button")
	b.shows("#detail section", "What is knownThe game can be won, in 2 commands.")
	b.shows("#detail section", "What is not knownWhether a player can get stuck.")
	b.shows("#detail", "The time ran out after 10s")
	const explore = "awstest explore " + flawedGame + " --walkthrough solution.txt"
	if got, want := b.copies(".shell button"), explore+" --win room:3 --time 5m"; got != want {
		b.Errorf("got %s, want %s", got, want)
	}
	b.click("#entries details:not([open]) summary")
	place := first(entryLink(r.Findings[0].ID) + " .place")
	b.is("[ "+place+".textContent, "+place+".scrollWidth <= "+place+".clientWidth]", "line 302,true")

	r.Winnable, r.Stopped, r.Endings[0].Win = explorer.Unknown, "goal", true
	r.Candidates = []explorer.Candidate{{Goal: "text:You win", Message: "You win"}, {Source: r.Findings[0].Source}}
	b.open(explorePageOf(b.T, r), laptop, "")
	b.is(all(".shell code")+".map(code => code.textContent)", explore+` --win "text:You win"`)
	b.shows("#detail li a", "observatory-flawed.aws:302")
	b.is("/\\bwin\\b/.test("+first("#entries")+".textContent)", "false")
}

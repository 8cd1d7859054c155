package reports

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"awstest/explorer"
	"awstest/internal/text"
	"awstest/scenario"
)

const (
	currentCommand = ".turn[aria-current] .command"
	currentRoom    = ".room[data-route=here] > text"
	title          = "#detail h2"
)

func explorePageOf(t *testing.T, r *explorer.Result) string {
	return render(t, func(w io.Writer) error { return ExploreHTML(w, r) })
}

func runPageOf(t *testing.T, r *scenario.Result) string {
	return render(t, func(w io.Writer) error { return RunHTML(w, r) })
}

// The pages share one browser, which takes longer to start than any of them to check.
func TestPagesInABrowser(t *testing.T) {
	b := newBrowser(t)
	result := stagedResult(t)
	report := explorePageOf(t, result)
	for _, test := range []struct {
		name  string
		check func(browser, *explorer.Result)
	}{
		{"first screen", checkFirstScreen}, {"finding", checkFinding}, {"address", checkAddress},
		{"map", checkMap}, {"search", checkSearch}, {"fit", checkFit}, {"keyboard", checkKeyboard},
		{"source", checkSource}, {"copy", checkCopy}, {"themes", checkThemes},
	} {
		b.run(test.name, func(b browser) {
			b.open(report, laptop, "")
			test.check(b, result)
		})
	}
	b.run("links", func(b browser) { checkLinks(b, result, report) })
	b.run("draws", checkDraws)
	b.run("unwinnable", checkUnwinnable)
	b.run("undecided", checkUndecided)
	b.run("run", checkRun)
	b.run("long run", checkLongRun)
	b.run("formats", checkEveryFormat)
	b.run("hostile", checkHostile)
	b.run("bare", func(b browser) {
		forms := everyForm(&explorer.Result{}, nil, &scenario.Result{Scenarios: make([]scenario.Scenario, 1)})
		for _, name := range []string{"explore.html", "run.html"} {
			b.open(render(b.T, forms[name]), laptop, "")
			b.shows("#chart", "no rooms")
			b.click("[data-view=source]")
			b.shows("#source", "no source")
		}
	})
}

// visitEverything opens each entry and each room, without filling the browser's history.
const visitEverything = `(() => {
	const {adjust, toEntry, toRoom} = modules.state, {entries, games} = modules.data.data;
	entries.forEach(entry => adjust(toEntry(entry)));
	games[0].rooms.forEach((_, i) => adjust(toRoom(games[0], i)));
})()`

// checkEveryFormat explores the project's games, and opens every entry and room of each report, and its source.
func checkEveryFormat(b browser) {
	patterns := []string{"aws/*-flawed.aws", "wander/*.wrld", "aqa/*.gme", "stage/*.stage", "statuses/*/story.yml"}
	for _, pattern := range patterns {
		paths, _ := filepath.Glob("../testdata/" + pattern)
		if len(paths) == 0 {
			b.Fatalf("no game matches %s", pattern)
		}
		result, err := explorer.Explore(context.Background(), open(b.T, paths[0]), explorer.Options{States: 20_000})
		if err != nil {
			b.Fatal(err)
		}
		b.open(explorePageOf(b.T, result), laptop, "walkthrough")
		b.is(all("#chart .room")+".length", fmt.Sprint(len(result.Rooms)))
		b.is(all(".turn")+".length", fmt.Sprint(len(result.Walkthrough.Commands)+1))
		b.is(coveredDirections, "0")
		b.click(".excerpt a")
		b.has("#source .reached-yes[aria-current]")
		b.value(visitEverything)
	}
}

func checkHostile(b browser) {
	forms := hostileForms(b.T)
	for _, name := range []string{"explore.html", "run.html"} {
		b.open(render(b.T, forms[name]), phone, "")
		b.shows(".turn pre", text.Printable(hostile))
		b.is("document.documentElement.scrollWidth <= innerWidth", "true")
		b.value(visitEverything)
		b.value("modules.state.go(modules.state.toLine(modules.data.data.games[0], {file: 0, line: 1}))")
		b.shows(title, hostile[:60])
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

package reports

import (
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/internal/text"
)

func errorOfKind(kind, resource string) engine.Finding {
	f := findings.New(kind, findings.Error, engine.Source{File: "g.aws", Line: 7}, "something is wrong", resource)
	f.Resource = resource
	return f
}

func TestFirstLine(t *testing.T) {
	const yes, no, found = explorer.Yes, explorer.No, explorer.Found
	trap, pit := errorOfKind(findings.UnwinnableState, ""), errorOfKind(findings.DeadEnd, "")
	battery, sleep := errorOfKind(findings.UnwinnableState, "counter 1"), errorOfKind(findings.ShortcutTrap, "")
	resources := []explorer.Resource{{Name: "counter 1", Strands: yes}, {Name: "counter 120", Strands: no}}
	stuck := func(allCauses bool, list ...engine.Finding) explorer.Result {
		return explorer.Result{
			Winnable: yes, UnwinnableStates: found, AllCauses: allCauses, Resources: resources, Findings: list,
		}
	}
	safe := func(list ...engine.Finding) explorer.Result {
		return explorer.Result{Winnable: yes, UnwinnableStates: explorer.None, AllCauses: true, Findings: list}
	}
	const canGetStuck = "g can be won, but a player can get stuck"
	for _, test := range []struct {
		result explorer.Result
		want   string
	}{
		{stuck(true, trap, pit, battery),
			canGetStuck + " in these 2 ways, or by running out of counter 1, and in no other."},
		{stuck(true, battery), canGetStuck + " by running out of counter 1, and in no other way."},
		{stuck(true, trap, sleep), canGetStuck + " in this one way, " +
			"or by typing a shortcut, and in no other. It has 1 shortcut trap."},
		{stuck(false, trap, battery), canGetStuck + ". Whether there is more to find is unknown."},
		{safe(), "g can be won, and a player can never get stuck."},
		{safe(sleep), "g can be won, but a player who types a shortcut can get stuck. It has 1 shortcut trap."},
		{safe(errorOfKind(findings.ProgramDiffers, "")),
			"g can be won, and a player can never get stuck. It has 1 program difference."},
		{explorer.Result{Winnable: no, UnwinnableStates: found, Complete: true, WinsWith: []string{"xyzzy"}},
			`g cannot be won without "xyzzy". If players are meant to type that, add --follow xyzzy.`},
	} {
		test.result.Game = "g"
		if got := ExploreSummary(&test.result); got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}

func TestNoReportCallsADecidedGameUnknown(t *testing.T) {
	r := &explorer.Result{Winnable: explorer.Yes, UnwinnableStates: explorer.None, AllCauses: true, Stopped: "time"}
	forms := everyForm(r, nil, nil)
	for _, name := range []string{"explore.txt", "explore.sarif", "explore.annotations"} {
		if got := render(t, forms[name]); strings.Contains(got, "unknown") || strings.Contains(got, "incomplete") {
			t.Errorf("%s:\n%s", name, got)
		}
	}
	if verdictTone(r) != good {
		t.Errorf("the verdict is %s", verdictTone(r))
	}
}

func TestFirstLinesSayWhyAVerdictIsUnknown(t *testing.T) {
	at := engine.Source{File: "g.aws", Line: 9}
	r := &explorer.Result{
		Game: "g.aws", Goal: "message:4", GoalGuessed: true,
		Winnable: explorer.Unknown, UnwinnableStates: explorer.Unknown,
		Stopped: "time", Time: 2 * time.Minute, Learning: true, Gaps: []string{"awstest cannot follow a load."},
		Candidates: []explorer.Candidate{
			{Goal: "message:4", Message: "You die.", Source: at, Reached: explorer.Yes},
			{Goal: "text:It's $5!", Message: "It's $5!", Source: at, Reached: explorer.No},
			{Source: at, Reached: explorer.Unknown},
		},
	}
	want := `Whether g.aws can be won is unknown.
awstest cannot follow a load.
No goal was given, and awstest cannot tell which ending is the win. Choose one:
  --win message:4
      "You die." (g.aws:9, reached)
  --win 'text:It'\''s $5!'
      "It's $5!" (g.aws:9, cannot be reached)
  (--win cannot name this ending; give it a message of its own)
      the game ends without a message (g.aws:9, not reached so far)
The exploration is incomplete: 0 states, reaching 0 of 0 rooms. ` +
		"The time ran out after 2m while awstest was still learning the game's moves; --time allows more.\n"
	if got := exploreText(t, r); !strings.HasPrefix(got, want) {
		t.Errorf("got:\n%s", got)
	}
}

func TestWordsAreQuotedForAShell(t *testing.T) {
	for word, want := range map[string]string{
		"room:città": "room:città", "": `""`, "text:You've won": `"text:You've won"`, "a;b": `"a;b"`, "~": `"~"`,
		`text:Say "hi"`: `'text:Say "hi"'`, "text:`id`": "'text:`id`'", `a\`: `'a\'`,
	} {
		if got := text.ShellWord(word); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// solutionOf returns commands as a walkthrough that has each on the line given.
func solutionOf(t *testing.T, commands []string, lines ...int) *explorer.Solution {
	t.Helper()
	return &explorer.Solution{Play: playthrough(t, open(t, flawedGame), commands...), File: "solution.txt", Lines: lines}
}

var toTheHall = []string{"north", "west", "examine sundial", "take key", "east", "unlock door", "north"}

func TestRoutesAreToldBriefly(t *testing.T) {
	solution := solutionOf(t, toTheHall, 2, 3, 4, 5, 7, 7, 8)
	waits := slices.Repeat([]string{"wait"}, 40)
	from := func(shared int, rest ...string) []string { return slices.Concat(toTheHall[:shared], rest) }
	for want, commands := range map[string][]string{
		"solution.txt up to line 8":                        from(7),
		"solution.txt up to line 7, then: drop key, south": from(6, "drop key", "south"),
		"solution.txt up to line 5, then: east, south":     from(5, "south"), // not the whole of line 7
		"north, west, east":                                from(2, "east"),
		`wait (40 times), up, up, "" (3 times)`:            append(waits, "up", "up", "", "", ""),
	} {
		if got := strings.Join(routePhrases(commands, solution), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestEveryReportExplainsAFinding(t *testing.T) {
	f := errorOfKind(findings.UnwinnableState, "counter 1")
	f.Commands = slices.Concat(toTheHall, []string{"drop key"})
	f.Related = []engine.Related{{Source: engine.Source{File: "g.aws", Line: 66}, Message: "needs it: AVAI 34 fails"}}
	route := play(t, open(t, flawedGame), f.Commands...)
	route.Transcript[4].Warnings = []string{"g.aws:30: aws2c skips this"}
	route.Odd = []string{"drop key"}
	forms := everyForm(&explorer.Result{
		Findings: []engine.Finding{f}, Routes: map[string]explorer.Route{f.ID: route},
		Solution:  solutionOf(t, toTheHall, 1, 2, 3, 4, 5, 6, 7),
		Resources: []explorer.Resource{{Name: "counter 1", Strands: explorer.Yes}},
	}, nil, nil)
	for _, name := range []string{"explore.txt", "explore.sarif", "explore.annotations"} {
		got := strings.ReplaceAll(render(t, forms[name]), `\"`, `"`)
		for _, want := range []string{
			"g.aws:66", " needs it: AVAI 34 fails", "solution.txt up to line 7, then: drop key",
			`"drop key" is odd, but no natural phrase does the same there`,
			`the shipped game will differ at command 4, "take key": g.aws:30: aws2c skips this`,
		} {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %s:\n%s", name, want, got)
			}
		}
	}
	if got := render(t, forms["explore.txt"]); !strings.Contains(got, "counter 1: a player can get stuck") {
		t.Errorf("the resource has no verdict:\n%s", got)
	}
	sarif := leaves(t, render(t, forms["explore.sarif"]))
	if got := sarif[".runs.0.results.0.relatedLocations.0.physicalLocation.region.startLine"]; got != "66" {
		t.Errorf("the related line is %q", got)
	}
	if got := leaves(t, render(t, forms["explore.json"]))[".findings.0.commands.0"]; got != `"north"` {
		t.Errorf("the JSON route begins %s", got)
	}
}

func TestTheIndexGivesTheWorstOutcomeAndLinksToEachReport(t *testing.T) {
	entries := []IndexEntry{
		{Name: "a.aws", Command: "lint", Summary: "0 errors", Outcome: Passed},
		{Name: "b.aws", Command: "explore", Outcome: Unknown, Links: []Link{{"HTML", "a:b #1.html"}}},
		{Name: hostile, Command: hostile, Summary: hostile, Outcome: Failed, Links: []Link{{hostile, hostile}}},
	}
	var got string
	for n, want := range []string{
		"Nothing was checked.", "Every check passed.",
		"The outcome of 1 of 2 checks is unknown.", "1 of 3 checks failed.",
	} {
		got = render(t, func(w io.Writer) error { return IndexHTML(w, entries[:n]) })
		if !strings.Contains(got, want+"</h1>") {
			t.Errorf("the index of %d entries does not say %q", n, want)
		}
	}
	if !strings.Contains(got, `href="./a:b%20%231.html"`) || strings.Contains(got, "<script") {
		t.Errorf("a name did not stay a name:\n%s", got[strings.Index(got, "<body"):])
	}
}

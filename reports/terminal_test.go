package reports

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/scenario"
)

func exploreText(t *testing.T, r *explorer.Result) string {
	return render(t, func(w io.Writer) error { return ExploreTerminal(w, r, false) })
}

func TestFirstLineSaysUnknownWheneverAnythingIs(t *testing.T) {
	for _, winnable := range []explorer.Verdict{explorer.Yes, explorer.No, explorer.Unknown} {
		for _, stuck := range []explorer.Verdict{explorer.Found, explorer.None, explorer.Unknown} {
			for _, complete := range []bool{false, winnable != explorer.Unknown && stuck != explorer.Unknown} {
				r := &explorer.Result{Game: "g.aws", Winnable: winnable, UnwinnableStates: stuck, Complete: complete}
				first, _, _ := strings.Cut(exploreText(t, r), "\n")
				if strings.Contains(first, "unknown") == complete || !complete && verdictTone(r) == good {
					t.Errorf("%s, %s, complete %v: %s (%s)", winnable, stuck, complete, first, verdictTone(r))
				}
			}
		}
	}
}

func TestGoodVerdictsDoNotHideOtherErrors(t *testing.T) {
	r := &explorer.Result{Game: "g.aws", Winnable: explorer.Yes, UnwinnableStates: explorer.None, Complete: true}
	r.Findings = []engine.Finding{errorOfKind(findings.UnreachableRoom, "")}
	want := "g.aws can be won, and a player can never get stuck. It has 1 unreachable room."
	if got := ExploreSummary(r); got != want || verdictTone(r) != bad {
		t.Errorf("got %q (%s)", got, verdictTone(r))
	}
	r.Findings[0].Accepted = true
	if verdictTone(r) != good {
		t.Errorf("an accepted finding makes the verdict %s", verdictTone(r))
	}
}

func TestOnlyMinorFindingsAreFolded(t *testing.T) {
	r := &explorer.Result{}
	for i := range 20 {
		add := func(word string, change func(*engine.Finding)) {
			f := findings.New("dead-rule", findings.Warning, engine.Source{Line: i + 1}, word, fmt.Sprint(word, i))
			change(&f)
			r.Findings = append(r.Findings, f)
		}
		add("PLAIN", func(*engine.Finding) {})
		add("WITHIN", func(f *engine.Finding) { f.Within = []engine.RoomID{findings.NumberedRoom(3)} })
		add("SUSPECT", func(f *engine.Finding) { f.Certainty = findings.Suspected })
	}
	got := exploreText(t, r)
	for phrase, want := range map[string]int{
		"PLAIN": 20, "WITHIN": foldTo, "SUSPECT": foldTo,
		"17 more dead rules within rooms that cannot be reached": 1, "17 more suspected dead rules": 1,
		"0 errors, 40 warnings, 20 suspected\n": 1,
	} {
		if n := strings.Count(got, phrase); n != want {
			t.Errorf("%q appears %d times, want %d", phrase, n, want)
		}
	}
}

func TestLongRoutesWrapBetweenCommands(t *testing.T) {
	commands := strings.Split(strings.Repeat("take the lamp,wait,", 40)+"north", ",")
	got := exploreText(t, &explorer.Result{Winnable: explorer.Yes, Walkthrough: explorer.Route{Commands: commands}})
	for line := range strings.Lines(got) {
		if strings.Contains(line, "lamp") && len(line) > terminalWidth+1 {
			t.Errorf("too long: %s", line)
		}
	}
	if n := strings.Count(got, "take the lamp,"); n != 40 {
		t.Errorf("%d whole commands in:\n%s", n, got)
	}
}

func TestAnEndingIsCutBetweenWords(t *testing.T) {
	ending := explorer.Ending{Message: "You rock the tray,\n and stars come up."}
	for most, want := range map[int]string{21: `"You rock the tray..."`, 80: `"You rock the tray, and stars come up."`} {
		if got := endingWords(ending.Message, most); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestColourChangesNothingElse(t *testing.T) {
	r := sample[explorer.Result](t, "explore")
	coloured := render(t, func(w io.Writer) error { return ExploreTerminal(w, r, true) })
	bare := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, "")
	if bare == coloured || bare != exploreText(t, r) {
		t.Errorf("got:\n%s", coloured)
	}
}

func TestScenariosThatShareANameAreToldApart(t *testing.T) {
	r := &scenario.Result{Scenarios: []scenario.Scenario{
		{Name: "Outline", Line: 7, Game: "a.aws"}, {Name: "Outline", Line: 8, Game: "a.aws"},
		{Name: "Both", Line: 10, Game: "a.aws"}, {Name: "Both", Line: 10, Game: "b.aws"}, {Name: "Alone", Line: 14},
	}}
	const want = "Outline (line 7)|Outline (line 8)|Both [a.aws]|Both [b.aws]|Alone"
	if got := strings.Join(scenarioNames(r), "|"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

package reports

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/scenario"
)

// outsideCI makes paths count from the current folder, even when a CI service runs the tests.
func outsideCI(t *testing.T) {
	t.Setenv("GITHUB_WORKSPACE", "")
	t.Setenv("CI_PROJECT_DIR", "")
}

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPathsAreGivenFromTheRootOfTheRepository(t *testing.T) {
	root := t.TempDir()
	game := write(t, filepath.Join(root, "part1", "g.aws"), "")
	t.Chdir(filepath.Dir(game))
	uri := func(path string) string { return fileURI(repositoryPath(path)) }
	for _, variable := range []string{"GITHUB_WORKSPACE", "CI_PROJECT_DIR"} {
		outsideCI(t)
		t.Setenv(variable, root)
		if got, want := uri("./città #1.aws"), "part1/citt%C3%A0%20%231.aws"; got != want {
			t.Errorf("with %s: got %s, want %s", variable, got, want)
		}
	}
	outsideCI(t)
	if got := uri(game); got != "g.aws" {
		t.Errorf("a file in the current folder is %s", got)
	}
	if got := uri(filepath.Join(root, "g.aws")); !strings.HasPrefix(got, "file:///") {
		t.Errorf("a file elsewhere is %s", got)
	}
	// Windows may not allow the link.
	err := os.Symlink(game, "link.aws")
	if got := uri("link.aws"); err == nil && got != "g.aws" {
		t.Errorf("a link is %s", got)
	}
}

func sarifRunOf(t *testing.T, r *explorer.Result) sarifRun {
	t.Helper()
	var log sarifLog
	written := render(t, func(w io.Writer) error { return ExploreSARIF(w, r) })
	if err := json.Unmarshal([]byte(written), &log); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0]
}

func TestEveryFindingIsOnALineOfAFileInTheRepository(t *testing.T) {
	outsideCI(t)
	t.Chdir(t.TempDir())
	for _, path := range []string{"g.aws", "g.gme", "tale.can", "tale/story.yml"} {
		write(t, path, "")
	}
	for at, want := range map[engine.Source]string{
		{}:                                     "g.aws:1 wrong",
		{File: "g.aws", Line: 7}:               "g.aws:7 wrong",
		{File: "g.gme", Offset: 412}:           "g.gme:1 g.gme: byte 412: wrong",
		{File: "tale.can/a/room.yml", Line: 9}: "tale.can:1 tale.can/a/room.yml:9: wrong",
		{File: "tale"}:                         "tale/story.yml:1 tale: wrong",
	} {
		r := &explorer.Result{Game: "g.aws", Findings: []engine.Finding{findings.New("k", findings.Error, at, "wrong")}}
		result := sarifRunOf(t, r).Results[0]
		place := result.Locations[0].Physical
		got := fmt.Sprintf("%s:%d %s", place.Artifact.URI, place.Region.StartLine, result.Message.Text)
		if !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
		annotations := render(t, everyForm(r, nil, nil)["explore.annotations"])
		if at.File != "" && !strings.HasPrefix(annotations, "::error file="+place.Artifact.URI+",") {
			t.Errorf("%s is annotated as %s", at, annotations)
		}
	}
}

func TestSARIFHasWhatGitHubRequires(t *testing.T) {
	r := &explorer.Result{}
	for _, kind := range append([]string{"undefined-word"}, findings.ExploredKinds...) {
		r.Findings = append(r.Findings, errorOfKind(kind, ""))
		if _, explained := kindHelp[kind]; explained == (kind == "undefined-word") {
			t.Errorf("%s has help of its own: %v", kind, explained)
		}
	}
	r.Findings[0].Related = []engine.Related{{Source: engine.Source{File: "[a].aws", Line: 3}, Message: "needs it"}}
	run := sarifRunOf(t, r)
	for i, result := range run.Results {
		rule := run.Tool.Driver.Rules[result.RuleIndex]
		if rule.ID != r.Findings[i].Kind || rule.Short.Text == "" || rule.Full.Text == "" || rule.Help.Text == "" {
			t.Errorf("%s has the rule %v", r.Findings[i].Kind, rule)
		}
		if got := result.Fingerprints["primaryLocationLineHash"]; got != r.Findings[i].ID {
			t.Errorf("%s has the fingerprint %q", r.Findings[i].ID, got)
		}
	}
	if got := run.Results[0].Message.Text; !strings.Contains(got, `[\[a\].aws:3](1) needs it`) {
		t.Errorf("no link to the related line in %s", got)
	}
	for i := range r.Findings {
		r.Findings[i].Accepted = true
	}
	if got := sarifRunOf(t, r).Results; got == nil || len(got) > 0 {
		t.Errorf("accepted findings give %v", got)
	}
}

func TestAnnotationsPutErrorsFirstAndCountWhatGitHubWouldDrop(t *testing.T) {
	warning := findings.New("dead-rule", findings.Warning, engine.Source{}, "never fires")
	failure := errorOfKind(findings.DeadEnd, "")
	found := append(slices.Repeat([]engine.Finding{warning}, 10), slices.Repeat([]engine.Finding{failure}, 14)...)
	lines := slices.Collect(strings.Lines(render(t, func(w io.Writer) error { return LintAnnotations(w, found) })))
	if len(lines) != 20 || !strings.HasPrefix(lines[0], "::error") ||
		!strings.HasPrefix(lines[9], "::error title=5 more errors::") || !strings.Contains(lines[19], "never fires") {
		t.Errorf("got:\n%s", strings.Join(lines, ""))
	}
}

func TestJUnitCasesAreDistinctTimedAndBounded(t *testing.T) {
	long := slices.Repeat([]engine.Turn{{Input: "wait", Output: "Time passes."}}, 50_000)
	long[len(long)-1].Output = "The end."
	r := &scenario.Result{}
	for _, file := range []string{"a.feature", "a.feature", "b.feature"} {
		r.Scenarios = append(r.Scenarios, scenario.Scenario{
			File: file, Line: 2, Feature: "F", Name: "S", Status: scenario.Failed, Transcript: long,
			Duration: 250 * time.Millisecond,
		})
	}
	var report struct {
		Time  string `xml:"time,attr"`
		Cases []struct {
			Class  string `xml:"classname,attr"`
			Name   string `xml:"name,attr"`
			Time   string `xml:"time,attr"`
			Output string `xml:"system-out"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal([]byte(render(t, func(w io.Writer) error { return RunJUnit(w, r) })), &report); err != nil {
		t.Fatal(err)
	}
	keys := map[string]bool{}
	for _, c := range report.Cases {
		keys[c.Class+c.Name] = true
		if c.Time != "0.250" || len(c.Output) > 2*maxJUnitOutput || !strings.HasSuffix(c.Output, "The end.\n") {
			t.Errorf("%s took %s, and has %d bytes of output", c.Name, c.Time, len(c.Output))
		}
	}
	if len(keys) != 3 || report.Time != "0.750" {
		t.Errorf("the cases are %v, and took %s", keys, report.Time)
	}
}

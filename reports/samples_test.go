package reports

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"awstest/engine"
	"awstest/explorer"
	"awstest/scenario"
)

var update = flag.Bool("update", false, "rewrite the expected reports in testdata/expected")

type lintReport struct {
	Schema   int              `json:"schema"`
	Findings []engine.Finding `json:"findings"`
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// sample opens a report as version 1 wrote it. The samples never change.
func sample[T any](t *testing.T, command string) *T {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(read(t, "testdata/"+command+"-v1.json")))
	decoder.DisallowUnknownFields()
	var report T
	if err := decoder.Decode(&report); err != nil {
		t.Fatal(err)
	}
	return &report
}

type renderer func(io.Writer) error

// everyForm returns each report that the package can write, by the name of a file for it.
func everyForm(explored *explorer.Result, linted []engine.Finding, run *scenario.Result) map[string]renderer {
	return map[string]renderer{
		"explore.txt":         func(w io.Writer) error { return ExploreTerminal(w, explored, false) },
		"explore.json":        func(w io.Writer) error { return ExploreJSON(w, explored) },
		"explore.html":        func(w io.Writer) error { return ExploreHTML(w, explored) },
		"explore.sarif":       func(w io.Writer) error { return ExploreSARIF(w, explored) },
		"explore.annotations": func(w io.Writer) error { return ExploreAnnotations(w, explored) },
		"lint.txt":            func(w io.Writer) error { return LintTerminal(w, linted, false) },
		"lint.json":           func(w io.Writer) error { return LintJSON(w, linted) },
		"lint.sarif":          func(w io.Writer) error { return LintSARIF(w, linted) },
		"lint.annotations":    func(w io.Writer) error { return LintAnnotations(w, linted) },
		"run.txt":             func(w io.Writer) error { return RunTerminal(w, run, false) },
		"run.json":            func(w io.Writer) error { return RunJSON(w, run) },
		"run.html":            func(w io.Writer) error { return RunHTML(w, run) },
		"run.xml":             func(w io.Writer) error { return RunJUnit(w, run) },
		"run.annotations":     func(w io.Writer) error { return RunAnnotations(w, run) },
	}
}

func sampleForms(t *testing.T) map[string]renderer {
	outsideCI(t)
	explored, run := sample[explorer.Result](t, "explore"), sample[scenario.Result](t, "run")
	return everyForm(explored, sample[lintReport](t, "lint").Findings, run)
}

func render(t *testing.T, write renderer) string {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestSamplesReadAsExpected(t *testing.T) {
	for name, write := range sampleForms(t) {
		if extension := filepath.Ext(name); extension == ".json" || extension == ".html" {
			continue
		}
		got, path := render(t, write), filepath.Join("testdata", "expected", name)
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(read(t, path), got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

// leaves returns the values in a JSON document by their paths.
func leaves(t *testing.T, document string) map[string]string {
	t.Helper()
	found := map[string]string{}
	var walk func(path string, raw json.RawMessage)
	walk = func(path string, raw json.RawMessage) {
		var fields map[string]json.RawMessage
		var items []json.RawMessage
		switch {
		case json.Unmarshal(raw, &fields) == nil && len(fields) > 0:
			for name, field := range fields {
				walk(path+"."+name, field)
			}
		case json.Unmarshal(raw, &items) == nil && len(items) > 0:
			for i, item := range items {
				walk(path+"."+drawList([]int{i}), item)
			}
		default:
			found[path] = string(raw)
		}
	}
	if !json.Valid([]byte(document)) {
		t.Fatalf("not JSON:\n%s", document)
	}
	walk("", json.RawMessage(document))
	return found
}

func TestJSONKeepsEveryFieldOfVersion1(t *testing.T) {
	forms := sampleForms(t)
	for _, command := range []string{"explore", "lint", "run"} {
		got := leaves(t, render(t, forms[command+".json"]))
		for path, want := range leaves(t, read(t, "testdata/"+command+"-v1.json")) {
			if got[path] != want {
				t.Errorf("%s%s is %s, want %s", command, path, got[path], want)
			}
		}
	}
}

func TestListsAreNeverNull(t *testing.T) {
	found := make([]engine.Finding, 1)
	bare := everyForm(&explorer.Result{}, nil, &scenario.Result{})
	nested := everyForm(&explorer.Result{Endings: make([]explorer.Ending, 1), Findings: found}, found,
		&scenario.Result{Scenarios: make([]scenario.Scenario, 1), Coverage: make([]scenario.Coverage, 1)})
	for _, forms := range []map[string]renderer{bare, nested} {
		for _, name := range []string{"explore.json", "lint.json", "run.json", "explore.sarif", "lint.sarif"} {
			for path, value := range leaves(t, render(t, forms[name])) {
				if value == "null" && !strings.HasSuffix(path, ".room") {
					t.Errorf("%s: %s is null", name, path)
				}
			}
		}
	}
}

func TestManualNamesEveryField(t *testing.T) {
	manual := read(t, "../docs/json.md")
	var check func(reflect.Type)
	check = func(kind reflect.Type) {
		switch kind.Kind() {
		case reflect.Slice, reflect.Pointer:
			check(kind.Elem())
		case reflect.Struct:
			for field := range kind.Fields() {
				name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
				if name == "-" || !field.IsExported() {
					continue
				}
				if !field.Anonymous && !strings.Contains(manual, "`"+name+"`") {
					t.Errorf("docs/json.md does not explain %s, of %s", name, kind)
				}
				check(field.Type)
			}
		}
	}
	check(reflect.TypeFor[explorer.Result]())
	check(reflect.TypeFor[scenario.Result]())
}

type fullDisk struct{}

var errFull = errors.New("the disk is full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestAFailedWriteIsAnError(t *testing.T) {
	for name, write := range sampleForms(t) {
		if err := write(fullDisk{}); !errors.Is(err, errFull) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

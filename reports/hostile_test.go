package reports

import (
	"encoding/xml"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func hostileForms(t *testing.T) map[string]renderer {
	explored, run := hostileResults(t)
	return everyForm(explored, explored.Findings, run)
}

func isControl(r rune) bool {
	return r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
}

func TestNoReportButJSONHoldsAControlCharacter(t *testing.T) {
	for name, write := range hostileForms(t) {
		got := render(t, write)
		if !utf8.ValidString(got) || !strings.Contains(got, "window.owned") {
			t.Errorf("%s is not UTF-8, or has lost the game's text", name)
		}
		if i := strings.IndexFunc(got, isControl); i >= 0 && filepath.Ext(name) != ".json" {
			t.Errorf("%s holds %q", name, got[max(i-40, 0):i+3])
		}
	}
}

func TestGameTextCannotCommandACIRunner(t *testing.T) {
	forms := hostileForms(t)
	ours := regexp.MustCompile(`^::(error|warning) (file=[^:,]+,)?(line=\d+,)?title=[^:,]+::.*\n$`)
	for command, annotations := range map[string]int{"explore": 3, "lint": 2, "run": 2} {
		for line := range strings.Lines(render(t, forms[command+".txt"])) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") {
				t.Errorf("%s prints %q", command, line)
			}
		}
		got := render(t, forms[command+".annotations"])
		for line := range strings.Lines(got) {
			if !ours.MatchString(line) {
				t.Errorf("%s annotates %q", command, line)
			}
		}
		if strings.Count(got, "\n") != annotations || !strings.Contains(got, "%250A") {
			t.Errorf("%s: want %d annotations with %% escaped, got:\n%s", command, annotations, got)
		}
	}
}

func TestGameTextStaysTextInJUnitAndSARIF(t *testing.T) {
	forms := hostileForms(t)
	var junit struct {
		Failure string `xml:"testsuite>testcase>failure"`
	}
	err := xml.Unmarshal([]byte(render(t, forms["run.xml"])), &junit)
	if err != nil || !strings.HasPrefix(junit.Failure, hostile[:90]) {
		t.Errorf("JUnit failure %q, error %v", junit.Failure, err)
	}
	message := leaves(t, render(t, forms["explore.sarif"]))[".runs.0.results.0.message.text"]
	if !strings.Contains(message, `{{0}} \\[a\\](b)`) {
		t.Errorf("SARIF would read a placeholder or a link in %s", message)
	}
}

package aws

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"awstest/internal/corpus"
	"awstest/internal/findings"
	"awstest/internal/machine"
)

func openPublished(t *testing.T, name string) machine.Game {
	t.Helper()
	paths, _ := filepath.Glob(corpus.Path(t, "aws", name, "*.[aA][wW][sS]"))
	if len(paths) != 1 {
		t.Fatalf("%s has the games %v", name, paths)
	}
	g, err := Open(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	return g
}

var published = map[string]struct {
	want map[int]string
	// dead lists the rules that an independent model checker found dead, where it finished.
	dead     []int
	escaping int // the rules in which aws2c lets an OR escape
}{
	"dawn-patrol": {want: map[int]string{51: "hidden-rule: line 48"}, dead: []int{28, 32, 33, 34, 51, 107}},
	"innuh":       {want: map[int]string{55: "lost-token: WAIT", 23: "aws2c-miscompiles: darkness"}},
	"iunnuh2": {want: map[int]string{78: "aws2c-miscompiles: escape", 53: "lost-token: first ENDIF",
		84: "aws2c-miscompiles: GETALL"}, escaping: 23},
	"queens1": {want: map[int]string{81: "dropped-for-good: object 34"}, dead: []int{}},
	"queens2": {want: map[int]string{185: "hidden-rule: line 183"}, dead: []int{185}},
	"queens3": {want: map[int]string{283: "malformed-word: no word", 52: "undefined-object: 172"},
		dead: []int{46, 109}},
	"queens-complete": {want: map[int]string{
		216: "undefined-word: verb 52", 266: "undefined-word: verb 52", 338: "undefined-word: verb 52",
		120: "missing-endif: ENDIF", 1409: "malformed-word: no word", 1727: "malformed-word: SEPARATORE",
	}, dead: []int{114, 216, 266, 338, 380, 456, 486}},
	"two-days1":         {dead: []int{48, 49, 51, 74}, escaping: 2},
	"two-days-complete": {dead: []int{107}, escaping: 3},
}

func TestLintPublishedGames(t *testing.T) {
	for name, c := range published {
		t.Run(name, func(t *testing.T) {
			found, escaping := openPublished(t, name).Lint(), 0
			for _, f := range found {
				if f.Severity == findings.Error || f.Kind == "aws2c-refuses" || f.Kind == "aws2c-misreads" ||
					c.dead != nil && strings.Contains(f.Message, "can never fire") && !slices.Contains(c.dead, f.Line) {
					t.Errorf("false alarm at line %d: %s", f.Line, f.Message)
				}
				escaping += boolToInt(strings.Contains(f.Message, "OR escape"))
			}
			if escaping != c.escaping {
				t.Errorf("an OR escapes in %d rules, want %d", escaping, c.escaping)
			}
			for line, want := range c.want {
				found = expect(t, found, line, want)
			}
		})
	}
}

// The traces leave out every step at which aws2c's build differs, but for two
// faults that were corrected to record them. So any other warning is a false alarm.
// They are also real play, which the value analysis must allow.
func TestTracesDoNotWarn(t *testing.T) {
	for name := range published {
		g := openPublished(t, name)
		possible := analyse(g.(*game))
		if possible.hasGivenUp() {
			t.Errorf("the value analysis gives up on %s", name)
		}
		traces, _ := filepath.Glob(corpus.Path(t, "aws", name, "traces", "*.jsonl.gz"))
		if len(traces) == 0 {
			t.Fatalf("%s has no traces", name)
		}
		for _, trace := range traces {
			luck, inputs := readTrace(t, trace)
			p := newPlayer(g, machine.WithText)
			p.Row.Dice.Luck, p.Row.Store = luck, nil
			for _, input := range inputs {
				p.Type(input)
				if missed := p.unforeseenBy(possible); missed != "" {
					t.Fatalf("%s: after %q, %s", trace, input, missed)
				}
				for _, warning := range p.warnings() {
					if !strings.Contains(warning, "ISMOVABLE") && !strings.Contains(warning, "PRIN") {
						t.Errorf("%s: %q warns: %s", trace, input, warning)
					}
				}
			}
		}
	}
}

func readTrace(t *testing.T, path string) (luck machine.Luck, inputs []string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	luck = machine.Never
	for lines := json.NewDecoder(unzipped); lines.More(); {
		var line struct {
			Chance string
			Input  *string
		}
		if err := lines.Decode(&line); err != nil {
			t.Fatal(err)
		}
		if line.Chance == "always" {
			luck = machine.Always
		}
		if line.Input != nil {
			inputs = append(inputs, *line.Input)
		}
	}
	return luck, inputs
}

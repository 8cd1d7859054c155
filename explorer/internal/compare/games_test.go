package compare

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/explorer/internal/verdict"
)

func TestEditsOfTheExampleGames(t *testing.T) {
	const observatory = "aws/observatory.aws"
	const attic = "  - name: attic\n    word: {text: attic}\n    statuses:\n" +
		"      - status: initial\n        description: Dust.\n\n"
	for _, c := range []struct {
		name, game, file string
		edits            []string
		want             []Kind
	}{
		{"a renumbered counter", observatory, observatory,
			[]string{"CSET 1 ", "CSET 9 ", "INCR 1 ", "INCR 9 ", "EQU? 1 ", "EQU? 9 "}, nil},
		{"an exit", observatory, observatory, []string{"Landing\n0\n0\n14", "Landing\n0\n0\n0"}, []Kind{Exit}},
		{"a starting place", observatory, observatory,
			[]string{"a pot of coffee\n0\n0\n7", "a pot of coffee\n0\n0\n3"}, []Kind{Start}},
		{"an added room and a description", "statuses/ferry", "statuses/ferry/locations.yml",
			[]string{"  - name: hut\n", attic + "  - name: hut\n", "of tar", "of fish"},
			[]Kind{Text, Word}},
	} {
		t.Run(c.name, func(t *testing.T) {
			folder := t.TempDir()
			must(t, os.CopyFS(folder, os.DirFS("../../../testdata")))
			old, err := engine.Open(filepath.Join(folder, c.game))
			must(t, err)
			content, err := os.ReadFile(filepath.Join(folder, c.file))
			must(t, err)
			edited := strings.NewReplacer(c.edits...).Replace(string(content))
			if edited == string(content) {
				t.Fatal("the edit changes nothing")
			}
			must(t, os.WriteFile(filepath.Join(folder, c.file), []byte(edited), 0o644))
			updated, err := engine.Open(filepath.Join(folder, c.game))
			must(t, err)

			result := compareGames(t, old, updated)
			var got []Kind
			for _, d := range result.Differences {
				got = append(got, d.Kind)
			}
			slices.Sort(got)
			if !slices.Equal(got, c.want) || c.want == nil && result.Differs != verdict.None {
				t.Errorf("got %+v, want differences of the kinds %q", result, c.want)
			}
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

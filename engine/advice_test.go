package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"awstest/engine"
)

func TestAdvice(t *testing.T) {
	original, err := os.ReadFile("../testdata/aws/observatory.aws")
	must(t, err)
	for name, c := range map[string]struct {
		from, to string
		want     []string
	}{
		"the game as it is": {},
		"new nouns": {"A lathe takes up", "A rusty anvil sits on a bench by the sundial. A lathe takes up", []string{
			`advice unknown-noun 4: Workshop mentions "anvil", "bench", which the parser does not know`,
			`advice default-reply 4: in Workshop, examining "sundial" gets only the default reply`,
		}},
		"an object's name": {"a dynamo torch", "a brass lantern",
			[]string{`advice unknown-noun 4: Workshop mentions "lantern", which the parser does not know`}},
		"one word of a name works": {"a dynamo torch", "a dynamo lantern", nil},
		"the next room":            {"A lathe takes up", "The courtyard is snowy. A lathe takes up", nil},
	} {
		path := filepath.Join(t.TempDir(), "game.aws")
		must(t, os.WriteFile(path, []byte(strings.Replace(string(original), c.from, c.to, 1)), 0o600))
		game, err := engine.Open(path)
		must(t, err)
		var got []string
		for _, f := range game.Advice() {
			fault, _, _ := strings.Cut(f.Message, ";")
			got = append(got, string(f.Severity)+" "+f.Kind+" "+f.Room.String()+": "+fault)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

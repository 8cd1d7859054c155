package engine_test

import (
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"awstest/engine"
	"awstest/internal/corpus"
)

// TestTraces replays what each format's own program printed.
func TestTraces(t *testing.T) {
	root := corpus.Path(t)
	traces, err := filepath.Glob(filepath.Join(root, "*", "*", "traces", "*.jsonl.gz"))
	if err != nil || len(traces) == 0 {
		t.Fatalf("no traces under %s: %v", root, err)
	}
	for _, trace := range traces {
		name, _ := filepath.Rel(root, trace)
		t.Run(filepath.ToSlash(name), func(t *testing.T) { replayTrace(t, trace) })
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func replayTrace(t *testing.T, trace string) {
	file, err := os.Open(trace)
	must(t, err)
	defer func() { must(t, file.Close()) }()
	unzipped, err := gzip.NewReader(file)
	must(t, err)
	lines := json.NewDecoder(unzipped)
	var head struct {
		Game   string
		Chance engine.Chance
		Draws  []int
	}
	must(t, lines.Decode(&head))
	path := filepath.Dir(filepath.Dir(trace))
	if _, err := os.Stat(filepath.Join(path, head.Game)); err == nil {
		path = filepath.Join(path, head.Game)
	}
	game, err := engine.Open(path)
	must(t, err)
	p, err := game.Start(engine.Setup{Chance: head.Chance, Draws: head.Draws, Seed: 1,
		NoSaves: game.Machine().World().Format == "AWS"})
	must(t, err)
	for step := 0; lines.More(); step++ {
		// Each format has fields of its own, of any JSON type.
		var want, got map[string]any
		must(t, lines.Decode(&want))
		if input, typed := want["input"].(string); typed {
			_, err = p.Type(input)
			must(t, err)
		}
		line, err := p.Trace()
		must(t, err)
		must(t, json.Unmarshal(line, &got))
		got["output_sha256"] = fmt.Sprintf("%x", sha256.Sum256([]byte(p.Last().Output)))[:16]
		for field := range want {
			if diff := cmp.Diff(want[field], got[field]); diff != "" {
				t.Fatalf("step %d (%q), %s (-want +got):\n%s", step, p.Last().Input, field, diff)
			}
		}
	}
}

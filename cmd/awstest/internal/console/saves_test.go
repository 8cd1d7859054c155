package console

import (
	"os"
	"strings"
	"testing"

	"awstest/engine"
)

// FuzzPosition requires /load to refuse a file by its name, or to play on from it.
func FuzzPosition(f *testing.F) {
	game, err := engine.Open("../../../../testdata/aws/observatory.aws")
	if err != nil {
		f.Fatal(err)
	}
	nowhere, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = nowhere.Close() })
	f.Add(`{"awstest_position": 1, "game": "observatory.aws", "seed": 1, "commands": ` +
		`["north", "save", "take all", "restore"], "output_sha256": ""}`)
	f.Add(`{"awstest_position": 1, "game": "observatory.aws", "chance": "never", ` +
		`"draws": [6, 2], "commands": ["wait", "quit", "look"]}`)
	f.Add(`{"awstest_position": 1, "game": "mill.wrld", "restore": "mill.save", "commands": []}`)
	f.Fuzz(func(t *testing.T, saved string) {
		t.Chdir(t.TempDir())
		if err := os.WriteFile("saved", []byte(saved), 0o644); err != nil {
			t.Fatal(err)
		}
		script := []string{"/load saved", "look", "/save again", "/undo", "/load again"}
		_, _, err := Play(game, Options{Script: script, Out: NewStream(nowhere), Err: NewStream(nowhere)})
		if err != nil && !strings.HasPrefix(err.Error(), "saved:") && !strings.HasPrefix(err.Error(), "again:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

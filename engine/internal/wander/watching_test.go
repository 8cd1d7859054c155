package wander_test

import (
	"os"
	"path/filepath"
	"testing"

	"awstest/engine"
	"awstest/explorer"
)

func TestVariableThatNothingTestsIsFollowed(t *testing.T) {
	folder := t.TempDir()
	for name, content := range map[string]string{
		"w.misc": "A world.\n",
		"w.wrld": "#1 Hall\nA hall.\n\tring\tv+1.1 m=\"Ding.\"\n\tset\tv=2.4 m=\"Set.\"\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	game, err := engine.Open(filepath.Join(folder, "w.wrld"))
	if err != nil {
		t.Fatal(err)
	}
	inquiry, err := explorer.NewInquiry(game, explorer.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		variable string
		limit    int
		want     explorer.Verdict
	}{{"1", 10, explorer.Yes}, {"2", 3, explorer.Yes}, {"2", 4, explorer.No}} {
		answer, err := inquiry.CanExceed(t.Context(), "variable", c.variable, c.limit)
		if err != nil || answer.Verdict != c.want {
			t.Errorf("variable %s above %d: got %s and %v, want %s", c.variable, c.limit, answer.Verdict, err, c.want)
		}
	}
}

package reports

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"awstest/explorer"
)

func TestComparisonOfVersion1IsWrittenBackWhole(t *testing.T) {
	var out strings.Builder
	if err := CompareJSON(&out, sample[explorer.Comparison](t, "compare")); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.Fields(read(t, "testdata/compare-v1.json")), strings.Fields(out.String())); diff != "" {
		t.Error(diff)
	}
}

func TestComparedTextStaysText(t *testing.T) {
	const hostile = "<script>\x1b[2J"
	c := sample[explorer.Comparison](t, "compare")
	d := &c.Differences[0]
	c.Old.Game, c.Doubts = hostile, []string{hostile}
	d.Message, d.New.Reply, d.New.Text, d.New.Commands = hostile, hostile, hostile, []string{hostile}
	var page, terminal strings.Builder
	if err := CompareHTML(&page, c); err != nil {
		t.Fatal(err)
	}
	if err := CompareTerminal(&terminal, c, false); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(page.String(), "<script") || strings.Count(page.String(), "&lt;script&gt;") != 8 {
		t.Errorf("the page does not show the text as text:\n%s", &page)
	}
	if strings.Contains(page.String()+terminal.String(), "\x1b") {
		t.Error("an escape code is written")
	}
}

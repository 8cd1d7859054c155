package project

import (
	"strings"
	"testing"

	"awstest/engine"
)

var newFinding = []engine.Finding{{ID: "dead-rule-1", Message: "never\nfires\x1b"}}

// In these files, lines that begin with + are the ones that Accept adds.
func TestAcceptOnlyInsertsLines(t *testing.T) {
	for name, marked := range map[string]string{
		"no file": `
+version: 1
+games:
+  a.aws:
+    accept:
+      - id: dead-rule-1 # never fires
+        reason: 'meant: yes'
`,
		"only comments": `
# To come.
+version: 1
+games:
+  a.aws:
+    accept:
+      - id: dead-rule-1 # never fires
+        reason: 'meant: yes'
`,
		"another game": `
version: 1   # aligned

games:
    b.aws:
        win:   room:2
+    a.aws:
+      accept:
+        - id: dead-rule-1 # never fires
+          reason: 'meant: yes'

# The end.
`,
		"no list": `
games:
  ./a.aws: # the first
    ignore:
    - xyzzy
+    accept:
+      - id: dead-rule-1 # never fires
+        reason: 'meant: yes'

  # the second
  b.aws:
version: 1
`,
		"an empty list": `
version: 1
games:
  a.aws:
    accept:   # none yet
+      - id: dead-rule-1 # never fires
+        reason: 'meant: yes'
    time: 2m
`,
		"a list that is not indented": `
version: 1
games:
  a.aws:
    accept:
    # Old ones.
    - id: dead-end-2
      reason: >
        A long

        story
+    - id: dead-rule-1 # never fires
+      reason: 'meant: yes'
    time: 2m
`,
	} {
		for _, ending := range []string{"\n", "\r\n"} {
			t.Run(name, func(t *testing.T) {
				var before, after string
				for line := range strings.Lines(marked[1:]) {
					if after += strings.TrimPrefix(line, "+"); line[0] != '+' {
						before += strings.ReplaceAll(line, "\n", ending)
					}
				}
				if before != "" {
					after = strings.ReplaceAll(after, "\n", ending)
				}
				same(t, accept(t, before), after)
			})
		}
	}
}

func accept(t *testing.T, before string) string {
	enter(t, before, "a.aws", "b.aws")
	file, err := settingsOf(t, "a.aws").Accept(newFinding, "meant:\nyes")
	if err != nil {
		t.Fatal(err)
	}
	return read(t, file)
}

func TestAcceptKeepsCommentsAmongBracketsAndAliases(t *testing.T) {
	for _, games := range []string{
		"games: {} # note",
		"games: {a.aws: {win: room:1}} # note",
		"games: {a.aws: } # note",
		"games:\n  a.aws:\n    accept: [] # note",
		"games:\n  a.aws:\n    accept: [{id: dead-end-2}] # note",
		"games:\n  a.aws:\n    accept: dead-end-2 # note",
		"games:\n  a.aws: ~ # note",
		"games:\n  b.aws: &b {win: room:1}\n  a.aws: *b # note",
		"games:\n  b.aws: &b {accept: [dead-end-2]}\n  a.aws: *b # note",
		"games:\n  b.aws: {accept: &b [dead-end-2]}\n  a.aws:\n    accept: *b # note",
	} {
		t.Run(games, func(t *testing.T) {
			after := accept(t, "# top\nversion: 1\n"+games)
			mine, other := settingsOf(t, "a.aws").accepted, settingsOf(t, "b.aws").accepted
			if !strings.Contains(after, "# top") || !strings.Contains(after, "# note") ||
				mine[len(mine)-1].id != "dead-rule-1" || len(mine) != 1+strings.Count(games, "dead-end") || len(other) > 1 {
				t.Errorf("the file became\n%s", after)
			}
		})
	}
}

func TestAcceptLeavesASharedListAlone(t *testing.T) {
	const before = "version: 1\ngames:\n  a.aws: &a\n    accept: [dead-end-2]\n  b.aws: *a\n"
	enter(t, before, "a.aws", "b.aws")
	if _, err := settingsOf(t, "a.aws").Accept(newFinding, ""); err == nil {
		t.Error("a finding of one game was accepted for another")
	}
	same(t, read(t, Name), before)
}

func TestListAddsAGameAndKeepsTheOthers(t *testing.T) {
	for _, before := range []string{"", "version: 1\ngames:\n  b.aws: # mine\n", "version: 1\ngames: {b.aws: } # mine\n"} {
		for _, win := range []string{"", "text:Won: all"} {
			enter(t, before, "a.aws", "b.aws")
			if _, err := settingsOf(t, "a.aws").List(win, "why"); err != nil {
				t.Fatal(err)
			}
			if _, err := settingsOf(t, "a.aws").Accept(newFinding, ""); err != nil {
				t.Fatal(err)
			}
			after, game := read(t, Name), settingsOf(t, "a.aws")
			kept := settingsOf(t, "b.aws").Listed() && strings.Contains(after, "# mine")
			if game.Win != win || len(game.accepted) != 1 || !strings.Contains(after, "# why") || kept != (before != "") {
				t.Errorf("%q became\n%s", before, after)
			}
		}
	}
}

func FuzzProjectFile(f *testing.F) {
	f.Add(read(f, "testdata/version1.yaml"))
	f.Add("version: 1\ngames: {attic.aws: {accept: []}}\n")
	f.Fuzz(func(t *testing.T, source string) {
		edited, err := add(Name, source, []string{"games", "attic.aws", "accept"}, new(Game).newEntries(newFinding, "why"))
		if err == nil && !strings.Contains(edited, "dead-rule-1") {
			t.Errorf("the file became\n%s", edited)
		}
	})
}

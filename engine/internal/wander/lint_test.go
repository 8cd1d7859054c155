package wander_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/internal/corpus"
	"awstest/internal/findings"
)

// In these worlds a comment line `: kind` expects that finding on the line above it.
var lintWorlds = []struct{ misc, wrld string }{
	{` words
keys 0 1
old\ boot 0 1
: untypable-object
ghost 0 7
: undefined-location
keys 0 2
: duplicate-word
It\ purrs 0 1 24
: original-object-text
cat 1

 pre
 lost m=Gone

 pre
: ignored-text
 wave m=Hello
 back v=CUR_LOC.%PREV_LOC%
: original-cur-loc

 vars
CUR_LOC 1
: original-cur-loc
`, `#1 Hall %CUR_LOC%
: original-cur-loc
 unlock t?key 2
: unplaced-object
 wave flag
: unknown-field
: hidden-action
 north 9
: undefined-location
 Jump 1
: untypable-pattern
 take\ all m=No
: untypable-pattern
 a v?4.1 m=%SCORE%
: never-set
: unknown-variable
 b v=score.1
: unknown-variable
 c v/5.0
: division-by-zero
 d w=nowhere
: missing-world
: original-undefined
 e v=1.1 v=1.1 v=1.1 v=1.1 v=1.1 v=1.1 v=1.1 v=1.1 v=1.1
: original-limit

 f 2
: ignored-text
#1.4
: unused-state
#2 Den
: original-no-actions
#2 Again
: duplicate-location
#3 Attic
: open-quote
 g m="Oops
#4 Roof
 h m=Done"
`},
	// Nothing here is suspect.
	{" words\nlamp 0 1\n\n pre\n x c=y ,,,\n",
		"#1 Hall\n n t?lamp 2\n n m=No\n y s=1.1 v+1.1\n#1.1\n n v>1.0 2\n#2 Den\n \n#3 Unfinished\n"},
}

func TestLint(t *testing.T) {
	for _, world := range lintWorlds {
		var got, want []string
		for file, content := range map[string]string{"w.misc": "\n" + world.misc, "w.wrld": world.wrld} {
			above := 0
			for i, line := range strings.Split(content, "\n") {
				if kind, ok := strings.CutPrefix(line, ": "); ok {
					want = append(want, fmt.Sprintf("%s:%d %s", file, above, kind))
				} else {
					above = i + 1
				}
			}
		}
		for _, f := range open(t, write(t, world.misc, world.wrld)).Lint() {
			if f.Severity != findings.Advice {
				got = append(got, fmt.Sprintf("%s:%d %s", filepath.Base(f.File), f.Line, f.Kind))
			}
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

func TestAnActionIsNotHiddenFromACommandThatWasReplaced(t *testing.T) {
	const pre = " words\nwave\n\n pre\n wave m=First\n"
	for name, world := range map[string]struct{ misc, wrld string }{
		"by a location":      {pre + "\n post\n wave m=Second\n", "#1 Hall\n greet c=wave ,,,\n"},
		"by a state's block": {pre, "#1 Hall\n wave m=Second\n#1.0\n greet c=wave ,,,\n"},
		"by setting INP_W1":  {pre, "#1 Hall\n greet v=INP_W1.wave ,,,\n wave m=Second\n"},
	} {
		game := open(t, write(t, world.misc, world.wrld))
		play, err := game.Start(engine.Setup{})
		if err != nil {
			t.Fatal(err)
		}
		turn, _ := play.Type("greet")
		requireIn(t, turn.Output, "Second")
		if slices.ContainsFunc(game.Lint(), func(f engine.Finding) bool { return f.Kind == "hidden-action" }) {
			t.Errorf("%s: an action that fires is called hidden", name)
		}
	}
}

func TestAdviceOnTheOriginalProgram(t *testing.T) {
	for misc, want := range map[string]string{"": "original-init",
		" words\ninit\nlamp 0 1\n": "original-already-carried"} {
		if found := open(t, write(t, misc, "#1 Hall\n \n")).Lint(); len(found) != 1 || found[0].Kind != want {
			t.Errorf("got %v, want only %s", found, want)
		}
	}
}

func TestIDsSurviveMovedLines(t *testing.T) {
	ids := func(above string) (ids []string) {
		for _, f := range open(t, write(t, above+lintWorlds[0].misc, above+lintWorlds[0].wrld)).Lint() {
			ids = append(ids, f.ID)
		}
		return slices.Sorted(slices.Values(ids))
	}
	if before, after := ids(""), ids(": one\n: two\n"); !slices.Equal(before, after) {
		t.Errorf("%v became %v", before, after)
	}
}

func TestLintFindsTheKeyOfA3(t *testing.T) {
	found := open(t, corpus.Path(t, "wander", "a3", "a3.wrld")).Lint()
	i := slices.IndexFunc(found, func(f engine.Finding) bool { return f.Kind == "unplaced-object" })
	if i < 0 {
		t.Fatal("no unplaced object was found")
	}
	requireIn(t, found[i].Message, `write "keys"`)
}

package learn_test

import (
	"strings"
	"testing"

	"awstest/explorer/internal/modeltest"
	"awstest/explorer/internal/sketch"
)

func describeResources(g *modeltest.Game) string {
	var words []string
	for _, r := range g.Model.Resources() {
		for _, v := range r.Vars {
			words = append(words, g.Name(v))
		}
		switch {
		case r.Total:
			words = append(words, "total")
		case r.Falls:
			words = append(words, "falls")
		default:
			words = append(words, "rises")
		}
		if r.Wound && !r.Total {
			words = append(words, "wound")
		}
	}
	return strings.Join(words, ", ")
}

func TestResources(t *testing.T) {
	const needsCounter = "hall: IF VERB pray AND CTREQ 1 3 THEN MESS died EXIT ENDIF\n"
	for name, c := range map[string]struct {
		rules sketch.Sketch
		want  string
	}{
		"a clock":               {needsCounter + "high: IF THEN INCR 1 ENDIF", "counter 1, rises"},
		"the engine's own turn": {"high: IF TURNGT 9 THEN MESS died EXIT ENDIF", "counter 125, rises"},
		"a battery": {needsCounter + `
			high: IF CTRGT 1 0 THEN DECR 1 ENDIF
			hall: IF VERB push THEN CSET 1 9 WAIT ENDIF`, "counter 1, falls, wound"},
		"hours go with their minutes": {needsCounter + `
			high: IF THEN INCR 2 ENDIF
			high: IF CTREQ 2 6 THEN CSET 2 0 INCR 1 ENDIF`, "counter 2, counter 1, rises"},
		"a carrying limit": {"coin in hall\ncoin weighs 1\nkey weighs 2\nplayer carries 2", "counter 120, total"},

		"not a score that commands raise": {needsCounter + "hall: IF VERB push THEN INCR 1 WAIT ENDIF", ""},
		"not a score that is awarded once": {
			needsCounter + "high: IF AT study AND RES? 1 THEN SET 1 ADDC 1 3 ENDIF", "",
		},
		"not a clock that no rule looks at": {"high: IF THEN INCR 1 ENDIF", ""},
	} {
		if got := describeResources(modeltest.Sketched(t, modeltest.Key+c.rules)); got != c.want {
			t.Errorf("%s: the resources are %q, want %q", name, got, c.want)
		}
	}
}

func TestOnlyClockFires(t *testing.T) {
	g := modeltest.Sketched(t, modeltest.Key+`
		high: IF TURNGT 9 THEN MESS died EXIT ENDIF clock
		high: IF TURNGT 5 AND CARR key THEN MESS fell EXIT ENDIF carrying
		high: IF TURNGT 5 AND AT study THEN MESS fell EXIT ENDIF staying
		low: IF VERB pray AND TURNGT 5 THEN MESS fell EXIT ENDIF typing`)
	for _, label := range []string{"clock", "carrying", "staying", "typing", "door"} {
		if got := g.Model.OnlyClockFires(g.Rule(label)); got != (label == "clock") {
			t.Errorf("only the clock fires %s: %t", label, got)
		}
	}
}

package explorer_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"awstest/engine"
	"awstest/explorer"
)

// unaccepted accepts all the findings of one game, edits it into another, and returns the errors that then fail.
func unaccepted(t *testing.T, before, after sketch, method explorer.Method) []string {
	path := filepath.Join(t.TempDir(), "sketch.aws")
	options := explorer.Options{Win: won, Method: method, Workers: 1, Time: ampleTime}
	must(t, os.WriteFile(path, []byte(before.draft().source()), 0o644))
	settings, result := exploreInProject(t, path, options)
	if !slices.ContainsFunc(result.Findings, failsBuild) {
		t.Fatal("there is no error to accept")
	}
	_, err := settings.Accept(result.Findings, "")
	must(t, err)

	d := after.draft()
	must(t, os.WriteFile(path, []byte(d.source()), 0o644))
	_, result = exploreInProject(t, path, options)
	result.Findings = slices.DeleteFunc(result.Findings, func(f engine.Finding) bool { return !failsBuild(f) })
	return d.findingsOf(result)
}

func TestAcceptingATrapAcceptsNoOther(t *testing.T) {
	const (
		edible = keyGame + "low: IF VERB eat AND CARR key THEN TO key nowhere WAIT ENDIF eat\n"
		well   = keyGame + "study = tower\ntower: IF VERB take THEN WAIT ENDIF\n"
		coins  = `hall = study
			high: IF RES? 1 THEN SET 1 CSET 1 2 ENDIF
			hall: IF VERB push AND CTRGT 1 0 THEN DECR 1 WAIT ENDIF
			study: IF VERB use AND CTRGT 1 0 THEN MESS won EXIT ENDIF
		`
		slide = `key in hall
			high: IF RES? 1 THEN SET 1 TO key 1500 ENDIF
			hall: IF VERB jump THEN GOTO cellar ENDIF
			cellar: IF VERB use AND CARR key THEN MESS won EXIT ENDIF
		`
		chute = `hall > cellar
			key in hall
			coin in hall
			cellar: IF VERB jump THEN MESS died EXIT ENDIF
		`
	)
	for name, c := range map[string]struct {
		before, after sketch
		want          string
	}{
		"a second rule loses the same key": {
			edible, edible + "high: IF AT study AND HERE key THEN TO key nowhere ENDIF thief",
			"* at thief in study: *drop key",
		},
		"a second exit leads into the same pit": {
			pitGame, pitGame + "study > cellar", "dead-end at cellar in cellar: north, down",
		},
		"the same rule loses the key in a second room": {
			well, well + "study: IF VERB take THEN WAIT ENDIF", "* at drop in study: take key, north, drop key",
		},
		"a second rule spends the same counter": {
			coins, coins + "study: IF VERB south AND CTRGT 1 0 THEN DECR 1 ENDIF toll", "* at toll in hall: *south",
		},
		"a second rule spends the same timer": {
			lampGame, lampGame + "low: IF VERB jump THEN CSET 1 1 WAIT ENDIF jump", "* at jump *",
		},
		"a second rule makes the same earlier mistake final": {
			slide, slide + "hall: IF VERB dig THEN GOTO cellar ENDIF", "* at drop in cellar: drop key, dig",
		},
		"a second object must not be left behind": {
			chute + "cellar: IF VERB use AND CARR key THEN MESS won EXIT ENDIF",
			chute + "cellar: IF VERB use AND CARR key AND CARR coin THEN MESS won EXIT ENDIF",
			"* at cellar in cellar: *down",
		},
	} {
		for _, method := range everyMethod {
			t.Run(name+"/"+string(method), func(t *testing.T) {
				got := unaccepted(t, c.before, c.after, method)
				if !slices.ContainsFunc(got, func(finding string) bool { return fits(c.want, finding) }) {
					t.Errorf("the new errors are %q, want %q among them", got, c.want)
				}
			})
		}
	}
}

func TestAHarmlessEditLeavesTrapsAccepted(t *testing.T) {
	const edit = "hat in hall\nlow: IF VERB wait THEN MESS hello WAIT ENDIF\n"
	for name, game := range map[string]sketch{"a pit": pitGame, "a battery": lampGame, "a lost key": twoEndings} {
		for _, method := range everyMethod {
			t.Run(name+"/"+string(method), func(t *testing.T) {
				checkList(t, "new errors", nil, unaccepted(t, game, edit+game, method))
			})
		}
	}
}

// Project files hold ids, so one that the first release gave must still name its trap.
func TestTheIDsOfTheFirstReleaseStillHold(t *testing.T) {
	d := ("low: IF VERB eat AND CARR key THEN TO key nowhere WAIT ENDIF eat\nstudy > cellar" + pitGame).draft()
	result := explore(t, d.open(t), explorer.Options{Win: won, Time: ampleTime})
	for _, id := range []string{"unwinnable-state-a7efad16", "dead-end-5c450ecd"} {
		if !slices.ContainsFunc(result.Findings, func(f engine.Finding) bool { return f.HasID(id) }) {
			t.Errorf("no finding answers to %s", id)
		}
	}
}

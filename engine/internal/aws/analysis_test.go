package aws

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/randomgames"
)

func analyse(g *game) *valueAnalysis {
	l := g.newLinter()
	l.checkConditions()
	return l.possible()
}

// unforeseenBy returns something about the latest turn that the analysis has ruled out, or nothing.
func (p *player) unforeseenBy(a *valueAnalysis) string {
	for _, id := range p.Row.Log.Rules {
		if r := a.rules[id]; len(r.actions) > 0 && a.begun[id] == 0 {
			return fmt.Sprintf("the rule at line %d fires", r.line)
		}
	}
	if !a.values[varRoom].Has(int(p.At.Room)) {
		return fmt.Sprint("the player is in room ", p.At.Room)
	}
	for v := varMarkers; int(v) < len(a.world.Variables); v++ {
		variable, x := &a.world.Variables[v], p.Row.Values[v]
		if !a.values[v].Has(x) && !variable.Spare && (v != a.staleExits || !a.skipsDescriptions) {
			return fmt.Sprintf("%s is %d", variable.Name, x)
		}
	}
	return ""
}

// ruleWriter writes random rules for the house, from the tables of keywords.
type ruleWriter struct{ *rand.Rand }

func (w ruleWriter) pick(choices string) string {
	all := strings.Split(choices, "|")
	return all[w.IntN(len(all))]
}

func (w ruleWriter) call(keyword, signature string) string {
	arguments := map[rune]string{
		aValue: "0|1|2|2|50|-1|CTR 1|NO1|WEIG 1|OBJLOC 2", aMarker: "1|1|2|2|121|122|NO1",
		aCounter: "1|1|1|2|119|120|125|126",
		anObject: "1|2|3|5|5|NO1|NO2", aRoom: "1|2|3|1|2|3|0|1500|1600|ROOM", aMessage: "1|2|3", aDirection: "1|2",
		aVerb: "3|5|6", aNoun: "1|2|5", anAdverb: "7", anAdjective: "8", anActor: "30",
	}
	for _, kind := range signature {
		keyword += " " + w.pick(arguments[kind])
	}
	return keyword
}

func (w ruleWriter) rules(prefix string, count int) (text string) {
	tests := strings.Join(slices.Sorted(maps.Keys(decisionForms)), "|")
	actions := strings.Join(slices.Sorted(maps.Keys(actionForms)), "|")
	for range count {
		keyword := w.pick("VERB|VERB|VERB|AT")
		text += prefix + "IF " + w.call(keyword, decisionForms[keyword].signature)
		for range w.IntN(4) {
			keyword = w.pick(w.oneOf(tests, "VERB|NOUN|NOUN|AVAI|CARR|HERE|SET?|AT|PROB"))
			text += " " + w.pick("AND|AND|OR") + " " + w.call(keyword, decisionForms[keyword].signature)
		}
		text += " THEN"
		for range 1 + w.IntN(3) {
			keyword = w.pick(w.oneOf(actions, "SET|RESE|TO|BRIN|SWAP|WEAR|UNWEAR|GET|DROP|MESS"))
			text += " " + w.call(keyword, actionForms[keyword].signature)
		}
		text += w.pick(" WAIT| WAIT|") + " ENDIF\n"
	}
	return text
}

func (w ruleWriter) oneOf(a, b string) string { return []string{a, b}[w.IntN(2)] }

func (w ruleWriter) house() string {
	const basics = "IF VERB 1 THEN GET NO1 WAIT ENDIF\nIF VERB 2 THEN DROP NO1 WAIT ENDIF\n" +
		"IF VERB 4 AND NOUN 20 THEN NORD WAIT ENDIF\nIF VERB 4 AND NOUN 21 THEN SUD WAIT ENDIF"
	return sketch{
		high: strings.ReplaceAll(w.rules("", w.IntN(2)), " WAIT", ""), low: w.rules("", 4) + basics, local: w.rules("2: ", 2),
		words: "CLOAK|5|NOME", messages: `3|a\tb`, maxWeight: 12 * w.IntN(2),
		objects: "5||cloak|9|0|" + w.pick("1|1|0|1500|1600") + "|FALSE|TRUE",
	}.String()
}

// isPredicted reports whether lint has a finding for a warning of play: at its line, or else about the whole game.
func isPredicted(warning string, found []findings.Finding) bool {
	wholeGame := map[string]string{
		"is below zero": "negative", "-w checks no": "-w checks no", "in the dark": "exits of the last room",
	}
	line, _ := strconv.Atoi(regexp.MustCompile(`\d+`).FindString(warning))
	return slices.ContainsFunc(found, func(f findings.Finding) bool {
		for inPlay, inLint := range wholeGame {
			if strings.Contains(warning, inPlay) {
				return strings.Contains(f.Message, inLint)
			}
		}
		return f.Kind == kindMiscompiled && f.Line == line
	})
}

func TestLintForeseesRandomPlay(t *testing.T) {
	for seed := range uint64(200) {
		w := ruleWriter{rand.New(rand.NewPCG(seed, 0))}
		source, options := w.house(), w.pick("||-w|-kk")
		g := ship(t, source, options).(*game)
		possible, found := analyse(g), g.Lint()
		for range 4 {
			p := newPlayer(g, machine.WithText)
			p.Row.MostSteps = 1000
			for turn := 0; turn < 60 && p.At.Waiting() && !onPlayer.Has(int(p.At.Room)); turn++ {
				missed := p.unforeseenBy(possible)
				for _, warning := range p.Row.Log.Warnings {
					if !strings.Contains(warning, "may decide otherwise") && !isPredicted(warning, found) {
						missed = warning
					}
				}
				if missed != "" {
					rules, _, _ := strings.Cut(source[strings.Index(source, "CONDIZIONIHI"):], "DIZIONARIO")
					t.Fatalf("seed %d with %q: lint rules out that %s, in\n%s", seed, options, missed, rules)
				}
				p.Type(w.pick("take|take|drop|drop|go north|go south|examine|push|pull|gently bob red") +
					w.pick("| lamp| hat| anvil| cloak| cloak| cloak lamp| door"))
			}
		}
	}
}

func TestValueAnalysisFollowsALongGame(t *testing.T) {
	saga := randomgames.Saga(20)
	a := analyse(mustLoad(t, saga.Files[saga.Main]))
	if a.hasGivenUp() || !a.values[varRoom].Covers(a.roomSet) {
		t.Errorf("it has given up: %v; the rooms are %v", a.hasGivenUp(), a.values[varRoom])
	}
}

func TestAGameTooHardToAnalyseKeepsItsWarnings(t *testing.T) {
	saga := randomgames.Saga(100)
	g := mustLoad(t, strings.Replace(saga.Files[saga.Main], "CONDIZIONILOW\n",
		"CONDIZIONILOW\nIF AT 1 AND SET? 99 THEN GETALL ENDIF\nIF AT 1 AND RES? 99 THEN PRIN CTR 1 ENDIF\n", 1))
	if !analyse(g).hasGivenUp() {
		t.Error("the game is no longer too hard; make it larger")
	}
	expectShipped(t, "a dead rule", g, "GETALL", "", "")
	expectShipped(t, "a live rule", g, "PRIN", "", "")
}

package explorer_test

import (
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"awstest/explorer"
)

// keyGame is won by taking the key to the study, and has no flaw.
const keyGame sketch = `
	hall = study
	key in hall
	study: IF VERB use AND CARR key THEN MESS won EXIT ENDIF door
`

func TestLosses(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "a sound game", game: keyGame,
		verdicts: "yes none", walkthrough: "take key, north, use", states: "6",
		endings: []string{"win at door: take key, north, use", "quitting at quit: quit"},
	}, {
		name:     "an object is destroyed",
		game:     keyGame + `low: IF VERB eat AND CARR key THEN TO key nowhere WAIT ENDIF eat`,
		verdicts: "yes found", findings: []string{"unwinnable-state at eat in hall: take key, eat"},
		says: []string{`unwinnable after "eat": "key" is gone`},
	}, {
		name: "two rules that lose one object are two findings",
		game: keyGame + `
			low: IF VERB eat AND CARR key THEN TO key nowhere WAIT ENDIF eat
			study: IF VERB burn AND CARR key THEN TO key nowhere WAIT ENDIF burn`,
		verdicts: "yes found",
		findings: []string{"unwinnable-state at eat in hall: take key, eat",
			"unwinnable-state at burn in study: take key, north, burn"},
	}, {
		name: "two rules that set one marker are two findings",
		game: `hall = study
			hall: IF VERB push THEN SET 1 WAIT ENDIF push
			hall: IF VERB pull THEN SET 1 WAIT ENDIF pull
			study: IF VERB use AND RES? 1 THEN MESS won EXIT ENDIF`,
		verdicts: "yes found",
		findings: []string{"unwinnable-state at push in hall: push", "unwinnable-state at pull in hall: pull"},
	}, {
		name: "one rule that loses either of two objects names both",
		game: `hall = study
			key in hall
			coin in hall
			low: IF VERB eat AND NO1GT 0 AND CARR NO1 THEN TO NO1 nowhere WAIT ENDIF eat
			study: IF VERB use AND CARR key AND CARR coin THEN MESS won EXIT ENDIF`,
		verdicts: "yes found",
		findings: []string{"unwinnable-state at eat in hall: take key, eat key",
			"unwinnable-state at eat in hall: take coin, eat coin"},
	}, {
		name: "an object that cannot be taken again is one finding for all rooms",
		game: `hall = study
			study = tower
			key in nowhere
			high: IF RES? 1 THEN SET 1 TO key 1500 ENDIF
			low: IF VERB take THEN WAIT ENDIF
			tower: IF VERB use AND CARR key THEN MESS won EXIT ENDIF`,
		verdicts: "yes found", findings: []string{"unwinnable-state at drop in *drop key", "dead-rule at take"},
		says: []string{`"key" is left in * and cannot be taken again`},
	}, {
		name: "an object that is lost when a timer runs out is one finding, whatever the last command",
		game: `hall = study
			key in hall
			coin in hall
			high: IF THEN DECR 1 ENDIF
			low: IF VERB eat AND CARR key THEN TO key nowhere CSET 1 4 WAIT ENDIF eat
			low: IF VERB pray AND CTRGT 1 0 THEN TO key 1500 WAIT ENDIF
			low: IF VERB jump THEN MESS hello WAIT ENDIF
			study: IF VERB use AND CARR key THEN MESS won EXIT ENDIF`,
		verdicts: "yes found", findings: []string{"unwinnable-state at eat in *: take key, *eat, *"},
		says: []string{"all is lost"},
	}, {
		name: "a timer that kills leaves doomed states",
		game: `hall = study
			high: IF TURNGT 4 THEN MESS died EXIT ENDIF clock
			study: IF VERB use THEN MESS won EXIT ENDIF door`,
		verdicts: "yes found", findings: []string{"unwinnable-state at * in hall: *"},
		endings: []string{"win at door: north, use", "loss at clock: *", "quitting at quit: quit"},
	}, {
		name: "a timer that can be wound again loses nothing",
		game: `hall = study
			hall: IF VERB push THEN CSET 126 3 WAIT ENDIF
			study: IF VERB use AND CTRGT 126 0 THEN MESS won EXIT ENDIF`,
		verdicts: "yes none", walkthrough: "push, north, use",
	}, {
		name:     "a command that only prints lets a timer run",
		game:     `hall: IF VERB use AND TURNGT 3 THEN MESS won EXIT ENDIF`,
		verdicts: "yes none", walkthrough: "wait, wait, wait, use",
	}, {
		name: "a one-way exit",
		game: `hall > cellar
			cellar = tower
			key in hall
			tower: IF VERB use AND CARR key THEN MESS won EXIT ENDIF`,
		verdicts: "yes found", findings: []string{"unwinnable-state at cellar in cellar: down"},
		says: []string{`"key" is in hall`},
	}, {
		name: "a room without a way out", game: keyGame + `hall > cellar`,
		verdicts: "yes found", findings: []string{"dead-end at cellar in cellar: down"},
	}, {
		name: "a dead end is blamed on the rule that closes the way",
		game: `hall = study
			hall: IF VERB use THEN MESS won EXIT ENDIF
			study: IF VERB pull THEN SETCONN study 2 0 WAIT ENDIF lever`,
		verdicts: "yes found", findings: []string{"dead-end at lever in study: north, pull"},
	}, {
		name: "a dead end is blamed on the rule that closed the way long before",
		game: `hall = study
			hall: IF VERB use THEN MESS won EXIT ENDIF
			hall: IF VERB pull THEN SETCONN study 2 0 WAIT ENDIF lever`,
		verdicts: "yes found", findings: []string{"dead-end at lever in study: pull, north"},
	}, {
		name:     "a dead end is blamed on the rule that throws the player in",
		game:     keyGame + `study: IF VERB jump THEN GOTO cellar ENDIF trap`,
		verdicts: "yes found", findings: []string{"dead-end at trap in cellar: north, jump"},
	}, {
		name: "a room in which the player can die is no dead end",
		game: keyGame + `hall > cellar
			cellar: IF VERB jump THEN MESS died EXIT ENDIF`,
		verdicts: "yes found", findings: []string{"unwinnable-state at cellar in cellar: down"},
	}, {
		name:     "a death is an ending and no finding",
		game:     keyGame + `study: IF VERB jump THEN MESS died EXIT ENDIF window`,
		verdicts: "yes none",
		endings:  []string{"win at door: take key, north, use", "loss at window: north, jump", "quitting at quit: quit"},
	}, {
		name: "a counter is followed as far as it is compared",
		game: `hall = study
			hall: IF VERB push THEN INCR 1 WAIT ENDIF push
			study: IF VERB use AND CTRLT 1 120 THEN MESS won EXIT ENDIF`,
		verdicts: "yes found", findings: []string{"unwinnable-state at push in hall: " + strings.Repeat("push, ", 119) +
			"push"},
	}})
}

func TestWhatIsNeverReached(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "the goal",
		game: `hall = study
			study: IF VERB use AND SET? 1 THEN MESS won EXIT ENDIF door`,
		verdicts: "no found",
		findings: []string{"unwinnable-game at won", "dead-rule at door in study", "unreachable-message at won"},
	}, {
		name: "a room and all that is in it",
		game: keyGame + `coin in tower
			tower: IF VERB pray THEN MESS hello WAIT ENDIF pray`,
		verdicts: "yes none",
		findings: []string{"unreachable-room at tower in tower", "dead-rule at pray in tower",
			"unreachable-message at hello", "unreachable-object at coin"},
	}, {
		name: "a room that is only passed through is reached",
		game: keyGame + `hall > cellar
			high: IF AT cellar THEN GOTO hall ENDIF`,
		verdicts: "yes none",
	}, {
		name: "a room that kills at once is reached",
		game: keyGame + `hall > cellar
			high: IF AT cellar THEN MESS fell EXIT ENDIF`,
		verdicts: "yes none",
	}, {
		name: "a move that the same turn overrides reaches nothing",
		game: keyGame + `hall > cellar
			hall: IF VERB down THEN BASSO GOTO hall ENDIF`,
		verdicts: "yes none", findings: []string{"unreachable-room at cellar in cellar"},
	}, {
		name: "a rule that an earlier one always answers",
		game: keyGame + `low: IF VERB pray THEN WAIT ENDIF
			low: IF VERB pray AND CARR key THEN WAIT ENDIF second`,
		verdicts: "yes none", findings: []string{"dead-rule at second"},
	}, {
		name: "a rule whose tests can each hold but never together",
		game: keyGame + `hall: IF VERB push THEN SET 1 RESE 2 WAIT ENDIF
			hall: IF VERB pull THEN SET 2 RESE 1 WAIT ENDIF
			high: IF SET? 1 AND SET? 2 THEN SET 3 ENDIF both`,
		verdicts: "yes none", findings: []string{"dead-rule at both"},
	}, {
		name:     "a message after an action that always fails",
		game:     keyGame + `study: IF VERB dig AND IN key hall THEN GET key MESS hello WAIT ENDIF`,
		verdicts: "yes none", findings: []string{"unreachable-message at hello"},
	}, {
		name: "an object that a rule brings is reached",
		game: keyGame + `coin in nowhere
			hat in nowhere
			study: IF VERB dig THEN BRIN coin WAIT ENDIF`,
		verdicts: "yes none", findings: []string{"unreachable-object at hat"},
	}, {
		name: "an object that is given as the game ends is reached",
		game: keyGame + `coin in nowhere
			study: IF VERB dig THEN TO coin 1500 MESS died EXIT ENDIF`,
		verdicts: "yes none",
	}, {
		name: "a rule that needs every kind of luck is alive",
		game: keyGame + `study: IF VERB dig AND PROB 1 THEN WAIT ENDIF rare
			study: IF VERB dig AND PROB 0 THEN WAIT ENDIF never`,
		verdicts: "yes none", findings: []string{"dead-rule at never in study"},
	}})
}

func TestFindingsInAnUnreachableRoomSaySo(t *testing.T) {
	game := keyGame + `tower
		tower: IF VERB pray THEN MESS hello WAIT ENDIF
		hall: IF SET? 1 THEN WAIT ENDIF elsewhere`
	d := game.draft()
	for _, f := range explore(t, d.open(t), explorer.Options{Win: won}).Findings {
		inTower := f.Kind != "unreachable-room" && d.label(f.Line) != "elsewhere"
		if got := len(f.Within) == 1 && f.Within[0].String() == numberOf("tower"); got != inTower {
			t.Errorf("%s is within %v", f.Message, f.Within)
		}
	}
}

func TestIDsSurviveMovedLines(t *testing.T) {
	const flaws sketch = `
		hall > cellar
		coin in tower
		low: IF VERB eat AND CARR key THEN TO key nowhere WAIT ENDIF
		study: IF VERB burn AND CARR key THEN TO key nowhere WAIT ENDIF
		study: IF VERB jump THEN GOTO 9 ENDIF
		tower: IF VERB pray THEN MESS hello WAIT ENDIF
		hall: IF SET? 1 THEN WAIT ENDIF
		study: IF SET? 1 THEN WAIT ENDIF
	`
	messagesByID := func(s sketch, method explorer.Method) map[string]string {
		messages := map[string]string{}
		for _, f := range explore(t, s.draft().open(t), explorer.Options{Win: won, Method: method}).Findings {
			messages[f.ID] = f.Kind + " in " + f.Room.String()
		}
		return messages
	}
	want := messagesByID(keyGame+flaws, explorer.Auto)
	if len(want) < 10 {
		t.Fatalf("too few findings: %v", want)
	}
	lines := strings.Split(string(flaws), "\n")
	slices.Reverse(lines)
	moved := sketch("high: IF THEN ENDIF\n"+strings.Join(lines, " \n")) + keyGame
	for _, method := range everyMethod {
		if diff := gocmp.Diff(want, messagesByID(moved, method)); diff != "" {
			t.Errorf("%s (-before +after):\n%s", method, diff)
		}
	}
}

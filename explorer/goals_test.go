package explorer_test

import (
	"context"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/explorer"
)

func TestGoals(t *testing.T) {
	var behaviours []behaviour
	for goal, walkthrough := range map[string]string{
		"message:1": "take key, north, use", "text:game  says\nwon": "take key, north, use", "text:This is the study": "north",
		"room:2": "north", "room:study": "north", "room:STUDY": "north",
	} {
		behaviours = append(behaviours, behaviour{
			name: goal,
			game: keyGame, options: explorer.Options{Win: goal}, verdicts: "yes none", walkthrough: walkthrough, goal: goal,
		})
	}
	checkBehaviours(t, append(behaviours, []behaviour{{
		name: "the opening room",
		game: pitGame, options: explorer.Options{Win: "room:hall"}, verdicts: "yes none", states: "0",
	}, {
		name: "a message of the opening", game: "high: IF THEN MESS won ENDIF", verdicts: "yes none", states: "0",
	}, {
		name: "a room that is only passed through", options: explorer.Options{Win: "room:cellar"},
		game: "hall > cellar\nhigh: IF AT cellar THEN GOTO hall ENDIF", verdicts: "yes none", walkthrough: "down",
	}, {
		name: "a description that darkness holds back", options: explorer.Options{Win: "text:This is the study"},
		game: `hall = study
			high: IF RES? 1 THEN SET 1 RESE 121 ENDIF
			hall: IF VERB burn THEN SET 122 WAIT ENDIF`,
		verdicts: "yes none", walkthrough: "burn, north",
	}, {
		name: "a goal that cuts the game short leaves the rest out",
		game: `hall = study
			study > cellar
			coin in cellar
			high: IF AT study THEN MESS won ENDIF
			cellar: IF VERB jump THEN MESS died EXIT ENDIF`,
		verdicts: "yes none", walkthrough: "north", says: []string{"Play stops at the goal"},
	}, {
		name: "a goal that cuts the game short keeps the losses before it", options: explorer.Options{Win: "room:study"},
		game: pitGame, verdicts: "yes found", findings: pit,
	}, {
		name: "a win some rules before the end cuts nothing short",
		game: `tower
			hall: IF VERB use THEN MESS won SET 1 WAIT ENDIF
			high: IF SET? 1 THEN MESS bye EXIT ENDIF`,
		verdicts: "yes none", findings: []string{"unreachable-room at tower in tower"},
	}}...))
}

func TestComputedTextIsSearchedFor(t *testing.T) {
	const counting sketch = `
		hall: IF VERB push AND CTRLT 1 3 THEN INCR 1 WAIT ENDIF
		hall: IF VERB use THEN MESSNOLF hello PRIN CTR 1 MESS bye WAIT ENDIF`
	for goal, want := range map[string]string{"text:hello.3": "push, push, push, use", "text:0 The game says bye": "use"} {
		for _, method := range everyMethod {
			options := explorer.Options{Win: goal, Method: method, States: 300}
			result := explore(t, counting.draft().open(t), options)
			if checkPromises(t, result, options); spellRoute(result.Walkthrough.Commands, nil) != want {
				t.Errorf("%s by %s: the walkthrough is %q, want %q", goal, method, result.Walkthrough.Commands, want)
			}
		}
	}
}

func TestTextThatNoTurnPrintsIsNeverWon(t *testing.T) {
	echoing := keyGame + "low: IF VERB pray THEN MESS 1036 WAIT ENDIF"
	game := echoing.draft().open(t)
	if p := typeAll(t, game, engine.Setup{}, []string{"pray key"}); !strings.Contains(p.Last().Output, "NORTH") {
		t.Fatalf("the game echoes %q", p.Last().Output)
	}
	for _, goal := range []string{"text:NORTH", "text:You are the champion"} {
		for _, method := range everyMethod {
			options := explorer.Options{Win: goal, Method: method, States: 300}
			result := explore(t, game, options)
			if checkPromises(t, result, options); verdictsOf(result) != "unknown unknown" {
				t.Errorf("%s by %s: the verdicts are %q", goal, method, verdictsOf(result))
			}
		}
	}
}

func TestBadOptionsAreErrors(t *testing.T) {
	game := keyGame.draft().open(t)
	for want, options := range map[string]explorer.Options{
		"no message 77":       {Win: "message:77"},
		`no room "attic"`:     {Win: "room:attic"},
		"is not a goal":       {Win: "62"},
		"cannot be ignored":   {Ignore: []string{"frob"}},
		"cannot be followed":  {Follow: []string{"frob"}},
		"there is no method":  {Method: "guess"},
		"cannot be negative":  {States: -1},
		"lead into another g": {From: typeAll(t, pitGame.draft().open(t), engine.Setup{}, []string{"down"})},
	} {
		if _, err := explorer.Explore(context.Background(), game, options); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
}

func TestGuessingTheWin(t *testing.T) {
	behaviours := []behaviour{{
		name: "the ending that changes most", game: keyGame + "hall: IF VERB jump THEN MESS died EXIT ENDIF window",
		verdicts: "yes none", goal: won, says: []string{"No goal was given*The game says won."},
		endings: []string{"win at door: take key, north, use", "loss at window: jump", "quitting at quit: quit"},
	}, {
		name: "not the death that takes longest", game: keyGame +
			"high: IF TURNGT 40 AND NOTCARR key AND PROB 50 THEN MESS died EXIT ENDIF",
		verdicts: "yes none", goal: won,
	}, {
		name: "not a death for which the player may carry everything",
		game: keyGame + `coin in hall
			hat in hall
			study: IF VERB jump THEN MESS died EXIT ENDIF`,
		verdicts: "yes none", goal: won,
	}, {
		name: "the last message comes a rule before the end",
		game: `key in hall
			hall: IF VERB use AND CARR key THEN MESS won SET 1 ENDIF
			hall: IF VERB jump THEN MESS died SET 1 ENDIF
			low: IF SET? 1 THEN EXIT ENDIF end`,
		verdicts: "yes none", goal: won,
		endings: []string{"win at end: take key, use", "loss at end: jump", "quitting at quit: quit"},
	}, {
		name: "the last message comes a pass before the end",
		game: `key in hall
			hall: IF VERB use AND CARR key THEN MESS won GOTO tower ENDIF
			hall: IF VERB jump THEN MESS died GOTO tower ENDIF
			high: IF AT tower THEN EXIT ENDIF end`,
		verdicts: "yes none", goal: won,
		endings: []string{"win at end: take key, use", "loss at end: jump", "quitting at quit: quit"},
	}, {
		name: "two rules with one last message are one ending",
		game: keyGame + `hall: IF VERB jump THEN MESS hello MESS died EXIT ENDIF
			study: IF VERB jump THEN MESS fell MESS died EXIT ENDIF`,
		verdicts: "yes none", goal: won, endings: []string{"win at door: *", "loss at *jump", "quitting at quit: quit"},
	}, {
		name: "every way to the guessed ending wins",
		game: pitGame + "cellar: IF VERB dig THEN MESS won EXIT ENDIF", verdicts: "yes none", goal: won,
	}, {
		name: "a death that drops everything is not the win",
		game: keyGame + `coin in hall
			hat in hall
			hall: IF VERB jump THEN DROPALL MESS died EXIT ENDIF`,
		verdicts: "yes none", goal: won,
	}, {
		name: "a game that only quitting ends has no goal", game: "hall = study", verdicts: "unknown unknown",
		endings: []string{"quitting at quit: quit"}, says: []string{"Use --win"},
	}}
	for i := range behaviours {
		behaviours[i].guess = true
	}
	checkBehaviours(t, behaviours)
}

func TestChance(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "a win that only luck gives", game: "hall: IF VERB dig AND PROB 1 THEN MESS won EXIT ENDIF",
		verdicts: "yes none", walkthrough: "dig [0]", says: []string{"with some luck"},
	}, {
		name: "a win that needs both kinds of luck",
		game: `hall: IF VERB dig AND PROB 99 THEN MESS died EXIT ENDIF
			hall: IF VERB dig AND PROB 1 THEN MESS won EXIT ENDIF`,
		verdicts: "yes none", walkthrough: "dig [99 0]",
	}, {
		name: "a win that needs one number",
		game: `hall: IF VERB dig THEN CSET 1 RAND 6 WAIT ENDIF
			hall: IF VERB use AND CTREQ 1 5 THEN MESS won EXIT ENDIF`,
		verdicts: "yes none", walkthrough: "dig, use [5]",
	}, {
		name:     "certain death is not escaped",
		game:     "hall: IF VERB dig AND PROB 100 THEN WAIT ENDIF\nhall: IF VERB dig THEN MESS won EXIT ENDIF door",
		verdicts: "no found", findings: []string{"unwinnable-game at won", "dead-end at *", "dead-rule at door in hall",
			"unreachable-message at won"},
	}, {
		name: "a loss that only luck gives", game: keyGame +
			"high: IF AT study AND CARR key AND PROB 5 THEN TO key nowhere ENDIF thief",
		verdicts: "yes found", findings: []string{"unwinnable-state at thief in study: take key, north [0]"},
	}, {
		name: "a loss in the opening", game: keyGame + "high: IF TURNEQ 1 AND PROB 5 THEN TO key nowhere ENDIF thief",
		verdicts: "yes found", findings: []string{"unwinnable-state at thief in hall:  [0]"}, says: []string{"from the start"},
	}})
}

func TestExploringFromAPlaythrough(t *testing.T) {
	const edible = keyGame + "tower\nhall: IF VERB eat AND CARR key THEN TO key nowhere WAIT ENDIF eat\n"
	checkBehaviours(t, []behaviour{{
		name: "routes begin with the given commands", game: edible, after: "north,south,take key",
		verdicts: "yes found", walkthrough: "north, south, take key, north, use",
		findings: []string{"unwinnable-state at eat in hall: north, south, take key, eat"},
		says:     []string{"after 3 given commands"},
	}, {
		name: "the game is already lost", game: edible, after: "take key,eat",
		verdicts: "no found", findings: []string{"unwinnable-game at won: take key, eat"},
	}, {
		name: "a death that is left is not taken for the win", after: "take key,eat", guess: true,
		game:     edible + "hall: IF VERB jump THEN MESS died EXIT ENDIF",
		verdicts: "no found", findings: []string{"unwinnable-game at won: take key, eat"}, says: []string{"No goal was given"},
	}, {
		name: "the draws of the opening stand", setup: &engine.Setup{Draws: []int{0}},
		game:     keyGame + "high: IF TURNEQ 1 AND PROB 5 THEN TO key nowhere ENDIF thief",
		verdicts: "no found", findings: []string{"unwinnable-game at won:  [0]"}, says: []string{"after the opening's draws"},
	}, {
		name: "the game is already won", game: edible, after: "take key,north,use",
		verdicts: "yes none", walkthrough: "take key, north, use",
	}, {
		name: "the goal was passed on the way",
		game: edible, after: "north,south", options: explorer.Options{Win: "room:study"},
		verdicts: "yes none",
	}, {
		name: "the player is dead", game: edible + "hall: IF VERB jump THEN MESS died EXIT ENDIF", after: "jump",
		verdicts: "no none", findings: []string{"unwinnable-game at won: jump"},
	}, {
		name: "a trap that lies behind is not reported", after: "down",
		game: `hall > cellar
			hall: IF VERB push THEN SET 1 WAIT ENDIF
			cellar: IF VERB use AND RES? 1 THEN MESS won EXIT ENDIF`,
		verdicts: "yes none",
	}, {
		name: "the draws so far are kept", after: "dig", setup: &engine.Setup{Draws: []int{4}},
		game: `hall: IF VERB dig AND CTREQ 1 0 THEN CSET 1 RAND 6 WAIT ENDIF
			hall: IF VERB use AND CTREQ 1 4 AND PROB 1 THEN MESS won EXIT ENDIF`,
		verdicts: "yes none", walkthrough: "dig, use [4 0]",
	}, {
		name: "a game saved before rescues nobody", after: "save,down",
		game:     pitGame + "low: IF VERB save THEN RAMSAVE WAIT ENDIF\nlow: IF VERB load THEN RAMLOAD WAIT ENDIF",
		verdicts: "no found", findings: []string{"unwinnable-game at won: save, down",
			"dead-end at cellar in cellar: save, down"},
	}, {
		name: "a changed start", setup: &engine.Setup{Room: "study", Carrying: []string{"key"}},
		game: keyGame, verdicts: "yes none", walkthrough: "use",
	}, {
		name: "a start that no rule could make", setup: &engine.Setup{Settings: []engine.Setting{{Noun: "counter",
			Key: "1", Value: "70"}}},
		game: "hall: IF VERB use AND CTREQ 1 70 THEN MESS won EXIT ENDIF", verdicts: "yes none", walkthrough: "use",
	}})
}

func TestThePlaythroughIsLeftAsItWas(t *testing.T) {
	game := keyGame.draft().open(t)
	p := typeAll(t, game, engine.Setup{Win: won}, []string{"take key"})
	explore(t, game, explorer.Options{Win: won, From: p})
	if must(t, p.Replay([]string{"north", "use"})); !p.Won() || len(p.Transcript()) != 4 {
		t.Errorf("the playthrough went on as %+v", p.Transcript())
	}
}

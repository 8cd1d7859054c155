package explorer_test

import (
	"slices"
	"testing"

	"awstest/explorer"
)

// TestRulesThatSpanSteps has rules go through the objects, which takes many steps, before they do what counts.
func TestRulesThatSpanSteps(t *testing.T) {
	const laden = pitGame + "coin in hall\nhat in hall\n"
	checkBehaviours(t, []behaviour{{
		name: "a death by QUIT", game: laden + "cellar: IF VERB jump THEN MESS died DROPALL QUIT ENDIF well",
		verdicts: "yes found", findings: []string{"unwinnable-state at cellar in cellar: down"},
		endings: []string{"win at door: *", "loss at well: down, jump", "quitting at quit: quit"},
	}, {
		name: "a death by RESTART", game: laden + "cellar: IF VERB jump THEN MESS died DROPALL RESTART ENDIF well",
		verdicts: "yes found", findings: []string{"unwinnable-state at cellar in cellar: down"},
		endings: []string{"win at door: *", "loss at well: down, jump", "quitting at quit: quit"},
	}, {
		name: "quitting by EXIT", game: laden + "low: IF VERB pray THEN DROPALL MESS bye EXIT ENDIF leave",
		verdicts: "yes found", findings: pit,
	}, {
		name: "a restart that is followed", game: laden + "low: IF VERB restart THEN DROPALL RESTART ENDIF",
		options: explorer.Options{Follow: []string{"restart"}}, verdicts: "yes none",
	}, {
		name:     "a theft",
		game:     keyGame + "coin in hall\nhat in hall\nstudy: IF VERB jump THEN SENDALLROOM nowhere WAIT ENDIF thief",
		verdicts: "yes found", findings: []string{"unwinnable-state at thief in study: take key, north, jump"},
	}})
}

func TestUnusualRules(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name:     "a high rule reads the last command",
		game:     "high: IF VERB pray AND NOUN key THEN MESS won EXIT ENDIF\nkey in hall",
		verdicts: "yes none", walkthrough: "pray key",
	}, {
		name:     "a command needs two nouns",
		game:     "key in hall\ncoin in hall\nhall: IF VERB use AND NOUN coin AND NO2EQ key THEN MESS won EXIT ENDIF",
		verdicts: "yes none", walkthrough: "use coin*key",
	}, {
		name: "a command has no verb", game: "key in hall\nhall: IF VERB 0 AND NOUN key THEN MESS won EXIT ENDIF",
		verdicts: "yes none", walkthrough: "key",
	}, {
		name: "a second noun without a first", game: keyGame + "hall: IF NOUN 0 AND NO2EQ key THEN WAIT ENDIF odd",
		verdicts: "yes none", findings: []string{"dead-rule at odd in hall"},
	}, {
		name: "a message is chosen by chance", game: "hall: IF VERB dig THEN MESS RAND 2 WAIT ENDIF\nwon\ndied",
		verdicts: "yes none", walkthrough: "dig [1]",
	}, {
		name: "a message is chosen by a counter",
		game: `hall: IF VERB push THEN CSET 1 died WAIT ENDIF
			hall: IF VERB pull AND CTREQ 1 2 THEN CSET 1 won WAIT ENDIF
			hall: IF VERB use THEN MESS CTR 1 WAIT ENDIF`,
		verdicts: "yes none", walkthrough: "push, pull, use",
	}, {
		name: "a rule describes another room", options: explorer.Options{Win: "text:This is the tower"},
		game: "hall: IF VERB use THEN DESC tower WAIT ENDIF", verdicts: "yes none", walkthrough: "use",
	}, {
		name: "a rule tests that the room was not described",
		game: `hall = study
			hall: IF VERB push THEN RESE 121 WAIT ENDIF dark
			study: IF VERB use AND RES? 120 THEN MESS won EXIT ENDIF`,
		verdicts: "yes none", walkthrough: "push, north, use",
	}, {
		name: "a rule tests how much is carried",
		game: `key in hall
			coin in hall
			hall: IF VERB use AND CTREQ 119 2 THEN MESS won EXIT ENDIF`,
		verdicts: "yes none", walkthrough: "take *, take *, use",
	}, {
		name:     "a rule saves and goes on with the story",
		game:     "hall: IF VERB use AND SET? 1 THEN MESS won EXIT ENDIF\nlow: IF VERB save THEN SET 1 SAVE WAIT ENDIF",
		verdicts: "yes none", walkthrough: "save, use",
	}, {
		name: "a death that loads the last checkpoint",
		game: keyGame + `hall > cellar
			high: IF AT hall THEN RAMSAVE ENDIF
			high: IF AT cellar THEN MESS died RAMLOAD WAIT ENDIF`,
		// A saved game is no part of the explored state, so what the load brings back is not known.
		verdicts: "yes unknown",
	}, {
		name: "a reset by a rule of the story is followed",
		game: pitGame + "cellar: IF VERB pray THEN RESETALL WAIT ENDIF", verdicts: "yes none",
	}, {
		name: "a guessed win without any message", guess: true,
		game: `key in hall
			hall: IF VERB use AND CARR key THEN EXIT ENDIF door
			hall: IF VERB jump THEN EXIT ENDIF window`,
		verdicts: "yes none", endings: []string{"win at door: take key, use", "loss at window: jump",
			"quitting at quit: quit"},
	}, {
		name: "an ending is known by the last of its messages", guess: true,
		game: pitGame + `study: IF VERB push AND CARR key THEN SET 1 MESS hello MESS bye EXIT ENDIF
			cellar: IF VERB jump THEN MESS died EXIT ENDIF`,
		verdicts: "yes found", goal: "message:7", findings: []string{"unwinnable-state at cellar in cellar: down"},
	}, {
		name: "quitting that saves first", game: pitGame + "low: IF VERB save THEN SAVE MESS bye EXIT ENDIF",
		verdicts: "yes found", findings: pit,
	}, {
		name: "a shortcut that saves first", game: pitGame + "low: IF VERB xyzzy THEN RAMSAVE GOTO hall ENDIF",
		verdicts: "yes found", findings: pit,
	}, {
		name: "a dead end whose only exit leads back into it", game: keyGame +
			"hall > cellar\ncellar: IF VERB north THEN GOTO cellar ENDIF",
		verdicts: "yes found", findings: pit,
	}, {
		name: "a one-way exit and a destroyed key",
		game: `hall > cellar
			cellar = tower
			key in hall
			tower: IF VERB use AND CARR key THEN MESS won EXIT ENDIF
			cellar: IF VERB eat AND CARR key THEN TO key nowhere WAIT ENDIF eat
			hall: IF VERB burn AND AVAI key THEN TO key nowhere WAIT ENDIF burn`,
		verdicts: "yes found", findings: []string{"unwinnable-state at cellar in cellar: down",
			"unwinnable-state at eat *", "unwinnable-state at burn *"},
	}})
}

func TestARouteListsItsOddPhrases(t *testing.T) {
	d := sketch(`hall = study
		hall: IF VERB 0 AND NOUN 0 THEN SET 2 WAIT ENDIF
		study: IF VERB pray AND SET? 2 THEN MESS won EXIT ENDIF`).draft()
	for _, method := range everyMethod {
		win := explore(t, d.open(t), explorer.Options{Win: won, Method: method}).Walkthrough
		if !slices.Equal(win.Commands, []string{"", "north", "pray"}) || !slices.Equal(win.Odd, []string{""}) {
			t.Errorf("%s: of %q, the odd ones are %q, want only the empty line", method, win.Commands, win.Odd)
		}
	}
}

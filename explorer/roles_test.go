package explorer_test

import (
	"testing"

	"awstest/explorer"
)

// pitGame has a cellar without a way out.
const pitGame = keyGame + "hall > cellar\n"

var pit = []string{"dead-end at cellar in cellar: down"}

func TestShortcuts(t *testing.T) {
	const teleport = "low: IF VERB xyzzy THEN GOTO hall ENDIF magic\n"
	checkBehaviours(t, []behaviour{{
		name: "a teleport rescues nobody and is not dead", game: pitGame + teleport,
		verdicts: "yes found", findings: pit,
		says: []string{`shortcut "xyzzy" * rescues nobody`, `"xyzzy" gets the player out`},
	}, {
		name: "nor does a reset", game: pitGame + "low: IF VERB xyzzy THEN RESETALL WAIT ENDIF",
		verdicts: "yes found", findings: pit,
	}, {
		name: "what a shortcut prints is alive", game: pitGame + "low: IF VERB xyzzy THEN MESS hello GOTO hall ENDIF",
		verdicts: "yes found", findings: pit,
	}, {
		name: "what a reset goes on to print is alive", game: pitGame +
			"low: IF VERB xyzzy THEN RESETALL MESS hello WAIT ENDIF",
		verdicts: "yes found", findings: pit,
	}, {
		name: "followed on request", game: pitGame + teleport, options: explorer.Options{Follow: []string{"XYZZY"}},
		verdicts: "yes none", says: []string{`"xyzzy" * is followed`},
	}, {
		name:     "a teleport that tests the state is no shortcut",
		game:     pitGame + "low: IF VERB xyzzy AND AT cellar THEN GOTO hall ENDIF",
		verdicts: "yes none",
	}, {
		name: "a local teleport is no shortcut", game: pitGame + "cellar: IF VERB xyzzy THEN GOTO hall ENDIF",
		verdicts: "yes none",
	}, {
		name:     "the walkthrough takes no shortcut",
		game:     keyGame + "low: IF VERB xyzzy THEN TO key 1500 GOTO study ENDIF",
		verdicts: "yes none", walkthrough: "take key, north, use",
	}, {
		name: "a room that only a shortcut reaches", game: keyGame + "low: IF VERB xyzzy THEN GOTO tower ENDIF magic",
		verdicts: "yes none", findings: []string{"unreachable-room at tower in tower",
			"shortcut-trap at magic in tower: xyzzy"},
		says: []string{`is reached only by the shortcut "xyzzy"`},
	}, {
		name: "followed in an opening room that has no other way out, and only there",
		game: `study > cellar
			low: IF VERB xyzzy THEN GOTO study ENDIF
			study: IF VERB use THEN MESS won EXIT ENDIF`,
		verdicts: "yes found", walkthrough: "xyzzy, use", findings: []string{"dead-end at cellar in cellar: xyzzy, down"},
		says: []string{"only in the opening room"},
	}, {
		name: "not followed in an opening room in which the game can be won",
		game: `key in hall
			hall: IF VERB eat THEN TO key nowhere WAIT ENDIF eat
			hall: IF VERB use AND CARR key THEN MESS won EXIT ENDIF
			low: IF VERB xyzzy THEN GOTO study ENDIF
			study: IF VERB use THEN MESS won EXIT ENDIF other`,
		verdicts: "yes found",
		findings: []string{"dead-end at eat in hall: eat", "dead-rule at other in study", "unreachable-room at study in study"},
	}, {
		name: "the opening room may follow a title screen",
		game: `high: IF AT hall THEN GOTO tower ENDIF
			low: IF VERB xyzzy THEN GOTO study ENDIF
			study: IF VERB use THEN MESS won EXIT ENDIF`,
		verdicts: "yes none", walkthrough: "xyzzy, use",
	}, {
		name: "followed in the opening room when the win is guessed", guess: true,
		game: `low: IF VERB xyzzy THEN GOTO study ENDIF
			study: IF VERB use THEN MESS won EXIT ENDIF`,
		verdicts: "yes none", walkthrough: "xyzzy, use", goal: won,
	}, {
		name: "followed in the opening room after commands that stay there", after: "wait",
		game: `low: IF VERB xyzzy THEN GOTO study ENDIF
			study: IF VERB use THEN MESS won EXIT ENDIF`,
		verdicts: "yes none", walkthrough: "wait, xyzzy, use",
	}})
}

func TestIgnoredWords(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "an ignored verb loses nothing, and its rule is not dead", options: explorer.Options{Ignore: []string{"eat"}},
		game:     keyGame + "low: IF VERB eat AND CARR key THEN MESS hello TO key nowhere WAIT ENDIF",
		verdicts: "yes none", says: []string{`never types "eat"`},
	}, {
		name: "an ignored noun", options: explorer.Options{Ignore: []string{"coin"}},
		game:     keyGame + "coin in hall\nlow: IF VERB eat AND NOUN coin THEN TO key nowhere WAIT ENDIF",
		verdicts: "yes none",
	}, {
		name: "an ignored word that the win needs", options: explorer.Options{Ignore: []string{"use"}},
		game: keyGame, verdicts: "no found", findings: []string{"unwinnable-game at won"},
	}, {
		name: "no route has an ignored word", options: explorer.Options{Ignore: []string{"wait"}},
		game:     "hall: IF VERB use AND TURNGT 2 THEN MESS won EXIT ENDIF\nhall: IF VERB wait THEN WAIT ENDIF",
		verdicts: "yes none", walkthrough: "*, *, use",
	}})
}

func TestSavingRescuesNobody(t *testing.T) {
	behaviours := []behaviour{{
		name: "restart", game: pitGame + "low: IF VERB restart THEN MESS bye RESTART ENDIF",
		verdicts: "yes found", findings: pit, says: []string{`("restart") rescue nobody`},
	}, {
		name: "restart followed on request", game: pitGame + "low: IF VERB restart THEN RESTART ENDIF",
		options: explorer.Options{Follow: []string{"restart"}}, verdicts: "yes none",
	}, {
		name: "a restart that asks first",
		game: pitGame + `low: IF VERB restart THEN SET 1 WAIT ENDIF
			low: IF VERB pray AND SET? 1 THEN RESTART ENDIF`,
		verdicts: "yes found", findings: []string{"* at cellar in cellar: down"},
	}, {
		name: "a rule that saves on the way is followed",
		game: `hall = study
			high: IF AT study AND RES? 1 THEN SET 1 RAMSAVE ENDIF
			study: IF VERB use THEN MESS won EXIT ENDIF`,
		verdicts: "yes none",
	}}
	for _, kind := range []sketch{"", "RAM"} {
		behaviours = append(behaviours, behaviour{
			name: string(kind) + "SAVE and LOAD",
			game: pitGame + "low: IF VERB save THEN " + kind + "SAVE MESS saved WAIT ENDIF\n" +
				"low: IF VERB load THEN " + kind + "LOAD MESS loaded WAIT ENDIF",
			verdicts: "yes found", findings: pit, says: []string{`("save", "load") rescue nobody`},
		}, behaviour{
			name: string(kind) + "LOAD that tests the state",
			game: pitGame + "hall: IF VERB save THEN " + kind + "SAVE SET 1 WAIT ENDIF\n" +
				"low: IF VERB load AND SET? 1 THEN " + kind + "LOAD MESS loaded WAIT ENDIF",
			verdicts: "yes found", findings: pit,
		}, behaviour{
			name: string(kind) + "LOAD answered by a later rule",
			game: pitGame + "low: IF VERB load THEN " + kind + "LOAD ENDIF\n" +
				"low: IF VERB load THEN MESS loaded WAIT ENDIF",
			verdicts: "yes found", findings: pit,
		})
	}
	checkBehaviours(t, behaviours)
}

func TestRestartsAndQuitting(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "a death that restarts the game is an ending", game: keyGame +
			"study: IF VERB jump THEN MESS died RESTART ENDIF window",
		verdicts: "yes none",
		endings:  []string{"win at door: take key, north, use", "loss at window: north, jump", "quitting at quit: quit"},
	}, {
		name: "a death that restarts the game rescues nobody", game: pitGame +
			"cellar: IF VERB jump THEN MESS died RESTART ENDIF",
		verdicts: "yes found", findings: []string{"unwinnable-state at cellar in cellar: down"},
	}, {
		name:     "a restart after the win",
		game:     "hall = study\ntower\nstudy: IF VERB use THEN MESS won RESTART ENDIF door",
		verdicts: "yes none", findings: []string{"unreachable-room at tower in tower"},
		endings: []string{"win at door: north, use", "quitting at quit: quit"},
	}, {
		name: "quitting is no way out of a dead end", game: pitGame + "low: IF VERB pray THEN MESS bye EXIT ENDIF leave",
		verdicts: "yes found", findings: pit,
		endings: []string{"win at door: *", "quitting at leave: pray", "quitting at quit: quit"},
	}, {
		name: "a death by QUIT is not quitting", game: pitGame + "cellar: IF VERB jump THEN MESS died QUIT ENDIF well",
		verdicts: "yes found", findings: []string{"unwinnable-state at cellar in cellar: down"},
		endings: []string{"win at door: *", "loss at well: down, jump", "quitting at quit: quit"},
	}, {
		name: "a win by QUIT is not quitting", guess: true,
		game:     "key in hall\nlow: IF VERB use AND CARR key THEN MESS won QUIT ENDIF door",
		verdicts: "yes none", goal: won, endings: []string{"win at door: take key, use", "quitting at quit: quit"},
	}, {
		name: "a goal may be a way of quitting", game: "low: IF VERB pray THEN MESS won EXIT ENDIF",
		verdicts: "yes none", walkthrough: "pray",
	}})
}

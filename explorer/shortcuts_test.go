package explorer_test

import (
	"slices"
	"testing"

	"awstest/explorer"
)

// cellGame is won in the cellar, and the player goes there only with the key.
const cellGame sketch = `
	key in hall
	hall: IF VERB jump AND CARR key THEN GOTO cellar ENDIF
	cellar: IF VERB use AND CARR key THEN MESS won EXIT ENDIF door
	hall = study
`

func TestAShortcutCanBeATrap(t *testing.T) {
	const teleport = "low: IF VERB xyzzy THEN GOTO cellar ENDIF magic\n"
	checkBehaviours(t, []behaviour{{
		name: "it leaves the key behind", game: cellGame + teleport,
		verdicts: "yes none", states: "8", findings: []string{"shortcut-trap at magic in cellar: xyzzy"},
		says: []string{`after the shortcut "xyzzy"*"key"`},
	}, {
		name: "once followed it is a trap like any other", game: cellGame + teleport,
		options:  explorer.Options{Follow: []string{"xyzzy"}},
		verdicts: "yes found", findings: []string{"dead-end at magic in cellar: *xyzzy"},
	}, {
		name: "once ignored it is none", game: cellGame + teleport,
		options: explorer.Options{Ignore: []string{"xyzzy"}}, verdicts: "yes none",
	}, {
		name: "a trap that needs no shortcut is not reported twice",
		game: keyGame + `low: IF VERB xyzzy THEN GOTO study ENDIF
			low: IF VERB eat AND CARR key THEN TO key nowhere WAIT ENDIF eat`,
		verdicts: "yes found", findings: []string{"unwinnable-state at eat in hall: take key, eat"},
	}})
}

func TestAGameThatOnlyAShortcutWinsIsAnError(t *testing.T) {
	const game = `hall = study
		low: IF VERB xyzzy THEN GOTO tower ENDIF
		tower: IF VERB use THEN MESS won EXIT ENDIF`
	byEveryMethod(t, game, explorer.Options{Win: won}, func(t *testing.T, d *draft, result *explorer.Result) {
		if result.Winnable != explorer.No || !slices.Equal(result.WinsWith, []string{"xyzzy"}) {
			t.Errorf("winnable is %s, and the game is won with %q", result.Winnable, result.WinsWith)
		}
		if f := onlyError(t, d, result); !fits(`*cannot be won without "xyzzy"*--follow xyzzy`, f.Message) {
			t.Errorf("the error is: %s", f.Message)
		}
	})
}

func TestARoomBehindAnIgnoredWordIsNoError(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "a pit", game: pitGame, options: explorer.Options{Ignore: []string{"down"}},
		verdicts: "yes none", findings: []string{"unreachable-room at cellar in cellar"},
		says: []string{`is reached only*"down"`},
	}})
}

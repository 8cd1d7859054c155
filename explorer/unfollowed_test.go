package explorer_test

import (
	"testing"
)

func TestALoadByTheStoryGoesOn(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "a load that finds nothing lets play go on",
		game: keyGame + "high: IF TURNEQ 1 THEN LOAD ENDIF", verdicts: "yes none",
	}, {
		name: "a load with nothing saved hides no trap", game: pitGame + "high: IF AT cellar THEN RAMLOAD ENDIF",
		verdicts: "yes found", findings: pit,
	}})
}

func TestShortcutsAfterTheOpeningRoomIsLost(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "not followed in an opening room that was lost by a command", after: "pull",
		game: keyGame + `hall: IF VERB pull THEN SETCONN hall 1 0 WAIT ENDIF
			low: IF VERB xyzzy THEN GOTO study ENDIF`,
		verdicts: "no found", findings: []string{"unwinnable-game at won: pull", "dead-end at * in hall: pull"},
	}})
}

func TestWhatAShortcutPrintsIsAlive(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "a shortcut that prints", game: pitGame + "low: IF VERB xyzzy THEN DROPALL MESS hello GOTO hall ENDIF",
		verdicts: "yes found", findings: pit,
	}})
}

func TestAWinBeforeAShortcutCounts(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name:     "a win printed before a shortcut fires in the same turn",
		game:     "hall = study\nstudy: IF VERB xyzzy THEN MESS won ENDIF\nlow: IF VERB xyzzy THEN GOTO hall ENDIF",
		verdicts: "yes none", walkthrough: "north, xyzzy",
	}})
}

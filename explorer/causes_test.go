package explorer_test

import (
	"testing"

	"awstest/explorer"
)

func TestAClockIsOneCause(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "turn limit", game: keyGame + "high: IF TURNGT 40 THEN MESS died EXIT ENDIF clock",
		verdicts: "yes found", findings: []string{"unwinnable-state at clock *"},
	}})
}

func TestEachCauseIsFound(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "two rules that spend one counter are two findings",
		game: `hall = study
			hall: IF VERB push AND CTRLT 1 1 THEN INCR 1 WAIT ENDIF push
			hall: IF VERB pull AND CTRLT 1 1 THEN INCR 1 WAIT ENDIF pull
			study: IF VERB use AND CTREQ 1 0 THEN MESS won EXIT ENDIF`,
		verdicts: "yes found",
		findings: []string{"unwinnable-state at push in hall: push", "unwinnable-state at pull in hall: pull"},
	}, {
		name: "two rules that each lose two objects are two findings",
		game: `hall = study
			key in hall
			coin in hall
			hall: IF VERB burn THEN TO key nowhere TO coin nowhere WAIT ENDIF burn
			hall: IF VERB eat THEN TO key nowhere TO coin nowhere WAIT ENDIF eat
			study: IF VERB use AND CARR key AND CARR coin THEN MESS won EXIT ENDIF`,
		verdicts: "yes found",
		findings: []string{"unwinnable-state at burn in hall: burn", "unwinnable-state at eat in hall: eat"},
	}, {
		name: "two traps into one room are two findings",
		game: keyGame + `study: IF VERB jump THEN GOTO cellar ENDIF jump
			hall: IF VERB dig THEN GOTO cellar ENDIF dig`,
		verdicts: "yes found", findings: []string{"dead-end at jump in cellar: north, jump",
			"dead-end at dig in cellar: dig"},
	}})
}

func TestOneCauseIsOneFinding(t *testing.T) {
	checkBehaviours(t, []behaviour{{
		name: "one cause with many last commands is one finding",
		game: `hall = study
			key in hall
			coin in hall
			high: IF CTREQ 1 1 AND IN key nowhere THEN SET 1 ENDIF rust
			high: IF THEN DECR 1 ENDIF
			low: IF VERB eat AND CARR key THEN TO key nowhere CSET 1 4 WAIT ENDIF eat
			low: IF VERB pray AND IN key nowhere AND RES? 1 THEN TO key 1500 WAIT ENDIF
			low: IF VERB jump THEN MESS hello WAIT ENDIF
			study: IF VERB use AND CARR key THEN MESS won EXIT ENDIF`,
		verdicts: "yes found", findings: []string{"unwinnable-state at * in *: take key, eat, *"},
	}, {
		name: "a timer is blamed on the rule that starts it",
		game: `hall = study
			hall: IF VERB push AND RES? 1 THEN SET 1 CSET 126 4 WAIT ENDIF fuse
			study: IF VERB use AND CTRGT 126 0 THEN MESS won EXIT ENDIF`,
		verdicts: "yes found", findings: []string{"unwinnable-state at fuse in *: push, *"},
	}, {
		name: "a SWAP that loses the key is one finding, not one for each room",
		game: `hall = study
			key in hall
			study: IF VERB drop AND NOUN key AND CARR key THEN TO key cellar WAIT ENDIF well
			low: IF VERB eat AND CARR key THEN SWAP key coin WAIT ENDIF eat
			study: IF VERB use AND CARR key THEN MESS won EXIT ENDIF
			coin in nowhere`,
		verdicts: "yes found", findings: []string{"unwinnable-state at well *",
			"unwinnable-state at eat in hall: take key, eat", "unreachable-room *"},
	}})
}

func TestAnObjectInAnUnreachableRoomSaysSo(t *testing.T) {
	for _, f := range explore(t, (keyGame + "coin in tower").draft().open(t), explorer.Options{Win: won}).Findings {
		if f.Kind == "unreachable-object" && len(f.Within) != 1 {
			t.Errorf("%s is within %v", f.Message, f.Within)
		}
	}
}

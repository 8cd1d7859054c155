package engine_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"awstest/engine"
	"awstest/internal/randomgames"
)

// shed is a game of two rooms, with | between its lines. Its rules are lines 22 to 28.
const shed = `AWS|VERSIONE|3.0|0|7|7|0|Shed|awstest|2026||1||0|0|1|FALSE|0|0|CONDIZIONIHI|CONDIZIONILOW|` +
	`IF VERB 1 THEN NORD WAIT ENDIF|` +
	`IF VERB 2 THEN GET 1 WAIT ENDIF|` +
	`IF VERB 3 AND CARR 1 THEN MESS 1 EXIT ENDIF|` +
	`IF VERB 4 THEN CSET 1 RAND 1000 PRIN CTR 1 WAIT ENDIF|` +
	`IF VERB 5 THEN SAVE WAIT ENDIF|` +
	`IF VERB 6 THEN LOAD WAIT ENDIF|` +
	`IF VERB 7 AND PROB 50 THEN SET 3 WAIT ENDIF|` +
	`CONDIZIONILOCALI|DIZIONARIO|NORTH|1|VERBO|TAKE|2|VERBO|DIG|3|VERBO|ROLL|4|VERBO|` +
	`SAVE|5|VERBO|LOAD|6|VERBO|TOSS|7|VERBO|THEN|9|SEPARATORE|` +
	`LOCAZIONI|1|Dust.||Shed|2|0|0|0|0|0|0|0|0|0|2|Weeds.||Garden|0|1|0|0|0|0|0|0|0|0|` +
	`MESSAGGI|1|Gold & <silver>!|OGGETTI|1||old spade|0|0|1|FALSE|FALSE|FINEDATI|`

func TestALongPlaythroughAndItsCloneKeepTheirOwnTurns(t *testing.T) {
	const turns = 20_000
	p := played(t, openShed(t), engine.Setup{}, slices.Repeat([]string{"toss"}, turns)...)
	clone := typed(t, p.Clone(), "take")
	typed(t, p, "north")
	if got := clone.Transcript(); len(got) != turns+2 || got[turns].Input != "toss" || clone.Last().Input != "take" {
		t.Errorf("the clone has %d turns, and ends with %q", len(got), clone.Last().Input)
	}
}

func openShed(t *testing.T) *engine.Game {
	t.Helper()
	files := map[string]string{"shed.aws": strings.ReplaceAll(shed, "|", "\n")}
	game, err := engine.Open(randomgames.Game{Files: files, Main: "shed.aws"}.Write(t))
	must(t, err)
	return game
}

func played(t testing.TB, game *engine.Game, setup engine.Setup, lines ...string) *engine.Playthrough {
	t.Helper()
	p, err := game.Start(setup)
	must(t, err)
	return typed(t, p, lines...)
}

func typed(t testing.TB, p *engine.Playthrough, lines ...string) *engine.Playthrough {
	t.Helper()
	for _, line := range lines {
		_, err := p.Type(line)
		must(t, err)
	}
	return p
}

// stateOf returns the room, marker 3 and counter 1 of the shed game.
func stateOf(t *testing.T, p *engine.Playthrough) string {
	t.Helper()
	marker, err := p.Value("Marker", "3")
	must(t, err)
	counter, err := p.Value("counter", "1")
	must(t, err)
	return p.Last().Room.String() + " " + marker + " " + counter
}

func wantState(t *testing.T, p *engine.Playthrough, want string) {
	t.Helper()
	if got := stateOf(t, p); got != want {
		t.Errorf("the state is %q, want %q", got, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func TestSetup(t *testing.T) {
	game := openShed(t)
	p := played(t, game, engine.Setup{
		Win: "text:Gold", Room: "garden", Carrying: []string{"spade"},
		Settings: []engine.Setting{{Noun: "marker", Key: "3", Value: "SET"}, {Noun: "counter", Key: "1", Value: "-7"}},
	})
	if wantState(t, p, "2 set -7"); p.Won() || !strings.Contains(p.Last().Output, "Weeds.") {
		t.Errorf("the opening is %+v", p.Last())
	}
	if typed(t, p, "dig"); !p.Won() || !p.Ended() || p.Last().Ended != "exit" {
		t.Errorf("the last turn is %+v", p.Last())
	}
	if _, err := p.Type("dig"); !errors.Is(err, engine.ErrEnded) || len(p.Transcript()) != 2 {
		t.Errorf("typing after the end gave %v", err)
	}
	wantState(t, played(t, game, engine.Setup{Chance: engine.Always}, "toss"), "1 set 0")
	wantState(t, played(t, game, engine.Setup{Chance: engine.Never, Draws: []int{12}}, "roll", "toss"), "1 clear 12")
}

func TestBadSetups(t *testing.T) {
	game := openShed(t)
	for want, setup := range map[string]engine.Setup{
		`no room "attic"`:          {Room: "attic"},
		`no object "rake"`:         {Carrying: []string{"rake"}},
		"no message 2":             {Win: "message:2"},
		"write never or always":    {Chance: "often"},
		"no marker 129":            {Settings: []engine.Setting{{Noun: "marker", Key: "129", Value: "set"}}},
		`marker 3 cannot be "2"`:   {Settings: []engine.Setting{{Noun: "marker", Key: "3", Value: "2"}}},
		`counter 1 cannot be "on"`: {Settings: []engine.Setting{{Noun: "counter", Key: "1", Value: "on"}}},
	} {
		_, err := game.Start(setup)
		wantError(t, err, want)
	}
	_, err := played(t, game, engine.Setup{Draws: []int{0}}).Type("roll")
	wantError(t, err, "from 1 to 1000")
}

func TestTheSeedDecidesTheDraws(t *testing.T) {
	game := openShed(t)
	rolled := func(seed uint64) string { return stateOf(t, played(t, game, engine.Setup{Seed: seed}, "roll")) }
	if first, again, other := rolled(1), rolled(1), rolled(2); first != again || first == other {
		t.Errorf("the seeds 1, 1 and 2 gave %q, %q and %q", first, again, other)
	}
}

func TestACloneGoesOnIndependently(t *testing.T) {
	p := played(t, openShed(t), engine.Setup{Draws: []int{5, 6}}, "roll", "save")
	clone := typed(t, p.Clone(), "north", "roll", "save")
	wantState(t, typed(t, p, "roll"), "1 clear 6")
	wantState(t, typed(t, p, "load"), "1 clear 5")
	wantState(t, typed(t, clone, "load"), "2 clear 6")
	if own, other := p.Transcript()[3].Input, clone.Transcript()[3].Input; own != "roll" || other != "north" {
		t.Errorf("the third commands are %q and %q", own, other)
	}
}

func TestWhy(t *testing.T) {
	game := openShed(t)
	p := played(t, game, engine.Setup{Seed: 1}, "roll then dig")
	misses := slices.DeleteFunc(p.Why(), func(miss engine.Miss) bool { return !miss.Near })
	if len(misses) != 1 || misses[0].Source.Line != 24 || !strings.Contains(misses[0].Test, "CARR 1") ||
		!strings.Contains(misses[0].Test, "old spade") {
		t.Errorf("the near misses are %+v", misses)
	}
	unasked := played(t, game, engine.Setup{Seed: 1}, "roll then dig", "roll")
	wantState(t, typed(t, p, "roll"), stateOf(t, unasked))
}

func TestTrace(t *testing.T) {
	type line struct {
		Input, Ended *string
		Room         int
		Objects      map[string]int
	}
	p := played(t, openShed(t), engine.Setup{})
	check := func(want line, output string) {
		t.Helper()
		data, err := p.Trace()
		must(t, err)
		var got line
		must(t, json.Unmarshal(data, &got))
		if diff := cmp.Diff(want, got); diff != "" || !strings.Contains(string(data), output) ||
			strings.Contains(string(data), "\n") {
			t.Errorf("%s (-want +got):\n%s", data, diff)
		}
	}
	check(line{Room: 1, Objects: map[string]int{"1": 1}}, `{"input":null,`)
	typed(t, p, "take", "north then dig then take")
	last := line{Input: new("north then dig then take"), Ended: new("exit"), Room: 2, Objects: map[string]int{"1": 1500}}
	check(last, `Gold & <silver>!\n"`)
}

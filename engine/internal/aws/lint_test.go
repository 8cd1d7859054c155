package aws

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"awstest/internal/findings"
)

// In these games a rule's comment lists its findings, each as `[kind: part of the message]`.
// Also lists those that are not about a rule.
var lintCases = map[string]struct {
	sketch
	also []string
}{
	"undefined words": {sketch: sketch{words: "LAMP|40|VERBO|L'ORA|41|NOME", low: `
		IF VERB 52 THEN WAIT ENDIF [undefined-word: can never fire: no word in the dictionary is verb 52;]
		IF VERB 1 OR VERB 53 THEN WAIT ENDIF [undefined-word: alternatives never matches]
		IF ADVE 8 THEN WAIT ENDIF [undefined-word: "RED" is adjective 8]
		IF VERB 40 THEN WAIT ENDIF [undefined-word: is hidden by the entry]
		IF NO2EQ 41 THEN WAIT ENDIF [undefined-word: cannot be typed]
		IF VERB 0 AND NO1LT 77 THEN WAIT ENDIF`},
		also: []string{`duplicate-word: "LAMP" never means verb 40`, "malformed-word: apostrophes"}},
	"undefined things": {sketch: sketch{objects: "5||ghost|0|0|66|TRUE|FALSE", low: `
		IF AT 7 THEN TO 1 7 ENDIF [undefined-room: no room 7]
		IF VERB 1 THEN GOTO 0 ENDIF [undefined-room: GOTO 0]
		IF ROOMLT 77 AND IN 1 0 THEN TO 2 1600 UNWEAR 2 WEAR 2 SETCONN 1 3 -1 ENDIF
		IF VERB 2 THEN PRIN OBJLOC 8 ENDIF [undefined-object: uses the first in the file, "lamp"] [aws2c-miscompiles: PRIN]
		IF VERB 3 THEN MESS 8 MESS 1036 MESS NO1 ENDIF [undefined-message: no message 8]
		IF CONNEQ 1 11 2 THEN WAIT ENDIF [undefined-direction: no direction 11]`,
		local: `9: IF THEN WAIT ENDIF [undefined-room: belongs to room 9]`},
		also: []string{`undefined-room: "ghost" starts in room 66`}},
	"undefined start": {sketch: sketch{start: 8}, also: []string{"undefined-room: starts in room 8"}},
	"exits that are only listed": {sketch: sketch{
		rooms: "4|||Porch|-1|44|0|0|0|0|0|0|0|0",
		low:   "IF VERB 4 OR VERB 0 AND NOUN 20 THEN NORD WAIT ENDIF\nIF VERB 4 OR VERB 0 AND NOUN 21 THEN SUD WAIT ENDIF",
		local: "4: IF NOUN 20 THEN OKAY ENDIF\n4: IF VERB 3 THEN OKAY ENDIF"},
		also: []string{"undefined-room: south from Porch leads to room 44"}},
	"hidden rules": {sketch: sketch{low: `
		IF VERB 1 OR VERB 2 THEN OKAY ENDIF
		IF VERB 2 AND NOUN 1 THEN OKAY ENDIF [hidden-rule: line 22 (IF VERB 1 OR VERB 2) always answers first; move]
		IF VERB 3 AND NO1LT 5 AND AVAI 1 THEN WAIT ENDIF
		IF NOUN 2 AND CARR 1 AND VERB 3 THEN WAIT ENDIF [hidden-rule: line 24]
		IF VERB 3 AND NOUN 0 AND CARR 1 THEN WAIT ENDIF
		IF VERB 3 AND NOUN 2 AND ISWEARING 1 THEN WAIT ENDIF
		IF AT 2 AND VERB 6 THEN WAIT ENDIF [hidden-rule: remove one of them]
		IF VERB 6 THEN WAIT ENDIF`,
		local: "2: IF VERB 6 THEN WAIT ENDIF"}},
	"rules that are not hidden": {sketch: sketch{high: "IF VERB 6 THEN EXIT ENDIF", low: `
		IF VERB 1 THEN GET 1 ENDIF
		IF VERB 1 THEN WAIT ENDIF
		IF VERB 2 AND PROB 50 THEN WAIT ENDIF
		IF VERB 2 AND PROB 50 THEN WAIT ENDIF
		IF VERB 3 AND SET? 1 THEN WAIT ENDIF
		IF VERB 3 THEN SET 1 ENDIF
		IF VERB 3 AND SET? 1 THEN WAIT ENDIF
		IF VERB 6 THEN WAIT ENDIF`,
		local: "1: IF VERB 6 THEN WAIT ENDIF\n2: IF VERB 6 THEN WAIT ENDIF"}},
	"contradictions": {sketch: sketch{low: `
		IF NOUN 1 AND NOUN 2 THEN WAIT ENDIF [impossible-condition: use NO2EQ]
		IF SET? 1 AND RES? 1 THEN SET 1 ENDIF [impossible-condition: cannot all be true]
		IF HERE 1 AND CARR 1 THEN WAIT ENDIF [impossible-condition: cannot all be true]
		IF PROB 5 AND PROB 6 AND HERE 1 AND IN 1 2 THEN WAIT ENDIF`,
		local: "1: IF AT 2 THEN WAIT ENDIF [impossible-condition: belongs to room 1]"}},
	"markers and counters": {sketch: sketch{low: `
		IF SET? 1 THEN RESE 1 ENDIF [marker-never-set: marker 1 is tested here (also at line 23)]
		IF RES? 1 AND RES? 2 AND SET? 121 THEN SET 2 ENDIF
		IF CTRGT 3 0 AND CTRGT 126 0 THEN WAIT ENDIF [counter-never-changed: counter 3]`}},
	"computed markers": {sketch: sketch{low: "IF RES? 1 THEN SET NO1 ENDIF"}},
	"rules that wait in vain": {sketch: sketch{objects: "5||ghost|0|0|0|FALSE|FALSE|6||coin|0|0|0|FALSE|FALSE", low: `
		IF VERB 1 AND AVAI 5 THEN SET 1 TO 5 0 ENDIF [never-true: "ghost" is always nowhere, and no other rule changes that]
		IF VERB 2 AND SET? 1 THEN INCR 1 ENDIF ` +
		`[never-true: marker 1 is always clear, and the rules that would change that never fire either (line 22)]
		IF EQU? 1 2 OR CTRGT 1 5 THEN LF ENDIF [never-true: counter 1 is always 0]
		IF EQU? 126 0 THEN CSET 126 9 ENDIF [never-true: always below 0]
		IF VERB 3 AND SET? 2 THEN LF ENDIF [marker-never-set: marker 2]
		IF VERB 4 AND SET? 2 THEN LF ENDIF [never-true: marker 2 is always clear]
		IF VERB 5 AND SET? 3 AND HERE 6 AND CTRLT 127 0 THEN LF ENDIF
		IF VERB 6 AND NOTAVAI 5 AND CARR 1 THEN SET 3 SWAP 1 6 ENDIF
		IF SET? 1 OR VERB 1 THEN LF ENDIF`}},
	"wrong objects": {sketch: sketch{low: `
		IF VERB 2 AND NOUN 2 AND AVAI 2 THEN DROP 1 ENDIF [wrong-object: tests "hat" (object 2), but DROP 1 acts on "lamp"]
		IF VERB 5 AND NOUN 2 AND CARR 1 THEN TO 2 0 ENDIF [wrong-object: works wherever it is]
		IF VERB 5 AND NOUN 4 AND CARR 1 THEN TO 4 0 ENDIF
		IF VERB 1 AND NOUN 2 AND CARR 1 THEN GET 2 ENDIF
		IF VERB 1 AND NOUN 4 AND HERE 4 THEN BRIN 1 GET 1 ENDIF
		IF VERB 6 AND NOUN 2 AND CARR 2 THEN DROP 2 GET 1 ENDIF`}},
	"exits that cannot be typed": {sketch: sketch{
		rooms:    "4|||Porch|0|0|1|1|0|0|1|0|0|0",
		messages: "1023|east|1024|West,|1027|northeast|1028|northwest", words: "WEST|23|NOME|NORTHEAST|24|NOME",
		low: "IF NOUN 23 THEN OVEST ENDIF"},
		also: []string{`untypeable-exit: Porch lists the exit "east", but the dictionary lacks`,
			`untypeable-exit: "northeast", but no rule answers`}},
	"lost tokens": {sketch: sketch{low: `
		IF VERB 1 THEN MESS 1wait ENDIF [lost-token: "WAIT" is lost]
		IF VERB 2 THEN ENDIF MESS 1 ENDIF [lost-token: the first ENDIF]
		IF VERB 3 THEN GOTO 2 Password [missing-endif: at "Password]
		IF VERB 4 THEN GOTO 2 MESS 1 ENDIF [lost-action: MESS 1 never happens, because GOTO]
		IF VERB 5 THEN GOTO 2 WAIT ENDIF look around`}},
	"dictionary": {sketch: sketch{words: "12|NOME|HAT|2|NOME|cap|2|NOME|NOME|13|NOME|SEPARATORE"},
		also: []string{"malformed-word: code 12 and a type but no word", "duplicate-word: repeats",
			"malformed-word: capitals", "malformed-word: belongs to none"}},
	"numbers": {sketch: sketch{rooms: "2|||Twin|0|0|0|0|0|0|0|0|0|0|1500|||Bag|0|0|0|0|0|0|0|0|0|0", messages: "2|again",
		objects: "4||twin|0|0|0|TRUE|FALSE"},
		also: []string{"duplicate-number: room 2", "duplicate-number: message 2", "duplicate-number: object 4",
			"reserved-number: 1500"}},
	"dropped for good": {sketch: sketch{low: `
		IF VERB 5 AND HERE 1 THEN TO 2 1500 TO 4 1500 ENDIF
		IF VERB 1 AND NO1GT 2 AND NO1LT 5 THEN GET NO1 OKAY ENDIF
		IF VERB 2 THEN DROP NO1 OKAY ENDIF [dropped-for-good: "hat"] [dropped-for-good: "statue"]`}},
	"not dropped for good": {sketch: sketch{low: `
		IF VERB 5 AND HERE 1 THEN TO 2 1500 TO 4 1500 ENDIF
		IF VERB 1 AND HERE 2 THEN TO 2 1500 OKAY ENDIF
		IF VERB 2 AND NOUN 4 AND AVAI 4 THEN OKAY ENDIF
		IF VERB 2 THEN DROP NO1 OKAY ENDIF
		IF AT 3 THEN DROPALL GOTO 1 ENDIF`}},
	"wrong totals": {sketch: sketch{maxWeight: 51, objects: "5||lit lamp|2|0|0|FALSE|FALSE|6||coat|3|0|1|FALSE|TRUE", low: `
		IF VERB 5 AND CARR 1 THEN TO 1 0 ENDIF ` +
		`[wrong-total: TO 1 0 takes "lamp" from the player but leaves its weight in counter 120]
		IF VERB 5 AND AVAI 3 THEN BRIN 3 ENDIF [wrong-total: BRIN 3 takes "anvil"]
		IF VERB 5 AND NOUN 3 THEN TO 3 0 ENDIF [wrong-total: TO 3 0]
		IF VERB 5 AND CARR NO1 THEN TO NO1 2 ENDIF [wrong-total: TO NO1 2 takes "anvil"]
		IF VERB 6 AND CARR 1 THEN SWAP 1 3 ENDIF [wrong-total: gives "anvil"] [aws2c-miscompiles: total negative]
		IF VERB 6 THEN WEAR 6 UNWEAR 6 ENDIF [wrong-total: from the floor] [not-as-described: WEAR]
		IF VERB 6 AND CARR 1 THEN SWAP 1 5 ENDIF
		IF VERB 6 AND CARR 1 THEN DROP 1 TO 1 0 ENDIF
		IF VERB 6 AND CARR 1 THEN TO 1 0 DECR 120 DECR 120 ENDIF
		IF VERB 6 AND HERE 3 THEN TO 3 0 BRIN 5 ENDIF
		IF VERB 2 THEN DROP NO1 ENDIF
		IF VERB 1 THEN GET NO1 ENDIF`}},
	"totals that never reach the limit": {sketch: sketch{maxWeight: 52, low: `
		IF VERB 5 AND CARR 1 THEN TO 1 0 ENDIF
		IF VERB 1 THEN GET NO1 ENDIF`}},
	"refused by aws2c": {sketch: sketch{low: `
		IF ISCARRSOME THEN SUDEST ENDIF [aws2c-refuses: ISCARRSOME] [aws2c-refuses: SUDEST]
		IF EQU? 126 RAND 4 THEN CLS CLS ENDIF [aws2c-refuses: RAND] [aws2c-refuses: CLS]
		IF VERB 1 OR AT 2 THEN LF ENDIF [aws2c-refuses: VERB followed by OR AT]
		IF NOUN 1 OR NO2EQ 1 THEN LF ENDIF [aws2c-refuses: NOUN followed by OR NO2EQ]`,
		local: "1: IF THEN ENDIF\n2: IF THEN ENDIF\n1: IF THEN ENDIF [aws2c-refuses: separate runs]\n1: IF THEN ENDIF"}},
	"miscompiled by aws2c": {sketch: sketch{low: `
		IF VERB 1 OR VERB 2 OR VERB 3 AND NOUN 1 THEN LF ENDIF [aws2c-miscompiles: on VERB 1 OR VERB 2 without NOUN 1]
		IF AT 2 OR VERB 3 AND ACTOR 30 THEN LF ENDIF [aws2c-miscompiles: on AT 2 without ACTOR 30]
		IF VERB 1 AND AVAI 1 OR AVAI 2 THEN LF ENDIF [not-as-described: OR binds tighter]
		IF VERB 1 OR VBNOEQ 0 AND NOUN 1 THEN LF ENDIF
		IF VERB 1 AND NOUN 1 OR NOUN 2 THEN LF ENDIF
		IF NOUN 1 AND VERB 1 OR VERB 2 OR VERB 3 THEN LF ENDIF
		IF ISMOVABLE 1 AND ISNOTMOVABLE 4 THEN LF ENDIF [aws2c-miscompiles: swaps]
		IF ISNOTWEARABLE 1 THEN MESS ADJENO ENDIF [aws2c-miscompiles: never true] [aws2c-miscompiles: gives the adverb]
		IF THEN GETALL RAMSAVE RAMLOAD ENDIF ` +
		`[aws2c-miscompiles: GETALL] [aws2c-miscompiles: RAMSAVE] [aws2c-miscompiles: RAMLOAD]
		IF AVAI 258 THEN LF ENDIF [aws2c-miscompiles: down to object 2] [undefined-object: 258]
		IF VERB 5 THEN TO 3 1500 DROP 3 GET 3 ENDIF [aws2c-miscompiles: total negative]
		IF VERB 6 THEN RESE 121 NORD ENDIF [aws2c-miscompiles: brings darkness]`}},
	"moves refused in the dark": {sketch: sketch{low: `
		IF VERB 4 AND RES? 121 THEN OKAY ENDIF
		IF VERB 4 THEN RESE 121 NORD ENDIF`}},
	"not as described": {sketch: sketch{messages: "1013|dark", low: `
		IF VERB 1 THEN CSET 128 5 ENDIF [not-as-described: counter 128]
		IF CTRGT 119 2 THEN TO 2 1500 ENDIF [not-as-described: counters 119]
		IF VERB 2 AND CARR 2 THEN WEAR 2 ENDIF
		IF VERB 3 THEN WEAR 2 ENDIF [not-as-described: lying in the room]
		IF VERB 4 THEN RESE 121 ENDIF [not-as-described: message 1013]`}},
}

func TestLint(t *testing.T) {
	for name, c := range lintCases {
		t.Run(name, func(t *testing.T) {
			g := mustLoad(t, c.String())
			found := g.Lint()
			for _, r := range g.rules {
				for _, want := range strings.Split(r.comment, "[")[1:] {
					found = expect(t, found, r.line, strings.TrimSuffix(strings.TrimSpace(want), "]"))
				}
			}
			for _, want := range c.also {
				found = expect(t, found, 0, want)
			}
			for _, f := range found {
				t.Errorf("unexpected at line %d: %s: %s", f.Line, f.Kind, f.Message)
			}
		})
	}
}

// expect takes from a list the finding that `kind: part of the message` describes, at a line or, for 0, anywhere.
func expect(t *testing.T, found []findings.Finding, line int, want string) []findings.Finding {
	t.Helper()
	kind, part, _ := strings.Cut(want, ": ")
	i := slices.IndexFunc(found, func(f findings.Finding) bool {
		return f.Kind == kind && strings.Contains(f.Message, part) && (line == 0 || f.Line == line)
	})
	if i < 0 {
		t.Errorf("missing at line %d: %s", line, want)
		return found
	}
	return slices.Delete(found, i, i+1)
}

func TestLintMissingStockMessage(t *testing.T) {
	source := strings.Replace(sketch{low: "IF VERB 1 THEN OKAY ENDIF"}.String(), "1000\nOkay\n", "", 1)
	if rest := expect(t, mustLoad(t, source).Lint(), 0,
		"undefined-message: message 1000, which the engine prints for OKAY"); len(rest) > 0 {
		t.Errorf("unexpected: %v", rest)
	}
}

func TestLintIDsSurviveMovedLines(t *testing.T) {
	for name, c := range lintCases {
		moved := c.sketch
		moved.high = "IF THEN ENDIF\n" + moved.high
		ids := func(s sketch) (ids []string) {
			for _, f := range mustLoad(t, s.String()).Lint() {
				ids = append(ids, f.ID)
			}
			return ids
		}
		if before, after := ids(c.sketch), ids(moved); !slices.Equal(before, after) {
			t.Errorf("%s: ids went from %v to %v", name, before, after)
		}
	}
}

func TestOwnGameIsClean(t *testing.T) {
	g := mustLoad(t, observatory(t))
	if found := g.Lint(); len(found) > 0 || len(g.world.Assumptions) > 0 {
		t.Errorf("got %v and %v", found, g.world.Assumptions)
	}
}

// BenchmarkLint shows how reading and linting grow with a game's size.
func BenchmarkLint(b *testing.B) {
	for _, size := range []int{1000, 10000} {
		var words, rooms, objects, low, local strings.Builder
		for i := 2000; i < 2000+size; i++ {
			fmt.Fprintf(&words, "W%d|%[1]d|NOME|", i)
			fmt.Fprintf(&rooms, "%d|A room.||Room|%d|0|0|0|0|0|0|0|0|0|", i, i+1)
			fmt.Fprintf(&objects, "%d||thing %[1]d|0|0|%[1]d|FALSE|FALSE|", i)
			fmt.Fprintf(&low, "IF VERB 2 AND NOUN %d AND CARR %[1]d THEN DROP %[1]d OKAY ENDIF\n"+
				"IF HERE %[1]d AND SET? 1 THEN GET %[1]d WAIT ENDIF\n", i)
			fmt.Fprintf(&local, "%d: IF VERB 3 AND NOUN %[1]d THEN SET 1 TO %[1]d 1500 ENDIF\n", i)
		}
		source := sketch{
			words: words.String(), rooms: rooms.String(),
			objects: objects.String(), low: low.String(), local: local.String(),
		}.String()
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				mustLoad(b, source).Lint()
			}
		})
	}
}

package aws

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"awstest/engine/internal/playtest"
	"awstest/internal/machine"
)

// sketch is a small game: some rules, and whatever they need beyond a fixed house.
// Rules go one to a line, and a local one starts with its room and a colon.
// Words, rooms, messages and objects are records as in a file, with | between their lines.
type sketch struct {
	high, low, local                string
	words, rooms, messages, objects string
	start, maxWeight, maxSize       int
}

const (
	houseWords = `TAKE|1|VERBO|DROP|2|VERBO|EXAMINE|3|VERBO|GO|4|VERBO|PUSH|5|VERBO|PULL|6|VERBO|` +
		`LAMP|1|NOME|HAT|2|NOME|ANVIL|3|NOME|STATUE|4|NOME|DOOR|9|NOME|NORTH|20|NOME|SOUTH|21|NOME|` +
		`GENTLY|7|AVVERBIO|RED|8|AGGETTIVO|BOB|30|ATTORE|THEN|99|SEPARATORE`
	houseRooms = `1|A hall.||Hall|2|0|0|0|0|3|0|0|0|0|` +
		`2|A study.||Study|0|1|0|0|0|0|0|0|0|0|` +
		`3|A cellar.||Cellar|0|0|0|0|1|0|0|0|0|0`
	houseMessages = `1|one|2|two|1000|Okay|1003|heavy|1004|big|1005|fixed|1006|not here|` +
		`1007|not held|1008|no way|1009|what?|1010|cannot|` +
		`1012|ready|1018|worn|1019|on already|1020|Exits: |1021|n|1022|s|1025|u|1026|d|1031|Here:|1032|Held:|1033|nothing`
	houseObjects = `1||lamp|2|1|1|FALSE|FALSE|2||hat|0|0|1|FALSE|TRUE|3||anvil|50|9|2|FALSE|FALSE|4||statue|0|0|1|TRUE|FALSE`
)

func (s sketch) String() string {
	lines := strings.Split(fmt.Sprintf("AWS|VERSIONE|3.0|0|7|7|0|House|Author|Today|About|1|Font|12|0|%d|FALSE|%d|%d",
		cmp.Or(s.start, 1), s.maxWeight, s.maxSize), "|")
	for _, section := range [][2]string{{"CONDIZIONIHI", s.high}, {"CONDIZIONILOW", s.low}, {"CONDIZIONILOCALI", s.local}} {
		lines = append(lines, section[0])
		for line := range strings.Lines(strings.TrimSpace(section[1])) {
			if room, rule, _ := strings.Cut(strings.TrimSpace(line), ": "); section[0] == "CONDIZIONILOCALI" {
				lines, line = append(lines, room), rule
			}
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	for _, section := range [][3]string{
		{"DIZIONARIO", houseWords, s.words}, {"LOCAZIONI", houseRooms, s.rooms}, {"MESSAGGI", houseMessages,
			s.messages}, {"OGGETTI", houseObjects, s.objects},
	} {
		lines = append(lines, strings.Split(strings.TrimSuffix(strings.Join(section[:], "|"), "|"), "|")...)
	}
	return strings.Join(lines, "\n") + "\nFINEDATI\n"
}

func mustLoad(t testing.TB, source string) *game {
	t.Helper()
	loaded, err := load("house.aws", []byte(source), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return loaded.(*game)
}

// player adds what is particular to AWS.
type player struct{ *playtest.Player }

func newPlayer(g machine.Game, detail machine.Detail, draws ...int) *player {
	return &player{playtest.Start(g, detail, draws...)}
}

func (s sketch) play(t testing.TB, draws ...int) *player {
	t.Helper()
	return newPlayer(mustLoad(t, s.String()), machine.WithText, draws...)
}

// reply is what Type returns, without the prompt that follows it.
func (p *player) reply(line string) string {
	return strings.TrimSuffix(strings.TrimSuffix(p.Type(line), "ready\n"), "\n")
}

// warnings returns where the last line would have gone differently in aws2c's build.
func (p *player) warnings() []string {
	warnings := append([]string(nil), p.Row.Log.Warnings...)
	for _, id := range p.Row.Log.Rules {
		if differs := p.Game.World().Rules[id].Differs; differs != "" {
			warnings = append(warnings, differs)
		}
	}
	return warnings
}

package aws

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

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
	houseMessages = `1|one|2|two|1000|Okay|1003|heavy|1004|big|1005|fixed|1006|not here|1007|not held|1008|no way|1009|what?|1010|cannot|` +
		`1012|ready|1018|worn|1019|on already|1020|Exits: |1021|n|1022|s|1025|u|1026|d|1031|Here:|1032|Held:|1033|nothing`
	houseObjects = `1||lamp|2|1|1|FALSE|FALSE|2||hat|0|0|1|FALSE|TRUE|3||anvil|50|9|2|FALSE|FALSE|4||statue|0|0|1|TRUE|FALSE`
)

func (s sketch) String() string {
	lines := strings.Split(fmt.Sprintf("AWS|VERSIONE|3.0|0|7|7|0|House|Author|Today|About|1|Font|12|0|%d|FALSE|%d|%d", cmp.Or(s.start, 1), s.maxWeight, s.maxSize), "|")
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
		{"DIZIONARIO", houseWords, s.words}, {"LOCAZIONI", houseRooms, s.rooms}, {"MESSAGGI", houseMessages, s.messages}, {"OGGETTI", houseObjects, s.objects},
	} {
		lines = append(lines, strings.Split(strings.TrimSuffix(strings.Join(section[:], "|"), "|"), "|")...)
	}
	return strings.Join(lines, "\n") + "\nFINEDATI\n"
}

func mustLoad(t testing.TB, source string) *game {
	t.Helper()
	loaded, err := load("house.aws", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return loaded.(*game)
}

// player plays a game on a row, and keeps its saves in memory.
type player struct {
	game  machine.Game
	row   *machine.Row
	at    machine.Point
	saves map[string]machine.Saved
}

func newPlayer(g machine.Game, detail machine.Detail, draws ...int) *player {
	p := &player{game: g, row: machine.NewRow(g.World()), saves: map[string]machine.Saved{}}
	p.row.Detail, p.row.Store, p.row.Dice = detail, p, machine.Dice{Given: draws, Seed: 1}
	p.at = p.row.Run(g, g.Start(p.row, g.World().First))
	return p
}

func (s sketch) play(t testing.TB, draws ...int) *player {
	t.Helper()
	return newPlayer(mustLoad(t, s.String()), machine.WithText, draws...)
}

// say types a line, and returns what the game printed.
func (p *player) say(line string) string {
	p.row.Begin()
	phrases := p.game.Split(line)
	for i := 0; i < len(phrases) && p.at.Waiting(); i++ {
		p.at = p.row.Answer(p.game, p.at, phrases[i], i+1 < len(phrases))
	}
	return string(p.row.Log.Output)
}

// reply is what say prints, without the prompt that follows it.
func (p *player) reply(line string) string {
	return strings.TrimSuffix(strings.TrimSuffix(p.say(line), "ready\n"), "\n")
}

// warnings returns where the last line would have gone differently in aws2c's build.
func (p *player) warnings() []string {
	warnings := append([]string(nil), p.row.Log.Warnings...)
	for _, id := range p.row.Log.Rules {
		if differs := p.game.World().Rules[id].Differs; differs != "" {
			warnings = append(warnings, differs)
		}
	}
	return warnings
}

func (p *player) Save(_ *machine.World, name string, saved machine.Saved) error {
	p.saves[name] = saved
	return nil
}

func (p *player) Load(_ *machine.World, name string) (machine.Saved, error) {
	saved, ok := p.saves[name]
	if !ok {
		return saved, machine.ErrNoSave
	}
	return saved, nil
}

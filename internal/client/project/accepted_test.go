package project

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"testing"

	"awstest/engine"
	"awstest/internal/findings"
)

func cover(room int, subject string) findings.Cover {
	if room == 0 {
		return findings.Cover{Subject: subject}
	}
	return findings.Cover{Room: findings.NumberedRoom(room), Subject: subject}
}

func trap(covers ...findings.Cover) engine.Finding {
	return engine.Finding{ID: "dead-end-1", Aliases: []string{"dead-end-old"}, Message: "stuck", Covers: covers}
}

func accepting(t *testing.T, entries string) *Game {
	t.Helper()
	games, err := parse(Name, "version: 1\ngames: {a.aws: {accept: ["+entries+"]}}\n")
	if err != nil {
		t.Fatal(err)
	}
	return games[0]
}

func TestAFindingIsAcceptedWhenEveryCoverIs(t *testing.T) {
	twoRooms := trap(cover(1, "key"), cover(2, "lamp"))
	for _, test := range []struct {
		entries string
		finding engine.Finding
		want    bool
	}{
		{"dead-end-1", twoRooms, true},
		{"dead-end-old", twoRooms, true},
		{"dead-end-2", twoRooms, false},
		{"dead-end-2", trap(), false},
		{"{id: dead-end-1, rooms: 9}", trap(), true},
		{"{id: dead-end-1, rooms: [1]}", twoRooms, false},
		{"{id: dead-end-1, rooms: [1, 2]}", twoRooms, true},
		{"{id: dead-end-1, rooms: [1, 2], for: key}", twoRooms, false},
		{"{id: dead-end-1, rooms: 1}, {id: dead-end-old, for: lamp}", twoRooms, true},
		{"{id: dead-end-1, rooms: 1, for: lamp}, {id: dead-end-1, rooms: 2, for: key}", twoRooms, false},
		{"{id: dead-end-1, for: key}", trap(cover(1, "")), false},
		{"{id: dead-end-1, rooms: 1}", trap(cover(0, "key")), false},
	} {
		game, list := accepting(t, test.entries), []engine.Finding{test.finding}
		game.Mark(list)
		if game.Accepts(test.finding) != test.want || list[0].Accepted != test.want {
			t.Errorf("%s: accepting %v should be %v", test.entries, test.finding.Covers, test.want)
		}
	}
}

func TestNotesSayWhatIsNewAndKnowAliases(t *testing.T) {
	game := accepting(t, "{id: dead-end-old, rooms: 1, for: key}")
	list := []engine.Finding{trap(cover(1, "key"), cover(1, "lamp"), cover(2, "key"), cover(3, "key"))}
	same(t, game.AcceptedInPart(list), []string{Name + ":2: dead-end-1 is accepted only in part: " +
		"it is new in room 1 for lamp, and in rooms 2, 3 for key; fix that, or run awstest accept again"})
	same(t, game.AcceptedInPart([]engine.Finding{trap(cover(1, "key"))}), nil)
	same(t, game.Stale(list, findings.DeadEnd), nil)
}

func TestAcceptWritesOnlyWhatIsNew(t *testing.T) {
	const before = "version: 1\ngames:\n  a.aws:\n    accept:\n      - {id: dead-end-1, rooms: [1]}\n"
	enter(t, before, "a.aws")
	found := trap(cover(1, "key"), cover(2, "key"), cover(3, `"lamp", lit`), cover(4, "key"))
	for range 2 {
		if _, err := settingsOf(t, "a.aws").Accept([]engine.Finding{found}, ""); err != nil {
			t.Fatal(err)
		}
		same(t, read(t, Name), before+`      - id: dead-end-1 # stuck
        rooms: [2, 4]
        for: [key]
      - id: dead-end-1 # stuck
        rooms: [3]
        for: ['"lamp", lit']
`)
	}
}

// A cover without a room or a subject stands for any, so accepting it accepts those that have one.
func TestEntriesAcceptTheirCoversAndNoOthers(t *testing.T) {
	var all []findings.Cover
	for room := range 4 {
		all = append(all, cover(room, ""), cover(room, "key"), cover(room, "lamp"))
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		found := all[:1+random.IntN(5)]
		entries := entriesFor(found)
		for _, c := range all {
			want := slices.ContainsFunc(found, func(f findings.Cover) bool {
				return (f.Room == c.Room || f.Room.String() == "") && (f.Subject == c.Subject || f.Subject == "")
			})
			if slices.ContainsFunc(entries, func(e entry) bool { return e.covers(c) }) != want {
				t.Fatalf("%v gives %v, for which covering %v should be %v", found, entries, c, want)
			}
		}
	}
}

func TestAcceptsAtOnceLoseNothing(t *testing.T) {
	const count = 8
	enter(t, "", "a.aws")
	game := settingsOf(t, "a.aws")
	var group sync.WaitGroup
	for i := range count {
		group.Go(func() {
			if _, err := game.Accept([]engine.Finding{{ID: fmt.Sprint("dead-rule-", i)}, trap()}, ""); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	same(t, len(settingsOf(t, "a.aws").accepted), count+1)
	left, _ := os.ReadDir(".")
	same(t, len(left), 2)
}

func TestABackslashIsPartOfANameOrSeparatesFolders(t *testing.T) {
	enter(t, "version: 1\ngames:\n  part\\b.aws: {win: room:1}\n", `a\b.aws`, "part/b.aws")
	if _, err := settingsOf(t, `a\b.aws`).Accept([]engine.Finding{trap()}, ""); err != nil {
		t.Fatal(err)
	}
	same(t, settingsOf(t, `a\b.aws`).Accepts(trap()), true)
	same(t, settingsOf(t, "part/b.aws").Win, "room:1")
}

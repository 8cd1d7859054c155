package machine

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

var house = &World{
	Format: "Toy",
	Rooms: []Room{
		{Number: 1, Title: "Hotel room"}, {Number: 2, Title: "Hotel"}, {Number: 3, Title: "1"},
		{Number: 4, Title: "Maze"}, {Number: 5, Title: "Maze"}, {Number: 6, Name: "tower", Title: "Città  vecchia"},
	},
	Objects: []Object{{ID: "10", Name: "brass key"}, {ID: "20", Name: "iron key"}, {ID: "30", Name: "Key ring"},
		{ID: "40", Name: "object lesson"}},
	Texts: []Text{
		{ID: "62", Content: "You have\n  won!"}, {ID: "63", Content: "You have died."}, {ID: "1031", Kind: Layout,
			Content: "You see:"},
	},
	Variables: []Variable{{Name: "unnamed"}, {Noun: "marker", Key: "5"}, {Noun: "status", Key: "Door"}},
}

// checkAnswers requires each name to give an exact answer, or an error that contains it.
func checkAnswers[T any](t *testing.T, find func(string) (T, error), answers map[string]string) {
	t.Helper()
	for name, want := range answers {
		if got, err := find(name); err == nil && fmt.Sprint(got) != want ||
			err != nil && (len(want) < 6 || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q gave %v with the error %v, want %q", name, got, err, want)
		}
	}
}

func TestFindRoom(t *testing.T) {
	checkAnswers(t, func(name string) (int32, error) {
		room, err := house.FindRoom(name)
		if err != nil {
			return 0, err
		}
		return room.Number, nil
	}, map[string]string{
		"1": "1", "hotel": "2", "HOTEL   ROOM": "1", "room": "1", "tower": "6", "CITTÀ vecchia": "6",
		"maze": "could be room 4 (Maze) or room 5 (Maze)", "otel": "ambiguous",
		"attic": `no room "attic"`, "": "no room", "9": "no room",
	})
}

func TestANumberIsNoPartOfAName(t *testing.T) {
	hotel := &World{Rooms: []Room{{Number: 1, Title: "Room 101"}}}
	if room, err := hotel.FindRoom("10"); err == nil {
		t.Errorf("room 10 is taken to be %q", room.Title)
	}
	if _, err := hotel.FindRoom("Room 101"); err != nil {
		t.Error(err)
	}
}

func TestFindObject(t *testing.T) {
	checkAnswers(t, house.FindObject, map[string]string{
		"object 20": "1", "Brass Key": "0", "ring": "2", "object lesson": "3", "key": "ambiguous", "object 99": "no object",
	})
}

func TestFindVariable(t *testing.T) {
	checkAnswers(t, func(name string) (Var, error) {
		noun, key, _ := strings.Cut(name, " ")
		return house.FindVariable(noun, key)
	}, map[string]string{
		"marker 5": "1", "status door": "2", "marker 6": "no marker 6", "counter 5": "use a step about a marker or status",
	})
}

func TestFindMessage(t *testing.T) {
	checkAnswers(t, house.FindMessage, map[string]string{"63": "1", "6": "no message 6"})
	checkAnswers(t, (&World{Texts: []Text{{}}}).FindMessage, map[string]string{"1": "do not number", "": "do not number"})
}

func TestParseGoal(t *testing.T) {
	checkAnswers(t, func(spec string) (string, error) {
		goal, err := ParseGoal(house, spec)
		switch {
		case err != nil:
			return "", err
		case goal.Room != nil:
			return goal.Room.Title, nil
		case goal.Computed():
			return "computed", nil
		}
		return fmt.Sprint(goal.Texts), nil
	}, map[string]string{
		"message:62": "[0]", " Message : 62 ": "[0]", "text:have won": "[0]",
		"text:You have": "[0 1]", "room:hotel room": "Hotel room",
		"text:Score: 42": "computed", "text:You see": "computed", "message:1031": "computed",
		"message:7": "no message 7", "room:attic": "no room", "62": "not a goal",
		"text: ": "not a goal", "": "not a goal", "score:5": "not a goal",
	})
}

func TestReachingAGoal(t *testing.T) {
	row := NewRow(house)
	row.Detail = WithText
	row.Say(0, house.Texts[0].Content)
	row.Print(" Score: 4")
	row.Print("2. I do not know ")
	row.Echo("victory")
	row.Print(" as a word.")
	row.Log.Rooms = []int32{2, 1}
	reached := []string{"message:62", "text:have won! Score: 42", "room:2"}
	for _, spec := range append(reached, "message:63", "room:3", "text:victory", "text:know as a word",
		"text:you have won") {
		goal, err := ParseGoal(house, spec)
		if err != nil || goal.Reached(&row.Log) != slices.Contains(reached, spec) {
			t.Errorf("the wrong answer for %s (error: %v)", spec, err)
		}
	}
}

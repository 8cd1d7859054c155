package findings

import (
	"encoding/json"
	"slices"
	"testing"
)

// Project files store ids, so a change here would undo every author's accepted findings.
func TestIDsNeverChange(t *testing.T) {
	for _, c := range [][2]string{
		{ID("dead-rule", "IF AT 1 THEN WAIT ENDIF"), "dead-rule-57f65e74"},
		{ID("dead-rule", " IF  AT 1\tTHEN WAIT ENDIF\n"), "dead-rule-57f65e74"},
		{ID("dead-end", "rule", "marker 5"), "dead-end-857acfd8"},
		{New("dead-end", Error, Source{File: "a.aws", Line: 9}, "any message", "rule", "marker 5").ID, "dead-end-857acfd8"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
	if ID("kind", "1", "2 3") == ID("kind", "1 2", "3") {
		t.Error("the parts of an identity run together")
	}
}

func TestTidy(t *testing.T) {
	finding := func(id string, certainty Certainty, severity Severity, line int) Finding {
		return Finding{ID: id, Certainty: certainty, Severity: severity, Source: Source{Line: line}}
	}
	list := []Finding{
		finding("doubt", Suspected, Error, 1), finding("hint", Proved, Advice, 2), finding("twin", Proved, Warning, 9),
		finding("twin", Proved, Warning, 3), finding("late", Proved, Error, 8), finding("early", Proved, Error, 4),
	}
	var ids []string
	tidied := Tidy(list)
	for _, f := range Tidy(tidied) {
		ids = append(ids, f.ID)
	}
	if want := []string{"early", "late", "twin", "twin-2", "hint", "doubt"}; !slices.Equal(ids, want) ||
		tidied[2].Line != 3 {
		t.Errorf("got %q, want %q with the first twin at line 3", ids, want)
	}
	if list[0].ID != "doubt" || list[2].ID != "twin" || Tidy(nil) == nil {
		t.Error("Tidy changed its argument, or returned what JSON writes as null")
	}
}

func TestFails(t *testing.T) {
	for _, c := range []struct {
		finding            Finding
		onError, onWarning bool
	}{
		{Finding{Certainty: Proved, Severity: Error}, true, true},
		{Finding{Certainty: Proved, Severity: Warning}, false, true},
		{Finding{Certainty: Proved, Severity: Advice}, false, false},
		{Finding{Certainty: Suspected, Severity: Error}, false, false},
		{Finding{Certainty: Proved, Severity: Error, Accepted: true}, false, false},
	} {
		if c.finding.Fails(Error) != c.onError || c.finding.Fails(Warning) != c.onWarning {
			t.Errorf("the wrong answer for %+v", c.finding)
		}
	}
}

func TestRoomIDsInJSON(t *testing.T) {
	for want, id := range map[string]RoomID{
		"13": NumberedRoom(13), "0": NumberedRoom(0), "-1": NumberedRoom(-1),
		"null": {}, `"13"`: NamedRoom("13"), `"a \"b\""`: NamedRoom(`a "b"`),
	} {
		data, err := json.Marshal(id)
		back := NamedRoom("stale")
		if err != nil || string(data) != want || json.Unmarshal(data, &back) != nil || back != id {
			t.Errorf("%s is written as %s and read as %#v (error: %v)", want, data, back, err)
		}
	}
	if err := json.Unmarshal([]byte("[1]"), new(RoomID)); err == nil {
		t.Error("a list is read as a room")
	}
}

func TestSourceString(t *testing.T) {
	for want, source := range map[string]Source{"g": {File: "g"}, "g:3": {File: "g", Line: 3},
		"g: byte 40": {File: "g", Offset: 40}} {
		if source.String() != want {
			t.Errorf("got %q, want %q", source, want)
		}
	}
}

package machine

import (
	"fmt"
	"slices"
	"strings"

	"awstest/internal/text"
)

// FindMessage returns the text with an id.
func (w *World) FindMessage(id string) (TextID, error) {
	named := false
	for i, t := range w.Texts {
		if t.ID == id && id != "" {
			return TextID(i), nil
		}
		named = named || t.ID != ""
	}
	if !named {
		return NoText, fmt.Errorf("%s games do not number their messages; use some of the text instead", w.Format)
	}
	return NoText, fmt.Errorf("the game has no message %s; check the number", id)
}

// FindRoom returns the room with a number, id or title.
func (w *World) FindRoom(name string) (*Room, error) {
	room := func(i int) (id, title string) { return w.Rooms[i].ID().String(), w.Rooms[i].Title }
	i, err := find("room", name, len(w.Rooms), room)
	if err != nil {
		return nil, err
	}
	return &w.Rooms[i], nil
}

// FindObject returns the index of the object with a name, or of the one that `object 34` names.
func (w *World) FindObject(name string) (int, error) {
	if id, ok := strings.CutPrefix(name, "object "); ok {
		if i := slices.IndexFunc(w.Objects, func(o Object) bool { return o.ID == id }); i >= 0 {
			return i, nil
		}
	}
	object := func(i int) (id, name string) { return w.Objects[i].ID, w.Objects[i].Name }
	return find("object", name, len(w.Objects), object)
}

// FindVariable returns the variable that a step calls by a noun and a key, such as marker 51.
func (w *World) FindVariable(noun, key string) (Var, error) {
	var nouns []string
	for v := range w.Variables {
		variable := &w.Variables[v]
		if variable.Noun == noun && strings.EqualFold(variable.Key, key) {
			return Var(v), nil
		}
		if variable.Noun != "" && !slices.Contains(nouns, variable.Noun) {
			nouns = append(nouns, variable.Noun)
		}
	}
	switch {
	case slices.Contains(nouns, noun):
		return 0, fmt.Errorf("the game has no %s %s; check the step", noun, key)
	case len(nouns) == 0:
		return 0, fmt.Errorf("this step does not fit %s games, which have no %s; "+
			"check what is seen or carried instead", w.Format, noun)
	}
	return 0, fmt.Errorf("this step does not fit %s games, which have no %s; use a step about a %s",
		w.Format, noun, strings.Join(nouns, " or "))
}

// find picks one of n things: by id, else by whole name, else by part of a name.
func find(what, wanted string, n int, thing func(int) (id, name string)) (int, error) {
	folded := strings.ToLower(text.Fold(wanted))
	// Room 10 is not the room called "Suite 101".
	mayBePart := strings.Trim(folded, "0123456789") != ""
	var whole, partial []int
	for i := range n {
		id, name := thing(i)
		name = strings.ToLower(text.Fold(name))
		switch {
		case id == wanted:
			return i, nil
		case name == folded:
			whole = append(whole, i)
		case mayBePart && strings.Contains(name, folded):
			partial = append(partial, i)
		}
	}
	if len(whole) == 0 {
		whole = partial
	}
	switch len(whole) {
	case 0:
		return 0, fmt.Errorf("the game has no %s %q; check the spelling", what, wanted)
	case 1:
		return whole[0], nil
	}
	var candidates []string
	for _, i := range whole[:min(len(whole), 5)] {
		id, name := thing(i)
		candidates = append(candidates, fmt.Sprintf("%s %s (%s)", what, id, text.Fold(name)))
	}
	return 0, fmt.Errorf("%q is ambiguous: it could be %s; name one of them", wanted, strings.Join(candidates, " or "))
}

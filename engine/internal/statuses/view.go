package statuses

import (
	"slices"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// wantsView reports whether anybody reads the view, or a part of it is a goal.
func (t turn) wantsView() bool { return t.s.Wants(t.firstView, t.lastView) }

// look shows the view whether or not it has changed. The opening has no end of turn.
func (t turn) look(inOpening bool) machine.Point {
	t.s.DropWords()
	t.at = t.next(viewing)
	if inOpening {
		t.at.Rule = 1
	}
	if t.s.WantsText() {
		t.show(t.view())
	} else if t.wantsView() {
		return t.at
	}
	return t.afterView()
}

func (t turn) afterView() machine.Point {
	if t.at.Rule == 1 {
		return t.prompt()
	}
	return machine.Point{Room: t.at.Room, Phase: closing, Extra: t.at.Extra}
}

// refreshView shows the view if it differs from the last.
func (t turn) refreshView() machine.Point {
	if !t.s.WantsText() {
		return t.sayViewPart()
	}
	v := t.view()
	changed := !slices.Equal(t.s.Notes()[viewNote], []string{v.String()})
	if changed {
		t.show(v)
	}
	return t.close(changed)
}

// sayViewPart serves a goal that is part of a view: it says the location's description,
// or one character's brief. It need not know the view last shown, all of which has been said before.
func (t turn) sayViewPart() machine.Point {
	if int(t.at.Item) > len(t.characters) {
		return t.afterView()
	}
	if t.at.Item == 0 {
		t.describe(t.here(), nil)
		return t.again()
	}
	e := t.characters[t.at.Item-1]
	for _, st := range e.statuses {
		if st.brief != nil && e != t.player && t.s.Wants(st.brief.id, st.brief.id) && t.isHere(e) && t.has(st) {
			t.say(st.brief.id)
		}
	}
	return t.again()
}

// view is what the player sees, in pieces, so that the author's texts can be told from the rest.
type view []viewPart

type viewPart struct {
	id    machine.TextID
	shown string
}

func (v view) String() string {
	var out strings.Builder
	for _, p := range v {
		out.WriteString(p.shown)
	}
	return out.String()
}

func (t turn) view() view {
	description := t.status(t.here()).description.id
	v := view{{description, t.shown[description]}}
	for _, e := range t.characters {
		if e == t.player || !t.isHere(e) {
			continue
		}
		v = append(v, viewPart{machine.NoText, text.Capital(e.name.text) + " is here. "})
		if brief := t.status(e).brief; brief != nil {
			v = append(v, viewPart{brief.id, t.shown[brief.id]})
		} else {
			v = append(v, viewPart{machine.NoText, "null\n"})
		}
	}
	var lying []*entity
	for _, e := range t.things {
		if e.takeable && t.isHere(e) && t.isVisible(e) {
			lying = append(lying, e)
		}
	}
	if len(lying) > 0 {
		v = append(v, viewPart{machine.NoText, "You see: " + t.list(lying) + ".\n"})
	}
	return v
}

func (t turn) show(v view) {
	t.s.Print("\n")
	for _, p := range v {
		if p.id == machine.NoText {
			t.s.Print(p.shown)
		} else {
			t.s.Say(p.id, p.shown)
		}
	}
	t.s.Print("\n")
	t.s.Notes().Keep(viewNote, []string{v.String()})
}

func (t turn) list(things []*entity) string {
	nouns := make([]string, len(things))
	for i, e := range things {
		nouns[i] = t.status(e).noun
		if !e.plural {
			nouns[i] = "a " + nouns[i]
		}
	}
	return strings.Join(nouns, ", ")
}

// carried returns the visible things that the player has.
func (t turn) carried() []*entity {
	var things []*entity
	for _, e := range t.things {
		if t.isCarried(e) && t.isVisible(e) {
			things = append(things, e)
		}
	}
	return things
}

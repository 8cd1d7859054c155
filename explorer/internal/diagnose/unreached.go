package diagnose

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/verdict"
	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// Wider is evidence of play with commands that the exploration leaves out. Either part may be nil.
type Wider struct {
	// Shortcuts returns play with shortcuts typed, and Unignored is the same with the Ignored words too.
	Shortcuts func() *evidence.Evidence
	Unignored *evidence.Evidence
	Ignored   []string
}

// unreached makes the findings for what play does not reach.
type unreached struct {
	*Diagnoser
	wider        Wider
	reachability *verdict.Reachability
	// anywhere and allowed give the rooms in which a fact could occur: with every word, and without those ignored.
	anywhere, allowed map[learn.Fact][]int32
}

// Unreached returns a finding for each room, rule, message and object that play does not reach.
func (d *Diagnoser) Unreached(ctx context.Context, wider Wider) (found []Finding) {
	u := &unreached{Diagnoser: d, wider: wider, reachability: d.verdicts.Reachability()}
	if u.reachability.Partial {
		return nil
	}
	for i := range d.world.Rooms {
		if room := &d.world.Rooms[i]; u.reachability.Room(room.Number) != verdict.Yes {
			found = append(found, Finding{Finding: u.room(room)})
		}
	}
	isProved := func(f Finding) bool { return f.Certainty == findings.Proved }
	if len(wider.Ignored) > 0 || slices.ContainsFunc(found, isProved) {
		u.findOccurrences(ctx)
	}
	for i := range d.world.Rules {
		f, ok := u.rule(ctx, machine.RuleID(i))
		found = appendIf(found, f, ok)
	}
	for i, t := range d.world.Texts {
		if t.Kind == machine.Message {
			f, ok := u.message(machine.TextID(i))
			found = appendIf(found, f, ok)
		}
	}
	for i, o := range d.world.Objects {
		subject := fmt.Sprintf(`"%s" (object %s)`, text.Clip(o.Name, 60), o.ID)
		f, ok := u.fact(d.Model.ObjectFact(i), phrasing{subject, "be in sight or in hand", "in sight or in hand"})
		found = appendIf(found, f.finding(findings.UnreachableObject, o.Source, o.ID), ok)
	}
	return found
}

// room returns the finding for a room. It is an error only if nothing at all that a player can type leads there.
func (u *unreached) room(room *machine.Room) findings.Finding {
	name := "room " + room.ID().String()
	if room.Title != "" {
		name += ` ("` + text.Clip(room.Title, 60) + `")`
	}
	f := findings.New(findings.UnreachableRoom, findings.Error, room.Source, "", room.ID().String())
	f.Room, f.Message = room.ID(), name+" can never be reached; add a way in, or remove it"
	answer := u.reachability.Room(room.Number)
	for _, wider := range []*evidence.Evidence{u.wider.Shortcuts(), u.wider.Unignored} {
		if wider == nil || answer != verdict.No {
			continue
		}
		answer = verdict.From(wider).Reachability().Room(room.Number)
		if answer == verdict.Yes {
			f.Severity, f.Message = findings.Warning, name+" is reached only "+u.wayInto(wider, room.Number)
			return f
		}
	}
	f.Certainty = verdict.Certainty(answer)
	if answer == verdict.Unknown {
		f.Message = name + " was not reached before the exploration stopped"
	}
	return f
}

// wayInto names what wider play types to get into a room.
func (u *unreached) wayInto(wider *evidence.Evidence, room int32) string {
	if wider == u.wider.Unignored {
		return "with a word that is ignored: " + quoted(u.wider.Ignored, " or ")
	}
	model := wider.Under.Model()
	for i, point := range model.Points {
		if point.At.Room == room && wider.Under.Reached(int32(i)) {
			return u.shortcutsOn(wider, wider.Under.ToPoint(int32(i)))
		}
	}
	return "by a shortcut"
}

func (u *unreached) shortcutsOn(wider *evidence.Evidence, trace learn.Trace) string {
	d := New(u.Origin, wider)
	if typed := d.ShortcutsIn(d.Model.Commands(trace)); len(typed) > 0 {
		return "by the shortcut " + quoted(typed, " and ")
	}
	return "by a shortcut"
}

func quoted(words []string, separator string) string {
	return `"` + strings.Join(words, `"`+separator+`"`) + `"`
}

func (u *unreached) rule(ctx context.Context, id machine.RuleID) (Finding, bool) {
	rule := &u.world.Rules[id]
	if rule.Builtin || rule.Role == machine.Shortcut {
		return Finding{}, false
	}
	draft, ok := u.fact(u.Model.RuleFact(id), phrasing{"this rule", "fire", "fired"})
	if !ok {
		return Finding{}, false
	}
	f := draft.finding(findings.DeadRule, rule.Source, u.ruleIdentity(id))
	if draft.never && len(f.Within) == 0 {
		f.Message += u.whyDead(ctx, id)
	}
	f.Message += ": " + rule.Spelled
	if rule.Local {
		f.Room = u.world.RoomID(rule.Room)
	}
	return f, true
}

func (u *unreached) message(id machine.TextID) (Finding, bool) {
	t := &u.world.Texts[id]
	subject, identity := "this text", text.Fold(t.Content)
	if t.ID != "" {
		subject, identity = "message "+t.ID, t.ID
	}
	draft, ok := u.fact(u.Model.TextFact(id), phrasing{subject, "be printed", "printed"})
	draft.message += `: "` + text.Clip(t.Content, 60) + `"`
	return draft.finding(findings.UnreachableMessage, t.Source, identity), ok
}

// phrasing holds the words for "SUBJECT can never VERB" and "SUBJECT was not PARTICIPLE".
type phrasing struct{ subject, verb, participle string }

// factDraft is what there is to say of a fact that play does not show.
type factDraft struct {
	message   string
	certainty findings.Certainty
	// never says that not even a shortcut shows it.
	never  bool
	within []findings.RoomID
}

func (f factDraft) finding(kind string, source machine.Source, identity string) Finding {
	made := findings.New(kind, findings.Warning, source, f.message, identity)
	made.Certainty, made.Within = f.certainty, f.within
	return Finding{Finding: made}
}

// fact reports whether a fact needs a finding. One that only an ignored word could show does not.
func (u *unreached) fact(fact learn.Fact, words phrasing) (factDraft, bool) {
	answer := u.reachability.Fact(fact)
	if answer == verdict.Yes || len(u.anywhere[fact]) > 0 && len(u.allowed[fact]) == 0 {
		return factDraft{}, false
	}
	f := factDraft{certainty: verdict.Certainty(answer)}
	switch shortcuts := u.wider.Shortcuts(); {
	case answer == verdict.Unknown:
		f.message = words.subject + " was not " + words.participle + " before the exploration stopped"
	case shortcuts != nil && verdict.From(shortcuts).Reachability().Fact(fact) == verdict.Yes:
		f.message = words.subject + " can " + words.verb + " only " + u.shortcutsOn(shortcuts, shortcuts.Under.ToFact(fact))
	default:
		f.message, f.never = words.subject+" can never "+words.verb, true
	}
	rooms := u.anywhere[fact]
	if !slices.ContainsFunc(rooms, func(room int32) bool { return u.reachability.Room(room) != verdict.No }) {
		for _, room := range slices.Sorted(slices.Values(rooms)) {
			f.within = append(f.within, u.world.RoomID(room))
		}
	}
	return f, true
}

func (u *unreached) findOccurrences(ctx context.Context) {
	anywhere, allowed := u.Hypothetical(ctx, false), u.Hypothetical(ctx, true)
	if anywhere == nil || allowed == nil {
		return
	}
	u.anywhere, u.allowed = occurrences(anywhere), occurrences(allowed)
	// An object that starts in an unreachable room occurs only there, although a player could carry it anywhere.
	for _, room := range u.world.Rooms {
		at := machine.Point{Room: room.Number, Stop: machine.Prompt}
		for i := 0; u.reachability.Room(room.Number) == verdict.No && i < len(u.world.Objects); i++ {
			if u.Model.Config.Game.Where(u.Row, at, i) == machine.Here {
				u.anywhere[u.Model.ObjectFact(i)] = []int32{room.Number}
			}
		}
	}
}

// occurrences returns, for each fact, the rooms in which some move shows it.
func occurrences(model *learn.Model) map[learn.Fact][]int32 {
	rooms := map[learn.Fact][]int32{}
	for _, point := range model.Points {
		for _, move := range slices.Concat(point.Moves, point.Sights) {
			for _, fact := range move.Facts {
				if !slices.Contains(rooms[fact], point.At.Room) {
					rooms[fact] = append(rooms[fact], point.At.Room)
				}
			}
		}
	}
	return rooms
}

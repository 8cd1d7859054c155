package project

import (
	"slices"

	"awstest/engine"
	"awstest/internal/findings"
)

// entry is an item of a game's accept list. It accepts the covers of a finding, which are
// the ways of losing that the finding stands for.
type entry struct {
	id, reason string
	// rooms and subjects narrow the entry to some covers. An empty list allows any.
	rooms, subjects []string
	line            int
}

func (e entry) covers(cover findings.Cover) bool {
	allows := func(list []string, value string) bool { return len(list) == 0 || slices.Contains(list, value) }
	return allows(e.rooms, cover.Room.String()) && allows(e.subjects, cover.Subject)
}

func (e entry) equal(other entry) bool {
	return e.id == other.id && e.reason == other.reason &&
		slices.Equal(e.rooms, other.rooms) && slices.Equal(e.subjects, other.subjects)
}

// matching returns the entries that have a finding's id, or one of its aliases.
func (g *Game) matching(f engine.Finding) []entry {
	var entries []entry
	for _, accepted := range g.accepted {
		if f.HasID(accepted.id) {
			entries = append(entries, accepted)
		}
	}
	return entries
}

// uncovered returns the covers of a finding that no entry accepts.
func (g *Game) uncovered(f engine.Finding) []findings.Cover {
	entries := g.matching(f)
	return slices.DeleteFunc(slices.Clone(f.Covers), func(cover findings.Cover) bool {
		return slices.ContainsFunc(entries, func(e entry) bool { return e.covers(cover) })
	})
}

// entriesFor returns entries, without ids, that accept some covers and as little else as entries can:
// one for each group of rooms with the same subjects. For no covers it returns one entry that is not narrowed.
func entriesFor(covers []findings.Cover) []entry {
	if len(covers) == 0 {
		return []entry{{}}
	}
	var rooms []string
	subjectsIn := map[string][]string{}
	for _, cover := range covers {
		room := cover.Room.String()
		if subjectsIn[room] == nil {
			rooms = append(rooms, room)
		}
		subjectsIn[room] = append(subjectsIn[room], cover.Subject)
	}
	var entries []entry
	for _, room := range rooms {
		subjects := slices.Compact(slices.Sorted(slices.Values(subjectsIn[room])))
		if slices.Contains(subjects, "") {
			subjects = nil // Only an entry without subjects covers the empty one.
		}
		group := slices.IndexFunc(entries, func(e entry) bool {
			return e.rooms != nil && slices.Equal(e.subjects, subjects)
		})
		switch {
		case room == "":
			entries = append(entries, entry{subjects: subjects})
		case group < 0:
			entries = append(entries, entry{rooms: []string{room}, subjects: subjects})
		default:
			entries[group].rooms = append(entries[group].rooms, room)
		}
	}
	return entries
}

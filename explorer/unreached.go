package explorer

import (
	"fmt"
	"slices"

	"awstest/explorer/internal/learn"
	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// census says what play reaches, and reports what it does not.
type census struct {
	*exploration
	upper extent
	// partial says that the run leaves some of the game out, so that what it does not reach is no finding.
	partial bool
	rooms   map[int32]Verdict
	// anywhere and allowed give the rooms in which a fact could occur: with every word, and without those ignored.
	anywhere, allowed map[learn.Fact][]int32
}

func (x *exploration) reportUnreached() {
	c := &census{exploration: x, upper: x.upperBound(), rooms: map[int32]Verdict{}}
	c.partial = x.after() || x.cutShort()
	c.countRooms()
	if x.seen == nil {
		x.result.Rules = slices.Repeat([]Verdict{Unknown}, len(x.world.Rules))
		x.result.Texts = slices.Repeat([]Verdict{Unknown}, len(x.world.Texts))
		return
	}
	model := x.seen.Model()
	for i, rule := range x.world.Rules {
		id := machine.RuleID(i)
		verdict := c.verdict(model.RuleFact(id))
		if x.result.Rules = append(x.result.Rules, verdict); rule.Builtin || rule.Role == machine.Shortcut {
			continue
		}
		f := c.finding(model.RuleFact(id), "dead-rule", rule.Source, "this rule", "fire", "fired", x.ruleIdentity(id))
		if f != nil && rule.Local {
			f.Room = x.world.RoomID(rule.Room)
		}
		c.add(f, ": "+text.Clip(rule.Spelled, 120))
	}
	for i, t := range x.world.Texts {
		fact := model.TextFact(machine.TextID(i))
		if x.result.Texts = append(x.result.Texts, c.verdict(fact)); t.Kind == machine.Message {
			subject, identity := "this text", text.Fold(t.Content)
			if t.ID != "" {
				subject, identity = "message "+t.ID, t.ID
			}
			c.add(c.finding(fact, "unreachable-message", t.Source, subject, "be printed", "printed", identity), `: "`+text.Clip(t.Content, 60)+`"`)
		}
	}
	for i, o := range x.world.Objects {
		subject := fmt.Sprintf(`"%s" (object %s)`, text.Clip(o.Name, 60), o.ID)
		c.add(c.finding(model.ObjectFact(i), "unreachable-object", o.Source, subject, "be in sight or in hand", "in sight or in hand", o.ID), "")
	}
}

// cutShort reports whether the game may go on after its goal.
func (x *exploration) cutShort() bool {
	s := x.upperBound()
	if s == nil && x.seen != nil {
		s = x.seen
	}
	return s != nil && reachesAny(s, func(key *learn.Key) bool { return key.Kind == learn.CutShort || key.Kind == learn.Stuck && key.Won })
}

func roomsOf(s extent) map[int32]bool {
	rooms := map[int32]bool{}
	if s != nil {
		for i, point := range s.Model().Points {
			rooms[point.At.Room] = rooms[point.At.Room] || s.Reached(int32(i))
		}
	}
	return rooms
}

func (c *census) countRooms() {
	seen, possible := roomsOf(c.seen), roomsOf(c.upper)
	if c.after() {
		for _, turn := range c.From.Transcript() {
			for _, room := range turn.Rooms {
				seen[room] = true
			}
		}
	}
	for _, room := range c.world.Rooms {
		verdict := c.judge(seen[room.Number], possible[room.Number])
		c.rooms[room.Number] = verdict
		c.result.Rooms = append(c.result.Rooms, Room{room.ID(), room.Title, verdict})
		if verdict == Yes || c.partial || c.seen == nil {
			continue
		}
		name := "room " + room.ID().String()
		if room.Title != "" {
			name += ` ("` + text.Clip(room.Title, 60) + `")`
		}
		f := findings.New("unreachable-room", findings.Error, room.Source, name+" can never be reached; add a way in, or remove it", room.ID().String())
		if f.Room = room.ID(); verdict == Unknown {
			f.Certainty, f.Message = findings.Suspected, name+" was not reached before the exploration stopped"
		}
		c.addFinding(f, nil)
	}
}

func (c *census) judge(seen, possible bool) Verdict {
	switch {
	case seen:
		return Yes
	case c.upper == nil || possible || c.partial:
		return Unknown
	}
	return No
}

func (c *census) verdict(fact learn.Fact) Verdict {
	return c.judge(c.seen.Shown(fact), c.upper != nil && c.upper.Shown(fact))
}

// finding returns the finding for a fact that was not shown, or nil.
func (c *census) finding(fact learn.Fact, kind string, source machine.Source, subject, verb, participle, identity string) *findings.Finding {
	verdict := c.verdict(fact)
	if verdict == Yes || c.partial {
		return nil
	}
	c.findOccurrences()
	if len(c.anywhere[fact]) > 0 && len(c.allowed[fact]) == 0 {
		return nil
	}
	f := findings.New(kind, findings.Warning, source, subject+" can never "+verb, identity)
	if verdict == Unknown {
		f.Certainty, f.Message = findings.Suspected, subject+" was not "+participle+" before the exploration stopped"
	}
	if rooms := c.anywhere[fact]; !slices.ContainsFunc(rooms, func(room int32) bool { return c.rooms[room] != No }) {
		for _, room := range slices.Sorted(slices.Values(rooms)) {
			f.Within = append(f.Within, c.world.RoomID(room))
		}
	}
	return &f
}

func (c *census) add(f *findings.Finding, detail string) {
	if f != nil {
		f.Message += detail
		c.addFinding(*f, nil)
	}
}

// findOccurrences is only worth its time if a room is unreachable or a word is ignored.
func (c *census) findOccurrences() {
	if c.anywhere != nil {
		return
	}
	c.anywhere = map[learn.Fact][]int32{}
	if len(c.Ignore) == 0 && !slices.ContainsFunc(c.result.Rooms, func(room Room) bool { return room.Reached == No }) {
		return
	}
	config := c.config
	config.Interpret, config.TrackMessages = false, false
	if c.bound != nil {
		config.Forget = c.bound.Model().Config.Forget
	}
	allowed, err := learn.Occurrences(c.ctx, config)
	anywhere := allowed
	if config.Ignore = nil; err == nil && len(c.Ignore) > 0 {
		anywhere, err = learn.Occurrences(c.ctx, config)
	}
	if err == nil {
		c.anywhere, c.allowed = anywhere, allowed
		c.placeObjects()
	}
}

// placeObjects takes an object that starts in an unreachable room to occur only there, although a player could carry it anywhere.
func (c *census) placeObjects() {
	for _, room := range c.world.Rooms {
		for i := 0; c.rooms[room.Number] == No && i < len(c.world.Objects); i++ {
			if c.config.Game.Where(c.origin, machine.Point{Room: room.Number, Stop: machine.Prompt}, i) == machine.Here {
				c.anywhere[c.seen.Model().ObjectFact(i)] = []int32{room.Number}
			}
		}
	}
}

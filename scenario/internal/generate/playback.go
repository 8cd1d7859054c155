package generate

import (
	"fmt"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/internal/machine"
	"awstest/scenario/internal/steptext"
)

// playback is a playthrough, with what is worth checking after each turn.
type playback struct {
	play  *engine.Playthrough
	turns []playedTurn
}

// playedTurn is a turn and the position after it.
type playedTurn struct {
	*engine.Turn
	world  *machine.World
	room   int32
	places []machine.Whereabouts
	// comments go before the command, and checks are steps that the author asked for after it.
	comments, checks []string
	// quoted asks for a check on what the turn printed.
	quoted bool
}

// playBack plays commands until they run out or the game ends.
func playBack(game *engine.Game, setup engine.Setup, inputs []string) (*playback, error) {
	play, err := game.Start(setup)
	if err != nil {
		return nil, err
	}
	p := &playback{play: play, turns: make([]playedTurn, 0, len(inputs)+1)}
	p.observe()
	for ; len(inputs) > 0 && !play.Ended(); inputs = inputs[1:] {
		if _, err := play.Type(inputs[0]); err != nil {
			return nil, fmt.Errorf("cannot type %s: %w", steptext.Shown(inputs[0]), err)
		}
		p.observe()
	}
	turns := play.Transcript()
	for i := range turns {
		p.turns[i].Turn = &turns[i]
	}
	return p, nil
}

func (p *playback) observe() {
	game, row, at := p.play.Position()
	t := playedTurn{world: game.World(), room: at.Room}
	for object := range t.world.Objects {
		t.places = append(t.places, game.Where(row, at, object))
	}
	// Most turns move nothing, and can share a list.
	if last := len(p.turns) - 1; last >= 0 && slices.Equal(t.places, p.turns[last].places) {
		t.places = p.turns[last].places
	}
	p.turns = append(p.turns, t)
}

func (p *playback) name() string {
	switch {
	case p.play.Won():
		return "The walkthrough wins"
	case p.play.Ended():
		return "The walkthrough reaches an ending"
	}
	return "The walkthrough plays as recorded"
}

// write types the commands in groups, each followed by checks on what it achieved.
func (p *playback) write(d *draft) {
	var pending []string
	checked, last := p.turns[0], len(p.turns)-1
	d.checks(checked.checks)
	for i := 1; i <= last; i++ {
		before, now := p.turns[i-1], p.turns[i]
		if len(now.comments) > 0 {
			d.paragraph()
		}
		for _, comment := range now.comments {
			d.comment(comment)
		}
		pending = append(pending, now.Input)
		checks := append(now.gains(before), now.checks...)
		if now.quoted || i == last {
			checks = append(now.excerptCheck(), checks...)
		}
		// A walk through several rooms is checked where it stops.
		arrived := now.room != before.room && (i == last || p.turns[i+1].room == now.room)
		// The author's checks are about one reply, so their command needs a step of its own.
		nextStandsApart := i == last || len(p.turns[i+1].comments) > 0 || len(p.turns[i+1].checks) > 0
		if len(checks) == 0 && !arrived && !nextStandsApart {
			continue
		}
		moved := arrived || now.room != checked.room || now.world != checked.world
		if room := now.world.Room(now.room); room != nil && moved {
			checks = slices.Insert(checks, 0, roomStep(now.world, room))
		}
		d.commands(before.world, pending)
		d.checks(checks)
		pending, checked = nil, now
	}
	p.writeEnding(d)
}

// excerptCheck returns a check on what the turn printed, if it printed anything.
func (t playedTurn) excerptCheck() []string {
	if excerpt := t.excerpt(); excerpt != "" {
		return []string{"I see " + steptext.Quote(excerpt)}
	}
	return nil
}

func (p *playback) writeEnding(d *draft) {
	if fault := p.play.Last().Fault; fault != "" {
		d.comment("The game breaks here, so this fails until it is fixed: " + fault)
		d.step("Then", "the game has not broken")
		return
	}
	if first := p.turns[0]; len(p.turns) == 1 && first.world.Room(first.room) != nil {
		d.step("Then", "%s", roomStep(first.world, first.world.Room(first.room)))
	}
	switch {
	case p.play.Won():
		d.step("Then", "I have won")
	case !p.play.Ended():
		d.step("Then", "the game is still running")
	case p.play.Setup().Win != "":
		d.step("Then", "I have lost")
	default:
		d.step("Then", "the game has ended")
	}
}

func (t playedTurn) isMessage(id machine.TextID) bool {
	return 0 <= id && int(id) < len(t.world.Texts) && t.world.Texts[id].Kind == machine.Message
}

// gains returns a check for each thing that the turn put into the player's hands or on their back.
func (t playedTurn) gains(before playedTurn) []string {
	if t.world != before.world || t.Fault != "" {
		return nil
	}
	var checks []string
	for object, place := range t.places {
		var verb string
		switch was := before.places[object]; {
		case place == machine.Worn && was != machine.Worn:
			verb = "I wear "
		case place == machine.Carried && was != machine.Carried && was != machine.Worn:
			verb = "I carry "
		default:
			continue
		}
		if name, ok := objectName(t.world, object); ok {
			checks = append(checks, verb+name)
		}
	}
	return checks
}

// excerpt returns a few words that stand for what the turn printed: the start of one of
// the author's messages, the last at an ending and otherwise the first, or else of a line.
func (t playedTurn) excerpt() string {
	if t.Fault != "" {
		return ""
	}
	var candidates []string
	for _, id := range t.Texts {
		if t.isMessage(id) {
			candidates = append(candidates, t.world.Texts[id].Content)
		}
	}
	lines := strings.Split(t.Output, "\n")
	if t.Ended != "" {
		slices.Reverse(candidates)
		slices.Reverse(lines)
	}
	output := steptext.Plain(t.Output)
	for _, candidate := range append(candidates, lines...) {
		if words := opening(steptext.Plain(candidate)); words != "" && strings.Contains(output, words) {
			return words
		}
	}
	return ""
}

// opening returns the first sentences or words of a text that fit on a line.
func opening(s string) string {
	const least, most = 15, 70
	runes := []rune(s)
	if len(runes) <= most {
		return s
	}
	s = string(runes[:most+1])
	if end := max(strings.LastIndex(s, ". "), strings.LastIndex(s, "! "), strings.LastIndex(s, "? ")); end >= least {
		return s[:end+1]
	}
	if end := strings.LastIndex(s, " "); end >= least {
		return s[:end]
	}
	return strings.TrimSpace(s)
}

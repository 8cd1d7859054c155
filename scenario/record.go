package scenario

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/internal/machine"
)

// Recording says how to write a playthrough down.
type Recording struct {
	// Path is where the feature will be saved. The game's path is written relative to it; empty is the current folder.
	Path string
	// Name is the name of the scenario, if the default will not do.
	Name string
	// Walkthrough is what was followed, if anything was. Its labels become comments.
	Walkthrough []Command
}

// Record returns a feature that types what a playthrough typed, and checks the rooms, the things gained and the ending.
func Record(play *engine.Playthrough, recording Recording) ([]byte, error) {
	game, setup, turns := play.Game(), play.Setup(), play.Transcript()
	// The checks come from playing again as `run` will, with no saved games on disk.
	setup.SaveFolder, setup.NoSaves = "", false
	var inputs []string
	for _, turn := range turns[1:] {
		inputs = append(inputs, turn.Input)
	}
	story, err := tell(game, setup, inputs)
	if err != nil {
		return nil, err
	}
	for i, command := range recording.Walkthrough[:min(len(recording.Walkthrough), len(story.moments)-1)] {
		story.moments[i+1].labels = command.labels
	}

	var d draft
	d.feature(titleOf(game))
	d.scenario(cmp.Or(recording.Name, story.name()))
	d.game(game, filepath.Dir(recording.Path), setup)
	used := drawsOf(story.play.Transcript())
	if d.draws(setup.Draws[:min(len(setup.Draws), len(used))]); len(used) > len(setup.Draws) {
		d.step("Given", "the seed %d", setup.Seed)
	}
	if setup.Chance != "" {
		d.step("Given", "chance %s happens", setup.Chance)
	}
	if transcribe(story.play.Transcript()) != transcribe(turns) {
		d.comment("The game as played used a saved game on disk. A scenario has none, so this goes differently.")
	}
	story.write(&d)
	return d.bytes(cmp.Or(recording.Path, "the feature"))
}

func titleOf(game *engine.Game) string {
	return cmp.Or(plain(game.Machine().World().Title), filepath.Base(identity(game.Path())))
}

// story is a playthrough, with what is worth checking after each turn.
type story struct {
	play    *engine.Playthrough
	moments []moment
}

// moment is a turn and the position after it.
type moment struct {
	engine.Turn
	world  *machine.World
	room   int32
	places []machine.Whereabouts
	labels []string
	// quoted asks for a check on what the turn printed.
	quoted bool
}

// tell plays commands until they run out or the game ends.
func tell(game *engine.Game, setup engine.Setup, inputs []string) (*story, error) {
	play, err := game.Start(setup)
	if err != nil {
		return nil, err
	}
	s := &story{play: play}
	for s.observe(); len(inputs) > 0 && !play.Ended(); inputs = inputs[1:] {
		if _, err := play.Type(inputs[0]); err != nil {
			return nil, fmt.Errorf("cannot type %s: %w", shown(inputs[0]), err)
		}
		s.observe()
	}
	return s, nil
}

func (s *story) observe() {
	game, row, at := s.play.Position()
	m := moment{Turn: s.play.Last(), world: game.World(), room: at.Room}
	for object := range m.world.Objects {
		m.places = append(m.places, game.Where(row, at, object))
	}
	s.moments = append(s.moments, m)
}

func (s *story) name() string {
	switch {
	case s.play.Won():
		return "The walkthrough wins"
	case s.play.Ended():
		return "The walkthrough reaches an ending"
	}
	return "The walkthrough plays as recorded"
}

// write types the story's commands in groups, each followed by checks on what it achieved.
func (s *story) write(d *draft) {
	var pending []string
	checked, last := s.moments[0], len(s.moments)-1
	for i := 1; i <= last; i++ {
		before, now := s.moments[i-1], s.moments[i]
		if len(now.labels) > 0 {
			d.paragraph()
		}
		for _, label := range now.labels {
			d.comment(label)
		}
		pending = append(pending, now.Input)
		checks := now.gains(before)
		if saying := now.saying(); saying != "" && (now.quoted || i == last) {
			checks = slices.Insert(checks, 0, "I see "+quote(saying))
		}
		// A walk through several rooms is checked where it stops.
		arrived := now.room != before.room && (i == last || s.moments[i+1].room == now.room)
		if len(checks) == 0 && !arrived && i < last && len(s.moments[i+1].labels) == 0 {
			continue
		}
		if room := now.world.Room(now.room); room != nil && (now.room != checked.room || now.world != checked.world || arrived) {
			checks = slices.Insert(checks, 0, roomStep(now.world, room))
		}
		d.commands(before.world, pending)
		for _, check := range checks {
			d.step("Then", "%s", check)
		}
		pending, checked = nil, now
	}
	s.writeEnding(d)
}

func (s *story) writeEnding(d *draft) {
	if fault := s.play.Last().Fault; fault != "" {
		d.comment("The game breaks here, so this fails until it is mended: " + fault)
		d.step("Then", "the game has not broken")
		return
	}
	if first := s.moments[0]; len(s.moments) == 1 && first.world.Room(first.room) != nil {
		d.step("Then", "%s", roomStep(first.world, first.world.Room(first.room)))
	}
	switch {
	case s.play.Won():
		d.step("Then", "I have won")
	case !s.play.Ended():
		d.step("Then", "the game is still running")
	case s.play.Setup().Win != "":
		d.step("Then", "I have lost")
	default:
		d.step("Then", "the game has ended")
	}
}

// gains returns a check for each thing that the turn put into the player's hands or on their back.
func (m moment) gains(before moment) []string {
	if m.world != before.world || m.Fault != "" {
		return nil
	}
	var checks []string
	for object, place := range m.places {
		var verb string
		switch was := before.places[object]; {
		case place == machine.Worn && was != machine.Worn:
			verb = "I wear "
		case place == machine.Carried && !slices.Contains(carried.allows, was):
			verb = "I carry "
		default:
			continue
		}
		if name, ok := objectName(m.world, object); ok {
			checks = append(checks, verb+name)
		}
	}
	return checks
}

// saying returns a few words that stand for what the turn printed: the start of one of
// the author's messages, the last at an ending and otherwise the first, or else of a line.
func (m moment) saying() string {
	if m.Fault != "" {
		return ""
	}
	var candidates []string
	for _, id := range m.Texts {
		if 0 <= id && int(id) < len(m.world.Texts) && m.world.Texts[id].Kind == machine.Message {
			candidates = append(candidates, m.world.Texts[id].Content)
		}
	}
	lines := strings.Split(m.Output, "\n")
	if m.Ended != "" {
		slices.Reverse(candidates)
		slices.Reverse(lines)
	}
	output := plain(m.Output)
	for _, candidate := range append(candidates, lines...) {
		if words := opening(plain(candidate)); words != "" && strings.Contains(output, words) {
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

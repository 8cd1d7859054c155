package scenario

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"awstest/engine"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// adjust changes the goal or the dice. In a game under way the change holds
// from here on: what has been typed is played again with the draws that it had.
func (p *player) adjust(change func(setup *engine.Setup)) error {
	if p.play == nil {
		change(&p.setup)
		return nil
	}
	p.noteSeed()
	turns := p.play.Transcript()
	used := drawsOf(turns)
	p.setup.Draws = p.setup.Draws[min(len(used), len(p.setup.Draws)):]
	change(&p.setup)
	p.setup.Draws = append(used, p.setup.Draws...)
	play, err := p.replay(p.setup, len(turns)-1)
	if err == nil {
		p.play = play
	}
	return err
}

// noteSeed remembers the seed once it has given a random number, which moves the generator on.
func (p *player) noteSeed() {
	if p.play == nil || p.usedSeed != nil {
		return
	}
	_, row, _ := p.play.Position()
	if row.Dice.Seed != p.setup.Seed {
		p.usedSeed = new(p.setup.Seed)
	}
}

func drawsOf(turns []engine.Turn) []int {
	var draws []int
	for _, turn := range turns {
		draws = append(draws, turn.Draws...)
	}
	return draws
}

func setGoal(p *player, s *step) error {
	spec, err := findGoal(p.game.world(), unquote(s.arguments[0]))
	if err != nil {
		return err
	}
	return p.adjust(func(setup *engine.Setup) { setup.Win = spec })
}

// findGoal returns the reading of a goal that the game's own text has, or else the plainest.
func findGoal(world *machine.World, written string) (string, error) {
	for _, spec := range readings(written) {
		if goal, err := machine.ParseGoal(world, spec); err == nil && !goal.Computed() {
			return spec, nil
		}
	}
	_, err := machine.ParseGoal(world, written)
	return written, err
}

func setSeed(p *player, s *step) error {
	seed, err := strconv.ParseUint(strings.TrimPrefix(s.arguments[0], "+"), 10, 64)
	if err != nil {
		return fmt.Errorf("%s cannot be a seed; give a whole number from 0 up, of at most 19 digits", text.Clip(s.arguments[0], mostQuoted))
	}
	return p.adjust(func(setup *engine.Setup) { setup.Seed = seed })
}

func setDraws(p *player, s *step) error {
	var draws []int
	for _, written := range strings.FieldsFunc(s.arguments[0], func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		draw, err := strconv.Atoi(written)
		if err != nil {
			return fmt.Errorf("the draw %s is too large; give a number that the game could draw", text.Clip(written, mostQuoted))
		}
		draws = append(draws, draw)
	}
	return p.adjust(func(setup *engine.Setup) { setup.Draws = draws })
}

func setChance(chance engine.Chance) action {
	return func(p *player, _ *step) error {
		return p.adjust(func(setup *engine.Setup) { setup.Chance = chance })
	}
}

func startIn(p *player, s *step) error {
	room, err := lookUp(s.arguments[0], p.game.world().FindRoom)
	if err == nil {
		p.setup.Room = room.ID().String()
	}
	return err
}

func startWith(p *player, s *step) error {
	world := p.game.world()
	object, err := lookUp(s.arguments[0], world.FindObject)
	if err == nil {
		p.setup.Carrying = append(p.setup.Carrying, "object "+world.Objects[object].ID)
	}
	return err
}

// starts makes a step that gives a variable its first value. An empty value is the step's second.
func starts(noun, value string) action {
	return func(p *player, s *step) error {
		setting, _, err := settingOf(p.game.world(), s, noun, value)
		if err != nil {
			return err
		}
		// Only the engine knows the values that a variable can have.
		if _, err := p.game.Start(engine.Setup{Settings: []engine.Setting{setting}}); err != nil {
			return err
		}
		p.setup.Settings = append(p.setup.Settings, setting)
		return nil
	}
}

// settingOf returns the variable that a step names, and the value that it gives.
func settingOf(world *machine.World, s *step, noun, value string) (engine.Setting, *machine.Variable, error) {
	v, err := lookUp(s.arguments[0], func(key string) (machine.Var, error) { return world.FindVariable(noun, key) })
	if err != nil {
		return engine.Setting{}, nil, err
	}
	if value == "" {
		value = nameOf(s.arguments[1])
	}
	variable := &world.Variables[v]
	return engine.Setting{Noun: noun, Key: variable.Key, Value: value}, variable, nil
}

// lookUp finds what a step's value names, however its quotes and apostrophes were typed.
func lookUp[T any](argument string, find func(name string) (T, error)) (T, error) {
	name := nameOf(argument)
	for _, reading := range readings(name) {
		if found, err := find(reading); err == nil {
			return found, nil
		}
	}
	return find(name)
}

// nameOf reads text in quotes, a number or id, or `object 34`.
func nameOf(argument string) string {
	if strings.ContainsRune(`"“„”«`, []rune(argument)[0]) && len([]rune(argument)) > 1 {
		return unquote(argument)
	}
	if words := strings.Fields(argument); len(words) == 2 {
		return "object " + plainNumber(words[1])
	}
	return plainNumber(argument)
}

// plainNumber drops a plus sign and leading zeros from a number of any size, and leaves anything else alone.
func plainNumber(s string) string {
	digits, negative := strings.CutPrefix(strings.TrimPrefix(s, "+"), "-")
	if digits == "" || strings.Trim(digits, "0123456789") != "" {
		return s
	}
	switch digits = strings.TrimLeft(digits, "0"); {
	case digits == "":
		return "0"
	case negative:
		return "-" + digits
	}
	return digits
}

// count reads a step's number, which must lie from 0 to most.
func count(written, what string, most int) (int, error) {
	n, err := strconv.Atoi(written)
	if err != nil || n < 0 || n > most {
		return 0, fmt.Errorf("there cannot be %s %s; give a number up to %d", text.Clip(written, mostQuoted), what, most)
	}
	return n, nil
}

func setTime(p *player, s *step) error {
	const week = 7 * 24 * 60 * 60
	seconds, err := count(s.arguments[0], "seconds", week)
	p.budget.Time = max(time.Duration(seconds)*time.Second, time.Millisecond)
	return err
}

func ignoreWord(p *player, s *step) error {
	p.budget.Ignore = append(slices.Clip(p.budget.Ignore), unquote(s.arguments[0]))
	return nil
}

func followWord(p *player, s *step) error {
	p.budget.Follow = append(slices.Clip(p.budget.Follow), unquote(s.arguments[0]))
	return nil
}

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
	"awstest/scenario/internal/steptext"
)

// changeSetup changes the goal or the dice. In a game under way the change holds
// from here on: what has been typed is played again with the draws that it had.
func (p *player) changeSetup(change func(setup *engine.Setup)) error {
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
	inputs := make([]string, len(turns)-1)
	for i := range inputs {
		inputs[i] = turns[i+1].Input
	}
	// The old playthrough is let go first, since there may not be memory for two long ones.
	var err error
	p.checkpoint = nil
	p.play, err = p.game.Start(p.setup)
	for i := 0; err == nil && i < len(inputs); i++ {
		err = p.typeWithCheckpoint(inputs[i])
	}
	return err
}

// noteSeed remembers the seed if it has been used. The generator's state differs from the seed once it has been.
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

func setGoal(p *player, args []string) error {
	if p.isAlone() {
		return p.setGoalAlone(steptext.Unquote(args[0]))
	}
	spec, err := findGoal(p.game.world(), steptext.Unquote(args[0]))
	if err != nil {
		return err
	}
	return p.changeSetup(func(setup *engine.Setup) { setup.Win = spec })
}

// findGoal returns the reading of a goal that the game's own text has, or else the plainest.
func findGoal(world *machine.World, written string) (string, error) {
	for _, spec := range steptext.Readings(written) {
		if goal, err := machine.ParseGoal(world, spec); err == nil && !goal.Unwritten() {
			return spec, nil
		}
	}
	_, err := machine.ParseGoal(world, written)
	return written, err
}

func setSeed(p *player, args []string) error {
	seed, err := strconv.ParseUint(strings.TrimPrefix(args[0], "+"), 10, 64)
	if err != nil {
		written := text.Clip(args[0], maxQuoted)
		return fmt.Errorf("%s cannot be a seed; give a whole number from 0 up, of at most 19 digits", written)
	}
	return p.changeSetup(func(setup *engine.Setup) { setup.Seed = seed })
}

func setDraws(p *player, args []string) error {
	var draws []int
	for _, written := range strings.FieldsFunc(args[0], func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		draw, err := strconv.Atoi(written)
		if err != nil {
			shown := text.Clip(written, maxQuoted)
			return fmt.Errorf("the draw %s is too large; give a number that the game could draw", shown)
		}
		draws = append(draws, draw)
	}
	return p.changeSetup(func(setup *engine.Setup) { setup.Draws = draws })
}

func setChance(chance engine.Chance) action {
	return func(p *player, _ []string) error {
		return p.changeSetup(func(setup *engine.Setup) { setup.Chance = chance })
	}
}

func startIn(p *player, args []string) error {
	room, err := steptext.LookUp(args[0], p.game.world().FindRoom)
	if err == nil {
		p.setup.Room = room.ID().String()
	}
	return err
}

func startWith(p *player, args []string) error {
	world := p.game.world()
	object, err := steptext.LookUp(args[0], world.FindObject)
	if err == nil {
		p.setup.Carrying = append(p.setup.Carrying, "object "+world.Objects[object].ID)
	}
	return err
}

func objectStartsIn(p *player, args []string) error {
	world := p.game.world()
	object, err := steptext.LookUp(args[0], world.FindObject)
	if err != nil {
		return err
	}
	room, err := steptext.LookUp(args[1], world.FindRoom)
	if err != nil {
		return err
	}
	placement := engine.Placement{Object: "object " + world.Objects[object].ID, Room: room.ID().String()}
	// Only the engine knows where an object can be.
	if _, err := p.game.Start(engine.Setup{Placing: []engine.Placement{placement}}); err != nil {
		return err
	}
	p.setup.Placing = append(p.setup.Placing, placement)
	// This overrides an earlier step that gave the player the object.
	p.setup.Carrying = slices.DeleteFunc(p.setup.Carrying, func(name string) bool { return name == placement.Object })
	return nil
}

// parseCount reads a step's number, which must lie from 0 to most.
func parseCount(written, what string, most int) (int, error) {
	n, err := strconv.Atoi(written)
	if err != nil || n < 0 || n > most {
		return 0, fmt.Errorf("there cannot be %s %s; give a number up to %d", text.Clip(written, maxQuoted), what, most)
	}
	return n, nil
}

func setTime(p *player, args []string) error {
	const week = 7 * 24 * 60 * 60
	seconds, err := parseCount(args[0], "seconds", week)
	p.budget.Time = max(time.Duration(seconds)*time.Second, time.Millisecond)
	return err
}

func ignoreWord(p *player, args []string) error {
	p.budget.Ignore = append(slices.Clip(p.budget.Ignore), steptext.Unquote(args[0]))
	return nil
}

func followWord(p *player, args []string) error {
	p.budget.Follow = append(slices.Clip(p.budget.Follow), steptext.Unquote(args[0]))
	return nil
}

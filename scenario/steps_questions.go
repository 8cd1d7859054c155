package scenario

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"awstest/explorer"
	"awstest/internal/machine"
	"awstest/internal/text"
	"awstest/scenario/internal/ask"
	"awstest/scenario/internal/steptext"
)

// This file holds the steps that ask about all play. They are about the game
// under test, even if the scenario has since been handed over to another.

// subject is the room, text or object that a question is about.
type subject struct {
	// spec is what the explorer calls it. Verb and name are what a failure says: "entering", "Cellar (room 9)".
	spec, verb, name string
	// advice is for an author who may have misspelt it.
	advice []string
}

// subjectReader finds the subject that a step's value names.
type subjectReader func(world *machine.World, argument string) (subject, error)

func entering(world *machine.World, argument string) (subject, error) {
	room, err := steptext.LookUp(argument, world.FindRoom)
	if err != nil {
		return subject{}, err
	}
	return subject{spec: "room:" + room.ID().String(), verb: "entering", name: roomName(world, room.Number)}, nil
}

func carrying(world *machine.World, argument string) (subject, error) {
	index, err := steptext.LookUp(argument, world.FindObject)
	if err != nil {
		return subject{}, err
	}
	object := &world.Objects[index]
	return subject{spec: "object:" + object.ID, verb: "carrying", name: steptext.Shown(object.Name)}, nil
}

func seeingMessage(world *machine.World, argument string) (subject, error) {
	id, err := steptext.LookUp(argument, world.FindMessage)
	if err != nil {
		return subject{}, err
	}
	return subject{spec: "message:" + world.Texts[id].ID, verb: "seeing", name: messageName(&world.Texts[id])}, nil
}

func messageName(message *machine.Text) string {
	return fmt.Sprintf(`message %s ("%s")`, message.ID, text.Clip(message.Content, 60))
}

// seeingText takes the text with the quotes and apostrophes that the game uses.
func seeingText(world *machine.World, argument string) (subject, error) {
	written := steptext.Unquote(argument)
	if steptext.Plain(written) == "" {
		return subject{}, errors.New("there is nothing to look for; put some text between the quotes")
	}
	var best *machine.Goal
	for _, reading := range steptext.Readings(written) {
		goal, err := machine.ParseGoal(world, "text:"+reading)
		if err != nil {
			return subject{}, err
		}
		if best == nil || len(goal.Texts) > len(best.Texts) || best.Unwritten() && !goal.Unwritten() {
			best = goal
		}
	}
	s := subject{spec: best.Spec, verb: "seeing", name: steptext.Shown(written)}
	if best.Unwritten() {
		s.advice = []string{"no text of the game says this; check the spelling and the capitals"}
	}
	return s, nil
}

// neededToWin makes a step that passes if the game can be won, but not without something.
func neededToWin(read subjectReader) action {
	return func(p *player, args []string) error {
		s, err := read(p.game.world(), args[0])
		if err != nil {
			return err
		}
		if err := p.ensureGoal(); err != nil {
			return err
		}
		answer, err := p.run.explorer.Inquire(p.query(), func(in *explorer.Inquiry) (explorer.Answer, error) {
			return in.CanWinWithout(p.ctx, s.spec)
		})
		claim := fmt.Sprintf("the game can be won without %s %s", s.verb, s.name)
		switch {
		case err != nil:
			return err
		case answer.Verdict == explorer.Unknown:
			return undecidedQuestion(claim, answer)
		case answer.Verdict == explorer.Yes:
			return counterexample(claim, answer, s.advice...)
		case answer.Unwinnable:
			return &failure{summary: fmt.Sprintf("the game cannot be won at all, with or without %s %s: "+
				"nothing reaches %s; `awstest explore` says why", s.verb, s.name, steptext.Shown(p.setup.Win))}
		case answer.AtTheStart:
			p.warn("this holds only because the player begins the game by %s %s", s.verb, s.name)
		}
		return nil
	}
}

// inquireWithoutGoal asks a question that is not about winning, so that its answer serves scenarios with any goal.
func (p *player) inquireWithoutGoal(question ask.Question) (explorer.Answer, error) {
	query := p.query()
	query.Options.Win = ""
	return p.run.explorer.Inquire(query, question)
}

// canSee returns what a step's value names, and whether play prints it.
func (p *player) canSee(read subjectReader, argument string) (subject, explorer.Answer, error) {
	s, err := read(p.game.world(), argument)
	if err != nil {
		return s, explorer.Answer{}, err
	}
	answer, err := p.inquireWithoutGoal(func(in *explorer.Inquiry) (explorer.Answer, error) {
		return in.CanSee(p.ctx, s.spec)
	})
	return s, answer, err
}

// canBeSeen makes a step that passes if play prints something. A shortcut must not hide a broken chapter.
func canBeSeen(read subjectReader) action {
	return func(p *player, args []string) error {
		s, answer, err := p.canSee(read, args[0])
		switch {
		case err != nil:
			return err
		case answer.Verdict == explorer.Unknown:
			return undecidedQuestion(s.name+" can be seen", answer)
		case answer.Verdict == explorer.No:
			return &failure{summary: s.name + " can never be seen: no commands print it"}
		case len(answer.Shortcuts) > 0:
			return counterexample(s.name+" can be seen only after a shortcut", answer,
				"if players are meant to use it, add `Given the explorer follows \"...\"` with its word")
		}
		return nil
	}
}

func neverSeen(read subjectReader) action {
	return func(p *player, args []string) error {
		s, answer, err := p.canSee(read, args[0])
		if err != nil {
			return err
		}
		return expectNever(s.name+" can be seen", answer)
	}
}

func neverExceeds(noun string) action {
	return func(p *player, args []string) error {
		variable, err := p.variable(noun, args[0])
		if err != nil {
			return err
		}
		limit, err := strconv.Atoi(args[1])
		if err != nil {
			return fmt.Errorf("the number %s is too large; use a smaller one", text.Clip(args[1], maxQuoted))
		}
		answer, err := p.inquireWithoutGoal(func(in *explorer.Inquiry) (explorer.Answer, error) {
			return in.CanExceed(p.ctx, variable.Noun, variable.Key, limit)
		})
		if err != nil {
			return err
		}
		claim := fmt.Sprintf("%s can exceed %d", p.game.settings.WithNames(variable.Name), limit)
		if answer.Verdict == explorer.Yes {
			claim += ": it reaches " + answer.Value
		}
		return expectNever(claim, answer)
	}
}

// expectNever returns nil if what a claim says is proved never to happen.
func expectNever(claim string, answer explorer.Answer) error {
	switch {
	case answer.Verdict == explorer.No:
		return nil
	case answer.Verdict == explorer.Unknown:
		return undecidedQuestion(claim, answer)
	case len(answer.Shortcuts) > 0:
		const advice = "to leave a shortcut out, add `Given the explorer ignores \"...\"` with its word"
		return counterexample(claim, answer, advice)
	}
	return counterexample(claim, answer)
}

// counterexample returns a failure with the whole of the route that shows a claim, so that the author can play it.
func counterexample(claim string, answer explorer.Answer, advice ...string) *failure {
	route := answer.Route
	details := []string{"the opening shows it, before any command"}
	if len(route.Commands) > 0 {
		details[0] = "commands: " + listRoute(route.Commands)
	}
	if len(route.Draws) > 0 {
		draws := strings.ReplaceAll(strings.Trim(fmt.Sprint(route.Draws), "[]"), " ", ", ")
		details = append(details, "draws: "+draws)
	}
	if len(answer.Shortcuts) > 0 {
		details = append(details, "it takes a shortcut: "+listCommands(answer.Shortcuts))
	}
	return &failure{summary: claim, details: append(details, advice...)}
}

// listRoute lists every command, but gives a long run of the same one as a count.
func listRoute(commands []string) string {
	const longRun = 5
	var parts []string
	for len(commands) > 0 {
		run := 1
		for run < len(commands) && commands[run] == commands[0] {
			run++
		}
		part := listCommands(commands[:min(run, longRun)])
		if run >= longRun {
			part = fmt.Sprintf("%s (%d times)", listCommands(commands[:1]), run)
		}
		parts, commands = append(parts, part), commands[run:]
	}
	return strings.Join(parts, ", ")
}

func undecidedQuestion(claim string, answer explorer.Answer) *failure {
	return undecided(claim, &explorer.Result{Stopped: answer.Stopped, Gaps: answer.Gaps})
}

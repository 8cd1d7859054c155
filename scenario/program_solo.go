package scenario

import (
	"errors"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/internal/client/program"
	"awstest/internal/text"
	"awstest/scenario/internal/steptext"
)

// This file plays a scenario that names no game on the program alone. All that is known of such a game is its text.

// soloProgram is a running program, with what it has said.
type soloProgram struct {
	*program.Program
	turns []engine.Turn
}

// soloIdle is what `I wait` types. Most systems know it.
const soloIdle = "wait"

// textSteps are the beginnings of the English wordings of the steps that need only text.
var textSteps = []string{
	"winning means ", "I type", "I wait ", "I follow the walkthrough ", "I see {text", "I do not see {text",
	"I see text matching ", "I do not see text matching ", "the transcript matches ",
	"I have won", "I have lost", "the game has ended", "the game is still running",
}

func (d *definition) needsOnlyText() bool {
	return slices.ContainsFunc(textSteps, func(start string) bool { return strings.HasPrefix(d.english, start) })
}

// checkAlone refuses the steps that need more than a program's text.
func (s *script) checkAlone(problems *problemSet) {
	for _, step := range s.steps {
		if step.definition.needsOnlyText() {
			continue
		}
		need := "looks inside the game"
		if !step.definition.role.plays() {
			need = "sets up the game or the explorer"
		}
		problems.add(s.feature.errorf(step.line, "this step %s, but a program shows only its text; "+
			"use steps like `I type` and `I see`, or name a game with `Given the game \"...\"`", need))
	}
}

func (p *player) isAlone() bool { return p.game.Game == nil }

func (p *player) startAlone() error {
	started, opening, err := program.Start(p.ctx, p.run.options.program())
	if err != nil {
		return p.programFailed(err, "", 0)
	}
	p.solo = &soloProgram{Program: started}
	p.solo.note("", opening)
	return nil
}

func (p *player) typeAlone(line string) error {
	reply, err := p.solo.Type(p.ctx, line)
	if err != nil {
		return p.programFailed(err, line, len(p.solo.turns))
	}
	p.solo.note(line, reply)
	return nil
}

func (s *soloProgram) note(line, reply string) {
	turn := engine.Turn{Input: line, Output: reply}
	if s.Ended() {
		turn.Ended = "exit"
	}
	s.turns = append(s.turns, turn)
}

// setGoalAlone takes a goal that can be seen in a program's text.
func (p *player) setGoalAlone(spec string) error {
	kind, phrase, _ := strings.Cut(spec, ":")
	if !strings.EqualFold(strings.TrimSpace(kind), "text") || text.Fold(phrase) == "" {
		return errors.New("a program shows only its text, so write the goal like \"text:You have won\"")
	}
	p.setup.Win = spec
	return nil
}

// won reports whether any turn has reached the goal.
func (p *player) won() bool {
	if !p.isAlone() {
		return p.play.Won()
	}
	_, phrase, _ := strings.Cut(p.setup.Win, ":")
	return expectWords(steptext.Plain(phrase)).in(p.transcript())
}

// ended reports whether the game is over. A program's is when it has exited.
func (p *player) ended() bool {
	turns := p.transcript()
	return turns[len(turns)-1].Ended != ""
}

package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/client/program"
	"awstest/internal/findings"
	"awstest/internal/text"
	"awstest/scenario/internal/ask"
)

// This file tests the game that ships: on a real program, in step with the interpreter, and as aws2c builds it.

func (o Options) program() program.Options {
	return program.Options{Command: o.Program, Prompt: o.Prompt}
}

// assignProgram chooses the players that are played in step with the program. A program is one game:
// the one that the run was given, or else the one that its scenarios name.
func (r *run) assignProgram(players []*player, given []*testedGame) error {
	if r.options.Program == "" {
		return nil
	}
	games := slices.Clone(given)
	for _, p := range players {
		if len(given) == 0 && !p.isAlone() && !slices.Contains(games, p.game) {
			games = append(games, p.game)
		}
	}
	if len(games) > 1 {
		return fmt.Errorf("a program plays one game, but this run has both %s and %s; "+
			"give the program's game with one --game or --on", games[0].Path(), games[1].Path())
	}
	arranges := func(s *step) bool { return s.definition.role == arranges }
	left := 0
	for _, p := range players {
		p.inStep = slices.Contains(games, p.game) && !slices.ContainsFunc(p.script.steps, arranges)
		if !p.inStep && !p.isAlone() {
			left++
			note := p.script.feature.errorf(p.script.line,
				"this scenario is not played on the program, which can only start its own game from the beginning")
			p.warnings = append(p.warnings, note.Error())
		}
	}
	if left == len(players) {
		return errors.New("no scenario can be played on the program, since each names another game, or starts " +
			"elsewhere or in another state; add one that plays the program's game from the beginning")
	}
	if left > 0 {
		r.warnings = append(r.warnings, "the program did not play "+text.Count(left, "scenario")+
			", which it cannot start")
	}
	return nil
}

// followInStep has the program play the latest turn too, and starts it for the opening.
func (p *player) followInStep() (err error) {
	if !p.inStep {
		return nil
	}
	if p.follower == nil {
		p.follower, err = program.Follow(p.run.options.program(), p.play)
		if err != nil {
			return failureOf(err)
		}
	}
	mismatch, err := p.follower.Step(p.ctx, p.play)
	switch {
	case err != nil:
		return p.programFailed(err, p.play.Last().Input, len(p.transcript())-1)
	case mismatch == nil:
		return nil
	case !mismatch.ByChance:
		failed := failureOf(errors.New(mismatch.String()))
		failed.turn = &mismatch.Number
		return failed
	case !p.divergedByChance:
		p.warn("%s", mismatch.Summary())
	}
	p.divergedByChance, p.inStep = true, !p.follower.Ended()
	return nil
}

// programFailed is the failure of a program that could not play a command. Number 0 is the opening.
func (p *player) programFailed(err error, line string, number int) error {
	if p.ctx.Err() != nil {
		return p.ctx.Err()
	}
	if number > 0 {
		err = fmt.Errorf("after %q (command %d) %w", line, number, err)
	}
	return failureOf(err)
}

// failureOf makes a failure of an error whose further lines are indented already.
func failureOf(err error) *failure {
	lines := strings.Split(err.Error(), "\n  ")
	return &failure{summary: lines[0], details: lines[1:]}
}

func (p *player) closeProgram() {
	if p.follower != nil {
		p.follower.Close()
	}
	if p.solo != nil {
		p.solo.Close()
	}
}

// checkBuild fails if aws2c will not build a game that ships through it.
func (p *player) checkBuild() error {
	if len(p.game.buildErrors) > 0 {
		return listFindings("aws2c will not build "+p.game.Path(), p.game.buildErrors)
	}
	return nil
}

// checkShippedWin fails a win that the shipped game plays differently, unless some other win is proved to work there.
func (p *player) checkShippedWin() error {
	differs := func(turn engine.Turn) bool { return len(turn.Warnings) > 0 }
	if p.isAlone() || !p.game.IsShipped() || !slices.ContainsFunc(p.transcript(), differs) {
		return nil
	}
	result, err := p.run.explorer.WholeGame(p.ctx, p.query())
	if err != nil {
		return err
	}
	if result.Winnable == explorer.Unknown {
		return undecided("the shipped game can be won", result)
	}
	if found := ask.Open(result.Findings, findings.ProgramDiffers); len(found) > 0 {
		return listFindings("the game was won here, but the shipped game plays every win differently", found)
	}
	return nil
}

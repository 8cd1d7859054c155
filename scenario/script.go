package scenario

import (
	"slices"

	messages "github.com/cucumber/messages/go/v34"
)

// script is a scenario, or one example of an outline, with the steps of its background.
type script struct {
	feature *feature
	name    string
	tags    []string
	// line is that of the scenario or of the example. The whole scenario runs from firstLine to lastLine.
	line, firstLine, lastLine int
	steps                     []*step
}

// step is a step as written.
type step struct {
	line          int
	keyword, text string
	// A doc string and a table have an outline's values filled in. Their lines come from the node.
	block *messages.PickleStepArgument
	node  *messages.Step

	// These serve the checks that come before play. In play, godog matches the step and passes its values.
	definition *definition
	arguments  []string // as written, with their quotes
}

// check makes sure that each step exists, and that they come in an order that can be played. godog
// would find an unknown step too, but only on reaching it, and would suggest writing it in Go.
func (s *script) check(problems *problemSet) {
	started := false
	for _, step := range s.steps {
		if problems.tooMany() {
			return
		}
		step.definition, step.arguments = match(step.text)
		if step.definition == nil {
			problems.add(s.feature.undefined(step))
			continue
		}
		switch role := step.definition.role; {
		case role == takesBlock && (step.block == nil || step.block.DocString != nil && step.block.DataTable != nil):
			problems.add(s.feature.errorf(step.line,
				`this step needs its commands below it; put them between two lines of """, or in a table`))
		case role != takesBlock && step.block != nil:
			problems.add(s.feature.errorf(step.line, "this step takes no table or doc string; only `When I type:` does"))
		case started && (role == namesGame || role == arranges):
			problems.add(s.feature.errorf(step.line,
				"the game has already started; put this step before any that types or checks"))
		}
		started = started || step.definition.role.plays()
	}
}

// checkGoal refuses a scenario that asks about winning before anything says what that is.
func (s *script) checkGoal(game *testedGame) error {
	if game.settings.Win != "" {
		return nil
	}
	for _, step := range s.steps {
		switch step.definition.role {
		case namesGoal:
			return nil
		case needsGoal:
			return s.feature.errorf(step.line, "nothing says what winning is; "+
				"add a step like `Given winning means \"text:You have won\"` above, or `win:` to awstest.yaml")
		}
	}
	return nil
}

// gameStep returns the last step that names a game, or nil.
func (s *script) gameStep() *step {
	for _, step := range slices.Backward(s.steps) {
		if step.definition != nil && step.definition.role == namesGame {
			return step
		}
	}
	return nil
}

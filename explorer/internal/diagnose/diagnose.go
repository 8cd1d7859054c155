// Package diagnose turns evidence into findings: what is wrong, the line at fault,
// the commands that show it, and what it blocks.
package diagnose

import (
	"context"

	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/verdict"
	"awstest/explorer/internal/witness"
	"awstest/internal/findings"
	"awstest/internal/machine"
)

// Finding is a finding, with its route if it has one.
type Finding struct {
	findings.Finding
	Route *witness.Route
	// Blamed is the turn of the route that the finding blames, and Fatal the one after which all is lost. Zero is neither.
	Blamed, Fatal int
}

// Diagnoser makes the findings for one body of evidence, which must have an under-approximation.
type Diagnoser struct {
	*witness.Finder
	evidence *evidence.Evidence
	verdicts *verdict.Verdicts
	world    *machine.World
	// hypothetical holds the models that show what the author meant, by whether they leave out the ignored words.
	hypothetical map[bool]*learn.Model
	// writers and values hold, for each variable, the hypothetical moves that change it and what they can leave in it.
	writers map[machine.Var][]placedMove
	values  map[machine.Var]machine.Set
}

// New returns a diagnoser.
func New(origin witness.Origin, e *evidence.Evidence) *Diagnoser {
	model := e.Under.Model()
	return &Diagnoser{
		Finder: &witness.Finder{Origin: origin, Model: model}, evidence: e, verdicts: verdict.From(e),
		world: model.World(), hypothetical: map[bool]*learn.Model{},
		values: map[machine.Var]machine.Set{},
	}
}

// Hypothetical returns the moves that the rules allow whether or not play can take them, or nil if they cannot be had.
// Ignoring says whether to leave out the words that are never typed.
func (d *Diagnoser) Hypothetical(ctx context.Context, ignoring bool) *learn.Model {
	config := d.Model.Config
	if !ignoring || len(config.Ignore) == 0 {
		config.Ignore, ignoring = nil, false
	}
	if model, tried := d.hypothetical[ignoring]; tried {
		return model
	}
	config.Goal, config.Relaxed = nil, true
	if over := d.evidence.Over; over != nil {
		config.Forget = over.Model().Config.Forget
	}
	model, err := learn.Hypothetical(ctx, config)
	if err != nil {
		model = nil
	}
	d.hypothetical[ignoring] = model
	return model
}

// ruleIdentity is what tells a rule from others when its line moves.
func (d *Diagnoser) ruleIdentity(id machine.RuleID) string {
	if id == machine.NoRule {
		return ""
	}
	rule := &d.world.Rules[id]
	if rule.Local {
		return d.world.RoomID(rule.Room).String() + " " + rule.Text
	}
	return rule.Text
}

func (d *Diagnoser) wholeGame() machine.Source { return machine.Source{File: d.Game.Path()} }

// lintAt returns what lint says of a line.
func (d *Diagnoser) lintAt(source machine.Source) (found []findings.Finding) {
	for _, f := range d.Lint() {
		if f.Source == source && source.Line > 0 {
			found = append(found, f)
		}
	}
	return found
}

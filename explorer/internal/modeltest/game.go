// Package modeltest gives the tests of the explorer's parts small games, their
// models, and a plain enumeration of a model to compare answers with.
package modeltest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/explorer/internal/evidence"
	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/sketch"
	"awstest/explorer/internal/witness"
	"awstest/internal/machine"
	"awstest/internal/randomgames"
)

// Memory is more than any of these games needs.
const Memory = 1 << 30

// Key is won by taking the key to the study, and has no flaw. It has six states.
const Key sketch.Sketch = `
	hall = study
	key in hall
	study: IF VERB use AND CARR key THEN MESS won EXIT ENDIF door
`

// Edible is Key with a rule that destroys the key.
const Edible = Key + "low: IF VERB eat AND CARR key THEN TO key nowhere WAIT ENDIF eat\n"

// Won reports whether a point reaches the goal.
func Won(key *learn.Key) bool { return key.Won }

// Game is a game, with its exact model from the start.
type Game struct {
	witness.Finder
	t     *testing.T
	draft *sketch.Draft
}

// Sketched returns the game of a sketch, with the message "won" as its goal.
func Sketched(t *testing.T, s sketch.Sketch) *Game {
	t.Helper()
	const name = "sketch.aws"
	draft := s.Draft()
	g := open(t, randomgames.Game{Files: map[string]string{name: draft.Source()}, Main: name, Goal: sketch.Won})
	g.draft = draft
	return g
}

// EachRandom runs a test on a few random games of each format, which are small enough to enumerate.
func EachRandom(t *testing.T, test func(*testing.T, *Game, *Enumeration)) {
	const gamesWanted, maxSeeds = 4, 100
	for format, generate := range map[string]func(*rand.Rand) randomgames.Game{
		"aws": randomgames.AWS, "wander": randomgames.Wander, "aqa": randomgames.AQA,
		"stage": randomgames.Stage, "statuses": randomgames.Statuses,
	} {
		for seed, games := uint64(0), 0; games < gamesWanted; seed++ {
			if seed == maxSeeds {
				t.Fatalf("only %d games of the format %s are small enough", games, format)
			}
			g := open(t, generate(rand.New(rand.NewPCG(seed, 0))))
			all := Enumerate(g.Model)
			if all == nil || len(all.Prompts) < 2 {
				continue
			}
			games++
			t.Run(fmt.Sprint(format, "/", seed), func(t *testing.T) {
				g.t = t
				test(t, g, all)
			})
		}
	}
}

func open(t *testing.T, files randomgames.Game) *Game {
	t.Helper()
	game, err := engine.Open(files.Write(t))
	Must(t, err)
	world := game.Machine().World()
	goal, err := machine.ParseGoal(world, files.Goal)
	Must(t, err)
	g := &Game{t: t}
	g.Origin = witness.Origin{Game: game, Setup: engine.Setup{Seed: 1, Win: files.Goal}, Row: machine.NewRow(world)}
	config := learn.Config{Game: game.Machine(), Goal: goal, Workers: 1, Memory: Memory}
	config.At, config.Variables = config.Game.Start(g.Row, world.First), g.Row.Values
	g.Model, err = learn.Learn(t.Context(), config)
	Must(t, err)
	return g
}

// Must ends a test that has met an error.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// With returns the game as it is learned with a change to the configuration.
func (g *Game) With(change func(*learn.Config)) *Game {
	g.t.Helper()
	config := g.Model.Config
	change(&config)
	model, err := learn.Learn(g.t.Context(), config)
	Must(g.t, err)
	other := *g
	other.Model = model
	return &other
}

// Var returns the variable with a name, such as "key" or "counter 1".
func (g *Game) Var(name string) machine.Var {
	g.t.Helper()
	for v := range machine.Var(len(g.Model.World().Variables)) {
		if g.Name(v) == name {
			return v
		}
	}
	g.t.Fatalf("no variable is called %s", name)
	return learn.NoVar
}

// Name undoes Var.
func (g *Game) Name(v machine.Var) string {
	return strings.Trim(g.Model.World().Variables[v].Name, `"`)
}

// Rule returns the rule of a sketch that has a label.
func (g *Game) Rule(label string) machine.RuleID {
	g.t.Helper()
	for rule := range machine.RuleID(len(g.Model.Rules)) {
		if g.Label(rule) == label {
			return rule
		}
	}
	g.t.Fatalf("no rule has the label %s", label)
	return machine.NoRule
}

// Label undoes Rule.
func (g *Game) Label(rule machine.RuleID) string {
	return g.draft.Label(g.Model.World().Rules[rule].Source.Line)
}

// Commands returns the opening, and then some phrases that are given with commas between them.
func Commands(phrases string) []learn.Command {
	commands := []learn.Command{{}}
	for _, phrase := range strings.FieldsFunc(phrases, func(r rune) bool { return r == ',' }) {
		commands = append(commands, learn.Command{Phrase: strings.TrimSpace(phrase)})
	}
	return commands
}

// Phrases undoes Commands.
func Phrases(commands []learn.Command) string {
	var phrases []string
	for _, command := range commands[min(1, len(commands)):] {
		phrases = append(phrases, command.Phrase)
	}
	return strings.Join(phrases, ", ")
}

// State returns the state that some phrases lead to on the interpreter.
func (g *Game) State(phrases string) loss.State { return g.After(Commands(phrases)).State }

// Position returns where that state is in the model.
func (g *Game) Position(phrases string) learn.Position {
	g.t.Helper()
	state := g.State(phrases)
	at, located := g.Model.Locate(state.At, state.Values)
	if !located {
		g.t.Fatalf("the model lacks the prompt after %q", phrases)
	}
	return at
}

// Describe spells a cause of losing in a sketch, as in "change of key by eat".
func (g *Game) Describe(cause loss.Cause) string {
	var words string
	switch cause.Kind {
	case loss.ByChange:
		words = "change of " + g.Name(cause.Var)
	case loss.ByTime:
		words = "time"
	case loss.ByShortcut:
		words = "shortcut"
	case loss.ByPassage:
		words = "passage from " + sketch.Rooms[cause.From-1] + " to " + sketch.Rooms[cause.To-1]
		if cause.Var != learn.NoVar {
			words += " without " + g.Name(cause.Var)
		}
	}
	if cause.Rule != machine.NoRule {
		words += " by " + g.Label(cause.Rule)
	}
	if cause.Resource != learn.NoVar {
		words += " for want of " + g.Name(cause.Resource)
	}
	return words
}

// CheckTraces replays, on the interpreter, the trace to each prompt and rule that a proof or a search has reached.
func (g *Game) CheckTraces(states evidence.States) {
	g.t.Helper()
	for i, point := range g.Model.Points {
		if point.Kind != learn.Waiting || !states.Reached(int32(i)) {
			continue
		}
		commands := g.Model.Commands(states.ToPoint(int32(i)))
		if p := g.After(commands); p.At != point.At && !p.Won {
			g.t.Errorf("%q lead to %+v, want %+v", Phrases(commands), p.At, point.At)
		}
	}
	for rule := range machine.RuleID(len(g.Model.Rules)) {
		if !states.Shown(g.Model.RuleFact(rule)) {
			continue
		}
		commands := g.Model.Commands(states.ToFact(g.Model.RuleFact(rule)))
		if p := g.After(commands); !slices.Contains(p.Rules, rule) && !p.Won {
			g.t.Errorf("%q do not fire %s", Phrases(commands), g.Model.World().Rules[rule].Text)
		}
	}
}

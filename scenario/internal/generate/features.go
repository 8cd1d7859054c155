package generate

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/client/project"
	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/scenario/internal/ask"
	"awstest/scenario/internal/steptext"
)

// File is a feature, with a name that has no folder.
type File struct{ Name, Content string }

// Features returns the features of an exploration, to be saved in a folder. It leaves out those with no scenario.
func Features(result *explorer.Result, options explorer.Options, folder string) ([]File, error) {
	g := generator{result: result, options: options, folder: folder}
	if options.From != nil {
		from := options.From.Setup()
		g.setup = engine.Setup{Room: from.Room, Carrying: from.Carrying, Settings: from.Settings, Placing: from.Placing}
	}
	g.setup.Win, g.setup.Seed = result.Goal, 1 // as a scenario has by default
	var generated []File
	for _, part := range []struct {
		name  string
		write func(*draft) error
	}{{"findings.feature", g.findings}, {"walkthrough.feature", g.walkthrough}, {"rules.feature", g.suite}} {
		var d draft
		if err := part.write(&d); err != nil {
			return nil, err
		}
		if d.out.Len() > 0 {
			generated = append(generated, File{part.name, d.out.String()})
		}
	}
	return generated, nil
}

type generator struct {
	result  *explorer.Result
	options explorer.Options
	folder  string
	setup   engine.Setup
}

func (g *generator) begin(d *draft, title string, description ...string) {
	d.feature(titleOf(g.result.Explored)+": "+title, description...)
	d.background()
	d.game(g.result.Explored, g.folder, g.setup)
}

func (g *generator) playRoute(route explorer.Route) (*playback, error) {
	setup := g.setup
	setup.Draws = route.Draws
	return playBack(g.result.Explored, setup, route.Commands)
}

// findings leaves out what is only suspected, which no edit is sure to fix, and what has been accepted.
func (g *generator) findings(d *draft) error {
	proved := slices.DeleteFunc(ask.Open(g.result.Findings), func(f engine.Finding) bool {
		return f.Severity == findings.Advice || f.Kind == findings.ProgramDiffers ||
			!slices.Contains(findings.ExploredKinds, f.Kind)
	})
	if len(proved) == 0 {
		return nil
	}
	g.begin(d, "what the explorer found", "Each scenario fails until the game is fixed, or its finding is accepted.")
	// What the project file says is left to it, so that editing it takes effect.
	settings, err := project.For(g.result.Explored)
	if err != nil {
		return err
	}
	if g.options.Time > cmp.Or(settings.Time, explorer.DefaultTime) {
		d.step("Given", "the explorer may take %.0f seconds", math.Ceil(g.options.Time.Seconds()))
	}
	for _, word := range ask.MergeWords(g.options.Ignore, nil, settings.Ignore) {
		d.step("Given", "the explorer ignores %s", steptext.Quote(word))
	}
	for _, word := range ask.MergeWords(g.options.Follow, nil, settings.Follow) {
		d.step("Given", "the explorer follows %s", steptext.Quote(word))
	}
	for _, f := range proved {
		g.finding(d, f)
	}
	return nil
}

// finding writes a scenario that checks two things. The route shows the trap, and still does if an edit changes
// the finding's id. The id catches the trap if an edit makes the route lead elsewhere.
// Nothing is checked on the way, since a fix may change what happens there.
func (g *generator) finding(d *draft, f engine.Finding) {
	tags := []string{f.Kind, f.ID}
	if f.Severity == findings.Warning {
		tags = append(tags, "warning")
	}
	d.scenario("Fix: "+f.Message, tags...)
	where := f.Source
	where.File = filepath.Base(where.File)
	if where.Line > 0 || where.Offset > 0 {
		d.comment("Found at " + where.String())
	}
	if check, routed := routeChecks[f.Kind]; routed {
		g.route(d, f)
		d.step("Then", "%s", check)
	}
	d.step("Then", "the finding %s is gone", steptext.Quote(f.ID))
}

// routeChecks holds, for each kind of finding that has a route, the step that fails at the end of it.
var routeChecks = map[string]string{
	findings.UnwinnableGame:  "the game can still be won",
	findings.UnwinnableState: "the game can still be won, unless it has ended",
	findings.DeadEnd:         "the game can still be won, unless it has ended",
	findings.ShortcutTrap:    "the game can still be won, unless it has ended",
	findings.GameFault:       "the game has not broken",
}

// route types the way to a finding: in one doc string if it can, which allows a fix to end the game early.
func (g *generator) route(d *draft, f engine.Finding) {
	d.draws(f.Draws)
	if len(f.Commands) > 1 && countLeading(f.Commands, fitsDocString) == len(f.Commands) {
		d.block(f.Commands)
	} else {
		d.commands(g.result.Explored.Machine().World(), f.Commands)
	}
}

func (g *generator) walkthrough(d *draft) error {
	if g.result.Winnable != explorer.Yes {
		return nil
	}
	played, err := g.playRoute(g.result.Walkthrough)
	if err != nil {
		return err
	}
	g.begin(d, "the way to win")
	d.scenario(played.name())
	d.draws(g.result.Walkthrough.Draws)
	played.write(d)
	return nil
}

// suite checks the reply to each command that prints a message for the first time.
func (g *generator) suite(d *draft) error {
	said := map[machine.TextID]bool{}
	for i, route := range g.result.Suite {
		played, err := g.playRoute(route)
		if err != nil {
			return err
		}
		// The way to a fault is among the findings. Here it could only fail.
		if played.play.Last().Fault != "" {
			if len(played.turns) == 1 {
				continue
			}
			route.Commands = route.Commands[:len(played.turns)-2]
			played, err = g.playRoute(route)
			if err != nil {
				return err
			}
		}
		for j := range played.turns {
			t := &played.turns[j]
			for _, id := range t.Texts {
				if t.isMessage(id) && !said[id] {
					said[id], t.quoted = true, true
				}
			}
		}
		if d.out.Len() == 0 {
			g.begin(d, "every rule that can fire",
				"These record what the game does today. Read them before you rely on them.")
		}
		end := played.turns[len(played.turns)-1]
		d.scenario(fmt.Sprintf("Tour %d, as far as %s", i+1, end.world.RoomTitle(end.room)))
		d.draws(route.Draws)
		played.write(d)
	}
	return nil
}

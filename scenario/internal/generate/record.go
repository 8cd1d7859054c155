package generate

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"awstest/engine"
	"awstest/internal/client/walkthrough"
	"awstest/internal/files"
	"awstest/internal/text"
	"awstest/scenario/internal/steptext"
)

// Played is a playthrough, with the walkthrough that it followed. That may have no commands, and only give a name.
type Played struct {
	Play        *engine.Playthrough
	Walkthrough *walkthrough.Walkthrough
}

// Record returns a feature, to be saved in a folder, with a scenario for each of some playthroughs of one game.
// It also returns a note for each check of their walkthroughs that the game does not meet.
func Record(folder string, all []Played) (feature string, notes []string, err error) {
	var d draft
	for i, played := range all {
		if i == 0 {
			d.feature(titleOf(played.Play.Game()))
		}
		unmet, err := record(&d, folder, played)
		if err != nil {
			return "", nil, err
		}
		notes = append(notes, unmet...)
	}
	return d.out.String(), notes, nil
}

func titleOf(game *engine.Game) string {
	return cmp.Or(steptext.Plain(game.Machine().World().Title), filepath.Base(files.Absolute(game.Path())))
}

// record writes a scenario that passes today. A failing step ends a scenario, so the checks that the game does not
// meet go into a second one, where they do not keep the rest of the walkthrough from being tested.
func record(d *draft, folder string, played Played) (notes []string, err error) {
	setup, turns, w := played.Play.Setup(), played.Play.Transcript(), played.Walkthrough
	// The checks come from playing again as `run` will, with no saved games on disk.
	setup.SaveFolder, setup.NoSaves = "", false
	inputs := make([]string, len(turns)-1)
	for i := range inputs {
		inputs[i] = turns[i+1].Input
	}
	p, err := playBack(played.Play.Game(), setup, inputs)
	if err != nil {
		return nil, err
	}
	unmet := p.annotate(w)
	name := cmp.Or(w.Name, p.name())
	p.begin(d, name, folder)
	sameOutput := func(a, b engine.Turn) bool { return a.Output == b.Output }
	if !slices.EqualFunc(p.play.Transcript(), turns, sameOutput) {
		d.comment("The game as played used a saved game on disk. A scenario has none, so this goes differently.")
	}
	p.write(d)
	if len(unmet) == 0 {
		return nil, nil
	}
	p.begin(d, name+": the checks that the game does not meet", folder)
	typed := 0
	for _, u := range unmet {
		if u.turn > typed {
			d.commands(p.turns[0].world, inputs[typed:u.turn-1])
			d.commands(p.turns[0].world, inputs[u.turn-1:u.turn])
			typed = u.turn
		}
		d.step("Then", "%s", checkStep(u.Check))
		const note = "the game does not meet this check, so the feature has a scenario that fails"
		notes = append(notes, fmt.Sprintf("%s:%d: %s", w.File, u.Line, note))
	}
	return notes, nil
}

// begin writes a scenario's name, and the steps that make it start as the playback did.
func (p *playback) begin(d *draft, name, folder string) {
	setup, drawn := p.play.Setup(), 0
	for _, turn := range p.turns {
		drawn += len(turn.Draws)
	}
	d.scenario(name)
	d.game(p.play.Game(), folder, setup)
	d.draws(setup.Draws[:min(len(setup.Draws), drawn)])
	if drawn > len(setup.Draws) {
		d.step("Given", "the seed %d", setup.Seed)
	}
	if setup.Chance != "" {
		d.step("Given", "chance %s happens", setup.Chance)
	}
}

// unmetCheck is a check that fails after some turn.
type unmetCheck struct {
	walkthrough.Check
	turn int
}

// annotate gives each turn the comments of its command, and the checks that it meets. It returns the other checks.
func (p *playback) annotate(w *walkthrough.Walkthrough) (unmet []unmetCheck) {
	for i := range min(len(p.turns), len(w.Commands)+1) {
		turn, checks := &p.turns[i], w.OpeningChecks
		if i > 0 {
			turn.comments, checks = w.Commands[i-1].Comments, w.Commands[i-1].Checks
		}
		for _, check := range checks {
			if isFound(check, turn.Output) != check.Absent {
				turn.checks = append(turn.checks, checkStep(check))
			} else {
				unmet = append(unmet, unmetCheck{check, i})
			}
		}
	}
	return unmet
}

// isFound looks for a check's text as its step will.
func isFound(check walkthrough.Check, output string) bool {
	if !check.Pattern {
		return strings.Contains(steptext.Plain(output), steptext.Plain(check.Text))
	}
	matches, err := steptext.Matcher(patternText(check.Text))
	return err == nil && matches(output+"\n")
}

func checkStep(check walkthrough.Check) string {
	verb := "I see "
	if check.Absent {
		verb = "I do not see "
	}
	if check.Pattern {
		return verb + `text matching "` + patternText(check.Text) + `"`
	}
	return verb + steptext.Quote(check.Text)
}

var escapeOrQuote = regexp.MustCompile(`\\.|"`)

// patternText spells a regular expression without quotes or control characters, since a step takes it as written.
func patternText(pattern string) string {
	return text.Printable(escapeOrQuote.ReplaceAllStringFunc(text.Straighten(pattern), func(found string) string {
		if strings.HasSuffix(found, `"`) {
			return `\x22`
		}
		return found
	}))
}

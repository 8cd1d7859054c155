package scenario

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"

	"awstest/internal/text"
)

const (
	// mostLineBytes is just under what Gherkin's scanner can hold.
	mostLineBytes = 65_000
	// mostSteps is the most in one feature, once backgrounds and outlines are written out.
	mostSteps = 1_000_000
)

// feature is a file of scenarios.
type feature struct {
	path, name string
	language   string
	// lines are those of the file as godog is given it: decoded, and with plain white space round keywords.
	lines []string
}

func (f *feature) errorf(line int, format string, args ...any) error {
	err := text.Errorf(f.path, line, format, args...)
	err.Message = text.Printable(err.Message)
	return err
}

// locate returns the file that a step names. Of the ways to read the name it
// takes the first that exists, so that a path typed on Windows or in a word processor works.
func (f *feature) locate(quoted string) string {
	written := inner(quoted)
	slashed := strings.ReplaceAll(written, `\`, "/")
	var paths []string
	for _, name := range []string{slashed, written, unescape(written), straighten(slashed)} {
		if name = filepath.FromSlash(name); !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(f.path), name)
		}
		if _, err := os.Stat(name); err == nil {
			return name
		}
		paths = append(paths, name)
	}
	return paths[0]
}

// script is a scenario, or one example of an outline, with the steps of its background.
type script struct {
	feature *feature
	name    string
	tags    []string
	// line is that of the scenario or of the example. The whole scenario runs from first to last.
	line, first, last int
	steps             []*step
}

// step is a step as written, and what it was found to mean.
type step struct {
	line          int
	keyword, text string
	// A doc string and a table have an outline's values filled in. Their lines come from the node.
	block *messages.PickleStepArgument
	node  *messages.Step

	definition *definition
	arguments  []string // as written, with their quotes
}

// parseFeature returns the scenarios of a decoded feature.
func parseFeature(path, content string) ([]*script, error) {
	f := &feature{path: path, lines: text.Lines(content)}
	for i, line := range f.lines {
		if len(line) > mostLineBytes {
			return nil, f.errorf(i+1, "this line is longer than the limit of %d bytes; split it, or check that this is a feature", mostLineBytes)
		}
		// A word processor curls the quotes round a doc string too.
		if f.lines[i] = plainSpaces(line); straighten(strings.TrimSpace(line)) == `"""` {
			f.lines[i] = straighten(f.lines[i])
		}
	}
	newID := (&messages.Incrementing{}).NewId
	document, err := gherkin.ParseGherkinDocument(strings.NewReader(f.content()), newID)
	if err != nil {
		return nil, f.syntaxError(err)
	}
	if document.Feature == nil {
		return nil, nil
	}
	f.name, f.language = document.Feature.Name, document.Feature.Language
	nodes := outline{feature: f, scenarios: map[string]*messages.Scenario{}, steps: map[string]*messages.Step{}}
	if nodes.addFeature(document.Feature); nodes.reasons.Err() != nil {
		return nil, nodes.reasons.Err()
	}
	var scripts []*script
	for _, pickle := range gherkin.Pickles(*document, path, newID) {
		scripts = append(scripts, nodes.script(pickle))
	}
	return scripts, nil
}

func (f *feature) content() string { return strings.Join(f.lines, "\n") + "\n" }

// plainSpaces makes spaces of tabs and no-break spaces, in the indentation and
// after the first word. Gherkin knows a keyword only by a plain space.
func plainSpaces(line string) string {
	rest := strings.TrimLeftFunc(line, unicode.IsSpace)
	indent := strings.Repeat(" ", len([]rune(line[:len(line)-len(rest)])))
	rest = strings.TrimRightFunc(rest, unicode.IsSpace)
	if i := strings.IndexFunc(rest, unicode.IsSpace); i >= 0 && rest[i] != ' ' {
		rest = rest[:i] + " " + strings.TrimLeftFunc(rest[i:], unicode.IsSpace)
	}
	return indent + rest
}

// outline indexes the nodes of a feature, and finds what Gherkin would let pass in silence.
type outline struct {
	feature   *feature
	scenarios map[string]*messages.Scenario
	steps     map[string]*messages.Step
	size      int
	reasons   problems
}

func (o *outline) addFeature(f *messages.Feature) {
	o.checkDescription(f.Location, f.Description, false)
	shared := 0
	for _, child := range f.Children {
		shared += o.addBackground(child.Background)
		o.addScenario(child.Scenario, shared)
		if rule := child.Rule; rule != nil {
			o.checkDescription(rule.Location, rule.Description, false)
			ruleShared := shared
			for _, child := range rule.Children {
				ruleShared += o.addBackground(child.Background)
				o.addScenario(child.Scenario, ruleShared)
			}
		}
	}
	if o.size > mostSteps {
		o.reasons.add(o.feature.errorf(0, "with backgrounds and examples written out, this has more than the limit of %d steps; split it", mostSteps))
	}
}

// addBackground returns the size of a background, which may be nil.
func (o *outline) addBackground(b *messages.Background) int {
	if b == nil {
		return 0
	}
	o.checkDescription(b.Location, b.Description, true)
	return o.addSteps(b.Steps)
}

// addSteps returns the size of some steps, in which each row of a table counts as one more.
func (o *outline) addSteps(steps []*messages.Step) int {
	size := len(steps)
	for _, s := range steps {
		o.steps[s.Id] = s
		if s.DataTable != nil {
			size += len(s.DataTable.Rows)
		}
	}
	return size
}

func (o *outline) addScenario(s *messages.Scenario, shared int) {
	if s == nil {
		return
	}
	o.scenarios[s.Id] = s
	line := int(s.Location.Line)
	if o.checkDescription(s.Location, s.Description, true) && len(s.Steps) == 0 {
		o.reasons.add(o.feature.errorf(line, "this scenario has no steps; add some, or remove it"))
	}
	if len(s.Examples) == 0 && slices.Contains(o.feature.dialect().ScenarioOutlineKeywords(), s.Keyword) {
		o.reasons.add(o.feature.errorf(line, "this outline has no examples; add a table under `Examples:`, or make it a plain scenario"))
	}
	runs := 0
	for _, examples := range s.Examples {
		o.checkExamples(examples)
		runs += len(examples.TableBody)
	}
	o.size += max(runs, 1) * (shared + o.addSteps(s.Steps))
}

func (o *outline) checkExamples(examples *messages.Examples) {
	o.checkDescription(examples.Location, examples.Description, false)
	if len(examples.TableBody) == 0 {
		o.reasons.add(o.feature.errorf(int(examples.Location.Line), "these examples have no rows, so nothing would run; add a row under the heading row"))
		return
	}
	// Gherkin fills in one column after another, so values that name columns could grow without bound.
	columns := map[string]int{}
	for i, cell := range examples.TableHeader.Cells {
		columns["<"+cell.Value+">"] = i
	}
	for _, row := range examples.TableBody {
		for i, cell := range row.Cells {
			for _, name := range placeholder.FindAllString(cell.Value, -1) {
				if columns[name] > i {
					o.reasons.add(o.feature.errorf(int(row.Location.Line), "this value holds %s, which is another column; write the value out, or rename the column", name))
				}
			}
		}
	}
}

func (o *outline) script(pickle *messages.Pickle) *script {
	node := o.scenarios[pickle.AstNodeIds[0]]
	s := &script{feature: o.feature, name: pickle.Name, tags: []string{}, line: int(pickle.Location.Line)}
	s.first, s.last = extent(node)
	for _, tag := range pickle.Tags {
		s.tags = append(s.tags, tag.Name)
	}
	for _, filled := range pickle.Steps {
		written := o.steps[filled.AstNodeIds[0]]
		s.steps = append(s.steps, &step{
			line: int(written.Location.Line), keyword: strings.TrimSpace(written.Keyword), text: filled.Text,
			block: filled.Argument, node: written,
		})
	}
	return s
}

// extent returns the first and last lines of a scenario that has steps.
func extent(s *messages.Scenario) (first, last int) {
	first = int(s.Location.Line)
	if len(s.Tags) > 0 {
		first = int(s.Tags[0].Location.Line)
	}
	final := s.Steps[len(s.Steps)-1]
	switch {
	case len(s.Examples) > 0:
		return first, lastRow(s.Examples[len(s.Examples)-1].TableBody)
	case final.DataTable != nil:
		return first, lastRow(final.DataTable.Rows)
	case final.DocString != nil:
		return first, int(final.DocString.Location.Line) + strings.Count(final.DocString.Content, "\n") + 2
	}
	return first, int(final.Location.Line)
}

func lastRow(rows []*messages.TableRow) int { return int(rows[len(rows)-1].Location.Line) }

// bind finds what each step means, and checks that the steps come in an order that can be played.
func (s *script) bind(reasons *problems) {
	started := false
	for _, step := range s.steps {
		if reasons.plenty() {
			return
		}
		if step.definition, step.arguments = match(step.text); step.definition == nil {
			reasons.add(s.feature.undefined(step))
			continue
		}
		switch role := step.definition.role; {
		case role == takesBlock && (step.block == nil || step.block.DocString != nil && step.block.DataTable != nil):
			reasons.add(s.feature.errorf(step.line, `this step needs its commands below it; put them between two lines of """, or in a table`))
		case role != takesBlock && step.block != nil:
			reasons.add(s.feature.errorf(step.line, "this step takes no table or doc string; only `When I type:` does"))
		case started && (role == namesGame || role == arranges):
			reasons.add(s.feature.errorf(step.line, "the game has already started; put this step before any that types or checks"))
		}
		started = started || step.definition.role.plays()
	}
}

// checkGoal refuses a scenario that asks about winning before anything says what that is.
func (s *script) checkGoal(game *subject) error {
	if game.settings.Win != "" {
		return nil
	}
	for _, step := range s.steps {
		switch step.definition.role {
		case namesGoal:
			return nil
		case needsGoal:
			return s.feature.errorf(step.line, "nothing says what winning is; add a step like `Given winning means \"text:You have won\"` above, or `win:` to awstest.yaml")
		}
	}
	return nil
}

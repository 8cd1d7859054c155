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
	"awstest/scenario/internal/steptext"
)

const (
	// maxLineBytes is just under what Gherkin's scanner can hold.
	maxLineBytes = 65_000
	// maxSteps is the most in one feature, once backgrounds and outlines are written out.
	maxSteps = 1_000_000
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
	written := steptext.Inner(quoted)
	slashed := strings.ReplaceAll(written, `\`, "/")
	var paths []string
	for _, name := range []string{slashed, written, steptext.Unescape(written), text.Straighten(slashed)} {
		name = filepath.FromSlash(name)
		if !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(f.path), name)
		}
		if _, err := os.Stat(name); err == nil {
			return name
		}
		paths = append(paths, name)
	}
	return paths[0]
}

// parseFeature returns the scenarios of a decoded feature.
func parseFeature(path, content string) ([]*script, error) {
	f := &feature{path: path, lines: text.Lines(content)}
	for i, line := range f.lines {
		if len(line) > maxLineBytes {
			return nil, f.errorf(i+1, "this line is longer than the limit of %d bytes; "+
				"split it, or check that this is a feature", maxLineBytes)
		}
		// A word processor curls the quotes round a doc string too.
		f.lines[i] = plainSpaces(line)
		if text.Straighten(strings.TrimSpace(line)) == `"""` {
			f.lines[i] = text.Straighten(f.lines[i])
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
	nodes := nodeIndex{feature: f, scenarios: map[string]*messages.Scenario{}, steps: map[string]*messages.Step{}}
	nodes.addFeature(document.Feature)
	if err := nodes.problems.Err(); err != nil {
		return nil, err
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

// nodeIndex indexes the nodes of a feature, and finds the mistakes that Gherkin's parser does not report.
type nodeIndex struct {
	feature   *feature
	scenarios map[string]*messages.Scenario
	steps     map[string]*messages.Step
	size      int
	problems  problemSet
}

func (x *nodeIndex) problem(line int, format string, args ...any) {
	x.problems.add(x.feature.errorf(line, format, args...))
}

func (x *nodeIndex) addFeature(f *messages.Feature) {
	x.checkDescription(f.Location, f.Description, false)
	shared := 0
	for _, child := range f.Children {
		shared += x.addBackground(child.Background)
		x.addScenario(child.Scenario, shared)
		if rule := child.Rule; rule != nil {
			x.checkDescription(rule.Location, rule.Description, false)
			ruleShared := shared
			for _, child := range rule.Children {
				ruleShared += x.addBackground(child.Background)
				x.addScenario(child.Scenario, ruleShared)
			}
		}
	}
	if x.size > maxSteps {
		const tooLong = "with backgrounds and examples written out, this has more than the limit of %d steps; split it"
		x.problem(0, tooLong, maxSteps)
	}
}

// addBackground returns the size of a background, which may be nil.
func (x *nodeIndex) addBackground(b *messages.Background) int {
	if b == nil {
		return 0
	}
	x.checkDescription(b.Location, b.Description, true)
	return x.addSteps(b.Steps)
}

// addSteps returns the size of some steps, in which each row of a table counts as one more.
func (x *nodeIndex) addSteps(steps []*messages.Step) int {
	size := len(steps)
	for _, s := range steps {
		x.steps[s.Id] = s
		if s.DataTable != nil {
			size += len(s.DataTable.Rows)
		}
	}
	return size
}

func (x *nodeIndex) addScenario(s *messages.Scenario, shared int) {
	if s == nil {
		return
	}
	x.scenarios[s.Id] = s
	line := int(s.Location.Line)
	onlyProse := x.checkDescription(s.Location, s.Description, true)
	if onlyProse && len(s.Steps) == 0 {
		x.problem(line, "this scenario has no steps; add some, or remove it")
	}
	if len(s.Examples) == 0 && slices.Contains(x.feature.dialect().ScenarioOutlineKeywords(), s.Keyword) {
		x.problem(line, "this outline has no examples; add a table under `Examples:`, or make it a plain scenario")
	}
	runs := 0
	for _, examples := range s.Examples {
		x.checkExamples(examples)
		runs += len(examples.TableBody)
	}
	x.size += max(runs, 1) * (shared + x.addSteps(s.Steps))
}

func (x *nodeIndex) checkExamples(examples *messages.Examples) {
	x.checkDescription(examples.Location, examples.Description, false)
	if len(examples.TableBody) == 0 {
		x.problem(int(examples.Location.Line),
			"these examples have no rows, so nothing would run; add a row under the heading row")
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
					x.problem(int(row.Location.Line),
						"this value holds %s, which is another column; write the value out, or rename the column", name)
				}
			}
		}
	}
}

func (x *nodeIndex) script(pickle *messages.Pickle) *script {
	node := x.scenarios[pickle.AstNodeIds[0]]
	s := &script{feature: x.feature, name: pickle.Name, tags: []string{}, line: int(pickle.Location.Line)}
	s.firstLine, s.lastLine = lineRange(node)
	for _, tag := range pickle.Tags {
		s.tags = append(s.tags, tag.Name)
	}
	for _, filled := range pickle.Steps {
		written := x.steps[filled.AstNodeIds[0]]
		s.steps = append(s.steps, &step{
			line: int(written.Location.Line), keyword: strings.TrimSpace(written.Keyword), text: filled.Text,
			block: filled.Argument, node: written,
		})
	}
	return s
}

// lineRange returns the first and last lines of a scenario that has steps.
func lineRange(s *messages.Scenario) (first, last int) {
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

package walkthrough

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/text"
)

// This file reads the files of other test tools: RegTest, and Inform's `Test me with "..."`.

// Check is something that a RegTest file expects of a reply.
type Check struct {
	// Text is words to look for or, if Pattern is set, a regular expression.
	Text    string
	Pattern bool
	// Absent says that the reply must not have it.
	Absent bool
	// Line is its line in the file.
	Line int
}

// test is a named list of commands, which may include other tests.
type test struct {
	name    string
	opening []Check
	steps   []testStep
	// helper marks a test that is only there to be included.
	helper bool
}

// testStep is a command or a comment, or else the name of a test to include.
type testStep struct {
	line
	include bool
}

// readTests returns a walkthrough for each test that no other includes. It returns none if the lines are not tests.
func (r *reader) readTests(lines []line) ([]*Walkthrough, error) {
	tests, err := r.readInform(lines)
	if tests == nil && err == nil {
		tests, err = r.readRegTest(lines)
	}
	if tests == nil || err != nil {
		return nil, err
	}
	byName, included := map[string]*test{}, map[string]bool{}
	for _, t := range tests {
		byName[strings.ToLower(t.name)] = t
		for _, step := range t.steps {
			if step.include {
				included[strings.ToLower(step.text)] = true
			}
		}
	}
	var all []*Walkthrough
	budget := maxCommands
	for _, t := range tests {
		if t.helper || included[strings.ToLower(t.name)] {
			continue
		}
		e := expansion{file: r.file, tests: byName, budget: &budget}
		if err := errors.Join(e.add(&test{steps: r.prologue}), e.add(t)); err != nil {
			return nil, err
		}
		r.respell(e.lines)
		w := r.collect(e.lines)
		w.Name, w.OpeningChecks = t.name, e.opening
		all = append(all, w)
	}
	if all == nil {
		return nil, text.Errorf(r.file, 0, "each test here is only part of another; add one that can be run by itself")
	}
	return all, nil
}

// expansion is a test with those that it includes written out.
type expansion struct {
	file  string
	tests map[string]*test
	// budget is how many more steps the whole file may stand for.
	budget *int

	within  []*test
	opening []Check
	lines   []line
}

func (e *expansion) add(t *test) error {
	e.check(t.opening)
	e.within = append(e.within, t)
	for _, step := range t.steps {
		*e.budget--
		if *e.budget < 0 {
			return tooLong(e.file)
		}
		if !step.include {
			e.lines = append(e.lines, step.line)
			continue
		}
		inner, name := e.tests[strings.ToLower(step.text)], text.Quote(step.text)
		switch {
		case inner == nil:
			return text.Errorf(e.file, step.number, "there is no test %s in this file; check the name", name)
		case slices.Contains(e.within, inner):
			return text.Errorf(e.file, step.number, "the test %s includes itself; remove this", name)
		case len(e.within) == text.MaxDepth:
			const tooDeep = "tests are nested deeper than the limit of %d; join some"
			return text.Errorf(e.file, step.number, tooDeep, text.MaxDepth)
		}
		if err := e.add(inner); err != nil {
			return err
		}
		e.check(step.checks)
	}
	e.within = e.within[:len(e.within)-1]
	return nil
}

// check adds checks on the latest reply.
func (e *expansion) check(checks []Check) {
	for i := len(e.lines) - 1; i >= 0; i-- {
		if l := &e.lines[i]; !l.comment {
			l.checks = append(slices.Clip(l.checks), checks...)
			return
		}
	}
	e.opening = append(e.opening, checks...)
}

var (
	informOpening  = regexp.MustCompile(`(?i)^test +(\S+) +with +["“]`)
	informSentence = regexp.MustCompile(`(?im)^test +(\S+) +with +["“]([^"”]*)(["”]?) *(\pL*)`)
	informInclude  = regexp.MustCompile(`(?i)^test (\S+)$`)
)

// readInform reads sentences like `Test me with "north / take key / test ending".`, which may run over several lines.
func (r *reader) readInform(lines []line) ([]*test, error) {
	opens := func(l line) bool { return !l.comment && informOpening.MatchString(l.text) }
	if !slices.ContainsFunc(lines, opens) || r.mostlyCommands(slices.DeleteFunc(slices.Clone(lines), opens)) {
		return nil, nil
	}
	r.noteStyle(informTest)
	var whole strings.Builder
	for _, l := range lines {
		if !l.comment {
			whole.WriteString(l.text)
		}
		whole.WriteString("\n")
	}
	source, number, counted := whole.String(), 1, 0
	var tests []*test
	for _, found := range informSentence.FindAllStringSubmatchIndex(source, -1) {
		part := func(i int) string { return source[found[2*i]:found[2*i+1]] }
		number, counted = number+strings.Count(source[counted:found[0]], "\n"), found[0]
		switch {
		case part(3) == "":
			return nil, text.Errorf(r.file, number, "the commands of this test have no closing quote; add one")
		case strings.EqualFold(part(4), "in") || strings.EqualFold(part(4), "holding"):
			return nil, text.Errorf(r.file, number,
				"this test starts in another room or with an object, which a walkthrough "+
					"cannot; remove that part, and use the steps `Given I start in` and `Given I start with`")
		}
		tests = append(tests, &test{name: part(1), steps: informSteps(part(2), number)})
	}
	if slices.ContainsFunc(tests, func(t *test) bool { return strings.EqualFold(t.name, "me") }) {
		for _, t := range tests {
			t.helper = !strings.EqualFold(t.name, "me")
		}
	}
	return tests, nil
}

// mostlyCommands reports whether more than half of some lines are commands and nothing else.
func (r *reader) mostlyCommands(lines []line) bool {
	balance := 0
	for _, l := range lines {
		switch {
		case l.blank() || l.comment:
		case !strings.ContainsAny(l.text, `/"”`) && r.isBareCommand(l.text):
			balance++
		default:
			balance--
		}
	}
	return balance > 0
}

func informSteps(commands string, number int) []testStep {
	var steps []testStep
	for written := range strings.SplitSeq(commands, "/") {
		indent := written[:len(written)-len(strings.TrimLeft(written, " \n"))]
		step := testStep{line: line{number: number + strings.Count(indent, "\n")}}
		step.text = strings.ReplaceAll(text.Fold(written), "[']", "'")
		if found := informInclude.FindStringSubmatch(step.text); found != nil {
			step.text, step.include = found[1], true
		}
		steps, number = append(steps, step), number+strings.Count(written, "\n")
	}
	return steps
}

var (
	regTestCommand  = regexp.MustCompile(`^> *(?:\{(\w+)\} *)?(.*)$`)
	regTestModifier = regexp.MustCompile(`^(?:!|\{(\w+)(?:=(\d{1,3}))?\}) *`)
)

// isRegTest reports whether lines have RegTest's shape: settings, then a test's name, then commands after prompts.
func isRegTest(lines []line) bool {
	first := slices.IndexFunc(lines, func(l line) bool {
		return !l.blank() && !l.comment && !strings.HasPrefix(l.text, "**")
	})
	return first >= 0 && strings.HasPrefix(lines[first].text, "*") &&
		slices.ContainsFunc(lines[first:], func(l line) bool { return !l.comment && strings.HasPrefix(l.text, ">") })
}

// readRegTest reads tests that each begin `* name`. A command follows `>`, and the lines under it check the reply.
func (r *reader) readRegTest(lines []line) ([]*test, error) {
	if !isRegTest(lines) {
		return nil, nil
	}
	r.noteStyle(regTest)
	var tests []*test
	for _, l := range lines {
		setting, isSetting := strings.CutPrefix(l.text, "**")
		key, value, _ := strings.Cut(setting, ":")
		switch {
		case l.blank() || l.comment && len(tests) == 0:
		case l.comment:
			current := tests[len(tests)-1]
			current.steps = append(current.steps, testStep{line: l})
		case isSetting && slices.Contains([]string{"pre", "precommand"}, strings.TrimSpace(key)):
			r.prologue = append(r.prologue, testStep{line: line{number: l.number, text: strings.TrimSpace(value)}})
		case isSetting: // The game and its interpreter are given to awstest in other ways.
		case strings.HasPrefix(l.text, "*"):
			name := strings.TrimSpace(l.text[1:])
			tests = append(tests, &test{name: name, helper: strings.HasPrefix(name, "-") || strings.HasPrefix(name, "_")})
		default:
			if err := tests[len(tests)-1].addRegTestLine(l); err != nil {
				return nil, text.Errorf(r.file, l.number, "%v", err)
			}
		}
	}
	return tests, nil
}

func (t *test) addRegTestLine(l line) error {
	if found := regTestCommand.FindStringSubmatch(l.text); found != nil {
		kind := found[1]
		if !slices.Contains([]string{"", "line", "include"}, kind) {
			return fmt.Errorf("awstest types only whole lines, so it cannot play {%s}; remove this line", kind)
		}
		l.text = found[2]
		t.steps = append(t.steps, testStep{l, kind == "include"})
		return nil
	}
	check, err := readCheck(l)
	if err != nil {
		return err
	}
	for i := len(t.steps) - 1; i >= 0; i-- {
		if step := &t.steps[i]; !step.comment {
			step.checks = append(step.checks, check)
			return nil
		}
	}
	t.opening = append(t.opening, check)
	return nil
}

// readCheck reads words to look for, or a regular expression after a slash. Modifiers such as ! may come first.
func readCheck(l line) (Check, error) {
	check, times := Check{Text: l.text, Line: l.number}, 1
	for found := regTestModifier.FindStringSubmatch(check.Text); found != nil; {
		switch found[1] {
		case "", "invert":
			check.Absent = true
		case "count":
			times, _ = strconv.Atoi(found[2]) // The pattern admits only small numbers.
		case "vital": // Every check of a scenario is.
		default:
			const unsupported = "a game here has only its text, so {%s} cannot be checked; remove this line"
			return check, fmt.Errorf(unsupported, found[1])
		}
		check.Text = check.Text[len(found[0]):]
		found = regTestModifier.FindStringSubmatch(check.Text)
	}
	check.Text, check.Pattern = strings.CutPrefix(check.Text, "/")
	check.Text = strings.TrimSpace(check.Text)
	if !check.Pattern && times > 1 {
		check.Text, check.Pattern = fmt.Sprintf("(?s)(?:%s.*){%d}", regexp.QuoteMeta(text.Fold(check.Text)), times), true
	}
	if _, err := regexp.Compile(check.Text); check.Text == "" || check.Pattern && err != nil {
		return check, fmt.Errorf("%s is not a check that awstest can make; write some words, or / and a regular expression "+
			"that looks neither ahead nor back", text.Quote(l.text))
	}
	return check, nil
}

package scenario

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"

	"awstest/internal/text"
	"awstest/scenario/internal/steptext"
)

// This file explains what is wrong with a feature.

// maxQuoted is the most characters of a file that a message quotes.
const maxQuoted = steptext.MaxQuoted

var (
	placeholder  = regexp.MustCompile(`<[^<>]*>`)
	gherkinError = regexp.MustCompile(`\((\d+):\d+\): (.*)`)
	languageLine = regexp.MustCompile(`(?m)^\s*#\s*language\s*:\s*([a-zA-Z_-]+)\s*$`)
)

func dialectOf(language string) *gherkin.Dialect {
	return gherkin.DialectsBuiltin().GetDialect(language)
}

func (f *feature) dialect() *gherkin.Dialect {
	return cmp.Or(dialectOf(f.language), dialectOf(gherkin.DefaultDialect))
}

// syntaxError turns the first of Gherkin's complaints into the author's terms. The rest follow from it.
func (f *feature) syntaxError(err error) error {
	parts := gherkinError.FindStringSubmatch(err.Error())
	if parts == nil {
		return f.errorf(0, "this cannot be read as a feature; check that it is the right file")
	}
	if language := languageLine.FindStringSubmatch(f.content()); language != nil {
		f.language = language[1]
	}
	line, _ := strconv.Atoi(parts[1])
	switch complaint := parts[2]; {
	case strings.HasPrefix(complaint, "Language not supported"):
		return f.errorf(line, "this language is not known; write `# language: it`, or remove the line")
	case strings.HasPrefix(complaint, "inconsistent cell count"):
		return f.errorf(line,
			`this row has more or fewer cells than the first; end each cell with |, and write a | in the text as \|`)
	case strings.HasPrefix(complaint, "A tag may not"):
		return f.errorf(line, "a tag cannot hold a space; begin each tag with @")
	case line > len(f.lines) && strings.Contains(complaint, "#DocStringSeparator"):
		return f.errorf(len(f.lines), `the file ends inside a doc string; close it with a line of """`)
	case line > len(f.lines) || line < 1:
		return f.errorf(len(f.lines), "the file ends after a tag; add the scenario that it belongs to")
	case strings.Contains(complaint[:strings.Index(complaint+", got", ", got")], "#FeatureLine"):
		return f.badOpening(line)
	}
	return f.strayLine(line)
}

func (f *feature) badOpening(line int) error {
	heading, _, _ := strings.Cut(strings.TrimSpace(f.lines[line-1]), ":")
	if f.language != "it" && slices.Contains(dialectOf("it").FeatureKeywords(), heading) {
		return f.errorf(line, "this feature is in Italian; make its first line `# language: it`")
	}
	return f.errorf(line, "a feature cannot begin with %q; begin it with `%s: ` and a name",
		text.Clip(heading, maxQuoted), f.dialect().FeatureKeywords()[0])
}

// strayLine explains a line that is neither a step nor a heading, or is one in the wrong place.
func (f *feature) strayLine(line int) error {
	written := strings.TrimSpace(f.lines[line-1])
	first, _, _ := strings.Cut(written, " ")
	keywords := stepKeywords(f.dialect())
	if heading, ok := f.nearHeading(written); ok && !strings.HasPrefix(written, heading+":") {
		return f.errorf(line, "%q is not a heading; did you mean `%s:`?", text.Clip(written, maxQuoted), heading)
	} else if ok || slices.Contains(keywords, first) {
		return f.errorf(line, "%q cannot stand here; "+
			"a background comes first, and steps come under it or under a scenario", text.Clip(written, maxQuoted))
	}
	if definition, _ := match(written); definition == nil {
		if keyword, ok := nearestWord(first, keywords); ok {
			return f.errorf(line, "%q is not a keyword; did you mean `%s`?", text.Clip(first, maxQuoted), keyword)
		}
	}
	return f.errorf(line, "%q is not a step; begin it with one of %s, or with # if it is a comment",
		text.Clip(written, maxQuoted), strings.Join(keywords, ", "))
}

func stepKeywords(dialect *gherkin.Dialect) []string {
	var keywords []string
	for _, kind := range []string{"given", "when", "then", "and", "but"} {
		for _, written := range dialect.Keywords[kind] {
			if keyword := strings.TrimSpace(written); keyword != "*" {
				keywords = append(keywords, keyword)
			}
		}
	}
	return keywords
}

// nearHeading returns the heading that a line begins with, or nearly.
func (f *feature) nearHeading(line string) (string, bool) {
	dialect := f.dialect()
	headings := slices.Concat(dialect.ScenarioKeywords(), dialect.ScenarioOutlineKeywords(),
		dialect.BackgroundKeywords(), dialect.ExamplesKeywords())
	before, _, found := strings.Cut(line, ":")
	if !found {
		before, _, _ = strings.Cut(line, " ")
	}
	return nearestWord(strings.TrimSpace(before), headings)
}

// checkDescription reports whether the text under a heading is only prose.
// Gherkin takes for prose whatever precedes the first step that it knows: a
// step with a misspelt keyword, or a whole scenario with a misspelt heading.
func (x *nodeIndex) checkDescription(heading *messages.Location, description string, beforeSteps bool) bool {
	f, line, headingLine := x.feature, int(heading.Line), 0
	for written := range strings.SplitSeq(description, "\n") {
		written = strings.TrimSpace(written)
		if written == "" {
			continue
		}
		for line++; line < len(f.lines) && strings.TrimSpace(f.lines[line-1]) != written; {
			line++
		}
		if line > len(f.lines) || x.problems.tooMany() {
			break
		}
		if _, ok := f.nearHeading(written); ok && !beforeSteps {
			headingLine = line
		}
		if f.meantAsStep(written, beforeSteps) {
			x.problems.add(f.strayLine(cmp.Or(headingLine, line)))
			return false
		}
	}
	return true
}

// meantAsStep tells a mistyped step from prose. Under a feature's own heading it needs more to go on.
func (f *feature) meantAsStep(line string, beforeSteps bool) bool {
	if definition, _ := match(line); definition != nil {
		return beforeSteps
	}
	first, rest, _ := strings.Cut(line, " ")
	keywords := slices.Concat(stepKeywords(f.dialect()), stepKeywords(dialectOf("en")), stepKeywords(dialectOf("it")))
	_, nearKeyword := nearestWord(strings.TrimRight(first, ":,"), keywords)
	if definition, arguments := match(rest); definition != nil {
		return nearKeyword || beforeSteps && (len(arguments) > 0 || !isWord(first))
	}
	for _, keyword := range keywords {
		if rest, ok := strings.CutPrefix(line, keyword); ok {
			if definition, _ := match(rest); definition != nil {
				return true
			}
		}
	}
	return nearKeyword && !strings.HasSuffix(line, ".") && nearlyAStep(rest)
}

var isWord = regexp.MustCompile(`^\pL+,?$`).MatchString

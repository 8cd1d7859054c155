package scenario

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"awstest/internal/text"
)

// tagTest reports whether a scenario with some tags is chosen.
type tagTest func(tags []string) bool

// A tag may have brackets of its own, as @issue(12) does. Cucumber writes that @issue\(12\), which is read too.
var tagToken = regexp.MustCompile(`&&|\|\||@(?:\\.|\([^\s()]*\)|[^\s(),~!&|])+|[^\s(),~!&|]+|\S`)

var unescapeBrackets = strings.NewReplacer(`\(`, "(", `\)`, ")").Replace

// parseTags reads `@a and not (@b or @c)`, or the same with `&&`, `~` and a comma.
// godog's own filter knows only the second form, and matches nothing when given the first.
func parseTags(expression string) (tagTest, error) {
	p := tagParser{tokens: tagToken.FindAllString(expression, -1)}
	if len(p.tokens) == 0 {
		return func([]string) bool { return true }, nil
	}
	test := p.parseOr(0)
	if p.broken || len(p.tokens) > 0 {
		return nil, fmt.Errorf("%q is not a tag expression; write it like `@smoke and not @slow`",
			text.Clip(expression, maxQuoted))
	}
	return test, nil
}

// tagParser is a recursive descent parser.
type tagParser struct {
	tokens []string
	broken bool
}

// accept consumes the next token if it is one of some spellings.
func (p *tagParser) accept(spellings ...string) bool {
	if len(p.tokens) == 0 || !slices.Contains(spellings, strings.ToLower(p.tokens[0])) {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *tagParser) parseOr(depth int) tagTest {
	tests := []tagTest{p.parseAnd(depth)}
	for p.accept("or", "||", ",") {
		tests = append(tests, p.parseAnd(depth))
	}
	return func(tags []string) bool {
		return slices.ContainsFunc(tests, func(test tagTest) bool { return test(tags) })
	}
}

func (p *tagParser) parseAnd(depth int) tagTest {
	tests := []tagTest{p.parseOperand(depth)}
	for p.accept("and", "&&") {
		tests = append(tests, p.parseOperand(depth))
	}
	return allOf(tests)
}

func allOf(tests []tagTest) tagTest {
	return func(tags []string) bool {
		return !slices.ContainsFunc(tests, func(test tagTest) bool { return !test(tags) })
	}
}

func (p *tagParser) parseOperand(depth int) tagTest {
	switch {
	case len(p.tokens) == 0 || depth > text.MaxDepth || p.accept("and", "or", "&&", "||", "&", "|", ",", ")", "@"):
		p.broken = true
		return nil
	case p.accept("not", "~", "!"):
		test := p.parseOperand(depth + 1)
		return func(tags []string) bool { return !test(tags) }
	case p.accept("("):
		test := p.parseOr(depth + 1)
		closed := p.accept(")")
		p.broken = p.broken || !closed
		return test
	}
	tag := "@" + unescapeBrackets(strings.TrimPrefix(p.tokens[0], "@"))
	p.tokens = p.tokens[1:]
	return func(tags []string) bool { return slices.Contains(tags, tag) }
}

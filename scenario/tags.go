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
	test := p.either(0)
	if p.broken || len(p.tokens) > 0 {
		return nil, fmt.Errorf("%q is not a tag expression; write it like `@smoke and not @slow`",
			text.Clip(expression, mostQuoted))
	}
	return test, nil
}

type tagParser struct {
	tokens []string
	broken bool
}

func (p *tagParser) take(spellings ...string) bool {
	if len(p.tokens) == 0 || !slices.Contains(spellings, strings.ToLower(p.tokens[0])) {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *tagParser) either(depth int) tagTest {
	tests := []tagTest{p.both(depth)}
	for p.take("or", "||", ",") {
		tests = append(tests, p.both(depth))
	}
	return func(tags []string) bool {
		return slices.ContainsFunc(tests, func(test tagTest) bool { return test(tags) })
	}
}

func (p *tagParser) both(depth int) tagTest {
	tests := []tagTest{p.one(depth)}
	for p.take("and", "&&") {
		tests = append(tests, p.one(depth))
	}
	return allOf(tests)
}

func allOf(tests []tagTest) tagTest {
	return func(tags []string) bool {
		return !slices.ContainsFunc(tests, func(test tagTest) bool { return !test(tags) })
	}
}

func (p *tagParser) one(depth int) tagTest {
	switch {
	case len(p.tokens) == 0 || depth > text.MaxDepth || p.take("and", "or", "&&", "||", "&", "|", ",", ")", "@"):
		p.broken = true
		return nil
	case p.take("not", "~", "!"):
		test := p.one(depth + 1)
		return func(tags []string) bool { return !test(tags) }
	case p.take("("):
		test := p.either(depth + 1)
		p.broken = !p.take(")") || p.broken
		return test
	}
	tag := "@" + unescapeBrackets(strings.TrimPrefix(p.tokens[0], "@"))
	p.tokens = p.tokens[1:]
	return func(tags []string) bool { return slices.Contains(tags, tag) }
}

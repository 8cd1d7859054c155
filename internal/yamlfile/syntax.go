package yamlfile

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"awstest/internal/text"
)

var (
	libraryError  = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)
	unknownAnchor = regexp.MustCompile(`^unknown anchor '(.*)' referenced`)
	indentingTab  = regexp.MustCompile(`(?m)^ *\t`)
)

// syntaxError rewords an error of the YAML library, and finds the line where the library gives none.
func syntaxError(path, source string, err error) error {
	parts := libraryError.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	line, problem := cmp.Or(line, 1), parts[2]
	lineAt := func(offset int) int { return 1 + strings.Count(source[:max(offset, 0)], "\n") }
	anchor, tab := unknownAnchor.FindStringSubmatch(problem), indentingTab.FindStringIndex(source)
	switch {
	case anchor != nil:
		return text.Errorf(path, lineAt(strings.Index(source, "*"+anchor[1])),
			"the alias *%s has no anchor before it; add one, or put the text in quotes", text.Clip(anchor[1], 40))
	case strings.Contains(problem, "max depth"):
		return text.TooDeep(path, line)
	case strings.Contains(problem, "control characters"):
		return text.Errorf(path, lineAt(strings.IndexFunc(source, forbidden)),
			"this line has a control character, which YAML does not allow; remove it")
	case tab != nil && (strings.Contains(problem, " tab ") ||
		strings.Contains(problem, "cannot start any token") && lineAt(tab[0]) == line):
		return text.Errorf(path, lineAt(tab[0]), "this line is indented with a tab, which YAML does not allow; use spaces")
	}
	return text.Errorf(path, line, "this is not valid YAML (%s); check the indentation from here on, "+
		"and put a text that has a colon in quotes", text.Clip(problem, 100))
}

// forbidden reports whether YAML refuses a character.
func forbidden(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' && r != '\u0085' || r == '\ufffe' || r == '\uffff'
}

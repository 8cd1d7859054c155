package statuses

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"awstest/internal/text"
)

// mostAliased is how many values the aliases of a whole story may stand for.
const mostAliased = 1_000_000

// parseDocument returns the root of a YAML file, or nil if it is empty. Aliases are not expanded.
func parseDocument(path, source string) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(source))
	var root *yaml.Node
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxError(path, source, err)
		case len(document.Content) == 0 || isNull(document.Content[0]):
		case root != nil:
			return nil, text.Errorf(path, document.Line, "a second YAML document starts here; remove the ---, or move it to a file of its own")
		default:
			root = document.Content[0]
		}
	}
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

var (
	yamlComplaint = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)
	unknownAnchor = regexp.MustCompile(`^unknown anchor '(.*)' referenced`)
	trailingSpace = regexp.MustCompile(`(?m)[ \t]+$`)
	indentingTab  = regexp.MustCompile(`(?m)^ *\t`)
)

// syntaxError rewords the YAML library's error, and finds the line where that gives none.
func syntaxError(path, source string, err error) error {
	parts := yamlComplaint.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	line, problem := cmp.Or(line, 1), parts[2]
	lineAt := func(offset int) int { return 1 + strings.Count(source[:max(offset, 0)], "\n") }
	if anchor := unknownAnchor.FindStringSubmatch(problem); anchor != nil {
		return text.Errorf(path, lineAt(strings.Index(source, "*"+anchor[1])),
			"the alias *%s has no anchor before it; add one, or put the text in quotes", text.Clip(anchor[1], 40))
	}
	tab := indentingTab.FindStringIndex(source)
	switch {
	case strings.Contains(problem, "max depth"):
		return text.TooDeep(path, line)
	case strings.Contains(problem, "control characters"):
		return text.Errorf(path, lineAt(strings.IndexFunc(source, forbidden)), "this line has a control character, which YAML does not allow; remove it")
	case tab != nil && (strings.Contains(problem, " tab ") || strings.Contains(problem, "cannot start any token") && lineAt(tab[0]) == line):
		return text.Errorf(path, lineAt(tab[0]), "this line is indented with a tab, which YAML does not allow; use spaces")
	}
	return text.Errorf(path, line, "this is not valid YAML (%s); check the indentation from here on, and put a text that has a colon in quotes", problem)
}

func forbidden(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' && r != '\u0085' || r == '\ufffe' || r == '\uffff'
}

// expansion counts what a story's aliases stand for. Once a document has
// passed check, it can be walked through its aliases in bounded time.
type expansion struct{ values, bytes int }

// check walks a node. Alias is the outermost alias that led to it, if any did.
func (x *expansion) check(path string, n, alias *yaml.Node, depth int) error {
	if alias != nil {
		x.values++
		x.bytes += len(n.Value)
	}
	switch {
	case depth > text.MaxDepth:
		return text.TooDeep(path, cmp.Or(alias, n).Line)
	case alias != nil && (x.values > mostAliased || x.bytes > text.MaxSize):
		return text.Errorf(path, alias.Line, "the story's aliases stand for more than the limit of %d values or %d MiB; use fewer", mostAliased, text.MaxSize>>20)
	case n.Kind == yaml.AliasNode:
		return x.check(path, n.Alias, cmp.Or(alias, n), depth)
	}
	for _, child := range n.Content {
		if err := x.check(path, child, alias, depth+1); err != nil {
			return err
		}
	}
	return nil
}

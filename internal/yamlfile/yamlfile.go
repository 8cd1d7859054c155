// Package yamlfile decodes YAML files within limits, and words their errors for an author.
package yamlfile

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"awstest/internal/text"
)

// MaxAliased is the most values that aliases may stand for.
const MaxAliased = 1_000_000

// Parse returns the document of a file, or nil if it holds no value. The root is the document's only child.
// Aliases are not expanded: pass the root to [Limits.Check] before following them.
func Parse(path, source string) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(source))
	var first *yaml.Node
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF):
			return first, nil
		case err != nil:
			return nil, syntaxError(path, source, err)
		case len(document.Content) == 0 || IsNull(document.Content[0]):
		case first != nil:
			return nil, text.Errorf(path, document.Line,
				"a second YAML document starts here; remove the ---, or move it to a file of its own")
		default:
			first = &document
		}
	}
}

// IsNull reports whether a node is an empty value, ~ or null.
func IsNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Tag == "!!null" }

// Resolve returns the node that an alias stands for. Any other node is returned as it is.
func Resolve(node *yaml.Node) *yaml.Node { return cmp.Or(node.Alias, node) }

// Limits adds up what the aliases of one or more files stand for. The zero value is ready to use.
type Limits struct{ values, bytes int }

// Check refuses a node that is nested too deep, or whose aliases stand for too much.
// A node that passes can be walked through its aliases in bounded time.
func (l *Limits) Check(path string, root *yaml.Node) error { return l.walk(path, root, nil, 0) }

// walk checks a node and its children. Alias is the outermost alias that led to the node, or nil.
func (l *Limits) walk(path string, node, alias *yaml.Node, depth int) error {
	if alias != nil {
		l.values++
		l.bytes += len(node.Value)
	}
	switch {
	case depth > text.MaxDepth:
		return text.TooDeep(path, cmp.Or(alias, node).Line)
	case alias != nil && (l.values > MaxAliased || l.bytes > text.MaxSize):
		return text.Errorf(path, alias.Line,
			"the aliases stand for more than the limit of %d values or %d MiB; use fewer", MaxAliased, text.MaxSize>>20)
	case node.Kind == yaml.AliasNode:
		return l.walk(path, node.Alias, cmp.Or(alias, node), depth)
	}
	for _, child := range node.Content {
		if err := l.walk(path, child, alias, depth+1); err != nil {
			return err
		}
	}
	return nil
}

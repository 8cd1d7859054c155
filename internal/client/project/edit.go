package project

import (
	"bytes"
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"awstest/internal/text"
	"awstest/internal/yamlfile"
)

// add returns a project file with more entries for a game, or with a game that it did not list. The path
// is the keys that lead to the new node: games, the game, and for entries accept.
//
// It first tries inserting lines. Where that gives the wrong result, as within brackets, it writes
// the file anew, which keeps comments but not spacing.
func add(file, source string, path []string, added *yaml.Node) (string, error) {
	if source != "" && !strings.HasSuffix(source, "\n") {
		source += "\n"
	}
	if document, err := yamlfile.Parse(file, source); err == nil && document == nil {
		source += "version: 1\n"
	}
	before, err := parse(file, source)
	if err != nil {
		return "", err
	}
	key, entries := path[1], 0
	if added.Kind == yaml.SequenceNode {
		entries = len(added.Content)
	}
	for _, edit := range []func(string, *yaml.Node, []string, *yaml.Node) string{insertLines, rewrite} {
		document, err := yamlfile.Parse(file, source)
		if err != nil {
			return "", err
		}
		edited := edit(source, document, path, added)
		if after, err := parse(file, edited); err == nil && onlyAdds(before, after, key, entries) {
			return edited, nil
		}
	}
	return "", text.Errorf(file, 0,
		"nothing can be added without changing other entries; give %s a list of its own under accept", key)
}

// onlyAdds reports whether an edit left everything as it was, except that a game is listed and has some more entries.
func onlyAdds(before, after []*Game, key string, entries int) bool {
	isGame := func(g *Game) bool { return g.key == key }
	if !slices.ContainsFunc(before, isGame) {
		i := slices.IndexFunc(after, isGame)
		if i < 0 {
			return false
		}
		before = append(slices.Clip(before), &Game{key: key, Win: after[i].Win})
	}
	return slices.EqualFunc(before, after, func(a, b *Game) bool {
		kept := len(b.accepted)
		if isGame(a) {
			kept -= entries
		}
		return sameSettings(a, b) && kept == len(a.accepted) && slices.EqualFunc(a.accepted, b.accepted[:kept], entry.equal)
	})
}

func sameSettings(a, b *Game) bool {
	return a.key == b.key && a.Win == b.Win && a.Walkthrough == b.Walkthrough && a.Time == b.Time && a.Memory == b.Memory &&
		slices.Equal(a.Ignore, b.Ignore) && slices.Equal(a.Follow, b.Follow) && slices.Equal(a.FailOn, b.FailOn) &&
		reflect.DeepEqual(a.Aws2c, b.Aws2c) && maps.Equal(a.Names, b.Names)
}

// insertLines adds a node at the end of a path of keys, and leaves every other line as it is.
// It follows the path as far as the file has it, and inserts the missing keys and the node after that block.
func insertLines(source string, document *yaml.Node, path []string, added *yaml.Node) string {
	lines := text.Lines(source)
	node, end, indent := document.Content[0], len(lines), document.Content[0].Column-1
	for ; len(path) > 0; path = path[1:] {
		i := indexOf(node, path[0])
		if i < 0 {
			break
		}
		key := node.Content[i]
		node, end, indent = node.Content[i+1], endOfBlock(lines, key), key.Column+1
		if len(node.Content) > 0 && node.Content[0].Line <= len(lines) {
			indent = indentOf(lines[node.Content[0].Line-1])
		}
	}
	for _, name := range slices.Backward(path) {
		added = mapping(name, added)
	}
	inserted := text.Lines(encode(added))
	for i := range inserted {
		inserted[i] = strings.Repeat(" ", indent) + inserted[i]
	}
	return strings.Join(slices.Insert(lines, end, inserted...), "\n") + "\n"
}

// endOfBlock returns the number of the last line that belongs to a key.
func endOfBlock(lines []string, key *yaml.Node) int {
	end := min(key.Line, len(lines))
	for i := end; i < len(lines); i++ {
		content, indent := strings.TrimSpace(lines[i]), indentOf(lines[i])
		if content == "" || content[0] == '#' {
			continue
		}
		if indent < key.Column-1 || indent == key.Column-1 && !strings.HasPrefix(content, "- ") {
			break
		}
		end = i + 1
	}
	return end
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// rewrite adds a node at the end of a path of keys, and encodes the whole document again.
func rewrite(_ string, document *yaml.Node, path []string, added *yaml.Node) string {
	node := document.Content[0]
	for _, name := range path {
		if yamlfile.IsNull(node) {
			node.Kind, node.Tag, node.Value = yaml.MappingNode, "", ""
		}
		i := indexOf(node, name)
		if i < 0 {
			i = len(node.Content)
			node.Content = append(node.Content, scalar(name), &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"})
		}
		if alias := node.Content[i+1]; alias.Alias != nil {
			node.Content[i+1] = copyOf(alias.Alias)
			node.Content[i+1].LineComment = alias.LineComment
		}
		key := node.Content[i]
		node.Style, node = 0, node.Content[i+1]
		// A comment after a value in brackets has nowhere to stand once the value takes several lines.
		if node.LineComment != "" && key.LineComment == "" {
			key.LineComment, node.LineComment = node.LineComment, ""
		}
	}
	if added.Kind != yaml.SequenceNode {
		*node = *added
		return encode(document)
	}
	if node.Kind != yaml.SequenceNode {
		only := *node
		*node = yaml.Node{Kind: yaml.SequenceNode, Content: items(&only)}
	}
	node.Style, node.Content = 0, append(node.Content, added.Content...)
	return encode(document)
}

// copyOf returns a value without its anchors and comments.
func copyOf(node *yaml.Node) *yaml.Node {
	own := &yaml.Node{Kind: node.Kind, Style: node.Style, Tag: node.Tag, Value: node.Value, Alias: node.Alias}
	for _, child := range node.Content {
		own.Content = append(own.Content, copyOf(child))
	}
	return own
}

// indexOf returns the index of a key among a mapping's content, or -1.
func indexOf(node *yaml.Node, name string) int {
	for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
		if node.Content[i].Value == name {
			return i
		}
	}
	return -1
}

func scalar(value string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value}
}

func mapping(name string, value *yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{scalar(name), value}}
}

// encode returns a node as YAML. If it cannot, it returns nothing, and add then rejects the edit.
func encode(node *yaml.Node) string {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if encoder.Encode(node) != nil || encoder.Close() != nil {
		return ""
	}
	return out.String()
}

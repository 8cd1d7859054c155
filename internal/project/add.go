package project

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"awstest/engine"
	"awstest/internal/files"
	"awstest/internal/text"
)

// Accept adds findings to the project file, which it starts beside the game if there is none.
// The findings must not be listed yet. It returns the file's path.
func (g *Game) Accept(list []engine.Finding, reason string) (string, error) {
	file, source, form := g.File, "", text.Form{}
	switch {
	case file != "":
	case files.Same(g.path, "."): // The game is the current folder, and what is above that is not ours to write in.
		file = Name
	default:
		file = filepath.Join(g.path, "..", Name)
	}
	if _, err := os.Lstat(file); err == nil {
		data, err := text.ReadBytes(file)
		if err != nil {
			return "", err
		}
		source, form = text.Decode(data, nil)
	}
	key, err := g.keyIn(file)
	if err != nil {
		return "", err
	}
	edited, err := add(file, source, key, entries(list, reason))
	if err != nil {
		return "", err
	}
	if form.CRLF {
		edited = strings.ReplaceAll(edited, "\n", "\r\n")
	}
	return file, files.Write(file, []byte(edited))
}

func (g *Game) keyIn(file string) (string, error) {
	if g.key != "" {
		return g.key, nil
	}
	folder, err := filepath.Abs(filepath.Dir(file))
	if err != nil {
		return "", err
	}
	game, err := filepath.Abs(g.path)
	if err != nil {
		return "", err
	}
	key, err := filepath.Rel(folder, game)
	return filepath.ToSlash(key), err
}

// entries returns the findings as a list, each with a comment that says what its id stands for.
func entries(list []engine.Finding, reason string) *yaml.Node {
	const longestComment = 120
	sequence := &yaml.Node{Kind: yaml.SequenceNode}
	for _, f := range list {
		id := scalar(f.ID)
		id.LineComment = strings.Map(func(r rune) rune {
			if !unicode.IsGraphic(r) {
				return -1
			}
			return r
		}, text.Clip(f.Message, longestComment))
		item := mapping("id", id)
		if reason != "" {
			item.Content = append(item.Content, scalar("reason"), scalar(text.Fold(strings.ToValidUTF8(reason, "?"))))
		}
		sequence.Content = append(sequence.Content, item)
	}
	return sequence
}

// add returns a project file with more entries for a game. It only inserts lines where that gives the right
// result. Elsewhere, as within brackets, it writes the file anew, which keeps comments but not spacing.
func add(file, source, key string, added *yaml.Node) (string, error) {
	if source != "" && !strings.HasSuffix(source, "\n") {
		source += "\n"
	}
	if document, err := decode(file, source); err == nil && document == nil {
		source += "version: 1\n"
	}
	before, err := parse(file, source)
	if err != nil {
		return "", err
	}
	for _, edit := range []func(string, *yaml.Node, []string, *yaml.Node) string{insertLines, rewrite} {
		document, err := decode(file, source)
		if err != nil {
			return "", err
		}
		edited := edit(source, document, []string{"games", key, "accept"}, added)
		if after, err := parse(file, edited); err == nil && onlyAdds(before, after, key, len(added.Content)) {
			return edited, nil
		}
	}
	return "", text.Errorf(file, 0, "the findings cannot be added without changing other entries; give %s a list of its own under accept", key)
}

// onlyAdds reports whether an edit left everything as it was, but for some more entries for one game.
func onlyAdds(before, after []*Game, key string, count int) bool {
	if !slices.ContainsFunc(before, func(g *Game) bool { return g.key == key }) {
		before = append(slices.Clip(before), &Game{key: key})
	}
	return slices.EqualFunc(before, after, func(a, b *Game) bool {
		kept := len(b.accepted)
		if a.key == key {
			kept -= count
		}
		return a.key == b.key && a.Win == b.Win && a.Time == b.Time && a.Memory == b.Memory &&
			slices.Equal(a.Ignore, b.Ignore) && slices.Equal(a.Follow, b.Follow) && kept == len(a.accepted) &&
			slices.EqualFunc(a.accepted, b.accepted[:kept], func(a, b entry) bool { return a.id == b.id && a.reason == b.reason })
	})
}

// insertLines puts what the file lacks of a path, and the list at its end, after the last line of what the file has of it.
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

func rewrite(_ string, document *yaml.Node, path []string, added *yaml.Node) string {
	node := document.Content[0]
	for _, name := range path {
		if isEmpty(node) {
			node.Kind, node.Tag, node.Value = yaml.MappingNode, "", ""
		}
		i := indexOf(node, name)
		if i < 0 {
			i, node.Content = len(node.Content), append(node.Content, scalar(name), &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"})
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

// encode returns nothing for a node that cannot be written, which no edit's check passes.
func encode(node *yaml.Node) string {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if encoder.Encode(node) != nil || encoder.Close() != nil {
		return ""
	}
	return out.String()
}

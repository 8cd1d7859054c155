package project

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"awstest/internal/text"
	"awstest/internal/yamlfile"
)

// field is a name in a mapping, and its value.
type field struct {
	name  string
	line  int
	value *yaml.Node
}

// fields returns the fields of a mapping, with those that it merges in.
func (p *parser) fields(node *yaml.Node, what string) []field {
	if node.Kind != yaml.MappingNode {
		if !yamlfile.IsNull(node) {
			p.fail(node.Line, "%s should hold lines like `name: value`; check the colons and the indentation", what)
		}
		return nil
	}
	var own, merged []field
	lines := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		f := field{yamlfile.Resolve(pair[0]).Value, pair[0].Line, yamlfile.Resolve(pair[1])}
		if first, twice := lines[f.name]; twice {
			p.fail(f.line, "%q is also given at line %d; keep one of them", text.Clip(f.name, maxShown), first)
		} else if pair[0].Tag == "!!merge" {
			for _, item := range items(f.value) {
				merged = append(merged, p.fields(item, "what << merges")...)
			}
		} else {
			own, lines[f.name] = append(own, f), f.line
		}
	}
	for _, f := range merged {
		if _, given := lines[f.name]; !given {
			own, lines[f.name] = append(own, f), f.line
		}
	}
	return own
}

func (p *parser) text(f field) string {
	if f.value.Kind != yaml.ScalarNode || yamlfile.IsNull(f.value) || f.value.Value == "" {
		p.fail(f.line, "%s needs one value; write it after the colon, in quotes if it holds \": \"", f.name)
		return ""
	}
	return f.value.Value
}

func (p *parser) words(f field, example string) []string {
	var words []string
	for _, item := range items(f.value) {
		if item.Kind != yaml.ScalarNode || item.Value == "" {
			p.fail(item.Line, "%s needs a list of words; write it like %s", f.name, example)
		}
		words = append(words, item.Value)
	}
	return words
}

func (p *parser) unknown(f field, known string) {
	p.fail(f.line, "%q means nothing here; write %s", text.Clip(f.name, maxShown), known)
}

func (p *parser) fail(line int, format string, args ...any) {
	p.problems.Add(text.Errorf(p.file, line, format, args...))
}

// items returns the items of a list. Any other value stands for a list of one.
func items(node *yaml.Node) []*yaml.Node {
	if yamlfile.IsNull(node) {
		return nil
	}
	if node.Kind != yaml.SequenceNode {
		return []*yaml.Node{node}
	}
	list := make([]*yaml.Node, len(node.Content))
	for i, item := range node.Content {
		list[i] = yamlfile.Resolve(item)
	}
	return list
}

package project

import (
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"awstest/internal/text"
)

const (
	version = 1
	// mostAliased is the most values that aliases may repeat, all told.
	mostAliased = 100_000
	// mostShown is the most characters of the file that a message quotes.
	mostShown = 80
)

type parser struct {
	file     string
	problems text.Problems
	aliased  int
}

// parse returns the games that a project file lists.
func parse(file, source string) ([]*Game, error) {
	document, err := decode(file, source)
	if err != nil || document == nil {
		return nil, err
	}
	p := &parser{file: file}
	root := document.Content[0]
	if err := p.measure(root, 0, false); err != nil {
		return nil, err
	}
	fields := p.fields(root, "the file")
	if err := p.problems.Err(); err != nil {
		return nil, err
	}
	if err := p.checkVersion(root, fields); err != nil {
		return nil, err
	}
	var games []*Game
	for _, f := range fields {
		switch f.name {
		case "version":
		case "games":
			games = p.games(f.value)
		default:
			p.unknown(f, "version or games")
		}
	}
	return games, p.problems.Err()
}

var syntaxError = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)

// decode returns the one document of a file, or nil if it holds only comments.
func decode(file, source string) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(source))
	var document, second yaml.Node
	err := decoder.Decode(&document)
	if err == nil {
		if err = decoder.Decode(&second); err == nil {
			return nil, text.Errorf(file, second.Line, "a second document starts here; remove the --- line")
		}
	}
	if errors.Is(err, io.EOF) {
		if len(document.Content) == 0 || isEmpty(document.Content[0]) {
			return nil, nil
		}
		return &document, nil
	}
	line, cause := 0, err.Error()
	if parts := syntaxError.FindStringSubmatch(cause); parts != nil {
		line, _ = strconv.Atoi(parts[1])
		cause = parts[2]
	}
	if strings.Contains(cause, "exceeded max depth") {
		return nil, text.TooDeep(file, line)
	}
	return nil, text.Errorf(file, line, "this is not YAML (%s); indent with spaces, and put quotes round text that holds \": \"", text.Clip(cause, mostShown))
}

// measure holds the document to its limits, so that the rest can follow aliases freely.
func (p *parser) measure(node *yaml.Node, depth int, aliased bool) error {
	if depth > text.MaxDepth {
		return text.TooDeep(p.file, node.Line)
	}
	if aliased {
		if p.aliased++; p.aliased > mostAliased {
			return text.Errorf(p.file, node.Line, "aliases repeat more than the limit of %d values; use fewer", mostAliased)
		}
	}
	if node.Alias != nil {
		return p.measure(node.Alias, depth+1, true)
	}
	for _, child := range node.Content {
		if err := p.measure(child, depth+1, aliased); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) checkVersion(root *yaml.Node, fields []field) error {
	i := slices.IndexFunc(fields, func(f field) bool { return f.name == "version" })
	if i < 0 {
		return text.Errorf(p.file, root.Line, "the file has no version; start it with the line `version: %d`", version)
	}
	switch number, _ := strconv.Atoi(fields[i].value.Value); {
	case number > version:
		return text.Errorf(p.file, fields[i].line, "version %d is for a later awstest; upgrade to read it", number)
	case number != version:
		return text.Errorf(p.file, fields[i].line, "this is not a version; write `version: %d`", version)
	}
	return nil
}

func (p *parser) games(node *yaml.Node) []*Game {
	var games []*Game
	lines := map[string]int{}
	for _, f := range p.fields(node, "games") {
		game := &Game{File: p.file, key: f.name, line: f.line}
		if game.path = filepath.FromSlash(strings.ReplaceAll(f.name, `\`, "/")); !filepath.IsAbs(game.path) {
			game.path = filepath.Join(filepath.Dir(p.file), game.path)
		}
		if first, twice := lines[game.path]; twice {
			p.fail(f.line, "this game is also listed at line %d; merge the two", first)
		}
		lines[game.path] = f.line
		for _, setting := range p.fields(f.value, text.Clip(f.name, mostShown)) {
			p.set(game, setting)
		}
		games = append(games, game)
	}
	return games
}

func (p *parser) set(game *Game, f field) {
	var err error
	switch f.name {
	case "win":
		game.Win, game.winLine = p.text(f), f.line
	case "time":
		if value := p.text(f); value != "" {
			game.Time, err = ParseTime(value)
		}
	case "memory":
		if value := p.text(f); value != "" {
			game.Memory, err = ParseMemory(value)
		}
	case "ignore":
		game.Ignore = p.words(f)
	case "follow":
		game.Follow = p.words(f)
	case "accept":
		for _, item := range items(f.value) {
			game.accepted = append(game.accepted, p.entry(item))
		}
	default:
		p.unknown(f, "win, time, memory, ignore, follow or accept")
	}
	if err != nil {
		p.fail(f.line, "%v", err)
	}
}

func (p *parser) entry(node *yaml.Node) entry {
	accepted := entry{line: node.Line}
	if node.Kind == yaml.ScalarNode {
		accepted.id = node.Value
	} else {
		for _, f := range p.fields(node, "an accepted finding") {
			switch {
			case f.name == "id":
				accepted.id = f.value.Value
			case f.name != "reason":
				p.unknown(f, "id or reason, with quotes round a reason that holds a comma")
			case !isEmpty(f.value):
				accepted.reason = p.text(f)
			}
		}
	}
	if accepted.id == "" {
		p.fail(node.Line, "this accepted finding has no id; write `- {id: ..., reason: ...}`, or use awstest accept")
	}
	return accepted
}

// field is a name in a mapping, and its value.
type field struct {
	name  string
	line  int
	value *yaml.Node
}

// fields returns the fields of a mapping, with those that it merges in.
func (p *parser) fields(node *yaml.Node, what string) []field {
	if node.Kind != yaml.MappingNode {
		if !isEmpty(node) {
			p.fail(node.Line, "%s should hold lines like `name: value`; check the colons and the indentation", what)
		}
		return nil
	}
	var own, merged []field
	lines := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		f := field{resolve(pair[0]).Value, pair[0].Line, resolve(pair[1])}
		if first, twice := lines[f.name]; twice {
			p.fail(f.line, "%q is also given at line %d; keep one of them", text.Clip(f.name, mostShown), first)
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
	if f.value.Kind != yaml.ScalarNode || isEmpty(f.value) || f.value.Value == "" {
		p.fail(f.line, "%s needs one value; write it after the colon, in quotes if it holds \": \"", f.name)
		return ""
	}
	return f.value.Value
}

func (p *parser) words(f field) []string {
	var words []string
	for _, item := range items(f.value) {
		if item.Kind != yaml.ScalarNode || item.Value == "" {
			p.fail(item.Line, "%s needs a list of words; write it like [xyzzy, plugh]", f.name)
		}
		words = append(words, item.Value)
	}
	return words
}

func (p *parser) unknown(f field, known string) {
	p.fail(f.line, "%q means nothing here; write %s", text.Clip(f.name, mostShown), known)
}

func (p *parser) fail(line int, format string, args ...any) {
	p.problems.Add(text.Errorf(p.file, line, format, args...))
}

// items returns the items of a list. Any other value stands for a list of one.
func items(node *yaml.Node) []*yaml.Node {
	if isEmpty(node) {
		return nil
	}
	if node.Kind != yaml.SequenceNode {
		return []*yaml.Node{node}
	}
	list := make([]*yaml.Node, len(node.Content))
	for i, item := range node.Content {
		list[i] = resolve(item)
	}
	return list
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}

func isEmpty(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Tag == "!!null" }

package project

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"awstest/internal/text"
	"awstest/internal/yamlfile"
)

const (
	version = 1
	// maxShown is the most characters of the file that a message quotes.
	maxShown = 80
)

type parser struct {
	file     string
	problems text.Problems
}

// parse returns the games that a project file lists.
func parse(file, source string) ([]*Game, error) {
	document, err := yamlfile.Parse(file, source)
	if err != nil || document == nil {
		return nil, err
	}
	p := &parser{file: file}
	root := document.Content[0]
	if err := new(yamlfile.Limits).Check(file, root); err != nil {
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
		game := &Game{File: p.file, path: p.path(f.name), key: f.name, line: f.line}
		if first, twice := lines[game.path]; twice {
			p.fail(f.line, "this game is also listed at line %d; merge the two", first)
		}
		lines[game.path] = f.line
		for _, setting := range p.fields(f.value, text.Clip(f.name, maxShown)) {
			p.set(game, setting)
		}
		games = append(games, game)
	}
	return games
}

// path resolves a path that is given from the file's folder. A backslash separates folders, so that a file
// written on Windows works anywhere, unless there is a file with the backslash in its name.
func (p *parser) path(written string) string {
	fromFolder := func(path string) string {
		if filepath.IsAbs(path) {
			return filepath.Clean(path)
		}
		return filepath.Join(filepath.Dir(p.file), path)
	}
	if _, err := os.Lstat(fromFolder(written)); err == nil {
		return fromFolder(written)
	}
	return fromFolder(strings.ReplaceAll(written, `\`, "/"))
}

func (p *parser) set(game *Game, f field) {
	var err error
	switch f.name {
	case "win":
		game.Win, game.winLine = p.text(f), f.line
	case "walkthrough":
		game.Walkthrough = p.path(p.text(f))
	case "time":
		if value := p.text(f); value != "" {
			game.Time, err = ParseTime(value)
		}
	case "memory":
		if value := p.text(f); value != "" {
			game.Memory, err = ParseMemory(value)
		}
	case "ignore":
		game.Ignore = p.words(f, "[xyzzy, plugh]")
	case "follow":
		game.Follow = p.words(f, "[xyzzy, plugh]")
	case "aws2c":
		game.Aws2c, game.aws2cLine = new(p.options(f)), f.line
	case "fail-on":
		game.FailOn, game.failOnLine = p.words(f, "[dead-rule, hidden-rule]"), f.line
	case "names":
		game.Names, game.nameLines = map[string]string{}, map[string]int{}
		for _, name := range p.fields(f.value, "names") {
			game.Names[name.name], game.nameLines[name.name] = p.text(name), name.line
		}
	case "accept":
		for _, item := range items(f.value) {
			game.accepted = append(game.accepted, p.entry(item))
		}
	case "program":
		p.fail(f.line, "a project file may not start programs, since checking someone's game would then run them; "+
			"remove this line, and give --program on the command line")
	default:
		p.unknown(f, "win, walkthrough, time, memory, ignore, follow, aws2c, fail-on, names or accept")
	}
	if err != nil {
		p.fail(f.line, "%v", err)
	}
}

// options returns the options of a program, which may be one text, a list, or nothing.
func (p *parser) options(f field) string {
	var options []string
	for _, item := range items(f.value) {
		if item.Kind != yaml.ScalarNode || item.Tag == "!!bool" {
			p.fail(item.Line, `%s needs its options, such as "-m -c", or "" for none`, f.name)
		}
		options = append(options, item.Value)
	}
	return strings.Join(options, " ")
}

func (p *parser) entry(node *yaml.Node) entry {
	accepted := entry{line: node.Line}
	if node.Kind == yaml.ScalarNode {
		accepted.id = node.Value
	} else {
		for _, f := range p.fields(node, "an accepted finding") {
			p.setInEntry(&accepted, f)
		}
	}
	if accepted.id == "" {
		p.fail(node.Line, "this accepted finding has no id; write `- {id: ..., reason: ...}`, or use awstest accept")
	}
	return accepted
}

func (p *parser) setInEntry(accepted *entry, f field) {
	switch f.name {
	case "id":
		accepted.id = f.value.Value
	case "rooms":
		accepted.rooms = p.restriction(f, "[3, 12]")
	case "for":
		accepted.subjects = p.restriction(f, "[object 4]")
	case "reason":
		if !yamlfile.IsNull(f.value) {
			accepted.reason = p.text(f)
		}
	default:
		p.unknown(f, "id, rooms, for or reason, with quotes round a reason that holds a comma")
	}
}

// restriction returns a list that narrows an entry. An empty list is refused, as it could mean all or none.
func (p *parser) restriction(f field, example string) []string {
	list := p.words(f, example)
	if len(list) == 0 {
		p.fail(f.line, "%s is empty; write it like %s, or remove it to accept them all", f.name, example)
	}
	return list
}

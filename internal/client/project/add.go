package project

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"awstest/engine"
	"awstest/internal/files"
	"awstest/internal/text"
)

// Accept adds to the project file whatever it does not yet accept of some findings, and returns the file's path.
// If there is no project file, it starts one beside the game. Several processes may call it at once.
func (g *Game) Accept(list []engine.Finding, reason string) (string, error) {
	file := g.fileToWrite()
	return file, g.update(file, func(source string, current *Game) (string, error) {
		added := current.newEntries(list, reason)
		if len(added.Content) == 0 {
			return source, nil
		}
		return add(file, source, []string{"games", current.key, "accept"}, added)
	})
}

// update changes a project file while it holds its lock. It reads the file again, since another process may
// have changed it, and gives change the text and what that now says about the game.
func (g *Game) update(file string, change func(source string, current *Game) (string, error)) error {
	unlock, err := files.Lock(file)
	if err != nil {
		return err
	}
	defer unlock()
	source, form, err := readIfPresent(file)
	if err != nil {
		return err
	}
	current, err := g.listingIn(file, source)
	if err != nil {
		return err
	}
	edited, err := change(source, current)
	if err != nil || edited == source {
		return err
	}
	if form.CRLF {
		edited = strings.ReplaceAll(edited, "\n", "\r\n")
	}
	return files.Write(file, []byte(edited))
}

// fileToWrite returns the project file or, if there is none, the place for one beside the game.
func (g *Game) fileToWrite() string {
	switch {
	case g.File != "":
		return g.File
	case files.Same(g.path, "."): // The game is the current folder, and what is above that is not ours to write in.
		return Name
	}
	return filepath.Join(g.path, "..", Name)
}

func readIfPresent(file string) (string, text.Form, error) {
	if _, err := os.Lstat(file); err != nil {
		return "", text.Form{}, nil
	}
	data, err := text.ReadBytes(file)
	source, form := text.Decode(data, nil)
	return source, form, err
}

// listingIn returns what the text of a project file says about the game. If it does not list the game,
// the result has only the key under which to do so.
func (g *Game) listingIn(file, source string) (*Game, error) {
	key, err := g.keyIn(file)
	if err != nil {
		return nil, err
	}
	games, err := parse(file, source)
	for _, listed := range games {
		if listed.key == key {
			return listed, err
		}
	}
	return &Game{key: key}, err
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

// newEntries returns a YAML list of the entries that the file needs in order to accept some findings.
func (g *Game) newEntries(list []engine.Finding, reason string) *yaml.Node {
	sequence := &yaml.Node{Kind: yaml.SequenceNode}
	for _, f := range list {
		if g.Accepts(f) {
			continue
		}
		for _, added := range entriesFor(g.uncovered(f)) {
			added.id, added.reason = f.ID, text.Fold(strings.ToValidUTF8(reason, "?"))
			sequence.Content = append(sequence.Content, added.node(f.Message))
		}
	}
	return sequence
}

// node returns an entry as YAML, with a comment that says what its id stands for.
func (e entry) node(comment string) *yaml.Node {
	id := scalar(e.id)
	id.LineComment = asComment(comment)
	item := mapping("id", id)
	if len(e.rooms) > 0 {
		item.Content = append(item.Content, scalar("rooms"), bracketed(e.rooms))
	}
	if len(e.subjects) > 0 {
		item.Content = append(item.Content, scalar("for"), bracketed(e.subjects))
	}
	if e.reason != "" {
		item.Content = append(item.Content, scalar("reason"), scalar(e.reason))
	}
	return item
}

// asComment makes a game's text fit to stand at the end of a line.
func asComment(s string) string {
	const longest = 120
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return -1
		}
		return r
	}, text.Clip(s, longest))
}

// bracketed returns a list that is written on one line, with no quotes round its numbers.
func bracketed(values []string) *yaml.Node {
	list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, value := range values {
		item := scalar(value)
		if _, err := strconv.Atoi(value); err == nil {
			item.Tag = ""
		}
		list.Content = append(list.Content, item)
	}
	return list
}

// Package wander reads and plays Wander worlds: a NAME.misc file of words and
// global actions, and a NAME.wrld file of locations.
//
// Opening a world has three stages.
//
//   - The reader (read*.go) compiles every action, although the
//     original program compiles a location's only when it is loaded.
//   - The analysis (values.go, uses.go, influence.go) finds what each variable can hold, and what depends on it.
//   - The enumerator (enumerate*.go) lists the commands that the explorer is offered.
//
// Some terms are used throughout:
//
//   - A root is the first of a group of synonyms, and stands for them all.
//   - A late word is one that only locations mention. The parser learns it when one of them is loaded.
//   - A view is a location in one of its states: the block for that state, laid over the base block.
//   - The search is a turn's pass through the patterns, to find the actions that fit the command.
//   - A modifier is an action that changes something and lets the search go on, as an adverb does.
//   - An offer is one of the commands that the explorer may type.
//
// The interpreter starts in step.go. It guesses at the commands that are not offered (unoffered*.go),
// and tracking.go has the few ways in which it works differently for the explorer.
package wander

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"awstest/engine/internal/lint"
	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// game is a loaded world. Nothing changes it after Open, apart from the command indexes of its views.
type game struct {
	world              machine.World
	name               string
	miscPath, wrldPath string

	words    vocabulary
	wordInit int
	objects  []*object // in table order
	opening  string
	// complaints are those about fields in the .misc file, which end the opening and which init repeats.
	complaints string
	pre, post  script
	presets    []preset
	locations  []*location // in ascending order
	numbered   map[int]*location
	views      []*view // from 1

	variableFacts
	stock        stock
	builtins     map[int]machine.RuleID // by verb
	offers       []offer                // from 1
	globalOffers offerRange
	remarks      lint.Findings
	// watched are variables that count as deciding the game, whether or not an action tests them.
	watched []machine.Var
}

// reader builds a game from its two files.
type reader struct {
	*game
	file        string
	inLocations bool
	problems    text.Problems
}

// Open reads a world, given either its .wrld or its .misc file. The DOS edition calls them .wld and .msc.
func Open(path string) (machine.Game, error) {
	g, err := open(path, nil, usualLimits)
	if err != nil {
		return nil, err
	}
	return g, nil
}

// Watching returns the same world, in which the explorer is shown every change to a variable,
// and is offered every command that can change it.
func (g *game) Watching(v machine.Var) (machine.Game, error) {
	watching := newGame(g.wrldPath, nil)
	watching.miscPath, watching.watched = g.miscPath, []machine.Var{v}
	maps.Copy(watching.world.Sources, g.world.Sources) // The files may have changed since they were read.
	return watching.read(g.wrldPath, usualLimits)
}

func open(path string, brought map[int]entry, limits offerLimits) (*game, error) {
	return newGame(path, brought).read(path, limits)
}

func newGame(path string, brought map[int]entry) *game {
	g := &game{
		name:     strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)),
		miscPath: companionFile(path, miscExtensions), wrldPath: companionFile(path, wrldExtensions),
		words: newVocabulary(brought), numbered: map[int]*location{},
	}
	g.world = machine.World{Format: "Wander", Title: g.name, Sources: map[string]string{}}
	return g
}

// read fills a new game from its files. Path is the one that the author named.
func (g *game) read(path string, limits offerLimits) (*game, error) {
	r := &reader{game: g}
	for _, file := range []string{path, g.miscPath, g.wrldPath} {
		if err := r.decode(file, path); err != nil {
			return nil, err
		}
	}
	r.readMisc()
	r.readWrld()
	if err := r.problems.Err(); err != nil {
		return nil, err
	}
	if err := g.build(limits); err != nil {
		return nil, err
	}
	return g, nil
}

func (r *reader) decode(file, opened string) error {
	if _, done := r.world.Sources[file]; done {
		return nil
	}
	if _, err := os.Stat(file); err != nil && file != opened {
		return text.Errorf(opened, 0,
			"a Wander world is two files, and %s is missing; put it in the same folder", filepath.Base(file))
	}
	data, err := text.ReadBytes(file)
	if err != nil {
		return err
	}
	decoded, form := text.Decode(data, nil)
	if before, _, hasNUL := strings.Cut(decoded, "\x00"); hasNUL {
		line := 1 + strings.Count(before, "\n")
		return text.Errorf(file, line, "this is not a text file; check that it is the right file")
	}
	r.world.Sources[file] = decoded
	r.checkForm(file, form)
	return nil
}

func (r *reader) at(l line) machine.Source { return machine.Source{File: r.file, Line: l.number} }

func (r *reader) refuse(l line, format string, args ...any) {
	r.problems.Add(text.Errorf(r.file, l.number, format, args...))
}

// number is atoi for what an author wrote. It refuses a number that would wrap round to another.
func (r *reader) number(l line, s string) int {
	rest := strings.TrimLeft(strings.TrimLeft(s, "+-"), "0123456789")
	written := s[:len(s)-len(rest)]
	if _, err := strconv.ParseInt(written, 10, 32); errors.Is(err, strconv.ErrRange) {
		r.refuse(l, "the number %s is past the limit of %d; use a smaller one", text.Clip(written, 20), math.MaxInt32)
	}
	return atoi(s)
}

// remark keeps something that the reader noticed, for Lint.
func (r *reader) remark(
	kind string, severity findings.Severity, at machine.Source, identity, format string, args ...any,
) {
	const most = 1000
	if len(r.remarks) < most {
		r.remarks.Add(kind, severity, at, fmt.Sprintf(format, args...), identity)
	}
}

// remarkOn warns about an action, once for each kind.
func (r *reader) remarkOn(a *action, kind, format string, args ...any) {
	if n := len(r.remarks); n == 0 || r.remarks[n-1].Kind != kind || r.remarks[n-1].Source != a.source {
		r.remark(kind, findings.Warning, a.source, a.written, format, args...)
	}
}

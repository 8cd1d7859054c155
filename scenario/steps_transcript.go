package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode"

	"github.com/rogpeppe/go-internal/diff"

	"awstest/engine"
	"awstest/internal/files"
	"awstest/internal/text"
)

const maxDiffLines = 40

// expectedTranscript is what a scenario needs a transcript file to hold.
type expectedTranscript struct {
	path, content string
	line          int
	met           bool
}

// transcribe writes turns down as a player would have seen them.
// Control characters become escapes, so that the file survives any editor.
// It is an error if the result is larger than a file that can be read back.
func transcribe(turns []engine.Turn) (string, error) {
	var out strings.Builder
	for i, turn := range turns {
		shown := ""
		if i > 0 {
			shown = "\n> " + turn.Input + "\n"
		}
		if output := strings.TrimRightFunc(turn.Output, unicode.IsSpace); output != "" {
			shown += output + "\n"
		}
		out.WriteString(text.Printable(shown))
		if out.Len() > text.MaxSize {
			return "", fmt.Errorf("the transcript is larger than the limit of %d MiB; "+
				"put this step earlier, or split the scenario", text.MaxSize>>20)
		}
	}
	return trimLines(out.String()), nil
}

// trimLines drops what editors add and remove unasked: spaces that end a line, and blank lines at either end.
func trimLines(content string) string {
	var out strings.Builder
	for line := range strings.Lines(content) {
		out.WriteString(strings.TrimRightFunc(line, unicode.IsSpace) + "\n")
	}
	return strings.Trim(out.String(), "\n\ufeff") + "\n"
}

func matchesTranscript(p *player, args []string) error {
	actual, err := transcribe(p.transcript())
	if err != nil {
		return err
	}
	path := p.script.feature.locate(args[0])
	stored, err := text.Read(path)
	missing := errors.Is(err, fs.ErrNotExist)
	if err != nil && !missing {
		return err
	}
	stored = trimLines(stored)
	met := !missing && stored == actual
	if p.run.options.Update {
		p.transcripts = append(p.transcripts, expectedTranscript{path, actual, p.step().line, met})
		return nil
	}
	switch {
	case met:
		return nil
	case missing:
		return &failure{summary: fmt.Sprintf("there is no transcript %s; run with --update to write it", path)}
	}
	// The first line of a diff is the command that would make it.
	lines := text.Lines(string(diff.Diff(path, []byte(stored), "what the game said", []byte(actual))))[1:]
	return &failure{
		summary: fmt.Sprintf("the transcript differs from %s; if the game is right, run with --update", path),
		details: firstLines(lines, maxDiffLines, ""),
	}
}

// update rewrites the transcripts that did not match. It writes nothing unless all of them can be right at once.
func (r *run) update(players []*player) ([]string, error) {
	inputs := r.files.inputs()
	claimed := map[string]expectedTranscript{}
	var stale []expectedTranscript
	for _, p := range players {
		for _, e := range p.transcripts {
			if earlier, ok := claimed[files.Absolute(e.path)]; ok {
				if earlier.content != e.content {
					return nil, p.errorAt(e.line, fmt.Errorf("%s is also to hold another transcript; "+
						"give each scenario, example and game a file of its own", e.path))
				}
				continue
			}
			claimed[files.Absolute(e.path)] = e
			if !e.met {
				stale = append(stale, e)
				if overwrites(e.path, inputs) {
					return nil, p.errorAt(e.line,
						fmt.Errorf("%s is a game, feature or walkthrough, and --update would replace it; "+
							"name another file", e.path))
				}
			}
		}
	}
	updated := []string{}
	for _, e := range stale {
		if err := files.Write(e.path, []byte(e.content)); err != nil {
			return nil, err
		}
		updated = append(updated, e.path)
	}
	return updated, nil
}

// overwrites reports whether a path is an input of this run, or a feature or game that another run may need.
func overwrites(path string, inputs []string) bool {
	if isFeature(path) {
		return true
	}
	if _, err := text.ReadBytes(path); err != nil {
		return false
	}
	for _, input := range inputs {
		if files.Same(path, input) {
			return true
		}
	}
	_, err := engine.Open(path)
	return err == nil
}

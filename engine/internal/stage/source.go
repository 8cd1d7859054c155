package stage

import (
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// source is a game's text, as written and with its macros expanded. Every
// offset in the package is into the expanded text, unless it says otherwise.
type source struct {
	path     string
	form     text.Form
	written  string
	expanded string
	lines    []int // where each written line starts
	origins  []originSpan
	macros   []macroUse
}

// originSpan says where the expanded text from an offset on came from.
type originSpan struct {
	expanded, written int
	copied            bool // rather than made up by a macro
}

func readSource(path string, data []byte) (*source, error) {
	src := &source{path: path, lines: []int{0}}
	src.written, src.form = text.Decode(data, nil)
	for i := range len(src.written) {
		if src.written[i] == '\n' {
			src.lines = append(src.lines, i+1)
		}
	}
	return src, src.expand()
}

// origin returns the offset in the written text that an offset came from.
func (src *source) origin(at int) int {
	p := src.origins[sort.Search(len(src.origins), func(i int) bool { return src.origins[i].expanded > at })-1]
	if p.copied {
		return p.written + at - p.expanded
	}
	return p.written
}

func (src *source) lineOf(written int) int { return sort.SearchInts(src.lines, written+1) }

func (src *source) place(at int) machine.Source {
	return machine.Source{File: src.path, Line: src.lineOf(src.origin(at))}
}

// span is a range of the expanded text.
type span struct{ from, to int }

func (src *source) asExpanded(s span) string { return oneLine(src.expanded[s.from:s.to]) }

func (src *source) asWritten(s span) string {
	return oneLine(src.written[src.origin(s.from) : src.origin(s.to-1)+1])
}

func (src *source) errorf(at int, format string, args ...any) *text.Error {
	return src.errorAtWritten(src.origin(at), fmt.Sprintf(format, args...))
}

func (src *source) errorAtWritten(written int, message string) *text.Error {
	line := src.lineOf(written)
	column := utf8.RuneCountInString(src.written[src.lines[line-1]:written]) + 1
	return &text.Error{File: src.path, Line: line, Column: column, Message: message}
}

// found names what stands at an offset, for an error message.
func (src *source) found(at int) string {
	rest := src.written[src.origin(at):]
	if rest == "" {
		return "the end of the file"
	}
	if rest[0] == '"' {
		return "a string"
	}
	n := len(rest) - len(strings.TrimLeftFunc(rest, isIDRune))
	if n == 0 {
		_, n = utf8.DecodeRuneInString(rest)
	}
	return text.Quote(rest[:n])
}

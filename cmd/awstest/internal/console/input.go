package console

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"awstest/internal/text"
)

// input is where the player's lines come from. Its end is io.EOF.
type input interface {
	readLine(prompt string) (string, error)
	close()
}

// script is lines that are all known.
type script struct{ lines []string }

func (s *script) readLine(string) (string, error) {
	if len(s.lines) == 0 {
		return "", io.EOF
	}
	line := s.lines[0]
	s.lines = s.lines[1:]
	return line, nil
}

func (*script) close() {}

// pipe reads no further than it must, so that a program can answer each turn as it comes.
type pipe struct {
	script
	scanner *bufio.Scanner
	// prompts is where to ask for a line, if someone is typing.
	prompts io.Writer
}

func newPipe(in io.Reader) *pipe {
	scanner, wide := bufio.NewScanner(in), false
	scanner.Buffer(nil, text.MaxSize)
	scanner.Split(func(data []byte, atEnd bool) (int, []byte, error) {
		// UTF-16 cannot be cut at a byte, so it is read whole.
		wide = wide || bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff})
		if i := bytes.IndexByte(data, '\n'); i >= 0 && !wide {
			return i + 1, data[:i+1], nil
		}
		if atEnd && len(data) > 0 {
			return len(data), data, nil
		}
		return 0, nil, nil
	})
	return &pipe{scanner: scanner}
}

func (p *pipe) readLine(prompt string) (string, error) {
	if p.prompts != nil {
		fmt.Fprint(p.prompts, prompt)
	}
	for len(p.lines) == 0 && p.scanner.Scan() {
		decoded, _ := text.Decode(p.scanner.Bytes(), nil)
		p.lines = text.Lines(decoded)
	}
	if err := p.scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
		return "", fmt.Errorf("standard input has a line longer than the limit of %d MiB; "+
			"give one command on each line", text.MaxSize>>20)
	} else if err != nil {
		return "", errors.New("standard input cannot be read; give the commands with --script")
	}
	return p.script.readLine(prompt)
}

// keyboard is a terminal with line editing, history and completion.
type keyboard struct {
	in     *os.File
	out    *Stream
	editor *term.Terminal
	normal *term.State
}

func newKeyboard(in *os.File, out *Stream, candidates func(before string) []string) (*keyboard, error) {
	normal, err := term.GetState(int(in.Fd()))
	if err != nil {
		return nil, err
	}
	k := &keyboard{in: in, out: out, normal: normal}
	k.editor = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{in, out}, "")
	k.editor.AutoCompleteCallback = func(line string, position int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		before, choices := complete(line[:position], candidates(line[:position]))
		if len(choices) > 0 {
			fmt.Fprintln(k.editor, text.Printable(text.Clip(strings.Join(choices, " "), maxChoices)))
		}
		return before + line[position:], len(before), true
	}
	return k, nil
}

// maxChoices is the most characters in a list of completions.
const maxChoices = 600

// readLine holds the terminal raw only while it waits, so that Ctrl-C can stop what a line sets going.
func (k *keyboard) readLine(prompt string) (string, error) {
	if _, err := term.MakeRaw(int(k.in.Fd())); err != nil {
		return "", io.EOF
	}
	defer k.close()
	_ = k.editor.SetSize(k.out.size()) // The stream remembers a failure to write.
	k.editor.SetPrompt(prompt)
	line, err := k.editor.ReadLine()
	if err != nil && !errors.Is(err, term.ErrPasteIndicator) {
		return "", io.EOF // A terminal that has gone away is the end of input too.
	}
	return line, nil
}

func (k *keyboard) close() { _ = term.Restore(int(k.in.Fd()), k.normal) }

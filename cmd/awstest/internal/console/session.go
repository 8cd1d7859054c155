// Package console is where awstest meets its user: the play session with its
// slash commands, and the streams that results and progress go to.
package console

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/text"
)

// Options say how a session begins, and what it is connected to.
type Options struct {
	Setup engine.Setup
	// Restore, if not nil, is the game's own saved game to start from. The empty name is the game's default.
	Restore *string

	// Lines come from In, which may be a terminal, or else from Script.
	In       *os.File
	Script   []string
	Out, Err *Stream
	// Signals end the session. At a terminal, Ctrl-C during a hint ends only the hint.
	Signals <-chan os.Signal

	// JSON prints a line of a trace for each turn. Every input line then goes to the game.
	JSON bool
	// Stay goes on reading after the game has ended, for the sake of /undo.
	Stay bool
	// Hint is the budget and the words of /hint.
	Hint explorer.Options
	// WithNames, if set, puts the author's names for markers and counters into a sentence.
	WithNames func(string) string
	// Reserved are files that /save must leave alone.
	Reserved []string
}

type session struct {
	Options
	game  *engine.Game
	input input
	// live says that someone is typing, and so sees each line without an echo.
	live bool
	play *engine.Playthrough
	// past holds the positions that /undo goes back to, the latest last.
	past    []*engine.Playthrough
	warned  map[string]bool
	broke   bool
	stopped bool
	// wholeGame is the exploration from the start, with its proof, if /hint has had to make one.
	wholeGame *explorer.Result
}

// Play runs a session until the game or the input ends. It returns the playthrough as it
// then stands, if it began at all and even with an error, and whether the game broke on the way.
func Play(game *engine.Game, options Options) (play *engine.Playthrough, broke bool, err error) {
	s := &session{Options: options, game: game, warned: map[string]bool{}}
	if s.WithNames == nil {
		s.WithNames = func(sentence string) string { return sentence }
	}
	s.play, err = start(game, s.Setup, s.Restore)
	if err != nil {
		return nil, false, err
	}
	s.connect()
	defer s.input.close()
	if s.live && !s.JSON {
		s.say("Type /help for awstest's own commands, and Ctrl-D to stop.\n")
	}
	err = s.showTurn()
	for err == nil && !s.stopped && s.Out.err == nil && (s.Stay || !s.play.Ended()) {
		err = s.step()
	}
	return s.play, s.broke, err
}

func start(game *engine.Game, setup engine.Setup, restore *string) (*engine.Playthrough, error) {
	if restore == nil {
		return game.Start(setup)
	}
	return game.Restore(setup, *restore)
}

func (s *session) connect() {
	if s.In == nil {
		s.input = &script{s.Script}
		return
	}
	lines := newPipe(s.In)
	s.input, s.live = lines, term.IsTerminal(int(s.In.Fd())) && s.Out.isTerminal()
	if s.live && !s.JSON {
		keys, err := newKeyboard(s.In, s.Out, s.candidates)
		if err == nil && s.Out.escapes {
			s.input = keys
		} else {
			lines.prompts = s.Out
		}
	}
}

func (s *session) step() error {
	game, _, _ := s.play.Position()
	prompt := text.Printable(cmp.Or(game.World().Prompt, "> "))
	line, err := s.read(prompt)
	switch {
	case errors.Is(err, io.EOF):
		s.stopped = true
		if s.live && !s.JSON {
			s.say("")
		}
		return nil
	case err != nil:
		return err
	case s.JSON:
		return s.typeLine(line)
	case !s.live:
		s.say("%s%s", prompt, line)
	}
	switch trimmed := strings.TrimSpace(line); {
	case strings.HasPrefix(trimmed, "#"): // a comment, as in a walkthrough
		return nil
	case strings.HasPrefix(trimmed, "//"):
		return s.typeLine(strings.Replace(line, "/", "", 1))
	case strings.HasPrefix(trimmed, "/"):
		return s.runCommand(trimmed)
	}
	return s.typeLine(line)
}

// read waits for a line or a signal, which ends the input.
func (s *session) read(prompt string) (string, error) {
	type answer struct {
		line     string
		err      error
		panicked any
	}
	answered := make(chan answer, 1)
	go func() {
		var a answer
		// Completion runs the game's code, and a fault there belongs to the caller's goroutine.
		defer func() { a.panicked = recover(); answered <- a }()
		a.line, a.err = s.input.readLine(prompt)
	}()
	select {
	case <-s.Signals:
		return "", io.EOF
	case a := <-answered:
		if a.panicked != nil {
			panic(a.panicked)
		}
		return a.line, a.err
	}
}

func (s *session) typeLine(line string) error {
	if s.play.Ended() {
		s.say("The game has ended. Type /undo, /load or /quit.")
		return nil
	}
	if !s.JSON {
		s.saveForUndo()
	}
	if _, err := s.play.Type(line); err != nil {
		if !s.JSON {
			s.goBack() // The turn was cut off half way.
		}
		return s.showOrStop(err)
	}
	return s.showTurn()
}

// showOrStop shows an error to someone who can try again. In a script it ends the session.
func (s *session) showOrStop(err error) error {
	if err == nil || !s.live || s.JSON {
		return err
	}
	fmt.Fprintln(s.Err, text.Printable(err.Error()))
	return nil
}

func (s *session) showTurn() error {
	turn := s.play.Last()
	if s.JSON {
		line, err := s.play.Trace()
		if err != nil {
			return err
		}
		fmt.Fprintf(s.Out, "%s\n", line)
	} else {
		s.showOutput()
		for _, warning := range turn.Warnings {
			if !s.warned[warning] {
				s.warned[warning] = true
				fmt.Fprintln(s.Err, text.Printable(warning))
			}
		}
	}
	if turn.Fault != "" {
		s.broke = true
		fmt.Fprintln(s.Err, text.Printable(turn.Fault)+"; this is a fault of the game, so fix it there")
	}
	return nil
}

func (s *session) showOutput() {
	if output := s.play.Last().Output; output != "" {
		s.say("%s", strings.TrimSuffix(output, "\n"))
	}
}

// say prints a line. Whatever it holds, it cannot command the terminal.
func (s *session) say(format string, args ...any) {
	said := text.Safe(fmt.Sprintf(format, args...))
	if s.Out.isTerminal() {
		width, _ := s.Out.size()
		said = wrap(said, width)
	}
	fmt.Fprintln(s.Out, said)
}

// wrap breaks lines that are wider than a terminal at their spaces.
func wrap(s string, width int) string {
	runes := []rune(s)
	start, space := 0, -1
	for i, r := range runes {
		if r == ' ' {
			space = i
		}
		if r == '\n' {
			start = i + 1
		} else if i-start >= width && space > start {
			runes[space], start = '\n', space+1
		}
	}
	return string(runes)
}

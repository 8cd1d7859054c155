package console

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"syscall"

	"golang.org/x/term"
)

// Stream is standard output or standard error. It remembers its first failure, and drops what is written after it.
type Stream struct {
	file *os.File
	err  error
	// escapes says that the stream is a terminal that can move its cursor and show colours.
	escapes bool
}

// NewStream wraps a file.
func NewStream(file *os.File) *Stream {
	s := &Stream{file: file}
	if s.isTerminal() && os.Getenv("TERM") != "dumb" {
		s.escapes = enableEscapes(file)
	}
	return s
}

func (s *Stream) Write(data []byte) (int, error) {
	if s.err == nil {
		_, s.err = s.file.Write(data)
	}
	return len(data), nil
}

// Err returns why output was lost. A reader that has stopped reading, as `head` does, has lost nothing.
func (s *Stream) Err() error {
	const brokenPipe, pipeClosing = syscall.Errno(109), syscall.Errno(232) // on Windows
	err := s.err
	if err == nil || errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, pipeClosing)) {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("standard output cannot be written: %w; send it elsewhere, or make room", err)
}

// Is reports whether a path names the file or pipe that the stream goes to, as /dev/stdout does.
func (s *Stream) Is(path string) bool {
	own, errOwn := s.file.Stat()
	other, errOther := os.Stat(path)
	return errOwn == nil && errOther == nil && os.SameFile(own, other) &&
		(own.Mode()&fs.ModeDevice == 0 || s.isTerminal())
}

// isTerminal reports whether someone is watching the stream.
func (s *Stream) isTerminal() bool { return term.IsTerminal(int(s.file.Fd())) }

// Colour reports whether the stream should be coloured.
func (s *Stream) Colour() bool { return s.escapes && os.Getenv("NO_COLOR") == "" }

func (s *Stream) size() (width, height int) {
	if width, height, err := term.GetSize(int(s.file.Fd())); err == nil && width > 0 {
		return width, height
	}
	return 80, 24
}

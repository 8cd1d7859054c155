package program

import (
	"os"
	"slices"
	"sync"

	"github.com/charmbracelet/x/xpty"
)

// The terminal is large, so that a program has little reason to wrap lines or to wait after a page.
const columns, rows = 250, 250

// terminal is a pseudo-terminal with a process on it.
type terminal struct {
	pty     xpty.Pty
	process *process
	input   chan string
	// output is closed once the program has exited and all that it printed has been read. Exit is set by then.
	output chan []byte
	exit   exitStatus

	closed chan struct{}
	close  func()
}

// exitStatus is how a program ended. Code is negative if it did not exit by itself.
type exitStatus struct {
	Code        int
	Description string
}

func openTerminal(arguments []string) (*terminal, error) {
	pty, err := xpty.NewPty(columns, rows)
	if err != nil {
		return nil, err
	}
	// A terminal that says it is dumb gets no redrawn lines.
	process, err := startProcess(pty, arguments, append(os.Environ(), "TERM=dumb"))
	if err != nil {
		_ = pty.Close()
		return nil, err
	}
	const maxLines, maxChunks = 64, 256
	t := &terminal{
		pty: pty, process: process,
		input: make(chan string, maxLines), output: make(chan []byte, maxChunks), closed: make(chan struct{}),
	}
	t.close = sync.OnceFunc(func() {
		close(t.closed)
		process.kill()
		_ = pty.Close()
	})
	go t.readAll()
	go t.writeAll()
	return t, nil
}

// readAll goes on reading after the terminal is closed, since a process cannot always exit with output unread.
func (t *terminal) readAll() {
	defer close(t.output)
	buffer := make([]byte, 32<<10)
	for {
		n, err := t.pty.Read(buffer)
		if n > 0 {
			select {
			case t.output <- slices.Clone(buffer[:n]):
			case <-t.closed:
			}
		}
		if err != nil {
			t.exit = t.process.wait()
			return
		}
	}
}

// write never blocks. A line is lost only on a program that has long stopped reading, and is failed for that.
func (t *terminal) write(line string) {
	select {
	case t.input <- line:
	default:
	}
}

func (t *terminal) writeAll() {
	for {
		select {
		case line := <-t.input:
			_, _ = t.pty.Write([]byte(line)) // The reader sees why it failed.
		case <-t.closed:
			return
		}
	}
}

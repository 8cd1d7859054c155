package program

import (
	"fmt"
	"strings"
	"time"

	"awstest/internal/text"
)

// Cause is why a program failed.
type Cause uint8

// The causes of a [Failure].
const (
	NeverPrompted Cause = iota
	Hung
	Flooded
	Died
)

// Failure is a program that stopped playing. It has been killed.
type Failure struct {
	Cause Cause
	// Summary names the cause in a sentence, and Output is the end of what the program last printed.
	Summary, Output string
}

func (f *Failure) Error() string {
	if f.Output == "" {
		return f.Summary + "\n  it printed nothing"
	}
	return f.Summary + "\n  its last output was:\n" + indent(f.Output)
}

// fail kills the program, and says why.
func (p *Program) fail(cause Cause) *Failure {
	f := &Failure{Cause: cause, Output: lastLines(p.screen.text())}
	waited := p.timeout.Round(time.Millisecond)
	switch cause {
	case NeverPrompted:
		f.Summary = fmt.Sprintf("the program showed no prompt in %v; "+
			"if its prompt is another, give it with --prompt, and turn off any wait for a key", waited)
	case Hung:
		f.Summary = fmt.Sprintf("the program hangs: it showed no prompt in %v; if it is asking a question, "+
			"make --prompt match that too", waited)
	case Flooded:
		f.Summary = "the program prints without end, and does not wait for a command"
	case Died:
		f.Summary = "the program died: " + p.terminal.exit.Description
	}
	p.Close()
	return f
}

func lastLines(output string) string {
	const maxLines, maxBytes = 10, 1000
	output = strings.TrimSpace(output)
	output = strings.ToValidUTF8(output[max(len(output)-maxBytes, 0):], "")
	lines := strings.Split(output, "\n")
	return strings.Join(lines[max(len(lines)-maxLines, 0):], "\n")
}

// indent makes a program's text safe to show, and sets it off from awstest's own.
func indent(output string) string {
	return "    " + strings.ReplaceAll(text.Safe(output), "\n", "\n    ")
}

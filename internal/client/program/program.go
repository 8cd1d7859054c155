// Package program plays a real program on a pseudo-terminal, alone ([Start]) or
// in step with awstest's interpreter ([Follow]).
//
// No program outlives awstest, even if awstest is killed. On Windows a job
// object sees to that. Elsewhere the program is the child of a guard, a second
// copy of awstest's executable, which kills it when awstest's end of a pipe closes.
package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode"
)

// DefaultTimeout is how long a program may take over one reply.
const DefaultTimeout = 10 * time.Second

const (
	// maxOutput is how many bytes a reply may have, beyond twice what the interpreter printed.
	maxOutput = 256 << 10
	// maxInput is the longest line that a terminal takes on every system.
	maxInput = 1000
	// settleTime is how long a program must be silent after what looks like its prompt,
	// where no interpreter says that the reply is whole.
	settleTime = 20 * time.Millisecond
)

// Options say which program to run.
type Options struct {
	// Command is the program and its arguments. They are split at spaces outside quotes, and no shell sees them.
	Command string
	// Prompt is a regular expression for the end of the output when the program waits for a line. The default is `>`.
	Prompt string
	// Timeout is how long one reply may take. The default is DefaultTimeout.
	Timeout time.Duration
}

// Check returns what is wrong with the options, without starting the program.
func (o Options) Check() error {
	_, errCommand := o.arguments()
	_, errPrompt := o.prompt()
	return errors.Join(errCommand, errPrompt)
}

func (o Options) prompt() (*regexp.Regexp, error) {
	if _, err := regexp.Compile(o.Prompt); err != nil {
		const advice = `put \ before each of ( ) [ ] * + ?`
		return nil, fmt.Errorf("the prompt %#q is not a regular expression; %s", o.Prompt, advice)
	}
	return regexp.Compile(`(?m:` + cmp.Or(o.Prompt, ">") + `)[ \t]*$`)
}

// Program is a running program. It is for one goroutine, and must be closed.
type Program struct {
	terminal *terminal
	prompt   *regexp.Regexp
	timeout  time.Duration
	// screen is what the program has printed since its last reply.
	screen  screen
	replies int
	ended   bool
}

// Start runs a program until its first prompt, and returns what it printed before that.
// Errors of the program's own making, here and in [Program.Type], are of the type [Failure].
func Start(ctx context.Context, options Options) (p *Program, opening string, err error) {
	p, err = launch(options)
	if err != nil {
		return nil, "", err
	}
	opening, err = p.readReply(ctx)
	if err != nil {
		p.Close()
		return nil, "", err
	}
	return p, opening, nil
}

func launch(options Options) (*Program, error) {
	arguments, err := options.arguments()
	if err != nil {
		return nil, err
	}
	p := &Program{timeout: cmp.Or(options.Timeout, DefaultTimeout)}
	p.prompt, err = options.prompt()
	if err != nil {
		return nil, err
	}
	p.terminal, err = openTerminal(arguments)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be started: %w", arguments[0], err)
	}
	return p, nil
}

// Type sends a line, and returns the reply without its escape codes, its prompt or the echo of the line.
// A program that exits with the code 0 has ended the game. Any other exit is a [Failure].
func (p *Program) Type(ctx context.Context, line string) (reply string, err error) {
	if err := p.send(line); err != nil {
		return "", err
	}
	return p.readReply(ctx)
}

// Ended reports whether the program has exited, or has been stopped.
func (p *Program) Ended() bool { return p.ended }

// Close kills the program and whatever it has started. It may be called more than once.
func (p *Program) Close() {
	p.ended = true
	p.terminal.close()
}

var errEnded = errors.New("the program has ended")

func (p *Program) send(line string) error {
	switch {
	case p.ended:
		return errEnded
	case len(line) > maxInput:
		return fmt.Errorf("a terminal takes at most %d bytes on a line; split the command", maxInput)
	case strings.ContainsFunc(line, func(r rune) bool { return unicode.IsControl(r) && r != '\t' }):
		return fmt.Errorf("%q has a control character, which would command the terminal; remove it", line)
	}
	p.screen.expectEcho(line)
	p.terminal.write(line + "\r")
	return nil
}

// readReply reads up to a prompt that nothing follows, or to the program's exit.
func (p *Program) readReply(ctx context.Context) (string, error) {
	deadline := time.Now().Add(p.timeout)
	for {
		reply, prompted := p.cutPrompt(p.screen.text())
		wait := time.Until(deadline)
		if prompted {
			wait = settleTime
		}
		event, err := p.waitForOutput(ctx, wait, maxOutput)
		switch {
		case err != nil:
			return "", err
		case event == silence && prompted:
			p.nextReply()
			return reply, nil
		case event == exit && p.terminal.exit.Code == 0:
			p.Close()
			return p.screen.text(), nil
		case event == exit:
			return "", p.fail(Died)
		case !time.Now().Before(deadline):
			return "", p.timedOut(event)
		}
	}
}

func (p *Program) nextReply() {
	p.screen = screen{}
	p.replies++
}

// cutPrompt returns text without the prompt at its end, if it has one.
func (p *Program) cutPrompt(text string) (before string, found bool) {
	const longestPrompt = 2000
	from := max(len(text)-longestPrompt, 0)
	if at := p.prompt.FindStringIndex(text[from:]); at != nil {
		return text[:from+at[0]], true
	}
	return text, false
}

// event is what came of listening to a program.
type event uint8

const (
	silence event = iota
	output
	exit
)

// waitForOutput waits for a while for the program to print or exit, and fails it if its reply has grown past a size.
func (p *Program) waitForOutput(ctx context.Context, wait time.Duration, most int) (event, error) {
	timer := time.NewTimer(wait)
	defer timer.Stop()
	select {
	case <-ctx.Done():
		p.Close()
		return silence, context.Cause(ctx)
	case <-timer.C:
		if len(p.terminal.output) == 0 {
			return silence, nil
		}
	case chunk, open := <-p.terminal.output:
		if !open {
			return exit, nil
		}
		p.screen.add(chunk)
	}
	// The screen is cleaned after each call, so take all that has come.
	for len(p.terminal.output) > 0 && p.screen.size <= most {
		p.screen.add(<-p.terminal.output)
	}
	if p.screen.size > most {
		return output, p.fail(Flooded)
	}
	return output, nil
}

func (p *Program) timedOut(last event) *Failure {
	_, prompted := p.cutPrompt(p.screen.text())
	switch {
	case prompted && last == output:
		return p.fail(Flooded)
	case p.replies == 0:
		return p.fail(NeverPrompted)
	}
	return p.fail(Hung)
}

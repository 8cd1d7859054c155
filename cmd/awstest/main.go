// Awstest tests text adventures: it plays them, checks walkthroughs, and explores all that a player could do.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"awstest/cmd/awstest/internal/console"
	"awstest/internal/text"
)

// The exit codes.
const (
	exitOK        = 0
	exitFailed    = 1
	exitCannotRun = 2
	exitUnknown   = 3
)

// app is one run of the program.
type app struct {
	stdout, stderr *console.Stream
	// code is the exit code, unless the command returns an error.
	code int
}

var errInterrupted = errors.New("interrupted; nothing more was written")

func main() {
	// A closed pipe must not end the program before it has given its verdict, and Ctrl-\ must not show a stack.
	signal.Ignore(syscall.SIGPIPE, syscall.SIGQUIT)
	a := &app{stdout: console.NewStream(os.Stdout), stderr: console.NewStream(os.Stderr)}
	if err := errors.Join(a.execute(os.Args[1:]), a.stdout.Err()); err != nil {
		a.warn(err.Error())
		a.code = exitCannotRun
	}
	os.Exit(a.code)
}

func (a *app) execute(args []string) (err error) {
	if os.Getenv("AWSTEST_DEBUG") == "" {
		defer func() {
			if cause := recover(); cause != nil {
				summary, _, _ := strings.Cut(fmt.Sprint(cause), "\n")
				err = fmt.Errorf("awstest failed, through no fault of the game (%s); "+
					"please report this with the command and its files", summary)
			}
		}()
	}
	root := a.rootCommand()
	root.SetArgs(spellOutRestore(args))
	return root.Execute()
}

// say writes a line to standard output.
func (a *app) say(line string) { fmt.Fprintln(a.stdout, text.Safe(line)) }

// warn writes a line to standard error.
func (a *app) warn(line string) { fmt.Fprintln(a.stderr, text.Safe(line)) }

// stopSignals ask a command to finish early with what it has.
func stopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) { // as under nohup
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

// interruptible returns a context that the first Ctrl-C ends. A second one ends the program.
func interruptible() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	context.AfterFunc(ctx, stop)
	return ctx
}

package program

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"testing"
	"time"
)

// The test binary is also the program under test. Its arguments after fakeFlag are the steps that it takes.
const fakeFlag = "-fake"

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == fakeFlag {
		act(os.Args[2:])
		os.Exit(0)
	}
	// The race detector otherwise keeps each program for a second after it exits.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// act takes each step. One that is not named here is text to print, with ~ for a line feed.
func act(steps []string) {
	in := bufio.NewReader(os.Stdin)
	for i, step := range steps {
		switch step {
		case "READ":
			_, _ = in.ReadString('\n')
		case "PARROT":
			line, _ := in.ReadString('\n')
			fmt.Print(line)
		case "COLOUR":
			fmt.Print("\x1b[1m\x1b[32m")
		case "HANG":
			time.Sleep(time.Minute)
		case "DEAF":
			signal.Ignore()
		case "DIE":
			os.Exit(3)
		case "PID":
			fmt.Printf("pid %d\n", os.Getpid())
		case "FOREVER":
			for start := time.Now(); time.Since(start) < time.Minute; {
				act(steps[i+1:])
			}
		case "CHILD", "DAEMON":
			startChild(step == "DAEMON")
		case "HOST":
			_, opening, err := Start(context.Background(), fake(steps[i+1:]...))
			fmt.Println(opening, err, "#")
			act([]string{"HANG"})
		default:
			fmt.Print(strings.ReplaceAll(step, "~", "\n"))
		}
	}
}

// startChild starts a process that ignores signals, and prints its id.
func startChild(ownSession bool) {
	child := exec.Command(os.Args[0], fakeFlag, "DEAF", "PID", "HANG")
	if ownSession {
		detach(child)
	}
	out, _ := child.StdoutPipe()
	if err := child.Start(); err != nil {
		panic(err)
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	fmt.Print(line)
}

// fake returns the options for a program that takes some steps. Its timeout is too long to be met by accident.
func fake(steps ...string) Options {
	self, _ := os.Executable()
	command := `"` + self + `" ` + fakeFlag
	for _, step := range steps {
		command += ` "` + step + `"`
	}
	return Options{Command: command, Timeout: time.Minute}
}

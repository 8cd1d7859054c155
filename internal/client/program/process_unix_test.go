//go:build unix

package program

import (
	"bufio"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"syscall"
	"testing"
	"time"
)

func detach(child *exec.Cmd) { child.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// family is a program and its children, all of which ignore signals.
func family() (steps []string, size int) {
	steps = []string{"DEAF", "PID", "CHILD"}
	if runtime.GOOS == "linux" {
		steps = append(steps, "DAEMON")
	}
	return steps, len(steps) - 1
}

func expectGone(t *testing.T, output string, size int) {
	t.Helper()
	pids := regexp.MustCompile(`pid (\d+)`).FindAllStringSubmatch(output, -1)
	if len(pids) != size {
		t.Fatalf("want %d processes in %q", size, output)
	}
	for _, match := range pids {
		pid, _ := strconv.Atoi(match[1])
		for tries := 0; syscall.Kill(pid, 0) == nil; tries++ {
			if tries == 3000 {
				t.Fatalf("process %d is still there", pid)
			}
			time.Sleep(10 * time.Millisecond)
		}
	}
}

func TestNothingOutlivesClose(t *testing.T) {
	t.Parallel()
	steps, size := family()
	p, opening, err := Start(t.Context(), fake(append(steps, "> ", "HANG")...))
	if err != nil {
		t.Fatal(err)
	}
	p.Close()
	expectGone(t, opening, size)
}

func TestNoChildOutlivesItsProgram(t *testing.T) {
	t.Parallel()
	steps, size := family()
	p, opening, err := Start(t.Context(), fake(steps...))
	if err != nil || !p.Ended() {
		t.Fatalf("got %v", err)
	}
	expectGone(t, opening, size)
}

func TestNothingOutlivesAKilledHost(t *testing.T) {
	t.Parallel()
	steps, size := family()
	host := exec.Command(os.Args[0], append(append([]string{fakeFlag, "HOST"}, steps...), "> ", "HANG")...)
	out, _ := host.StdoutPipe()
	if err := host.Start(); err != nil {
		t.Fatal(err)
	}
	output, _ := bufio.NewReader(out).ReadString('#')
	if err := host.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = host.Wait()
	expectGone(t, output, size)
}

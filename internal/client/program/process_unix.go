//go:build unix

package program

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"sync"
	"syscall"

	"github.com/charmbracelet/x/xpty"
)

// process is a program under its guard.
type process struct {
	// lifeline is a pipe to the guard, which kills the program when it closes.
	lifeline *os.File
	// wait returns how the program ended, once the guard has too.
	wait func() exitStatus
}

func startProcess(pty xpty.Pty, arguments, environment []string) (*process, error) {
	unixPty, ok := pty.(*xpty.UnixPty)
	if !ok {
		return nil, xpty.ErrUnsupported
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	guardsLifeline, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = guardsLifeline.Close() }()
	report, guardsReport, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, lifeline.Close())
	}
	defer func() { _ = guardsReport.Close() }()

	guard := &exec.Cmd{
		Path: self, Args: append([]string{guardName}, arguments...), Env: environment,
		ExtraFiles:  []*os.File{guardsLifeline, guardsReport},
		SysProcAttr: &syscall.SysProcAttr{Setsid: true, Setctty: true},
	}
	if err := pty.Start(guard); err != nil {
		return nil, errors.Join(err, lifeline.Close(), report.Close())
	}
	// Reading ends when nobody has the program's side of the terminal open.
	_ = unixPty.Slave().Close()
	return &process{lifeline, sync.OnceValue(func() exitStatus {
		defer func() { _ = report.Close() }()
		var status exitStatus
		if json.NewDecoder(report).Decode(&status) != nil {
			// The guard was killed. It has not been waited for, so the number of its group is not yet another's.
			status = exitStatus{-1, "it was killed"}
			_ = syscall.Kill(-guard.Process.Pid, syscall.SIGKILL)
		}
		_ = guard.Wait()
		return status
	})}, nil
}

// kill returns when the program and its children are gone.
func (p *process) kill() {
	_ = p.lifeline.Close()
	p.wait()
}

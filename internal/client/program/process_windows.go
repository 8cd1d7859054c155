package program

import (
	"context"
	"errors"
	"os/exec"
	"sync"
	"time"
	"unsafe"

	"github.com/charmbracelet/x/xpty"
	"golang.org/x/sys/windows"
)

// process is a program in a job object, which Windows kills whole when awstest's handle to it closes.
type process struct {
	closeJob func()
	// wait returns how the program ended.
	wait func() exitStatus
}

func startProcess(pty xpty.Pty, arguments, environment []string) (*process, error) {
	job, err := newJob()
	if err != nil {
		return nil, err
	}
	p := &process{closeJob: sync.OnceFunc(func() { _ = windows.CloseHandle(job) })}
	program := &exec.Cmd{Path: arguments[0], Args: arguments, Env: environment}
	if err := pty.Start(program); err != nil {
		p.closeJob()
		return nil, err
	}
	if err := join(job, program.Process.Pid); err != nil {
		p.closeJob()
		return nil, errors.Join(err, program.Process.Kill())
	}
	p.wait = sync.OnceValue(func() exitStatus {
		_ = xpty.WaitProcess(context.Background(), program)
		return exitStatus{program.ProcessState.ExitCode(), program.ProcessState.String()}
	})
	go func() {
		// A pseudo-console stays open after its program exits, and passes on the last output a little later.
		const lastOutput = 200 * time.Millisecond
		p.wait()
		time.Sleep(lastOutput)
		_ = pty.Close()
	}()
	return p, nil
}

func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return 0, errors.Join(err, windows.CloseHandle(job))
	}
	return job, nil
}

func join(job windows.Handle, pid int) error {
	handle, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(pid))
	if err != nil {
		return err
	}
	return errors.Join(windows.AssignProcessToJobObject(job, handle), windows.CloseHandle(handle))
}

// kill returns when the program is gone.
func (p *process) kill() {
	p.closeJob()
	p.wait()
}

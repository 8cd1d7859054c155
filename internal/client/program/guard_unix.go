//go:build unix

package program

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

// guardName is the name under which an executable that links this package is a guard, and nothing else.
const guardName = "awstest-guard"

// The guard's files, after the three standard ones.
const lifelineFile, reportFile = 3, 4

func init() {
	if len(os.Args) > 1 && os.Args[0] == guardName {
		guard(os.Args[1:])
	}
}

// guard runs a program until it exits or the lifeline closes, and then kills all that is left of it.
func guard(arguments []string) {
	if syscall.Getpgrp() != os.Getpid() {
		os.Exit(2) // It was not started by startProcess, and its process group is somebody else's.
	}
	syscall.CloseOnExec(lifelineFile)
	syscall.CloseOnExec(reportFile)
	// The terminal hangs up when awstest dies, which the guard must survive. A signal that is caught,
	// unlike one that is ignored, has its usual effect on the program.
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGTSTP)
	adoptOrphans()
	status := supervise(arguments)
	killOrphans()
	_ = json.NewEncoder(os.NewFile(reportFile, "report")).Encode(status)
	_ = syscall.Kill(0, syscall.SIGKILL) // the whole process group, with the guard in it
	os.Exit(1)
}

func supervise(arguments []string) exitStatus {
	program := &exec.Cmd{Path: arguments[0], Args: arguments, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	if err := program.Start(); err != nil {
		return exitStatus{-1, err.Error()}
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(lifelineFile, "lifeline"))
		_ = program.Process.Kill()
	}()
	_ = program.Wait()
	return exitStatus{program.ProcessState.ExitCode(), program.ProcessState.String()}
}

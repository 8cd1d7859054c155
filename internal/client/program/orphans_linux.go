package program

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// adoptOrphans makes the guard the parent of each descendant whose own parent dies,
// so that it can kill even those that have left its process group.
func adoptOrphans() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// killOrphans kills the guard's children, and then theirs, until it has none.
func killOrphans() {
	for hasChildren() {
		killed := 0
		for _, child := range children() {
			if syscall.Kill(child, syscall.SIGKILL) == nil {
				_, _ = syscall.Wait4(child, nil, 0, nil)
				killed++
			}
		}
		if killed == 0 {
			return
		}
	}
}

func hasChildren() bool {
	_, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil)
	return err == nil
}

func children() (found []int) {
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, file := range files {
		// The file reads "pid (name) state parent ...", and the name may hold anything.
		stat, _ := os.ReadFile(file)
		fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
		pid, err := strconv.Atoi(filepath.Base(filepath.Dir(file)))
		if err == nil && len(fields) > 1 && string(fields[1]) == strconv.Itoa(os.Getpid()) {
			found = append(found, pid)
		}
	}
	return found
}

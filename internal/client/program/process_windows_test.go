package program

import "os/exec"

func detach(*exec.Cmd) {}

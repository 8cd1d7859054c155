package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// exploration is `awstest explore`, as a whole process.
type exploration struct {
	cost
	json string

	States           string `json:"states"`
	Complete         bool   `json:"complete"`
	AllCauses        bool   `json:"all_causes"`
	Stopped          string `json:"stopped"`
	UnwinnableStates string `json:"unwinnable_states"`
}

func (b *bench) buildAwstest() error {
	_, _, err := measure("", "go", "build", "-o", program(b.folder, "awstest"), "awstest/cmd/awstest")
	return err
}

// explore runs awstest once. It always asks for JSON, to see what the run achieved.
func (b *bench) explore(game string, flags ...string) (exploration, error) {
	fmt.Fprintln(os.Stderr, "awstest explore", filepath.Base(game), strings.Join(flags, " "))
	report := filepath.Join(b.folder, "report.json")
	if err := os.Remove(report); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return exploration{}, err
	}
	spent, _, err := measure(b.folder, program(b.folder, "awstest"),
		append([]string{"explore", game, "--json", report}, flags...)...)
	const foundFaults, unknown = 1, 3
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil &&
		(!ok || exit.ExitCode() != foundFaults && exit.ExitCode() != unknown) {
		return exploration{}, err
	}
	data, err := os.ReadFile(report)
	if err != nil {
		return exploration{}, err
	}
	e := exploration{cost: spent, json: string(data)}
	err = json.Unmarshal(data, &e)
	return e, err
}

// settle explores a game to the end several times, and returns the typical cost.
func (b *bench) settle(game string, flags ...string) (exploration, error) {
	var e exploration
	var runs []cost
	for range b.runs {
		var err error
		if e, err = b.explore(game, flags...); err != nil {
			return e, err
		}
		if !e.Complete && !e.AllCauses {
			return e, fmt.Errorf("%s: the exploration stopped for %q, so its time says nothing", game, e.Stopped)
		}
		runs = append(runs, e.cost)
	}
	e.cost = typical(runs)
	return e, nil
}

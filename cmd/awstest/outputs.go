package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"awstest/engine"
	"awstest/internal/client/project"
	"awstest/internal/files"
	"awstest/internal/text"
	"awstest/scenario"
)

// reporter writes a command's result in each form that was asked for.
type reporter[Result any] struct {
	*app
	terminal    func(w io.Writer, result Result, colour bool) error
	annotations func(io.Writer, Result) error
	reports     []*report[Result]
	// countIsLast puts the annotations first, for a report that is read from its last line rather than its first.
	countIsLast bool
}

// report is a file that a flag may ask for.
type report[Result any] struct {
	files.Output
	write func(io.Writer, Result) error
}

func (r *reporter[Result]) addFlag(command *cobra.Command, name, form string, write func(io.Writer, Result) error) {
	added := &report[Result]{files.Output{Flag: "--" + name}, write}
	r.reports = append(r.reports, added)
	command.Flags().Var(parsed(&added.Path, "FILE", outputName), name, "write "+form+" to FILE (- is standard output)")
}

// outputName refuses a flag as a name: `--json --force` has left the name out.
func outputName(s string) (string, error) {
	if strings.HasPrefix(s, "--") {
		return "", fmt.Errorf("%s looks like a flag; give the name of a file first", s)
	}
	return nonEmpty(s)
}

func (a *app) isStdout(path string) bool { return path == "-" || a.stdout.Is(path) }

// outputs returns the files to be written, and the flags whose reports go to standard output.
func (r *reporter[Result]) outputs() (outputs []files.Output, printed []string) {
	for _, report := range r.reports {
		if r.isStdout(report.Path) {
			printed = append(printed, report.Flag)
		} else if report.Path != "" {
			outputs = append(outputs, report.Output)
		}
	}
	return outputs, printed
}

// check refuses reports that could not be written, or that would replace an input or one another.
func (r *reporter[Result]) check(inputs []string) error {
	outputs, printed := r.outputs()
	if len(printed) > 1 {
		return fmt.Errorf("%s would share standard output; give one of them a file", strings.Join(printed, " and "))
	}
	if err := checkOutputs(outputs, inputs); err != nil {
		return err
	}
	for _, output := range outputs {
		if isGameOrFeature(output.Path) {
			return text.Errorf(output.Path, 0,
				"%s would replace this file with a report; give the report's own name straight after %[1]s", output.Flag)
		}
	}
	return nil
}

// isGameOrFeature reports whether a file has something in it, and is named like a game or a feature.
// In `awstest lint --json *.aws` the first game is no input, but it is not meant for the report.
func isGameOrFeature(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0 && (engine.IsGameName(path) || strings.EqualFold(filepath.Ext(path), ".feature"))
}

func checkOutputs(outputs []files.Output, inputs []string) error {
	for _, output := range outputs {
		if files.Same(output.Path, filepath.Join(filepath.Dir(output.Path), project.Name)) {
			return text.Errorf(output.Path, 0,
				"%s would take the place of a project file; choose another name", output.Flag)
		}
	}
	return files.CheckOutputs(outputs, inputs)
}

// write gives every report, even if one fails. Notes follow the report for a reader.
func (r *reporter[Result]) write(result Result, notes ...string) error {
	// The files come first, so that a pager that is slow to read holds up none of them.
	var errs []error
	for _, report := range r.reports {
		if report.Path != "" {
			errs = append(errs, r.writeReport(report, result))
		}
	}
	reader := r.stdout
	if _, printed := r.outputs(); len(printed) > 0 {
		reader = r.stderr
	}
	onGitHub := os.Getenv("GITHUB_ACTIONS") == "true"
	if onGitHub && r.countIsLast {
		errs = append(errs, r.annotations(reader, result))
	}
	errs = append(errs, r.terminal(reader, result, reader.Colour()))
	for _, note := range notes {
		fmt.Fprintln(reader, text.Safe(note))
	}
	if onGitHub && !r.countIsLast {
		errs = append(errs, r.annotations(reader, result))
	}
	return errors.Join(errs...)
}

func (r *reporter[Result]) writeReport(report *report[Result], result Result) error {
	if r.isStdout(report.Path) {
		return report.write(r.stdout, result)
	}
	return files.Stream(report.Path, func(w io.Writer) error { return report.write(w, result) })
}

// createFiles writes files that the author will go on to edit. It writes none unless it may write them all.
func createFiles(folder string, created []scenario.File, flag string, force bool, inputs []string) error {
	var outputs []files.Output
	var taken text.Problems
	for _, file := range created {
		path := filepath.Join(folder, file.Name)
		outputs = append(outputs, files.Output{Path: path, Flag: flag})
		if err := files.CheckFree(path, file.Content); err != nil && !force {
			taken.Add(err)
		}
	}
	for output := range slices.Chunk(outputs, 1) {
		if err := checkOutputs(output, inputs); err != nil {
			return err
		}
	}
	if err := taken.Err(); err != nil {
		return err
	}
	for i, file := range created {
		if err := files.Write(outputs[i].Path, file.Content); err != nil {
			return err
		}
	}
	return nil
}

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"awstest/internal/files"
	"awstest/internal/text"
	"awstest/reports"
)

// checkStep is one command that check has run, and how it came out.
type checkStep struct {
	reports.IndexEntry
	code int
	// undecided says that a verdict is unknown, even if --allow-unknown lets it pass.
	undecided bool
	// stem is the name of the step's reports, without the extension.
	stem string
}

// runAndRecord runs a step and records it. A step that cannot be run does not stop the later ones.
func (c *checker) runAndRecord(ctx context.Context, command, name string, run func(*checkStep) error) {
	st := checkStep{IndexEntry: reports.IndexEntry{Command: command, Name: name}, stem: c.freeStem(command, name)}
	err := errInterrupted
	if ctx.Err() == nil {
		err = run(&st)
	}
	switch {
	case errors.Is(err, errInterrupted):
		st.code, st.Summary, st.Links = exitUnknown, "Not checked: awstest was interrupted.", nil
	case err != nil:
		c.warn(err.Error())
		firstLine, _, _ := strings.Cut(err.Error(), "\n")
		st.code, st.Summary, st.Links = exitCannotRun, "Could not be done: "+firstLine, nil
	}
	c.steps = append(c.steps, st)
}

var notInStem = regexp.MustCompile(`[^\pL\pN_]+`)

// freeStem returns a name for a step's reports, such as explore-game-aws, that no earlier step has in any letter case.
func (c *checker) freeStem(command, name string) string {
	const longest = 50
	first := command
	if command != "run" {
		words := notInStem.ReplaceAllString(text.Clip(filepath.Base(name), longest), "-")
		first = strings.TrimSuffix(command+"-"+strings.TrimPrefix(words, "-"), "-")
	}
	stem := first
	for n := 2; slices.ContainsFunc(c.steps, func(st checkStep) bool { return strings.EqualFold(st.stem, stem) }); n++ {
		stem = fmt.Sprintf("%s-%d", first, n)
	}
	return stem
}

// stepReporter returns a reporter that prints a step's result only if the step does not pass.
func stepReporter[Result any](
	c *checker, st *checkStep, annotations func(io.Writer, Result) error, terminal func(io.Writer, Result, bool) error,
) *reporter[Result] {
	unlessPassed := func(w io.Writer, result Result, colour bool) error {
		if st.code == exitOK {
			return nil
		}
		c.say("== " + st.Command + " " + st.Name)
		defer c.say("")
		return terminal(w, result, colour)
	}
	return &reporter[Result]{app: c.app, annotations: annotations, terminal: unlessPassed}
}

// reportLabels gives the link text of each report, by its extension.
var reportLabels = map[string]string{"html": "Report", "json": "JSON", "sarif": "SARIF", "xml": "JUnit"}

// addReport has a step write one more file, if --reports was given.
func addReport[Result any](
	c *checker, st *checkStep, out *reporter[Result], extension string, write func(io.Writer, Result) error,
) {
	if c.flags.reports == "" {
		return
	}
	name := st.stem + "." + extension
	out.reports = append(out.reports, &report[Result]{c.output(name), write})
	st.Links = append(st.Links, reports.Link{Label: reportLabels[extension], Path: name})
}

func (c *checker) output(name string) files.Output {
	return files.Output{Path: filepath.Join(c.flags.reports, name), Flag: "--reports"}
}

const indexName = "index.html"

// checkIndex refuses, before any work is done, a folder in which reports cannot be written.
func (c *checker) checkIndex() error {
	if c.flags.reports == "" {
		return nil
	}
	return checkOutputs([]files.Output{c.output(indexName)}, c.inputs)
}

// codesByGravity are the exit codes from the best to the worst.
var codesByGravity = []int{exitOK, exitUnknown, exitFailed, exitCannotRun}

// summarize prints a line for each step and one for them all, sets the exit code, and writes the index.
func (c *checker) summarize() error {
	var entries []reports.IndexEntry
	count := map[reports.Outcome]int{}
	table := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
	for _, st := range c.steps {
		if slices.Index(codesByGravity, st.code) > slices.Index(codesByGravity, c.code) {
			c.code = st.code
		}
		st.Outcome = st.outcome()
		count[st.Outcome]++
		entries = append(entries, st.IndexEntry)
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", st.Outcome, st.Command, cell(st.Name), cell(st.Summary))
	}
	err := table.Flush()
	if c.flags.reports != "" {
		err = errors.Join(err, c.writeIndex(entries))
	}
	c.say(fmt.Sprintf("\n%d passed, %d failed, %d unknown",
		count[reports.Passed], count[reports.Failed], count[reports.Unknown]))
	return err
}

func cell(s string) string { return text.Safe(text.Fold(s)) }

func (st checkStep) outcome() reports.Outcome {
	switch {
	case st.code == exitFailed || st.code == exitCannotRun:
		return reports.Failed
	case st.code == exitUnknown || st.undecided:
		return reports.Unknown
	}
	return reports.Passed
}

func (c *checker) writeIndex(entries []reports.IndexEntry) error {
	path := c.output(indexName).Path
	if err := files.Stream(path, func(w io.Writer) error { return reports.IndexHTML(w, entries) }); err != nil {
		return err
	}
	c.warn("Wrote the reports; open " + path + ".")
	return nil
}

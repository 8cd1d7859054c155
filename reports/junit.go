package reports

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"awstest/internal/text"
	"awstest/scenario"
)

type (
	junitSuites struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suites []junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		junitCounts
		File  string      `xml:"file,attr"`
		Cases []junitCase `xml:"testcase"`
	}
	junitCounts struct {
		Name     string  `xml:"name,attr"`
		Tests    int     `xml:"tests,attr"`
		Failures int     `xml:"failures,attr"`
		Errors   int     `xml:"errors,attr"`
		Time     seconds `xml:"time,attr"`
	}
	junitCase struct {
		Name     string        `xml:"name,attr"`
		Class    string        `xml:"classname,attr"`
		File     string        `xml:"file,attr"`
		Line     int           `xml:"line,attr"`
		Time     seconds       `xml:"time,attr"`
		Failure  *junitFailure `xml:"failure"`
		Output   string        `xml:"system-out,omitempty"`
		Warnings string        `xml:"system-err,omitempty"`
	}
	junitFailure struct {
		Message string `xml:"message,attr"`
		Type    string `xml:"type,attr"`
		Text    string `xml:",chardata"`
	}
)

// seconds is a duration as JUnit writes it.
type seconds time.Duration

func (s seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", time.Duration(s).Seconds()), nil
}

// maxJUnitOutput bounds the transcript of a failure, in bytes. GitLab reads no report of more than 30 MB.
const maxJUnitOutput = 20_000

// RunJUnit writes a run as JUnit XML: a suite for each feature, and a case, with its file and line, for each scenario.
func RunJUnit(w io.Writer, result *scenario.Result) error {
	report := junitSuites{junitCounts: junitCounts{Name: "awstest"}}
	names, taken := scenarioNames(result), uniqueNames{}
	for i, s := range result.Scenarios {
		if i == 0 || s.File != result.Scenarios[i-1].File {
			file := oneLine(repositoryPath(s.File))
			counts := junitCounts{Name: cmp.Or(oneLine(s.Feature), file)}
			report.Suites = append(report.Suites, junitSuite{junitCounts: counts, File: file})
			taken = uniqueNames{}
		}
		suite := &report.Suites[len(report.Suites)-1]
		suite.Cases = append(suite.Cases, suite.newCase(s, taken.claim(oneLine(names[i]))))
		suite.add(s)
		report.add(s)
	}
	document, err := xml.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(document)+"\n")
	return err
}

func (c *junitCounts) add(s scenario.Scenario) {
	c.Tests++
	c.Time += seconds(s.Duration)
	if s.Status == scenario.Failed {
		c.Failures++
	}
}

func (suite *junitSuite) newCase(s scenario.Scenario, name string) junitCase {
	c := junitCase{
		Name: name, Class: suite.File, File: suite.File, Line: s.Line, Time: seconds(s.Duration),
		Warnings: text.Printable(strings.Join(s.Warnings, "\n")),
	}
	// GitLab keeps one case for each class and name, so the class names the file.
	if suite.Name != suite.File {
		c.Class = suite.Name + " (" + suite.File + ")"
	}
	if s.Status == scenario.Failed {
		first, _, _ := strings.Cut(s.Failure, "\n")
		c.Failure = &junitFailure{oneLine(first), "failure", text.Printable(s.Failure)}
		c.Output = transcriptTail(s)
	}
	return c
}

// transcriptTail returns as many of a scenario's last turns as fit in maxJUnitOutput, and at least one.
func transcriptTail(s scenario.Scenario) string {
	tail := ""
	for i, turn := range slices.Backward(s.Transcript) {
		if len(tail) > maxJUnitOutput {
			return fmt.Sprintf("[%s left out]\n", text.Count(i+1, "earlier turn")) + tail
		}
		tail = shownOutput(turn.Output) + "\n" + tail
		if i > 0 {
			tail = "\n> " + oneLine(turn.Input) + "\n" + tail
		}
	}
	return tail
}

package reports

import (
	"cmp"
	"encoding/xml"
	"io"
	"strings"

	"awstest/engine"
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
		Name     string `xml:"name,attr"`
		Tests    int    `xml:"tests,attr"`
		Failures int    `xml:"failures,attr"`
		Errors   int    `xml:"errors,attr"`
	}
	junitCase struct {
		Name     string        `xml:"name,attr"`
		Class    string        `xml:"classname,attr"`
		File     string        `xml:"file,attr"`
		Line     int           `xml:"line,attr"`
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

// RunJUnit writes a run as JUnit XML: a suite for each feature, and a case, with its file and line, for each scenario.
func RunJUnit(w io.Writer, result *scenario.Result) error {
	report := junitSuites{junitCounts: junitCounts{Name: "awstest", Tests: len(result.Scenarios), Failures: result.Failed}}
	names := scenarioNames(result)
	for i, s := range result.Scenarios {
		if i == 0 || s.File != result.Scenarios[i-1].File {
			file := oneLine(repositoryPath(s.File))
			report.Suites = append(report.Suites, junitSuite{junitCounts: junitCounts{Name: cmp.Or(oneLine(s.Feature), file)}, File: file})
		}
		report.Suites[len(report.Suites)-1].add(s, names[i])
	}
	document, err := xml.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(document)+"\n")
	return err
}

func (suite *junitSuite) add(s scenario.Scenario, name string) {
	c := junitCase{
		Name: oneLine(name), Class: suite.Name, File: suite.File, Line: s.Line,
		Warnings: text.Printable(strings.Join(s.Warnings, "\n")),
	}
	if s.Status == scenario.Failed {
		first, _, _ := strings.Cut(s.Failure, "\n")
		c.Failure = &junitFailure{oneLine(first), "failure", text.Printable(s.Failure)}
		c.Output = text.Printable(transcriptText(s.Transcript))
		suite.Failures++
	}
	suite.Tests++
	suite.Cases = append(suite.Cases, c)
}

func transcriptText(turns []engine.Turn) string {
	var out strings.Builder
	for i, turn := range turns {
		if i > 0 {
			out.WriteString("\n> " + turn.Input + "\n")
		}
		out.WriteString(strings.TrimRight(turn.Output, "\n") + "\n")
	}
	return out.String()
}

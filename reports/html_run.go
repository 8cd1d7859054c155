package reports

import (
	"bytes"
	"fmt"
	"html"
	"io"

	"awstest/scenario"
)

// RunHTML writes a run as one page that needs no other file and no network.
func RunHTML(w io.Writer, result *scenario.Result) error {
	var report bytes.Buffer
	if err := RunTerminal(&report, result, false); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "<!DOCTYPE html>\n<meta charset=utf-8><title>awstest</title><pre>%s</pre>\n", html.EscapeString(report.String()))
	return err
}

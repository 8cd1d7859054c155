package reports

import (
	"bytes"
	"fmt"
	"html"
	"io"

	"awstest/explorer"
)

// ExploreHTML writes an exploration as one page that needs no other file and no network.
func ExploreHTML(w io.Writer, result *explorer.Result) error {
	var report bytes.Buffer
	if err := ExploreTerminal(&report, result, false); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "<!DOCTYPE html>\n<meta charset=utf-8><title>awstest</title><pre>%s</pre>\n", html.EscapeString(report.String()))
	return err
}

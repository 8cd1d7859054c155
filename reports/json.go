package reports

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"awstest/engine"
	"awstest/explorer"
	"awstest/scenario"
)

// schema is the version of the JSON reports. Adding a field does not change it.
const schema = 1

// ExploreJSON writes an exploration as JSON.
func ExploreJSON(w io.Writer, result *explorer.Result) error {
	r := *result
	r.Schema = schema
	r.Walkthrough = routeWithLists(r.Walkthrough)
	r.Endings = mapSlice(r.Endings, func(e explorer.Ending) explorer.Ending {
		e.Route = routeWithLists(e.Route)
		return e
	})
	r.Findings = mapSlice(r.Findings, findingWithLists)
	r.Resources = nonNil(r.Resources)
	r.Assumptions, r.Rooms, r.Passages = nonNil(r.Assumptions), nonNil(r.Rooms), nonNil(r.Passages)
	return writeJSON(w, r)
}

// LintJSON writes the findings of lint as JSON.
func LintJSON(w io.Writer, found []engine.Finding) error {
	return writeJSON(w, struct {
		Schema   int              `json:"schema"`
		Findings []engine.Finding `json:"findings"`
	}{schema, mapSlice(found, findingWithLists)})
}

// RunJSON writes a run as JSON.
func RunJSON(w io.Writer, result *scenario.Result) error {
	r := *result
	r.Schema, r.Updated = schema, nonNil(r.Updated)
	r.Scenarios = mapSlice(r.Scenarios, func(s scenario.Scenario) scenario.Scenario {
		s.Tags, s.Steps, s.Warnings, s.Transcript = nonNil(s.Tags), nonNil(s.Steps), nonNil(s.Warnings), []engine.Turn{}
		return s
	})
	r.Coverage = mapSlice(r.Coverage, func(c scenario.Coverage) scenario.Coverage {
		for _, tally := range []*scenario.Tally{&c.Rooms, &c.Rules, &c.Messages} {
			tally.Missed = nonNil(tally.Missed)
		}
		return c
	})
	// The encoder holds several copies of all that it is given, and a transcript can have a million turns.
	// So the report is encoded with empty transcripts, and each is filled in as it is written.
	var outline strings.Builder
	if err := writeJSON(&outline, r); err != nil {
		return err
	}
	const opening = `"transcript": [`
	out, rest := bufio.NewWriter(w), outline.String()
	for _, s := range result.Scenarios {
		before, after, _ := strings.Cut(rest, opening)
		fmt.Fprint(out, before, opening)
		if err := writeTurns(out, s.Transcript); err != nil {
			return err
		}
		rest = after
	}
	fmt.Fprint(out, rest)
	return out.Flush()
}

// writeTurns writes what stands between the brackets of a scenario's transcript.
func writeTurns(out *bufio.Writer, turns []engine.Turn) error {
	const listIndent, turnIndent = "      ", "        "
	var encoded bytes.Buffer
	encoder := newEncoder(&encoded, turnIndent)
	for i := range turns {
		encoded.Reset()
		if err := encoder.Encode(&turns[i]); err != nil {
			return err
		}
		end := ","
		if i == len(turns)-1 {
			end = "\n" + listIndent
		}
		fmt.Fprintf(out, "\n%s%s%s", turnIndent, bytes.TrimSpace(encoded.Bytes()), end)
	}
	return nil
}

func writeJSON[T any](w io.Writer, report T) error { return newEncoder(w, "").Encode(report) }

func newEncoder(w io.Writer, prefix string) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, "  ")
	return encoder
}

func routeWithLists(r explorer.Route) explorer.Route {
	r.Commands, r.Draws = nonNil(r.Commands), nonNil(r.Draws)
	return r
}

func findingWithLists(f engine.Finding) engine.Finding {
	f.Commands, f.Draws = nonNil(f.Commands), nonNil(f.Draws)
	return f
}

// nonNil returns a slice that is never null in JSON.
func nonNil[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// mapSlice converts every item, into a slice that is never null in JSON.
func mapSlice[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

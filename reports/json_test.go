package reports

import (
	"bytes"
	"encoding/json"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/scenario"
)

func TestRunJSONPutsEachTranscriptInItsScenario(t *testing.T) {
	const decoy = `"transcript": [`
	run := &scenario.Result{Scenarios: []scenario.Scenario{
		{Name: decoy, Transcript: []engine.Turn{{Output: decoy}, {Input: "roll", Draws: []int{6, 2}}}},
		{Name: "not played"},
		{Failure: decoy, Transcript: []engine.Turn{{Output: "<last>"}}},
	}}
	var written, rewritten bytes.Buffer
	if err := RunJSON(&written, run); err != nil {
		t.Fatal(err)
	}
	var read scenario.Result
	if err := json.Unmarshal(written.Bytes(), &read); err != nil {
		t.Fatal(err)
	}
	lengths := mapSlice(read.Scenarios, func(s scenario.Scenario) int { return len(s.Transcript) })
	if !slices.Equal(lengths, []int{2, 0, 1}) {
		t.Errorf("the transcripts have %v turns", lengths)
	}
	if err := writeJSON(&rewritten, read); err != nil || rewritten.String() != written.String() {
		t.Errorf("got %s\nwant the encoder's own layout: %s (%v)", &written, &rewritten, err)
	}
}

func TestRunJSONDoesNotHoldALongTranscript(t *testing.T) {
	const turns, length = 2000, 10_000
	transcript := slices.Repeat([]engine.Turn{{Output: strings.Repeat("a", length)}}, turns)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := RunJSON(io.Discard, &scenario.Result{Scenarios: []scenario.Scenario{{Transcript: transcript}}})
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err != nil || used > turns*length {
		t.Errorf("a report of %d bytes took %d bytes of memory (%v)", turns*length, used, err)
	}
}

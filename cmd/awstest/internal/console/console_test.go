package console

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestComplete(t *testing.T) {
	known := []string{"take", "talk", "take", "lamp", "lantern", "città", "cittè"}
	for line, want := range map[string]string{
		"tak":      "take ",
		"TAKE Lam": "TAKE lamp ",
		"take l":   "take la",
		"take la":  "take la[lamp lantern]",
		"c":        "citt",
		"xyzzy":    "xyzzy",
	} {
		got, choices := complete(line, known)
		if choices != nil {
			got += "[" + strings.Join(choices, " ") + "]"
		}
		if got != want {
			t.Errorf("%q becomes %q, want %q", line, got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	for s, want := range map[string]string{
		"la città è qui":    "la città\nè qui",
		"one\ntwo six ten":  "one\ntwo six\nten",
		"unbreakable words": "unbreakable\nwords",
	} {
		if got := wrap(s, 8); got != want {
			t.Errorf("%q becomes %q, want %q", s, got, want)
		}
	}
}

func TestAPipeTakesLinesAsPeopleSaveThem(t *testing.T) {
	for _, piped := range []string{
		"sù \n\nn",
		"\ufeffsù \r\n\r\nn\r\n\x1a",
		"s\xf9 \r\rn\r",
		"\xff\xfes\x00\xf9\x00 \x00\n\x00\n\x00n\x00",
	} {
		var got []string
		lines := newPipe(strings.NewReader(piped))
		for line, err := lines.readLine(""); !errors.Is(err, io.EOF); line, err = lines.readLine("") {
			got = append(got, line)
		}
		if diff := cmp.Diff([]string{"sù ", "", "n"}, got); diff != "" {
			t.Errorf("%q: %s", piped, diff)
		}
	}
}

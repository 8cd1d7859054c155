package program

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestReplies(t *testing.T) {
	t.Parallel()
	options := fake("COLOUR", "Hello~", "COLOUR", "> ", "PARROT", "> ", "READ", "a > b~> ", "READ", "Bye~")
	p, opening, err := Start(t.Context(), options)
	if err != nil || opening != "Hello\n" {
		t.Fatalf("got %q, %v", opening, err)
	}
	defer p.Close()
	if _, err := p.Type(t.Context(), "a\x03"); err == nil {
		t.Error("Ctrl-C was sent")
	}
	for _, turn := range [][2]string{{"take caffè", "take caffè\n"}, {"", "a > b\n"}, {"quit >", "Bye\n"}} {
		if reply, err := p.Type(t.Context(), turn[0]); reply != turn[1] || err != nil {
			t.Errorf("%q: got %q, %v; want %q", turn[0], reply, err, turn[1])
		}
	}
	if _, err := p.Type(t.Context(), "look"); !p.Ended() || !errors.Is(err, errEnded) {
		t.Errorf("after the end: got %v", err)
	}
}

func TestOwnPrompt(t *testing.T) {
	t.Parallel()
	options := fake("Hall~What now? ", "READ", "Sure? ", "HANG")
	options.Prompt = `^What now\?|Sure\?`
	p, opening, err := Start(t.Context(), options)
	if err != nil || opening != "Hall\n" {
		t.Fatalf("got %q, %v", opening, err)
	}
	defer p.Close()
	if reply, err := p.Type(t.Context(), "quit"); reply != "" || err != nil {
		t.Errorf("got %q, %v", reply, err)
	}
}

// expectFailure checks the cause, and the last output, of an error.
func expectFailure(t *testing.T, err error, cause Cause, output string) {
	t.Helper()
	if f, ok := errors.AsType[*Failure](err); !ok || f.Cause != cause || !strings.Contains(f.Error(), output) {
		t.Errorf("got %v, want cause %d and %q", err, cause, output)
	}
}

func TestFailures(t *testing.T) {
	for name, c := range map[string]struct {
		steps  []string
		cause  Cause
		output string
	}{
		"hangs":            {[]string{"HANG"}, Hung, "hangs"},
		"floods":           {[]string{"FOREVER", strings.Repeat("blah ", 500) + "~"}, Flooded, "blah"},
		"repeats for ever": {[]string{"FOREVER", strings.Repeat("What? ", 500) + "~> again"}, Flooded, "What?"},
		"dies":             {[]string{"Oops~", "DIE"}, Died, "exit status 3\n  its last output was:\n    Oops"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, _, err := Start(t.Context(), fake(append([]string{"> ", "READ"}, c.steps...)...))
			if err != nil {
				t.Fatal(err)
			}
			if c.cause == Hung {
				p.timeout = 50 * time.Millisecond
			}
			_, err = p.Type(t.Context(), "look")
			expectFailure(t, err, c.cause, c.output)
			if !p.Ended() {
				t.Error("the program still runs")
			}
		})
	}
}

func TestNeverPrompts(t *testing.T) {
	t.Parallel()
	options := fake("HANG")
	options.Timeout = 50 * time.Millisecond
	_, _, err := Start(t.Context(), options)
	expectFailure(t, err, NeverPrompted, "--prompt")
}

func TestInterrupted(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := Start(ctx, fake("HANG")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestOptions(t *testing.T) {
	self := fake().Command
	got, err := Options{Command: self + ` 'a "b' c\d "" x"; "y`}.arguments()
	if want := []string{fakeFlag, `a "b`, `c\d`, "", "x; y"}; err != nil || !slices.Equal(got[1:], want) {
		t.Errorf("got %q, %v", got, err)
	}
	for options, want := range map[Options]string{
		{Command: " "}:               "is empty",
		{Command: "./no-such-game"}:  "not a program",
		{Command: self + " | cat"}:   "no shell",
		{Command: self + " 'a"}:      "never closed",
		{Command: self, Prompt: "("}: "not a regular expression",
	} {
		if err := options.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", options, err, want)
		}
	}
}

func TestWithoutEscapes(t *testing.T) {
	const raw = "\x1b[1;31mcaffè\x1b[0m\a\r\n\x1b]0;títle\a\tœ\x1b]8;;link\x1b\\>\x1b[3"
	if got, want := withoutEscapes([]byte(raw)), "caffè\n\tœ>"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

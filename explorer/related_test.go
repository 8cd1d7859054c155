package explorer_test

import (
	"slices"
	"testing"
	"time"

	"awstest/engine"
	"awstest/explorer"
)

// ampleTime keeps a busy machine from cutting an exploration short.
const ampleTime = 10 * time.Minute

// byEveryMethod explores a sketch in each way, and checks what holds of every result before it calls a test.
func byEveryMethod(t *testing.T, s sketch, options explorer.Options, test func(*testing.T, *draft, *explorer.Result)) {
	for _, method := range everyMethod {
		t.Run(string(method), func(t *testing.T) {
			d := s.draft()
			options.Method, options.Workers, options.Time = method, 1, ampleTime
			result := explore(t, d.open(t), options)
			checkPromises(t, result, options)
			test(t, d, result)
		})
	}
}

// onlyError returns the one error of a result.
func onlyError(t *testing.T, d *draft, result *explorer.Result) engine.Finding {
	t.Helper()
	found := slices.DeleteFunc(slices.Clone(result.Findings), func(f engine.Finding) bool { return !failsBuild(f) })
	if len(found) != 1 {
		t.Fatalf("want one error among %q", d.findingsOf(result))
	}
	return found[0]
}

// explanation is a game with one error, and what that must say. A * matches anything.
type explanation struct {
	game          sketch
	line, message string
	// related read `LABEL: message`, and leave out what lint says unless lint is set.
	related []string
	lint    bool
}

func (e explanation) check(t *testing.T) {
	byEveryMethod(t, e.game, explorer.Options{Win: won}, func(t *testing.T, d *draft, result *explorer.Result) {
		f := onlyError(t, d, result)
		if d.label(f.Line) != e.line || !fits(e.message, f.Message) {
			t.Errorf("the error is at %s: %s\nwant it at %s: %s", d.label(f.Line), f.Message, e.line, e.message)
		}
		var related []string
		for _, line := range f.Related {
			if e.lint || !fits("lint says: *", line.Message) {
				related = append(related, d.label(line.Line)+": "+line.Message)
			}
		}
		checkList(t, "related lines", e.related, related)
	})
}

func TestATrapSaysWhatItBlocks(t *testing.T) {
	const eat = "low: IF VERB eat AND CARR key THEN TO key nowhere WAIT ENDIF eat\n"
	const blockedDoor = `door: *can no longer fire for "use": it fails at CARR 1*`
	for name, e := range map[string]explanation{
		"the rule that is needed, its failing test and its comment": {
			game: keyGame + eat, line: "eat", message: `*"key" is gone*`,
			related: []string{blockedDoor + `[its comment: "door"]`},
		},
		"the rule that answers in its place": {
			game: keyGame + eat + "low: IF VERB use THEN MESS hello WAIT ENDIF shrug", line: "eat", message: "*",
			related: []string{blockedDoor, `shrug: answers "use" in its place*`},
		},
		"an earlier rule that gets in the way": {
			game: `study: IF VERB use AND SET? 1 THEN MESS hello WAIT ENDIF jammed
				hall: IF VERB push THEN SET 1 WAIT ENDIF push` + keyGame,
			line: "push", message: "*marker 1 is set*",
			related: []string{"door: *can no longer fire*", `jammed: answers "use" in its place*`},
		},
		"the rule that will not give an object back": {
			game: keyGame + "study: IF VERB take THEN MESS hello WAIT ENDIF kiosk",
			line: "drop", message: `*"key" is left in study and cannot be taken again`,
			related: []string{blockedDoor, `kiosk: answers "take key", and does not give it back*`},
		},
		"a dead end names the missing object": {
			game: `key in hall
				hall > cellar
				cellar: IF VERB use AND CARR key THEN MESS won EXIT ENDIF door`,
			line: "cellar", message: `dead end after "down": *"key"*in hall*`, related: []string{blockedDoor},
		},
	} {
		t.Run(name, e.check)
	}
}

func TestAnUnwinnableGameNamesTheFirstBrokenLink(t *testing.T) {
	const door = "hall = study\nstudy: IF VERB use AND SET? 1 THEN MESS won EXIT ENDIF door\n"
	for name, e := range map[string]explanation{
		"a marker that nothing sets, two rules back": {
			game:    door + "hall: IF VERB push AND SET? 2 THEN SET 1 WAIT ENDIF push",
			message: "*the first broken link is at sketch.aws:*: it needs marker 2 to be set, and no rule*",
			related: []string{"door: *needs marker 1 to be set*", "push: *needs marker 2 to be set*"},
		},
		"with what lint says": {
			game: door, message: "*it needs marker 1 to be set, and no rule brings that about", lint: true,
			related: []string{"door: is needed to win*", "door: lint says: *marker 1*"},
		},
	} {
		e.line = "won"
		t.Run(name, e.check)
	}
}

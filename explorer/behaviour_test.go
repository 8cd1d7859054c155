package explorer_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"awstest/engine"
	"awstest/explorer"
)

var everyMethod = []explorer.Method{explorer.Auto, explorer.Prove, explorer.Search}

// behaviour is a game, and what every method must make of it.
type behaviour struct {
	name string
	game sketch
	// The goal is the message "won", unless options give another or guess is set.
	options explorer.Options
	guess   bool
	// setup and after make Options.From.
	setup *engine.Setup
	after string

	// verdicts answer "can it be won?" and "has it unwinnable states?".
	verdicts string
	// findings read `kind at LABEL in ROOM: commands`, and endings `win at LABEL: commands`. A * matches anything.
	findings []string
	// The rest are checked if they are given.
	endings     []string
	walkthrough string
	goal        string
	states      string
	says        []string // each is part of a finding's message or of an assumption
}

func checkBehaviours(t *testing.T, behaviours []behaviour) {
	for _, b := range behaviours {
		for _, method := range everyMethod {
			t.Run(b.name+"/"+string(method), func(t *testing.T) {
				d := b.game.draft()
				game := d.open(t)
				options := b.optionsFor(t, game, method)
				result := explore(t, game, options)
				b.check(t, d, result)
				checkPromises(t, result, options)
			})
		}
	}
}

func (b *behaviour) optionsFor(t *testing.T, game *engine.Game, method explorer.Method) explorer.Options {
	options := b.options
	if options.Method, options.Workers = method, 1; !b.guess {
		options.Win = cmp.Or(options.Win, won)
	}
	if b.setup != nil || b.after != "" {
		options.From = typeAll(t, game, *cmp.Or(b.setup, &engine.Setup{}),
			strings.FieldsFunc(b.after, func(r rune) bool { return r == ',' }))
	}
	return options
}

func (b *behaviour) check(t *testing.T, d *draft, result *explorer.Result) {
	if got := verdictsOf(result); got != b.verdicts || result.Complete == strings.Contains(b.verdicts, "unknown") {
		t.Errorf("the verdicts are %q (complete: %t, stopped: %q), want %q", got, result.Complete, result.Stopped,
			b.verdicts)
	}
	checkList(t, "findings", b.findings, d.findingsOf(result))
	if b.endings != nil {
		checkList(t, "endings", b.endings, d.endingsOf(result))
	}
	for _, field := range [][3]string{
		{"walkthrough", b.walkthrough, spellRoute(result.Walkthrough.Commands, result.Walkthrough.Draws)},
		{"goal", b.goal, result.Goal}, {"number of states", b.states, result.States},
	} {
		if field[1] != "" && !fits(field[1], field[2]) {
			t.Errorf("the %s is %q, want %q", field[0], field[2], field[1])
		}
	}
	said := slices.Clone(result.Assumptions)
	for _, f := range result.Findings {
		said = append(said, f.Message)
	}
	for _, words := range b.says {
		if !slices.ContainsFunc(said, func(sentence string) bool { return fits("*"+words+"*", sentence) }) {
			t.Errorf("nothing says %q in\n%s", words, strings.Join(said, "\n"))
		}
	}
	if result.GoalGuessed != (b.guess && (result.Winnable != explorer.Unknown || result.Goal != "")) {
		t.Errorf("the goal %q is guessed: %t", result.Goal, result.GoalGuessed)
	}
}

func verdictsOf(result *explorer.Result) string {
	return fmt.Sprint(result.Winnable, " ", result.UnwinnableStates)
}

func fits(pattern, s string) bool {
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + "$").MatchString(s)
}

// checkList pairs patterns with items, in any order.
func checkList(t *testing.T, what string, patterns, got []string) {
	t.Helper()
	want := slices.Clone(patterns)
	for i, pattern := range want {
		if k := slices.IndexFunc(got, func(s string) bool {
			return fits(pattern, s) &&
				!slices.Contains(want[:i], s)
		}); k >= 0 {
			want[i] = got[k]
		}
	}
	if diff := gocmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.SortSlices(cmp.Less[string])); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func spellRoute(commands []string, draws []int) string {
	if len(draws) == 0 {
		return strings.Join(commands, ", ")
	}
	return fmt.Sprint(strings.Join(commands, ", "), " ", draws)
}

func (d *draft) findingsOf(result *explorer.Result) (list []string) {
	for _, f := range result.Findings {
		s := f.Kind + " at " + d.label(f.Line)
		if room := f.Room.String(); room != "" {
			if n, _ := strconv.Atoi(room); 1 <= n && n <= len(sketchRooms) {
				room = sketchRooms[n-1]
			}
			s += " in " + room
		}
		if route := spellRoute(f.Commands, f.Draws); route != "" {
			s += ": " + route
		}
		if f.Certainty != "proved" {
			s = string(f.Certainty) + " " + s
		}
		list = append(list, s)
	}
	return list
}

func (d *draft) endingsOf(result *explorer.Result) (list []string) {
	for _, e := range result.Endings {
		kind := "loss"
		if e.Win {
			kind = "win"
		} else if e.Quitting {
			kind = "quitting"
		}
		list = append(list, fmt.Sprintf("%s at %s: %s", kind, d.label(e.Line), spellRoute(e.Commands, e.Draws)))
	}
	return list
}

// typeAll plays commands until they run out or the game ends.
func typeAll(t testing.TB, game *engine.Game, setup engine.Setup, commands []string) *engine.Playthrough {
	t.Helper()
	p, err := game.Start(setup)
	must(t, err)
	must(t, p.Replay(commands))
	return p
}

// checkPromises checks what holds of every result, whatever the game and the budget.
func checkPromises(t *testing.T, result *explorer.Result, options explorer.Options) {
	t.Helper()
	report, err := json.Marshal(result)
	must(t, err)
	for _, null := range regexp.MustCompile(`"\w+":null`).FindAllString(string(report), -1) {
		if null != `"room":null` {
			t.Errorf("the JSON has %s", null)
		}
	}
	if undecided := strings.Contains(verdictsOf(result), "unknown"); result.Complete && undecided ||
		result.Complete != (result.Stopped == "") {
		t.Errorf("the verdicts are %q, yet complete is %t and stopped is %q", verdictsOf(result), result.Complete,
			result.Stopped)
	}
	r := replayer{t: t, result: result, options: options}
	if options.From != nil {
		r.setup, r.given = options.From.Setup(), len(options.From.Transcript())-1
	}
	r.checkWalkthrough()
	ids := map[string]bool{}
	for _, f := range result.Findings {
		if ids[f.ID] || !strings.HasPrefix(f.ID, f.Kind) {
			t.Errorf("the id %q repeats, or is not of the kind %s", f.ID, f.Kind)
		}
		ids[f.ID] = true
		r.checkFinding(f)
	}
	for _, e := range result.Endings {
		if p := r.play(e.Goal, e.Commands, e.Draws); !p.Ended() && !p.Last().Rewound || e.Goal != "" && !p.Won() {
			t.Errorf("%q do not lead to the ending %q", e.Commands, e.Goal)
		}
	}
}

// replayer checks the routes of a result on the interpreter.
type replayer struct {
	t       *testing.T
	result  *explorer.Result
	options explorer.Options
	setup   engine.Setup
	given   int // commands before the exploration
}

func (r *replayer) play(goal string, commands []string, draws []int) *engine.Playthrough {
	setup := r.setup
	setup.Win, setup.Draws, setup.Chance = goal, draws, engine.Never
	return typeAll(r.t, r.result.Explored, setup, commands)
}

func (r *replayer) checkWalkthrough() {
	route, goal := r.result.Walkthrough, r.result.Goal
	if r.result.Winnable != explorer.Yes {
		if len(route.Commands) > 0 {
			r.t.Errorf("winnable is %s, yet there is a walkthrough", r.result.Winnable)
		}
		return
	}
	for _, word := range r.options.Ignore {
		if slices.Contains(strings.Fields(strings.Join(route.Commands, " ")), word) {
			r.t.Errorf("the walkthrough %q has the ignored word %q", route.Commands, word)
		}
	}
	if goal != "" && !r.play(goal, route.Commands, route.Draws).Won() {
		r.t.Errorf("the walkthrough %q does not win", route.Commands)
	}
	const mostChecked = 100
	for i := r.given; i < len(route.Commands) && len(route.Commands) < mostChecked && len(route.Draws) == 0; i++ {
		// A command may be there only to keep clear of what the shipped game plays differently.
		shorter := r.play(goal, slices.Delete(slices.Clone(route.Commands), i, i+1), nil)
		warns := func(turn engine.Turn) bool { return len(turn.Warnings) > 0 }
		if shorter.Won() && !slices.ContainsFunc(shorter.Transcript(), warns) {
			r.t.Errorf("the walkthrough %q wins without command %d", route.Commands, i+1)
		}
	}
}

func (r *replayer) checkFinding(f engine.Finding) {
	warning := slices.Contains([]string{"dead-rule", "unreachable-object", "unreachable-message", "ambiguous-goal"},
		f.Kind) ||
		strings.Contains(f.Message, "is reached only")
	if (f.Severity == "warning") != warning {
		r.t.Errorf("%s has the severity %s", f.Kind, f.Severity)
	}
	if f.Kind != "unwinnable-state" && f.Kind != "dead-end" && f.Kind != "shortcut-trap" && f.Kind != "game-fault" {
		return
	}
	p := r.play(r.result.Goal, f.Commands, f.Draws)
	if last := p.Last(); last.Room != f.Room || len(p.Transcript()) != len(f.Commands)+1 {
		r.t.Errorf("%q lead to room %s, but the finding says %s", f.Commands, last.Room, f.Room)
	}
	switch {
	case f.Kind == "game-fault":
		if p.Last().Fault == "" && !strings.Contains(f.Message, "not defined") {
			r.t.Errorf("%q do not break the game", f.Commands)
		}
	case p.Ended() || p.Won():
		r.t.Errorf("play does not go on after %q", f.Commands)
	case r.result.Complete && r.result.Goal != "" && len(f.Commands) > 0:
		options := explorer.Options{Win: r.result.Goal, From: p, Ignore: r.options.Ignore, Follow: r.options.Follow,
			Workers: 1}
		if explore(r.t, r.result.Explored, options).Winnable == explorer.Yes {
			r.t.Errorf("a false alarm: the game can be won after %q", f.Commands)
		}
	}
}

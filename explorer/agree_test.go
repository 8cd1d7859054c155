package explorer_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/findings"
	"awstest/internal/machine"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func explore(t testing.TB, game *engine.Game, options explorer.Options) *explorer.Result {
	t.Helper()
	result, err := explorer.Explore(context.Background(), game, options)
	must(t, err)
	return result
}

const uncompared = "not compared"

// TestMethodsAgree requires each method to say of random games what the oracle does.
// A result that leaves something unknown must contradict nothing, and must be rare.
func TestMethodsAgree(t *testing.T) {
	eachSample(t, compareMethods, func(t *testing.T, outcomes tally) {
		outcomes.require(t, "no found", "yes found", "yes none")
		if outcomes[uncompared] > *games/10 {
			t.Errorf("%d of %d games were not compared", outcomes[uncompared], *games)
		}
	})
}

// compareMethods returns the game's verdicts.
func compareMethods(t *testing.T, s *sample) string {
	o := s.oracle(t)
	if o == nil {
		t.Log(errTooManyStates)
		return uncompared
	}
	truth := o.answers()
	outcome := fmt.Sprint(truth.winnable, " ", truth.unwinnable)
	for _, method := range s.methods(t) {
		result := s.result(t, method)
		claimed := claimsOf(result)
		for _, wrong := range slices.Concat(truth.contradictions(claimed), o.falseAlarms(result)) {
			t.Errorf("%s: %s", method, wrong)
		}
		switch {
		case result.Complete:
			for _, missed := range truth.omissions(claimed) {
				t.Errorf("%s is complete, but %s", method, missed)
			}
		case pretendsLarge(method): // It is not expected to settle a game.
		case truth.winnable == explorer.Yes && result.Winnable != explorer.Yes && result.Stopped != "states":
			t.Errorf("%s misses the win: %s %q", method, result.Stopped, result.Gaps)
		default:
			t.Logf("%s: %s did not finish: %s %q", t.Name(), method, result.Stopped, result.Gaps)
			outcome = uncompared
		}
	}
	proof, search := s.results[explorer.Prove], s.results[explorer.Search]
	if proof != nil && proof.Complete && search.Complete && proof.States != search.States {
		t.Errorf("the prover counts %s states and the search %s", proof.States, search.States)
	}
	return outcome
}

// answers are a game's verdicts, and all else that is true of it or is claimed.
type answers struct {
	winnable, unwinnable explorer.Verdict
	// facts are sentences, each with whether a complete result must say it.
	facts map[string]bool
}

// The sentences that facts are made of.
const (
	factFault      = "the game can break"
	factDeadEnd    = "room %v has a dead end"
	factRoom       = "room %v cannot be reached"
	factRoomAtAll  = "room %v cannot be reached even with a shortcut"
	factRule       = "the rule at %v never fires: %s"
	factText       = "the text at %v is never printed: %s"
	factRuleIsLive = "the rule at %v can fire: %s"
	factRoomIsOpen = "room %v can be reached"
)

// coverage is what some turns did between them.
type coverage struct {
	rooms map[int32]bool
	rules map[machine.RuleID]bool
	texts map[machine.TextID]bool
	// cutShort says that the game goes on from a turn that wins, so that there may be more to it.
	broken, cutShort bool
}

func (o *oracle) coverage(withShortcuts bool) coverage {
	c := coverage{rooms: map[int32]bool{}, rules: map[machine.RuleID]bool{}, texts: map[machine.TextID]bool{}}
	for _, state := range o.states {
		for i := range state.turns {
			if turn := &state.turns[i]; withShortcuts || state.plain {
				c.add(o.world, turn, withShortcuts || turn.followed())
			}
		}
	}
	return c
}

// add notes all that a turn did. Of one that is not followed it notes only the rules, as far as its shortcut.
func (c *coverage) add(world *machine.World, turn *oracleTurn, followed bool) {
	for _, rule := range turn.Rules {
		c.rules[rule] = true
		if !followed && world.Rules[rule].Role == machine.Shortcut {
			break
		}
	}
	if !followed {
		return
	}
	for _, text := range turn.Texts {
		c.texts[text] = true
	}
	for _, room := range turn.Rooms {
		c.rooms[room], c.broken = true, c.broken || world.Room(room) == nil
	}
	c.broken, c.cutShort = c.broken || turn.Fault != "", c.cutShort || turn.Won && turn.Ended == ""
}

// answers lets a result say either thing of what only a shortcut reaches, so long as it is no error.
func (o *oracle) answers() answers {
	a := answers{winnable: explorer.No, unwinnable: explorer.None, facts: map[string]bool{}}
	if o.states[0].winnable {
		a.winnable = explorer.Yes
	}
	for _, state := range o.states[1:] {
		if !state.winnable && state.plain {
			a.unwinnable = explorer.Found
		}
		a.note(!state.winnable && !state.escapable, state.plain, factDeadEnd, state.play.Last().Room)
	}
	plain, all := o.coverage(false), o.coverage(true)
	a.note(all.broken, plain.broken, factFault)
	whole := !all.cutShort
	for _, room := range o.world.Rooms {
		a.note(!plain.rooms[room.Number] && !plain.cutShort, whole, factRoom, room.ID())
		a.note(!all.rooms[room.Number] && whole, true, factRoomAtAll, room.ID())
		a.note(all.rooms[room.Number], plain.rooms[room.Number], factRoomIsOpen, room.ID())
	}
	for i, rule := range o.world.Rules {
		if id := machine.RuleID(i); !rule.Builtin {
			a.note(!plain.rules[id] && !plain.cutShort, whole && !all.rules[id], factRule, rule.Source, rule.Text)
			a.note(all.rules[id], plain.rules[id], factRuleIsLive, rule.Source, rule.Text)
		}
	}
	for i, text := range o.world.Texts {
		if id := machine.TextID(i); text.Kind == machine.Message {
			a.note(!plain.texts[id] && !plain.cutShort, whole && !all.texts[id], factText, text.Source, text.Content)
		}
	}
	return a
}

// note adds a fact if it holds.
func (a answers) note(holds, required bool, format string, args ...any) {
	if holds {
		fact := fmt.Sprintf(format, args...)
		a.facts[fact] = a.facts[fact] || required
	}
}

func claimsOf(result *explorer.Result) answers {
	world := result.Explored.Machine().World()
	a := answers{winnable: result.Winnable, unwinnable: result.UnwinnableStates, facts: map[string]bool{}}
	for _, f := range result.Findings {
		if f.Certainty == findings.Proved {
			a.note(f.Kind == findings.UnreachableRoom, true, factRoom, f.Room)
			a.note(f.Kind == findings.UnreachableRoom && f.Severity == findings.Error, true, factRoomAtAll, f.Room)
			a.note(f.Kind == findings.DeadEnd, true, factDeadEnd, f.Room)
			a.note(f.Kind == findings.GameFault, true, factFault)
		}
	}
	for _, room := range result.Rooms {
		a.note(room.Reached == explorer.Yes, true, factRoomIsOpen, room.ID)
	}
	for i, verdict := range result.Rules {
		rule := &world.Rules[i]
		a.note(verdict == explorer.No && !rule.Builtin, true, factRule, rule.Source, rule.Text)
		a.note(verdict == explorer.Yes && !rule.Builtin, true, factRuleIsLive, rule.Source, rule.Text)
	}
	for i, verdict := range result.Texts {
		text := &world.Texts[i]
		a.note(verdict == explorer.No && text.Kind == machine.Message, true, factText, text.Source, text.Content)
	}
	return a
}

// contradictions returns the claims that are not true.
func (a answers) contradictions(claimed answers) (wrong []string) {
	if claimed.winnable != explorer.Unknown && claimed.winnable != a.winnable {
		wrong = append(wrong, fmt.Sprintf("winnable is %s, want %s", claimed.winnable, a.winnable))
	}
	if claimed.unwinnable != explorer.Unknown && claimed.unwinnable != a.unwinnable {
		wrong = append(wrong, fmt.Sprintf("unwinnable states are %s, want %s", claimed.unwinnable, a.unwinnable))
	}
	for fact := range claimed.facts {
		if _, holds := a.facts[fact]; !holds {
			wrong = append(wrong, "it is not true that "+fact)
		}
	}
	return wrong
}

// omissions returns what a complete result should have said, and did not.
func (a answers) omissions(claimed answers) (missed []string) {
	if claimed.winnable == explorer.Unknown || claimed.unwinnable == explorer.Unknown {
		missed = append(missed, "a verdict is unknown")
	}
	for fact, required := range a.facts {
		if required && !claimed.facts[fact] {
			missed = append(missed, "does not say that "+fact)
		}
	}
	return missed
}

// strands reports whether a finding says that its route ends in a lost state.
func strands(f engine.Finding) bool {
	kinds := []string{findings.UnwinnableState, findings.DeadEnd, findings.ShortcutTrap}
	return f.Certainty == findings.Proved && slices.Contains(kinds, f.Kind)
}

// falseAlarms returns the findings whose routes do not end in a state that the oracle knows to be lost.
func (o *oracle) falseAlarms(result *explorer.Result) (alarms []string) {
	for _, f := range result.Findings {
		if !strands(f) {
			continue
		}
		switch state := o.stateAfter(f.Commands, f.Draws); {
		case state == nil:
			alarms = append(alarms, fmt.Sprintf("%q leads to no state that the oracle met: %s", f.Commands, f.Message))
		case state.winnable:
			alarms = append(alarms, fmt.Sprintf("the game can be won after %q: %s", f.Commands, f.Message))
		}
	}
	return alarms
}

func subset[T comparable](some, all []T) bool {
	return !slices.ContainsFunc(some, func(x T) bool { return !slices.Contains(all, x) })
}

func TestWorkersDoNotChangeTheResult(t *testing.T) {
	game, err := engine.Open("../testdata/aws/observatory-flawed.aws")
	must(t, err)
	for _, method := range []explorer.Method{explorer.Auto, explorer.Search} {
		var reports []string
		for _, workers := range []int{1, 3} {
			report, err := json.MarshalIndent(explore(t, game, explorer.Options{Method: method, Workers: workers}), "",
				" ")
			must(t, err)
			reports = append(reports, string(report))
		}
		if diff := gocmp.Diff(reports[0], reports[1]); diff != "" {
			t.Errorf("%s (-1 worker +3 workers):\n%s", method, diff)
		}
	}
}

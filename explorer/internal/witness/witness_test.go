package witness_test

import (
	"slices"
	"testing"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/explorer/internal/modeltest"
	"awstest/explorer/internal/sketch"
	"awstest/explorer/internal/witness"
	"awstest/internal/machine"
)

var winning = witness.Target{Holds: func(m *witness.Moment) bool { return m.Won }}

func TestCutAndShorten(t *testing.T) {
	const win, fumbling = "take key, north, use", "take key, north, drop key, take key, use"
	g := modeltest.Sketched(t, modeltest.Edible+`
		coin in hall
		low: IF VERB xyzzy THEN GOTO study ENDIF
		low: IF VERB jump THEN MESS died EXIT ENDIF`)
	for name, c := range map[string]struct{ phrases, cut, shortened string }{
		"commands after the win": {win + ", south", win, win},
		"a useless command":      {"take coin, " + win, "take coin, " + win, win},
		"a detour":               {"north, south, " + win, "north, south, " + win, win},
		"a pair that cancels":    {fumbling, fumbling, win},
		"a miss":                 {phrases: "north, use"},
		"a death on the way":     {phrases: "jump, " + win},
		"a shortcut":             {phrases: "take key, xyzzy, use"},
	} {
		commands := modeltest.Commands(c.phrases)
		if got := modeltest.Phrases(g.Cut(commands, winning)); got != c.cut {
			t.Errorf("%s: Cut gives %q, want %q", name, got, c.cut)
		}
		if got := modeltest.Phrases(g.Shorten(t.Context(), commands, winning)); got != c.shortened {
			t.Errorf("%s: Shorten gives %q, want %q", name, got, c.shortened)
		}
	}
}

func TestARouteIsReplayedWithTheLuckThatItNeeds(t *testing.T) {
	g := modeltest.Sketched(t, "hall = study\nstudy: IF VERB dig AND PROB 1 THEN MESS won EXIT ENDIF")
	commands := modeltest.Commands("wait, north, dig")
	commands[3].Draws = []int{99}
	if _, ok := g.Verify(commands, winning); ok {
		t.Error("an unlucky draw wins")
	}
	commands[3].Draws = []int{0}
	_, route, ok := g.Route(t.Context(), commands, winning)
	if !ok || !slices.Equal(route.Commands, []string{"north", "dig"}) || !slices.Equal(route.Draws, []int{0}) {
		t.Fatalf("the route is %q with the draws %d; it wins: %t", route.Commands, route.Draws, ok)
	}
	if len(route.Transcript) != 3 || route.Last().Input != "dig" {
		t.Errorf("the transcript is %+v", route.Transcript)
	}
}

// keyless is an oracle for a game in which all is lost once the key is nowhere.
type keyless struct {
	loss.Oracle
	key machine.Var
}

func (k keyless) Lost(state loss.State) bool { return state.Values[k.key] == 0 }

const burnable = modeltest.Edible + "study: IF VERB burn THEN TO key nowhere WAIT ENDIF burn"

func TestALosingRouteLosesFirstByItsOwnCause(t *testing.T) {
	g := modeltest.Sketched(t, burnable)
	key := g.Var("key")
	cause := loss.Cause{Kind: loss.ByChange, Rule: g.Rule("burn"), Var: key}
	burning := g.Losing(keyless{key: key}, loss.Class{Cause: cause})
	for phrases, want := range map[string]string{
		"take key, north, burn, south": "north, burn", "take key, eat, north, burn": "",
	} {
		if got := modeltest.Phrases(g.Shorten(t.Context(), modeltest.Commands(phrases), burning)); got != want {
			t.Errorf("%q are shortened to %q, want %q", phrases, got, want)
		}
	}
}

func phrasesOf(routes [][]learn.Command) (phrases []string) {
	for _, route := range routes {
		phrases = append(phrases, modeltest.Phrases(route))
	}
	return phrases
}

func TestDeviationsFindTheTrapsBesideAWin(t *testing.T) {
	g := modeltest.Sketched(t, burnable)
	win := modeltest.Commands("take key, north, use")
	got := phrasesOf(g.Deviations(t.Context(), win, keyless{key: g.Var("key")}.Lost))
	if want := []string{"take key, eat", "take key, north, burn"}; !slices.Equal(got, want) {
		t.Errorf("the deviations are %q, want %q", got, want)
	}
}

func TestWaitingRunsATimerOut(t *testing.T) {
	const fuse = modeltest.Key + `
		hall: IF VERB push THEN CSET 1 4 WAIT ENDIF
		high: IF CTRGT 1 0 THEN DECR 1 ENDIF
	`
	g := modeltest.Sketched(t, fuse)
	timer := []machine.Var{g.Var("counter 1")}
	starts := phrasesOf(g.TickingStarts(modeltest.Commands("take key, push, north, use"), timer))
	if want := []string{"take key, push", "take key, push, north"}; !slices.Equal(starts, want) {
		t.Errorf("the timer ticks after %q, want %q", starts, want)
	}
	deadly := modeltest.Sketched(t, fuse+"high: IF CTREQ 1 1 THEN MESS died EXIT ENDIF")
	for name, c := range map[string]struct {
		game *modeltest.Game
		most int
		want string
		left int
	}{
		"until it stops":            {g, 100, "push, wait, wait, wait", 0},
		"for so many turns":         {g, 2, "push, wait, wait", 1},
		"until the last turn alive": {deadly, 100, "push, wait", 2},
	} {
		commands, state := c.game.WaitOut(modeltest.Commands("push"), timer, c.most)
		if got, left := modeltest.Phrases(commands), state.Values[timer[0]]; got != c.want || left != c.left {
			t.Errorf("%s: %q leave the timer at %d, want %q and %d", name, got, left, c.want, c.left)
		}
	}
}

func TestADetourGoesRoundWhatIsAvoided(t *testing.T) {
	const locked = modeltest.Key + "study: IF VERB pull AND CARR key THEN SET 1 WAIT ENDIF lever\n"
	win := modeltest.Commands("take key, north, use")
	for rule, want := range map[sketch.Sketch]string{
		"study: IF VERB push AND SET? 1 THEN MESS won EXIT ENDIF": "take key, north, pull, push",
		"study: IF VERB push AND SET? 2 THEN MESS won EXIT ENDIF": "",
	} {
		g := modeltest.Sketched(t, locked+rule)
		g = g.With(func(c *learn.Config) { c.Monitor.AvoidRules = []machine.RuleID{g.Rule("door")} })
		if got := modeltest.Phrases(g.Detour(t.Context(), win, len(win), nil, winning, 1000)); got != want {
			t.Errorf("with %s the detour is %q, want %q", rule, got, want)
		}
	}
}

func TestSteeringLeavesARouteWhereItIsNearest(t *testing.T) {
	g := modeltest.Sketched(t, modeltest.Key+"study: IF VERB push AND CTRLT 1 3 THEN INCR 1 WAIT ENDIF")
	pushes, _ := g.Model.Level(g.Var("counter 1"))
	distance := func(at learn.Position) (int, bool) {
		return 3 - at.Values[pushes], !g.Model.Points[at.Point].Final()
	}
	for limit, want := range map[int]string{100: "take key, north, push, push, push", 4: ""} {
		got := ""
		for commands := range g.Steer(t.Context(), modeltest.Commands("take key, north, push"), distance, limit) {
			got = modeltest.Phrases(commands)
			break
		}
		if got != want {
			t.Errorf("within %d positions the commands are %q, want %q", limit, got, want)
		}
	}
}

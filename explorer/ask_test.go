package explorer_test

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// event is something that a question is about. Happens looks at a turn, and at the game just after it.
type event struct {
	spec    string
	happens func(turn engine.Turn, after func() *engine.Playthrough) bool
}

// eventsOf returns a few of a game's rooms, objects and texts, which the game's size picks.
func eventsOf(world *machine.World) (rooms, objects, sights []event) {
	for _, room := range world.Rooms {
		spec := "room:" + room.ID().String()
		rooms = append(rooms, event{spec, func(turn engine.Turn, _ func() *engine.Playthrough) bool {
			return slices.Contains(turn.Rooms, room.Number)
		}})
	}
	for i, object := range world.Objects {
		spec := "object:" + object.ID
		objects = append(objects, event{spec, func(_ engine.Turn, after func() *engine.Playthrough) bool {
			game, row, at := after().Position()
			return game.Where(row, at, i) >= machine.Carried
		}})
	}
	for i, written := range world.Texts {
		spec, phrase := "message:"+written.ID, text.Fold(written.Content)
		if written.ID == "" {
			spec = "text:" + phrase
		}
		goal, err := machine.ParseGoal(world, spec)
		if err != nil || goal.Computed() || written.Kind == machine.Stock {
			continue
		}
		sights = append(sights, event{spec, func(turn engine.Turn, _ func() *engine.Playthrough) bool {
			if written.ID == "" {
				return strings.Contains(text.Fold(turn.Output), phrase)
			}
			return slices.Contains(turn.Texts, machine.TextID(i))
		}})
	}
	few := func(all []event, most int) (picked []event) {
		for i := len(world.Rules) % max(len(all)/most, 1); i < len(all); i += max(len(all)/most, 1) {
			picked = append(picked, all[i])
		}
		return picked[:min(len(picked), most)]
	}
	return few(rooms, 2), few(objects, 2), few(sights, 3)
}

// exceeds is the event of a variable's being above a limit.
func exceeds(v, limit int) event {
	return event{strconv.Itoa(limit), func(_ engine.Turn, after func() *engine.Playthrough) bool {
		_, row, _ := after().Position()
		return row.Values[v] > limit
	}}
}

func (o *oracle) happensIn(e event, from *oracleState, turn *oracleTurn) bool {
	return e.happens(turn.Turn, func() *engine.Playthrough {
		if turn.to != nil {
			return turn.to.play
		}
		play, _ := o.replay(from.routeThrough(turn))
		return play
	})
}

func (o *oracle) canHappen(e event) bool {
	for _, state := range o.states {
		for i := range state.turns {
			if turn := &state.turns[i]; !turn.rewinds && o.happensIn(e, state, turn) {
				return true
			}
		}
	}
	return false
}

func (o *oracle) canWinWithout(e event) bool {
	seen := map[*oracleState]bool{}
	for queue := []*oracleState{o.states[0]}; len(queue) > 0; queue = queue[1:] {
		for i := range queue[0].turns {
			turn := &queue[0].turns[i]
			switch {
			case !turn.followed() || !turn.Won && (turn.to == nil || seen[turn.to]) || o.happensIn(e, queue[0], turn):
			case turn.Won:
				return true
			default:
				seen[turn.to], queue = true, append(queue, turn.to)
			}
		}
	}
	return false
}

// replayWatching plays a route, and reports whether an event happens on it and whether it wins.
func (o *oracle) replayWatching(t *testing.T, route explorer.Route, e event) (happened, won bool) {
	play, err := o.replay(nil, route.Draws)
	for i := 0; ; i++ {
		must(t, err)
		happened = happened || e.happens(play.Last(), func() *engine.Playthrough { return play })
		if i == len(route.Commands) {
			return happened, play.Won()
		}
		_, err = play.Type(route.Commands[i])
	}
}

// TestInquiriesAgreeWithPlainSearch checks each "no" against the oracle, and each "yes" by playing its route.
// A relaxed proof forgets even the counter that is asked about. It may say less, but nothing else.
func TestInquiriesAgreeWithPlainSearch(t *testing.T) {
	// Each game gets some twenty questions, so fewer games are tried than in other tests.
	const share = 5
	for format := range generators {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			outcomes := tally{}
			for seed := *firstSeed; seed <= *firstSeed+(*games-1)/share; seed++ {
				t.Run(strconv.Itoa(seed), func(t *testing.T) { outcomes[checkInquiries(t, sampleOf(format, seed))]++ })
			}
			outcomes.require(t, "yes and no")
		})
	}
}

func checkInquiries(t *testing.T, s *sample) string {
	game, world := s.game(t), s.game(t).Machine().World()
	const limit = 2
	endless := s.Game
	endless.Goal, endless.Horizons = "", maps.Clone(s.Horizons)
	counter := -1
	toGoal := s.oracle(t)
	if toGoal == nil || s.isComposed(t) {
		return "left out"
	}
	if counters := changingCounters(toGoal); len(counters) > 0 {
		counter = counters[len(world.Rules)%len(counters)]
		name := world.Variables[counter].Name
		if horizon, limited := endless.Horizons[name]; limited {
			endless.Horizons[name] = max(horizon, limit+1)
		}
	}
	pastGoal := consultOracle(t, endless, game)
	if pastGoal == nil {
		return "left out"
	}
	rooms, objects, sights := eventsOf(world)
	verdicts := map[explorer.Verdict]bool{}
	for _, method := range []explorer.Method{explorer.Auto, explorer.Relaxed} {
		options := explorer.Options{Win: s.Goal, Method: method, Workers: 1, States: 3000}
		inquiry, err := explorer.NewInquiry(game, options)
		must(t, err)
		check := func(question string, answer explorer.Answer, possible func() bool, shown func() bool) {
			verdicts[answer.Verdict] = true
			explained := len(answer.Gaps) > 0 || answer.Stopped == "states"
			switch {
			case answer.Verdict == explorer.No && possible():
				t.Errorf("%s: %s: got no, but the oracle can", method, question)
			case answer.Verdict == explorer.Yes && !shown():
				t.Errorf("%s: %s: %q does not show it", method, question, answer.Route.Commands)
			case answer.Verdict == explorer.Unknown && method == explorer.Auto && !explained:
				t.Errorf("%s: unknown for no reason (%s)", question, answer.Stopped)
			}
		}
		checkEvent := func(question string, answer explorer.Answer, e event) {
			check(question, answer, func() bool { return pastGoal.canHappen(e) }, func() bool {
				happened, _ := pastGoal.replayWatching(t, answer.Route, e)
				return happened
			})
		}
		for _, e := range slices.Concat(rooms, objects, sights) {
			answer, err := inquiry.CanWinWithout(t.Context(), e.spec)
			must(t, err)
			possible := func() bool { return toGoal.canWinWithout(e) && (!s.DescriptionsVary || !isDescription(world, e)) }
			check("win without "+e.spec, answer, possible, func() bool {
				happened, won := toGoal.replayWatching(t, answer.Route, e)
				return won && !happened
			})
			if answer.Verdict == explorer.No && answer.Unwinnable && toGoal.states[0].winnable {
				t.Errorf("%s: win without %s: the game is wrongly called unwinnable", method, e.spec)
			}
		}
		for _, e := range sights {
			answer, err := inquiry.CanSee(t.Context(), e.spec)
			must(t, err)
			checkEvent("see "+e.spec, answer, e)
		}
		if counter >= 0 {
			variable := &world.Variables[counter]
			answer, err := inquiry.CanExceed(t.Context(), variable.Noun, variable.Key, limit)
			must(t, err)
			checkEvent(variable.Name+" exceeds", answer, exceeds(counter, limit))
		}
	}
	if verdicts[explorer.Yes] && verdicts[explorer.No] {
		return "yes and no"
	}
	return "one kind"
}

func isDescription(world *machine.World, e event) bool {
	goal, err := machine.ParseGoal(world, e.spec)
	return err == nil && len(goal.Texts) > 0 && world.Texts[goal.Texts[0]].Kind == machine.Description
}

// changingCounters returns the numbers that a step can name, and that the oracle saw change.
func changingCounters(o *oracle) (counters []int) {
	changed := map[int]bool{}
	for _, state := range o.states[1:] {
		_, row, _ := state.play.Position()
		for v, x := range row.Values {
			if variable := &o.world.Variables[v]; variable.Kind == machine.Number && variable.Noun != "" {
				changed[v] = changed[v] || x != variable.Initial
			}
		}
	}
	maps.DeleteFunc(changed, func(_ int, changed bool) bool { return !changed })
	return slices.Sorted(maps.Keys(changed))
}

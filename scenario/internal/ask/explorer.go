// Package ask puts the questions of scenarios to the explorer, and keeps the results for other scenarios.
package ask

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/client/project"
)

// Explorer is shared by the scenarios of a run. It explores one thing at a time,
// since each exploration may use every processor and the whole memory budget.
type Explorer struct {
	lock          sync.Mutex
	results       map[cacheKey]*explorer.Result
	quickSearches map[cacheKey]int
	inquiries     map[cacheKey]*explorer.Inquiry
	// keptProofs counts the results that keep their proof.
	keptProofs int
}

// maxProofs bounds the memory of a run with many games or starting states. Without a proof a position is explored.
const maxProofs = 8

// NewExplorer returns an Explorer that has explored nothing yet.
func NewExplorer() *Explorer {
	return &Explorer{
		results:       map[cacheKey]*explorer.Result{},
		quickSearches: map[cacheKey]int{},
		inquiries:     map[cacheKey]*explorer.Inquiry{},
	}
}

// Query is what a scenario asks about.
type Query struct {
	// Play gives the game, its starting state and the player's position.
	Play *engine.Playthrough
	// Settings say which findings are accepted.
	Settings *project.Game
	// Options give the goal and the budget.
	Options explorer.Options
}

// cacheKey is all that an exploration depends on. An empty history stands for the whole game.
type cacheKey struct {
	game                    *engine.Game
	start, options, history string
}

func (q Query) key(history string) cacheKey {
	setup, o := q.Play.Setup(), q.Options
	return cacheKey{
		game:    q.Play.Game(),
		start:   fmt.Sprintf("%q %q %q %q", setup.Room, setup.Carrying, setup.Settings, setup.Placing),
		options: fmt.Sprintf("%q %q %q %d %d", o.Win, o.Ignore, o.Follow, o.Time, o.States),
		history: history,
	}
}

// history is the same only for playthroughs with the same commands and the same luck.
func history(play *engine.Playthrough) string {
	var out strings.Builder
	for _, turn := range play.Transcript() {
		fmt.Fprintf(&out, "%q%v", turn.Input, turn.Draws)
	}
	return out.String()
}

// Explorations returns how many explorations have been made.
func (e *Explorer) Explorations() int {
	e.lock.Lock()
	defer e.lock.Unlock()
	distinct := map[*explorer.Result]bool{}
	for _, result := range e.results {
		distinct[result] = true
	}
	return len(distinct)
}

// WholeGame explores the game from the query's starting state, whatever has been typed since.
func (e *Explorer) WholeGame(ctx context.Context, q Query) (*explorer.Result, error) {
	e.lock.Lock()
	defer e.lock.Unlock()
	return e.wholeGame(ctx, q)
}

func (e *Explorer) wholeGame(ctx context.Context, q Query) (*explorer.Result, error) {
	setup := q.Play.Setup()
	start, err := q.Play.Game().Start(engine.Setup{
		Room: setup.Room, Carrying: setup.Carrying, Settings: setup.Settings, Placing: setup.Placing, Seed: 1,
	})
	if err != nil {
		return nil, err
	}
	q.Options.From, q.Options.Afresh = start, true
	if e.results[q.key("")] == nil && e.keptProofs < maxProofs {
		q.Options.KeepProof = true
		e.keptProofs++
	}
	result, err := e.explore(ctx, q, q.key(""))
	if err != nil {
		return nil, err
	}
	// The scenario goes on with the goal that was guessed, and its next question has the same answer.
	if q.Options.Win == "" && HasGoal(result) {
		q.Options.Win = result.Goal
		if key := q.key(""); e.results[key] == nil {
			e.results[key] = result
		}
	}
	return result, nil
}

// fromPosition explores from where the player is.
func (e *Explorer) fromPosition(ctx context.Context, q Query) (*explorer.Result, error) {
	q.Options.From = q.Play
	return e.explore(ctx, q, q.key(history(q.Play)))
}

func (e *Explorer) explore(ctx context.Context, q Query, key cacheKey) (*explorer.Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if result := e.results[key]; result != nil {
		return result, nil
	}
	q.Options.Accepts = q.Settings.Accepts
	result, err := explorer.Explore(ctx, q.Play.Game(), q.Options)
	if err != nil {
		return nil, err
	}
	q.Settings.Mark(result.Findings)
	e.results[key] = result
	return result, nil
}

// HasGoal reports whether an exploration had a goal, given or guessed, that is not in doubt.
func HasGoal(result *explorer.Result) bool { return result.Goal != "" && result.Stopped != "goal" }

// MergeWords returns given without removed and with added, sorted and each once.
func MergeWords(given, added, removed []string) []string {
	words := slices.DeleteFunc(slices.Clone(given), func(word string) bool { return slices.Contains(removed, word) })
	return slices.Compact(slices.Sorted(slices.Values(append(words, added...))))
}

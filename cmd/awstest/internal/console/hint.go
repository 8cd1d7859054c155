package console

import (
	"context"
	"os"
	"strconv"
	"strings"

	"awstest/explorer"
	"awstest/internal/text"
)

func (s *session) hint(string) error {
	switch {
	case s.play.Won():
		s.say("You have already won.")
		return nil
	case s.play.Ended():
		s.say("The game has ended. Type /undo first.")
		return nil
	}
	options := s.Hint
	if options.Win == "" {
		// The best ending that is left here need not be the win, so the goal is chosen from the start.
		options.KeepProof = true
		whole, err := s.explore(options)
		if whole == nil {
			return err
		}
		if whole.Stopped == "goal" && len(whole.Candidates) > 0 {
			s.showCandidates(whole.Candidates)
			return nil
		}
		if whole.Goal == "" || whole.Stopped == "goal" {
			s.say("No ending was found to take as the win. Start play with --win, to name one.")
			return nil
		}
		s.say("Taking %s as the win; --win names another.", whole.Goal)
		s.Hint.Win, options.Win = whole.Goal, whole.Goal
		s.wholeGame = whole
	}
	// A proof has no commands to give, so it answers only a player who has lost.
	if s.wholeGame != nil && s.wholeGame.WinnableFrom(s.play) == explorer.No {
		s.showHint(&explorer.Result{Winnable: explorer.No})
		return nil
	}
	options.From, options.KeepProof = s.play, false
	result, err := s.explore(options)
	if result != nil {
		s.showHint(result)
	}
	return err
}

func (s *session) showCandidates(candidates []explorer.Candidate) {
	s.say("It is not clear which ending is the win. Start play with one of these:")
	for _, candidate := range candidates {
		if candidate.Goal != "" {
			s.say("  --win %q  (%s)", candidate.Goal, text.Clip(candidate.Message, 60))
		}
	}
}

func (s *session) showHint(result *explorer.Result) {
	switch result.Winnable {
	case explorer.Yes:
		route, played := result.Walkthrough, s.play.Transcript()
		left := route.Commands[min(len(played)-1, len(route.Commands)):]
		s.say("You can win in %s:", text.Count(len(left), "command"))
		for _, command := range left {
			s.say("  %s", command)
		}
		var draws []string
		for _, turn := range route.Transcript[min(len(played), len(route.Transcript)):] {
			for _, draw := range turn.Draws {
				draws = append(draws, strconv.Itoa(draw))
			}
		}
		if len(draws) > 0 {
			s.say("Chance plays a part: on this way it draws %s. If it falls otherwise, ask again.",
				text.Clip(strings.Join(draws, ", "), 60))
		}
	case explorer.No:
		s.say("The game can no longer be won from here. Type /undo to go back.")
	default:
		if len(result.Gaps) > 0 {
			s.say("No way to win was found, and none was ruled out. %s", strings.Join(result.Gaps, " "))
		} else {
			s.say("No way to win was found in time, and none was ruled out. Start play with a longer --time.")
		}
	}
}

// explore runs the explorer until it is done. It returns no result if a signal comes first, unless that has found a win.
func (s *session) explore(options explorer.Options) (*explorer.Result, error) {
	ctx, cancel := context.WithCancel(context.Background())
	caught := make(chan os.Signal, 1)
	go func() {
		defer close(caught)
		select {
		case signal := <-s.Signals:
			caught <- signal
			cancel()
		case <-ctx.Done():
		}
	}()
	var done func()
	options.Progress, done = s.Err.Progress("looking for a way to win; Ctrl-C stops")
	result, err := explorer.Explore(ctx, s.game, options)
	cancel()
	done()
	signal, interrupted := <-caught
	s.stopped = interrupted && (!s.live || signal != os.Interrupt)
	if interrupted && err == nil && (options.Win == "" || result.Winnable != explorer.Yes) {
		s.say("The search was stopped.")
		return nil, nil
	}
	return result, err
}

package witness

import (
	"context"
	"slices"
	"strings"

	"awstest/explorer/internal/learn"
)

// shortener removes commands from a route for as long as it reaches its target, as delta debugging does.
type shortener struct {
	*Finder
	Target
	commands []learn.Command
	// before holds the game as it is before each command.
	before []*Player
	trial  *Player
	// turns counts those played in trials.
	turns       int
	interrupted func() error
}

// Past so many turns, only single commands are still tried for removal. A death by waiting may take hundreds of commands.
const maxTrialTurns = 1_000_000

func (s *shortener) withinBudget() bool { return s.turns < maxTrialTurns && s.interrupted() == nil }

func (f *Finder) newShortener(ctx context.Context, t Target) *shortener {
	if t.Ends == nil {
		t.Ends = t.Holds
	}
	return &shortener{Finder: f, Target: t, before: []*Player{f.NewPlayer()}, trial: f.NewPlayer(), interrupted: ctx.Err}
}

// ShortenByMoving tries one command as early and as late as it works, since a
// route often goes out of its way for it: an object can be dropped anywhere.
func (f *Finder) ShortenByMoving(ctx context.Context, commands []learn.Command, index int, t Target) []learn.Command {
	if index == 0 {
		return commands
	}
	best, others := commands, slices.Delete(slices.Clone(commands), index, index+1)
	for _, way := range []struct{ first, step int }{{1, 1}, {len(others), -1}} {
		s := f.newShortener(ctx, t)
		for at := way.first; at != index && s.withinBudget(); at += way.step {
			moved := slices.Insert(slices.Clone(others), at, commands[index])
			adopted := s.tryRoute(0, moved, nil)
			if adopted {
				if shorter := f.Shorten(ctx, s.commands, t); len(shorter) < len(best) {
					best = shorter
				}
				break
			}
		}
	}
	return best
}

// Cut returns commands as far as their target, with the draws that they really use, or nil if they miss it.
func (f *Finder) Cut(commands []learn.Command, t Target) []learn.Command {
	s := f.newShortener(context.Background(), t)
	s.tryRoute(0, commands, nil)
	return s.commands
}

// Shorten is like Cut, and also leaves out every command that can be.
func (f *Finder) Shorten(ctx context.Context, commands []learn.Command, t Target) []learn.Command {
	s := f.newShortener(ctx, t)
	reaches := s.tryRoute(0, commands, nil)
	if !reaches {
		return nil
	}
	for shorter := true; shorter && ctx.Err() == nil; {
		length := len(s.commands)
		s.dropDetours()
		s.dropSingles(true)
		if len(s.commands) == length {
			s.dropPairs()
		}
		if len(s.commands) == length {
			s.dropSingles(false)
		}
		shorter = len(s.commands) < length
	}
	s.preferIdling()
	s.dropLastWords()
	return s.commands
}

// tryRoute plays the commands before an index and then some others. If that reaches the target, it becomes the route.
// Rooms, if given, holds the game as it was before each of the others: a trial that strays from those rooms is given up.
func (s *shortener) tryRoute(from int, rest []learn.Command, rooms []*Player) bool {
	p := s.trial
	p.CopyFrom(s.before[from])
	for i, command := range rest {
		if rooms != nil && p.At.Room != rooms[i].At.Room {
			return false
		}
		s.turns++
		goesOn := p.Play(from+i, command)
		if p.Avoided {
			return false
		}
		if s.Ends(&p.Moment) {
			if !s.Holds(&p.Moment) {
				return false
			}
			s.adopt(from, rest[:i+1])
			return true
		}
		if !goesOn {
			return false
		}
	}
	return false
}

func (s *shortener) adopt(from int, rest []learn.Command) {
	s.commands = slices.Concat(s.commands[:from], rest)
	for i := from; i < len(s.commands); i++ {
		if i+1 == len(s.before) {
			s.before = append(s.before, s.NewPlayer())
		}
		p := s.before[i+1]
		p.CopyFrom(s.before[i])
		p.Play(i, s.commands[i])
		s.commands[i].Draws = append([]int(nil), p.Log().Draws...)
	}
}

// dropDetours removes runs of commands that end in the room where they began, the longest first.
func (s *shortener) dropDetours() {
	for i := 1; i < len(s.commands) && s.withinBudget(); i++ {
		for j := len(s.commands) - 1; j > i+1 && s.withinBudget(); j-- {
			// A run of one command repeated is left to dropSingles.
			repeats := s.commands[j].Phrase == s.commands[j-1].Phrase ||
				i > 1 && s.commands[i].Phrase == s.commands[i-1].Phrase
			if s.before[j].At != s.before[i].At || repeats && s.staysInRoom(j-1) && s.staysInRoom(i) {
				continue
			}
			adopted := s.tryRoute(i, s.commands[j:], s.before[j:])
			if adopted {
				j = len(s.commands)
			}
		}
	}
}

// dropSingles removes one command at a time. If the rest must pass the same rooms, most trials are soon given up.
func (s *shortener) dropSingles(sameRooms bool) {
	shorter := false
	for i := len(s.commands) - 1; i > 0 && s.interrupted() == nil; i-- {
		// Of two equal commands in a row, it makes no difference which goes.
		if i < len(s.commands) && (i+1 == len(s.commands) || !sameCommand(s.commands[i], s.commands[i+1]) || shorter) {
			var rooms []*Player
			if sameRooms {
				rooms = s.before[i+1:]
			}
			shorter = s.tryRoute(i, s.commands[i+1:], rooms)
		}
	}
}

func sameCommand(a, b learn.Command) bool {
	return a.Phrase == b.Phrase && slices.Equal(a.Draws, b.Draws)
}

// dropPairs removes two commands of which one only undoes the other.
func (s *shortener) dropPairs() {
	const farthest = 12
	for i := 1; i < len(s.commands) && s.withinBudget(); i++ {
		for j := i + 2; j < min(len(s.commands), i+farthest) && s.staysInRoom(i); j++ {
			if !s.staysInRoom(j) || sameCommand(s.commands[i], s.commands[j]) {
				continue
			}
			rest := slices.Concat(s.commands[i+1:j], s.commands[j+1:])
			adopted := s.tryRoute(i, rest, slices.Concat(s.before[i+1:j], s.before[j+1:]))
			if adopted {
				return
			}
		}
	}
}

func (s *shortener) staysInRoom(i int) bool { return s.before[i].At.Room == s.before[i+1].At.Room }

// dropLastWords cuts a long command down to a verb and a noun, or as near that as still does the job.
// A search likes a command that does two things at once, when the route needs only one.
func (s *shortener) dropLastWords() {
	for i := 1; i < len(s.commands) && s.withinBudget(); i++ {
		words := strings.Fields(s.commands[i].Phrase)
		for length := 2; length < len(words); length++ {
			rest := slices.Clone(s.commands[i:])
			rest[0].Phrase = strings.Join(words[:length], " ")
			if s.firesSameFirstRule(i, rest[0]) && s.tryRoute(i, rest, s.before[i:]) {
				break
			}
		}
	}
}

// firesSameFirstRule reports whether the game takes another command as it takes the one at an index.
func (s *shortener) firesSameFirstRule(i int, other learn.Command) bool {
	s.trial.CopyFrom(s.before[i])
	s.trial.Play(i, other)
	now, before := s.trial.Rules, s.before[i+1].Rules
	return len(now) > 0 && len(before) > 0 && now[0] == before[0]
}

// preferIdling replaces commands that are only there to pass the time with one that says so.
func (s *shortener) preferIdling() {
	idle, ok := "", false
	for i := 1; i < len(s.commands) && s.interrupted() == nil; i++ {
		if !ok {
			idle, ok = s.Model.Idle(s.before[i].At)
		}
		if !ok || s.commands[i].Phrase == idle {
			continue
		}
		// There and back again is two turns.
		for _, turns := range []int{1, 2} {
			if i+turns <= len(s.commands) && s.before[i].At.Room == s.before[i+turns].At.Room {
				rest := slices.Clone(s.commands[i:])
				for k := range turns {
					rest[k].Phrase, rest[k].Odd = idle, false
				}
				adopted := s.tryRoute(i, rest, s.before[i:])
				if adopted {
					break
				}
			}
		}
	}
}

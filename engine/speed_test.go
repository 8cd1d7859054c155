package engine_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"awstest/engine"
	"awstest/internal/corpus"
	"awstest/internal/machine"
	"awstest/internal/randomgames"
)

// solution is a game and the phrases that win it, ready to be played again and again.
type solution struct {
	game       machine.Game
	goal       *machine.Goal
	phrases    []string
	start, row *machine.Row
	at         machine.Point
}

func newSolution(t testing.TB, path, win string, lines []string, detail machine.Detail) *solution {
	game, err := engine.Open(path)
	must(t, err)
	p, err := game.Start(engine.Setup{Seed: 1})
	must(t, err)
	s := &solution{}
	s.game, s.start, s.at = p.Position()
	// Notes matter only with text, and copying them would allocate.
	if detail == machine.Silent {
		clear(s.start.Notes())
	}
	s.start.Detail, s.row = detail, s.start.Clone()
	s.goal, err = machine.ParseGoal(s.game.World(), win)
	must(t, err)
	for _, line := range lines {
		s.phrases = append(s.phrases, s.game.Split(line)...)
	}
	return s
}

// play parses and answers each phrase up to the win, and returns how many that took.
func (s *solution) play(t testing.TB) (turns int) {
	s.row.CopyFrom(s.start)
	for at := s.at; turns < len(s.phrases) && at.Waiting(); {
		s.row.Begin()
		at = s.row.Answer(s.game, at, s.phrases[turns], false)
		turns++
		if s.goal.Reached(&s.row.Log) {
			return turns
		}
	}
	t.Fatalf("the game is not won after %d turns", turns)
	return turns
}

func (s *solution) benchmark(b *testing.B) {
	b.ReportAllocs()
	turns := s.play(b) // The log grows to its full size before the clock starts.
	for b.Loop() {
		s.play(b)
	}
	b.ReportMetric(float64(b.N*turns)/b.Elapsed().Seconds(), "turns/s")
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*turns), "ns/turn")
}

// BenchmarkTurns plays the solution of queens-complete.
func BenchmarkTurns(b *testing.B) {
	path := corpus.Path(b, "aws", "queens-complete", "queens_complete.aws")
	commands, err := os.ReadFile(corpus.Path(b, "aws", "queens-complete", "solution_complete.txt"))
	must(b, err)
	lines := strings.FieldsFunc(string(commands), func(r rune) bool { return r == '\r' || r == '\n' })
	b.Run("silent", newSolution(b, path, "message:685", lines, machine.Silent).benchmark)
	b.Run("text", newSolution(b, path, "message:685", lines, machine.WithText).benchmark)
	stepped := newSolution(b, path, "message:685", lines, machine.Silent)
	stepped.game = struct{ machine.Game }{stepped.game} // which is no machine.Runner
	b.Run("silent by single steps", stepped.benchmark)
}

func sagaSolution(t testing.TB, chapters int, detail machine.Detail) *solution {
	var lines []string
	for chapter := range chapters {
		key := fmt.Sprint("thing", 3*chapter+1)
		lines = append(lines, "north", "north", "examine", "take "+key)
		lines = append(lines, "north", "north", "north", "unlock", "drop "+key, "north")
	}
	saga := randomgames.Saga(chapters)
	return newSolution(t, saga.Write(t), saga.Goal, lines, detail)
}

// BenchmarkGrowth reads, lints and plays a game of about the size of
// queens-complete, and one of ten times that. Where the work is linear, the cost of a rule or a turn stays the same.
func BenchmarkGrowth(b *testing.B) {
	for _, chapters := range []int{11, 110} {
		path := randomgames.Saga(chapters).Write(b)
		game, err := engine.Open(path)
		must(b, err)
		perRule := func(work func()) func(*testing.B) {
			return func(b *testing.B) {
				for b.Loop() {
					work()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(game.Machine().World().Rules)), "ns/rule")
			}
		}
		b.Run(fmt.Sprint("read/", chapters), perRule(func() { _, err = engine.Open(path) }))
		must(b, err)
		b.Run(fmt.Sprint("lint/", chapters), perRule(func() { game.Lint() }))
		b.Run(fmt.Sprint("silent/", chapters), sagaSolution(b, chapters, machine.Silent).benchmark)
		b.Run(fmt.Sprint("text/", chapters), sagaSolution(b, chapters, machine.WithText).benchmark)
	}
}

func TestSilentTurnsDoNotAllocate(t *testing.T) {
	s := sagaSolution(t, 2, machine.Silent)
	if allocations := testing.AllocsPerRun(5, func() { s.play(t) }); allocations > 0 {
		t.Errorf("playing the game allocates %v times", allocations)
	}
}

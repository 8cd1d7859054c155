package machine

import (
	"slices"
	"strings"
	"testing"
)

func rowWith(dice Dice) *Row {
	row := NewRow(&World{})
	row.Dice = dice
	return row
}

// Stored transcripts depend on these. They are SplitMix64's published outputs for the seed 1234567.
func TestTheGeneratorNeverChanges(t *testing.T) {
	const outcomes = 1_000_000_000
	row := rowWith(Dice{Seed: 1234567})
	for _, output := range []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431} {
		if got, want := row.Draw(1, outcomes), 1+int(output%outcomes); got != want {
			t.Errorf("drew %d, want %d", got, want)
		}
	}
}

func TestGivenDrawsComeFirstThenLuckThenTheSeed(t *testing.T) {
	seeded := rowWith(Dice{Seed: 7}).Draw(1, 1000)
	for luck, percentage := range map[Luck]int{Never: 99, Always: 0} {
		row := rowWith(Dice{Given: []int{49, 50, 6}, Luck: luck, Seed: 7})
		if !row.Chance(50) || row.Chance(50) || row.Draw(1, 6) != 6 || row.Chance(50) != (luck == Always) {
			t.Errorf("luck %d: the wrong outcomes for %v", luck, row.Log.Draws)
		}
		row.Draw(1, 1000)
		if !slices.Equal(row.Log.Draws, []int{49, 50, 6, percentage, seeded}) || row.Log.Err != nil {
			t.Errorf("luck %d: drew %v with the error %v", luck, row.Log.Draws, row.Log.Err)
		}
	}
}

func TestLuckDoesNotBeatCertainty(t *testing.T) {
	if !rowWith(Dice{Luck: Never}).Chance(100) || rowWith(Dice{Luck: Always}).Chance(0) {
		t.Error("a chance of 100 failed, or one of 0 succeeded")
	}
}

func TestADrawThatDoesNotFitIsAnError(t *testing.T) {
	row := rowWith(Dice{Given: []int{7}})
	if x := row.Draw(1, 6); x != 6 || row.Log.Err == nil || !strings.Contains(row.Log.Err.Error(), "7 does not fit") {
		t.Errorf("drew %d with the error %v", x, row.Log.Err)
	}
}

func TestACopyDrawsIndependently(t *testing.T) {
	row := rowWith(Dice{Given: []int{3}, Seed: 1})
	clone := row.Clone()
	for _, r := range []*Row{row, clone} {
		r.Draw(1, 1000)
		r.Draw(1, 1000)
	}
	if !slices.Equal(row.Log.Draws, clone.Log.Draws) {
		t.Errorf("the row drew %v and its copy %v", row.Log.Draws, clone.Log.Draws)
	}
}

package infer

import (
	"slices"
	"testing"

	"awstest/internal/machine"
)

func TestUseReachesSourcesWhateverTheOrder(t *testing.T) {
	u := NewUses[string]()
	u.Compute("door", "key")
	u.Read(machine.ForDescriptions, "door", "view")
	u.Read(machine.ForRules, "door")
	u.Compute("key", "coin", "door")
	u.Compute("score", "turns", "view")
	for name, want := range map[string]machine.Use{
		"key": machine.ForRules, "coin": machine.ForRules, "view": machine.ForDescriptions, "turns": machine.Unread,
	} {
		if got := u.Of(name); got != want {
			t.Errorf("the use of %s is %d, not %d", name, got, want)
		}
	}
	if !u.IsRead("turns") || u.IsRead("score") {
		t.Error("turns is read, and score is not")
	}
}

func TestSaturateWidensOnlyWhatRunsAway(t *testing.T) {
	const guarded, endless = 0, 1
	values := Values{Sets: []machine.Set{machine.SetOf(0), machine.SetOf(0)}}
	values.Widen = func(set machine.Set) machine.Set {
		if set.Size() > 10 {
			return Anything
		}
		return set
	}
	values.Saturate(func() {
		values.Include(guarded, Narrow(values.Sets[guarded], 3, machine.Max, false).Shift(1))
		values.Include(endless, values.Sets[endless].Shift(1))
	})
	if !slices.Equal(values.Sets[guarded], machine.Range(0, 3)) || Finite(values.Sets[endless]) != nil {
		t.Errorf("the sets are %v", values.Sets)
	}
}

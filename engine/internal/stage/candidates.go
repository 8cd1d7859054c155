package stage

import (
	"cmp"
	"slices"
)

// candidateSet holds at least the things that can pass a test, judging only by their ids and classes.
type candidateSet struct {
	all    bool
	things []*thing // in order of declaration
}

// longSelection is where combining candidate sets stops being exact, so that it takes constant time.
const longSelection = 256

func byOrder(a, b *thing) int { return cmp.Compare(a.order, b.order) }

func (s candidateSet) has(t *thing) bool {
	if s.all {
		return true
	}
	i, found := slices.BinarySearchFunc(s.things, t, byOrder)
	return found && s.things[i] == t
}

func (s candidateSet) union(other candidateSet) candidateSet {
	if s.all || other.all || len(s.things)+len(other.things) > longSelection {
		return candidateSet{all: true}
	}
	things := slices.Concat(s.things, other.things)
	slices.SortFunc(things, byOrder)
	return candidateSet{things: slices.Compact(things)}
}

func (s candidateSet) intersect(other candidateSet) candidateSet {
	if s.all || !other.all && len(other.things) < len(s.things) {
		s, other = other, s
	}
	if other.all || len(s.things) > longSelection {
		return s
	}
	return candidateSet{things: slices.DeleteFunc(slices.Clone(s.things), func(t *thing) bool { return !other.has(t) })}
}

// selects returns the subjects that can pass a predicate, or the locations in
// which a condition can. The test's parts already have their candidate sets.
func (t *test) selects() candidateSet {
	switch {
	case t.kind == isThing && !t.negated:
		return candidateSet{things: []*thing{t.thing}}
	case t.kind == isClass && !t.negated:
		return candidateSet{things: t.class.members}
	case t.kind == either:
		return t.left.mayPass.union(t.right.mayPass)
	case t.kind == both:
		return t.left.mayPass.intersect(t.right.mayPass)
	case t.kind == ofLocation:
		return t.left.mayPass
	}
	return candidateSet{all: true}
}

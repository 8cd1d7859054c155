package stage

import (
	"cmp"
	"slices"
)

// selection holds at least the things that can pass a test, judging only by their ids and classes.
type selection struct {
	all    bool
	things []*thing // in order of declaration
}

// longSelection is where combining selections stops being exact, so that it takes constant time.
const longSelection = 256

func byOrder(a, b *thing) int { return cmp.Compare(a.order, b.order) }

func (s selection) has(t *thing) bool {
	if s.all {
		return true
	}
	i, found := slices.BinarySearchFunc(s.things, t, byOrder)
	return found && s.things[i] == t
}

func (s selection) union(other selection) selection {
	if s.all || other.all || len(s.things)+len(other.things) > longSelection {
		return selection{all: true}
	}
	things := slices.Concat(s.things, other.things)
	slices.SortFunc(things, byOrder)
	return selection{things: slices.Compact(things)}
}

func (s selection) intersect(other selection) selection {
	if s.all || !other.all && len(other.things) < len(s.things) {
		s, other = other, s
	}
	if other.all || len(s.things) > longSelection {
		return s
	}
	return selection{things: slices.DeleteFunc(slices.Clone(s.things), func(t *thing) bool { return !other.has(t) })}
}

// selects returns the subjects that can pass a predicate, or the locations in
// which a condition can. The test's parts already have their selections.
func (t *test) selects() selection {
	switch {
	case t.kind == isThing && !t.negated:
		return selection{things: []*thing{t.thing}}
	case t.kind == isClass && !t.negated:
		return selection{things: t.class.members}
	case t.kind == either:
		return t.left.mayPass.union(t.right.mayPass)
	case t.kind == both:
		return t.left.mayPass.intersect(t.right.mayPass)
	case t.kind == ofLocation:
		return t.left.mayPass
	}
	return selection{all: true}
}

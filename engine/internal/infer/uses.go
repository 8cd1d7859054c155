package infer

import "awstest/internal/machine"

// Uses finds what depends on each variable. K is how the format names a variable, or a group of them.
type Uses[K comparable] struct {
	use     map[K]machine.Use
	sources map[K][]K
}

// NewUses returns an analysis in which nothing is read yet.
func NewUses[K comparable]() *Uses[K] {
	return &Uses[K]{use: map[K]machine.Use{}, sources: map[K][]K{}}
}

// Read records that some variables are read for a use, and so is all that they are computed from.
func (u *Uses[K]) Read(use machine.Use, variables ...K) {
	for _, v := range variables {
		// A lower Use matters more.
		if known, read := u.use[v]; !read || use < known {
			u.use[v] = use
			u.Read(use, u.sources[v]...)
		}
	}
}

// Compute records that a variable is computed from others, which therefore matter as much as it does.
func (u *Uses[K]) Compute(target K, sources ...K) {
	u.sources[target] = append(u.sources[target], sources...)
	u.Read(u.Of(target), sources...)
}

// IsRead reports whether anything reads a variable, even if only to show it.
func (u *Uses[K]) IsRead(v K) bool {
	_, read := u.use[v]
	return read
}

// Of returns what depends on a variable.
func (u *Uses[K]) Of(v K) machine.Use {
	if use, read := u.use[v]; read {
		return use
	}
	return machine.Unread
}

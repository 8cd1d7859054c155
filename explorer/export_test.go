package explorer

// These methods explore a small game as if it were too large for the exact proof or the search to finish.
const (
	Relaxed = relaxed
	Sliced  = sliced
)

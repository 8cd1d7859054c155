package machine

// Restorer is a Game whose own program can start from a saved game.
type Restorer interface {
	// Restore takes the point that Start gave, and returns one whose opening
	// loads a saved game. An empty file name means the game's default.
	Restore(s State, at Point, file string) Point
}

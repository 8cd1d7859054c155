package machine

// Reply is what comes of examining a word.
type Reply uint8

const (
	// UnknownWord is a word that the parser does not know.
	UnknownWord Reply = iota
	// OtherWord is one that it knows as something that is not examined, such as a verb or a direction.
	OtherWord
	// DefaultReply is a noun that gets only what every noun gets.
	DefaultReply
	// OwnReply is a noun for which some rule has a reply, at least at times.
	OwnReply
)

// Scene is what a player reads in a room, and may try to examine.
type Scene struct {
	Room *Room
	// Objects are the names of the things that start there.
	Objects []string
	// Examine takes a word in lower case.
	Examine func(word string) Reply
}

// Scenic is a Game that can tell, without playing, what its parser makes of the words in its rooms.
type Scenic interface {
	Scenes() []Scene
}

package machine

// A format's own program, the one that players get, is called native here.

// Native is a Game that knows how its native program behaves at a terminal.
type Native interface {
	// Openings returns each way in which the native program may begin, given the interpreter's opening.
	Openings(opening Output) []Output
	// Comparable removes from text whatever the native program may spell differently.
	Comparable(text string) string
	// Watched returns the variables that decide where the native program differs, though no rule may test them.
	Watched() []Var
}

// Output is the text of a turn, and the places in it at which the native program stops.
type Output struct {
	Text       string
	Interludes []Interlude
}

// Interlude is something that the native program does in the middle of a turn, and the interpreter skips.
type Interlude struct {
	// Offset is the number of bytes that the turn has printed by then.
	Offset int
	// The program prints Question, reads what Reads says, and prints Reply.
	Question, Reply string
	Reads           Input
	// Answer is the line that lets the program go on as the interpreter does.
	Answer string
	// Seconds is how long it sleeps.
	Seconds int
}

// Input is what an [Interlude] reads.
type Input uint8

// A key is answered with an empty line, and a file's name with that of a temporary file.
const (
	NoInput Input = iota
	LineInput
	FileInput
)

// NoteInterlude records an interlude at the present place in the output, in real play that wants text.
func NoteInterlude(s State, interlude Interlude) {
	if r, ok := s.(*Row); ok && r.WantsText() && len(r.Log.Interludes) < maxInterludes {
		interlude.Offset = len(r.Log.Output)
		r.Log.Interludes = append(r.Log.Interludes, interlude)
	}
}

const maxInterludes = 10_000

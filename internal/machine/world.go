package machine

import (
	"strconv"

	"awstest/internal/findings"
)

// World is what a game is made of, in terms that every format shares.
type World struct {
	Format string // as an author calls it: "AWS"
	Title  string
	Prompt string // shown at a terminal before a command
	Idle   string // an input line that only lets a turn pass
	First  int32  // the room in which the game starts

	Variables []Variable
	Rooms     []Room
	Objects   []Object
	Rules     []Rule
	Texts     []Text

	// Sources holds the decoded text of each file that has lines, by the name that Source.File gives.
	Sources map[string]string
	// Fragments are the fixed strings, other than whole Texts, from which output is put
	// together: the parts of a template, names, and the engine's own words. Numbers and
	// white space need not be listed. They decide whether a text goal can be composed.
	Fragments []string
	// Assumptions are sentences that say what the explorer takes for granted in this
	// game. Whatever could make a verdict wrong belongs in [State.Gap] instead.
	Assumptions []string
}

// Source is a place in a game's files.
type Source = findings.Source

// Kind is the part that a variable plays.
type Kind uint8

const (
	// Flag is a marker, status, door or exit: a fact with few values.
	Flag Kind = iota
	// Place says where an object is.
	Place
	// Number is a counter, timer or score. The explorer may forget it.
	Number
	// Word holds part of the command. At each waiting point it takes a new value.
	// A format with several lists the verb first.
	Word
	// Scratch lives for one turn. At each waiting point it takes its initial value.
	Scratch
)

// Use is what depends on a variable.
type Use uint8

const (
	// ForRules marks a variable on which the course of the game may depend.
	ForRules Use = iota
	// ForDescriptions marks one that only decides whether a [Description] is said.
	ForDescriptions
	// Unread marks one on which nothing depends but computed text and other
	// Unread variables. The explorer leaves it out of the state. That claim is checked:
	// if a test of the variable changes what a step does, it is tracked after all.
	Unread
)

// Variable is one number of a game's state.
type Variable struct {
	// Noun and Key are how a step names it: "marker" and "51". Key is matched
	// in either letter case. Both are empty if no step can name it.
	Noun, Key string
	// Name and Label make a sentence with "is": `marker 51` is `set`, `"Lamp"` is `in Cellar`.
	// Name is unique, and survives edits that only move lines. A nil Label gives the number.
	Name  string
	Label func(value int) string

	Kind    Kind
	Use     Use
	Initial int
	// Values are a guess at those that the variable can take, or nil if there is no telling.
	// For a Word they are no guess: they are all that the explorer types.
	//
	// A wrong guess never makes a verdict wrong, but it can leave one unknown. When the learner finds a
	// value outside the guess, it adds the value and learns the whole game again. It does that twice.
	// A guess that is wrong after that, or that has grown past 1024 values, is treated as nil.
	//
	// Tests, Set and Add need no guess. Get, Read, Copy and Swap of a variable with none, or with more
	// than 1024 values, follow only the values that play is known to reach. Each time that play reaches
	// another, the game is learned again. If they prove too many, what lies beyond them is unknown.
	Values Set
	// Lying are the values of a Place that mean "put down in some room".
	Lying Set
	// Total marks a Number in which the engine keeps a running total of what is carried or worn.
	Total bool
	// Bookkeeping marks a Number that the engine changes as the player walks about. It only speeds up proofs.
	Bookkeeping bool
	// Spare marks the variable through which the learner makes a [State.Swap]. A format whose rules
	// swap declares one, with only a Name and a Label besides, and never touches it.
	Spare bool
}

// Show returns a value in the author's words.
func (v *Variable) Show(value int) string {
	if v.Label == nil {
		return strconv.Itoa(value)
	}
	return v.Label(value)
}

// PerTurn reports whether the variable lives for one turn only, and so is no part of the state at a prompt.
func (v *Variable) PerTurn() bool { return v.Kind == Word || v.Kind == Scratch }

// Room is a place where the player can be.
type Room struct {
	Number      int32
	Name        string // its id, in a format whose rooms have no numbers
	Title       string
	Description string
	Exits       []Passage // as they are at the start
	Source      Source
}

// ID returns the room's name, or else its number.
func (r *Room) ID() findings.RoomID {
	if r.Name != "" {
		return findings.NamedRoom(r.Name)
	}
	return findings.NumberedRoom(int(r.Number))
}

// Passage is an exit. Direction is "north", "northeast" and so on, "up", "down", or a command.
type Passage struct {
	Direction string
	To        int32
}

// Object is a thing that the player may see or hold.
type Object struct {
	ID     string // its number or id, as in the step `object 34`
	Name   string
	Source Source
}

// Role is what the explorer makes of a rule.
type Role uint8

const (
	// Ordinary rules are followed.
	Ordinary Role = iota
	// Quitting is a global rule that tests only the words typed, and ends the game.
	Quitting
	// Shortcut is a global rule that tests only the words typed, and teleports or resets.
	Shortcut
	// Housekeeping is a global rule that tests only the words typed, and saves, loads or restarts.
	Housekeeping
)

// Rule is something that can answer a command or act on its own.
type Rule struct {
	Source  Source
	Text    string // as written, without its comment
	Spelled string // the same, with words in place of numbers
	Comment string // the author's, if the format has comments
	Role    Role
	// Words are all the words that fire a rule whose Role is not Ordinary, in lower case.
	Words []string
	// Command is a phrase that fires such a rule.
	Command string
	// Local says that the rule is tried only in Room.
	Local bool
	Room  int32
	// Ends says that the rule ends the game, or starts it again.
	Ends bool
	// Prints are texts that the rule says, in order. They name a rule that no command can fire, and may be left out.
	Prints []TextID
	// Builtin marks behaviour of the engine. It can be blamed, but is never called dead or counted in coverage.
	Builtin bool
	// Differs says how the format's own program departs from this rule when it fires, if it does.
	Differs string
}

// TextKind tells the author's messages from other text.
type TextKind uint8

const (
	// Message is printed by a rule. It can name an ending, and is reported if it is never printed.
	Message TextKind = iota
	// Stock is one of the engine's own replies.
	Stock
	// Description is part of the view of a room.
	Description
	// Layout is said only when text is wanted, as the names in a list are. A goal in it counts as computed.
	Layout
)

// Text is a fixed piece of a game's output.
type Text struct {
	ID      string // as in the goal `message:62`; empty if the format has no such names
	Kind    TextKind
	Content string
	Source  Source
}

// AddVariable adds a variable, and returns its index.
func (w *World) AddVariable(v Variable) Var {
	w.Variables = append(w.Variables, v)
	return Var(len(w.Variables) - 1)
}

// AddRule adds a rule, and returns its index.
func (w *World) AddRule(r Rule) RuleID {
	w.Rules = append(w.Rules, r)
	return RuleID(len(w.Rules) - 1)
}

// AddBuiltin adds a rule for some behaviour of the engine itself, and returns its index.
func (w *World) AddBuiltin(at Source, description string) RuleID {
	return w.AddRule(Rule{Source: at, Text: description, Spelled: description, Builtin: true})
}

// AddText adds a text that has no ID, and returns its index.
func (w *World) AddText(kind TextKind, content string, at Source) TextID {
	w.Texts = append(w.Texts, Text{Kind: kind, Content: content, Source: at})
	return TextID(len(w.Texts) - 1)
}

// Room returns the first room with a number, or nil.
func (w *World) Room(number int32) *Room {
	for i := range w.Rooms {
		if w.Rooms[i].Number == number {
			return &w.Rooms[i]
		}
	}
	return nil
}

// RoomID returns the id of a room, which may be undefined.
func (w *World) RoomID(number int32) findings.RoomID {
	if room := w.Room(number); room != nil {
		return room.ID()
	}
	return findings.NumberedRoom(int(number))
}

// RoomTitle returns what to call a room in a sentence.
func (w *World) RoomTitle(number int32) string {
	if room := w.Room(number); room != nil && room.Title != "" {
		return room.Title
	}
	return "room " + w.RoomID(number).String()
}

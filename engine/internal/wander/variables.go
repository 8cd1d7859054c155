package wander

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// Wander's variables keep their numbers in the machine's row. Those below curLoc are the author's.
const (
	curLoc   = 100 // lives in the Point; the variable follows it for the sake of steps
	prevLoc  = 101
	inpW1    = 102
	inpWC    = 107
	numCarry = 108
	maxCarry = 109
	nowYear  = 110
	brevity  = 118
	locView  = 119
	objView  = 120
	inpN1    = 121
	inpN2    = 122
	numMoves = 123
	// numPlaces counts the locations whose been counter has left 0.
	numPlaces     = 124
	variableCount = 128
)

// The interpreter's own variables follow Wander's.
const (
	// command is the index of an offer, or typedCommand when Hear has filled the INP variables.
	command machine.Var = variableCount + iota
	// origin is where the command began, once it has moved the player.
	origin
	// held is the true number of objects carried, from which NUM_CARRY can drift.
	held
	// loadedState is the state that the loaded location had then. Rules depend on it only
	// where loading compiles a destination, so compiledState holds it there and is otherwise 0.
	loadedState
	compiledState
	// lastViewed is the LOC_VIEW for which descriptions were last fetched,
	// and fetchedView the view that they came from.
	lastViewed
	fetchedView
	// standsFor says whether the command is the offer itself, or stands for others. See unoffered.go.
	standsFor
)

var specialNames = strings.Fields(`CUR_LOC PREV_LOC INP_W1 INP_W2 INP_W3 INP_W4 INP_W5 INP_WC NUM_CARRY MAX_CARRY
	NOW_YEAR NOW_MONTH NOW_DOM NOW_DOW NOW_HOUR NOW_MIN NOW_SEC NOW_ET
	BREVITY LOC_VIEW OBJ_VIEW INP_N1 INP_N2 NUM_MOVES NUM_PLACES`)

var defaults = [variableCount]int{curLoc: 1, prevLoc: 1, maxCarry: 8, brevity: 5}

// The clock stands still, so that a world plays the same every time. These are NOW_YEAR to NOW_ET.
var clock = [...]int{80, 4, 9, 3, 12, 0, 0, 0}

const clockText = "Wed Apr  9 12:00:00 1980"

func specialNumber(name string) (int, bool) {
	i := slices.Index(specialNames, name)
	return curLoc + i, i >= 0
}

func isClock(n int) bool { return nowYear <= n && n < nowYear+len(clock) }

func isVariable(n int) bool { return 0 <= n && n < variableCount }

func isInput(n int) bool { return inpW1 <= n && n <= inpWC || n == inpN1 || n == inpN2 }

// variableKey returns a variable's special name, or else its number.
func variableKey(n int) string {
	if curLoc <= n && n < curLoc+len(specialNames) {
		return specialNames[n-curLoc]
	}
	return strconv.Itoa(n)
}

// object is a word that can be somewhere.
type object struct {
	word                              int
	place                             machine.Var
	listed, carrying, dropped, inHand staticText
	// taking and dropping are the built-in verbs on this object, so that a finding can point to its line.
	taking, dropping machine.RuleID
}

// variableFacts is what the analysis of a world's variables tells its interpreter.
type variableFacts struct {
	// values are those that each variable can take under the commands on offer.
	values []machine.Set
	// firstShown is the first of the Texts that describing can print. They end with the last location's.
	firstShown machine.TextID
	// printed are the variables that some text shows.
	printed [variableCount]bool
	// large are the variables that can be set to a number from which a few sums wrap round.
	large [variableCount]bool
	// locationNumbers holds the number of each location, and one of each other kind that plays differently.
	locationNumbers machine.Set
	// viewable are the locations that LOC_VIEW can name.
	viewable []*location
	// carryDrifts says that NUM_CARRY can differ from the true count without an init.
	carryDrifts bool
	// loadReadsInput says that a destination is compiled from an INP variable.
	loadReadsInput bool
	// placesAnyWord says that an action can make an object of any word that is typed.
	placesAnyWord bool
	// namesObject holds the words in the names of objects, which "all" puts after its verb.
	namesObject map[int]bool
	// sideMessages depend on variables that choose nothing but messages.
	sideMessages []*template
}

func (g *game) variable(v machine.Var) *machine.Variable { return &g.world.Variables[v] }

// declare makes the variables, with their initial values. The analysis adds their uses and other values.
func (g *game) declare() {
	for n := range variableCount {
		v := machine.Variable{
			Noun: "variable", Key: strconv.Itoa(n), Name: variableKey(n),
			Kind: machine.Number, Use: machine.Unread, Initial: defaults[n], Bookkeeping: n == int(prevLoc),
		}
		if v.Name == v.Key {
			v.Name = "variable " + v.Key
		}
		if isInput(n) {
			v.Kind, v.Use = machine.Scratch, machine.ForRules
		}
		g.world.AddVariable(v)
	}
	g.world.Variables = append(g.world.Variables,
		machine.Variable{Name: "the command", Kind: machine.Word},
		machine.Variable{Name: "the location in which the command began", Kind: machine.Scratch},
		machine.Variable{Name: "the number of objects carried", Kind: machine.Number, Total: true},
		machine.Variable{Name: "the state last loaded", Kind: machine.Number, Use: machine.Unread},
		machine.Variable{Name: "the state in which destinations were compiled", Kind: machine.Number, Bookkeeping: true},
		machine.Variable{Name: "the location last viewed", Kind: machine.Number, Use: machine.ForDescriptions,
			Bookkeeping: true},
		machine.Variable{Name: "the block last viewed", Use: machine.ForDescriptions},
		machine.Variable{Name: "what the command stands for", Kind: machine.Word},
	)
	g.declareLocations()
	g.declareObjects()
	g.declareDestinations()
	g.applyPresets()
}

func (g *game) declareLocations() {
	g.eachAction(func(a *action, _ *location) {
		for _, f := range a.fields() {
			if (f.subject == 's' || f.subject == 'b') && !f.a.indirect {
				g.location(f.a.n)
			}
		}
	})
	slices.SortFunc(g.locations, func(a, b *location) int { return cmp.Compare(a.number, b.number) })
	numbers := []int{-2, -1, 0, lastLocation + 1}
	for _, l := range g.locations {
		numbers = append(numbers, l.number)
		key := strconv.Itoa(l.number)
		l.state = g.world.AddVariable(machine.Variable{Noun: "location", Key: key, Name: "the state of location " + key})
		l.been = g.world.AddVariable(machine.Variable{
			Name: "the been counter of location " + key, Kind: machine.Number, Use: machine.ForDescriptions,
		})
	}
	g.locationNumbers = machine.SetOf(numbers...)
}

func (g *game) declareObjects() {
	placed, anyWord := g.placedWords()
	g.placesAnyWord = anyWord
	for index := range g.words.entries {
		e := &g.words.entries[index]
		typedOne := anyWord && e.root == index && index > wordAll
		if e.text == "" || e.start == nowhere && !e.brought && !placed[index] && !typedOne {
			continue
		}
		name := g.words.entries[g.words.displayEntry(index)].text
		e.object = &object{word: index, place: g.world.AddVariable(machine.Variable{
			Name: `"` + e.text + `"`, Kind: machine.Place, Label: g.placeLabel, Initial: e.start,
		})}
		g.objects = append(g.objects, e.object)
		g.world.Objects = append(g.world.Objects,
			machine.Object{ID: cmp.Or(e.spelling, e.text), Name: name, Source: e.source})
		if e.start == carried {
			g.variable(held).Initial++
		}
	}
}

// placedWords returns the words that actions put somewhere, and whether one can do so with any word.
func (g *game) placedWords() (placed map[int]bool, anyWord bool) {
	placed = map[int]bool{}
	g.eachAction(func(a *action, _ *location) {
		for _, f := range a.results {
			isSomewhere := func(test field) bool { return test.aboutObject() && test.operator == '?' && test.a == f.a }
			switch {
			case !f.aboutObject() || f.operator != '+':
			case !f.a.indirect:
				placed[f.a.n] = true
			case !slices.ContainsFunc(a.tests, isSomewhere):
				anyWord = true
			}
		}
	})
	return placed, anyWord
}

func (g *game) placeLabel(place int) string {
	switch place {
	case carried:
		return "carried"
	case nowhere:
		return "gone"
	}
	return "in " + g.world.RoomTitle(int32(place))
}

// declareDestinations gives a variable to each destination that is compiled from one.
func (g *game) declareDestinations() {
	uses := map[string]int{}
	declare := func(a *action, where string) {
		name := fmt.Sprintf("the destination of %q in %s", text.Clip(a.written, 30), where)
		uses[name]++
		if uses[name] > 1 {
			name += fmt.Sprintf(" (%d)", uses[name])
		}
		a.destinationVar = g.world.AddVariable(machine.Variable{Name: name, Kind: machine.Number, Bookkeeping: true})
	}
	g.eachAction(func(a *action, l *location) {
		switch {
		case !a.destination.indirect:
		case l == nil:
			declare(a, "the .misc file")
		default:
			declare(a, "location "+strconv.Itoa(l.number))
			l.hasIndirectExit = true
			g.loadReadsInput = g.loadReadsInput || isInput(a.destination.n)
		}
	})
	// What is left over belongs to a section that a later one replaced. The parser overwrites the INP variables.
	g.presets = slices.DeleteFunc(g.presets, func(p preset) bool {
		return p.compile != nil && p.compile.destinationVar == 0 || !isVariable(p.variable) || isInput(p.variable)
	})
}

func (g *game) applyPresets() {
	for _, p := range g.presets {
		switch v := g.variable(machine.Var(p.variable)); {
		case p.compile != nil:
			g.variable(p.compile.destinationVar).Initial = v.Initial
		case p.add:
			v.Initial += p.value
		default:
			v.Initial = p.value
		}
	}
	g.world.First = int32(g.variable(curLoc).Initial)
}

package randomgames

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// The verbs of a random AWS game, after the basic ones.
const (
	awsDo    = awsFirstFreeVerb // and the next two
	awsSpoil = awsDo + 2 + iota
	awsSmash
	awsSleep
	awsLoad
	awsSave
)

var awsVerbs = []string{"do1", "do2", "do3", "spoil", "smash", "sleep", "load", "save"}

// awsWriter makes the random parts of an AWS game. Random rules use markers and counters 1 and 2.
// Counter 3 is a battery, markers 6 to 8 make a rule fire only once, and marker 9 is a curse that stops the win.
type awsWriter struct {
	chooser
	*awsGame
	rooms int // not counting the pit
	// second is the noun that rules may want as the second, or nothing.
	second string
	// weightDrifts says that rules may move objects without keeping account of their weight.
	weightDrifts bool
	// needs are further tests for the win, and harms are actions that may strand a player.
	needs string
	harms []string
	// verbs are those that take no noun.
	verbs []string
}

// AWS returns a tiny game with timers, chance, darkness, weights, one-way exits, shortcuts, loads and composed text.
func AWS(r *rand.Rand) Game {
	w := &awsWriter{
		chooser: chooser{r}, awsGame: &awsGame{maxWeight: r.IntN(3)}, rooms: 2 + r.IntN(2),
		needs: " AND RES? 9", verbs: []string{"north", "south", "quit", "smash"},
	}
	// A fuse with a battery or with weights would make too many states.
	battery := w.oneIn(3)
	fuse := !battery && w.maxWeight == 0 && !w.oneIn(3)
	w.addMap()
	w.addObjects()
	w.second, w.weightDrifts = w.sometimes(5, w.object()), w.oneIn(2)
	rules := 2 + r.IntN(3)
	if battery {
		w.addBattery()
		rules = r.IntN(2)
	} else if fuse {
		w.addFuse()
		rules--
	}
	for range rules {
		w.addRule()
	}
	w.addHighRules()
	harm := w.addHarm()
	w.addShortcut()
	w.addLoads()
	w.addBasics(2)
	for i, verb := range awsVerbs {
		w.addWord(strings.ToUpper(verb), awsDo+i, "VERBO")
	}

	room, condition := 1+r.IntN(w.rooms), w.command()+w.tests(r.IntN(2))+w.needs
	goal, actions := w.chooseGoal()
	game := w.withLocal(room, awsRule(condition, actions+w.oneOf(" EXIT", " EXIT", " EXIT", " WAIT"))).game()
	game.Goal = goal
	w.describePlay(&game)

	smash := awsRule(fmt.Sprint("VERB ", awsSmash, " AND AT ", w.room()), harm+" WAIT")
	trapped := strings.Replace(game.Files[game.Main], "CONDIZIONILOW\n", "CONDIZIONILOW\n"+smash+"\n", 1)
	game.Trapped, game.TrapLine = game.variant(map[string]string{game.Main: trapped}), "smash"
	never := w.oneOf(" AND SET? 77", " AND CTRGT 3 50", " AND IN 1 77")
	broken := w.withLocal(room, awsRule(condition+never, fmt.Sprint("MESS ", awsWin, " EXIT"))).game()
	game.Broken = game.variant(broken.Files)
	game.Broken.Goal = broken.Goal
	return game
}

func awsRule(condition, actions string) string {
	return "IF " + condition + " THEN " + actions + " ENDIF"
}

// withLocal returns a copy of the game, with a local rule before all others.
func (w *awsWriter) withLocal(room int, rule string) *awsGame {
	g := *w.awsGame
	g.local = nil
	g.addLocal(room, rule)
	g.local = append(g.local, w.local...)
	return &g
}

func (w *awsWriter) room() string   { return fmt.Sprint(1 + w.IntN(w.rooms)) }
func (w *awsWriter) object() string { return fmt.Sprint(1 + w.IntN(len(w.objects))) }
func (w *awsWriter) marker() string { return w.oneOf("1", "2", "1", "2", "121") }

func (w *awsWriter) addMap() {
	w.exits = make([][6]int, w.rooms)
	for room := range w.exits {
		if room+1 < w.rooms && !w.oneIn(10) {
			w.exits[room][0] = room + 2
		}
		if room > 0 && !w.oneIn(5) {
			w.exits[room][1] = room
		}
	}
}

// addObjects often makes the first a key that the win needs.
func (w *awsWriter) addObjects() {
	for range 2 {
		w.objects = append(w.objects, awsObject{
			weight: min(w.maxWeight, w.IntN(3)), place: w.IntN(w.rooms + 1), fixed: w.oneIn(3), wearable: w.oneIn(3),
		})
	}
	if w.oneIn(2) {
		w.objects[0] = awsObject{weight: min(w.maxWeight, 1), place: 1 + w.IntN(w.rooms)}
		w.needs += " AND CARR 1"
		w.harms = append(w.harms, "TO 1 0", "TO 1 0")
	}
}

// addBattery adds a timer of a few turns.
func (w *awsWriter) addBattery() {
	charge := fmt.Sprint("CSET 3 ", 4+w.IntN(3))
	w.high = append(w.high, awsRule("RES? 8", "SET 8 "+charge), awsRule(w.oneOf("RES? 77", "CARR 1"), "DECR 3"))
	switch w.IntN(3) {
	case 0:
		w.needs += " AND CTRGT 3 0"
	case 1:
		w.high = append(w.high, awsRule("CTREQ 3 0", w.message()+" EXIT"))
	default:
		w.high = append(w.high, awsRule("CTREQ 3 0", w.oneOf("SET 9", "SET 1", "SETCONN 1 1 0")))
	}
	if w.oneIn(3) {
		w.addLocal(1+w.IntN(w.rooms), awsRule(w.command(), charge+" WAIT"))
	}
	w.harms = append(w.harms, "CSET 3 1")
	// This would undo most harm, but only a game that has forgotten the battery can fire it.
	w.low = append(w.low, awsRule(fmt.Sprint("VERB ", awsDo, " AND CTRGT 3 50"), "RESE 9 TO 1 1 GOTO 1"))
}

// addFuse adds a timer that the player starts, and that random rules test and change.
func (w *awsWriter) addFuse() {
	w.addLocal(1+w.IntN(w.rooms), awsRule(w.command(), "CSET 1 3 WAIT"))
	burnsOut := w.oneOf("SET "+w.marker(), "SETCONN 1 1 0", w.message()+" EXIT")
	w.high = append(w.high, "IF THEN DECR 1 ENDIF", awsRule("CTREQ 1 1", burnsOut))
}

func (w *awsWriter) addRule() {
	condition := w.command() + w.tests(w.IntN(3))
	if w.oneIn(2) {
		w.addLocal(1+w.IntN(w.rooms), awsRule(condition, w.actions()))
		return
	}
	// A global rule also tests the state, so that it is no shortcut.
	w.low = append(w.low, awsRule("NOTAT 99 AND "+condition, w.actions()))
}

func (w *awsWriter) command() string {
	verb := fmt.Sprint("VERB ", awsDo+w.IntN(3))
	if w.second != "" && w.oneIn(2) {
		return verb + w.oneOf(" OR", " AND") + " NO2EQ " + w.second
	}
	return verb + w.sometimes(4, " AND NOUN "+w.object())
}

func (w *awsWriter) test() string {
	return w.oneOf(
		"SET? "+w.marker(), "RES? "+w.marker(), "CARR "+w.object(), "AVAI "+w.object(), "NOTHERE "+w.object(),
		"ISWEARING "+w.object(), "IN "+w.object()+" "+w.room(), "AT "+w.room(), "PROB 50", "CTRGT 1 0", "CTREQ 1 1",
		"CTRLT 2 2", "CTRGT 1 CTR 2", "ISCARRSOME", "CONNCORREQ 1 0", "TURNGT 3")
}

func (w *awsWriter) tests(count int) (tests string) {
	for range count {
		tests += " AND " + w.test() + w.sometimes(4, " OR "+w.test())
	}
	return tests
}

// moves returns the ways to move an object. None can make the total weight fall for ever. It can
// rise, as an object leaves the player's hands unweighed, but only until the limit stops all taking.
func (w *awsWriter) moves() []string {
	switch {
	case w.maxWeight == 0:
		return []string{
			"TO " + w.object() + " " + w.oneOf("0", w.room()), "TO " + w.object() + " 1500", "BRIN " + w.object(),
			"SWAP " + w.object() + " " + w.object(), "WEAR " + w.object(), "UNWEAR " + w.object(),
		}
	case w.weightDrifts:
		return []string{"TO " + w.object() + " " + w.room(), "TO " + w.object() + " 0", "BRIN " + w.object()}
	}
	return []string{"GET " + w.object(), "DROP " + w.object(), "SENDALLROOM 0"}
}

func (w *awsWriter) actions() string {
	actions := w.message()
	for range 1 + w.IntN(2) {
		actions += " " + w.oneOf(
			"SET "+w.marker(), "SET "+w.marker(), "RESE "+w.marker(),
			w.oneOf(w.moves()...), w.oneOf(w.moves()...), w.oneOf(w.moves()...), w.oneOf(w.moves()...),
			"DROPALL", "GETALL", "SENDALLROOM "+w.room(), "RESETALL", "FIND "+w.object(),
			"CSET 1 3", "CSET 2 RAND 2", "CSET 2 CTR 1", "INCR 2", "SUBC 1 2",
			"SETCONN "+w.room()+" "+w.oneOf("1", "2")+" "+w.oneOf("0", w.room()))
	}
	return actions + w.oneOf(" WAIT", " WAIT", " WAIT", "", " GOTO "+w.room(), " WAIT", " WAIT", " EXIT")
}

func (w *awsWriter) addHighRules() {
	w.high = append(w.high, "IF CTRGT 2 3 THEN CSET 2 0 ENDIF")
	for _, rules := range [][]string{
		{
			awsRule("CARR 1", "SET 122"), awsRule("NOTCARR 1", "RESE 122"),
			awsRule("RES? 121 AND RES? 122 AND PROB 30", w.message()+" QUIT"),
		},
		{awsRule("AT "+w.room()+" AND "+w.test(), w.oneOf("SET "+w.marker(), "RESE "+w.marker(), "DROPALL"))},
		{awsRule(fmt.Sprint("AT ", w.rooms, " AND ", w.test()), "GOTO 1")},
		{awsRule(fmt.Sprint("VERB ", awsDo, " AND ", w.test()), "SET 2")},
	} {
		if w.oneIn(4) {
			w.high = append(w.high, rules...)
		}
	}
	if w.maxWeight > 0 && w.weightDrifts && w.oneIn(3) {
		// A gift is not weighed, so dropping it takes the total below the truth.
		w.high = append(w.high, awsRule("AT "+w.room()+" AND RES? 7", "SET 7 TO 2 1500"))
	}
}

// addHarm returns an action that may strand a player, and often gives it to the verb `spoil`.
func (w *awsWriter) addHarm() string {
	const pit = "GOTO"
	harm := w.oneOf(append(w.harms, "SET 9", pit)...)
	if harm == pit {
		w.exits = append(w.exits, [6]int{})
		harm = fmt.Sprint("GOTO ", len(w.exits))
	}
	if w.oneIn(3) {
		w.addVerb(awsSpoil, " AND AT "+w.room(), harm+" WAIT")
	}
	return harm
}

func (w *awsWriter) addVerb(verb int, tests, actions string) {
	w.low = append(w.low, awsRule(fmt.Sprint("VERB ", verb, tests), actions))
	w.verbs = append(w.verbs, awsVerbs[verb-awsDo])
}

// addShortcut adds none if the first room may have no other way out, since the explorer would then follow it.
func (w *awsWriter) addShortcut() {
	if w.exits[0][0] != 0 && w.oneIn(4) {
		w.addVerb(awsSleep, "", fmt.Sprint("GOTO ", 1+w.IntN(len(w.exits))))
	}
}

func (w *awsWriter) addLoads() {
	switch kind := w.IntN(30); {
	case kind < 3:
		w.addVerb(awsSave, "", "SAVE OKAY")
		w.addVerb(awsLoad, "", "LOAD OKAY")
	case kind < 7:
		// Nothing is ever saved, so play goes on to the marker.
		w.addVerb(awsLoad, " AND AT "+w.room(), w.oneOf("LOAD", "RAMLOAD")+" SET 1 OKAY")
		w.needs += " AND SET? 1"
	case kind == 7 && !strings.Contains(fmt.Sprint(w.local, w.low), "RESETALL"):
		// The game's own checkpoint is saved once, at the start, so it adds nothing to the state.
		w.high = slices.Insert(w.high, 0, awsRule("RES? 6", "SET 6 RAMSAVE"))
		w.high = append(w.high, awsRule(fmt.Sprint("AT ", len(w.exits), " AND RES? 1"), "RAMLOAD WAIT"))
	}
}

// chooseGoal returns a goal, and the actions of the rule that wins.
func (w *awsWriter) chooseGoal() (goal, actions string) {
	actions = fmt.Sprint("MESS ", awsWin)
	switch w.IntN(25) {
	case 0, 1:
		return fmt.Sprint("room:", w.rooms), actions
	case 2, 3:
		return fmt.Sprint("text:This is place ", w.rooms), actions
	case 4:
		w.addMessage("Your rank is first, in your dreams.")
		pieces := fmt.Sprint("MESSNOLF ", w.addMessage("Your rank is "), " MESS ", w.addMessage("first."))
		return "text:rank is first", pieces + " " + actions
	}
	return fmt.Sprint("message:", awsWin), actions
}

// describePlay fills in what a player can type, what chance can draw, and how far the engine's counters matter.
func (w *awsWriter) describePlay(game *Game) {
	nouns := make([]string, len(w.objects))
	for i := range nouns {
		nouns[i] = fmt.Sprint("thing", i+1)
	}
	verbs := []string{"take", "drop", "do1", "do2", "do3"}
	withNouns := phrases(verbs, nouns)
	game.Lines = slices.Concat(w.verbs, verbs, withNouns, []string{"thing1", "take thing1 thing2"})
	if w.second != "" {
		withNouns = append(withNouns, phrases(append(w.verbs, ""), nouns[:1])...)
		game.Lines = append(game.Lines, phrases(withNouns, []string{"thing" + w.second})...)
	}

	source := game.Files[game.Main]
	game.Draws = []int{0, 99}
	if strings.Contains(source, "RAND") {
		game.Draws = []int{0, 1, 2, 99}
	}
	// No rule tests the numbers of things worn and carried, or the countdowns.
	game.Horizons = map[string]int{}
	for _, counter := range []int{118, 119, 125, 126, 127, 128} {
		game.Horizons[fmt.Sprint("counter ", counter)] = 0
	}
	if strings.Contains(source, "TURNGT 3") {
		game.Horizons["counter 125"] = 4
	}
}

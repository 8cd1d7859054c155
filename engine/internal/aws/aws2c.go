package aws

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

// Games are shipped through the aws2c compiler, which refuses some rules and
// gets others wrong. awstest plays them as the format describes, and says so.
// What is known here is true of aws2c 1.9.7.

// discrepancy is one way in which aws2c fails to compile a rule as it is written.
type discrepancy struct {
	refused bool // or else miscompiled
	// how says what goes wrong, and fix what to do about it. The id of the finding is made from how.
	how, fix string
	when     occasion
	// inCondition says that it is in the rule's tests, and inGrouping that it is in how they are nested.
	inCondition, inGrouping bool
	// actionsBegun is how many actions must be begun to come to the first that has it, or 0 if none has.
	actionsBegun int
}

// occasion says when a discrepancy shows in play.
type occasion uint8

const (
	// onFiring is whenever the rule fires.
	onFiring occasion = iota
	// onDisagreement is whenever the condition as compiled and as written disagree.
	onDisagreement
	// inLayout is only in white space.
	inLayout
)

// aws2cModel holds the facts about one game that decide how aws2c compiles it.
type aws2cModel struct {
	options Options
	// changesConditions says that aws2c fires some rule when it should not, or the reverse.
	changesConditions bool
	// skipsDescriptions says that the player may enter a room and not see it described.
	skipsDescriptions bool
	// staleExits is a variable that exists only if skipsDescriptions is set. It is 0 while the last room described
	// is the one that the player is in, and otherwise that room's index plus one.
	staleExits varID
	// byteRooms and byteObjects say that aws2c keeps their numbers in a byte.
	byteRooms, byteObjects bool
	// written holds the markers and counters that rules change, and negative the counters that can go below zero.
	written, negative map[varID]bool
	// hasType says which types of word the dictionary has.
	hasType [separator + 1]bool
	// compiledWords is the dictionary by [game.wordKey], if it differs from the one that is written.
	compiledWords map[string]*word
	// lostMeanings are those whose every word the compiled game mishears.
	lostMeanings []meaning
	// textFlaws are in the order of the file. Misprinted has those that build, by their text.
	textFlaws  []textFlaw
	misprinted map[machine.TextID][]textFlaw
	// hidesExits says that an option changes a list of exits.
	hidesExits bool
}

const largestByte = 255

var refusedKeywords = strings.Fields(`ADVEGT ADVELT TURNEQ TURNGT TURNLT CONNCORREQ CONNCORRGT CONNCORRLT
	WEIGEQ WEIGGT WEIGLT ISWEREABLE ISNOTWEREABLE ISCARRSOME ISCARRNOTH ISWEARSOME ISWEARNOTH TURN CONN CONNCORR RAND
	DESC SUBC LIST FIND NORDEST NORDOVEST SUDEST SUDOVEST CLS COLOR FCOLO BCOLO`)

var miscompiledActions = map[opcode]discrepancy{
	opPrint: {how: "aws2c's PRIN prints only plain numbers correctly, and leaves out the line feed",
		fix: "print a message instead"},
	opPrintNoLF: {how: "aws2c's PRINNOLF prints only plain numbers correctly, and adds a line feed",
		fix: "print a message instead"},
	opGetAll: {how: "aws2c's GETALL looks only at the last object, and normally takes nothing",
		fix: "GET each object in a rule of its own"},
	opRAMSave: {how: "aws2c ignores RAMSAVE", fix: "use SAVE"},
	opRAMLoad: {how: "aws2c ignores RAMLOAD", fix: "use LOAD"},
}

// findDiscrepancies fills in the discrepancies of each rule.
func (g *game) findDiscrepancies() {
	g.gatherCompilerFacts()
	g.compileWords()
	g.findLostMeanings()
	g.findLayoutDifferences()
	if g.skipsDescriptions {
		g.staleExits = g.world.AddVariable(machine.Variable{
			Name: "the last room described", Kind: machine.Number, Use: machine.Unread,
			Values: machine.Range(0, len(g.rooms)),
		})
	}
	// finished holds the rooms whose run of local rules has ended.
	finished := map[int]bool{}
	for i, r := range g.rules {
		g.findRefusals(r)
		g.translateCondition(r)
		g.findMiscompiledActions(r)
		if r.section == local && i > 0 && g.rules[i-1].section == local && g.rules[i-1].room != r.room {
			finished[g.rules[i-1].room] = true
			if finished[r.room] {
				how := fmt.Sprintf("aws2c cannot compile the local rules of room %d in separate runs", r.room)
				r.refuse(how, "move this rule next to the others")
			}
		}
	}
}

// gatherCompilerFacts notes the facts about the whole game on which aws2c's treatment of a rule depends.
func (g *game) gatherCompilerFacts() {
	g.byteObjects = !slices.ContainsFunc(g.objects, func(o object) bool { return o.number > largestByte })
	g.byteRooms = !slices.ContainsFunc(g.rooms, func(r room) bool { return r.number > largestByte })
	for _, w := range g.words {
		g.hasType[w.kind] = true
	}
	g.written, g.negative = map[varID]bool{}, map[varID]bool{}
	for n := firstCountdown; n <= bankSize; n++ {
		g.negative[counterVar(n)] = !g.options.noClock
	}
	for a := range g.actionsWith(counterOps...) {
		which, value := a.counterAndValue()
		for v := range variablesNamedBy(varCounters, which) {
			g.written[v] = true
			g.negative[v] = g.negative[v] || g.mayBeNegative(value)
		}
	}
	for a := range g.actionsWith(opSet, opReset) {
		for v := range variablesNamedBy(varMarkers, a.args[0]) {
			g.written[v] = true
			g.skipsDescriptions = g.skipsDescriptions || a.op == opSet && v == markerVar(markerDescribed) ||
				a.op == opReset && v == markerVar(markerDaylight) && !g.options.noLight
		}
	}
}

func (g *game) mayBeNegative(e *expr) bool {
	return e.isNumber() && e.number < 0 ||
		e.function == fnCounter && e.args[0].isNumber() && g.negative[counterVar(e.args[0].number)]
}

// addDiscrepancy records a discrepancy once, with the occasion that shows it most often.
func (r *rule) addDiscrepancy(d discrepancy) {
	if i := slices.IndexFunc(r.discrepancies, func(known discrepancy) bool { return known.how == d.how }); i >= 0 {
		known := &r.discrepancies[i]
		known.when, known.actionsBegun = min(known.when, d.when), cmp.Or(known.actionsBegun, d.actionsBegun)
	} else if len(r.discrepancies) < maxTests {
		r.discrepancies = append(r.discrepancies, d)
	}
}

func (r *rule) refuse(how, fix string) {
	r.addDiscrepancy(discrepancy{refused: true, how: how, fix: fix})
}

// compiledActions returns the actions that aws2c reads. It stops at the first GOTO, QUIT or EXIT.
func (r *rule) compiledActions() []action {
	last := slices.IndexFunc(r.actions, action.leavesRule)
	if last < 0 {
		return r.actions
	}
	return r.actions[:last+1]
}

// buildStage is a stage in building a game: aws2c translates it, and gcc compiles and links the result.
type buildStage uint8

const (
	translating buildStage = iota
	compiling
	linking
)

func (g *game) findRefusals(r *rule) {
	check := func(keyword string, args []*expr, last buildStage) {
		g.checkKeyword(r, keyword, last)
		for _, arg := range args {
			arg.walk(func(e *expr) { g.checkKeyword(r, functionNames[e.function], last) })
		}
	}
	isRemark := r.isRoomRemark()
	for i, p := range r.condition {
		last := linking
		if isRemark && i == len(r.condition)-2 && len(p) == 2 {
			last = compiling // The test before AT becomes `test || 1`, for which gcc makes no code.
		}
		for _, d := range p {
			check(d.keyword, d.args, last)
		}
	}
	for _, a := range r.compiledActions() {
		last := linking
		if a.op == opPrint || a.op == opPrintNoLF {
			last = translating // The argument is copied into a string.
		}
		check(a.keyword, a.args, last)
		g.checkMessage(r, &a)
	}
	// The comment is copied into C, where a backslash at its end hides the next line. That may be the whole rule.
	switch {
	case !strings.HasSuffix(r.comment, `\`):
	case r.isRoomRemark():
		const how = "aws2c loses this rule, since its comment ends in a backslash"
		r.addDiscrepancy(discrepancy{how: how, fix: "remove the backslash", actionsBegun: 1})
	default:
		r.refuse("aws2c cannot compile a rule whose comment ends in a backslash", "remove the backslash")
	}
}

// checkKeyword checks a keyword for the stages that it goes through.
func (g *game) checkKeyword(r *rule, keyword string, last buildStage) {
	switch {
	case slices.Contains(refusedKeywords, keyword):
		r.refuse("aws2c cannot compile "+keyword, "write the rule without it")
	case last < compiling:
	case keyword == "WEIG" && g.options.noWeights:
		r.refuse("aws2c -w cannot compile WEIG", "leave out -w, or write the weight as a number")
	case last < linking:
	case (strings.HasPrefix(keyword, "ADVE") || keyword == "ADJENO") && !g.hasType[adverb]:
		r.refuse("aws2c cannot compile "+keyword+" in a game with no adverb",
			"add an AVVERBIO to the dictionary, or remove it")
	case strings.HasPrefix(keyword, "ADJE") && keyword != "ADJENO" && !g.hasType[adjective]:
		r.refuse("aws2c cannot compile "+keyword+" in a game with no adjective",
			"add an AGGETTIVO to the dictionary, or remove it")
	}
}

func (g *game) checkMessage(r *rule, a *action) {
	switch {
	case a.op != opMessage && a.op != opMessageNoLF:
	case a.echoesNoun() && !r.isRoomRemark():
		if g.options.hashedWords {
			r.refuse("aws2c -3 cannot compile MESS 1036", "print another message, or leave out -3")
		}
	case !g.options.namedMessages:
	case !a.args[0].isNumber():
		r.refuse("aws2c -m cannot compile "+sourceText(a.keyword, a.args), "write a rule for each message, or leave out -m")
	case !g.messageIndex.has(a.args[0].number):
		r.refuse("aws2c -m cannot compile "+sourceText(a.keyword, a.args)+", since there is no such message", "add it")
	}
}

func (g *game) findMiscompiledActions(r *rule) {
	for i := range r.actions {
		for _, d := range g.discrepanciesOf(r, &r.actions[i]) {
			d.actionsBegun = i + 1
			r.addDiscrepancy(d)
		}
		if r.actions[i].endsPass() {
			return
		}
	}
}

func (g *game) discrepanciesOf(r *rule, a *action) (found []discrepancy) {
	if d, wrong := miscompiledActions[a.op]; wrong {
		if len(a.args) > 0 && a.args[0].isNumber() {
			d.when = inLayout
		}
		return []discrepancy{d}
	}
	for _, arg := range a.args {
		arg.walk(func(e *expr) {
			if d, changed := g.disabledByOption(e); changed {
				found = append(found, d)
			} else if e.function == fnAdjective {
				found = append(found, adjectiveAsAdverb)
			}
		})
	}
	add := func(how, fix string) { found = append(found, discrepancy{how: how, fix: fix}) }
	switch {
	case a.echoesNoun() && r.isRoomRemark():
		add("after AT and a marker's test, aws2c does not print the noun for MESS 1036", "test the marker first")
	case a.echoesNoun() && g.options.packedWords:
		add("aws2c -5 garbles the noun in MESS 1036", "print another message, or leave out -5")
	case (a.op == opTo || a.op == opBring) && a.args[0].isNumber() && g.cutsObject(a.args[0].number):
		found = append(found, objectCut(a.args[0].number))
	case a.op == opGoto || a.op == opConnect:
		if to := a.args[len(a.args)-1]; to.isNumber() && g.cutsRoom(to.number) {
			add("aws2c cuts "+roomCut(to.number), "use a number from 1 to 255")
		}
	}
	if a.op == opConnect && g.options.sixDirections && a.args[1].number > basicDirections {
		add("aws2c -d has no diagonal exits, so this SETCONN changes something else", "leave out -d")
	}
	return found
}

// basicDirections are those that are left with -d.
const basicDirections = 6

// cutsObject reports whether a number stands for another object once it is cut to a byte.
func (g *game) cutsObject(n int) bool {
	return g.byteObjects && g.objectIndex.index(n) != g.objectIndex.index(n&largestByte)
}

func objectCut(n int) discrepancy {
	how := fmt.Sprintf("aws2c may cut object %d down to object %d", n, n&largestByte)
	return discrepancy{how: how, fix: "define it, or correct the number"}
}

// cutsRoom reports whether the number of an undefined room becomes 0, or that of a room, once it is cut to a byte.
func (g *game) cutsRoom(n int) bool {
	cut := n & largestByte
	return g.byteRooms && cut != n && (cut == 0 || g.roomIndex.has(cut))
}

func roomCut(n int) string {
	return fmt.Sprintf("room %d down to %d, since every room is below 256", n, n&largestByte)
}

// describe lists the discrepancies of a rule that show on an occasion.
func (r *rule) describe(when occasion) string {
	return r.describeThose(func(d discrepancy) bool { return d.when == when })
}

func (r *rule) describeCondition() string {
	return r.describeThose(func(d discrepancy) bool { return d.inCondition })
}

func (r *rule) describeThose(wanted func(discrepancy) bool) string {
	var hows []string
	for _, d := range r.discrepancies {
		if wanted(d) {
			hows = append(hows, d.how)
		}
	}
	return strings.Join(hows, "; ")
}

// compilerAssumptions tells the explorer's reader that its verdicts are not about the shipped game.
func (g *game) compilerAssumptions() []string {
	var lines []string
	for _, r := range g.rules {
		if len(r.discrepancies) > 0 {
			lines = append(lines, strconv.Itoa(r.line))
		}
	}
	var assumptions []string
	if len(lines) > 0 {
		where := "lines "
		if len(lines) == 1 {
			where = "line "
		}
		assumptions = append(assumptions, fmt.Sprintf(
			"aws2c would refuse or miscompile %s (%s), played here as the format describes; "+
				"`awstest lint` says how, unless that cannot affect play.",
			text.Count(len(lines), "rule"), where+firstFew(lines)))
	}
	if g.skipsDescriptions && g.firstRuleTo(action.darkens) != nil && g.mayMoveInDark() {
		assumptions = append(assumptions,
			"In the dark the player uses the exits of the current room; aws2c uses those of the last room described.")
	}
	return assumptions
}

// mayMoveInDark does without the value analysis, which is too slow to run whenever a game is opened.
func (g *game) mayMoveInDark() bool {
	l := g.newLinter()
	return l.movesInDark(l.assumeAnything())
}

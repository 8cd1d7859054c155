package nouns

import (
	"slices"
	"strings"
)

var english = &Language{
	articles: setOf(`a an the some several many two three four five six seven eight nine ten another its their his`),
	grammar: setOf(`
		about above across after against ago ahead all almost along alongside already also always among and anywhere
		apart are around as at away back be because been before behind being below beneath beside besides between
		beyond both but by can cannot could did do does down downstairs downwards during each either else enough even
		ever every everywhere except for from full had has have he her here him how however i if in inside instead
		into is it itself just like may me might much must my near nearby never next no nor not now of off often on
		once one ones only onto opposite or our out outside over overhead past perhaps rather shall she should since
		so someone something somewhere still such than that them then there these they this those though through
		throughout to together too toward towards under underneath until up upon upstairs upwards us was we were what
		when where whereas which while who whose why will with within without would yet you your`),
	abstract: setOf(`
		access activity adventure afternoon age air amount appearance area art aspect atmosphere attention back beauty
		beginning bit border bottom breeze business care case center centre century chance choice climb cold
		collection color colour condition contact corner couple course curse dark darkness day deal deed degree depth
		destruction detail direction distance dozen edge effect end evening exit experience fact fear feeling feet few
		first force form front future glance glimpse group half heart heat height hour hundred idea impression inch
		interest interior journey kilometer kilometre kind last left length level life look lot luck luxury majority
		matter meter metre middle mile minute moment month morning movement name night noise number odor odour
		opportunity order other pair part past period piece place plenty point portion position possibility presence
		problem product purpose quality quantity reason rest right room scent season second section sense series set
		shade shape side sight silence situation size smell sort sound south space spot spread spring state stench
		style success summer surrounding survival talent taste temperature theme thing third thousand time top touch
		trip type use variety view walk way week while whole width winter work world year zone
		north east west northeast northwest southeast southwest`),
	trim: trimEnglish,
}

// englishVerbs are what the things in a description do. After the first word of a phrase, each ends it.
var englishVerbs = setOf(`
	allow appear await become begin bend block blow bring burn came carry climb come connect contain continue cover
	cross dangle descend disappear dominate emerge enter extend face fall fill float flow follow give glow go goe got
	grow hang held hide hold host hung indicate keep kept lay lead lean leave led lie lit live look loom made make
	mark meet occupy offer open overlook pass point protect put reach read remain rest reveal rise run said sat say
	see seem separate shine show sit sleep slip slope stand start stay stood stretch surround take tell turn wait
	watch went wind built cut drawn found hewn hidden known left set shown shut sunk taken thrown worn written
	north south east west northeast northwest southeast southwest`)

// englishAdjectives often stand last in a run of words, as in "a dark, narrow passage".
var englishAdjectives = setOf(`
	ancient bad bare best better big black blue bright broad brown busy calm clean clear close cool cosy cozy damp
	deep dense different dim dirty dry dusty elegant empty faint far fine flat fresh gentle good grand gray great
	green grey hard heavy high hot huge hungry immense important large little lone long loud low main massive modern
	more most narrow neat new nice odd old original own pale plain pleasant poor pretty public quiet quite red rich
	rough round rusty same shabby sharp shiny short simple single small smooth soft solid steep strange strong tall
	thick thin tidy tiny ugly vast very warm well wet white wide wild wooden yellow young
	northern southern eastern western upper lower inner outer`)

// englishNouns look like something else by their endings.
var englishNouns = setOf(`
	awning building carving ceiling clearing clothing crossing drawing dwelling engraving landing opening painting
	railing siding string swing wing writing ring thing king shed seed weed reed sled steed belly butterfly family
	jelly lily trolley city prism mechanism harness fence entrance lance balance ambulance locomotive manual stable
	timetable turntable vegetable crucible`)

// trimEnglish takes the last word before any verb for the noun.
func trimEnglish(article string, words []string) Phrase {
	if owner := slices.Index(words, "s"); owner >= 0 {
		words = words[owner+1:]
	}
	for i := 1; i < len(words); i++ {
		if !describes(words[i-1]) && followsNoun(article, words[i-1], words[i]) {
			words = words[:i]
		}
	}
	if len(words) == 0 || describes(words[len(words)-1]) || quality(words[len(words)-1]) {
		return Phrase{}
	}
	return Phrase{words[len(words)-1], words}
}

func describes(word string) bool {
	return englishAdjectives[word] || participle(word) || !englishNouns[word] &&
		hasEnding(word, "ous", "ful", "less", "able", "ible", "ish", "sive", "tive", "ical", "ual", "teenth")
}

// quality reports whether a noun ends as the names of qualities do.
func quality(word string) bool {
	return hasEnding(word, "ness", "ity", "ism", "ance", "ence") && !englishNouns[word]
}

func participle(word string) bool { return hasEnding(word, "ed", "ing", "ly") && !englishNouns[word] }

func plural(word string) bool {
	return hasEnding(word, "s") && !hasEnding(word, "ss", "us") && word != "gas"
}

// followsNoun reports whether a word shows that the noun has gone by. A plural does
// not qualify another noun, and what looks like a plural after "a" is a verb.
func followsNoun(article, previous, word string) bool {
	return englishVerbs[strings.TrimSuffix(word, "s")] || participle(word) || plural(previous) ||
		plural(word) && (article == "a" || article == "an" || article == "another")
}

package aws

// A signature has a letter for each argument, which says what it is.
const (
	aValue      = 'x'
	aMarker     = 'm'
	aCounter    = 'c'
	anObject    = 'o'
	aRoom       = 'r'
	aMessage    = 't'
	aDirection  = 'd'
	aVerb       = 'v'
	aNoun       = 'n'
	anAdverb    = 'a'
	anAdjective = 'g'
	anActor     = 'p'
)

type functionForm struct {
	function  function
	signature string
}

var functionForms = map[string]functionForm{
	"VBNO": {fnVerb, ""}, "NO1": {fnNoun1, ""}, "NO2": {fnNoun2, ""},
	"ADVENO": {fnAdverb, ""}, "ADJENO": {fnAdjective, ""}, "ACTORNO": {fnActor, ""},
	"CTR": {fnCounter, "c"}, "TURN": {fnTurn, ""}, "ROOM": {fnRoom, ""},
	"CONN": {fnExit, "rd"}, "CONNCORR": {fnExitHere, "d"}, "RAND": {fnRandom, "x"},
	"WEIG": {fnWeight, "o"}, "OBJLOC": {fnPlace, "o"},
}

// decisionForm says what a keyword compares. The last argument is the right
// side, unless the form has one of its own; the others are those of subject.
type decisionForm struct {
	signature string
	subject   function
	compare   comparison
	negated   bool
	right     *expr
}

var decisionForms = makeDecisionForms()

func makeDecisionForms() map[string]decisionForm {
	forms := map[string]decisionForm{"PROB": {signature: "x", subject: fnNumber, compare: chance}}
	for prefix, form := range map[string]functionForm{
		"VBNO": {fnVerb, "v"}, "NO1": {fnNoun1, "n"}, "NO2": {fnNoun2, "n"},
		"ADVE": {fnAdverb, "a"}, "ADJE": {fnAdjective, "g"}, "ACTOR": {fnActor, "p"},
		"ROOM": {fnRoom, "r"}, "CTR": {fnCounter, "cx"}, "TURN": {fnTurn, "x"}, "OBJLOC": {fnPlace, "or"},
		"CONN": {fnExit, "rdr"}, "CONNCORR": {fnExitHere, "dr"}, "WEIG": {fnWeight, "ox"},
	} {
		for suffix, compare := range map[string]comparison{"EQ": equal, "GT": greater, "LT": less} {
			forms[prefix+suffix] = decisionForm{signature: form.signature, subject: form.function, compare: compare}
		}
	}
	aliases := map[string]string{"VERB": "VBNOEQ", "NOUN": "NO1EQ", "ADVE": "ADVEEQ", "ADJE": "ADJEEQ", "ACTOR": "ACTOREQ"}
	for keyword, same := range aliases {
		forms[keyword] = forms[same]
	}
	pair := func(yes, no string, form decisionForm) {
		forms[yes] = form
		form.negated = true
		forms[no] = form
	}
	pair("AT", "NOTAT", forms["ROOMEQ"])
	pair("EQU?", "NOTEQU?", forms["CTREQ"])
	pair("IN", "NOTIN", forms["OBJLOCEQ"])
	pair("SET?", "RES?", decisionForm{signature: "m", subject: fnMarker, right: number(1)})
	pair("HERE", "NOTHERE", decisionForm{signature: "o", subject: fnPlace, right: &expr{function: fnRoom}})
	pair("CARR", "NOTCARR", decisionForm{signature: "o", subject: fnPlace, right: number(carried)})
	pair("AVAI", "NOTAVAI",
		decisionForm{signature: "o", subject: fnPlace, compare: available, right: &expr{function: fnRoom}})
	pair("ISWEARING", "ISNOTWEARING", decisionForm{signature: "o", subject: fnPlace, right: number(worn)})
	pair("ISWEARABLE", "ISNOTWEARABLE", decisionForm{signature: "o", subject: fnWearable, right: number(1)})
	pair("ISWEREABLE", "ISNOTWEREABLE", forms["ISWEARABLE"])
	pair("ISMOVABLE", "ISNOTMOVABLE", decisionForm{signature: "o", subject: fnMovable, right: number(1)})
	pair("ISCARRSOME", "ISCARRNOTH", decisionForm{subject: fnNumber, compare: anyObject, right: number(carried)})
	pair("ISWEARSOME", "ISWEARNOTH", decisionForm{subject: fnNumber, compare: anyObject, right: number(worn)})
	return forms
}

type opcode uint8

// The ten moves come first, in the order of a room's exits.
const (
	opNothing opcode = iota + directions
	opSet
	opReset
	opAssign
	opIncrease
	opDecrease
	opAdd
	opSubtract
	opMaxWeight
	opMaxSize
	opGet
	opDrop
	opWear
	opUnwear
	opGetAll
	opDropAll
	opSendAll
	opSwap
	opTo
	opBring
	opGoto
	opFind
	opConnect
	opLook
	opOkay
	opWait
	opExit
	opQuit
	opRestart
	opResetAll
	opSave
	opLoad
	opRAMSave
	opRAMLoad
	opMessage
	opMessageNoLF
	opPrint
	opPrintNoLF
	opLineFeed
	opName
	opDescribe
	opList
	opInventory
	opKeyWait
	opHold
)

type actionForm struct {
	op        opcode
	signature string
}

var actionForms = map[string]actionForm{
	"NORD": {0, ""}, "SUD": {1, ""}, "EST": {2, ""}, "OVEST": {3, ""}, "ALTO": {4, ""}, "BASSO": {5, ""},
	"NORDEST": {6, ""}, "NORDOVEST": {7, ""}, "SUDEST": {8, ""}, "SUDOVEST": {9, ""},
	"SET": {opSet, "m"}, "RESE": {opReset, "m"},
	"CSET": {opAssign, "cx"}, "INCR": {opIncrease, "c"}, "DECR": {opDecrease, "c"}, "ADDC": {opAdd, "cx"},
	"SUBC": {opSubtract, "cx"},
	"STRE": {opMaxWeight, "x"}, "DIMENS": {opMaxSize, "x"},
	"GET": {opGet, "o"}, "DROP": {opDrop, "o"}, "WEAR": {opWear, "o"}, "UNWEAR": {opUnwear, "o"},
	"GETALL": {opGetAll, ""}, "DROPALL": {opDropAll, ""}, "SENDALLROOM": {opSendAll, "r"},
	"SWAP": {opSwap, "oo"}, "TO": {opTo, "or"}, "BRIN": {opBring, "o"},
	"GOTO": {opGoto, "r"}, "FIND": {opFind, "o"}, "SETCONN": {opConnect, "rdr"}, "LOOK": {opLook, ""},
	"OKAY": {opOkay, ""}, "WAIT": {opWait, ""}, "EXIT": {opExit, ""}, "QUIT": {opQuit, ""},
	"RESTART": {opRestart, ""}, "RESETALL": {opResetAll, ""},
	"SAVE": {opSave, ""}, "LOAD": {opLoad, ""}, "RAMSAVE": {opRAMSave, ""}, "RAMLOAD": {opRAMLoad, ""},
	"MESS": {opMessage, "t"}, "MESSNOLF": {opMessageNoLF, "t"}, "PRIN": {opPrint, "x"}, "PRINNOLF": {opPrintNoLF, "x"},
	"LF": {opLineFeed, ""}, "OBJ": {opName, "o"}, "DESC": {opDescribe, "r"}, "LIST": {opList, "r"},
	"INVE":     {opInventory, ""},
	"PRESSKEY": {opKeyWait, ""}, "HOLD": {opHold, "x"}, "PICT": {opNothing, ""}, "TEXT": {opNothing, ""},
	"CLS":      {opNothing, ""},
	"SCRIPTON": {opNothing, ""}, "SCRIPTOFF": {opNothing, ""},
	"COLOR": {opNothing, "xx"}, "FCOLO": {opNothing, "x"}, "BCOLO": {opNothing, "x"},
}

var wordTypes = map[string]wordType{
	"VERBO": verb, "NOME": noun, "AVVERBIO": adverb, "AGGETTIVO": adjective, "ATTORE": actor, "SEPARATORE": separator,
}

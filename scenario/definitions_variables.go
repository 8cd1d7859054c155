package scenario

// These steps serve every format. The name is one from the project file, or a variable's noun and key: "counter 123".
var (
	settingsByName = []definition{
		{`{text "score"} starts at|as {value 10}`, `{text "punti"} inizia a|da|come {value 10}`,
			"Sets what awstest.yaml calls by this name.", arranges, starts(byName, "")},
		{`{text "door open"} starts set`, `{text "porta aperta"} inizia attivo|attiva|acceso|accesa`,
			"Sets the marker with this name.", arranges, starts(byName, "set")},
		{`{text "door open"} starts clear`, `{text "porta aperta"} inizia spento|spenta|inattivo|inattiva`,
			"Clears the marker with this name.", arranges, starts(byName, "clear")},
	}
	checksByName = []definition{
		{`{text "score"} is {value 50}`, `{text "punti"} è|vale {value 50}`,
			"What awstest.yaml calls by this name has this value.", playsGame, equals(byName, "")},
		{`{text "score"} is less than {number 30}`, `{text "punti"} è minore|meno di {number 30}`,
			"It is below this number.", playsGame, compares(byName, lessThan)},
		{`{text "score"} is more|greater than {number 2}`, `{text "punti"} è maggiore|più di {number 2}`,
			"It is above this number.", playsGame, compares(byName, moreThan)},
		{`{text "door open"} is set`, `{text "porta aperta"} è attivo|attiva|acceso|accesa`,
			"The marker with this name is set.", playsGame, equals(byName, "set")},
		{`{text "door open"} is clear`, `{text "porta aperta"} è spento|spenta|inattivo|inattiva`,
			"The marker with this name is clear.", playsGame, equals(byName, "clear")},
	}
)

// These say the same in the words that each format's authors use. They are only wordings:
// a new format needs none, and awstest does not use them in the features that it writes.
var (
	settingsByNoun = []definition{
		{`marker {id 28} starts set`, `il marcatore|marker {id 28} inizia attivo|acceso`,
			"Sets an AWS marker.", arranges, starts("marker", "set")},
		{`marker {id 28} starts clear`, `il marcatore|marker {id 28} inizia spento|inattivo`,
			"Clears an AWS marker.", arranges, starts("marker", "clear")},
		{`counter {id 1} starts at {number 2}`, `il contatore {id 1} inizia a|da {number 2}`,
			"Sets an AWS counter.", arranges, starts("counter", "")},
		{`variable {id 6} starts at {number 50}`, `la variabile {id 6} inizia a|da {number 50}`,
			"Sets a Wander variable.", arranges, starts("variable", "")},
		{`location {id 12} starts in state {number 1}`, `il luogo {id 12} inizia nello stato {number 1}`,
			"Sets the state of a Wander location.", arranges, starts("location", "")},
		{`{text "door"} starts with status {text "open"}`, `{text "porta"} inizia con stato {text "aperta"}`,
			"Sets a status in a story or an AQA game.", arranges, starts("status", "")},
		{`the player's stat {text "oil"} starts at {number 1}`,
			`la statistica {text "olio"} del giocatore inizia a|da {number 1}`,
			"Sets a STAGE stat.", arranges, starts("stat", "")},
	}
	checksByNoun = []definition{
		{`marker {id 11} is set`, `il marcatore|marker {id 11} è attivo|acceso`,
			"An AWS marker is set.", playsGame, equals("marker", "set")},
		{`marker {id 11} is clear`, `il marcatore|marker {id 11} è spento|inattivo`,
			"An AWS marker is clear.", playsGame, equals("marker", "clear")},
		{`counter {id 123} is {number 100}`, `il contatore {id 123} è|vale {number 100}`,
			"An AWS counter has this value.", playsGame, equals("counter", "")},
		{`counter {id 1} is less than {number 30}`, `il contatore {id 1} è minore|meno di {number 30}`,
			"An AWS counter is below this number.", playsGame, compares("counter", lessThan)},
		{`counter {id 1} is more|greater than {number 2}`, `il contatore {id 1} è maggiore|più di {number 2}`,
			"An AWS counter is above this number.", playsGame, compares("counter", moreThan)},
		{`variable {id 6} is {number 50}`, `la variabile {id 6} è|vale {number 50}`,
			"A Wander variable has this value.", playsGame, equals("variable", "")},
		{`variable {id 6} is less than {number 30}`, `la variabile {id 6} è minore|meno di {number 30}`,
			"A Wander variable is below this number.", playsGame, compares("variable", lessThan)},
		{`variable {id 6} is more|greater than {number 2}`, `la variabile {id 6} è maggiore|più di {number 2}`,
			"A Wander variable is above this number.", playsGame, compares("variable", moreThan)},
		{`location {id 12} is in state {number 1}`, `il luogo {id 12} è nello stato {number 1}`,
			"A Wander location is in this state.", playsGame, equals("location", "")},
		{`{text "door"} has status {text "open"}`, `{text "porta"} ha stato {text "aperta"}`,
			"Something in a story or an AQA game has this status.", playsGame, equals("status", "")},
		{`the player's stat {text "oil"} is {number 1}`, `la statistica {text "olio"} del giocatore è|vale {number 1}`,
			"A STAGE stat has this value.", playsGame, equals("stat", "")},
		{`the player's stat {text "oil"} is less than {number 30}`,
			`la statistica {text "olio"} del giocatore è minore|meno di {number 30}`,
			"A STAGE stat is below this number.", playsGame, compares("stat", lessThan)},
		{`the player's stat {text "oil"} is more|greater than {number 2}`,
			`la statistica {text "olio"} del giocatore è maggiore|più di {number 2}`,
			"A STAGE stat is above this number.", playsGame, compares("stat", moreThan)},
	}
)

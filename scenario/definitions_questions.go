package scenario

// questions are the steps that ask about all play, from the start.
var questions = []definition{
	{`the game cannot|can't be won without entering {text "Cellar"}`,
		`il gioco non si può vincere senza entrare in {text "Cantina"}`,
		"Every win passes through the room with this title.", playsGame, neededToWin(entering)},
	{`the game cannot|can't be won without entering room {id 12}`,
		`il gioco non si può vincere senza entrare nella stanza {id 12}`,
		"Every win passes through the room with this number or id.", playsGame, neededToWin(entering)},
	{`the game cannot|can't be won without seeing message {id 28}`,
		`il gioco non si può vincere senza vedere il messaggio {id 28}`,
		"Every win prints this message on its way.", playsGame, neededToWin(seeingMessage)},
	{`the game cannot|can't be won without seeing {text "The door opens"}`,
		`il gioco non si può vincere senza vedere {text "La porta si apre"}`,
		"Every win prints this text on its way.", playsGame, neededToWin(seeingText)},
	{`the game cannot|can't be won without carrying {object "iron key"}`,
		`il gioco non si può vincere senza portare|avere {object "chiave"}`,
		"In every win, some turn ends with this carried or worn.", playsGame, neededToWin(carrying)},

	{`message {id 4} can be seen`, `il messaggio {id 4} si può vedere`,
		"Some commands print this message.", playsGame, canBeSeen(seeingMessage)},
	{`message {id 4} can never be seen`, `il messaggio {id 4} non si può mai vedere`,
		"No commands print this message.", playsGame, neverSeen(seeingMessage)},
	{`{text "The door opens"} can be seen`, `{text "La porta si apre"} si può vedere`,
		"Some commands print this text.", playsGame, canBeSeen(seeingText)},
	{`{text "The door opens"} can never be seen`, `{text "La porta si apre"} non si può mai vedere`,
		"No commands print this text.", playsGame, neverSeen(seeingText)},

	{`{text "score"} can never exceed {number 100}`, `{text "punti"} non può mai superare {number 100}`,
		"No turn ends with what awstest.yaml calls by this name above this number.", playsGame, neverExceeds(byName)},
	{`counter {id 123} can never exceed {number 100}`, `il contatore {id 123} non può mai superare {number 100}`,
		"The same for an AWS counter.", playsGame, neverExceeds("counter")},
	{`variable {id 6} can never exceed {number 50}`, `la variabile {id 6} non può mai superare {number 50}`,
		"The same for a Wander variable.", playsGame, neverExceeds("variable")},
	{`the player's stat {text "oil"} can never exceed {number 3}`,
		`la statistica {text "olio"} del giocatore non può mai superare {number 3}`,
		"The same for a STAGE stat.", playsGame, neverExceeds("stat")},
}

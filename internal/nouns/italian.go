package nouns

//nolint:misspell // The words are Italian.
var italian = &Language{
	articles: setOf(`il lo la l i gli le un uno una alcuni alcune molti molte due tre quattro
		del dello della dell dei degli delle al allo alla all ai agli alle dal dallo dalla dall dai dagli dalle
		nel nello nella nell nei negli nelle sul sullo sulla sull sui sugli sulle`),
	grammar: setOf(`
		a accanto ad anche ancora attraverso c che chi ci come con contro cosi così cui d da davanti dentro di dietro
		dopo dove e è ed era fa fino fra fuori gia già giu giù ha hanno ho in invece lì ma me mentre mi ne né non o
		ogni oltre ora per perche perché pero però piu più po poco poi posso puo può quale quali quando quasi quella
		quelle quelli quello questa queste questi questo qui se sei sembra sempre senza si sia sono sopra sotto sta su
		ti tra tutta tutte tutti tutto vedo verso vi vicino`),
	abstract: setOf(`
		altezza alto ambiente angolo anni anno apparenza area aria aspetto atmosfera attenzione basso bordo buio caldo
		centro cima cosa cose destra dimensioni direzione direzioni distanza esterno estremita estremità fine fondo
		forma freddo giorno idea impressione inizio interno lati lato locale lunghezza luogo meta metri metro metà
		mezzo modo momento notte odore ora ore oscurita oscurità paio parte parti passato posto punto resto rumore
		secoli sensazione serie silenzio sinistra sorta spalle spazio specie stanza suono tempo termine tipo uscita
		uscite via vista volta volte zona
		nord sud est ovest nordest nordovest sudest sudovest`),
	trim: trimItalian,
}

// italianAdjectives are the stems of the adjectives that go before a noun.
var italianAdjectives = setOf(`
	altr alt ampi antic bass be bel bell brev brutt buon cert enorm gigantesc gran grand gross immens larg largh lung
	lungh lor magnific mi mie minuscol nostr numeros nuov piccol poch pover prim profond qualch ripid second sol
	sottil splendid stess stran strett su suo terz tu tuo ultim unic vari vast vecch vecchi ver`)

// trimItalian takes the first word that is not an adjective for the noun.
func trimItalian(_ string, words []string) Phrase {
	for i, word := range words {
		stem := word
		if hasEnding(word, "a", "e", "i", "o") {
			stem = word[:len(word)-1]
		}
		if !italianAdjectives[stem] && !hasEnding(stem, "issim") {
			return Phrase{word, words[:min(i+2, len(words))]}
		}
	}
	return Phrase{}
}

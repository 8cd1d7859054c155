package randomgames

import "fmt"

// Saga returns an AWS game of any length, for measuring how work grows with size.
//
// Each chapter has six rooms, a key that can be dropped anywhere, two fixtures
// and 24 rules. Its key unlocks the way to the next, and the last key wins. No
// exit is one-way, so the game has no unwinnable state.
func Saga(chapters int) Game {
	const rooms, examine, unlock = 6, awsFirstFreeVerb, awsFirstFreeVerb + 1
	g := &awsGame{exits: make([][6]int, chapters*rooms)}
	g.addWord("EXAMINE", examine, "VERBO")
	g.addWord("UNLOCK", unlock, "VERBO")
	for chapter := range chapters {
		first, key := chapter*rooms+1, 3*chapter+1
		last := first + rooms - 1
		for room := first; room <= last; room++ {
			if room < last {
				g.exits[room-1][0] = room + 1
			}
			g.exits[room-1][1] = room - 1
			for thing := range 3 {
				g.addLocal(room, fmt.Sprintf("IF VERB %d AND NOUN %d AND AVAI %d THEN %s WAIT ENDIF",
					examine, key+thing, key+thing, g.message()))
			}
		}
		g.objects = append(g.objects, awsObject{}, awsObject{place: first + 1, fixed: true},
			awsObject{place: first + 3, fixed: true})
		g.addLocal(first+2, fmt.Sprintf("IF VERB %d AND IN %d 0 AND CONNEQ %d 1 0 THEN BRIN %d %s WAIT ENDIF",
			examine, key, last, key, g.message()))
		opens := fmt.Sprintf("SETCONN %d 1 %d %s WAIT", last, last+1, g.message())
		if chapter+1 == chapters {
			opens = fmt.Sprintf("MESS %d EXIT", awsWin)
		}
		g.addLocal(last, fmt.Sprintf("IF VERB %d AND CARR %d THEN %s ENDIF", unlock, key, opens))
		g.addLocal(last, fmt.Sprintf("IF VERB %d THEN %s WAIT ENDIF", unlock, g.message()))
		g.low = append(g.low,
			fmt.Sprintf("IF VERB %d AND NOUN %d AND CARR %d THEN %s WAIT ENDIF", unlock, key, key, g.message()))
		g.high = append(g.high, fmt.Sprintf("IF AT %d AND HERE %d THEN %s ENDIF", first, key, g.message()),
			fmt.Sprintf("IF AT %d THEN %s ENDIF", last, g.message()))
	}
	g.addBasics(2)
	return g.game()
}

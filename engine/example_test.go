package engine_test

import (
	"fmt"
	"log"

	"awstest/engine"
)

// Open a game of any format, and play it.
func Example() {
	game, err := engine.Open("../testdata/aws/observatory.aws")
	if err != nil {
		log.Fatal(err)
	}
	play, err := game.Start(engine.Setup{Win: "message:100"})
	if err != nil {
		log.Fatal(err)
	}
	for _, command := range []string{"north", "west", "examine sundial"} {
		turn, err := play.Type(command)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: room %s\n", turn.Input, turn.Room)
	}
	score, err := play.Value("counter", "123")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("score:", score, "won:", play.Won())
	// Output:
	// north: room 2
	// west: room 3
	// examine sundial: room 3
	// score: 10 won: false
}

package explorer_test

import (
	"context"
	"fmt"
	"log"

	"awstest/engine"
	"awstest/explorer"
)

func ExampleExplore() {
	game, err := engine.Open("../testdata/stage/ferry.stage")
	if err != nil {
		log.Fatal(err)
	}
	result, err := explorer.Explore(context.Background(), game, explorer.Options{Win: "text:You are home."})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("winnable:", result.Winnable)
	fmt.Println("unwinnable states:", result.UnwinnableStates)
	// Output:
	// winnable: yes
	// unwinnable states: none
}

func ExampleInquiry() {
	game, err := engine.Open("../testdata/stage/ferry.stage")
	if err != nil {
		log.Fatal(err)
	}
	inquiry, err := explorer.NewInquiry(game, explorer.Options{Win: "text:You are home."})
	if err != nil {
		log.Fatal(err)
	}
	skips, err := inquiry.CanWinWithout(context.Background(), "room:Forge")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("can be won without the forge:", skips.Verdict)

	drowns, err := inquiry.CanSee(context.Background(), "text:never seen again")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("can drown: %s, by %q\n", drowns.Verdict, drowns.Route.Commands)
	// Output:
	// can be won without the forge: no
	// can drown: yes, by ["go south" "swim"]
}

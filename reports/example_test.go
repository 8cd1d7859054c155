package reports_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"awstest/engine"
	"awstest/explorer"
	"awstest/reports"
)

// Explore a game, and print the verdict. [reports.ExploreTerminal] and [reports.ExploreHTML] would give the rest.
func Example() {
	game, err := engine.Open("../testdata/stage/ferry.stage")
	if err != nil {
		log.Fatal(err)
	}
	result, err := explorer.Explore(context.Background(), game, explorer.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reports.ExploreSummary(result))
	// Output: ../testdata/stage/ferry.stage can be won, and a player can never get stuck.
}

func ExampleLintTerminal() {
	found := []engine.Finding{{
		ID: "undefined-room-3fa8c410", Kind: "undefined-room", Severity: "error", Certainty: "proved",
		Source:  engine.Source{File: "cellar.aws", Line: 216},
		Message: "the exit north leads to no room",
	}}
	if err := reports.LintTerminal(os.Stdout, found, false); err != nil {
		log.Fatal(err)
	}
	// Output:
	// cellar.aws:216: the exit north leads to no room
	//   error, id undefined-room-3fa8c410
	//
	// 1 error, 0 warnings
}

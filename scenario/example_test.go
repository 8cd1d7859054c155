package scenario_test

import (
	"context"
	"fmt"
	"log"

	"awstest/scenario"
)

// A scenario that fails is no error: its Status and Failure say what happened.
func ExampleRun() {
	result, err := scenario.Run(context.Background(), scenario.Options{
		Paths: []string{"../features/stage.feature"},
		Name:  "walkthrough|Swimming",
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range result.Scenarios {
		fmt.Printf("%s: %s\n", s.Name, s.Status)
	}
	// Output:
	// The walkthrough wins: passed
	// Swimming is fatal: passed
}

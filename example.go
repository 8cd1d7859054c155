// Package awstest holds the example game that `awstest init` writes. It lies
// at the top of the module because a package can embed only what is below it.
package awstest

import _ "embed"

// ExampleGame is The Observatory, an AWS game.
//
//go:embed testdata/aws/observatory.aws
var ExampleGame string

// ExampleSolution is a walkthrough that wins it.
//
//go:embed testdata/aws/solution.txt
var ExampleSolution string

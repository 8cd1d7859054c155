// Package awstest holds the example that `awstest init` starts an author with.
// It lies at the top of the module because only a package above testdata can embed from it.
package awstest

import _ "embed"

// ExampleName is the file name of the example game.
const ExampleName = "observatory.aws"

// ExampleGame is the example game.
//
//go:embed testdata/aws/observatory.aws
var ExampleGame string

// ExampleSolution is a walkthrough that wins it.
//
//go:embed testdata/aws/solution.txt
var ExampleSolution string

package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"awstest/engine"
	"awstest/internal/findings"
)

// addAws2c adds --aws2c. Its target stays nil if the flag is not given.
func addAws2c(command *cobra.Command, target **string) {
	options := parsed(target, "OPTIONS", func(s string) (*string, error) { return &s, engine.CheckAws2c(s) })
	command.Flags().Var(options, "aws2c",
		`the game ships through aws2c with these options, as in --aws2c="-m -c", or --aws2c= for none`)
}

// shipped returns the game as aws2c builds it, with the options of
// --aws2c or else the project file's, if there are any.
func (g projectGame) shipped(flag *string) (projectGame, error) {
	options := cmp.Or(flag, g.settings.Aws2c)
	if options == nil {
		return g, nil
	}
	game, err := g.game.WithAws2c(*options)
	if err != nil {
		return g, g.settings.BlameAws2c(err) // The flag has been checked already.
	}
	g.game = game
	return g, nil
}

// addBuildErrors adds what keeps a shipped game from being built. Check leaves that to its step of lint.
func (x *exploration) addBuildErrors() {
	found := x.game.BuildErrors()
	x.settings.Mark(found)
	x.result.Findings = findings.Tidy(append(found, x.result.Findings...))
}

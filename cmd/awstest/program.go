package main

import (
	"github.com/spf13/cobra"

	"awstest/internal/client/program"
)

// addProgram adds --program and --prompt. No file can give them, since a file must not start programs.
func addProgram(command *cobra.Command, target, prompt *string) {
	checked := parsed(target, "COMMAND", func(s string) (string, error) { return s, program.Options{Command: s}.Check() })
	flags := command.Flags()
	flags.Var(checked, "program", "also play this real program, such as the compiled game, and report where it differs")
	flags.Var(textFlag(prompt, "REGEXP"), "prompt", "how the output of --program ends when it waits (default >)")
}

// checkPrompt refuses a --prompt that is malformed, or that has no program.
func checkPrompt(command *cobra.Command, target, prompt string) error {
	switch {
	case prompt == "":
		return nil
	case target == "":
		return misuse(command, "--prompt only goes with --program")
	}
	return program.Options{Command: target, Prompt: prompt}.Check()
}

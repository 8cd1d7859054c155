package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"awstest/engine"
)

// funcFlag is a flag that a function reads, so that a bad one is refused in the author's words.
type funcFlag struct {
	kind, shown string
	set         func(string) error
}

func (v *funcFlag) Type() string       { return v.kind }
func (v *funcFlag) String() string     { return v.shown }
func (v *funcFlag) Set(s string) error { return v.set(s) }

// parsed returns a flag that stores what a function makes of its text. Kind stands for the text in the help.
func parsed[T any](target *T, kind string, parse func(string) (T, error)) *funcFlag {
	return &funcFlag{kind: kind, set: func(s string) (err error) {
		*target, err = parse(s)
		return err
	}}
}

func explainFlag(command *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if _, ours := invalid.GetFlag().Value.(*funcFlag); ours {
			return fmt.Errorf("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap())
		}
		return misuse(command, "--%s cannot be %q", invalid.GetFlag().Name, invalid.GetValue())
	}
	return misuse(command, "%v", err)
}

func nonEmpty(s string) (string, error) {
	if strings.TrimSpace(s) == "" {
		return "", errors.New("the value is empty; give one, or leave the flag out")
	}
	return s, nil
}

func textFlag(target *string, kind string) *funcFlag { return parsed(target, kind, nonEmpty) }

// listFlag is a flag that may be repeated.
func listFlag(target *[]string, kind string) *funcFlag {
	return parsed(target, kind, func(s string) ([]string, error) {
		item, err := nonEmpty(s)
		return append(*target, item), err
	})
}

func countFlag(target *int, most int) *funcFlag {
	return parsed(target, "N", func(s string) (int, error) {
		count, err := strconv.Atoi(s)
		if err != nil || count < 0 {
			return 0, fmt.Errorf("%q is not a count; write a whole number, such as 4", s)
		}
		return min(count, most), nil
	})
}

func addWorkers(command *cobra.Command, target *int) {
	const maxWorkers = 256
	command.Flags().Var(countFlag(target, maxWorkers), "workers",
		"work on N things at once (default one for each processor)")
}

func addChoice[T ~string](command *cobra.Command, target *T, name, usage string, choices ...T) {
	var names []string
	for _, choice := range choices {
		names = append(names, string(choice))
	}
	flag := parsed(target, strings.Join(names, "|"), func(s string) (T, error) {
		if !slices.Contains(names, strings.ToLower(s)) {
			return "", fmt.Errorf("%q is not a choice; write %s", s, strings.Join(names, " or "))
		}
		return T(strings.ToLower(s)), nil
	})
	flag.shown = string(*target)
	command.Flags().Var(flag, name, usage)
	// This fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

func addWin(command *cobra.Command, target *string) {
	command.Flags().Var(textFlag(target, "GOAL"), "win",
		`what counts as winning: message:62, "text:You have won" or room:12`)
}

func addForce(command *cobra.Command, target *bool) {
	command.Flags().BoolVar(target, "force", false, "replace files that already exist")
}

const defaultSeed = 1

func addSeed(command *cobra.Command, target *uint64, usage string) {
	flag := parsed(target, "N", func(s string) (uint64, error) {
		seed, err := strconv.ParseUint(s, 10, 64)
		if err != nil {
			return 0, fmt.Errorf("%q is not a seed; write a whole number, such as 7", s)
		}
		return seed, nil
	})
	*target, flag.shown = defaultSeed, strconv.Itoa(defaultSeed)
	command.Flags().Var(flag, "seed", usage)
}

// addDice adds the flags that fix the outcomes of chance.
func addDice(command *cobra.Command, setup *engine.Setup) {
	addSeed(command, &setup.Seed, "the seed of chance")
	addChoice(command, &setup.Chance, "chance", "make every percentage test fail, or pass", engine.Never, engine.Always)
	command.Flags().Var(parsed(&setup.Draws, "N,N", parseDraws), "draws", "the first random numbers, used before the seed")
}

func parseDraws(s string) ([]int, error) {
	var draws []int
	for field := range strings.FieldsSeq(strings.ReplaceAll(s, ",", " ")) {
		draw, err := strconv.Atoi(field)
		if err != nil {
			return nil, fmt.Errorf("%q is not a whole number; write the draws like 6,2", field)
		}
		draws = append(draws, draw)
	}
	return draws, nil
}

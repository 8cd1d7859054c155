package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"awstest"
	"awstest/engine"
	"awstest/internal/findings"
	"awstest/internal/text"
)

// strictness says what keeps an exploration from passing.
type strictness struct {
	failOn       failOn
	allowUnknown bool
}

func (s *strictness) addFlags(command *cobra.Command) {
	addFailOn(command, &s.failOn)
	command.Flags().BoolVar(&s.allowUnknown, "allow-unknown", false, "give exit code 0, not 3, when a verdict is unknown")
}

// failOn says which findings give exit code 1. Errors always do.
type failOn struct {
	severity findings.Severity // the mildest that fails; empty if none was given
	kinds    []string
}

// failOnChoices returns every severity and kind that --fail-on takes.
var failOnChoices = sync.OnceValue(func() []string {
	severities := []string{string(findings.Error), string(findings.Warning)}
	return slices.Concat(severities, findings.ExploredKinds, findings.NounKinds, awstest.LintKinds())
})

// with adds a severity or a kind. Any other word is refused, since a misspelt kind would never fail.
func (on failOn) with(word string) (failOn, error) {
	word = strings.ToLower(strings.TrimSpace(word))
	switch severity := findings.Severity(word); {
	case severity == findings.Error || severity == findings.Warning:
		on.severity = severity
	case slices.Contains(failOnChoices(), word):
		on.kinds = append(on.kinds, word)
	default:
		return on, fmt.Errorf("%s cannot fail a build; write error, warning, or a kind of finding such as dead-rule "+
			"(the start of a finding's id)", text.Quote(word))
	}
	return on, nil
}

func addFailOn(command *cobra.Command, target *failOn) {
	flag := parsed(target, "error|warning|KIND", func(word string) (failOn, error) { return target.with(word) })
	command.Flags().Var(flag, "fail-on",
		"give exit code 1 for warnings too, or for one kind of finding, such as dead-rule (may be repeated)")
	complete := cobra.FixedCompletions(failOnChoices(), cobra.ShellCompDirectiveNoFileComp)
	_ = command.RegisterFlagCompletionFunc("fail-on", complete) // This fails only for a flag that does not exist.
	command.PreRun = func(*cobra.Command, []string) { warnOfForeignKinds(command, target.kinds) }
}

// warnOfForeignKinds names the kinds that a command never finds, and so could never fail on.
func warnOfForeignKinds(command *cobra.Command, kinds []string) {
	for _, kind := range kinds {
		finder := finderOf(kind)
		if command.Name() != finder && command.Name() != "check" {
			command.PrintErrf("--fail-on %s does nothing here: only %s and check find that kind.\n", kind, finder)
		}
	}
}

// finderOf returns the command that finds a kind of finding.
func finderOf(kind string) string {
	if slices.Contains(findings.ExploredKinds, kind) {
		return "explore"
	}
	return "lint"
}

// failing returns the findings that give exit code 1, by the flags or, if those say nothing, by the project file.
func (g projectGame) failing(found []engine.Finding, on failOn) []engine.Finding {
	if on.severity == "" && on.kinds == nil {
		on = g.failOn
	}
	return slices.DeleteFunc(slices.Clone(found), func(f engine.Finding) bool {
		if slices.Contains(on.kinds, f.Kind) {
			f.Severity = findings.Error
		}
		return !f.Fails(cmp.Or(on.severity, findings.Error))
	})
}

func (g projectGame) fails(found []engine.Finding, on failOn) bool {
	return len(g.failing(found, on)) > 0
}

// Package scenario checks games against features written in Gherkin, and writes such features.
package scenario

import (
	"context"
	"errors"

	"awstest/engine"
	"awstest/explorer"
)

// Options say which scenarios to run, and how. The zero value runs the folder `features`.
type Options struct {
	// Paths are folders, features, or `file:line`.
	Paths []string
	// Games are the games of scenarios that name none. Each such scenario runs on each.
	Games []string
	// Tags is a tag expression, and Name a regular expression for the names of scenarios.
	Tags, Name string
	// Seed is the seed of scenarios that give none. Nil is 1.
	Seed *uint64
	// Workers is the number of scenarios played at once; 0 is one for each processor.
	Workers int
	// Shard, such as "1/4", keeps one part of the scenarios.
	Shard string
	// Update rewrites the expected transcripts that do not match.
	Update bool
	// Progress, if set, is called with a short line on what is being done, by one goroutine at a time.
	Progress func(string)
}

// Run plays scenarios. A scenario that fails is part of the result. An error
// says that the run could not be made, and has a line for each reason.
func Run(ctx context.Context, options Options) (*Result, error) {
	return nil, errors.ErrUnsupported
}

// StepHelp describes a step that features can use.
type StepHelp struct {
	// Group is the heading under which to list the step.
	Group string
	// Example is the step with its keyword, and Italian the same in a feature that begins `# language: it`.
	Example, Italian string
	Meaning          string
}

// Steps lists every step, group by group.
func Steps() []StepHelp { return nil }

// Command is an input line of a walkthrough.
type Command struct {
	Input string
	Line  int
	// Labels are the comments that come just before it, without their `#`.
	Labels []string
}

// ReadWalkthrough reads a file with one input line on each line. A blank line
// is an empty turn, and a line that begins with `#` is a comment.
func ReadWalkthrough(path string) ([]Command, error) { return nil, errors.ErrUnsupported }

// Follow types commands until they run out or the game ends, and returns those that are left.
func Follow(play *engine.Playthrough, commands []Command) (left []Command, err error) {
	return nil, errors.ErrUnsupported
}

// Recording says how to write a playthrough down.
type Recording struct {
	// Path is where the feature will be saved. The game's path is written relative to it; empty is the current folder.
	Path string
	// Name is the name of the scenario, if the default will not do.
	Name string
	// Walkthrough is what was followed, if anything was. Its labels become comments.
	Walkthrough []Command
}

// Record returns a feature that types what a playthrough typed, and checks the rooms, the things gained and the ending.
func Record(play *engine.Playthrough, recording Recording) ([]byte, error) {
	return nil, errors.ErrUnsupported
}

// File is a generated feature.
type File struct {
	// Name is a file name, without a folder.
	Name    string
	Content []byte
}

// Features returns features to be saved in a folder: a scenario for each
// finding, which fails until the game is mended; the winning walkthrough; and,
// if the exploration was asked for a suite, scenarios that fire every live rule.
// Options are those that the exploration was given.
func Features(result *explorer.Result, options explorer.Options, folder string) ([]File, error) {
	return nil, errors.ErrUnsupported
}

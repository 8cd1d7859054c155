package scenario

import (
	"cmp"
	"path/filepath"

	"awstest/engine"
	"awstest/explorer"
	"awstest/internal/client/walkthrough"
	"awstest/scenario/internal/generate"
)

// This file exports what internal/generate does. Each feature is parsed before it is returned, as a check.

// File is a generated feature.
type File struct {
	// Name is a file name, without a folder.
	Name    string
	Content []byte
}

// Features returns features to be saved in a folder: a scenario for each
// finding, which fails until the finding is gone; the winning walkthrough; and,
// if the exploration was asked for a suite, scenarios that fire every live rule.
// Options are those that the exploration was given.
func Features(result *explorer.Result, options explorer.Options, folder string) ([]File, error) {
	features, err := generate.Features(result, options, folder)
	if err != nil {
		return nil, err
	}
	var files []File
	for _, f := range features {
		if _, err := parseFeature(filepath.Join(folder, f.Name), f.Content); err != nil {
			return nil, err
		}
		files = append(files, File{f.Name, []byte(f.Content)})
	}
	return files, nil
}

// Recording says how to write a playthrough down.
type Recording struct {
	// Path is where the feature will be saved. The game's path is written relative to it; empty is the current folder.
	Path string
	// Name is the name of the scenario, if the default will not do.
	Name string
	// Walkthrough is what was followed, if anything was. Its comments are kept, and its checks become steps.
	Walkthrough []Command
}

// Record returns a feature that types what a playthrough typed, and checks the rooms, the things gained and the ending.
func Record(play *engine.Playthrough, recording Recording) ([]byte, error) {
	followed := &walkthrough.Walkthrough{Name: recording.Name, Commands: recording.Walkthrough}
	feature, _, err := RecordAll(recording.Path, Played{Play: play, Walkthrough: followed})
	return feature, err
}

// Played is a playthrough, with the walkthrough that it followed. It is for the other packages of awstest.
type Played = generate.Played

// RecordAll is Record for several playthroughs of one game, with a scenario for each. It also returns a note for
// each check of their walkthroughs that the game does not meet.
func RecordAll(path string, played ...Played) (feature []byte, notes []string, err error) {
	content, notes, err := generate.Record(filepath.Dir(path), played)
	if err != nil {
		return nil, nil, err
	}
	if _, err := parseFeature(cmp.Or(path, "the feature"), content); err != nil {
		return nil, nil, err
	}
	return []byte(content), notes, nil
}

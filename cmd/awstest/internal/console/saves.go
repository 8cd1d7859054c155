package console

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"awstest/engine"
	"awstest/internal/files"
	"awstest/internal/text"
)

const positionVersion = 1

// position is the file that /save writes. It holds the way to a position
// rather than the position, so that it stays true when the game is edited.
type position struct {
	Version  int           `json:"awstest_position"`
	Game     string        `json:"game"`
	Seed     uint64        `json:"seed"`
	Chance   engine.Chance `json:"chance,omitempty"`
	Draws    []int         `json:"draws,omitempty"`
	Restore  *string       `json:"restore,omitempty"`
	Commands []string      `json:"commands"`
	// Output is a digest of all that the game said.
	Output string `json:"output_sha256"`
}

func (s *session) save(name string) error {
	path, err := s.positionPath(name)
	if err != nil {
		return err
	}
	if err := files.CheckOutputs([]files.Output{{Path: path, Flag: "/save"}}, s.Reserved); err != nil {
		return err
	}
	if _, err := os.Lstat(path); err == nil {
		if _, err := readPosition(path); err != nil {
			return text.Errorf(path, 0, "this file was not written by /save, and saving would replace it; "+
				"save under another name")
		}
	}
	setup := s.play.Setup()
	saved := position{
		Version: positionVersion, Game: s.gameName(), Seed: setup.Seed, Chance: setup.Chance, Draws: setup.Draws,
		Restore: s.Restore, Commands: []string{}, Output: digest(s.play),
	}
	for _, turn := range s.play.Transcript()[1:] {
		saved.Commands = append(saved.Commands, turn.Input)
	}
	data, err := json.MarshalIndent(saved, "", " ")
	if err != nil {
		return err
	}
	if err := files.Write(path, append(data, '\n')); err != nil {
		return err
	}
	s.say("Saved in %s.", path)
	return nil
}

func (s *session) load(name string) error {
	path, err := s.positionPath(name)
	if err != nil {
		return err
	}
	saved, err := readPosition(path)
	if err != nil {
		return err
	}
	setup := s.Setup
	setup.Seed, setup.Chance, setup.Draws = saved.Seed, saved.Chance, saved.Draws
	play, err := start(s.game, setup, saved.Restore)
	if err == nil {
		err = play.Replay(saved.Commands)
	}
	if err != nil {
		return text.Errorf(path, 0, "this cannot be played again: %v", err)
	}
	same := digest(play) == saved.Output
	switch {
	case !same && saved.Game != s.gameName():
		return text.Errorf(path, 0, "this was saved in another game, %s; load it there", text.Clip(saved.Game, 80))
	case !same && play.Ended():
		return text.Errorf(path, 0, "the game has changed, and now ends after %s of this file; play on from the start",
			text.Count(len(play.Transcript())-1, "command"))
	}
	s.saveForUndo()
	s.play = play
	s.say("Loaded %s. %s", path, s.describePosition())
	if !same {
		s.say("The game answers these commands differently now, so the position may differ too.")
	}
	if len(play.Transcript()) > 1 {
		s.say("The last was %q:", play.Last().Input)
	}
	s.showOutput()
	return nil
}

func (s *session) gameName() string { return filepath.Base(files.Absolute(s.game.Path())) }

// positionPath keeps to the current folder, because a script may come from anyone.
func (s *session) positionPath(name string) (string, error) {
	if name == "" {
		name = s.gameName() + ".position"
	}
	if !filepath.IsLocal(name) || strings.ContainsAny(name, `/\`) {
		shown := text.Clip(name, 80)
		return "", fmt.Errorf("%s: positions are kept in the current folder; give a name without a folder", shown)
	}
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return "", text.Errorf(name, 0, "this is not a saved position but a link or a folder; use another name")
	}
	return name, nil
}

func readPosition(path string) (position, error) {
	var saved position
	data, err := text.Read(path)
	if err != nil {
		return saved, err
	}
	switch err := json.Unmarshal([]byte(data), &saved); {
	case saved.Version > positionVersion:
		return saved, text.Errorf(path, 0, "this position was saved by a later awstest; upgrade to load it")
	case err != nil || saved.Version < 1:
		return saved, text.Errorf(path, 0, "this is not a position written by /save; check the name")
	}
	return saved, nil
}

func digest(play *engine.Playthrough) string {
	sum := sha256.New()
	for _, turn := range play.Transcript() {
		fmt.Fprint(sum, turn.Output, "\x00")
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

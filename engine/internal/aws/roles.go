package aws

import (
	"slices"
	"strings"

	"awstest/internal/machine"
)

// The words with which a player plainly asks to save or load the game.
//
//nolint:misspell // Some are Italian.
var (
	savingVerbs  = strings.Fields("save ramsave quicksave qsave salva registra memorizza")
	loadingVerbs = strings.Fields("load restore ramload quickload qload reload undo oops carica ricarica ripristina " +
		"annulla")
	gameNouns = strings.Fields("game position ram disk tape partita gioco posizione situazione disco nastro")
)

func (g *game) roleOf(r *rule) machine.Role {
	if (r.section == local || !r.testsOnlyWords()) && !g.asksToSaveOrLoad(r) {
		return machine.Ordinary
	}
	role := machine.Ordinary
	for _, a := range r.actions {
		switch a.op {
		case opExit, opQuit:
			return machine.Quitting
		case opGoto, opFind, opResetAll:
			return machine.Shortcut
		case opRestart:
			return machine.Housekeeping
		case opSave, opRAMSave, opLoad, opRAMLoad:
			// Play goes on from a save, or from a load that finds nothing, so what follows may matter more.
			role = machine.Housekeeping
		case opWait, opOkay:
			return role
		}
	}
	return role
}

// asksToSaveOrLoad tells `save` and `load game` from `load gun` and from a checkpoint that the game makes by itself.
func (g *game) asksToSaveOrLoad(r *rule) bool {
	saves, loads := r.does(opSave, opRAMSave), r.does(opLoad, opRAMLoad)
	if !saves && !loads {
		return false
	}
	asked := false
	for _, m := range r.meanings() {
		switch {
		case saves && g.spelledAs(m, savingVerbs), loads && g.spelledAs(m, loadingVerbs):
			asked = true
		case !g.spelledAs(m, gameNouns):
			return false
		}
	}
	return asked
}

func (g *game) spelledAs(m meaning, words []string) bool {
	return slices.ContainsFunc(g.spellings[m], func(word string) bool { return slices.Contains(words, word) })
}

// wordsFor returns every word that a rule asks for, and a phrase with one for each clause of its condition.
func (g *game) wordsFor(r *rule) (words []string, command string) {
	var phrase []string
	for _, p := range r.condition {
		before := len(words)
		for _, m := range p.meanings() {
			words = append(words, g.spellings[m]...)
		}
		if len(words) > before {
			phrase = append(phrase, words[before])
		}
	}
	return slices.Clip(words), strings.Join(phrase, " ")
}

package reports

import (
	"awstest/internal/findings"
	"awstest/internal/text"
)

// kindHelp says what each of the explorer's kinds of finding means, and how it is usually fixed.
var kindHelp = map[string]struct{ means, fix string }{
	findings.UnwinnableGame: {
		"No commands reach the goal.",
		"Check the goal. Then look at the first thing on the way to it that can never happen.",
	},
	findings.UnwinnableState: {
		"Play goes on, but the goal can no longer be reached.",
		"Refuse the command, let the player undo it, give another way to win, or end the game there.",
	},
	findings.DeadEnd: {
		"The player can neither leave the room nor end the game, except by quitting.",
		"Add a way out, or keep the player from entering without what it takes to leave.",
	},
	findings.ShortcutTrap: {
		"A word that works anywhere in the game can leave the player unable to win.",
		"Make the rule test where the player is and what they carry, or remove it.",
	},
	findings.GameFault: {
		"A turn that a player can reach breaks the game.",
		"Play the commands with awstest play, and type /why to see the rules that fire.",
	},
	findings.ProgramDiffers: {
		"The real program answers a command differently from awstest's interpreter.",
		"Compare the two replies to the last command, and rewrite the rule so that both agree.",
	},
	findings.UnreachableRoom: {"The player can never be in this room.", "Add a way in, or remove the room."},
	findings.DeadRule: {
		"The rule's condition never holds when it is tried.",
		"Look for an earlier rule that always answers first, a missing word, or a test that nothing satisfies.",
	},
	findings.UnreachableObject: {
		"The object is never in sight or in hand.", "Put it somewhere, or fix the rule that should bring it in.",
	},
	findings.UnreachableMessage: {"The message is never printed.", "Fix the rule that prints it, or remove it."},
	findings.AmbiguousGoal: {
		"The goal's text is printed in several unrelated places, so play may reach it without winning.",
		"Give the winning ending a message of its own, and name that with --win.",
	},
}

// sarifRuleOf describes a kind of finding. Lint's kinds belong to the formats, and their messages say what to do.
func sarifRuleOf(kind string) sarifRule {
	help, known := kindHelp[kind]
	if !known {
		help.means = "Reading the game, without playing it, showed a mistake of the kind " + kind + "."
		help.fix = "The message says what to change. The manual's page for the game's format explains each kind."
	}
	return sarifRule{
		ID:    kind,
		Short: sarifText(text.Capital(kindName(kind))),
		Full:  sarifText(help.means),
		Help:  sarifText(help.fix + " If it is meant, run awstest accept with the game and the finding's id."),
	}
}

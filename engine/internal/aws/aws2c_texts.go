package aws

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"awstest/internal/machine"
)

// textFlaw is a text that aws2c writes into a C string without the escapes that it needs.
type textFlaw struct {
	discrepancy
	line     int
	identity string
	// text is the one of the world that it is part of, or machine.NoText.
	text machine.TextID
}

// nameLine is the line of the header that names the game. The author, the date and the description follow it.
const nameLine = 8

// findTextFlaws must follow makeTexts, which numbers the texts.
func (g *game) findTextFlaws() {
	for i, s := range []string{g.name, g.author, g.date, g.about} {
		g.checkProse(textFlaw{line: nameLine + i, text: g.titleText}, "header ", i, s)
	}
	if g.hasAction(opSave, opLoad) && strings.Contains(g.name, `"`) {
		g.checkString(textFlaw{line: nameLine, identity: "saved name", text: machine.NoText}, g.name)
	}
	for i, r := range g.rooms {
		id := g.firstRoomText + machine.TextID(i)
		g.checkProse(textFlaw{line: r.line + 1, text: id}, "room ", r.number, r.description)
		g.checkTitle(textFlaw{line: r.line + 3, text: id}, &r)
	}
	for i, m := range g.messages {
		g.checkProse(textFlaw{line: m.line, text: machine.TextID(i)}, "message ", m.number, m.text)
	}
	for i, o := range g.objects {
		g.checkProse(textFlaw{line: o.line + 2, text: g.firstObjectText + machine.TextID(i)}, "object ", o.number, o.name)
	}
	for _, w := range g.words {
		if strings.ContainsAny(w.text, `"\`) && !strings.ContainsAny(w.text, " \t") &&
			!g.options.hashedWords && !g.options.packedWords {
			g.checkString(textFlaw{line: w.line, identity: "word " + w.text, text: machine.NoText}, w.text)
		}
	}
	for _, flaw := range g.textFlaws {
		if !flaw.refused && flaw.text != machine.NoText {
			if g.misprinted == nil {
				g.misprinted = map[machine.TextID][]textFlaw{}
			}
			g.misprinted[flaw.text] = append(g.misprinted[flaw.text], flaw)
		}
	}
}

func (g *game) addTextFlaw(at textFlaw, d discrepancy) {
	// With -k the title is compiled, but not printed.
	if d.refused || at.text != g.titleText || !g.options.noClock {
		at.discrepancy = d
		g.textFlaws = append(g.textFlaws, at)
	}
}

func (g *game) checkTitle(at textFlaw, r *room) {
	if g.options.compressed {
		g.checkProse(at, "title ", r.number, r.title)
		return
	}
	at.identity = fmt.Sprint("title ", r.number)
	if strings.Contains(r.title, "\n") {
		lineBreak := at
		lineBreak.identity += " ^M"
		g.addTextFlaw(lineBreak, discrepancy{how: "aws2c prints ^M in a title as it is", fix: "remove it"})
	}
	g.checkString(at, r.title)
}

var escapeProse = strings.NewReplacer(`"`, `\"`, "\n", `\n`)

// checkProse checks a text in which aws2c escapes quotes and line breaks, but not backslashes.
func (g *game) checkProse(at textFlaw, owner string, number int, prose string) {
	if !strings.Contains(prose, `\`) {
		return
	}
	at.identity = fmt.Sprint(owner, number)
	if !g.options.compressed {
		g.checkString(at, escapeProse.Replace(prose))
	} else if strings.Contains(prose, `\n`) {
		g.addTextFlaw(at, discrepancy{how: `the shipped game prints \n as a line break`, fix: "write ^M"})
	}
}

// cString matches what C takes between two quotes. Two more quotes side by side only join two strings.
var cString = regexp.MustCompile(`^([^"\\]|"\s*"|\\[^xuU]|\\x[[:xdigit:]]|\\u[[:xdigit:]]{4}|\\U[[:xdigit:]]{8})*$`)

// checkString checks a text as it stands between the quotes of a C string.
func (g *game) checkString(at textFlaw, literal string) {
	if !strings.ContainsAny(literal, `"\`) {
		return
	}
	culprit, fix := "a backslash", "write / instead"
	if !strings.Contains(literal, `\`) {
		culprit, fix = "a double quote", "write ' instead"
	}
	refused, result := false, "is not printed as it is"
	if !cString.MatchString(literal) {
		refused, result = true, "stops the build"
	}
	how := fmt.Sprintf("aws2c copies this text into C, where %s %s", culprit, result)
	g.addTextFlaw(at, discrepancy{refused: refused, how: how, fix: fix})
}

// findLayoutDifferences notes what aws2c's options change in the text that the engine prints by itself.
func (g *game) findLayoutDifferences() {
	g.hidesExits = g.options.sixDirections && slices.ContainsFunc(g.rooms, func(r room) bool {
		return len(g.hiddenExits(&r)) > 0
	})
}

func (g *game) hasText(message int) bool {
	i, defined := g.messageIndex.find(message)
	return defined && strings.TrimSpace(g.messages[i].text) != ""
}

// hiddenExits returns the directions, counted from 0, that -d takes out of a room's list of exits.
// One whose name is empty shows only if it is the reason that there is a list.
func (g *game) hiddenExits(r *room) (hidden []int) {
	hasList := slices.ContainsFunc(r.exits[:basicDirections], func(to int) bool { return to != 0 })
	for d := basicDirections; d < directions && g.options.sixDirections; d++ {
		if r.exits[d] != 0 && (g.hasText(messageExits+1+d) || !hasList && g.hasText(messageExits)) {
			hidden = append(hidden, d)
		}
	}
	return hidden
}

// printsDifferently reports whether the compiled game may differ on a turn only by what it prints.
func (g *game) printsDifferently() bool { return g.hidesExits || g.misprinted != nil }

package aws

import (
	"strconv"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

func (f *file) at(line int) machine.Source { return machine.Source{File: f.path, Line: line} }

func (g *game) makeWorld() {
	w := &g.world
	w.Format, w.Title, w.Prompt, w.First = "AWS", text.Fold(g.name), "> ", int32(g.start)
	w.Sources = map[string]string{g.path: g.source}
	for i, r := range g.rooms {
		if g.roomIndex.index(r.number) != i {
			continue
		}
		made := machine.Room{
			Number: int32(r.number), Title: text.Fold(r.title), Description: r.description, Source: g.at(r.line),
		}
		for d, to := range r.exits {
			if to != 0 {
				made.Exits = append(made.Exits, machine.Passage{Direction: directionNames[d], To: int32(to)})
			}
		}
		w.Rooms = append(w.Rooms, made)
	}
	for _, o := range g.objects {
		w.Objects = append(w.Objects,
			machine.Object{ID: strconv.Itoa(o.number), Name: text.Fold(o.name), Source: g.at(o.line)})
	}
	g.makeTexts()
	w.Assumptions = g.compilerAssumptions()
	for _, r := range g.rules {
		r.role = g.roleOf(r)
		made := machine.Rule{
			Source: g.at(r.line), Text: r.text, Spelled: g.spelled(r), Comment: text.Fold(r.comment),
			Role: r.role, Local: r.section == local, Room: int32(r.room), Differs: r.describe(onFiring),
			Ends: r.does(opExit, opQuit, opRestart), Prints: g.printedBy(r),
		}
		if made.Role != machine.Ordinary {
			made.Words, made.Command = g.wordsFor(r)
		}
		w.Rules = append(w.Rules, made)
	}
}

// printedBy returns the messages that a rule prints by their numbers.
func (g *game) printedBy(r *rule) (texts []machine.TextID) {
	for _, a := range r.actions {
		if (a.op == opMessage || a.op == opMessageNoLF) && a.args[0].isNumber() && !a.echoesNoun() {
			if i, defined := g.messageIndex.find(a.args[0].number); defined {
				texts = append(texts, machine.TextID(i))
			}
		}
		if a.endsPass() {
			break
		}
	}
	return texts
}

func (g *game) makeTexts() {
	w := &g.world
	for _, m := range g.messages {
		kind := machine.Message
		switch n := m.number; {
		case n == messagePrompt || n == messageWorn || messageExits <= n && n <= messageEmptyHanded:
			kind = machine.Layout
		case messageOkay <= n && n <= lastStockMessage:
			kind = machine.Stock
		}
		w.Texts = append(w.Texts,
			machine.Text{ID: strconv.Itoa(m.number), Kind: kind, Content: m.text, Source: g.at(m.line)})
	}
	g.firstRoomText = machine.TextID(len(w.Texts))
	for _, r := range g.rooms {
		w.AddText(machine.Description, r.title+"  "+r.description, g.at(r.line))
	}
	g.firstObjectText = machine.TextID(len(w.Texts))
	for _, o := range g.objects {
		w.AddText(machine.Layout, o.name, g.at(o.line))
	}
	title := strings.Join([]string{g.name, g.author, g.date, g.about, "", "AWS " + g.version}, "\n")
	g.titleText = w.AddText(machine.Stock, title, g.at(1))
}

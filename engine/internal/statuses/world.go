package statuses

import (
	"cmp"
	"fmt"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

var (
	banner = strings.Repeat("=", 47) + "\n"
	ruler  = strings.Repeat("~ ", 31) + "~\n"
	stars  = strings.Repeat("* ", 19) + "*\n"
)

// stockTexts are the engine's own texts that could be a goal.
type stockTexts struct{ title, beforeFinale, afterFinale, quitting machine.TextID }

func (g *game) describeWorld() {
	g.world = machine.World{
		Format: "status-based", Title: text.Fold(g.title), Prompt: "> ", Idle: g.offers[0].phrase,
		First: int32(g.player.home.number), Sources: g.sources,
	}
	g.addTurnVariables()
	g.addEntityVariables()
	g.addTexts()
	g.addFragments()
	g.addRooms()
	g.addObjects()
	g.addRules()
	g.addMetaRules()
}

func (g *game) addText(t machine.Text, shown string) machine.TextID {
	g.world.Texts, g.shown = append(g.world.Texts, t), append(g.shown, shown)
	return machine.TextID(len(g.shown) - 1)
}

// addLine registers a line once, however many statuses share it. No line has the id 0, which is the title's.
func (g *game) addLine(l *line, k machine.TextKind) {
	if l != nil && l.id == 0 {
		l.id = g.addText(machine.Text{Kind: k, Content: l.text, Source: l.at}, l.text+"\n")
	}
}

func (g *game) addTexts() {
	stock := func(shown string) machine.TextID {
		return g.addText(machine.Text{Kind: machine.Stock, Content: shown, Source: g.at}, shown)
	}
	g.stock.title = stock(banner + g.title + "\n ( " + strings.ToLower(g.subtitle) + " )\n" + banner + "\n")
	g.stock.beforeFinale = stock(ruler + "\nIt seems your story has come to an end.\n" +
		"Maybe its not The End, and maybe its not the end we thought for you from the start, " +
		"but it is an ending anyway...\n\n")
	g.stock.afterFinale = stock(stars + "\nT H E    E N D\n\n" + stars + "\n")
	g.stock.quitting = stock("Quitting...\n")
	for _, p := range g.namedTexts {
		var pages strings.Builder
		for _, chunk := range p.chunks {
			pages.WriteString(chunk + "\n\n")
		}
		p.id = g.addText(machine.Text{
			ID: text.Fold(p.name.text), Content: strings.TrimSpace(pages.String()), Source: p.name.at,
		}, pages.String())
	}
	g.firstView = machine.TextID(len(g.shown))
	for _, e := range g.entities() {
		for _, st := range e.statuses {
			g.addLine(st.brief, machine.Description)
			if e.kind == location {
				g.addLine(st.description, machine.Description)
			}
		}
	}
	g.lastView = machine.TextID(len(g.shown) - 1)
	for _, e := range g.entities() {
		for _, st := range e.statuses {
			g.addLine(st.description, machine.Description)
		}
	}
}

func (g *game) addRooms() {
	for _, e := range g.locations {
		if !e.enterable {
			continue
		}
		first := e.statuses[0]
		room := machine.Room{
			Number: int32(e.number), Name: e.name.text, Title: cmp.Or(first.noun, e.name.text),
			Description: first.description.text, Source: e.name.at,
		}
		for _, x := range first.exits {
			room.Exits = append(room.Exits, machine.Passage{Direction: x.direction, To: int32(x.to.number)})
		}
		g.world.Rooms = append(g.world.Rooms, room)
	}
}

// addObjects names each object by all its nouns, so that a step can use any of them.
func (g *game) addObjects() {
	for _, entities := range [][]*entity{g.things, g.characters} {
		for _, e := range entities {
			if e != g.player {
				g.objects = append(g.objects, e)
				g.world.Objects = append(g.world.Objects,
					machine.Object{ID: e.name.text, Name: strings.Join(e.nouns(), " / "), Source: e.name.at})
			}
		}
	}
}

func (g *game) addRule(r machine.Rule) machine.RuleID {
	r.Comment = g.comments[r.Source]
	return g.world.AddRule(r)
}

// clauseRule returns the rule for a clause that is listed under a status.
func clauseRule(st *status, key string, clause scalar) machine.Rule {
	r := machine.Rule{Source: clause.at, Text: key + text.Fold(clause.text)}
	r.Spelled = fmt.Sprintf("while %s is %s, %s", text.Quote(st.owner.name.text), text.Clip(st.name.text, 60), r.Text)
	if st.owner.kind == location {
		r.Local, r.Room = true, int32(st.owner.number)
	}
	return r
}

func (g *game) addRules() {
	for _, e := range g.locations {
		for _, st := range e.statuses {
			for _, x := range st.exits {
				r := clauseRule(st, x.direction+": ", x.clause)
				r.Builtin = true
				x.rule = g.addRule(r)
			}
		}
	}
	for _, p := range g.possibilities {
		g.addLine(p.text, machine.Message)
		p.rule = g.addRule(clauseRule(p.status, p.key+": ", p.clause))
	}
	for _, a := range g.actions {
		rule := clauseRule(a.status, "action: ", a.head)
		rule.Ends = a.finale.namedText != nil
		a.rule = g.addRule(rule)
		for _, e := range a.effects {
			g.addLine(e.text, machine.Message)
			e.rule = machine.NoRule
			if e.clause.present() {
				e.rule = g.addRule(clauseRule(a.status, "", e.clause))
			}
		}
	}
	for _, e := range g.things {
		handling := func(verb string) machine.RuleID {
			written := verb + " " + e.word.text
			return g.addRule(machine.Rule{Source: e.name.at, Text: written, Spelled: written, Builtin: true})
		}
		e.takeRule, e.dropRule = handling("take"), handling("drop")
	}
}

// addMetaRules gives a rule to each command that leaves the story.
func (g *game) addMetaRules() {
	g.metaRules = map[*word]machine.RuleID{}
	for _, o := range g.offers[1:] {
		if o.sentence != metaCommand || o.verb.text == "inventory" {
			continue
		}
		r := machine.Rule{
			Source: o.verb.at, Text: o.verb.text, Spelled: o.verb.text, Role: machine.Housekeeping, Command: o.phrase,
			Builtin: true,
		}
		if o.verb.text == "quit" {
			r.Role = machine.Quitting
		}
		for _, s := range g.spellings(o.verb) {
			r.Words = append(r.Words, strings.ToLower(s))
		}
		g.metaRules[o.verb] = g.addRule(r)
	}
}

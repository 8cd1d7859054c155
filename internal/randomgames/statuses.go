package randomgames

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Statuses returns a status-based story of three locations, three things and two characters.
func Statuses(r *rand.Rand) Game {
	s := &statusStory{chooser: chooser{r}, needy: r.IntN(2) == 0}
	s.rod = s.oneOf("iron rod", "iron rod", "gem", "yard")
	s.harm = s.oneOf("( hero ) initial => pit", "( gem ) initial => imp.inventory")
	game := Game{
		Main: ".", TrapLine: "smash lever",
		Goal: s.oneOf("message:victory", "message:victory", "text:You are victorious.", "room:attic",
			"text:The yard is changed."),
		Files: map[string]string{
			"story.yml":      statusHead,
			"texts.yml":      statusTexts,
			"verbs.yml":      s.words(),
			"locations.yml":  s.locations(),
			"characters.yml": s.characters(),
			"things.yml":     s.things(),
		},
		// Which story a saved game belongs to is the same in every state.
		Horizons: map[string]int{"story": 0},
	}
	if s.oneIn(25) {
		game.Goal = "text:You take the gem"
	}
	game.Lines = s.lines(game.Files["things.yml"])

	things := game.Files["things.yml"]
	trapped := strings.Replace(things, "actions: [", "actions: ["+s.harmful("smash")+", ", 1)
	game.Trapped = game.variant(map[string]string{"things.yml": trapped})
	game.Broken = game.variant(map[string]string{
		"things.yml": strings.Replace(things, s.win, statusVictory("hit . ( with ) ( relic ) initial"), 1) +
			statusRelic,
		"locations.yml": strings.ReplaceAll(game.Files["locations.yml"], "victory", "defeat"),
	})
	game.Broken.Goal = "message:victory"
	return game
}

const statusHead = `story: {artifactId: random, version: 1, saveVersion: 1, title: Random, subtitle: Story, intro: start}
`

// statusRelic is a thing that nothing makes visible.
const statusRelic = `  - {name: relic, word: {text: relic}, location: hall, visible: false,
     statuses: [{status: initial, description: It is lost.}]}
`

const statusPit = `  - {name: pit, word: {text: pit}, statuses: [{status: initial, description: There is no way out.}]}
`

const statusTexts = `texts:
  - {name: start, chunks: [It begins.]}
  - {name: aside, chunks: [A thought strikes you.]}
  - {name: defeat, chunks: [You are defeated.]}
  - {name: victory, chunks: [You are victorious.]}
`

var (
	statusLocations = []string{"hall", "yard", "attic"}
	statusThings    = []string{"lever", "gem", "rod"}
)

// statusStory writes a story in which every entity has the statuses initial and changed.
type statusStory struct {
	chooser
	// needy says that winning takes a changed lever.
	needy bool
	said  int
	// rod is the word for the rod, win the action that wins, and harm a consequence that may strand a player.
	rod, win, harm string
}

func statusVictory(head string) string { return "{action: " + head + ", finale: victory}" }

func (s *statusStory) harmful(verb string) string {
	return "{action: " + verb + " ., consequences: [" + s.harm + "]}"
}

// lines has every verb with the name of every thing and of the imp, and `hit` with every pair that an action can want.
func (s *statusStory) lines(things string) []string {
	names := []string{"lever", "gem", "imp", s.rod}
	for _, thing := range statusThings {
		if strings.Contains(things, "odd "+thing) {
			names = append(names, "odd "+thing)
		}
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	tools := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return strings.Contains(name, "lever") })
	return slices.Concat(
		phrases([]string{"", "go", "fly"}, []string{"north", "south"}),
		phrases([]string{"examine", "take", "drop", "push"}, names),
		phrases(phrases([]string{"hit"}, names), phrases([]string{"with"}, tools)),
		[]string{"spoil lever", "smash lever", "spoil odd lever", "smash odd lever", "examine yard", "up"},
		[]string{"look", "inventory", "save", "load", "restart", "quit", "xyzzy", "with"})
}

func (s *statusStory) remark() string {
	s.said++
	return s.sometimes(2, fmt.Sprintf(" ( Remark %d. )", s.said))
}

func (s *statusStory) status() string { return s.oneOf("initial", "initial", "changed") }

func (s *statusStory) words() string {
	return `words:
  prepositions: [{text: with}]
  directions: [{text: north}, {text: south}, {text: up}]
  directionActions: [{text: go}, {text: fly}]
  oneActions: [{text: examine}, {text: take` + s.sometimes(2, ", complement: location") + `},
    {text: drop, complement: inventory}, {text: push}, {text: spoil}, {text: smash}]
  twoActions: [{text: hit` + s.sometimes(2, ", supplement: inventory") + `}]
  commands: [{text: quit}, {text: restart}` + s.sometimes(2, ", {text: look}") +
		s.sometimes(3, ", {text: inventory}, {text: save}, {text: load}") + "]\n"
}

// entity writes a list item, with more keys for each status.
func (s *statusStory) entity(name, word, keys string, more func(status string) string) string {
	out := fmt.Sprintf("  - {name: %s, word: {text: %s}%s, statuses: [\n", name, word, keys)
	for _, status := range []string{"initial", "changed"} {
		out += fmt.Sprintf("      {status: %s, description: The %s is %s.%s},\n", status, name, status, more(status))
	}
	return out + "    ]}\n"
}

func (s *statusStory) possibilities() string {
	verb := s.oneOf("push", "hit", "take", "drop", "fly", "north")
	rule := s.oneOf("possible", "impossible") + ": " + verb + s.remark() + s.sometimes(4, " !important")
	return s.sometimes(3, ", possibilities: [{"+rule+"}]")
}

func (s *statusStory) locations() string {
	out := "locations:\n"
	for i, name := range statusLocations {
		out += s.entity(name, name, "", func(status string) string {
			var exits []string
			if i < 2 && (status == "changed" || s.IntN(6) > i) {
				exits = append(exits, "north: "+statusLocations[i+1]+s.sometimes(4, " ( fly )"))
			}
			if i > 0 && s.IntN(4) > 0 {
				exits = append(exits, "south: "+statusLocations[i-1])
			}
			keys := ", directions: {" + strings.Join(exits, ", ") + "}" + s.possibilities()
			keys += s.sometimes(5, ", transition: aside")
			if status == "changed" {
				keys += s.sometimes(8, ", finale: "+s.oneOf("victory", "defeat"))
			}
			return keys
		})
	}
	if strings.Contains(s.harm, "pit") {
		out += statusPit
	}
	return out
}

func (s *statusStory) characters() string {
	hero := s.entity("hero", "hero", ", main: true, startLocation: hall", func(status string) string {
		if status == "changed" {
			return s.possibilities() + s.sometimes(4, ", finale: defeat")
		}
		return s.possibilities()
	})
	imp := s.entity("imp", "imp", ", startLocation: "+s.oneOf(statusLocations...), func(status string) string {
		return ", brief: It looks " + status + "., actions: [" + s.sometimes(2, s.action()) + "]"
	})
	return "characters:\n" + hero + imp
}

func (s *statusStory) things() string {
	out := "things:\n"
	for i, name := range statusThings {
		word, keys := name, ", location: "+s.oneOf("hall", "hall", "yard", "attic")
		if i > 0 {
			keys += ", takeable: true" + s.sometimes(2, ", droppable: false") + s.sometimes(5, ", visible: false")
		}
		if name == "rod" {
			word = s.rod
		}
		out += s.entity(name, word, keys, func(status string) string {
			actions, renamed := s.sometimes(2, s.action()), ""
			if name == "lever" {
				actions = s.action() + s.leverActions(status)
			}
			if status == "changed" {
				renamed = s.sometimes(4, ", word: {text: odd "+name+"}")
			}
			return renamed + s.possibilities() + ", actions: [" + actions + "]"
		})
	}
	return out
}

func (s *statusStory) leverActions(status string) string {
	spoil := s.sometimes(2, ", "+s.harmful("spoil"))
	switch {
	case s.needy == (status == "changed"):
		s.win = statusVictory(s.oneOf("examine .", "hit . ( with ) ( gem ) initial",
			"hit . ( with ) ( rod ) "+s.status()))
		return spoil + ", " + s.win
	case s.needy:
		return spoil + ", {action: push ., consequences: [. -> changed]}"
	}
	return spoil
}

func (s *statusStory) action() string {
	head := s.oneOf("push", "push", "push", "examine", "take", "drop") + " ."
	if s.IntN(3) == 0 {
		head = "hit . ( with ) ( " + s.oneOf("gem", "rod", "imp") + " ) " + s.status()
	}
	keys := s.sometimes(6, ", transition: aside")
	if s.IntN(4) == 0 {
		return "{action: " + head + s.remark() + keys + "}"
	}
	effects := s.effect()
	for s.IntN(2) == 0 {
		effects += ", " + s.effect()
	}
	return "{action: " + head + ", consequences: [" + effects + "]" + keys + "}"
}

func (s *statusStory) effect() string {
	next := " -> " + s.oneOf("changed", "changed", "initial")
	switch s.IntN(7) {
	case 0, 1:
		return "." + next + s.remark()
	case 2, 3:
		return "( " + s.oneOf(statusLocations...) + " ) " + s.status() + next + s.remark()
	case 4:
		change := s.oneOf(next, " => "+s.oneOf(statusLocations...))
		return "( " + s.oneOf("hero", "imp") + " ) " + s.status() + change + s.remark()
	}
	change := s.oneOf(next, " -> visible", " -> invisible", " => hero.inventory", " => imp.inventory", " => yard")
	return "( " + s.oneOf("gem", "rod") + " ) " + s.status() + change + s.remark()
}

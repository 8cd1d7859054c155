package randomgames

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Statuses returns a status-based story of three locations, three things and two characters.
func Statuses(r *rand.Rand) Game {
	s := &statusStory{r: r, needy: r.IntN(2) == 0}
	return Game{
		Main: ".",
		Goal: s.pick("message:victory", "message:victory", "text:You are victorious.", "room:attic", "text:The yard is changed."),
		Files: map[string]string{
			"story.yml":      "story: {artifactId: random, version: 1, saveVersion: 1, title: Random, subtitle: Story, intro: start}\n",
			"texts.yml":      statusTexts,
			"verbs.yml":      s.words(),
			"locations.yml":  s.locations(),
			"characters.yml": s.characters(),
			"things.yml":     s.things(),
		},
	}
}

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
	r *rand.Rand
	// needy says that winning takes a changed lever.
	needy bool
	said  int
}

func (s *statusStory) pick(choices ...string) string { return choices[s.r.IntN(len(choices))] }

// sometimes returns a text one time in n, and otherwise nothing.
func (s *statusStory) sometimes(n int, text string) string {
	if s.r.IntN(n) == 0 {
		return text
	}
	return ""
}

func (s *statusStory) remark() string {
	s.said++
	return s.sometimes(2, fmt.Sprintf(" ( Remark %d. )", s.said))
}

func (s *statusStory) status() string { return s.pick("initial", "initial", "changed") }

func (s *statusStory) words() string {
	return `words:
  prepositions: [{text: with}]
  directions: [{text: north}, {text: south}, {text: up}]
  directionActions: [{text: go}, {text: fly}]
  oneActions: [{text: examine}, {text: take` + s.sometimes(2, ", complement: location") + `}, {text: drop, complement: inventory}, {text: push}]
  twoActions: [{text: hit` + s.sometimes(2, ", supplement: inventory") + `}]
  commands: [{text: quit}, {text: restart}` + s.sometimes(2, ", {text: look}") + "]\n"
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
	rule := s.pick("possible", "impossible") + ": " + s.pick("push", "hit", "take", "drop", "fly", "north") + s.remark() + s.sometimes(4, " !important")
	return s.sometimes(3, ", possibilities: [{"+rule+"}]")
}

func (s *statusStory) locations() string {
	out := "locations:\n"
	for i, name := range statusLocations {
		out += s.entity(name, name, "", func(status string) string {
			var exits []string
			if i < 2 && (status == "changed" || s.r.IntN(6) > i) {
				exits = append(exits, "north: "+statusLocations[i+1]+s.sometimes(4, " ( fly )"))
			}
			if i > 0 && s.r.IntN(4) > 0 {
				exits = append(exits, "south: "+statusLocations[i-1])
			}
			keys := ", directions: {" + strings.Join(exits, ", ") + "}" + s.possibilities() + s.sometimes(5, ", transition: aside")
			if status == "changed" {
				keys += s.sometimes(8, ", finale: "+s.pick("victory", "defeat"))
			}
			return keys
		})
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
	imp := s.entity("imp", "imp", ", startLocation: "+s.pick(statusLocations...), func(status string) string {
		return ", brief: It looks " + status + "., actions: [" + s.sometimes(2, s.action()) + "]"
	})
	return "characters:\n" + hero + imp
}

func (s *statusStory) things() string {
	out := "things:\n"
	for i, name := range statusThings {
		word, keys := name, ", location: "+s.pick("hall", "hall", "yard", "attic")
		if i > 0 {
			keys += ", takeable: true" + s.sometimes(4, ", droppable: false") + s.sometimes(5, ", visible: false")
		}
		if name == "rod" {
			word = s.pick("iron rod", "iron rod", "gem", "yard")
		}
		out += s.entity(name, word, keys, func(status string) string {
			actions := s.action()
			if name == "lever" && s.needy == (status == "changed") {
				actions += ", {action: " + s.pick("examine .", "hit . ( with ) ( gem ) initial", "hit . ( with ) ( rod ) "+s.status()) + ", finale: victory}"
			} else if name == "lever" && s.needy {
				actions += ", {action: push ., consequences: [. -> changed]}"
			}
			if status == "changed" {
				return s.sometimes(4, ", word: {text: odd "+name+"}") + s.possibilities() + ", actions: [" + actions + "]"
			}
			return s.possibilities() + ", actions: [" + actions + "]"
		})
	}
	return out
}

func (s *statusStory) action() string {
	head := s.pick("push", "push", "push", "examine", "take", "drop") + " ."
	if s.r.IntN(3) == 0 {
		head = "hit . ( with ) ( " + s.pick("gem", "rod", "imp") + " ) " + s.status()
	}
	keys := s.sometimes(6, ", transition: aside")
	if s.r.IntN(4) == 0 {
		return "{action: " + head + s.remark() + keys + "}"
	}
	effects := s.effect()
	for s.r.IntN(2) == 0 {
		effects += ", " + s.effect()
	}
	return "{action: " + head + ", consequences: [" + effects + "]" + keys + "}"
}

func (s *statusStory) effect() string {
	next := " -> " + s.pick("changed", "changed", "initial")
	switch s.r.IntN(7) {
	case 0, 1:
		return "." + next + s.remark()
	case 2, 3:
		return "( " + s.pick(statusLocations...) + " ) " + s.status() + next + s.remark()
	case 4:
		return "( " + s.pick("hero", "imp") + " ) " + s.status() + s.pick(next, " => "+s.pick(statusLocations...)) + s.remark()
	}
	change := s.pick(next, " -> visible", " -> invisible", " => hero.inventory", " => imp.inventory", " => yard")
	return "( " + s.pick("gem", "rod") + " ) " + s.status() + change + s.remark()
}

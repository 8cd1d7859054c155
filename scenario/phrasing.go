package scenario

import (
	"regexp"
	"strings"
	"sync"

	"awstest/scenario/internal/steptext"
)

// stepRole says where in a scenario a step may stand, and what it needs.
type stepRole int

const (
	// playsGame is the role of most steps: they type or look, and so start the game.
	playsGame stepRole = iota
	// takesBlock also has a doc string or table, and needsGoal also needs to know what winning is.
	takesBlock
	needsGoal
	// namesGame and arranges come before the game starts.
	namesGame
	arranges
	// namesGoal and adjusts can come at any time.
	namesGoal
	adjusts
)

func (r stepRole) plays() bool { return r <= needsGoal }

// definition is a step that features can use.
type definition struct {
	// english and italian are wordings with a sample of each value: `I wait {number 3} turns|turn`.
	// Of words joined by |, any will do, and the first is the one shown.
	english, italian string
	meaning          string
	role             stepRole
	perform          action
}

// namesFile reports whether the step's first value is a walkthrough or a transcript, as its sample shows.
func (d *definition) namesFile() bool {
	first, _, _ := strings.Cut(d.english, "}")
	return strings.HasSuffix(first, `.txt"`)
}

// action carries a step out. It returns a *failure if the game is at fault, and any other error if the feature is.
type action func(p *player, args []string) error

// stepGroup is steps that are listed together.
type stepGroup struct {
	title            string
	english, italian string // the keyword
	definitions      []definition
}

// valueKinds holds the pattern of each kind of value.
var valueKinds = map[string]string{
	"text":    steptext.QuotedText,
	"object":  steptext.QuotedText + `|` + steptext.ObjectByID,
	"id":      steptext.QuotedText + `|[^\s"“”]+`,
	"value":   steptext.QuotedText + `|[-+]?\d+`,
	"number":  `[-+]?\d+`,
	"numbers": `-?\d+(?:(?:\s*,\s*|\s+)-?\d+)*`,
}

const space = steptext.Space

var wordingPart = regexp.MustCompile(`\{(\w+) ([^}]*)\}|\S+`)

// phrasing is a definition in one language, compiled into a regular expression.
type phrasing struct {
	definition *definition
	pattern    *regexp.Regexp
	example    string
	skeleton   []rune // the example without its values, for suggestions
	italian    bool
}

// phrasings is built on first use, so that commands which run no features do not pay for it.
var phrasings = sync.OnceValue(func() []phrasing {
	var all []phrasing
	for _, g := range stepGroups {
		for i := range g.definitions {
			d := &g.definitions[i]
			all = append(all, newPhrasing(d, d.english, false), newPhrasing(d, d.italian, true))
		}
	}
	return all
})

func newPhrasing(d *definition, wording string, italian bool) phrasing {
	opening := ""
	if italian {
		// Italian joins "Dato" to a clause with "che".
		opening = `(?:che` + space + `)?`
	}
	return phrasing{d, pattern(opening, wording), example(wording), skeleton(example(wording)), italian}
}

func pattern(opening, wording string) *regexp.Regexp {
	lenient := strings.NewReplacer("'", `['’]`, "è", `(?:è|é|e['’])`, "ò", `(?:ò|o['’])`, "ù", `(?:ù|u['’])`)
	var parts []string
	for _, part := range wordingPart.FindAllStringSubmatch(wording, -1) {
		if kind := part[1]; kind != "" {
			parts = append(parts, "("+valueKinds[kind]+")")
		} else {
			parts = append(parts, "(?:"+lenient.Replace(part[0])+")")
		}
	}
	return regexp.MustCompile(`(?is)^` + opening + strings.Join(parts, space) + `$`)
}

func example(wording string) string {
	var words []string
	for _, part := range wordingPart.FindAllStringSubmatch(wording, -1) {
		word := part[2]
		if part[1] == "" {
			word, _, _ = strings.Cut(part[0], "|")
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// match returns the first definition that fits a step, as godog will, and the step's values.
func match(step string) (*definition, []string) {
	for _, p := range phrasings() {
		if found := p.pattern.FindStringSubmatch(step); found != nil {
			return p.definition, found[1:]
		}
	}
	return nil, nil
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
func Steps() []StepHelp {
	var list []StepHelp
	for _, g := range stepGroups {
		for _, d := range g.definitions {
			list = append(list, StepHelp{
				Group: g.title, Meaning: d.meaning,
				Example: g.english + " " + example(d.english), Italian: g.italian + " " + example(d.italian),
			})
		}
	}
	return list
}

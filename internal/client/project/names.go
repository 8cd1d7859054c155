package project

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"awstest/engine"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// resolveNames checks that each name stands for a variable of the game, and spells that variable as steps do.
func (g *Game) resolveNames(world *machine.World) error {
	var problems text.Problems
	for _, name := range slices.Sorted(maps.Keys(g.Names)) {
		noun, key, _ := strings.Cut(text.Fold(g.Names[name]), " ")
		v, err := world.FindVariable(strings.ToLower(noun), strings.Trim(key, `"`))
		if err != nil {
			problems.Add(text.Errorf(g.File, g.nameLines[name], "%s stands for %s, which this game does not have; %s",
				text.Quote(name), text.Quote(g.Names[name]), adviceOnNames(world)))
			continue
		}
		if g.variableNames == nil {
			g.variableNames = map[string]string{}
		}
		variable := &world.Variables[v]
		g.Names[name], g.variableNames[name] = variable.Noun+" "+variable.Key, variable.Name
	}
	return problems.Err()
}

// adviceOnNames gives an example of each sort of variable that a game has.
func adviceOnNames(world *machine.World) string {
	var nouns, examples []string
	for _, variable := range world.Variables {
		if variable.Noun != "" && !slices.Contains(nouns, variable.Noun) {
			nouns, examples = append(nouns, variable.Noun), append(examples, variable.Noun+" "+variable.Key)
		}
	}
	if len(examples) == 0 {
		return "it has nothing that can be named, so remove the name"
	}
	return "write it like " + strings.Join(examples, " or ")
}

// WithNames returns a sentence in which each marker, counter or variable that the file names also has that name:
// `counter 123` becomes `"score" (counter 123)`. Doing it again changes nothing.
func (g *Game) WithNames(sentence string) string {
	for _, name := range slices.Sorted(maps.Keys(g.Names)) {
		sentence = withName(sentence, cmp.Or(g.variableNames[name], g.Names[name]), name)
	}
	return sentence
}

func withName(sentence, mention, name string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(sentence, mention)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		previous, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		alreadyNamed := strings.HasSuffix(before, `" (`) && next == ')'
		if inWord(previous) || inWord(next) || alreadyNamed {
			out.WriteString(mention)
		} else {
			out.WriteString(`"` + name + `" (` + mention + `)`)
		}
		sentence = after
	}
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }

// addNames puts the author's names into the sentences of a finding.
func (g *Game) addNames(f *engine.Finding) {
	f.Message = g.WithNames(f.Message)
	f.Related = slices.Clone(f.Related) // Copies of the finding share the list.
	for i := range f.Related {
		f.Related[i].Message = g.WithNames(f.Related[i].Message)
	}
}

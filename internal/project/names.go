package project

import "regexp"

// WithNames returns a sentence in which each marker, counter or variable that the file names also has that name.
func (g *Game) WithNames(sentence string) string {
	for name, variable := range g.Names {
		mention := regexp.MustCompile(`\b` + regexp.QuoteMeta(variable) + `\b`)
		sentence = mention.ReplaceAllLiteralString(sentence, `"`+name+`" (`+variable+`)`)
	}
	return sentence
}

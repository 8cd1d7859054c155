package program

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"unicode"
)

// arguments splits the command, and finds its program. A backslash is an ordinary character, as in a Windows path.
func (o Options) arguments() ([]string, error) {
	var arguments []string
	var word strings.Builder
	var quote rune
	inWord := false
	for _, r := range o.Command + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote != 0:
			word.WriteRune(r)
		case r == '"' || r == '\'':
			quote, inWord = r, true
		case strings.ContainsRune("|<>&;", r):
			return nil, fmt.Errorf("the command has %q, but no shell runs it; put that in quotes, or write a script", r)
		case !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			arguments, inWord = append(arguments, word.String()), false
			word.Reset()
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("the command has a %c that is never closed; close it", quote)
	}
	if len(arguments) == 0 {
		return nil, errors.New("the command is empty; name a program, such as ./game")
	}
	path, err := exec.LookPath(arguments[0])
	if err != nil {
		return nil, fmt.Errorf("%s is not a program that can be run; check its name and its permissions, "+
			"and write ./ before one in the current folder", arguments[0])
	}
	arguments[0] = path
	return arguments, nil
}

package scenario

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"awstest/engine"
	"awstest/internal/machine"
	"awstest/internal/text"
	"awstest/scenario/internal/steptext"
)

// This file holds the steps about markers, counters and other variables. Each is made from a noun, which
// the format gives to its variables. With no noun, the step names the variable in quotes.

// byName is the noun of a step that gives a name from the project file, or a noun and key together: "counter 123".
const byName = ""

// variable returns the variable that a step's value names.
func (p *player) variable(noun, argument string) (*machine.Variable, error) {
	world, names := p.world(), p.game.settings.Names
	v, err := steptext.LookUp(argument, func(key string) (machine.Var, error) {
		meaning, named := lookUpName(names, key)
		givenNoun, givenKey, _ := strings.Cut(cmp.Or(meaning, key), " ")
		hasNoun := func(v machine.Variable) bool { return v.Noun != "" && v.Noun == givenNoun }
		switch {
		case noun != byName && (!named || givenNoun != noun):
			return world.FindVariable(noun, key)
		case slices.ContainsFunc(world.Variables, hasNoun):
			return world.FindVariable(givenNoun, givenKey)
		}
		return 0, unknownName(key, names)
	})
	if err != nil {
		return nil, err
	}
	return &world.Variables[v], nil
}

func lookUpName(names map[string]string, name string) (meaning string, found bool) {
	if meaning, found := names[name]; found {
		return meaning, true
	}
	for _, known := range slices.Sorted(maps.Keys(names)) {
		if strings.EqualFold(known, name) {
			return names[known], true
		}
	}
	return "", false
}

func unknownName(name string, names map[string]string) error {
	if meant, ok := nearestWord(name, slices.Sorted(maps.Keys(names))); ok {
		return fmt.Errorf("nothing is named %s; did you mean %s?", steptext.Shown(name), steptext.Shown(meant))
	}
	return fmt.Errorf("nothing is named %s; say what it stands for under `names:` in awstest.yaml", steptext.Shown(name))
}

// valueIn returns the value that a step gives a variable: fixed, or if that is empty, the step's second value.
func valueIn(args []string, fixed string) string {
	if fixed != "" {
		return fixed
	}
	return steptext.Name(args[1])
}

// starts makes a step that gives a variable its first value.
func starts(noun, fixed string) action {
	return func(p *player, args []string) error {
		variable, err := p.variable(noun, args[0])
		if err != nil {
			return err
		}
		setting := engine.Setting{Noun: variable.Noun, Key: variable.Key, Value: valueIn(args, fixed)}
		// Only the engine knows the values that a variable can have.
		if _, err := p.game.Start(engine.Setup{Settings: []engine.Setting{setting}}); err != nil {
			return err
		}
		p.setup.Settings = append(p.setup.Settings, setting)
		return nil
	}
}

// readVariable returns what a failure calls a variable, and its value.
func (p *player) readVariable(noun, argument string) (name, value string, err error) {
	variable, err := p.variable(noun, argument)
	if err != nil {
		return "", "", err
	}
	value, err = p.play.Value(variable.Noun, variable.Key)
	return p.game.settings.WithNames(variable.Name), value, err
}

// equals makes a step that checks a variable's value.
func equals(noun, fixed string) action {
	return func(p *player, args []string) error {
		name, actual, err := p.readVariable(noun, args[0])
		expected := valueIn(args, fixed)
		if err != nil || strings.EqualFold(steptext.Plain(actual), steptext.Plain(expected)) {
			return err
		}
		return p.fail("expected %s to be %s, but it is %s",
			name, text.Clip(expected, maxQuoted), text.Clip(actual, maxQuoted))
	}
}

// comparison is a way in which a variable can differ from a number.
type comparison struct {
	words string
	sign  int
}

var (
	lessThan = comparison{"less than", -1}
	moreThan = comparison{"more than", +1}
)

// compares makes a step that compares a variable with a number.
func compares(noun string, expected comparison) action {
	return func(p *player, args []string) error {
		name, shown, err := p.readVariable(noun, args[0])
		if err != nil {
			return err
		}
		// Some formats have fractions.
		actual, err := strconv.ParseFloat(shown, 64)
		if err != nil {
			return fmt.Errorf("%s is %s, which is not a number; check it with `is`", name, text.Clip(shown, maxQuoted))
		}
		limit, _ := strconv.ParseFloat(args[1], 64) // A number that is too long is infinite, which compares rightly.
		if cmp.Compare(actual, limit) == expected.sign {
			return nil
		}
		return p.fail("expected %s to be %s %s, but it is %s",
			name, expected.words, text.Clip(args[1], maxQuoted), shown)
	}
}

package aws

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"awstest/internal/text"
)

// maxDigits keeps every written number within 32 bits.
const maxDigits = 9

// harmlessTab matches the only tab with which aws2c still builds a rule: it merely loses the action after it.
var harmlessTab = regexp.MustCompile(`(?i)\d\t+(WAIT|OKAY|LOOK|INVE|LF|PRESSKEY) `)

// ruleReader reads the one line that a rule is written on.
type ruleReader struct {
	file *file
	line int
	rest string
}

func (f *file) readRule(source string, line int) (*rule, error) {
	r := &ruleReader{f, line, source}
	made := &rule{line: line}
	if first := r.token(); first != "IF" {
		return nil, fmt.Errorf("a rule starts with IF, not %q; put a comment after a rule's ENDIF", text.Clip(first, 30))
	}
	var err error
	made.condition, err = r.condition()
	if err != nil {
		return nil, err
	}
	made.actions, err = r.actions()
	if err != nil {
		return nil, err
	}
	written := source[:len(source)-len(r.rest)]
	if strings.Contains(written, "\t") || strings.HasPrefix(r.rest, "\t") {
		read := source[:min(len(written)+1, len(source))]
		f.note(tabInRule, line, "").fatal = strings.Contains(harmlessTab.ReplaceAllString(read, ""), "\t")
	}
	made.text, made.comment = text.Fold(written), text.Fold(r.rest)
	return made, nil
}

// token returns the next token in capitals, or nothing at the end of the line.
func (r *ruleReader) token() string {
	rest := strings.TrimLeft(r.rest, " \t")
	end := strings.IndexAny(rest, " \t")
	if end < 0 {
		end = len(rest)
	}
	r.rest = rest[end:]
	return strings.ToUpper(rest[:end])
}

func (r *ruleReader) condition() ([]clause, error) {
	keyword := r.token()
	if keyword == "THEN" {
		return nil, nil
	}
	condition := []clause{nil}
	afterNoun1Greater := false
	for {
		d, err := r.decision(keyword)
		if err != nil {
			return nil, err
		}
		if keyword == "NO2LT" || keyword == "NO1LT" && !afterNoun1Greater {
			d.compare = lessNotZero
		}
		afterNoun1Greater = afterNoun1Greater || keyword == "NO1GT"
		condition[len(condition)-1] = append(condition[len(condition)-1], d)
		switch joint := r.token(); joint {
		case "THEN":
			return condition, nil
		case "AND":
			condition = append(condition, nil)
		case "OR":
		default:
			return nil, unexpected(joint, "AND, OR or THEN after "+keyword)
		}
		keyword = r.token()
	}
}

func (r *ruleReader) decision(keyword string) (decision, error) {
	form, ok := decisionForms[keyword]
	if !ok {
		return decision{}, unexpected(keyword, "a decision such as VERB, AT or SET?")
	}
	args, err := r.arguments(keyword, form.signature, 0)
	if err != nil {
		return decision{}, err
	}
	d := decision{keyword: keyword, args: args, compare: form.compare, negated: form.negated, right: form.right}
	if d.right == nil {
		d.right, args = args[len(args)-1], args[:len(args)-1]
	}
	d.left = &expr{function: form.subject, args: args}
	return d, nil
}

func (r *ruleReader) actions() ([]action, error) {
	var actions []action
	for {
		before := r.rest
		keyword := r.token()
		if keyword == "ENDIF" {
			return actions, nil
		}
		a, err := r.action(keyword)
		if err == nil {
			actions = append(actions, a)
			continue
		}
		// Published games leave prose after an action from which there is no coming back.
		if !slices.ContainsFunc(actions, action.leavesRule) {
			return nil, err
		}
		r.rest = before
		r.file.note(missingEndif, r.line, text.Fold(before))
		return actions, nil
	}
}

func (r *ruleReader) action(keyword string) (action, error) {
	form, ok := actionForms[keyword]
	if !ok {
		return action{}, unexpected(keyword, "an action such as MESS or WAIT, or ENDIF")
	}
	args, err := r.arguments(keyword, form.signature, 0)
	return action{keyword, form.op, args}, err
}

func (r *ruleReader) arguments(keyword, signature string, depth int) ([]*expr, error) {
	if depth > text.MaxDepth {
		return nil, fmt.Errorf("functions are nested more than %d deep; use a counter for the inner ones", text.MaxDepth)
	}
	var args []*expr
	for _, kind := range signature {
		arg, err := r.expr(keyword, depth)
		if err != nil {
			return nil, err
		}
		name, limited := map[rune]string{aMarker: "marker", aCounter: "counter"}[kind]
		if limited && arg.isNumber() && !inBank(arg.number) {
			return nil, fmt.Errorf("there is no %s %d; use a number from 1 to %d", name, arg.number, bankSize)
		}
		args = append(args, arg)
	}
	return args, nil
}

func (r *ruleReader) expr(after string, depth int) (*expr, error) {
	token := r.token()
	if form, ok := functionForms[token]; ok {
		args, err := r.arguments(token, form.signature, depth+1)
		return &expr{function: form.function, args: args}, err
	}
	n, rest, err := leadingNumber(token)
	if errors.Is(err, errNoNumber) {
		return nil, unexpected(token, "a number or a function after "+after)
	}
	if rest != "" {
		r.file.note(lostToken, r.line, token)
	}
	return number(n), err
}

var errNoNumber = errors.New("not a number")

// leadingNumber splits a token after its sign and digits.
func leadingNumber(token string) (n int, rest string, err error) {
	unsigned := strings.TrimPrefix(token, "-")
	rest = strings.TrimLeft(unsigned, "0123456789")
	switch digits := unsigned[:len(unsigned)-len(rest)]; {
	case digits == "":
		return 0, token, errNoNumber
	case len(strings.TrimLeft(digits, "0")) > maxDigits:
		shown := text.Clip(digits, 20)
		return 0, "", fmt.Errorf("the number %s has more than %d digits; use a smaller one", shown, maxDigits)
	}
	n, err = strconv.Atoi(token[:len(token)-len(rest)])
	return n, rest, err
}

func unexpected(token, wanted string) error {
	if token == "" {
		return fmt.Errorf("the line ends too soon; write %s", wanted)
	}
	return fmt.Errorf("%q does not belong here; write %s", text.Clip(token, 30), wanted)
}

package yamlfile

import (
	"fmt"
	"strings"
	"testing"
)

// aliases returns a file whose last alias stands for about ten to the power of levels values.
func aliases(levels int) string {
	source := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < levels; i++ {
		source += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	return source
}

func check(limits *Limits, source string) error {
	document, err := Parse("f", source)
	if err != nil {
		return err
	}
	return limits.Check("f", document.Content[0])
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{"a: 1\n---\nb: 2\n", "f:2: a second YAML document"},
		{"a:\n\tb: 1\n", "f:2: this line is indented with a tab"},
		{"a: 1\nb: *c\n", "f:2: the alias *c has no anchor"},
		{"a: 1\nb: \x01\n", "f:2: this line has a control character"},
		{"a: 1\nb: c: d\n", "f:2: this is not valid YAML"},
		{"a: &a [*a]\n", "f:1: this is nested deeper than the limit of 200"},
		{"a: " + strings.Repeat("[", 300) + strings.Repeat("]", 300), "deeper than the limit of 200"},
		{"a: " + strings.Repeat("[", 20_000), "deeper than the limit of 200"},
		{aliases(12), "f:6: the aliases stand for more than the limit"},
	} {
		err := check(new(Limits), test.source)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.40q gives the error %v, want %q", test.source, err, test.want)
		}
	}
}

func TestEmptyDocumentsAreSkipped(t *testing.T) {
	for source, want := range map[string]bool{"": false, "# only this\n": false, "---\n---\na: 1\n---\n": true} {
		document, err := Parse("f", source)
		if err != nil || (document != nil) != want {
			t.Errorf("%q gives the document %v and the error %v", source, document, err)
		}
	}
}

func TestLimitsAddUpAcrossFiles(t *testing.T) {
	var limits Limits
	passed := 0
	for passed < 20 && check(&limits, aliases(5)) == nil {
		passed++
	}
	if passed == 0 || passed == 20 {
		t.Errorf("%d files passed, want some but not all", passed)
	}
}

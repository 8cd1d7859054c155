package statuses

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"awstest/engine/internal/playtest"
	"awstest/internal/machine"
)

func TestFaultsNameTheFileAndLine(t *testing.T) {
	laughs := "things:\n  - &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		laughs += fmt.Sprintf("  - &a%d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	for _, c := range []struct{ file, old, new, want string }{
		{"things.yml", "takeable", "takable", `things.yml:4: a thing has no key "takable"`},
		{"things.yml", "takeable: true", "takeable: maybe", `things.yml:4: "takeable" cannot be "maybe"`},
		{"things.yml", "    location: wren.inventory\n", "", `things.yml:2: a thing needs "location"`},
		{"things.yml", "wren.inventory", "moon", `things.yml:3: there is no location "moon"`},
		{"things.yml", "status: initial", "status: new", `things.yml:7: the first status is "new"`},
		{"things.yml", "        description: Exactly the fare.\n", "",
			`things.yml:7: a status of a thing needs "description"`},
		{"things.yml", "status: lifted", "status: initial", `things.yml:27: "stone" already has a status "initial"`},
		{"things.yml", "name: stone", "name: coin", `things.yml:16: there is already a thing "coin", at things.yml:2`},
		{"things.yml", "give .", "give", `things.yml:10: "give ( to ) ( ferryman ) waiting" is not an action`},
		{"things.yml", "give .", "hand .", `things.yml:10: there is no verb "hand"`},
		{"things.yml", "( to )", "( at )", `things.yml:10: there is no preposition "at"`},
		{"things.yml", "( ferryman ) waiting", "( boatman ) waiting",
			`things.yml:10: there is no thing, location or character "boatman"`},
		{"things.yml", "lift .", "lift . ( Oof. )", "things.yml:23: an action cannot have both"},
		{"things.yml", "-> boarding", "-> sunk", `things.yml:13: "jetty" has no status "sunk"`},
		{"things.yml", " -> boarding", "", "things.yml:13: a consequence for a location needs a new status"},
		{"story.yml", "intro: ", "intro:\n    - ", `"intro" is a list here, but must be the name of a text`},
		{"story.yml", "title: ", "title:\n    - ", `"title" needs plain text here, but has a list`},
		{"story.yml", "title: The Last Ferry", "title: [Draft]",
			`"title" needs plain text here, not a list or keys in brackets`},
		{"things.yml", "He bites it,", "He bites (it)", "is not a consequence"},
		{"things.yml", "He bites it,", "He says: hm", `things.yml:14: "consequences" needs plain text`},
		{"things.yml", "transition: the signal", "transition: signal", `there is no text "signal"`},
		{"things.yml", "    location: wren", "\tlocation: wren", "things.yml:3: this line is indented with a tab"},
		{"things.yml", "Exactly", "Ex\x01actly", "things.yml:8: this line has a control character"},
		{"things.yml", "Exactly the fare.", "*fare", "things.yml:8: the alias *fare has no anchor"},
		{"things.yml", "Exactly the fare.", "It says: pay", "things.yml:8: this is not valid YAML"},
		{"things.yml", "synonyms: [fare]", "synonyms: fare", `things.yml:5: "synonyms" must be a list`},
		{"locations.yml", "( initial ) wave", "( boarding ) wave", "does not come before this one"},
		{"locations.yml", "( initial ) wave", "( initial ) lift", `has no possibility for "lift"`},
		{"locations.yml", "east: jetty", "sideways: jetty",
			`locations.yml:8: a set of directions has no key "sideways"`},
		{"characters.yml", "main: true", "main: false", "story.yml:2: the story has no main character"},
		{"characters.yml", "name: ferryman\n", "name: ferryman\n    main: TRUE\n", "are both the main character"},
		{"story.yml", "saveVersion: 1", "saveVersion: one", `story.yml:4: "saveVersion" cannot be "one"`},
		{"story.yml", "", "  locale: japanese\n", "story.yml:8: awstest does not play the Japanese grammar"},
		{"story.yml", "", "---\nstory:\n", "story.yml:8: a second YAML document"},
		{"history.yml", "", "", `story: both "history.yml" and "story.yml" end in story.yml`},
		{"a/things.yml", "", "- name: x\n", "a/things.yml:1: expected a file that ends in things.yml"},
		{"a/things.yml", "", "things: " + strings.Repeat("[", 300) + strings.Repeat("]", 300),
			"a/things.yml:1: this is nested deeper than the limit of 200"},
		{"a/things.yml", "", "things: " + strings.Repeat("[", 20000),
			"a/things.yml:1: this is nested deeper than the limit of 200"},
		{"a/things.yml", "", "things:\n  - &loop {<<: *loop}\n", "a/things.yml:2: this is nested deeper"},
		{"a/things.yml", "", laughs, "a/things.yml:7: the aliases stand for more than the limit"},
	} {
		_, err := ferry(t).edited(t, c.file, c.old, c.new).load()
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %.40q: got %v, want %s", c.file, c.new, err, c.want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	plain := ferry(t).edited(t, "texts.yml", "soup", "purée")
	want := transcript(plain.mustLoad(t), solution(t))
	must := func(s string, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	for name, c := range map[string]struct {
		save   func(string) string
		warned bool
	}{
		"CRLF":            {func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }, false},
		"CR":              {func(s string) string { return strings.ReplaceAll(s, "\n", "\r") }, false},
		"BOM":             {func(s string) string { return "\ufeff" + s }, false},
		"trailing spaces": {func(s string) string { return strings.ReplaceAll(s, "\n", "  \n\n") }, false},
		"capitals":        {strings.NewReplacer("true", "TRUE", "false", "fAlse").Replace, false},
		"stray tabs":      {func(s string) string { return strings.ReplaceAll(s, "\n", "\t\n\t\n") }, true},
		"Ctrl-Z":          {func(s string) string { return s + "\x1a" }, true},
		"Windows-1252":    {func(s string) string { return must(charmap.Windows1252.NewEncoder().String(s)) }, true},
		"UTF-16": {func(s string) string {
			return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s))
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			saved := folder{}
			for name, content := range plain {
				saved[name] = c.save(content)
			}
			g := saved.mustLoad(t)
			if got := transcript(g, solution(t)); got != want {
				t.Errorf("the transcript differs:\n%s", got)
			}
			if found := g.Lint(); len(found) > 0 != c.warned {
				t.Errorf("lint found %v", found)
			}
		})
	}
}

func TestAliasesAndMergesStandForWhatTheyName(t *testing.T) {
	g := ferry(t).edited(t, "more/things.yml", "", `things:
  - &pebble {name: pebble, location: towpath, takeable: yes, word: {text: pebble},
      statuses: [{status: initial, description: Round.}]}
  - {<<: *pebble, name: switch, word: {text: on}}
`).mustLoad(t)
	if got := playtest.Start(g, machine.WithText).Enter("look"); !strings.Contains(got, "You see: a pebble, a on.") {
		t.Errorf("the view is %q", got)
	}
}

func FuzzStory(f *testing.F) {
	seed := ferry(f)
	names := []string{
		"story.yml", "texts.yml", "locations.yml", "characters.yml", "things.yml", "words/verbs.yml",
		"words/commands.yml",
	}
	for i, name := range names {
		f.Add(uint8(i), seed[name], "save\nlook at me\nmemory 1\ndrop coin\nload\nrestart")
	}
	walkthrough := solution(f)
	f.Fuzz(func(t *testing.T, which uint8, content, typed string) {
		name := names[int(which)%len(names)]
		g, err := seed.edited(t, name, seed[name], content).load()
		if err != nil {
			return
		}
		g.Lint()
		g.Scenes()
		lines := append(strings.Split(typed, "\n"), walkthrough...)
		for _, o := range g.offers {
			lines = append(lines, o.phrase)
		}
		playBothWays(t, g, lines)
	})
}

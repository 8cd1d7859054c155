package aqa

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"awstest/internal/corpus"
)

// sameTables compares all but offsets, which depend on the layout.
var sameTables = cmp.Options{
	cmp.AllowUnexported(tables{}, character{}, place{}, item{}),
	cmp.FilterPath(func(p cmp.Path) bool { return p.Last().String() == ".offset" }, cmp.Ignore()),
}

func TestEveryLayoutGivesTheSameTables(t *testing.T) {
	want := edited(func(t *tables) {
		t.places[0].description = strings.Repeat("Café € 🎲\x00\r\n", 40)
		t.items[4].location, t.items[5].id = -1, 1<<20
	})
	for name, w := range writers {
		got, err := readTables("test.gme", encode(want, w))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := cmp.Diff(want, got, sameTables); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestPublishedLayoutsAgree(t *testing.T) {
	for _, name := range []string{"flag1", "flag2"} {
		want := openPublished(t, name, ".gme").tables
		if data, _ := os.ReadFile(corpus.Path(t, "aqa", name, name+".gme")); !slices.Equal(encode(want, pascal), data) {
			t.Errorf("%s: the tables do not give the file back", name)
		}
		for _, suffix := range []string{".java.gme", ".dotnet-converted.gme", ".pickle-converted.gme"} {
			if diff := cmp.Diff(want, openPublished(t, name, suffix).tables, sameTables); diff != "" {
				t.Errorf("%s%s: %s", name, suffix, diff)
			}
		}
	}
}

func openPublished(t *testing.T, name, suffix string) *game {
	t.Helper()
	g, err := Open(corpus.Path(t, "aqa", name, name+suffix))
	if err != nil {
		t.Fatal(err)
	}
	return g.(*game)
}

func TestPascalTextMayBeWindows1252(t *testing.T) {
	g := mustLoad(t, edited(func(t *tables) { t.item(2003).name = "caf\xe9 \x80" }))
	if got := g.item(2003).name; got != "café €" {
		t.Errorf("the name is %q", got)
	}
}

func TestCutFilesNameTheirLayoutAndByte(t *testing.T) {
	form := regexp.MustCompile(`^cut\.gme: byte (\d+): the .* runs past the end of the file \((\S+) layout\); `)
	for name, w := range writers {
		data := encode(ferry(), w)
		// Until the first name has ended, the Pascal and .NET layouts look alike.
		for size := 14; size < len(data); size++ {
			_, err := load("cut.gme", data[:size])
			match := form.FindStringSubmatch(fmt.Sprint(err))
			if match == nil || !strings.HasPrefix(name, match[2]) {
				t.Fatalf("%s cut to %d bytes: %v", name, size, err)
			}
			if offset, _ := strconv.Atoi(match[1]); offset > size || offset < size-150 {
				t.Fatalf("%s cut to %d bytes: %v", name, size, err)
			}
		}
	}
}

func TestBadBytes(t *testing.T) {
	overwrite := func(w writer, offset int, with string) string {
		data := encode(ferry(), w)
		copy(data[offset:], with)
		return string(data)
	}
	whole := string(encode(ferry(), pascal))
	for _, c := range []struct{ data, want string }{
		{"", "byte 0: the file is empty"},
		{"a walkthrough, by mistake\n", "byte 0: this does not begin like an AQA game"},
		{"cbuiltins\nlen\n(S''\ntR.", "byte 0: this does not begin like an AQA game"},
		{whole + "\r\n",
			fmt.Sprintf("byte %d: the file goes on for 2 bytes after its last item (Pascal layout)", len(whole))},
		{overwrite(pascal, 14, "\xff\xff\xff\xff"),
			"byte 14: the description field of character 1 of 2 has the length -1 (Pascal layout)"},
		{overwrite(pascal, 14, "\xff\xff\xff\x7f"),
			"byte 14: the description field of character 1 of 2 runs past the end"},
		{overwrite(dotNet, 11, "\xff\xff\xff\xff\xff"),
			"byte 11: the description field of character 1 of 2 has a length that does not end (.NET layout)"},
		{overwrite(java, 14, "\xff"),
			"byte 12: the description field of character 1 of 2 is not valid text (Java layout)"},
		{"\x80\x03cbuiltins\nlen\n.", "byte 2: the count of characters has the pickle opcode 0x63"},
		{overwrite(python, 10, "R"), "byte 10: the id field of character 1 of 2 has the pickle opcode 0x52"},
		{overwrite(python, 7, "X"), "byte 5: the id field of character 1 of 2 is text"},
		{overwrite(python, 13, "K"), "byte 11: the name field of character 1 of 2 is a number"},
		{overwrite(python, 6, "\x09"), "byte 5: the id field of character 1 of 2 is not a pickle of protocol 2 to 5"},
		{string(encode(edited(func(t *tables) { t.places = make([]place, maxPlaces+1) }), java)),
			"the count of places is 1001 (Java layout); it must be from 0 to the limit of 1000"},
	} {
		if _, err := load("bad.gme", []byte(c.data)); !strings.HasPrefix(fmt.Sprint(err), "bad.gme: byte ") ||
			!strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
}

func TestWhatCannotBePlayedIsRefused(t *testing.T) {
	for want, edit := range map[string]func(*tables){
		"byte 0: the game has no characters": func(t *tables) { t.characters = nil },
		"byte 4: the player starts in place 9, but the game has 6 places": func(t *tables) {
			t.characters[0].location = 9
		},
		`character 3 ("ferryman") has the id of the player, a place or an`: func(t *tables) { t.characters[1].id = loft },
		"the exit west from place 1 leads to place 7":                      func(t *tables) { t.places[0].exits[3] = 7 },
		`item 2003 ("ticket") is inside item 2999, which does not exist`:   func(t *tables) { t.item(2003).location = 2999 },
		`item 2002 ("hatch") opens or closes but has no other side`:        func(t *tables) { t.item(12002).id = 2050 },
		`has the result "down,four" for open, which names no place`: func(t *tables) {
			t.item(2002).results = "down,four;down,0"
		},
		`has the result "" for close, which names no place`: func(t *tables) {
			t.item(2002).results = "down,4"
		},
		"leads to place -4 on open": func(t *tables) {
			t.item(2002).results = "down,-4;down,0"
		},
		`has the result "lockunlock" for use, which names no door`: func(t *tables) {
			t.item(2009).results = "lockunlock"
		},
		"whose sides would be items 12001 and 22001": func(t *tables) {
			t.item(2009).results = "lockunlock,12001"
		},
		`("bone die") is rolled as a die, but its result for use is "roll,1"`: func(t *tables) {
			t.item(2010).results = "roll,1"
		},
		`("hoodie") is rolled as a die`: func(t *tables) { t.item(2008).name = "hoodie" },
	} {
		if _, err := load("bad.gme", encode(edited(edit), pascal)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}

func TestSourcesAreTheOffsetsOfRecords(t *testing.T) {
	g, data := mustLoad(t, ferry()), encode(ferry(), pascal)
	for _, thing := range g.things {
		for _, a := range thing.actions {
			if a != nil && !slices.Equal(data[g.world.Rules[a.rule].Source.Offset:][:4], little32(nil, thing.id)) {
				t.Errorf("the rule %q does not point at its item", g.world.Rules[a.rule].Text)
			}
		}
	}
}

func TestTheLargestGamePlaysDice(t *testing.T) {
	g := mustLoad(t, edited(func(t *tables) {
		t.characters[0].location = inn
		for id := 30_000; len(t.items) < maxItems; id++ {
			t.items = append(t.items,
				item{id: id, location: carried, name: fmt.Sprint("die ", id), commands: "use", results: "roll,1,1"})
		}
	}))
	p := start(g, 1, 6, 40_000)
	p.Enter("playdice ferryman")
	if want := "They have taken your die 69999."; !strings.Contains(p.Output(), want) {
		t.Errorf("got %q, want %q", p.Output(), want)
	}
}

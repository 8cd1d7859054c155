package reports

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"net/url"
	"path/filepath"
	"strings"

	"awstest/internal/text"
)

//go:embed page
var pageFiles embed.FS

// A page is an HTML report. The template writes its verdict and its list, so they can be
// read without a script. The script draws maps, transcripts and sources from Data.
type page struct {
	Command string
	Subject string
	Verdict string
	Caveat  string
	Tone    tone
	// Gaps say why the verdict is unknown, and Summary what else to know about it.
	Gaps, Summary []string
	Facts         []fact
	// Folded are lists under the verdict that start closed.
	Folded []section
	Groups []group
	Advice []roomAdvice
	Data   pageData

	anchors uniqueNames
}

// A fact is a figure under the verdict.
type fact struct{ Label, Value string }

// A section is a list with a title. The script makes a link of each place in a game that an item names.
type section struct {
	Title string   `json:"title"`
	Items []string `json:"items,omitempty"`
	// Commands follow the items, each with a button that copies it.
	Commands []shellCommand `json:"commands,omitempty"`
}

// A shellCommand is something for the author to run, and what for.
type shellCommand struct {
	Purpose string `json:"purpose"`
	Line    string `json:"line"`
}

// A group is a run of entries under one heading. A minor one starts closed.
type group struct {
	Title   string
	Minor   bool
	Entries []*entry
}

type roomAdvice struct {
	Room   string
	Pieces []string
}

// An entry is something that the reader can choose: a finding, an ending or a scenario.
type entry struct {
	// Anchor names it in the page's address, and stays the same from one report to the next. Aliases are its older anchors.
	Anchor  string   `json:"anchor"`
	Aliases []string `json:"aliases,omitempty"`
	Label   string   `json:"label"`
	Tone    tone     `json:"tone"`
	Title   string   `json:"title"`
	Place   string   `json:"place"`
	// Brief stands for Place in the list, where a game's only file need not be named.
	Brief string `json:"-"`
	// Failure is a scenario's, laid out in lines. Sections and then Notes follow it.
	Failure  string    `json:"failure,omitempty"`
	Sections []section `json:"sections,omitempty"`
	Notes    []string  `json:"notes,omitempty"`

	// Game is an index in pageData.Games, and Room one in that game's rooms. Either may be none.
	Game int `json:"game"`
	Room int `json:"room"`
	filePlace
	// Related are the other lines that it names. The source links back from them.
	Related []filePlace `json:"related,omitempty"`
	// Pin is the sign that it leaves on its room: "lost", "ending" or "win".
	Pin string `json:"pin,omitempty"`

	pageTranscript
	Steps []pageStep `json:"steps,omitempty"`
	// Replay is the shell command that plays it again. If Typed, that reads the transcript's commands from its input.
	Replay string `json:"replay,omitempty"`
	Typed  bool   `json:"typed,omitempty"`
}

// none is an index that stands for nothing.
const none = -1

// pageData is what the script reads. Routes share most of their turns, and turns their text, so each is stored once.
type pageData struct {
	Games []*pageGame `json:"games"`
	// Entries are in the order of the list.
	Entries []*entry `json:"entries"`
	// Opening is the anchor of the entry to show when the address names none.
	Opening string     `json:"opening"`
	Turns   []pageTurn `json:"turns"`
	Outputs []string   `json:"outputs"`

	turnIndex, outputIndex map[string]int
}

// addGroup lists entries under a heading, unless there are none. The page opens on the first that is not minor.
func (p *page) addGroup(title string, minor bool, entries ...*entry) {
	if len(entries) == 0 {
		return
	}
	if p.Data.Opening == "" && !minor {
		p.Data.Opening = entries[0].Anchor
	}
	p.Groups = append(p.Groups, group{title, minor, entries})
	p.Data.Entries = append(p.Data.Entries, entries...)
}

// addFolded puts a list under the verdict, unless it is empty.
func (p *page) addFolded(title string, items []string) {
	if len(items) > 0 {
		p.Folded = append(p.Folded, section{Title: title, Items: items})
	}
}

// newAnchor names an entry by what it is rather than by its position, so that an old link never opens another.
func (p *page) newAnchor(kind string, identity ...string) string {
	if p.anchors == nil {
		p.anchors = uniqueNames{}
	}
	sum := sha256.Sum256([]byte(strings.Join(identity, "\x00")))
	return p.anchors.claim(fmt.Sprintf("%s-%x", kind, sum[:4]))
}

func (p *page) write(w io.Writer) error {
	p.Data.Games, p.Data.Entries = nonNil(p.Data.Games), nonNil(p.Data.Entries)
	return writeHTML(w, "page/page.html", pageAsset("page/*.css"), bundleScript("main"), p)
}

var templateFunctions = template.FuncMap{
	"text": text.Printable, "line": oneLine, "sides": sidesOf, "draws": drawList, "tone": outcomeTone,
	"address": func(path string) string { return (&url.URL{Path: filepath.ToSlash(path)}).String() },
}

// writeHTML fills in a template, which is given the content as Page. The script may be empty.
func writeHTML[T any](w io.Writer, templateFile, style, script string, content T) error {
	layout, err := template.New("").Funcs(templateFunctions).Parse(pageAsset(templateFile))
	if err != nil {
		return err
	}
	// The policy lets nothing run or load but the page's own script and style, whatever a game's text holds.
	policy := "default-src 'none'; base-uri 'none'; form-action 'none'; style-src " + digest(style)
	if script != "" {
		policy += "; script-src " + digest(script)
	}
	var out bytes.Buffer
	err = layout.Execute(&out, struct {
		Page   T
		Policy string
		Style  template.CSS
		Script template.JS
	}{content, policy, template.CSS(style), template.JS(script)})
	if err != nil {
		return err
	}
	_, err = out.WriteTo(w)
	return err
}

// pageAsset joins the embedded files that match a pattern. It drops carriage
// returns, as a browser does before it checks a digest.
func pageAsset(pattern string) string {
	names, _ := fs.Glob(pageFiles, pattern)
	contents := mapSlice(names, func(name string) string {
		content, _ := pageFiles.ReadFile(name) // Glob found it.
		return string(content)
	})
	return strings.ReplaceAll(strings.Join(contents, "\n"), "\r", "")
}

func digest(asset string) string {
	sum := sha256.Sum256([]byte(asset))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

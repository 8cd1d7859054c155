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
	"strings"

	"awstest/internal/text"
)

//go:embed page
var pageFiles embed.FS

// A page is an HTML report. The template writes its words, so they can be read
// without a script. The script draws maps, transcripts and sources from Data.
type page struct {
	Command string
	Subject string
	Verdict string
	Caveat  string
	Tone    tone
	Summary []string
	Facts   []fact
	// Notes stand beside the verdict, and qualify it.
	NotesTitle string
	Notes      []string
	Groups     []group
	Advice     []roomAdvice
	Data       pageData
}

// A fact is a figure under the verdict.
type fact struct {
	Label, Value string
	Tone         tone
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
	Anchor string `json:"anchor"`
	Label  string `json:"label"`
	Tone   tone   `json:"tone"`
	Title  string `json:"title"`
	Place  string `json:"place"`
	// Brief stands for Place in the list, where a game's only file need not be named.
	Brief string `json:"-"`
	// Notes are sentences to show under the title, and Failure is a scenario's, laid out in lines.
	Notes   []string `json:"notes,omitempty"`
	Failure string   `json:"failure,omitempty"`

	// Game is an index in pageData.Games, and Room and File are indexes in that game. Each is none if it does not apply.
	Game int `json:"game"`
	Room int `json:"room"`
	spot
	// Pin is the mark that it leaves on its room: "lost", "ending" or "win".
	Pin string `json:"pin,omitempty"`

	// Turns are indexes in pageData.Turns. Blamed, Fatal and Steps count along them.
	Turns  []int      `json:"turns,omitempty"`
	Blamed int        `json:"blamed,omitempty"`
	Fatal  int        `json:"fatal,omitempty"`
	Steps  []pageStep `json:"steps,omitempty"`
}

const none = -1

// pageData is what the script reads. Routes share most of their turns, and turns their text, so each is stored once.
type pageData struct {
	Games   []*pageGame `json:"games"`
	Entries []*entry    `json:"entries"`
	Turns   []pageTurn  `json:"turns"`
	Outputs []string    `json:"outputs"`

	turnIndex, outputIndex map[string]int
}

// add lists entries under a heading, unless there are none.
func (p *page) add(title string, minor bool, entries []*entry) {
	if len(entries) > 0 {
		p.Groups = append(p.Groups, group{title, minor, entries})
		p.Data.Entries = append(p.Data.Entries, entries...)
	}
}

func (p *page) write(w io.Writer) error {
	p.Data.Games, p.Data.Entries = list(p.Data.Games), list(p.Data.Entries)
	style, script := pageAsset("page/*.css"), "'use strict';\n"+pageAsset("page/*.js")+"\nstart();\n"
	layout, err := template.New("").Funcs(template.FuncMap{"text": text.Printable}).Parse(pageAsset("page/page.html"))
	if err != nil {
		return err
	}
	// The policy lets nothing run or load but the page's own script and style, whatever a game's text holds.
	policy := fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; style-src %s; script-src %s", digest(style), digest(script))
	var out bytes.Buffer
	if err := layout.Execute(&out, struct {
		Page   *page
		Policy string
		Style  template.CSS
		Script template.JS
	}{p, policy, template.CSS(style), template.JS(script)}); err != nil {
		return err
	}
	_, err = out.WriteTo(w)
	return err
}

// pageAsset joins the embedded files that match a pattern. It drops carriage
// returns, as a browser does before it checks a digest.
func pageAsset(pattern string) string {
	names, _ := fs.Glob(pageFiles, pattern)
	contents := each(names, func(name string) string {
		content, _ := pageFiles.ReadFile(name) // Glob found it.
		return string(content)
	})
	return strings.ReplaceAll(strings.Join(contents, "\n"), "\r", "")
}

func digest(asset string) string {
	sum := sha256.Sum256([]byte(asset))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

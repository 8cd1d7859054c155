package statuses

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"awstest/internal/machine"
	"awstest/internal/text"
	"awstest/internal/yamlfile"
)

var directions = []string{
	"north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest", "up", "down",
}

// longestComment is how many characters of a comment are kept, to show beside a rule.
const longestComment = 300

// problemList collects what is wrong with a story.
type problemList struct{ text.Problems }

func (f *problemList) fail(at machine.Source, format string, args ...any) {
	f.Add(text.Errorf(at.File, at.Line, format, args...))
}

// reader turns files into a story whose names are not yet resolved.
type reader struct {
	problemList
	story   *story
	file    file
	aliases yamlfile.Limits
}

func read(path string, files []file) (*story, error) {
	byEnding := map[string][]file{}
	byName := func(a, b file) int { return cmp.Compare(a.name, b.name) }
	for _, f := range slices.SortedFunc(slices.Values(files), byName) {
		byEnding[endingOf(f.name)] = append(byEnding[endingOf(f.name)], f)
	}
	switch heads := byEnding["story.yml"]; {
	case len(heads) == 0:
		return nil, text.Errorf(path, 0,
			"there is no story.yml in here; give a story's folder or .can, or the file of a game")
	case len(heads) > 1:
		return nil, text.Errorf(path, 0, "both %s and %s end in story.yml, and a story has one such file; "+
			"give the folder of one story, or rename one",
			text.Quote(heads[0].name), text.Quote(heads[1].name))
	}
	r := &reader{story: &story{sources: map[string]string{}, comments: map[machine.Source]string{}}}
	for _, ending := range endings {
		for _, r.file = range byEnding[ending] {
			root, err := r.document(ending)
			if err != nil {
				r.Add(err)
			} else {
				r.readFile(ending, root)
			}
		}
	}
	return r.story, r.Err()
}

func (r *reader) source(n *yaml.Node) machine.Source {
	if n == nil {
		return machine.Source{File: r.file.path, Line: 1}
	}
	return machine.Source{File: r.file.path, Line: n.Line}
}

var trailingSpace = regexp.MustCompile(`(?m)[ \t]+$`)

// document decodes and parses the current file, and returns its root. That of an empty file is nil.
func (r *reader) document(ending string) (*yaml.Node, error) {
	source, form := text.Decode(r.file.data, nil)
	r.story.sources[r.file.path] = source
	document, err := yamlfile.Parse(r.file.path, source)
	strayTabs := err != nil && strings.Contains(source, "\t")
	if strayTabs {
		// YAML refuses a tab even on a line that is otherwise blank.
		document, err = yamlfile.Parse(r.file.path, trailingSpace.ReplaceAllString(source, ""))
	}
	for _, oddity := range []struct {
		found       bool
		name, words string
	}{
		{form.UTF16, "UTF-16", "the file is in UTF-16, which Aftertaste may not read; save it as UTF-8"},
		{form.Windows1252, "Windows-1252",
			"the file is not in UTF-8, so Aftertaste will misread its accents; save it as UTF-8"},
		{form.CtrlZ, "Ctrl-Z", "the file ends with a Ctrl-Z, which YAML does not allow; remove it"},
		{strayTabs, "tab", "a blank line or the end of a line has a tab where YAML does not allow one; remove it"},
		{!strings.HasSuffix(r.file.name, ending), "name",
			"Aftertaste only finds this file if its name ends in " + ending + ", in lower case; rename it"},
	} {
		if oddity.found {
			r.story.remarks.Warn("file-form", r.source(nil), oddity.words, oddity.name, ending)
		}
	}
	if err != nil || document == nil {
		return nil, err
	}
	root := document.Content[0]
	r.keepComments(root)
	return root, r.aliases.Check(r.file.path, root)
}

// keepComments notes the comments of a node and of all within it.
func (r *reader) keepComments(n *yaml.Node) {
	for line := range strings.Lines(n.HeadComment + "\n" + n.LineComment) {
		if words := strings.Trim(line, "# \t\n"); words != "" {
			at := r.source(n)
			r.story.comments[at] = text.Clip(r.story.comments[at]+" "+words, longestComment)
		}
	}
	for _, child := range n.Content {
		r.keepComments(child)
	}
}

func (r *reader) readFile(ending string, root *yaml.Node) {
	key := strings.TrimSuffix(ending, ".yml")
	if !slices.Contains([]string{"story", "texts", "locations", "characters", "things"}, key) {
		key = "words"
	}
	top, s := r.mapping(root, "a file that ends in "+ending, key), r.story
	switch key {
	case "story":
		if top.need(key) {
			r.readHead(top.node(key))
		}
	case "words":
		r.readWords(top.node(key))
	case "texts":
		s.namedTexts = append(s.namedTexts, each(top.list(key), r.readText)...)
	case "locations":
		s.locations = append(s.locations, each(top.list(key), r.readLocation)...)
	case "characters":
		s.characters = append(s.characters, each(top.list(key), r.readCharacter)...)
	case "things":
		s.things = append(s.things, each(top.list(key), r.readThing)...)
	}
}

func each[T any](nodes []*yaml.Node, read func(*yaml.Node) T) []T {
	items := make([]T, len(nodes))
	for i, n := range nodes {
		items[i] = read(n)
	}
	return items
}

func (r *reader) readHead(n *yaml.Node) {
	keys := []string{"artifactId", "version", "saveVersion", "title", "subtitle", "intro", "locale", "skin"}
	rec, s := r.mapping(n, "the story", keys...), r.story
	s.at, s.id = rec.at, rec.required("artifactId").text
	rec.required("version")
	saveVersion := rec.required("saveVersion")
	if _, err := strconv.ParseFloat(saveVersion.text, 64); err != nil && saveVersion.present() {
		r.fail(saveVersion.at, "\"saveVersion\" cannot be %s; write a number", text.Quote(saveVersion.text))
	}
	s.saveVersion, s.title, s.subtitle = saveVersion.text, rec.required("title").text, rec.required("subtitle").text
	s.intro.scalar = rec.required("intro")
	if locale := rec.optional("locale"); strings.EqualFold(locale.text, "japanese") {
		r.fail(locale.at, "awstest does not play the Japanese grammar; test a version of the story without this locale")
	}
}

func (r *reader) readText(n *yaml.Node) *namedText {
	rec := r.mapping(n, "a text", "name", "chunks")
	p := &namedText{name: rec.required("name")}
	if rec.values["chunks"] == nil {
		rec.need("chunks")
	}
	for _, chunk := range rec.scalars("chunks") {
		p.chunks = append(p.chunks, strings.TrimSpace(chunk.text))
	}
	return p
}

func (r *reader) readWords(n *yaml.Node) {
	rec := r.mapping(n, "a list of words", sections...)
	for i, section := range sections {
		for _, e := range each(rec.list(section), r.readWord) {
			e.class = class(i)
			r.story.listedWords = append(r.story.listedWords, e)
		}
	}
}

func (r *reader) readWord(n *yaml.Node) *entry {
	rec := r.mapping(n, "a word", "text", "synonyms", "complement", "supplement")
	return &entry{
		scalar: rec.required("text"), synonyms: rec.scalars("synonyms"),
		complement: r.readRequiredPlace(rec, "complement"), supplement: r.readRequiredPlace(rec, "supplement"),
	}
}

func (r *reader) readRequiredPlace(rec *mapping, key string) requiredPlace {
	value := rec.optional(key)
	place, ok := map[string]requiredPlace{"inventory": inInventory, "location": inLocation}[value.text]
	if !ok && value.present() {
		r.fail(value.at, "%q cannot be %s; write inventory or location", key, text.Quote(value.text))
	}
	return place
}

func (r *reader) readLocation(n *yaml.Node) *entity {
	rec := r.mapping(n, "a location", "name", "word", "statuses")
	e := r.readEntity(location, rec, "image", "directions", "transition", "finale")
	e.visible, e.enterable = true, true
	return e
}

func (r *reader) readCharacter(n *yaml.Node) *entity {
	rec := r.mapping(n, "a character", "name", "main", "startLocation", "visible", "word", "statuses")
	e := r.readEntity(character, rec, "brief", "actions", "transition", "finale")
	e.start, e.main, e.visible = rec.required("startLocation"), rec.flag("main", false), rec.flag("visible", true)
	return e
}

func (r *reader) readThing(n *yaml.Node) *entity {
	rec := r.mapping(n, "a thing", "name", "location", "word", "visible", "takeable", "droppable", "plural", "statuses")
	e := r.readEntity(thing, rec, "actions")
	e.start, e.visible, e.plural = rec.required("location"), rec.flag("visible", true), rec.flag("plural", false)
	e.takeable, e.droppable = rec.flag("takeable", false), rec.flag("droppable", true)
	return e
}

// readEntity reads what all entities have. Their statuses may have further keys.
func (r *reader) readEntity(k kind, rec *mapping, statusKeys ...string) *entity {
	e := &entity{kind: k, name: rec.required("name"), word: &entry{}}
	if rec.need("word") {
		e.word = r.readWord(rec.node("word"))
	}
	keys := append([]string{"status", "description", "word", "possibilities"}, statusKeys...)
	statuses := rec.list("statuses")
	if len(statuses) == 0 && !rec.faulty {
		r.fail(rec.at, "%s needs \"statuses\"; add one named initial", rec.what)
	}
	for _, n := range statuses {
		e.statuses = append(e.statuses, r.readStatus(e, r.mapping(n, "a status of "+rec.what, keys...)))
	}
	return e
}

func (r *reader) readStatus(owner *entity, rec *mapping) *status {
	st := &status{owner: owner, index: len(owner.statuses), name: rec.required("status"), noun: owner.word.text}
	if n := rec.node("word"); n != nil {
		st.word = r.readWord(n)
		st.noun = st.word.text
	}
	switch description := rec.optional("description"); {
	case description.present():
		st.description = &line{scalar: scalar{strings.TrimSpace(description.text), description.at}}
	case st.index > 0:
		st.description = owner.statuses[st.index-1].description
	default:
		rec.need("description")
	}
	if st.index == 0 && st.name.present() && st.name.text != "initial" {
		r.fail(st.name.at, "the first status is %s; it must be named initial", text.Quote(st.name.text))
	}
	if brief := rec.optional("brief"); brief.present() {
		st.brief = &line{scalar: brief}
	}
	st.transition.scalar, st.finale.scalar = rec.optional("transition"), rec.optional("finale")
	st.exits = r.readExits(rec.node("directions"))
	st.possibilities = each(rec.list("possibilities"), r.readPossibility)
	st.actions = each(rec.list("actions"), r.readAction)
	return st
}

func (r *reader) readExits(n *yaml.Node) []*exit {
	var exits []*exit
	rec := r.mapping(n, "a set of directions", directions...)
	for _, direction := range directions {
		if clause := rec.optional(direction); clause.present() {
			exits = append(exits, &exit{clause: clause, direction: direction})
		}
	}
	return exits
}

func (r *reader) readPossibility(n *yaml.Node) *possibility {
	keys := []string{"possible", "impossible", "inherit"}
	rec, p, count := r.mapping(n, "a possibility", keys...), &possibility{}, 0
	for _, key := range keys {
		if clause := rec.optional(key); clause.present() {
			p.key, p.clause = key, clause
			count++
		}
	}
	if count != 1 && !rec.faulty {
		r.fail(rec.at, "a possibility has exactly one of possible, impossible and inherit; start each with \"- \"")
	}
	return p
}

func (r *reader) readAction(n *yaml.Node) *action {
	rec := r.mapping(n, "an action", "action", "consequences", "transition", "finale")
	a := &action{head: rec.required("action"), consequences: rec.scalars("consequences")}
	a.transition.scalar, a.finale.scalar = rec.optional("transition"), rec.optional("finale")
	return a
}

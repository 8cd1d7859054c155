package statuses

import (
	"cmp"
	"slices"

	"awstest/internal/text"
)

// linker resolves the names that a story's parts call each other by.
type linker struct {
	problemList
	*story
	// named holds, for each kind, the entities by name.
	named   [wordFile]map[string]*entity
	ruleFor map[statusVerb]*possibility
}

// statusVerb is what a possibility is about.
type statusVerb struct {
	status *status
	verb   *word
}

func (s *story) link() error {
	l := &linker{story: s, ruleFor: map[statusVerb]*possibility{}}
	l.addInventories()
	l.declareTexts()
	l.declareEntities()
	l.choosePlayer()
	if err := l.Err(); err != nil {
		return err
	}
	s.buildVocabulary()
	l.linkText(&s.intro)
	for _, e := range s.entities() {
		l.linkEntity(e)
	}
	if err := l.Err(); err != nil {
		return err
	}
	for _, e := range slices.Backward(s.things) {
		for verb := range e.possibilities {
			verb.thingsWithPossibility = append(verb.thingsWithPossibility, e)
		}
	}
	s.groupActions()
	return nil
}

func (l *linker) addInventories() {
	for _, holder := range l.characters {
		at := holder.name.at
		e := &entity{
			kind: location, name: scalar{holder.name.text + ".inventory", at}, holder: holder, visible: true,
			word: &entry{},
		}
		e.statuses = []*status{{owner: e, name: scalar{"initial", at}, description: &line{scalar: scalar{at: at}}}}
		holder.inventory, l.locations = e, append(l.locations, e)
	}
	for i, e := range l.locations {
		e.number = i
	}
}

func (l *linker) declareTexts() {
	l.textNamed = map[string]*namedText{}
	for i, p := range l.namedTexts {
		if earlier := l.textNamed[p.name.text]; earlier != nil {
			l.fail(p.name.at, "there is already a text %s, at %s; rename one", text.Quote(p.name.text), earlier.name.at)
		}
		p.index, l.textNamed[p.name.text] = i, p
	}
}

func (l *linker) declareEntities() {
	for k := range l.named {
		l.named[k] = map[string]*entity{}
	}
	for _, e := range l.entities() {
		switch earlier := l.named[e.kind][e.name.text]; {
		case e.name.text == "":
			l.fail(e.name.at, "this %s has an empty name; give it one", e.kind)
		case earlier != nil && earlier.holder == nil:
			l.fail(e.name.at, "there is already a %s %s, at %s; rename one",
				e.kind, text.Quote(e.name.text), earlier.name.at)
		}
		l.named[e.kind][e.name.text], e.statusNamed = e, map[string]*status{}
		for _, st := range e.statuses {
			if earlier := e.statusNamed[st.name.text]; earlier != nil {
				l.fail(st.name.at, "%s already has a status %s, at line %d; rename one",
					text.Quote(e.name.text), text.Quote(st.name.text), earlier.name.at.Line)
			}
			e.statusNamed[st.name.text] = st
		}
	}
}

func (l *linker) choosePlayer() {
	for _, e := range l.characters {
		if e.main && l.player != nil {
			l.fail(e.name.at, "%s and %s are both the main character; keep \"main: true\" on one",
				text.Quote(l.player.name.text), text.Quote(e.name.text))
		} else if e.main {
			l.player = e
		}
	}
	if l.player == nil {
		l.fail(l.at, "the story has no main character; give one of those in characters.yml \"main: true\"")
	}
}

func (l *linker) linkEntity(e *entity) {
	if e.kind != location {
		e.home = l.destination(e, e.start.text, e.start)
	}
	for _, st := range e.statuses {
		l.linkText(&st.finale)
		l.linkText(&st.transition)
		if st.finale.namedText != nil {
			e.withFinale = append(e.withFinale, st)
		}
		if st.transition.namedText != nil {
			e.withTransition = append(e.withTransition, st)
		}
		for _, x := range st.exits {
			l.linkExit(x)
		}
		for _, p := range st.possibilities {
			p.status = st
			l.linkPossibility(p)
		}
		for _, a := range st.actions {
			a.status = st
			l.linkAction(a)
		}
	}
}

// linkText finds the text that a reference names, if it is present.
func (l *linker) linkText(r *reference) {
	if !r.present() {
		return
	}
	r.namedText = l.textNamed[r.text]
	if r.namedText == nil {
		l.fail(r.at, "there is no text %s; add it to texts.yml, or check the spelling", text.Quote(r.text))
		return
	}
	r.used = true
}

// destination returns the location that a clause puts an entity in.
func (l *linker) destination(moved *entity, name string, clause scalar) *entity {
	to := l.named[location][name]
	if to == nil {
		l.fail(clause.at, "there is no location %s; add it to locations.yml, or check the spelling", text.Quote(name))
	} else if moved == l.player {
		to.enterable = true
	}
	return to
}

func (l *linker) wordNamed(what, spelling string, clause scalar) *word {
	w := l.table[spelling].word
	if w == nil {
		l.fail(clause.at, "there is no %s %s; add it to %ss.yml, or check the spelling",
			what, text.Quote(spelling), what)
	}
	return w
}

func (l *linker) statusOf(e *entity, name string, clause scalar) *status {
	st := e.statusNamed[name]
	if st == nil {
		l.fail(clause.at, "%s has no status %s; add it, or check the spelling",
			text.Quote(e.name.text), text.Quote(name))
	}
	return st
}

// entityIn resolves `( entity ) status`. Entities of different kinds may share a name, if the status tells them apart.
func (l *linker) entityIn(owner *entity, entityName, statusName string, clause scalar) *status {
	if entityName == "." {
		return l.statusOf(owner, statusName, clause)
	}
	var found *entity
	for _, named := range l.named {
		switch e := named[entityName]; {
		case e == nil:
		case found == nil || found.statusNamed[statusName] == nil:
			found = e
		case e.statusNamed[statusName] != nil:
			l.fail(clause.at, "%s is both a %s and a %s; rename one", text.Quote(entityName), found.kind, e.kind)
			return nil
		}
	}
	if found == nil {
		shown := text.Quote(entityName)
		l.fail(clause.at, "there is no thing, location or character %s; use its name, not its word", shown)
		return nil
	}
	return l.statusOf(found, statusName, clause)
}

// groupActions groups the actions that match together.
func (s *story) groupActions() {
	type key struct {
		resolvedCommand
		first, second *status
	}
	groups := map[key]*actionGroup{}
	s.groupsFor = map[resolvedCommand][]*actionGroup{}
	for _, a := range s.actions {
		k := key{resolvedCommand{first: a.status.owner, verb: a.verb, preposition: a.preposition}, a.status, a.second}
		if a.second != nil {
			k.resolvedCommand.second = a.second.owner
		}
		group := groups[k]
		if group == nil {
			group = &actionGroup{index: len(s.groups), first: a.status, second: a.second, after: a.status}
			groups[k], s.groups = group, append(s.groups, group)
			s.groupsFor[k.resolvedCommand] = append(s.groupsFor[k.resolvedCommand], group)
		}
		group.actions, group.effects = append(group.actions, a), append(group.effects, a.effects...)
	}
	for _, group := range s.groups {
		slices.SortStableFunc(group.effects,
			func(a, b *effect) int { return cmp.Compare(a.when.owner.kind, b.when.owner.kind) })
		for _, e := range group.effects {
			if e.when == group.after && e.becomes != nil {
				group.after = e.becomes
			}
		}
	}
}

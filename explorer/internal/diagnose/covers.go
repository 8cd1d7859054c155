package diagnose

import (
	"cmp"
	"slices"
	"strings"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/loss"
	"awstest/internal/findings"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// This file says what a trap's finding stands for, so that accepting it accepts nothing else.
// Authors store ids and the subjects of covers, so the way that either is made never changes.

// identity is what the id of a trap is made from: the rule, and the variable that it changes or else the room.
func (r *replay) identity(b blame) []string {
	if b.changed {
		return []string{r.ruleIdentity(b.rule), r.world.Variables[b.v].Name}
	}
	return []string{r.ruleIdentity(b.rule), r.world.RoomID(r.room()).String()}
}

// idsOf returns the ids that a trap with an identity can have, since a trap may or may not be shown as a dead end.
func idsOf(kind string, identity ...string) []string {
	if kind == findings.ShortcutTrap {
		return []string{findings.ID(kind, identity...)}
	}
	return []string{findings.ID(findings.UnwinnableState, identity...), findings.ID(findings.DeadEnd, identity...)}
}

// aliases returns the other ids that a trap has had, or would have by another route.
func (r *replay) aliases(t *trap) []string {
	likeliest := r.likeliestBlame(r.everyVariable())
	aliases := slices.Concat(idsOf(t.Kind, r.identity(t.blame)...), idsOf(t.Kind, r.identity(likeliest)...))
	aliases = append(aliases, idsOf(t.Kind, r.ruleIdentity(t.blame.rule), r.world.RoomID(r.room()).String())...)
	if t.cause.Kind == loss.ByTime && !t.isDelayed() {
		timer := r.resourceOf(t.cause.Var)
		for _, rule := range slices.Concat(r.testersOf(timer.Vars), timer.Rules) {
			for _, v := range timer.Vars {
				aliases = append(aliases, idsOf(t.Kind, r.ruleIdentity(rule), r.world.Variables[v].Name)...)
			}
		}
	}
	return aliases
}

// coverOf returns the cover for one of a trap's classes of losing turns.
func (d *Diagnoser) coverOf(class loss.Class, t *trap) findings.Cover {
	b, byRule := t.blame, ""
	if t.fatalRule != machine.NoRule && t.fatalRule != b.rule {
		byRule = ", by the rule " + text.Fold(d.ruleIdentity(t.fatalRule))
	}
	switch class.Kind {
	case loss.ByTime:
		return findings.Cover{Subject: "time passing, for " + d.subjectOf(class.Var)}
	case loss.ByLeak:
		return findings.Cover{Subject: "weight left in " + d.subjectOf(class.Resource)}
	case loss.ByShortcut:
		return findings.Cover{}
	case loss.ByChange:
		cover := findings.Cover{Subject: d.subjectOf(class.Var)}
		if b.v != class.Var {
			cover.Subject = "then a change to " + cover.Subject + byRule
		}
		if d.world.Variables[class.Var].Kind == machine.Place {
			cover.Room = d.world.RoomID(class.Room)
		}
		return cover
	}
	cover := findings.Cover{Room: d.world.RoomID(class.From)}
	if b.changed { // The finding is about an earlier turn, so the cover has to say which passage made it fatal.
		cover.Subject = "then going to room " + d.world.RoomID(class.To).String() + byRule
	} else if class.Var != learn.NoVar {
		cover.Subject = d.subjectOf(class.Var)
	}
	return cover
}

func (d *Diagnoser) subjectOf(v machine.Var) string {
	return strings.ReplaceAll(d.world.Variables[v].Name, `"`, "")
}

// addCovers gives a trap the covers of all the classes that have its cause.
func (d *Diagnoser) addCovers(t *trap, classes []lossClass) {
	t.classes = map[findings.Cover][]lossClass{}
	t.addCover(t.shown)
	for _, in := range classes {
		cover := d.coverOf(in.Class, t)
		t.addCover(cover)
		t.classes[cover] = append(t.classes[cover], in)
		if t.cause.Kind == loss.ByChange && !t.isDelayed() {
			t.Aliases = append(t.Aliases, idsOf(t.Kind, d.ruleIdentity(t.cause.Rule), d.world.RoomID(in.Room).String())...)
		}
	}
	for _, rule := range d.otherPreparingRules(t, classes[0].Class) {
		t.addCover(findings.Cover{Room: t.shown.Room, Subject: "the rule " + text.Fold(d.ruleIdentity(rule))})
	}
}

// otherPreparingRules returns the rules that can prepare a trap in an earlier turn, other than the one that is blamed.
// The losing turn is the same whichever did, but the author who accepted one has not accepted the others.
func (d *Diagnoser) otherPreparingRules(t *trap, class loss.Class) (rules []machine.RuleID) {
	switch resource := d.resourceOf(t.cause.Resource); {
	case t.cause.Kind == loss.ByTime && t.blame.v == t.cause.Var:
		rules = slices.Clone(resource.Rules)
	case t.cause.Kind == loss.ByLeak:
		rules = slices.Clone(class.OtherLeaks)
	case t.isDelayed():
		rules = d.rulesThatLeave(t.blame.v, d.equivalentValues(t.blame.v, t.blame.value))
	}
	return slices.DeleteFunc(rules, func(rule machine.RuleID) bool { return rule == t.blame.rule || !d.mayFire(rule) })
}

// rulesThatLeave returns the rules that can give a variable one of some values.
func (d *Diagnoser) rulesThatLeave(v machine.Var, values machine.Set) (rules []machine.RuleID) {
	level, _ := d.Model.Level(v)
	for _, point := range d.Model.Points {
		for _, edge := range point.Edges {
			for _, c := range edge.Changes {
				leaves := c.Level == level && c.Writes() && (c.Op == learn.Shift || values.Has(c.X))
				if leaves && c.Rule != machine.NoRule && !slices.Contains(rules, c.Rule) {
					rules = append(rules, c.Rule)
				}
			}
		}
	}
	slices.Sort(rules)
	return rules
}

// isDelayed reports whether a trap is blamed on something other than what its losing turn does.
func (t *trap) isDelayed() bool {
	return t.blame.changed && (t.cause.Kind == loss.ByPassage || t.blame.v != t.cause.Var)
}

func (t *trap) addCover(cover findings.Cover) {
	if !slices.Contains(t.Covers, cover) {
		t.Covers = append(t.Covers, cover)
	}
}

// merge joins the traps that an author would fix with one edit. Their covers stay apart.
func (d *Diagnoser) merge(traps []*trap) (merged []*trap) {
	// The first of those joined is shown, so a loss that needs no resource comes first.
	// A timer's running down goes with the rule that acts when it has, so it is taken last.
	slices.SortStableFunc(traps, func(a, b *trap) int {
		return cmp.Or(cmp.Compare(a.Resource, b.Resource), mergeOrder(a)-mergeOrder(b))
	})
	for _, t := range traps {
		if i := slices.IndexFunc(merged, func(other *trap) bool { return d.belongsWith(t, other) }); i >= 0 {
			merged[i].absorb(t)
		} else {
			merged = append(merged, t)
		}
	}
	for i, t := range merged {
		if t.from != (findings.RoomID{}) {
			d.nameExit(t, merged[:i])
		}
	}
	for _, t := range merged {
		// An id that another finding has is that finding's alone, unless both are exits into one room.
		t.Aliases = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(t.Aliases))), func(id string) bool {
			return slices.ContainsFunc(merged, func(other *trap) bool { return other.ID == id && !bothExits(t, other) })
		})
	}
	return merged
}

func mergeOrder(t *trap) int {
	switch {
	case t.cause.Kind == loss.ByTime:
		return 2
	case t.cause.Kind == loss.ByPassage || t.isDelayed():
		return 1
	}
	return 0
}

func bothExits(a, b *trap) bool {
	return a.from != (findings.RoomID{}) && b.from != (findings.RoomID{})
}

// belongsWith reports whether two traps are one finding. One line is one finding, except that
// a rule such as `drop` is one for each object that it loses, and a room one for each exit into it.
func (d *Diagnoser) belongsWith(t, other *trap) bool {
	losesObject := func(t *trap) bool { return t.blame.changed && d.world.Variables[t.blame.v].Kind == machine.Place }
	switch {
	case t.cause.Kind == loss.ByTime && !t.isDelayed() && other.Resource == t.Resource &&
		d.Model.Automatic(other.blame.rule):
		return true
	case d.sameSum(t, other):
		return true
	case t.blame.rule != other.blame.rule || t.from != other.from:
		return false
	case losesObject(t) && losesObject(other):
		return t.blame.v == other.blame.v
	case t.Resource != other.Resource:
		return t.ID == other.ID
	}
	return t.blame.rule != machine.NoRule && !d.world.Rules[t.blame.rule].Builtin || t.ID == other.ID ||
		slices.Contains(other.Aliases, t.ID) && t.Source == other.Source
}

// sameSum reports whether two rules change one counter in the same losing turn, as those that add up a score do.
func (d *Diagnoser) sameSum(t, other *trap) bool {
	return t.blame.changed && other.blame.changed && t.blame.v == other.blame.v && t.Resource == other.Resource &&
		d.world.Variables[t.blame.v].Kind == machine.Number && slices.Equal(t.Route.Commands, other.Route.Commands)
}

// addFatal shows the line of a losing turn that a trap covers, unless that is the line blamed.
func (t *trap) addFatal(line findings.Related) {
	listed := slices.ContainsFunc(t.fatal, func(other findings.Related) bool { return other.Source == line.Source })
	if line.Source != t.Source && !listed {
		t.fatal, t.Related = append(t.fatal, line), append(t.Related, line)
	}
}

func (t *trap) absorb(other *trap) {
	if other.Source != t.Source {
		t.addFatal(findings.Related{Source: other.Source, Message: "has a part in it too: " + other.Message})
	}
	if note := "; sometimes it loses only because of " + other.Resource; t.Resource == "" && other.Resource != "" &&
		!strings.Contains(t.Message, note) {
		t.Message += note
	}
	for _, line := range other.fatal {
		t.addFatal(line)
	}
	t.Aliases = slices.Concat(t.Aliases, []string{other.ID}, other.Aliases)
	for _, cover := range other.Covers {
		t.addCover(cover)
		t.classes[cover] = append(t.classes[cover], other.classes[cover]...)
	}
}

// nameExit gives a plain exit an id of its own if an earlier one leads into the same room. Each answers to both
// ids, and the room that it leaves is in its covers, so it stays accepted whichever of them comes first.
func (d *Diagnoser) nameExit(t *trap, earlier []*trap) {
	own := []string{"from " + t.from.String(), t.Room.String()}
	t.Aliases = append(t.Aliases, idsOf(t.Kind, own...)...)
	if slices.ContainsFunc(earlier, func(other *trap) bool { return bothExits(t, other) && other.Room == t.Room }) {
		t.ID = findings.ID(t.Kind, own...)
	}
}

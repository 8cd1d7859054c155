package compare

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"awstest/internal/machine"
)

// outcome is a step of the product.
type outcome struct {
	to     pair
	stop   machine.Stop
	writes []write
	marks  []mark
	// rules and files are those of the old game.
	rules []machine.RuleID
	files []fileUse
	gap   string
	// draw, if set, must be made before the rest can be told.
	draw *machine.Options
}

func (o *outcome) equal(other *outcome) bool {
	if o.draw != nil || other.draw != nil {
		return o.draw != nil && other.draw != nil && *o.draw == *other.draw
	}
	return o.to == other.to && o.stop == other.stop && o.gap == other.gap && slices.Equal(o.writes, other.writes) &&
		slices.Equal(o.marks, other.marks) && slices.Equal(o.rules, other.rules) && slices.Equal(o.files, other.files)
}

// silent reports whether a step was taken, and gave the player nothing to see.
func (r *recorder) silent() bool { return !r.waits && len(r.text)+len(r.rolls)+len(r.files) == 0 }

// idle reports whether a step did nothing that the other game has to match.
func (r *recorder) idle() bool {
	return r.silent() && r.to.Stop == machine.Running &&
		!slices.ContainsFunc(r.writes, func(w write) bool { return r.shared[w.v] })
}

// advancing says which games take their steps. The two need not try the same rules,
// so one that has something to show waits until the other has too.
func (t *productStep) advancing(runs [2]*recorder) [2]bool {
	a, b := runs[before], runs[after]
	switch {
	case len(t.draws) > 0:
	case a.idle() || b.idle():
		return [2]bool{a.idle(), b.idle()}
	case a.silent() != b.silent():
		return [2]bool{a.silent(), b.silent()}
	}
	return [2]bool{true, true}
}

// align makes a step of the product from the next step of each game.
func (t *productStep) align(runs [2]*recorder) outcome {
	o := outcome{to: t.from, gap: cmp.Or(runs[before].gap, runs[after].gap)}
	if runs[before].to.Stop == machine.Unoffered || runs[after].to.Stop == machine.Unoffered {
		o.stop = machine.Unoffered
		if runs[before].to.Stop != runs[after].to.Stop {
			o.gap = "a command that it tries in only one of the games"
		}
		return o
	}
	for side, advances := range t.advancing(runs) {
		if !advances {
			runs[side] = &recorder{productStep: t, side: side, to: t.from.at[side], waits: true}
		}
		r := runs[side]
		if len(r.rolls) > len(t.draws) {
			return outcome{draw: &r.rolls[len(t.draws)]}
		}
		o.to.at[side], o.to.notStarted[side] = r.to, o.to.notStarted[side] && r.waits
		o.to.dropped[side] = o.to.dropped[side] || r.dropsWords
		if !r.waits && r.to.Stop == machine.Pause {
			o.stop = machine.Pause
		}
	}
	a, b := runs[before], runs[after]
	if o.stop == machine.Pause && a.waits != b.waits {
		o.to.lonePauses++
	}
	if o.to.dropped == [2]bool{true, true} {
		o.to.typed, o.to.hears = "", [2]bool{}
	}
	o.rules = a.rules
	if slices.ContainsFunc(a.rules, func(rule machine.RuleID) bool { return !t.world.Rules[rule].Builtin }) {
		o.files = a.files
	}
	sameUse := func(x, y fileUse) bool { return x.loads == y.loads && (x.name == "") == (y.name == "") }
	if !bytes.Equal(a.text, b.text) || !slices.Equal(a.rolls, b.rolls) || !slices.EqualFunc(a.files, b.files, sameUse) {
		t.markDifference(&o, runs)
	}
	diverged := t.mergeWrites(&o, runs)
	t.endTurn(&o, runs)
	if diverged && t.policy == stopThere {
		o.stop = machine.Exit
	}
	return o
}

// maxDiverged is the most variables that one turn marks. Each set of them needs control points of its own.
const maxDiverged = 4

// mergeWrites gives an outcome the writes of both games, and reports whether they disagree on a shared variable.
func (t *productStep) mergeWrites(o *outcome, runs [2]*recorder) (diverged bool) {
	for side, r := range runs {
		for _, w := range r.writes {
			if side == before || !t.shared[w.v] {
				o.writes = append(o.writes, w)
			}
			if !t.shared[w.v] || w == runs[1-side].written(w.v) && w.op != havocs {
				continue
			}
			diverged = true
			v := slices.Index(t.joint[before], w.v)
			if t.policy == splitToo {
				o.marks = append(o.marks, mark{aVariable, before, v})
			} else if !o.to.differed && !strings.ContainsRune(o.to.diverged, rune(v)) &&
				utf8.RuneCountInString(o.to.diverged) < maxDiverged {
				o.to.diverged += string(rune(v))
			}
		}
	}
	return diverged
}

// endTurn says what follows, if both games have finished the turn.
func (t *productStep) endTurn(o *outcome, runs [2]*recorder) {
	a, b := o.to.at[before], o.to.at[after]
	switch {
	case o.to.lonePauses > maxLonePauses:
		t.markDifference(o, runs)
		o.stop = machine.Exit
	case a.MidTurn() || b.MidTurn() || o.to.notStarted != [2]bool{}:
	case a.Stop == machine.Switch || b.Stop == machine.Switch:
		o.stop, o.gap = machine.Exit, "play into another game"
	case a.Waiting() != b.Waiting() || (a.Stop == machine.Broken) != (b.Stop == machine.Broken):
		t.markDifference(o, runs)
		o.stop = machine.Exit
	case a.Over():
		o.stop = machine.Exit
	case (o.to.differed || t.translation) && !t.sameRoom(a.Room, b.Room):
		t.markDifference(o, runs)
		o.stop = machine.Exit
	case !t.allowsOtherRooms && !t.sameRoom(a.Room, b.Room):
		o.stop, o.marks = machine.Exit, append(o.marks, mark{aVariable, before, theRoom})
	default:
		for _, v := range o.to.diverged {
			o.marks = append(o.marks, mark{aVariable, before, int(v)})
		}
		o.stop, o.to = a.Stop, pair{at: o.to.at}
	}
}

// markDifference marks the room, the rules and the first few texts of two steps that differ.
func (t *productStep) markDifference(o *outcome, runs [2]*recorder) {
	o.to.differed, o.to.diverged = true, ""
	room := t.from.at[before].Room
	index := slices.IndexFunc(t.worlds[before].Rooms, func(r machine.Room) bool { return r.Number == room })
	o.marks = append(o.marks, mark{aRoom, before, index})
	for side, r := range runs {
		for _, rule := range r.rules {
			o.marks = append(o.marks, mark{aRule, side, int(rule)})
		}
		// The outcome depends on whether each marked text is said, so a list has only its first marked.
		const maxTexts = 3
		left := maxTexts
		for _, text := range t.unmatched(side, r.said, runs[1-side].said) {
			if left > 0 && t.textEdited[side][text] {
				o.marks, left = append(o.marks, mark{aText, side, int(text)}), left-1
				if t.worlds[side].Texts[text].Kind == machine.Layout {
					break
				}
			}
		}
	}
}

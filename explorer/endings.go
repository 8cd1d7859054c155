package explorer

import (
	"slices"
	"strings"

	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
	"awstest/internal/text"
)

// ending is an Ending with what it takes to choose the win.
type ending struct {
	Ending
	key      learn.Key
	point    int32
	commands []learn.Command
	// changes counts the objects and markers that its route leaves changed, and needs those before its last command.
	changes, needs int
}

// sameEnding reports whether a point is the same ending as another: by its last message, or failing that by its rule.
func sameEnding(a, b *learn.Key) bool {
	return a.Kind == learn.Ending && a.Quitting == b.Quitting && a.Last == b.Last && (a.Last != machine.NoText || a.Rule == b.Rule)
}

// distinctEndings returns a point for each ending that passes a test.
func distinctEndings(model *learn.Model, test func(point int32) bool) []int32 {
	var points []int32
	for i, point := range model.Points {
		if point.Kind == learn.Ending && test(int32(i)) &&
			!slices.ContainsFunc(points, func(other int32) bool { return sameEnding(&point.Key, &model.Points[other].Key) }) {
			points = append(points, int32(i))
		}
	}
	return points
}

// unreachedEndings returns the endings, other than quitting, that the rules have and play has not reached.
func unreachedEndings(s space) []int32 {
	model := s.Model()
	reached := distinctEndings(model, s.Reached)
	return distinctEndings(model, func(point int32) bool {
		key := &model.Points[point].Key
		return !key.Quitting && !slices.ContainsFunc(reached, func(other int32) bool { return sameEnding(key, &model.Points[other].Key) })
	})
}

// findEndings finds a route to each ending that was reached.
func (x *exploration) findEndings() {
	if x.endings != nil || x.seen == nil {
		return
	}
	defer x.under(x.reporting)()
	x.endings = []*ending{}
	model := x.seen.Model()
	for _, point := range distinctEndings(model, x.seen.Reached) {
		if x.restartsForEver(point) {
			continue
		}
		e := &ending{key: model.Points[point].Key}
		t, commands := x.endingTarget(&e.key), x.winning
		route, ok := x.verify(commands, t)
		if !ok {
			commands, route, ok = x.route(x.seen.ToPoint(point), t)
		}
		if !ok || point == 0 {
			continue
		}
		e.point, e.commands = point, commands
		e.Route, e.Quitting, e.Room = route, e.key.Quitting, route.Transcript[len(route.Transcript)-1].Room
		x.nameEnding(e)
		e.needs, e.changes = x.countChanges(commands)
		x.endings = append(x.endings, e)
	}
}

func (x *exploration) endingTarget(key *learn.Key) target {
	return target{holds: func(m *moment) bool {
		if key.Rule != machine.NoRule && !slices.Contains(m.rules, key.Rule) || key.Last != machine.NoText && !slices.Contains(m.texts, key.Last) {
			return false
		}
		if key.Restarts {
			return true
		}
		return m.at.Over() && m.at.Stop != machine.Broken && (key.Last == machine.NoText || key.Last == x.lastMessage(m.texts))
	}}
}

func (x *exploration) lastMessage(texts []machine.TextID) machine.TextID {
	for _, id := range slices.Backward(texts) {
		if x.world.Texts[id].Kind == machine.Message {
			return id
		}
	}
	return machine.NoText
}

// nameEnding gives an ending its message, its place in the source, and a goal that stands for it.
func (x *exploration) nameEnding(e *ending) {
	turn := e.Transcript[len(e.Transcript)-1]
	last := e.key.Last
	if last == machine.NoText && !e.Quitting {
		last = x.lastMessage(turn.Texts)
	}
	if e.key.Rule != machine.NoRule {
		e.Source = x.world.Rules[e.key.Rule].Source
	}
	output := text.Fold(turn.Output)
	if last == machine.NoText {
		lines := text.Lines(strings.TrimSpace(turn.Output))
		if len(lines) > 0 && !e.Quitting {
			e.Message = text.Fold(lines[len(lines)-1])
		}
		return
	}
	message := &x.world.Texts[last]
	if e.Message = text.Fold(message.Content); e.key.Rule == machine.NoRule {
		e.Source = message.Source
	}
	if message.ID != "" {
		e.Goal = "message:" + message.ID
	} else if phrase := x.telltale(last, output); phrase != "" {
		e.Goal = "text:" + phrase
	}
}

// telltale returns the opening words of a text, as printed: enough to read well, and to be in no other text if that can be.
func (x *exploration) telltale(id machine.TextID, output string) string {
	const readable = 40
	phrase := ""
	for _, word := range strings.Fields(x.world.Texts[id].Content) {
		longer := strings.TrimPrefix(phrase+" "+word, " ")
		if !strings.Contains(output, longer) {
			break
		}
		if phrase = longer; len(phrase) >= readable || strings.HasSuffix(phrase, ".") || strings.HasSuffix(phrase, "!") {
			if goal, err := machine.ParseGoal(x.world, "text:"+phrase); err == nil && len(goal.Texts) == 1 {
				break
			}
		}
	}
	return phrase
}

func (x *exploration) countChanges(commands []learn.Command) (before, changes int) {
	p := x.newPlayer()
	last := len(commands) - 1
	for i, command := range commands[:last] {
		p.take(i, command)
	}
	// An ending may put everything back, so the last turn counts at its furthest from the start.
	p.begin(last, commands[last])
	before = x.changed(p.row.Values)
	for steps := 0; steps == 0 || p.at.MidTurn() && steps < machine.MaxSteps && !p.row.Log.Restarted; steps++ {
		changes = max(changes, x.changed(p.row.Values))
		p.at = x.config.Game.Step(p.row, p.at)
	}
	return before, max(changes, x.changed(p.row.Values))
}

func (x *exploration) changed(values []int) (count int) {
	for v, value := range values {
		variable := &x.world.Variables[v]
		if value != variable.Initial && (variable.Kind == machine.Flag || variable.Kind == machine.Place) && variable.Use != machine.ForDescriptions {
			count++
		}
	}
	return count
}

// guessWin takes as the win, if no goal was given, the ending whose route changes most. Length is no guide: waiting long enough is a death.
func (x *exploration) guessWin() {
	if x.hasGoal() {
		return
	}
	x.findEndings()
	for _, e := range x.endings {
		if !e.Quitting && (x.guess == nil || e.changes > x.guess.changes || e.changes == x.guess.changes && e.needs > x.guess.needs) {
			x.guess = e
		}
	}
}

// guessIsPrintedElsewhere reports whether the goal that stands for the guessed
// ending can be reached in another way too. If so, it becomes the goal, so that the result means what it says.
func (x *exploration) guessIsPrintedElsewhere() bool {
	if x.guess == nil || x.guess.Goal == "" || x.ctx.Err() != nil {
		return false
	}
	goal, err := machine.ParseGoal(x.world, x.guess.Goal)
	if err != nil || goal.Computed() {
		return false
	}
	model := x.seen.Model()
	for _, point := range model.Points {
		for _, move := range point.Moves {
			prints := func(text machine.TextID) bool { return slices.Contains(move.Facts, model.TextFact(text)) }
			if to := &model.Points[move.To].Key; to.InRoom() && !x.isWin(to) && slices.ContainsFunc(goal.Texts, prints) {
				x.config.Goal = goal
				return true
			}
		}
	}
	return false
}

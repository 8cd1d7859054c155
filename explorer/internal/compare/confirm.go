package compare

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/verdict"
	"awstest/explorer/internal/witness"
	"awstest/internal/machine"
)

// candidate is a mark, and commands at whose end the product fires it. The real games have yet to confirm it.
type candidate struct {
	mark     mark
	commands []learn.Command
}

// confirm plays the way to each mark that the product reaches on the real games, and then shortens the best of them.
func (c *comparison) confirm(ctx context.Context, s *solution) {
	var candidates []candidate
	for _, m := range c.marks {
		if m.part != aVariable && !c.explainedMarks[m] && ctx.Err() == nil && s.fires(m) == verdict.Yes {
			candidates = append(candidates, candidate{m, s.commandsTo(s.ruleOf(m))})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(len(a.commands), len(b.commands)) })
	shown := make([][]cause, len(candidates))
	for i := 0; i < len(candidates) && ctx.Err() == nil; i++ {
		shown[i] = c.try(candidates[i])
	}
	// A changed stock reply has a candidate in every room, so only the first few for each cause are shortened.
	const maxShortened = 3
	shortened := map[cause]int{}
	for i, l := range candidates {
		wanted := c.isEdited(l.mark) && !c.explainedMarks[l.mark] || len(c.found) == 0
		for _, cause := range shown[i] {
			shortened[cause]++
			wanted = wanted || shortened[cause] <= maxShortened
		}
		if wanted && ctx.Err() == nil {
			c.try(candidate{l.mark, s.shorten(ctx, l.commands, s.ruleOf(l.mark))})
		}
	}
}

func (s *solution) commandsTo(rule machine.RuleID) []learn.Command {
	return s.Under.Model().Commands(s.Under.ToFact(learn.Fact(rule)))
}

func (s *solution) shorten(ctx context.Context, commands []learn.Command, rule machine.RuleID) []learn.Command {
	finder := witness.Finder{Origin: s.origin, Model: s.Under.Model()}
	fires := func(m *witness.Moment) bool { return slices.Contains(m.Rules, rule) }
	if shorter := finder.Shorten(ctx, commands, witness.Target{Holds: fires}); shorter != nil {
		return shorter
	}
	return commands
}

// try returns the causes that the last turn of a candidate shows.
func (c *comparison) try(l candidate) []cause {
	causes := c.replay(l.commands)
	// The product draws only the ends of a range, but a changed percentage shows between them.
	last := &l.commands[len(l.commands)-1]
	for i := 0; i < len(last.Draws) && len(causes) == 0; i++ {
		drawn := last.Draws[i]
		for x := 0; x < 100 && len(causes) == 0; x++ {
			last.Draws[i] = x
			causes = c.replay(l.commands)
		}
		last.Draws[i] = drawn
	}
	// An edit is not explained by the after-effects of another. A text may be by the rule that says it.
	explains := func(shown cause) bool {
		return !c.isEdited(l.mark) || shown == c.causeOf(l.mark) || shown.kind == Word ||
			l.mark.part == aText && shown.kind != Start || l.mark.part == aRule && shown.kind == Text
	}
	c.explainedMarks[l.mark] = c.explainedMarks[l.mark] || slices.ContainsFunc(causes, explains)
	return causes
}

func (c *comparison) playTours(ctx context.Context, tours []witness.Route) {
	for i := 0; i < len(tours) && ctx.Err() == nil; i++ {
		commands := []learn.Command{{Draws: tours[i].Draws}}
		for _, phrase := range tours[i].Commands {
			commands = append(commands, learn.Command{Phrase: phrase})
		}
		c.replay(commands)
	}
}

// tryChangedWords types each changed word at the start, and then in place of its synonyms where those fire a rule.
func (c *comparison) tryChangedWords(ctx context.Context, s *solution) {
	if len(c.changed) == 0 {
		return
	}
	uses := s.rulesByWord()
	for _, word := range c.changed {
		for _, phrase := range []string{word, "x " + word + " x"} {
			if !c.explainedWords[word] && ctx.Err() == nil {
				c.replay([]learn.Command{{}, {Phrase: phrase}})
			}
		}
		const maxTries = 20
		tries := 0
		for _, use := range uses {
			if c.explainedWords[word] || tries == maxTries || ctx.Err() != nil {
				break
			}
			if !c.synonyms(word, use.word) {
				continue
			}
			tries++
			commands := s.shorten(ctx, s.commandsTo(use.rule), use.rule)
			words := strings.Fields(use.phrase)
			words[slices.Index(words, use.word)] = word
			commands[len(commands)-1].Phrase = strings.Join(words, " ")
			c.replay(commands)
		}
	}
}

// wordUse is a word of a phrase that fires a rule of the old game.
type wordUse struct {
	word, phrase string
	rule         machine.RuleID
}

func (s *solution) rulesByWord() (uses []wordUse) {
	if s.Under == nil {
		return nil
	}
	model, seen := s.Under.Model(), map[learn.Fact]bool{}
	for i, point := range model.Points {
		if point.Kind != learn.Waiting || !s.Under.Reached(int32(i)) {
			continue
		}
		for _, move := range point.Moves {
			for _, fact := range move.Facts {
				if int(fact) >= len(s.worlds[before].Rules) || move.Words == nil || seen[fact] || !s.Under.Shown(fact) {
					continue
				}
				seen[fact] = true
				phrase, _ := model.Spell(int32(i), move)
				for word := range strings.FieldsSeq(phrase) {
					uses = append(uses, wordUse{word, phrase, machine.RuleID(fact)})
				}
			}
		}
	}
	return uses
}

// synonyms reports whether two words mean the same to either game.
func (c *commands) synonyms(a, b string) bool {
	return slices.ContainsFunc(c.games[:], func(game machine.Game) bool {
		meanings := game.Meanings(a)
		return len(meanings) > 0 && slices.EqualFunc(meanings, game.Meanings(b), func(x, y machine.Choice) bool {
			return x.Var == y.Var && slices.Equal(x.Values, y.Values)
		})
	})
}

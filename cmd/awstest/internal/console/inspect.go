package console

import (
	"errors"
	"slices"
	"strings"

	"awstest/internal/machine"
	"awstest/internal/text"
)

func (s *session) state(word string) error {
	if word != "" {
		matching := s.describeVariables(func(v *machine.Variable, _ int) bool {
			return strings.Contains(strings.ToLower(s.WithNames(v.Name)), strings.ToLower(word))
		})
		if matching == "" {
			s.say("Nothing in the game's state has %q in its name.", word)
		} else {
			s.say("%s", matching)
		}
		return nil
	}
	s.say("%s", s.describePosition())
	s.listObjects("Carried", machine.Carried)
	s.listObjects("Worn", machine.Worn)
	s.listObjects("Here", machine.Here)
	changed := s.describeVariables(func(v *machine.Variable, value int) bool {
		return value != v.Initial && (v.Use != machine.Unread || v.Noun != "")
	})
	if changed != "" {
		s.say("Changed since the start:\n%s", changed)
	}
	return nil
}

func (s *session) listObjects(heading string, where machine.Whereabouts) {
	game, row, at := s.play.Position()
	var names []string
	for i, object := range game.World().Objects {
		if game.Where(row, at, i) == where {
			names = append(names, text.Fold(object.Name))
		}
	}
	if len(names) > 0 {
		s.say("%s: %s", heading, strings.Join(names, ", "))
	}
}

// describeVariables returns a line for each wanted variable that lasts from turn to turn.
func (s *session) describeVariables(wanted func(v *machine.Variable, value int) bool) string {
	game, row, _ := s.play.Position()
	var lines []string
	for i, value := range row.Values {
		if v := &game.World().Variables[i]; !v.PerTurn() && wanted(v, value) {
			lines = append(lines, "  "+s.WithNames(v.Name)+" is "+v.Show(value))
		}
	}
	return strings.Join(lines, "\n")
}

// longestRule is the most characters of a rule that /why shows.
const longestRule = 200

func (s *session) why(argument string) error {
	all := strings.EqualFold(argument, "all")
	if argument != "" && !all {
		return errors.New("/why takes only the word all; type /why or /why all")
	}
	if len(s.play.Transcript()) == 1 {
		s.say("In the opening:")
	} else {
		s.say("After %q:", s.play.Last().Input)
	}
	s.listFired()
	others, seen := 0, map[string]bool{}
	for _, miss := range s.play.Why() {
		// A turn may try a rule many times.
		key := miss.Source.String() + miss.Rule + miss.Test
		switch {
		case seen[key]:
		case miss.Near || all:
			s.say("  %s: failed: %s\n      %s", miss.Source, s.WithNames(miss.Test), text.Clip(miss.Rule, longestRule))
		default:
			others++
		}
		seen[key] = true
	}
	if others > 0 {
		s.say("  Also tried: %s not about these words; /why all lists them.", text.Count(others, "rule"))
	}
	return nil
}

func (s *session) listFired() {
	game, _, _ := s.play.Position()
	rules := game.World().Rules
	var listed []machine.RuleID
	for _, id := range s.play.Last().Rules {
		if int(id) < len(rules) && !slices.Contains(listed, id) {
			listed = append(listed, id)
			if rule := &rules[id]; rule.Builtin {
				s.say("  built in: fired\n      %s", text.Clip(rule.Text, longestRule))
			} else {
				s.say("  %s: fired\n      %s", rule.Source, text.Clip(rule.Text, longestRule))
			}
		}
	}
	if len(listed) == 0 {
		s.say("  No rule fired.")
	}
}

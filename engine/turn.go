package engine

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"awstest/internal/machine"
)

// Turn is an input line and all that came of it.
type Turn struct {
	Input  string `json:"input"`
	Output string `json:"output"`
	Room   RoomID `json:"room"`
	// Ended is "exit", "quit" or "fault" if the turn ended the game.
	Ended string `json:"ended,omitempty"`
	// Won says that the turn reached the goal.
	Won bool `json:"won,omitempty"`
	// Fault is how the game broke, as `file:line: cause`.
	Fault string `json:"fault,omitempty"`
	// Warnings say where the format's own program would have done something else.
	Warnings []string `json:"warnings,omitempty"`
	// Draws are the random numbers that the turn used.
	Draws []int `json:"draws,omitempty"`

	// Rules, Texts and Rooms are what the turn fired, printed and entered, as the game's interpreter numbers them.
	Rules []machine.RuleID `json:"-"`
	Texts []machine.TextID `json:"-"`
	Rooms []int32          `json:"-"`
	// RuleOffsets says, for each of Rules, how many bytes of Output came before it fired.
	RuleOffsets []int `json:"-"`
	// Interludes are where the format's own program waits for a key, asks a question or sleeps.
	Interludes []machine.Interlude `json:"-"`
	// Rewound says that the turn restarted the game, or tried to load one.
	Rewound bool `json:"-"`
}

var endings = map[machine.Stop]string{machine.Exit: "exit", machine.Quit: "quit", machine.Broken: "fault"}

func (p *position) turn(input string) Turn {
	world, log := p.game.World(), &p.row.Log
	turn := Turn{
		Input: input, Output: strings.ToValidUTF8(string(log.Output), ""), Room: world.RoomID(p.at.Room),
		Ended:    endings[p.at.Stop],
		Warnings: append([]string(nil), log.Warnings...), Draws: append([]int(nil), log.Draws...),
		Rules: slices.Clone(log.Rules), Texts: slices.Clone(log.Texts), Rooms: slices.Clone(log.Rooms), Rewound: log.Left,
		RuleOffsets: append([]int(nil), log.RuleOffsets...),
		Interludes:  append([]machine.Interlude(nil), log.Interludes...),
	}
	for _, id := range log.Rules {
		if rule := &world.Rules[id]; rule.Differs != "" {
			if warning := rule.Source.String() + ": " + rule.Differs; !slices.Contains(turn.Warnings, warning) {
				turn.Warnings = append(turn.Warnings, warning)
			}
		}
	}
	turn.Fault = log.Fault
	if log.Fault != "" && log.Culprit != machine.NoRule {
		turn.Fault = world.Rules[log.Culprit].Source.String() + ": " + log.Fault
	}
	return turn
}

// Trace returns the latest turn and the state after it, as one line of JSON without a line feed.
func (p *Playthrough) Trace() ([]byte, error) {
	turn := p.Last()
	line := struct {
		Input  *string `json:"input"`
		Output string  `json:"output"`
		Room   RoomID  `json:"room"`
		Ended  *string `json:"ended"`
	}{Output: turn.Output, Room: turn.Room}
	if len(p.turns) > 1 {
		line.Input = &turn.Input
	}
	if turn.Ended != "" {
		line.Ended = &turn.Ended
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(line); err != nil {
		return nil, err
	}
	own, err := p.now.game.Trace(p.now.row, p.now.at)
	if err != nil {
		return nil, err
	}
	return slices.Concat(bytes.TrimSuffix(out.Bytes(), []byte("}\n")), []byte(","), bytes.TrimSpace(own[1:])), nil
}

// Miss is a rule that was tried and did not fire.
type Miss struct {
	Source Source
	Rule   string // as written
	Test   string // the test that failed, and why
	Near   bool   // the words typed did fit the rule
}

// Why returns the rules that the latest turn tried in vain, in order.
func (p *Playthrough) Why() []Miss {
	again := p.before.clone()
	again.saves.readOnly = true
	if p.Last().Fault != "" {
		return nil
	}
	if err := again.play(p.Last().Input, machine.WithReasons); err != nil {
		return nil
	}
	var misses []Miss
	for _, miss := range again.row.Log.Misses {
		if rules := again.game.World().Rules; int(miss.Rule) < len(rules) {
			misses = append(misses, Miss{rules[miss.Rule].Source, rules[miss.Rule].Text, miss.Test, miss.Near})
		}
	}
	return misses
}

package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"awstest/internal/client/walkthrough"
	"awstest/internal/text"
	"awstest/scenario/internal/steptext"
)

// followedPart is commands of a walkthrough that a scenario has followed.
type followedPart struct {
	file     string
	commands []Command
	// first is the turn of the first command, and played the number that were typed.
	first, played int
}

// beginWhen makes what comes next the text that `I see` looks at.
func (p *player) beginWhen() { p.lastWhen = len(p.transcript()) }

func typeLine(p *player, args []string) error {
	p.beginWhen()
	return p.typeIn(steptext.Unescape(text.Straighten(steptext.Inner(args[0]))))
}

func wait(p *player, args []string) error {
	turns, err := parseCount(args[0], "turns", steptext.MaxWaited)
	p.beginWhen()
	idle := soloIdle
	if !p.isAlone() {
		idle = p.world().Idle
	}
	for i := 0; err == nil && i < turns && (i == 0 || !p.ended()); i++ {
		err = p.typeIn(idle)
	}
	return err
}

// follow makes a step that follows a walkthrough. From and upTo say which of its values are labels; 0 is none.
func follow(from, upTo int) action {
	return func(p *player, args []string) error {
		w, err := p.run.files.walkthrough(p.script.feature.locate(args[0]), p.game)
		if err != nil {
			return err
		}
		first, end := 0, len(w.Commands)
		if from > 0 {
			first, err = w.Find(steptext.Unquote(args[from]), 0)
		}
		if upTo > 0 && err == nil {
			end, err = w.Find(steptext.Unquote(args[upTo]), first)
		}
		if err != nil {
			return err
		}
		p.warnings = append(p.warnings, w.notes...)
		p.unplayed = w.Commands[end:]
		return p.follow(w.File, w.Commands[first:end])
	}
}

// follow types commands. Those after the game's ending are not played, but it must not have ended before the first.
func (p *player) follow(file string, commands []Command) error {
	p.beginWhen()
	var err error
	for i := 0; err == nil && i < len(commands) && (i == 0 || !p.ended()); i++ {
		err = p.typeIn(commands[i].Input)
	}
	p.followed = append(p.followed, followedPart{file, commands, p.lastWhen, len(p.transcript()) - p.lastWhen})
	return err
}

func typeBlock(p *player, _ []string) error {
	s := p.step()
	if table := s.block.DataTable; table != nil {
		return p.typeTable(table, s.node.DataTable)
	}
	lines := strings.Split(text.Straighten(s.block.DocString.Content), "\n")
	file, first := p.script.feature.path, int(s.node.DocString.Location.Line)+1
	if p.isAlone() {
		return p.follow(file, walkthrough.ParsePlain(file, first, lines).Commands)
	}
	w, err := walkthrough.Parse(file, first, lines, p.game.Game)
	if err != nil {
		return err
	}
	if style := w.Style(); style != "" {
		p.warn("this doc string was%s", strings.TrimPrefix(style, w.File+":"))
	}
	return p.follow(w.File, w.Commands)
}

// column is the part that a column of a table plays.
type column int

const (
	commandColumn column = iota
	seenColumn
	unseenColumn
)

var columnNames = map[string]column{
	"command": commandColumn, "i see": seenColumn, "i do not see": unseenColumn,
	"comando": commandColumn, "vedo": seenColumn, "non vedo": unseenColumn, //nolint:misspell // Italian
}

func readHeadings(row *messages.PickleTableRow) ([]column, error) {
	var columns []column
	commands := 0
	for _, cell := range row.Cells {
		kind, ok := columnNames[strings.ToLower(steptext.Plain(cell.Value))]
		if !ok {
			return nil, fmt.Errorf("%s is not a column; head the table `| command | I see |`", steptext.Shown(cell.Value))
		}
		columns = append(columns, kind)
		if kind == commandColumn {
			commands++
		}
	}
	if commands != 1 {
		return nil, errors.New("the table needs one column of commands; head it `| command | I see |`")
	}
	return columns, nil
}

// typeTable checks each row against its own command's reply. A later `I see` looks at them all.
func (p *player) typeTable(table *messages.PickleTable, written *messages.DataTable) error {
	columns, err := readHeadings(table.Rows[0])
	if err != nil {
		return err
	}
	first := len(p.transcript())
	for i, row := range table.Rows[1:] {
		if err := p.typeRow(columns, row); err != nil {
			if failed, ok := errors.AsType[*failure](err); ok {
				failed.line = int(written.Rows[i+1].Location.Line)
			}
			return err
		}
	}
	p.lastWhen = first
	return nil
}

func (p *player) typeRow(columns []column, row *messages.PickleTableRow) error {
	p.beginWhen()
	command := row.Cells[slices.Index(columns, commandColumn)].Value
	err := p.typeIn(text.Straighten(strings.Map(walkthrough.PlainSpace, command)))
	for i, cell := range row.Cells {
		if err == nil && columns[i] != commandColumn && steptext.Plain(cell.Value) != "" {
			err = p.look(expectWords(cell.Value), columns[i] == seenColumn)
		}
	}
	return err
}

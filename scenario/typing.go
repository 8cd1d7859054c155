package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"
)

// mostWaited is the most turns that one step may wait.
const mostWaited = 100_000

// stretch is commands of a walkthrough that a scenario has followed.
type stretch struct {
	file     string
	commands []Command
	// first is the turn of the first command, and played the number that were typed.
	first, played int
}

// beginWhen makes what comes next the text that `I see` looks at.
func (p *player) beginWhen() { p.since = len(p.play.Transcript()) }

func typeLine(p *player, s *step) error {
	p.beginWhen()
	return p.typeIn(unescape(straighten(inner(s.arguments[0]))))
}

func wait(p *player, s *step) error {
	turns, err := count(s.arguments[0], "turns", mostWaited)
	p.beginWhen()
	idle := p.world().Idle
	for i := 0; err == nil && i < turns && (i == 0 || !p.play.Ended()); i++ {
		err = p.typeIn(idle)
	}
	return err
}

// follow makes a step that follows a walkthrough. From and upTo say which of its values are labels; 0 is none.
func follow(from, upTo int) action {
	return func(p *player, s *step) error {
		w, err := p.run.shelf.walkthrough(p.script.feature.locate(s.arguments[0]))
		if err != nil {
			return err
		}
		first, end := 0, len(w.commands)
		if from > 0 {
			first, err = w.find(unquote(s.arguments[from]), 0)
		}
		if upTo > 0 && err == nil {
			end, err = w.find(unquote(s.arguments[upTo]), first)
		}
		if err != nil {
			return err
		}
		p.ahead = w.commands[end:]
		return p.follow(w.file, w.commands[first:end])
	}
}

// follow types commands. Those after the game's ending are not played, but it must not have ended before the first.
func (p *player) follow(file string, commands []Command) error {
	p.beginWhen()
	var err error
	for i := 0; err == nil && i < len(commands) && (i == 0 || !p.play.Ended()); i++ {
		err = p.typeIn(commands[i].Input)
	}
	p.followed = append(p.followed, stretch{file, commands, p.since, len(p.play.Transcript()) - p.since})
	return err
}

func typeBlock(p *player, s *step) error {
	if table := s.block.DataTable; table != nil {
		return p.typeTable(table, s.node.DataTable)
	}
	lines := strings.Split(straighten(s.block.DocString.Content), "\n")
	w := parseWalkthrough(p.script.feature.path, int(s.node.DocString.Location.Line)+1, lines)
	return p.follow(w.file, w.commands)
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
		kind, ok := columnNames[strings.ToLower(plain(cell.Value))]
		if !ok {
			return nil, fmt.Errorf("%s is not a column; head the table `| command | I see |`", shown(cell.Value))
		}
		if columns = append(columns, kind); kind == commandColumn {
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
	first := len(p.play.Transcript())
	for i, row := range table.Rows[1:] {
		if err := p.typeRow(columns, row); err != nil {
			if failed, ok := errors.AsType[*failure](err); ok {
				failed.line = int(written.Rows[i+1].Location.Line)
			}
			return err
		}
	}
	p.since = first
	return nil
}

func (p *player) typeRow(columns []column, row *messages.PickleTableRow) error {
	p.beginWhen()
	err := p.typeIn(straighten(strings.Map(plainSpace, row.Cells[slices.Index(columns, commandColumn)].Value)))
	for i, cell := range row.Cells {
		if err == nil && columns[i] != commandColumn && plain(cell.Value) != "" {
			err = p.look(words(cell.Value), columns[i] == seenColumn)
		}
	}
	return err
}

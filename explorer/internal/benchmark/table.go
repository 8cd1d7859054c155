package main

import (
	"fmt"
	"strings"
)

const megabyte = 1_000_000

// table starts a Markdown table.
func (b *bench) table(columns ...string) {
	fmt.Fprintln(b.out)
	b.row(columns...)
	fmt.Fprintln(b.out, "|"+strings.Repeat("---|", len(columns)))
}

func (b *bench) row(cells ...string) { fmt.Fprintln(b.out, "|", strings.Join(cells, " | "), "|") }

func (c cost) seconds() string { return fmt.Sprintf("%.2f s", c.time.Seconds()) }

func (c cost) megabytes() string {
	if c.memory == 0 {
		return "not measured"
	}
	return fmt.Sprintf("%d MB", (c.memory+megabyte/2)/megabyte)
}

// times returns how many times as long as another a process took.
func (c cost) times(other cost) float64 { return c.time.Seconds() / other.time.Seconds() }

// count shortens a decimal number that may be too large for any integer type.
func count(digits string) string {
	const longest = 12
	if len(digits) > longest {
		return fmt.Sprintf("%s.%se%d", digits[:1], digits[1:3], len(digits)-1)
	}
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

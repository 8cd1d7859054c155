package console

import (
	"fmt"
	"sync"

	"awstest/internal/text"
)

// progressLine is a line of a terminal that is written over and over.
type progressLine struct {
	stream *Stream
	mutex  sync.Mutex
	shown  bool
	over   bool
}

const eraseLine = "\r\x1b[K"

func (p *progressLine) show(line string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.over {
		// A line that wraps cannot be erased.
		width, _ := p.stream.size()
		fmt.Fprint(p.stream, eraseLine+text.Clip(text.Printable(line), max(1, width-len("... "))))
		p.shown = true
	}
}

func (p *progressLine) erase() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.shown {
		fmt.Fprint(p.stream, eraseLine)
	}
	p.shown, p.over = false, true
}

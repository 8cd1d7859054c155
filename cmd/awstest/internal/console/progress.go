package console

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"awstest/internal/text"
)

// Progress keeps a line up to date with the time taken and what is being done, if the stream is
// a terminal. Show changes what is being done. Call done before writing anything else.
func (s *Stream) Progress(doing string) (show func(string), done func()) {
	if !s.escapes {
		return nil, func() {}
	}
	var latest atomic.Pointer[string]
	latest.Store(&doing)
	var drawing sync.WaitGroup
	stop := make(chan struct{})
	drawing.Go(func() { s.drawProgress(&latest, stop) })
	return func(doing string) { latest.Store(&doing) }, func() {
		close(stop)
		drawing.Wait()
	}
}

func (s *Stream) drawProgress(doing *atomic.Pointer[string], stop <-chan struct{}) {
	const eraseLine = "\r\x1b[K"
	start, ticks := time.Now(), time.Tick(250*time.Millisecond)
	for drawn := false; ; drawn = true {
		select {
		case <-stop:
			if drawn {
				fmt.Fprint(s, eraseLine)
			}
			return
		case <-ticks:
			// A line that wraps cannot be erased.
			width, _ := s.size()
			line := fmt.Sprintf("[%.0f s] %s", time.Since(start).Seconds(), text.Printable(*doing.Load()))
			fmt.Fprint(s, eraseLine+text.Clip(line, max(1, width-len("... "))))
		}
	}
}

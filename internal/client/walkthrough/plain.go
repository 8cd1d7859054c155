package walkthrough

// ParsePlain is Parse where there is no game to ask: each line is a command or a comment.
func ParsePlain(file string, first int, source []string) *Walkthrough {
	r := &reader{file: file}
	return r.collect(tidy(source, first))
}

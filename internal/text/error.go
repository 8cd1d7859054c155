package text

import (
	"errors"
	"fmt"
)

// Error is a fault in a file. Its message says what is wrong, and then what to do about it.
type Error struct {
	File         string
	Line, Column int // from 1; 0 if unknown
	Message      string
	cause        error
}

// Errorf returns an error at a line of a file.
func Errorf(file string, line int, format string, args ...any) *Error {
	return &Error{File: file, Line: line, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	switch {
	case e.Column > 0:
		return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
	case e.Line > 0:
		return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
	}
	return e.File + ": " + e.Message
}

func (e *Error) Unwrap() error { return e.cause }

// Problems collects the faults that a reader finds, and keeps the first few.
type Problems struct {
	kept []error
	more int
}

const maxProblems = 10

// Add records a fault.
func (p *Problems) Add(err error) {
	if len(p.kept) < maxProblems {
		p.kept = append(p.kept, err)
	} else {
		p.more++
	}
}

// Err returns the faults as one error with a line for each, or nil.
func (p *Problems) Err() error {
	if p.more > 0 {
		return errors.Join(errors.Join(p.kept...), fmt.Errorf("and %d more", p.more))
	}
	return errors.Join(p.kept...)
}

// TooDeep is the error for YAML that is nested past MaxDepth.
func TooDeep(file string, line int) error {
	return Errorf(file, line, "this is nested deeper than the limit of %d levels; check the brackets and aliases", MaxDepth)
}

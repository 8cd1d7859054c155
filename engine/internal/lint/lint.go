// Package lint collects the findings of a format's reader and linter.
package lint

import (
	"fmt"

	"awstest/internal/findings"
)

// Findings are those made so far. Each method returns the new one, for the caller to complete before it adds another.
// An identity tells a finding from others of its kind: see [findings.New].
type Findings []findings.Finding

// Add adds a finding.
func (f *Findings) Add(
	kind string, severity findings.Severity, at findings.Source, message string, identity ...string,
) *findings.Finding {
	*f = append(*f, findings.New(kind, severity, at, message, identity...))
	return &(*f)[len(*f)-1]
}

// Warn adds a warning.
func (f *Findings) Warn(kind string, at findings.Source, message string, identity ...string) *findings.Finding {
	return f.Add(kind, findings.Warning, at, message, identity...)
}

// Warnf adds a warning with a formatted message.
func (f *Findings) Warnf(kind string, at findings.Source, identity, format string, args ...any) *findings.Finding {
	return f.Warn(kind, at, fmt.Sprintf(format, args...), identity)
}

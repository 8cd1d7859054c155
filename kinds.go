package awstest

import (
	"embed"
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

//go:embed docs/formats/*.md
var formatPages embed.FS

var (
	firstCell = regexp.MustCompile(`(?m)^\|[^|]*`)
	kindName  = regexp.MustCompile("`([a-z0-9-]+)`")
)

// LintKinds returns the kinds of finding that lint reports, in any format, sorted.
// The table under "Lint" on each format's page of the manual is the one list of them.
func LintKinds() []string {
	var kinds []string
	pages, _ := fs.Glob(formatPages, "docs/formats/*.md") // Embedded files can always be listed and read.
	for _, name := range pages {
		page, _ := formatPages.ReadFile(name)
		_, section, _ := strings.Cut(string(page), "\n## Lint")
		section, _, _ = strings.Cut(section, "\n## ")
		for _, cell := range firstCell.FindAllString(section, -1) {
			for _, match := range kindName.FindAllStringSubmatch(cell, -1) {
				kinds = append(kinds, match[1])
			}
		}
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

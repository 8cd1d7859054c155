package reports

import (
	"fmt"
	"regexp"
	"strings"
)

// The page's modules use only these two forms of import and export, and none imports itself through another.
var (
	importLine = regexp.MustCompile(`(?m)^import (\{[^}]*\}) from '\./(\w+)\.js';$`)
	exportLine = regexp.MustCompile(`(?m)^export ((?:async function|function|const|class) (\w+))`)
)

// bundleScript joins a JavaScript module and all that it imports into one script, since a
// report is one file. Each module keeps a scope of its own, and follows those that it needs.
func bundleScript(main string) string {
	var script strings.Builder
	script.WriteString("'use strict';\nconst modules = {};\n")
	added := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if added[name] {
			return
		}
		added[name] = true
		source := pageAsset("page/script/" + name + ".js")
		for _, match := range importLine.FindAllStringSubmatch(source, -1) {
			add(match[2])
		}
		exports := mapSlice(exportLine.FindAllStringSubmatch(source, -1), func(match []string) string { return match[2] })
		source = importLine.ReplaceAllString(source, "const $1 = modules.$2;")
		source = exportLine.ReplaceAllString(source, "$1")
		fmt.Fprintf(&script, "{\n%s\nmodules.%s = {%s};\n}\n", source, name, strings.Join(exports, ", "))
	}
	add(main)
	return script.String()
}

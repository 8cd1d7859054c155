package awstest

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
)

// layers lists the top folders from the lowest up. A package may import those of its own layer, and those below.
var layers = []string{"internal", "engine", "internal/client", "explorer", "scenario", "reports", "cmd"}

// layerOf returns the index of the layer that holds a folder. The module's top folder counts as the lowest.
func layerOf(folder string) (layer int) {
	for i, top := range layers {
		if strings.HasPrefix(folder+"/", top+"/") {
			layer = i
		}
	}
	return layer
}

func TestImportsPointDownwards(t *testing.T) {
	checked := 0
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "awstest/")
			if !ours {
				continue
			}
			checked++
			if layerOf(imported) > layerOf(path.Dir(name)) {
				t.Errorf("%s imports %s, which is in a higher layer", name, imported)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("%d imports were checked: %v", checked, err)
	}
}

package files

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// enterFolder makes the current folder a new one that holds game.aws and out/.
func enterFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("game.aws", []byte("old"), 0o600))
	must(t, os.Mkdir("out", 0o755))
}

func needUnix(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links and permissions differ on Windows")
	}
}

func checkContent(t *testing.T, path, want string) {
	t.Helper()
	if data, err := os.ReadFile(path); err != nil || string(data) != want {
		t.Errorf("%s holds %q (error: %v), want %q", path, data, err, want)
	}
}

// checkError requires an error with some words, or none if there are no words.
func checkError(t *testing.T, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && (!strings.Contains(err.Error(), want) ||
		strings.Contains(err.Error(), ".awstest-")) {
		t.Errorf("got the error %v, want %q", err, want)
	}
	if drafts, _ := filepath.Glob(draftName); len(drafts) > 0 {
		t.Errorf("%q are left behind", drafts)
	}
}

func TestWrite(t *testing.T) {
	enterFolder(t)
	for _, path := range []string{"game.aws", "new.txt", "made/on/demand.txt"} {
		checkError(t, Write(path, []byte("new")), "")
		checkContent(t, path, "new")
	}
	for _, path := range []string{"out", "game.aws/below"} {
		checkError(t, Write(path, nil), path+": cannot be written")
	}
	checkContent(t, "game.aws", "new")
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	needUnix(t)
	enterFolder(t)
	must(t, os.Symlink("game.aws", "link"))
	must(t, Write("link", []byte("new")))
	checkContent(t, "game.aws", "new")
	if info, err := os.Stat("game.aws"); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file is now %v (error: %v)", info, err)
	}
}

func TestSame(t *testing.T) {
	needUnix(t)
	enterFolder(t)
	must(t, os.Symlink("game.aws", "link"))
	must(t, os.Link("game.aws", "hard"))
	must(t, os.Symlink("out", "door"))
	absolute, err := filepath.Abs("new/report")
	must(t, err)
	for pair, want := range map[[2]string]bool{
		{"game.aws", "out/../game.aws"}: true, {"game.aws", "link"}: true, {"game.aws", "hard"}: true,
		{"out/new", "door/new"}: true, {"new/report", absolute}: true,
		{"game.aws", "out/game.aws"}: false, {"new", "other"}: false, {"new", "out/new"}: false,
	} {
		if Same(pair[0], pair[1]) != want || Same(pair[1], pair[0]) != want {
			t.Errorf("%q: want %t", pair, want)
		}
	}
}

func TestCheckOutputs(t *testing.T) {
	enterFolder(t)
	must(t, os.WriteFile("locked", nil, 0o400))
	for path, want := range map[string]string{
		"new/report.html":  "",
		"./game.aws":       "--html would overwrite game.aws",
		"out/../both.json": "--json and --html would both write",
		"out":              "this is a folder",
		"new/":             "this is a folder",
		"game.aws/report":  "cannot be written",
		"locked":           "read-only",
	} {
		checkError(t, CheckOutputs([]Output{{"both.json", "--json"}, {path, "--html"}}, []string{"game.aws"}), want)
	}
	checkError(t, CheckFolder("new/deeper"), "")
	checkError(t, CheckFolder("game.aws"), "cannot be written")
	if _, err := os.Stat("new"); err == nil {
		t.Error("checking made a folder")
	}
}

func TestCheckFree(t *testing.T) {
	enterFolder(t)
	must(t, os.WriteFile("empty", nil, 0o644))
	checkError(t, CheckFree("new", nil), "")
	checkError(t, CheckFree("empty", nil), "")
	checkError(t, CheckFree("game.aws", []byte("old")), "")
	checkError(t, CheckFree("game.aws", []byte("new")), "already exists")
	checkError(t, CheckFree("game.aws", nil), "already exists")
}

func TestOutputsThatDifferInCaseCollideWhereTheFileSystemSaysSo(t *testing.T) {
	enterFolder(t)
	outputs := []Output{{"new/r", "--json"}, {"NEW/R", "--html"}}
	_, err := os.Stat("GAME.AWS")
	if got := ignoresCase("new"); got != (err == nil) {
		t.Errorf("ignoresCase is %v, but looking for GAME.AWS gives the error %v", got, err)
	}
	actual := ignoresCase
	t.Cleanup(func() { ignoresCase = actual })
	for ignores, want := range map[bool]string{true: "--json and --html would both write", false: ""} {
		ignoresCase = func(string) bool { return ignores }
		checkError(t, CheckOutputs(outputs, nil), want)
	}
}

package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

// enterModule moves into a module of awstest's shape that is quick to build.
func enterModule(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.CopyFS(".", fstest.MapFS{
		"go.mod": {Data: []byte("module awstest\n\ngo 1.26\n\n" +
			"require dice v0.0.0\n\nreplace dice => ./dice\n")},
		"cmd/awstest/main.go": {Data: []byte("package main\n\nimport _ \"dice\"\n\n" +
			"var version string\n\nfunc main() { print(version) }\n")},
		"dice/go.mod":         {Data: []byte("module dice\n")},
		"dice/dice.go":        {Data: []byte("package dice\n")},
		"dice/LICENSE.txt":    {Data: []byte("Roll freely.\n")},
		"LICENSE":             {Data: []byte("licence")},
		"README.md":           {Data: []byte("readme")},
		"docs/formats/aws.md": {Data: []byte("page")},
	}))
}

func TestReleaseHoldsAProgramThatRuns(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the archive for Windows is a zip")
	}
	enterModule(t)
	check(t, release("v1.2.3", "dist", []string{runtime.GOOS + "/" + runtime.GOARCH}))

	folder := "awstest_v1.2.3_" + runtime.GOOS + "_" + runtime.GOARCH
	archive := read(t, "dist/"+folder+".tar.gz")
	if got, want := string(read(t, "dist/SHA256SUMS")),
		fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(archive), folder); got != want {
		t.Errorf("SHA256SUMS is %q, want %q", got, want)
	}
	unpack(t, archive)
	t.Chdir(folder)
	version, err := exec.Command("./awstest").CombinedOutput()
	check(t, err)
	got := []string{string(version), string(read(t, "LICENSE")), string(read(t, "docs/formats/aws.md")),
		string(read(t, "THIRD-PARTY.txt"))}
	if diff := cmp.Diff([]string{"v1.2.3", "licence", "page", "==== dice\n\nRoll freely.\n\n"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFailedReleaseWritesNothing(t *testing.T) {
	enterModule(t)
	for version, platforms := range map[string][]string{
		"v1":    {runtime.GOOS + "/" + runtime.GOARCH, "amiga"},
		"../v1": {runtime.GOOS + "/" + runtime.GOARCH},
	} {
		if err := release(version, "dist", platforms); err == nil {
			t.Errorf("%s for %v was released", version, platforms)
		}
	}
	if _, err := os.Stat("dist"); err == nil {
		t.Error("dist was written")
	}
}

func TestZip(t *testing.T) {
	packed, err := packZip("top", []member{{"awstest.exe", 0o755, []byte("program")}})
	check(t, err)
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	check(t, err)
	if content, err := fs.ReadFile(archive, "top/awstest.exe"); string(content) != "program" {
		t.Errorf("the program is %q, with the error %v", content, err)
	}
}

func unpack(t *testing.T, packed []byte) {
	plain, err := gzip.NewReader(bytes.NewReader(packed))
	check(t, err)
	archive := tar.NewReader(plain)
	for header, err := archive.Next(); err != io.EOF; header, err = archive.Next() {
		check(t, err)
		content, err := io.ReadAll(archive)
		check(t, err)
		check(t, os.MkdirAll(filepath.Dir(header.Name), 0o755))
		check(t, os.WriteFile(header.Name, content, header.FileInfo().Mode()))
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	return content
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

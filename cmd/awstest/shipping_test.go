package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"awstest"
)

// shippingPage returns a reader in an empty folder, and the fenced blocks of the page, by their kind.
func shippingPage(t *testing.T) (*reader, map[string][]string) {
	r, blocks := &reader{T: t, folder: t.TempDir()}, map[string][]string{}
	for _, block := range fenced.FindAllStringSubmatch(r.read(filepath.Join(top, "docs/shipping.md")), -1) {
		blocks[block[1]] = append(blocks[block[1]], block[2])
	}
	return r, blocks
}

var shellWords = regexp.MustCompile(`"[^"]*"|\S+`)

// runQuoted runs a command line that has double quotes, and that may end in `# exit code N`.
func (r *reader) runQuoted(line string) {
	command, code, fails := strings.Cut(strings.TrimSpace(line), "# exit code ")
	if !fails {
		code = "0"
	}
	words := shellWords.FindAllString(command, -1)
	for i, word := range words {
		words[i] = strings.Trim(word, `"`)
	}
	r.printed = ""
	r.run(words, "", code)
}

func TestShippingExample(t *testing.T) {
	t.Parallel()
	r, blocks := shippingPage(t)
	before, after, _ := strings.Cut(strings.TrimSpace(strings.TrimPrefix(blocks["diff"][0], "-")), "\n+")
	r.write("game.aws", awstest.ExampleGame)
	r.write("built.aws", strings.Replace(awstest.ExampleGame, before, after, 1))
	r.runQuoted(blocks["sh"][0])
	r.expect(blocks["text"][0])
	r.expect("It has 1 program difference.")
}

func TestAnInformGameOnDfrotz(t *testing.T) {
	const library = "/usr/share/inform6/library"
	t.Setenv("PATH", os.Getenv("PATH")+string(os.PathListSeparator)+"/usr/games") // Debian keeps dfrotz there.
	_, errCompiler := exec.LookPath("inform6")
	_, errPlayer := exec.LookPath("dfrotz")
	if _, err := os.Stat(library); err != nil || errCompiler != nil || errPlayer != nil {
		const reason = "this needs Debian's inform6-compiler, inform6-library and frotz"
		if os.Getenv("AWSTEST_NO_SKIP") != "" {
			t.Fatal(reason)
		}
		t.Skip(reason)
	}
	r, blocks := shippingPage(t)
	r.write("story.inf", r.read("testdata/lighthouse.inf"))
	r.runQuoted("inform6 -v5 +include_path=" + library + " story.inf story.z5")
	r.write("story.feature", blocks["gherkin"][0])
	r.runQuoted(blocks["sh"][1])

	r.write("story.feature", strings.Replace(blocks["gherkin"][0], "switch on lamp", "take lamp", 1))
	r.runQuoted(blocks["sh"][1] + " # exit code 1")
	r.expect("story.feature:7: expected to have won")
	r.expect("fixed in place")
}

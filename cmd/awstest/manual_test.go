package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"awstest"
)

const top = "../.."

var (
	fenced = regexp.MustCompile("(?ms)^```(.*?)\n(.*?)^```$")
	// A gherkin block is saved under the name that the sentence before it ends with.
	saveAs = regexp.MustCompile("`([^`]+)`:\\s*$")
	// Of a quoted finding only the place must match, so that its wording is free to change.
	place = regexp.MustCompile(`^\S+:\d+: `)
)

// reader does what a page of the manual says, in a folder of its own.
type reader struct {
	*testing.T
	folder  string
	printed string // by the last block of commands
	ran     int
}

// TestManualCommands follows the fenced blocks of each page, in order. It runs those marked sh, where a
// line may end in `# exit code N`, with a `text typed` block that follows as their input. It saves gherkin,
// applies diff to the example game, and looks for text in what was last printed.
func TestManualCommands(t *testing.T) {
	for _, page := range []string{"README.md", "docs/first-hour.md", "docs/comparing.md"} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			r := &reader{T: t}
			r.follow(r.read(filepath.Join(top, page)))
			if r.ran < 5 {
				t.Errorf("found only %d commands", r.ran)
			}
		})
	}
}

func (r *reader) follow(page string) {
	blocks := fenced.FindAllStringSubmatchIndex(page, -1)
	block := func(i int) (kind, body string) {
		if i == len(blocks) {
			return "", ""
		}
		return page[blocks[i][2]:blocks[i][3]], page[blocks[i][4]:blocks[i][5]]
	}
	for i := range blocks {
		switch kind, body := block(i); kind {
		case "sh":
			next, input := block(i + 1)
			if next != "text typed" {
				input = ""
			}
			r.runBlock(body, input)
		case "gherkin":
			name := saveAs.FindStringSubmatch(page[:blocks[i][0]])
			if name == nil {
				r.Fatalf("the page does not say where to save\n%s", body)
			}
			r.write(name[1], body)
		case "diff":
			r.patch(body)
		case "text":
			r.expect(body)
		case "text typed":
		default:
			r.Errorf("a block marked %q is not checked", kind)
		}
	}
}

func (r *reader) runBlock(commands, input string) {
	r.enter(commands)
	r.printed = ""
	for line := range strings.Lines(commands) {
		command, code, fails := strings.Cut(strings.TrimSpace(line), "# exit code ")
		if !fails {
			code = "0"
		}
		command = strings.Replace(command, "go run ./cmd/awstest", "awstest", 1)
		switch words := strings.Fields(command); {
		case words[0] == "awstest":
			r.run(words, input, code)
		case command == "go install ./cmd/awstest":
			r.install(words)
		case command != "go test ./...":
			r.Errorf("%q is not checked", command)
		}
	}
}

// enter moves to a new folder if the commands begin in one: awstest's source,
// an empty folder, or that of the reader's own game.
func (r *reader) enter(commands string) {
	switch {
	case strings.Contains(commands, "go run"):
		r.folder = r.TempDir()
		for _, name := range []string{"features", "testdata"} {
			r.check(os.CopyFS(filepath.Join(r.folder, name), os.DirFS(filepath.Join(top, name))))
		}
	case strings.Contains(commands, "awstest init\n"):
		r.folder = r.TempDir()
	case strings.Contains(commands, " game.aws"):
		r.folder = r.TempDir()
		r.write("game.aws", awstest.ExampleGame)
		r.write("solution.txt", awstest.ExampleSolution)
	}
}

func (r *reader) run(words []string, input, wantCode string) {
	command := exec.Command(words[0], words[1:]...)
	command.Dir, command.Stdin = r.folder, strings.NewReader(input)
	output, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		r.check(err)
	}
	if code := strconv.Itoa(command.ProcessState.ExitCode()); code != wantCode {
		r.Fatalf("%s gave exit code %s, want %s\n%s", strings.Join(words, " "), code, wantCode, output)
	}
	r.printed += string(output)
	r.ran++
}

func (r *reader) install(words []string) {
	bin := r.TempDir()
	command := exec.Command(words[0], words[1:]...)
	command.Dir, command.Env = top, append(os.Environ(), "GOBIN="+bin)
	if output, err := command.CombinedOutput(); err != nil {
		r.Fatalf("%s: %v\n%s", command, err, output)
	}
	r.run([]string{filepath.Join(bin, "awstest"), "--version"}, "", "0")
}

func (r *reader) patch(diff string) {
	const game = "observatory.aws"
	before, after, _ := strings.Cut(strings.TrimPrefix(diff, "-"), "\n+")
	content := r.read(filepath.Join(r.folder, game))
	if !strings.Contains(content, "\n"+before+"\n") {
		r.Fatalf("%s has no line %q", game, before)
	}
	r.write(game, strings.Replace(content, before+"\n", after, 1))
}

func (r *reader) expect(quoted string) {
	want, _, _ := strings.Cut(quoted, "\n")
	if at := place.FindString(want); at != "" {
		want = at
	}
	if !strings.Contains(r.printed, want) {
		r.Errorf("the page quotes %q, but the commands printed\n%s", want, r.printed)
	}
}

func (r *reader) read(path string) string {
	r.Helper()
	content, err := os.ReadFile(path)
	r.check(err)
	return string(content)
}

func (r *reader) write(name, content string) {
	r.Helper()
	r.check(os.WriteFile(filepath.Join(r.folder, name), []byte(content), 0o644))
}

func (r *reader) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

var (
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// TestManualLinks requires each link to lead to a file and a heading, and each page to be linked from another.
func TestManualLinks(t *testing.T) {
	r := &reader{T: t}
	pages := []string{filepath.Join(top, "README.md")}
	r.check(filepath.WalkDir(filepath.Join(top, "docs"), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			pages = append(pages, path)
		}
		return err
	}))
	linked := map[string]bool{}
	for _, page := range pages {
		for _, match := range link.FindAllStringSubmatch(r.prose(page), -1) {
			if strings.Contains(match[1], "://") {
				continue
			}
			name, anchor, _ := strings.Cut(match[1], "#")
			target := page
			if name != "" {
				target = filepath.Join(filepath.Dir(page), name)
				linked[target] = true
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(r.anchors(target), anchor) {
				t.Errorf("%s: the link %s leads nowhere", page, match[1])
			}
		}
	}
	for _, page := range pages[1:] {
		if !linked[page] {
			t.Errorf("no page links to %s", page)
		}
	}
}

func (r *reader) prose(page string) string { return fenced.ReplaceAllString(r.read(page), "") }

// anchors returns the names that GitHub gives to the headings of a page.
func (r *reader) anchors(page string) (names []string) {
	for _, match := range heading.FindAllStringSubmatch(r.prose(page), -1) {
		names = append(names, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}

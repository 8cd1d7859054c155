package statuses

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"awstest/internal/corpus"
	"awstest/internal/randomgames"
	"awstest/internal/text"
)

// zipped returns an archive of the files, to which more may add entries.
func (f folder) zipped(t testing.TB, prefix string, more func(*zip.Writer)) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, content := range f {
		addEntry(t, archive, prefix+name, 0o644, content)
	}
	if more != nil {
		more(archive)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func addEntry(t testing.TB, archive *zip.Writer, name string, mode fs.FileMode, content string) {
	t.Helper()
	header := &zip.FileHeader{Name: name, Method: zip.Deflate}
	header.SetMode(mode)
	entry, err := archive.CreateHeader(header)
	if err == nil {
		_, err = entry.Write([]byte(content))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func (f folder) written(t testing.TB, main string) string {
	return randomgames.Game{Files: f, Main: main}.Write(t)
}

func TestEveryWayToOpenAStory(t *testing.T) {
	story, shouted := ferry(t), folder{}
	for name, content := range story {
		shouted["My Café/"+strings.ToUpper(name)] = content
	}
	litter := func(archive *zip.Writer) {
		addEntry(t, archive, "__MACOSX/ferry/._story.yml", 0o644, "\x00\x05")
		addEntry(t, archive, "ferry/.git/story.yml", 0o644, "")
	}
	want := transcript(story.mustLoad(t), solution(t))
	for _, path := range []string{
		ferryFolder, ferryFolder + "/story.yml", shouted.written(t, "My Café/STORY.YML"),
		folder{"a.can": string(story.zipped(t, "", nil))}.written(t, "a.can"),
		folder{"A.CAN": string(story.zipped(t, "ferry/", litter))}.written(t, "A.CAN"),
		folder{"a.can": string(story.zipped(t, `ferry\`, nil))}.written(t, "a.can"),
	} {
		if g, err := Open(path); err != nil {
			t.Errorf("%s: %v", path, err)
		} else if got := transcript(g, solution(t)); got != want {
			t.Errorf("%s plays differently:\n%s", path, got)
		}
	}
}

func wantRefusal(t *testing.T, path, want string) {
	t.Helper()
	if _, err := Open(path); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestBadArchives(t *testing.T) {
	for _, c := range []struct {
		name    string
		mode    fs.FileMode
		content string
		want    string
	}{
		{"../things.yml", 0o644, "", `a.can: the entry "../things.yml" leads outside`},
		{`a\..\..\x.png`, 0o644, "", "leads outside"},
		{"/things.yml", 0o644, "", "leads outside"},
		{"C:/things.yml", 0o644, "", "leads outside"},
		{"things.yml", 0o644, "", `holds "things.yml" twice`},
		{"a/things.yml", fs.ModeSymlink, "../../things.yml", "a.can/a/things.yml: this entry is a link"},
		{"a/things.yml", 0o644, "\nthing:", `a.can/a/things.yml:2: a file that ends in things.yml has no key "thing"`},
		{"huge.png", 0o644, strings.Repeat("\x00", text.MaxSize), "more than the limit of 32 MiB"},
	} {
		data := ferry(t).zipped(t, "", func(archive *zip.Writer) { addEntry(t, archive, c.name, c.mode, c.content) })
		wantRefusal(t, folder{"a.can": string(data)}.written(t, "a.can"), c.want)
	}
	wantRefusal(t, folder{"a.can": "story:"}.written(t, "a.can"), "a.can: this is not a zip archive")
}

func TestAnEntryCannotUnpackToMoreThanItDeclares(t *testing.T) {
	data := ferry(t).zipped(t, "", func(archive *zip.Writer) {
		entry, err := archive.CreateRaw(&zip.FileHeader{
			Name: "a/things.yml", CompressedSize64: 7, UncompressedSize64: 1,
		})
		if err == nil {
			_, err = entry.Write([]byte("things:"))
		}
		if err != nil {
			t.Fatal(err)
		}
	})
	wantRefusal(t, folder{"a.can": string(data)}.written(t, "a.can"), "a.can/a/things.yml: this entry is damaged")
}

func TestBadFolders(t *testing.T) {
	wantRefusal(t, t.TempDir(), "there is no story.yml")
	wantRefusal(t, ferryFolder+"/things.yml", "this is not a story")
	wantRefusal(t, ferryFolder+"/missing.can", "there is no such file")
	large := ferry(t).edited(t, "map.png", "", "").written(t, ".")
	if err := os.Truncate(filepath.Join(large, "map.png"), text.MaxSize); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, large, "more than the limit of 32 MiB")
}

func TestLinksStayInsideTheStory(t *testing.T) {
	files := folder{"outside.txt": "things:", "story/inside.txt": "things:"}
	for name, content := range ferry(t) {
		files["story/"+name] = content
	}
	story := files.written(t, "story")
	if err := os.Symlink("inside.txt", filepath.Join(story, "near_things.yml")); err != nil {
		corpus.Skip(t, "links cannot be made here")
	}
	if _, err := Open(story); err != nil {
		t.Error(err)
	}
	if err := os.Symlink("../outside.txt", filepath.Join(story, "far_things.yml")); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, story, "far_things.yml: this link does not lead to a file inside the story")
}

func FuzzArchive(f *testing.F) {
	f.Add(ferry(f).zipped(f, "", nil))
	walkthrough := solution(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		files, err := readArchive("a.can", data)
		if err != nil {
			return
		}
		if g, err := load("a.can", files); err == nil {
			playBothWays(t, g, walkthrough)
		}
	})
}

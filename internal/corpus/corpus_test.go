package corpus

import (
	"os"
	"path/filepath"
	"testing"
)

func TestATestThatLacksTheCorpusIsSkippedAndListed(t *testing.T) {
	list := filepath.Join(t.TempDir(), "skipped")
	t.Setenv("AWSTEST_CORPUS", "")
	t.Setenv("AWSTEST_NO_SKIP", "1")
	t.Setenv("AWSTEST_SKIP_LIST", list)
	needy := &skipRecorder{TB: t}
	Path(needy, "aws")
	listed, err := os.ReadFile(list)
	if want := "corpus " + t.Name() + "\n"; err != nil || string(listed) != want || !needy.skipped {
		t.Errorf("skipped is %v, and the list holds %q (error: %v), want %q", needy.skipped, listed, err, want)
	}
}

// skipRecorder is a test that goes on after it is skipped.
type skipRecorder struct {
	testing.TB
	skipped bool
}

func (r *skipRecorder) Skip(...any) { r.skipped = true }

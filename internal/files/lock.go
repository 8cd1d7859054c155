package files

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Lock waits until no other process holds the lock for a file, so that it can be read, changed and written again.
// The file need not exist.
//
// Write replaces a file, so the lock is on the file's folder, which also leaves nothing behind. Where a folder
// cannot be locked, as on Windows and NFS, the lock is on a file in the folder for temporary files.
func Lock(path string) (unlock func(), err error) {
	const patience, retry = 30 * time.Second, 10 * time.Millisecond
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()

	folder := filepath.Dir(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		folder = filepath.Dir(target)
	}
	for _, lock := range []*flock.Flock{
		flock.New(folder, flock.SetFlag(os.O_RDONLY)),
		flock.New(filepath.Join(os.TempDir(), "awstest.lock")),
	} {
		_, err = lock.TryLockContext(ctx, retry)
		if err == nil {
			return func() { _ = lock.Unlock() }, nil
		}
		if ctx.Err() != nil {
			return nil, unwritable(path, errors.New("another program has locked its folder"))
		}
	}
	return nil, unwritable(path, err)
}

package solver

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"morris/engine"
	"morris/internal/storage/sectorfile"
)

const (
	lockSuffix = ".lock"
	// retryInterval is how often a solver asks for a lock that another process holds.
	retryInterval = 50 * time.Millisecond
)

// A lock is the right to write a step's files, or the label. The system takes it
// back from a process that dies.
type lock struct{ *flock.Flock }

// stepLock returns the path that the lock of a sector's step guards.
func stepLock(dir string, s engine.Sector) string { return sectorfile.Path(dir, stepSectors(s)[0]) }

// tryLock returns nil if someone else holds the lock.
func tryLock(path string) (*lock, error) {
	for {
		l := flock.New(path+lockSuffix, flock.SetPermissions(0o666))
		if locked, err := l.TryLock(); !locked {
			return nil, cannotWrite(err)
		}
		// The last holder may have removed the file after it was opened here.
		held, err := l.Stat()
		if err != nil {
			return nil, errors.Join(err, l.Unlock())
		}
		if named, err := os.Stat(l.Path()); err == nil && os.SameFile(held, named) {
			return &lock{l}, nil
		}
		if err := l.Unlock(); err != nil {
			return nil, err
		}
	}
}

func waitForLock(ctx context.Context, path string) (*lock, error) {
	for {
		if l, err := tryLock(path); l != nil || err != nil {
			return l, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(retryInterval):
		}
	}
}

// release leaves no file behind. If it cannot, the next solve removes it.
func (l *lock) release() {
	err := os.Remove(l.Path())
	_ = l.Unlock()
	if err != nil {
		_ = os.Remove(l.Path()) // Windows removes only a file that nobody has open
	}
}

// removeLitter removes the drafts and locks of processes that died.
func removeLitter(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := strings.TrimSuffix(strings.TrimSuffix(entry.Name(), draftSuffix), lockSuffix)
		path := filepath.Join(dir, name)
		guard := path
		if s, isSector := sectorfile.SectorOf(name); name == entry.Name() || !isSector && name != sectorfile.LabelName {
			continue
		} else if isSector {
			guard = stepLock(dir, s)
		}
		l, err := tryLock(guard)
		if err != nil {
			return err
		}
		if l != nil {
			_ = os.Remove(path + draftSuffix) // there may be none
			l.release()
		}
	}
	return nil
}

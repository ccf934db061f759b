package safefile

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/gofrs/flock"
)

const (
	// LockSuffix ends the name of the file that stands for a lock.
	LockSuffix = ".lock"
	// RetryInterval is how often to ask for a lock that someone else holds.
	RetryInterval = 50 * time.Millisecond
)

// A Lock is the right to write a path. The system takes it back from a process that dies.
type Lock struct{ file *flock.Flock }

// TryLock takes the lock for a path. It returns nil if someone else holds it.
func TryLock(path string) (*Lock, error) {
	for {
		l := flock.New(path+LockSuffix, flock.SetPermissions(0o666))
		if locked, err := l.TryLock(); !locked {
			return nil, err
		}
		// The last holder may have removed the file after it was opened here.
		held, err := l.Stat()
		if err != nil {
			return nil, errors.Join(err, l.Unlock())
		}
		if named, err := os.Stat(l.Path()); err == nil && os.SameFile(held, named) {
			return &Lock{l}, nil
		}
		if err := l.Unlock(); err != nil {
			return nil, err
		}
	}
}

// WaitForLock takes the lock for a path as soon as it is free.
func WaitForLock(ctx context.Context, path string) (*Lock, error) {
	for {
		if l, err := TryLock(path); l != nil || err != nil {
			return l, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(RetryInterval):
		}
	}
}

// Release gives up the lock and leaves no file behind. It removes the file first,
// or it might remove one that the next holder has just locked.
func (l *Lock) Release() {
	err := os.Remove(l.file.Path())
	_ = l.file.Unlock()
	if err != nil {
		_ = os.Remove(l.file.Path()) // Windows removes only a file that nobody has open
	}
}

package safefile

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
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

// systemLock is a variable so that tests can stand in for other file systems.
var systemLock = (*flock.Flock).TryLock

// TryLock takes the lock for a path. It returns nil if someone else holds it.
func TryLock(path string) (*Lock, error) {
	for {
		// NFS locks a file only if it is open for writing.
		l := flock.New(path+LockSuffix, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
		switch locked, err := systemLock(l); {
		case errors.Is(err, syscall.ENOLCK) || errors.Is(err, errors.ErrUnsupported):
			return nil, fmt.Errorf("the file system of %s has no locks (%w): mount it with locks, such as Lustre's option flock, "+
				"or work on a local disk and copy the result", filepath.Dir(path), err)
		case errors.Is(err, syscall.ESTALE): // another machine held it until just now, and has removed it
			return nil, nil
		case !locked:
			return nil, err
		}
		// The last holder may have removed the file after it was opened here.
		held, err := l.Stat()
		if named, _ := os.Stat(l.Path()); err == nil && os.SameFile(held, named) {
			return &Lock{l}, nil
		}
		if errors.Is(err, syscall.ESTALE) {
			err = nil
		}
		if err := errors.Join(err, l.Unlock()); err != nil {
			return nil, err
		}
	}
}

// ErrBusy means that someone else holds a lock.
var ErrBusy = errors.New("another process is writing")

// Claim takes the lock for a path at once, or says why it cannot. The words name what is to be written there.
func Claim(what, path string) (*Lock, error) {
	l, err := TryLock(path)
	if l == nil && err == nil {
		err = fmt.Errorf("%w %s: wait for it, or choose another place", ErrBusy, what)
	}
	return l, Explain(what, err)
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

package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

func standIn(t *testing.T, lock func(*flock.Flock) (bool, error)) {
	original := systemLock
	systemLock = lock
	t.Cleanup(func() { systemLock = original })
}

// openForWriting reads the mode in which this process has a file open, which Linux shows as a link's permissions.
func openForWriting(path string) bool {
	links, _ := filepath.Glob("/proc/self/fd/*")
	for _, link := range links {
		if target, _ := os.Readlink(link); filepath.Base(target) == filepath.Base(path) {
			info, err := os.Lstat(link)
			return err == nil && info.Mode()&0o200 != 0
		}
	}
	return false
}

func TestLocksWorkOnNFS(t *testing.T) {
	standIn(t, func(l *flock.Flock) (bool, error) {
		locked, err := l.TryLock()
		if locked && !openForWriting(l.Path()) {
			return false, errors.Join(syscall.EBADF, l.Unlock())
		}
		return locked, err
	})
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	lock, err := TryLock(path)
	if lock == nil {
		t.Fatal(err)
	}
	if second, err := TryLock(path); second != nil || err != nil {
		t.Errorf("a held lock gives %v, %v", second, err)
	}
	lock.Release()
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestAStaleLockIsTriedAgain(t *testing.T) {
	standIn(t, func(*flock.Flock) (bool, error) {
		systemLock = (*flock.Flock).TryLock
		return false, syscall.ESTALE
	})
	lock, err := WaitForLock(t.Context(), filepath.Join(t.TempDir(), "file"))
	if lock == nil {
		t.Fatal(err)
	}
	lock.Release()
}

func TestAFileSystemWithoutLocksIsNamed(t *testing.T) {
	for _, errno := range []error{syscall.ENOLCK, syscall.ENOSYS, syscall.EOPNOTSUPP} {
		standIn(t, func(*flock.Flock) (bool, error) { return false, errno })
		// Callers advise on permissions for a PathError, and none would help here.
		_, err := TryLock(filepath.Join(t.TempDir(), "file"))
		if !errors.Is(err, errno) || !strings.Contains(err.Error(), "has no locks") || errors.As(err, new(*fs.PathError)) {
			t.Errorf("%v gives %v", errno, err)
		}
	}
}

func TestAFolderThatCannotBeSyncedIsNoFault(t *testing.T) {
	folder, err := os.Open("/proc")
	if err != nil || !errors.Is(errors.Join(folder.Sync(), folder.Close()), syscall.EINVAL) {
		t.Skip("/proc does not refuse as CIFS does")
	}
	if err := syncFolder("/proc"); err != nil {
		t.Error(err)
	}
}

func TestReplaceIsAllOrNothing(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	if err := os.WriteFile(path+DraftSuffix, []byte("left by a killed writer"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		text string
		err  error
	}{{"first", nil}, {"second", syscall.ENOSPC}} {
		err := Replace(path, func(d *Draft) error {
			_, err := d.WriteString(test.text)
			return errors.Join(err, test.err)
		})
		text, _ := os.ReadFile(path)
		if files, _ := os.ReadDir(dir); !errors.Is(err, test.err) || string(text) != "first" || len(files) != 1 {
			t.Errorf("writing %q gives %v, %q and the files %v", test.text, err, text, files)
		}
	}
}

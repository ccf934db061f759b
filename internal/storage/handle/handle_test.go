package handle

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// create opens a new file that holds one byte.
func create(t *testing.T, path string, content byte) *File {
	t.Helper()
	must(t, os.WriteFile(path, []byte{content}, 0o666))
	f, err := Open(path)
	must(t, err)
	t.Cleanup(func() { must(t, f.Close()) })
	return f
}

func TestConcurrentReadsOfMoreFilesThanDescriptors(t *testing.T) {
	defer func(limit int) { Limit = limit }(Limit)
	Limit = 16
	dir, files := t.TempDir(), make([]*File, 3*Limit)
	for i := range files {
		files[i] = create(t, filepath.Join(dir, fmt.Sprint(i)), byte(i))
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			var got [1]byte
			for i := range 5 * len(files) {
				if _, err := files[i%len(files)].ReadAt(got[:], 0); err != nil || int(got[0]) != i%len(files) {
					t.Errorf("file %d holds %d (%v)", i%len(files), got[0], err)
				}
			}
		})
	}
	group.Wait()
	open := 0
	for _, f := range files {
		if _, err := f.descriptor.Load().Stat(); err == nil {
			open++
		}
		must(t, f.Close())
		if _, err := f.ReadAt(make([]byte, 1), 0); !errors.Is(err, fs.ErrClosed) {
			t.Errorf("a closed file gives %v", err)
		}
	}
	if open != Limit || len(holders) > 0 {
		t.Errorf("%d descriptors were open, and %d are left", open, len(holders))
	}
}

// Only Windows can fail this. Wine 8 does, as it has no POSIX rename or delete.
func TestAnOpenFileCanBeReplacedAndDeleted(t *testing.T) {
	root, err := os.OpenRoot(t.TempDir())
	must(t, err)
	defer root.Close()
	for name, change := range map[string]func() error{
		"deleted": func() error { return os.Remove(filepath.Join(root.Name(), "deleted")) },
		"replaced": func() error {
			return errors.Join(root.WriteFile("new", []byte{2}, 0o666), root.Rename("new", "replaced"))
		},
	} {
		f := create(t, filepath.Join(root.Name(), name), 1)
		before := f.Changed()
		if err := change(); err != nil || before || !f.Changed() {
			t.Errorf("a file that is %s: %v; it counts as changed: %v before and %v after", name, err, before, f.Changed())
		}
	}
}

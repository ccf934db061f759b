package solver

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

const draftSuffix = ".part"

// A draft is a file that gets its name only once it is whole and on the disk.
type draft struct {
	*os.File
	path string
}

// newDraft starts a file. The caller holds the lock for it, so a draft that is there was abandoned.
func newDraft(path string) (*draft, error) {
	file, err := os.Create(path + draftSuffix)
	if err != nil {
		return nil, cannotWrite(err)
	}
	return &draft{file, path}, nil
}

// WriteAt adds the remedy to a failure.
func (d *draft) WriteAt(data []byte, offset int64) (int, error) {
	n, err := d.File.WriteAt(data, offset)
	return n, cannotWrite(err)
}

func (d *draft) flush() error { return cannotWrite(errors.Join(d.Sync(), d.Close())) }

// name gives a flushed draft its name.
func (d *draft) name() error {
	if err := os.Rename(d.Name(), d.path); err != nil || runtime.GOOS == "windows" { // which cannot sync a folder
		return cannotWrite(err)
	}
	dir, err := os.Open(filepath.Dir(d.path))
	if err != nil {
		return err
	}
	return cannotWrite(errors.Join(dir.Sync(), dir.Close()))
}

// discard removes a draft, unless it has been named. If that fails, the next solve removes it.
func (d *draft) discard() {
	if d != nil {
		_ = d.Close()
		_ = os.Remove(d.Name())
	}
}

// replaceFile gives a file new contents at a stroke.
func replaceFile(path string, write func(*draft) error) error {
	d, err := newDraft(path)
	if err != nil {
		return err
	}
	defer d.discard()
	if err := write(d); err != nil {
		return err
	}
	if err := d.flush(); err != nil {
		return err
	}
	return d.name()
}

func cannotWrite(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write the database: %w; see that the folder is writable and the disk has room, then run the same command to resume", err)
}

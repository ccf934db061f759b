// Package safefile writes files so that no crash, and no second writer, leaves a broken one behind.
package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
)

// DraftSuffix ends the name of a file until it is finished.
const DraftSuffix = ".part"

// A Draft is a file that gets its name only once it is whole and on the disk.
// Its writer holds a [Lock] for the path, so a draft that is there already was abandoned.
type Draft struct {
	*os.File
	path string
}

// Create starts an empty draft for a path.
func Create(path string) (*Draft, error) { return open(path, os.O_TRUNC) }

// Resume opens the abandoned draft for a path, or else starts an empty one.
func Resume(path string) (*Draft, error) { return open(path, 0) }

func open(path string, flag int) (*Draft, error) {
	file, err := os.OpenFile(path+DraftSuffix, os.O_RDWR|os.O_CREATE|flag, 0o666)
	if err != nil {
		return nil, err
	}
	return &Draft{file, path}, nil
}

// Flush waits until the draft is on the disk, and closes it.
func (d *Draft) Flush() error { return errors.Join(d.Sync(), d.Close()) }

// Publish gives a flushed draft its name, in place of any file that has it.
func (d *Draft) Publish() error {
	// On Windows, only a Root can replace a file that a reader has open.
	folder, err := os.OpenRoot(filepath.Dir(d.path))
	if err != nil {
		return err
	}
	defer folder.Close()
	if err := folder.Rename(filepath.Base(d.Name()), filepath.Base(d.path)); err != nil {
		return err
	}
	return syncFolder(folder.Name())
}

// syncFolder waits until a folder's names are on the disk. Windows, CIFS and some FUSE
// file systems have no way to ask for that. A crash may then lose a name, but it breaks no file.
func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	defer folder.Close()
	if err = folder.Sync(); runtime.GOOS == "windows" || errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	return err
}

// Discard removes a draft, unless it has been published. If that fails, the next writer replaces it.
func (d *Draft) Discard() {
	_ = d.Close()
	_ = os.Remove(d.Name())
}

// Replace gives a file new contents at a stroke, or else leaves it as it was.
func Replace(path string, write func(*Draft) error) error {
	d, err := Create(path)
	if err != nil {
		return err
	}
	defer d.Discard()
	if err := write(d); err != nil {
		return err
	}
	if err := d.Flush(); err != nil {
		return err
	}
	return d.Publish()
}

// CheckPath refuses a path that is taken: with [fs.ErrInvalid] by what is no plain file, and with [fs.ErrExist] by one that is not to be replaced.
func CheckPath(path string, replace bool) error {
	switch info, err := os.Stat(path); {
	case path == "" || os.IsPathSeparator(path[len(path)-1]) || err == nil && !info.Mode().IsRegular():
		return fmt.Errorf("%w: %q is no plain file; give another path", fs.ErrInvalid, path)
	case err == nil && !replace:
		return fmt.Errorf("%s: %w", path, fs.ErrExist)
	}
	return nil
}

// Explain adds the remedy to an error of the file system, met while writing something. It leaves any other as it is.
func Explain(what string, err error) error {
	if !errors.As(err, new(*fs.PathError)) && !errors.As(err, new(*os.LinkError)) {
		return err
	}
	return fmt.Errorf("cannot write %s: %w; see that the folder is there and writable and the disk has room, then run the same command to resume", what, err)
}

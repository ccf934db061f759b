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

// Finish flushes a draft and publishes it. A rename replaces whatever has come to have the name
// meanwhile, so unless that is wanted, the name is first claimed by a call that fails if it is taken.
func (d *Draft) Finish(replace bool) error {
	if err := d.Flush(); err != nil {
		return err
	}
	if !replace {
		claim, err := os.OpenFile(d.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("%s: %w", d.path, fs.ErrExist)
		} else if err != nil {
			return err
		}
		_ = claim.Close() // it is empty
	}
	return d.Publish()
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
func Replace(path string, write func(*Draft) error) error { return Make(path, true, write) }

// Make is [Replace], but unless it is to replace a file, it fails with [fs.ErrExist] where there is one.
func Make(path string, replace bool, write func(*Draft) error) error {
	d, err := Create(path)
	if err != nil {
		return err
	}
	defer d.Discard()
	if err := write(d); err != nil {
		return err
	}
	return d.Finish(replace)
}

// Write is [Replace] for contents that are at hand.
func Write(path string, data []byte) error {
	return Replace(path, func(d *Draft) error {
		_, err := d.Write(data)
		return err
	})
}

// OpenPlain opens a file for reading, and returns its size. It does not open a pipe, which would wait for ever.
// Its error leaves it to the caller to name the path.
func OpenPlain(path string) (file *os.File, size int64, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, errors.Unwrap(err)
	}
	if !info.Mode().IsRegular() {
		return nil, 0, ErrNotPlain
	}
	file, err = os.Open(path)
	return file, info.Size(), errors.Unwrap(err)
}

// ErrNotPlain means that a path names a folder, a pipe or a device.
var ErrNotPlain = errors.New("it is no plain file")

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

// Package handle reads any number of files through a few descriptors.
//
// A solved game has hundreds of files, and a process may be allowed as few as 256
// descriptors. So when too many are in use, the oldest is closed, and its file is
// opened again when it is next read. The path may by then name another file:
// readers check what they read, and ask [File.Changed] if it is wrong.
package handle

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"
	"sync/atomic"
)

// Limit is the most descriptors that all files have between them. Opening a file again is
// slow, above all on a network's disk, so the whole game stays open where the system allows it.
var Limit = int(min(max(allowedDescriptors()/4, 1), 1024))

// The system counts descriptors by process, and so does this.
var (
	mu      sync.Mutex
	holders []*File // the files that have one, the oldest first
)

// A File is open for reading, and keeps nobody from replacing or deleting it. It is safe for concurrent use.
type File struct {
	path       string
	info       fs.FileInfo
	descriptor atomic.Pointer[os.File] // the latest, which may have been closed
	closed     atomic.Bool
}

// Open opens a file.
func Open(path string) (*File, error) {
	descriptor, err := openShared(path)
	if err != nil {
		return nil, err
	}
	f := &File{path: path}
	if f.info, err = descriptor.Stat(); err != nil {
		return nil, errors.Join(err, descriptor.Close())
	}
	f.hold(descriptor)
	return f, nil
}

// hold gives the file a descriptor, unless it has one or is closed.
func (f *File) hold(descriptor *os.File) {
	mu.Lock()
	defer mu.Unlock()
	if f.closed.Load() || slices.Contains(holders, f) {
		_ = descriptor.Close()
		return
	}
	if len(holders) >= Limit {
		_ = holders[0].descriptor.Load().Close() // which lets the reads that are under way finish
		holders = slices.Delete(holders, 0, 1)
	}
	f.descriptor.Store(descriptor)
	holders = append(holders, f)
}

// Size returns the length that the file had when it was opened.
func (f *File) Size() int64 { return f.info.Size() }

// ReadAt implements [io.ReaderAt].
func (f *File) ReadAt(p []byte, offset int64) (int, error) {
	for {
		if n, err := f.descriptor.Load().ReadAt(p, offset); !errors.Is(err, fs.ErrClosed) || f.closed.Load() {
			return n, err
		}
		descriptor, err := openShared(f.path)
		if err != nil {
			return 0, err
		}
		f.hold(descriptor)
	}
}

// Changed reports whether the file has been written, replaced or deleted since it was opened.
func (f *File) Changed() bool {
	now, err := os.Stat(f.path)
	return err != nil || !os.SameFile(now, f.info) || now.Size() != f.Size() || !now.ModTime().Equal(f.info.ModTime())
}

// Close makes later reads fail with [fs.ErrClosed].
func (f *File) Close() error {
	mu.Lock()
	defer mu.Unlock()
	f.closed.Store(true)
	i := slices.Index(holders, f)
	if i < 0 {
		return nil
	}
	holders = slices.Delete(holders, i, i+1)
	return f.descriptor.Load().Close()
}

// OpenAs hands a file to the reader of its format, which then owns it. If the reader refuses the file, it is closed.
func OpenAs[Reader any](path string, newReader func(name string, from io.ReaderAt, size int64) (*Reader, error)) (*Reader, error) {
	f, err := Open(path)
	if err != nil {
		return nil, err
	}
	r, err := newReader(path, f, f.Size())
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return r, nil
}

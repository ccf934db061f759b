package db

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"morris/db/internal/cache"
	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/sectorfile"
)

// A folder is the store that the solver writes: a file for each sector, opened on first use.
type folder struct {
	dir    string
	rules  engine.Rules
	cache  *cache.Cache[[]byte]
	files  [sectorfile.Numbers]atomic.Pointer[openFile]
	lacked sync.Map      // the paths of files that were once missing, by sector
	opened atomic.Uint64 // counts the files
	closed atomic.Bool
}

type openFile struct {
	*sectorfile.File
	layout  *index.Layout
	key     uint64 // of its first block in the cache. A file that replaces it has other keys
	dropped bool   // kept here, which saves a probe a cache miss
}

func openFolder(dir string, o Options) (*DB, error) {
	rules, err := sectorfile.ReadLabel(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w: there is no database in %s (%s is missing); \"morris solve --db\" makes one",
			ErrNotSolved, dir, filepath.Join(dir, sectorfile.LabelName))
	}
	if err != nil {
		return nil, err
	}
	return &DB{rules: rules, store: &folder{dir: dir, rules: rules, cache: cache.New[[]byte](o.CacheBytes)}}, nil
}

// file returns nil for a sector that is not there. A solver may yet add it, so every call
// looks again, but by a kept path and without opening, which is the cheapest way to ask.
func (f *folder) file(s engine.Sector) (*openFile, error) {
	slot := &f.files[sectorfile.Number(s)]
	if file := slot.Load(); file != nil {
		return file, nil
	}
	if path, lacked := f.lacked.Load(s); lacked {
		if _, err := os.Stat(path.(string)); os.IsNotExist(err) {
			return nil, nil
		}
	}
	opened, err := sectorfile.Open(f.dir, f.rules, s)
	if errors.Is(err, fs.ErrNotExist) {
		f.lacked.Store(s, sectorfile.Path(f.dir, s))
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	file := &openFile{opened, index.For(s), f.opened.Add(1) << 32, opened.Dropped()}
	if !slot.CompareAndSwap(nil, file) {
		_ = opened.Close()
		return f.file(s)
	}
	if f.closed.Load() { // close may have passed this slot already
		return nil, errors.Join(ErrClosed, opened.Close())
	}
	return file, nil
}

func (f *folder) score(s engine.Sector, mover, opponent engine.Set) (cell.Score, presence, error) {
	file, err := f.file(s)
	switch {
	case file == nil:
		return 0, absent, err
	case file.dropped:
		return 0, derivable, nil
	}
	at := file.layout.Index(mover, opponent)
	key := file.key + uint64(at/sectorfile.BlockCells)
	var cells []byte
	if cached := f.cache.Get(key); cached != nil {
		cells = *cached
	} else {
		if cells, _, err = file.ReadRange(nil, at, at+1); err != nil {
			return 0, stored, err
		}
		f.cache.Put(key, cells, cap(cells))
	}
	score, err := file.Score(at, cells[at%sectorfile.BlockCells])
	return score, stored, err
}

// A sweep reads a folder in the order of its cells. A block that it has left is not needed
// again, so it keeps only each core's latest, which spares the cache and the garbage collector.
type sweep struct {
	*folder
	cursors sync.Pool
}

func (w *sweep) score(s engine.Sector, mover, opponent engine.Set) (cell.Score, presence, error) {
	file, _ := w.file(s)
	if file == nil || file.dropped {
		return w.folder.score(s, mover, opponent)
	}
	c, ok := w.cursors.Get().(*cursor)
	if !ok {
		c = new(cursor)
	}
	defer w.cursors.Put(c)
	score, err := c.score(file, file.layout.Index(mover, opponent))
	return score, stored, err
}

// A cursor reads cells past the cache, and keeps the latest block.
type cursor struct {
	key   uint64
	cells []byte
}

func (c *cursor) score(file *openFile, at int) (_ cell.Score, err error) {
	if key := file.key + uint64(at/sectorfile.BlockCells); key != c.key {
		if c.cells, _, err = file.ReadRange(c.cells, at, at+1); err != nil {
			c.key = 0
			return 0, err
		}
		c.key = key
	}
	return file.Score(at, c.cells[at%sectorfile.BlockCells])
}

func (f *folder) renew(s engine.Sector, _ error) bool {
	slot := &f.files[sectorfile.Number(s)]
	if file := slot.Load(); file != nil && file.Changed() && slot.CompareAndSwap(file, nil) {
		_ = file.Close()
	}
	return true // if the file is unchanged, another call may have renewed it
}

func (f *folder) sectors() ([]engine.Sector, error) { return sectorfile.List(f.dir) }

func (f *folder) part(s engine.Sector) (part, error) {
	file, err := f.file(s)
	if file == nil {
		return nil, cmp.Or(err, f.missing(s))
	}
	return file, err
}

func (f *folder) missing(s engine.Sector) error {
	return fmt.Errorf("sector %v is %w: %s is missing; \"morris solve\" builds it", s, ErrNotSolved, sectorfile.Path(f.dir, s))
}

func (f *folder) close() error {
	f.closed.Store(true)
	var errs []error
	for i := range f.files {
		if file := f.files[i].Load(); file != nil {
			errs = append(errs, file.Close())
		}
	}
	return errors.Join(errs...)
}

package db

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync/atomic"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/cache"
	"morris/internal/storage/sectorfile"
)

// A folder is the store that the solver writes: a file for each sector, opened on first use.
type folder struct {
	dir    string
	rules  engine.Rules
	cache  *cache.Cache[[]byte]
	files  [sectorfile.Numbers]atomic.Pointer[openFile]
	closed atomic.Bool
}

type openFile struct {
	*sectorfile.File
	layout  *index.Layout
	dropped bool // kept here, which saves a probe a cache miss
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

// file returns nil for a sector that is not there. That is not remembered, since a solver may yet add it.
func (f *folder) file(s engine.Sector) (*openFile, error) {
	slot := &f.files[sectorfile.Number(s)]
	if file := slot.Load(); file != nil {
		return file, nil
	}
	opened, err := sectorfile.Open(f.dir, f.rules, s)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	file := &openFile{opened, index.For(s), opened.Dropped()}
	if !slot.CompareAndSwap(nil, file) {
		return slot.Load(), opened.Close()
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
	key := placeOf(s, at/sectorfile.BlockCells)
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

// placeOf joins a sector and a place within it into one number.
func placeOf(s engine.Sector, within int) uint64 {
	return uint64(sectorfile.Number(s))<<32 | uint64(within)
}

// scan yields one position of each class, and bypasses the cache.
func (file *openFile) scan(yield func(mover, opponent engine.Set, score cell.Score) bool) (err error) {
	var cells []byte
	first := 0
	for class := range file.layout.Classes() {
		if class.Index >= first+len(cells) {
			if cells, first, err = file.ReadRange(cells, class.Index, class.Index+1); err != nil {
				return err
			}
		}
		if score, err := file.Score(class.Index, cells[class.Index-first]); err != nil || !yield(class.Mover, class.Opponent, score) {
			return err
		}
	}
	return nil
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

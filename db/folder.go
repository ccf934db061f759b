package db

import (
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
	dir   string
	rules engine.Rules
	cache *cache.Cache[[]byte]
	// files is indexed by the sum of the hands, which tells both, and the men on the board.
	files  [2*engine.MaxMen + 1][engine.MaxMen + 1][engine.MaxMen + 1]atomic.Pointer[openFile]
	closed atomic.Bool
}

type openFile struct {
	*sectorfile.File
	layout  *index.Layout
	dropped bool // kept here, which saves a probe a cache miss
}

func openFolder(dir string, cacheBytes int64) (*folder, error) {
	rules, err := sectorfile.ReadLabel(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w: there is no database in %s (%s is missing); \"morris solve --db\" makes one",
			ErrNotSolved, dir, filepath.Join(dir, sectorfile.LabelName))
	}
	if err != nil {
		return nil, err
	}
	return &folder{dir: dir, rules: rules, cache: cache.New[[]byte](cacheBytes)}, nil
}

// file returns nil for a sector that is not there. That is not remembered, since a solver may yet add it.
func (f *folder) file(s engine.Sector) (*openFile, error) {
	slot := &f.files[s.MoverHand+s.OpponentHand][s.Mover][s.Opponent]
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

func (file *openFile) presence() presence {
	switch {
	case file == nil:
		return absent
	case file.dropped:
		return derivable
	}
	return stored
}

func (file *openFile) readBlock(block int, buffer []byte) ([]byte, error) {
	cells := buffer[:min(sectorfile.BlockCells, file.Cells()-block*sectorfile.BlockCells)]
	return cells, file.ReadCells(cells, block)
}

func (f *folder) score(s engine.Sector, mover, opponent engine.Set) (cell.Score, presence, error) {
	file, err := f.file(s)
	if err != nil || file.presence() != stored {
		return 0, file.presence(), err
	}
	at := file.layout.Index(mover, opponent)
	block := at / sectorfile.BlockCells
	key := sectorKey(s) | uint64(block)
	var cells []byte
	if cached := f.cache.Get(key); cached != nil {
		cells = *cached
	} else {
		if cells, err = file.readBlock(block, make([]byte, sectorfile.BlockCells)); err != nil {
			return 0, stored, err
		}
		f.cache.Put(key, cells, cap(cells))
	}
	score, err := file.Score(at, cells[at%sectorfile.BlockCells])
	return score, stored, err
}

// sectorKey tells sectors apart, and leaves 32 bits for a place within one.
func sectorKey(s engine.Sector) uint64 {
	return uint64(s.MoverHand+s.OpponentHand)<<48 | uint64(s.Mover)<<40 | uint64(s.Opponent)<<32
}

func (f *folder) scan(s engine.Sector, yield func(mover, opponent engine.Set, score cell.Score) bool) (presence, error) {
	file, err := f.file(s)
	if err != nil || file.presence() != stored {
		return file.presence(), err
	}
	cells, loaded := make([]byte, sectorfile.BlockCells), -1
	for class := range file.layout.Classes() {
		if block := class.Index / sectorfile.BlockCells; block != loaded {
			if cells, err = file.readBlock(block, cells); err != nil {
				return stored, err
			}
			loaded = block
		}
		score, err := file.Score(class.Index, cells[class.Index%sectorfile.BlockCells])
		if err != nil || !yield(class.Mover, class.Opponent, score) {
			return stored, err
		}
	}
	return stored, nil
}

func (f *folder) sectors() ([]engine.Sector, error) { return sectorfile.List(f.dir) }

func (f *folder) summary(s engine.Sector) ([]sectorfile.Count, int64, error) {
	file, err := f.file(s)
	if err != nil {
		return nil, 0, err
	}
	if file == nil {
		return nil, 0, f.missing(s)
	}
	counts, err := file.Summary()
	return counts, file.Size(), err
}

func (f *folder) missing(s engine.Sector) error {
	return fmt.Errorf("sector %v is %w: %s is missing; \"morris solve\" builds it", s, ErrNotSolved, sectorfile.Path(f.dir, s))
}

func (f *folder) close() error {
	f.closed.Store(true)
	var errs []error
	for hands := range f.files {
		for mover := range f.files[hands] {
			for opponent := range f.files[hands][mover] {
				if file := f.files[hands][mover][opponent].Load(); file != nil {
					errs = append(errs, file.Close())
				}
			}
		}
	}
	return errors.Join(errs...)
}

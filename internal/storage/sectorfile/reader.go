package sectorfile

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/checked"
	"morris/internal/storage/handle"
)

const (
	entrySize = 8 // in the directory: where a block ends, and its checksum
	// maxLongsSize bounds what a header can make a reader allocate.
	maxLongsSize = 256 << 20
)

// ErrForeign is wrapped by errors about a file that belongs elsewhere. It may be sound, and hold hours of work.
var ErrForeign = errors.New("move the file away, or delete " + LabelName + ` if that is wrong, and run "morris solve"`)

// A File is an open sector file. It is safe for concurrent use.
type File struct {
	in        checked.Source
	header    header
	rules     engine.Rules
	scale     cell.Scale
	directory []byte
	longs     atomic.Pointer[[]cell.Long]
}

// Open opens a sector's file in a folder, and checks that it holds that sector
// under those rules. If there is no such file the error wraps [os.ErrNotExist].
func Open(dir string, rules engine.Rules, s engine.Sector) (*File, error) {
	f, err := handle.OpenAs(Path(dir, s), NewFile)
	if err != nil {
		return nil, err
	}
	if f.Rules() != rules || f.Sector() != s {
		err := fmt.Errorf("%s: %w: it holds sector %v under the %v rules, and %s and its name call for sector %v under the %v rules; %w",
			f.in.Name, checked.ErrCorrupt, f.Sector(), f.Rules(), LabelName, s, rules, ErrForeign)
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// NewFile reads a sector file from any source. The name is for messages.
func NewFile(name string, source io.ReaderAt, size int64) (*File, error) {
	f := &File{in: checked.Source{Format: format, Name: name, From: source, Size: size}}
	err := f.in.ReadHeader(&f.header)
	if err == nil {
		err = f.checkHeader()
	}
	if err != nil {
		return nil, err
	}
	f.scale = cell.ScaleOf(f.Rules())
	if f.directory, err = f.in.ReadSection("the directory", f.header.Directory, int64(f.header.BlocksEnd)); err != nil {
		return nil, err
	}
	return f, f.checkDirectory()
}

func (f *File) checkHeader() error {
	h := f.header
	var err error
	if f.rules, err = engine.RulesFromCode(h.Rules); err != nil {
		return f.in.Newer(err)
	}
	if h.Dropped > 1 || f.rules.CheckSector(f.Sector()) != nil {
		return f.in.Corrupt("the header describes no known game")
	}
	if f.Cells() != index.For(f.Sector()).Size || int(h.Directory.Size) != entrySize*f.Blocks() || h.BlocksEnd >= 1<<32 ||
		h.Longs.Size%longSize != 0 || h.Longs.Size > maxLongsSize || h.Summary.Size > countSize*maxCounts {
		return f.in.Corrupt("the sizes in the header do not fit sector %v", f.Sector())
	}
	if want := int64(h.BlocksEnd) + int64(h.Directory.Size) + int64(h.Longs.Size) + int64(h.Summary.Size); f.in.Size != want {
		return f.in.Corrupt("it has %d bytes and should have %d", f.in.Size, want)
	}
	return nil
}

func (f *File) checkDirectory() error {
	for block := range f.Blocks() {
		if size := f.blockStart(block+1) - f.blockStart(block); size < 1 || size > maxBlockSize {
			return f.in.Corrupt("block %d has an impossible size", block)
		}
	}
	if f.blockStart(f.Blocks()) != int64(f.header.BlocksEnd) {
		return f.in.Corrupt("the directory does not fit the header")
	}
	return nil
}

// Close closes a file that [Open] returned.
func (f *File) Close() error { return f.in.Close() }

// Changed reports whether the file has been written, replaced or deleted since it was opened.
func (f *File) Changed() bool { return f.in.Changed() }

// Rules returns the rules under which the sector was solved.
func (f *File) Rules() engine.Rules { return f.rules }

// Sector returns the sector that the file holds.
func (f *File) Sector() engine.Sector { return f.header.Sector.Sector() }

// Size returns the length of the file in bytes.
func (f *File) Size() int64 { return f.in.Size }

// Cells returns the number of cells in the sector.
func (f *File) Cells() int { return int(f.header.Cells) }

// Dropped reports whether the file keeps only its summary.
func (f *File) Dropped() bool { return f.header.Dropped != 0 }

// Blocks returns the number of blocks in the file.
func (f *File) Blocks() int {
	if f.Dropped() {
		return 0
	}
	return blocksFor(f.Cells())
}

func blocksFor(cells int) int { return (cells + BlockCells - 1) / BlockCells }

func (f *File) blockStart(block int) int64 {
	if block == 0 {
		return headerSize
	}
	return int64(binary.LittleEndian.Uint32(f.directory[entrySize*(block-1):]))
}

// readBuffers holds room for the compressed bytes of a run of blocks.
var readBuffers = sync.Pool{New: func() any { return new([RunBlocks * maxBlockSize]byte) }}

// ReadCells fills cells, beginning with the first cell of a block. They must end
// where a block or the sector does.
func (f *File) ReadCells(cells []byte, first int) error {
	decoder := decoders.Get().(*decoder)
	defer decoders.Put(decoder)
	return f.eachBlock(first, first+blocksFor(len(cells)), func(block int, data []byte) error {
		start := (block - first) * BlockCells
		end := min(start+BlockCells, len(cells))
		if err := decoder.decode(cells[start:end:end], data); err != nil {
			return f.in.Corrupt("block %d cannot be decoded: %v", block, err)
		}
		return nil
	})
}

// ReadRange reads the whole blocks that hold the cells from start up to end, into a
// buffer that it may replace. It returns them with the index of their first cell.
func (f *File) ReadRange(buffer []byte, start, end int) (cells []byte, first int, err error) {
	first = start / BlockCells * BlockCells
	size := min(blocksFor(end)*BlockCells, f.Cells()) - first
	cells = slices.Grow(buffer[:0], size)[:size]
	return cells, first, f.ReadCells(cells, first/BlockCells)
}

// Check compares every byte of the file with its checksum.
func (f *File) Check() error {
	if _, err := f.Summary(); err != nil {
		return err
	}
	if _, err := f.Longs(); err != nil {
		return err
	}
	return f.eachBlock(0, f.Blocks(), func(int, []byte) error { return nil })
}

// eachBlock hands over the compressed bytes of a range of blocks, once they have passed their checksums.
func (f *File) eachBlock(first, end int, use func(block int, data []byte) error) error {
	if end > f.Blocks() {
		return fmt.Errorf("%s has no block %d", f.in.Name, end-1)
	}
	buffer := readBuffers.Get().(*[RunBlocks * maxBlockSize]byte)
	defer readBuffers.Put(buffer)
	for ; first < end; first += RunBlocks {
		last, base := min(first+RunBlocks, end), f.blockStart(first)
		if err := f.in.Read(buffer[:f.blockStart(last)-base], base); err != nil {
			return err
		}
		for block := first; block < last; block++ {
			data := buffer[f.blockStart(block)-base : f.blockStart(block+1)-base]
			if checked.Sum(data) != binary.LittleEndian.Uint32(f.directory[entrySize*block+4:]) {
				return f.in.Corrupt("block %d fails its checksum", block)
			}
			if err := use(block, data); err != nil {
				return err
			}
		}
	}
	return nil
}

// Stamp identifies the contents of a file that passes [File.Check]. It is a hash
// of the header and the directory, which between them hold every checksum.
func (f *File) Stamp() [sha256.Size]byte {
	return sha256.Sum256(append(checked.Seal(f.header), f.directory...))
}

package sectorfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
)

const (
	entrySize = 8 // in the directory: where a block ends, and its checksum
	// maxLongsSize bounds what a header can make a reader allocate.
	maxLongsSize = 256 << 20
)

// A File is an open sector file. It is safe for concurrent use.
type File struct {
	name      string
	source    io.ReaderAt
	size      int64
	header    header
	scale     cell.Scale
	directory []byte
	longs     atomic.Pointer[[]cell.Long]
}

// Open opens a sector's file in a folder, and checks that it holds that sector
// under those rules. If there is no such file the error wraps [os.ErrNotExist].
func Open(dir string, rules engine.Rules, s engine.Sector) (*File, error) {
	f, err := openPath(Path(dir, s))
	if err != nil {
		return nil, err
	}
	if f.Rules() != rules || f.Sector() != s {
		err := corrupt("it holds sector %v under the %v rules, not sector %v under the %v rules", f.Sector(), f.Rules(), s, rules)
		return nil, errors.Join(f.named(err), f.Close())
	}
	return f, nil
}

func openPath(path string) (*File, error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	var f *File
	info, err := source.Stat()
	if err == nil {
		f, err = NewFile(path, source, info.Size())
	}
	if err != nil {
		return nil, errors.Join(err, source.Close())
	}
	return f, nil
}

// NewFile reads a sector file from any source. The name is for messages.
func NewFile(name string, source io.ReaderAt, size int64) (*File, error) {
	f := &File{name: name, source: source, size: size}
	data := make([]byte, min(headerSize, size))
	err := f.readAt(data, 0)
	if err != nil {
		return nil, err
	}
	if f.header, err = decodeHeader(data); err == nil {
		err = f.checkSizes()
	}
	if err != nil {
		return nil, f.named(err)
	}
	f.scale = cell.ScaleOf(f.Rules())
	if f.directory, err = f.readSection("directory", f.header.Directory, int64(f.header.BlocksEnd)); err != nil {
		return nil, err
	}
	return f, f.checkDirectory()
}

func (f *File) checkSizes() error {
	h := f.header
	if f.Cells() != index.For(f.Sector()).Size || int(h.Directory.Size) != entrySize*f.Blocks() || h.BlocksEnd >= 1<<32 ||
		h.Longs.Size%longSize != 0 || h.Longs.Size > maxLongsSize || h.Summary.Size%countSize != 0 || h.Summary.Size > countSize*maxCounts {
		return corrupt("the sizes in the header do not fit sector %v", f.Sector())
	}
	if want := int64(h.BlocksEnd) + int64(h.Directory.Size) + int64(h.Longs.Size) + int64(h.Summary.Size); f.size != want {
		return corrupt("it has %d bytes and should have %d", f.size, want)
	}
	return nil
}

func (f *File) checkDirectory() error {
	for block := range f.Blocks() {
		if size := f.blockStart(block+1) - f.blockStart(block); size < 1 || size > maxBlockSize {
			return f.named(corrupt("block %d has an impossible size", block))
		}
	}
	if f.blockStart(f.Blocks()) != int64(f.header.BlocksEnd) {
		return f.named(corrupt("the directory does not fit the header"))
	}
	return nil
}

// Close closes the source, if it can be closed.
func (f *File) Close() error {
	if closer, ok := f.source.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

// Rules returns the rules under which the sector was solved.
func (f *File) Rules() engine.Rules { return f.header.rules() }

// Sector returns the sector that the file holds.
func (f *File) Sector() engine.Sector { return f.header.sector() }

// Size returns the length of the file in bytes.
func (f *File) Size() int64 { return f.size }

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
			return f.named(corrupt("block %d cannot be decoded: %v", block, err))
		}
		return nil
	})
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
		return f.named(fmt.Errorf("it has no block %d", end-1))
	}
	buffer := readBuffers.Get().(*[RunBlocks * maxBlockSize]byte)
	defer readBuffers.Put(buffer)
	for ; first < end; first += RunBlocks {
		last, base := min(first+RunBlocks, end), f.blockStart(first)
		if err := f.readAt(buffer[:f.blockStart(last)-base], base); err != nil {
			return err
		}
		for block := first; block < last; block++ {
			data := buffer[f.blockStart(block)-base : f.blockStart(block+1)-base]
			if checksum(data) != binary.LittleEndian.Uint32(f.directory[entrySize*block+4:]) {
				return f.named(corrupt("block %d fails its checksum", block))
			}
			if err := use(block, data); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *File) readSection(name string, s section, offset int64) ([]byte, error) {
	data := make([]byte, s.Size)
	if err := f.readAt(data, offset); err != nil {
		return nil, err
	}
	if checksum(data) != s.Checksum {
		return nil, f.named(corrupt("the %s fails its checksum", name))
	}
	return data, nil
}

func (f *File) readAt(data []byte, offset int64) error {
	switch n, err := f.source.ReadAt(data, offset); {
	case n == len(data):
		return nil
	case errors.Is(err, io.EOF):
		return f.named(corrupt("it is cut short"))
	default:
		return f.named(err)
	}
}

func (f *File) named(err error) error { return fmt.Errorf("%s: %w", f.name, err) }

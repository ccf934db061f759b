package sectorfile

import (
	"fmt"
	"io"
	"slices"
	"sync"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/checked"
)

const (
	// RunBlocks is the number of blocks that are read or written at a time.
	RunBlocks = 32
	// RunCells is the number of cells in a run.
	RunCells = RunBlocks * BlockCells
)

// Runs returns the number of runs that so many cells make.
func Runs(cells int) int { return (cells + RunCells - 1) / RunCells }

// Run returns the cells of one run of a sector.
func Run(cells []byte, run int) []byte {
	return cells[run*RunCells : min((run+1)*RunCells, len(cells))]
}

// A Writer writes one sector file. Its bytes do not depend on the order in which the runs arrive.
type Writer struct {
	out io.WriterAt

	mu        sync.Mutex
	header    header
	directory []byte
	next      int                 // the first run that has no place in the file yet
	waiting   map[int]*encodedRun // later ones, which came early
	placed    []*encodedRun       // earlier ones, which are still to be written
}

type encodedRun struct {
	data   []byte
	blocks []checked.Section
	offset int64
}

var encodedRuns = sync.Pool{New: func() any { return new(encodedRun) }}

// NewWriter starts a sector's file.
func NewWriter(out io.WriterAt, rules engine.Rules, s engine.Sector) *Writer {
	return &Writer{out: out, header: newHeader(rules, s, index.For(s).Size), waiting: map[int]*encodedRun{}}
}

// WriteRun compresses and writes one run. Several goroutines may call it at once.
// A caller that has counted the cells of each block passes the histograms.
func (w *Writer) WriteRun(run int, cells []byte, counts ...Histogram) error {
	if counts == nil {
		counts = histogramsOf(cells)
	}
	r, encoder := encodedRuns.Get().(*encodedRun), encoders.Get().(*encoder)
	r.data, r.blocks = r.data[:0], r.blocks[:0]
	for block := range slices.Chunk(cells, BlockCells) {
		start := len(r.data)
		r.data = encoder.append(r.data, block, &counts[len(r.blocks)])
		r.blocks = append(r.blocks, checked.SectionOf(r.data[start:]))
	}
	encoders.Put(encoder)
	w.place(run, r)
	// One late run may give many their places. Every caller helps to write them.
	for r = w.takePlaced(); r != nil; r = w.takePlaced() {
		if _, err := w.out.WriteAt(r.data, r.offset); err != nil {
			return err
		}
		encodedRuns.Put(r)
	}
	return nil
}

func histogramsOf(cells []byte) []Histogram {
	counts := make([]Histogram, blocksFor(len(cells)))
	for i, c := range cells {
		counts[i/BlockCells][c]++
	}
	return counts
}

// place gives an offset to each run whose predecessors are all known.
func (w *Writer) place(run int, r *encodedRun) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.waiting[run] = r; w.waiting[w.next] != nil; w.next++ {
		r = w.waiting[w.next]
		delete(w.waiting, w.next)
		r.offset = int64(w.header.BlocksEnd)
		for _, block := range r.blocks {
			w.header.BlocksEnd += uint64(block.Size)
			w.directory = checked.Append(w.directory, uint32(w.header.BlocksEnd), block.Checksum)
		}
		w.placed = append(w.placed, r)
	}
}

func (w *Writer) takePlaced() (r *encodedRun) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.placed) > 0 {
		r, w.placed = w.placed[0], w.placed[1:]
	}
	return r
}

// Finish writes all but the blocks. A file to which no run was written is marked as dropped.
func (w *Writer) Finish(longs []cell.Long, summary []Count) error {
	switch want := Runs(int(w.header.Cells)); {
	case w.next == 0 && len(w.waiting) == 0:
		w.header.Dropped, longs = 1, nil
	case w.next != want:
		return fmt.Errorf("sector %v has %d runs of cells, and %d were written", w.header.Sector.Sector(), want, w.next)
	}
	listed, counts := checked.Append(nil, longs), checked.Append(nil, summary)
	w.header.Directory, w.header.Longs, w.header.Summary = checked.SectionOf(w.directory), checked.SectionOf(listed), checked.SectionOf(counts)
	if w.header.Longs.Size > maxLongsSize {
		return fmt.Errorf("sector %v has %d long distances, which is more than the format allows", w.header.Sector.Sector(), len(longs))
	}
	if _, err := w.out.WriteAt(slices.Concat(w.directory, listed, counts), int64(w.header.BlocksEnd)); err != nil {
		return err
	}
	_, err := w.out.WriteAt(checked.Seal(w.header), 0)
	return err
}

package pack

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"morris/db"
	"morris/db/internal/packfile"
	"morris/db/internal/tile"
	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/lists"
	"morris/internal/system/progress"
	"morris/solver"
)

// A source reads a sector's cells as the tiles of a part.
type source struct {
	packfile.Part
	cells
	kind    packfile.Kind
	path    string
	summary []sectorfile.Count
	// scores lists what the part stores, from worst to best. Symbols are places in it.
	scores  []cell.Score
	symbols [256]tile.Symbol // by cell
}

// cells are those of a [sectorfile.File], or those that the solver has worked out for a compact pack.
type cells interface {
	ReadRange(buffer []byte, start, end int) (cells []byte, first int, err error)
	Score(at int, c byte) (cell.Score, error)
}

// noSymbol is for the cells that do not tell their value, or that the summary rules out.
const noSymbol = tile.MaxSymbols

// errDropped means that a solver has dropped a sector since the folder was opened.
var errDropped = errors.New("a sector was dropped while it was needed; run the same command again")

// read lends the source of a part to a function.
func (f *folder) read(ctx context.Context, part packfile.Part, kind packfile.Kind, threads int, meter *progress.Meter, use func(*source) error) error {
	file, err := sectorfile.Open(f.dir, f.rules, part.Sector)
	if err != nil {
		return err
	}
	defer file.Close()
	in := &source{Part: part, cells: file, kind: kind, path: sectorfile.Path(f.dir, part.Sector)}
	toCapture := kind == packfile.Compact && kind.HasDistances(part.Sector)
	switch in.summary, err = file.Summary(); {
	case err != nil:
		return err
	case part.Holding == packfile.Nothing:
		return use(in)
	case file.Dropped() || toCapture && f.drops():
		return errDropped
	case toCapture:
		o := solver.Options{Rules: f.rules, Threads: threads, Progress: func(solver.Progress) { meter.Add(0, "solving sector "+part.Sector.String()) }}
		return solver.ToCapture(ctx, f.dir, part.Sector, o, func(cells []byte, longs []cell.Long) error {
			solved := resolved{cells, longs}
			in.cells = solved
			return in.lend(cell.ToCapture, solved.scores(), use)
		})
	}
	return in.lend(cell.ScaleOf(f.rules), lists.Map(in.summary, func(line sectorfile.Count) cell.Score { return line.Score }), use)
}

// lend makes symbols of the scores that the cells have, and then calls use.
func (in *source) lend(scale cell.Scale, scores []cell.Score, use func(*source) error) error {
	in.scores = lists.Map(scores, func(score cell.Score) cell.Score { return in.Stored(in.kind, score) })
	slices.Sort(in.scores)
	if in.scores = slices.Compact(in.scores); len(in.scores) == 0 || len(in.scores) > tile.MaxSymbols {
		return fmt.Errorf("%s has %d different values, and a pack allows from 1 to %d", in.path, len(in.scores), tile.MaxSymbols)
	}
	for c := range in.symbols {
		in.symbols[c] = noSymbol
		if c := byte(c); c != cell.NoMove && !scale.IsLong(c) {
			in.symbols[c] = in.symbolOf(scale.Score(c))
		}
	}
	return use(in)
}

func (in *source) symbolOf(score cell.Score) tile.Symbol {
	if symbol, found := slices.BinarySearch(in.scores, in.Stored(in.kind, score)); found {
		return tile.Symbol(symbol)
	}
	return noSymbol
}

// A batch is consecutive matrices, which are read together.
type batch []index.Matrix

func (b batch) cells() int { return b[len(b)-1].End() - b[0].Start }

// batchesOf cuts a sector into batches of at least so many cells.
func batchesOf(s engine.Sector, cells int) (batches []batch) {
	matrices, first := index.For(s).Matrices(), 0
	for i := range matrices {
		if b := batch(matrices[first : i+1]); b.cells() >= cells || i == len(matrices)-1 {
			batches, first = append(batches, b), i+1
		}
	}
	return batches
}

var cellBuffers = sync.Pool{New: func() any { return new([]byte) }}

// eachTile hands over the symbols of each tile of a batch, in a slice that it reuses.
func (in *source) eachTile(b batch, use func(tile.Address, []tile.Symbol) error) error {
	buffer := cellBuffers.Get().(*[]byte)
	defer cellBuffers.Put(buffer)
	cells, first, err := in.ReadRange(*buffer, b[0].Start, b[0].Start+b.cells())
	if *buffer = cells; err != nil {
		return err
	}
	symbols := make([]tile.Symbol, tile.MaxCells)
	for _, m := range b {
		for address := range tile.In(m) {
			t := address.Tile()
			t.Gather(symbols, cells[m.Start-first:], &in.symbols)
			if err := in.settle(t, symbols[:t.Cells()], m.Start, cells[m.Start-first:]); err != nil {
				return err
			}
			if err := use(address, symbols[:t.Cells()]); err != nil {
				return err
			}
		}
	}
	return nil
}

// settle finds the symbols of a tile's long cells, given its matrix and where that starts.
func (in *source) settle(t tile.Tile, symbols []tile.Symbol, start int, matrix []byte) error {
	for i, symbol := range symbols {
		if symbol != noSymbol {
			continue
		}
		at := t.Index(i)
		score, err := in.Score(start+at, matrix[at])
		if err != nil {
			return err
		}
		if symbols[i] = in.symbolOf(score); symbols[i] == noSymbol {
			return fmt.Errorf("%s: %w: cell %d has a value that the summary lacks; remove the file, and \"morris solve\" rebuilds it", in.path, db.ErrCorrupt, start+at)
		}
	}
	return nil
}

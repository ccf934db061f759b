package sectorfile

import (
	"fmt"
	"slices"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/checked"
)

// A Count is one line of a sector's summary, which lists its values from best to worst.
type Count struct {
	Score cell.Score
	// Example is the index of the first cell with the longest win or the longest loss. Other lines have 0.
	Example uint32
	// Positions counts every arrangement of the men, and Classes the symmetric ones once.
	Positions, Classes uint64
}

const (
	countSize = 22
	longSize  = 6
	// maxCounts allows a line for each score.
	maxCounts = 2*(cell.MaxPlies+1) + 1
)

// Summary reads the counts of the sector's values.
func (f *File) Summary() ([]Count, error) {
	return ReadSummary(f.in, f.Sector(), f.header.Summary, f.in.Size)
}

// ReadSummary reads a summary that ends at an offset. Packs keep theirs in the same form.
func ReadSummary(in checked.Source, s engine.Sector, section checked.Section, end int64) ([]Count, error) {
	what := fmt.Sprint("the summary of sector ", s)
	data, err := in.ReadSection(what, section, end-int64(section.Size))
	if err != nil {
		return nil, err
	}
	counts := make([]Count, len(data)/countSize)
	impossible := func(c Count) bool { return !Possible(c.Score) || int64(c.Example) >= int64(index.For(s).Size) }
	if rest, _ := checked.Decode(data, counts); len(rest) > 0 || slices.ContainsFunc(counts, impossible) {
		return nil, in.Corrupt("%s is impossible", what)
	}
	return counts, nil
}

// Possible reports whether a position can have a score.
func Possible(score cell.Score) bool { return score >= cell.Loss(0) && score <= cell.Win(1) }

// Longs returns the exact distances of the long cells, sorted by index. The caller must not change them.
func (f *File) Longs() ([]cell.Long, error) {
	if longs := f.longs.Load(); longs != nil {
		return *longs, nil
	}
	data, err := f.in.ReadSection("the list of long distances", f.header.Longs, int64(f.header.BlocksEnd)+int64(f.header.Directory.Size))
	if err != nil {
		return nil, err
	}
	longs := make([]cell.Long, len(data)/longSize)
	checked.Decode(data, longs)
	for i := range longs {
		if longs[i].Index >= f.header.Cells || longs[i].Plies > cell.MaxPlies || i > 0 && longs[i].Index <= longs[i-1].Index {
			return nil, f.in.Corrupt("the list of long distances has an impossible entry")
		}
	}
	f.longs.Store(&longs)
	return longs, nil
}

// Score returns the exact score of the cell c that was read at an index.
func (f *File) Score(at int, c byte) (cell.Score, error) {
	if c == cell.NoMove {
		return 0, f.in.Corrupt("cell %d holds no value", at)
	}
	if !f.scale.IsLong(c) {
		return f.scale.Score(c), nil
	}
	longs, err := f.Longs()
	if err != nil {
		return 0, err
	}
	i, found := cell.FindLong(longs, at)
	if !found {
		return 0, f.in.Corrupt("cell %d is missing from the list of long distances", at)
	}
	return longs[i].Score(c), nil
}

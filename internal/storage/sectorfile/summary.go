package sectorfile

import (
	"encoding/binary"

	"morris/internal/layout/cell"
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
	data, err := f.readSection("summary", f.header.Summary, f.size-int64(f.header.Summary.Size))
	if err != nil {
		return nil, err
	}
	counts := make([]Count, len(data)/countSize)
	if _, err := binary.Decode(data, binary.LittleEndian, counts); err != nil {
		return nil, f.named(corrupt("the summary is unreadable: %v", err))
	}
	for _, c := range counts {
		if c.Example >= f.header.Cells || c.Score > cell.Win(1) || c.Score < cell.Loss(0) {
			return nil, f.named(corrupt("the summary has an impossible line"))
		}
	}
	return counts, nil
}

// Longs returns the exact distances of the long cells, sorted by index. The caller must not change them.
func (f *File) Longs() ([]cell.Long, error) {
	if longs := f.longs.Load(); longs != nil {
		return *longs, nil
	}
	data, err := f.readSection("list of long distances", f.header.Longs, int64(f.header.BlocksEnd)+int64(f.header.Directory.Size))
	if err != nil {
		return nil, err
	}
	longs := make([]cell.Long, len(data)/longSize)
	for i := range longs {
		entry := data[i*longSize:]
		longs[i] = cell.Long{Index: binary.LittleEndian.Uint32(entry), Plies: binary.LittleEndian.Uint16(entry[4:])}
		if longs[i].Index >= f.header.Cells || longs[i].Plies > cell.MaxPlies || i > 0 && longs[i].Index <= longs[i-1].Index {
			return nil, f.named(corrupt("the list of long distances has an impossible entry"))
		}
	}
	f.longs.Store(&longs)
	return longs, nil
}

// Score returns the exact score of the cell c that was read at an index.
func (f *File) Score(index int, c byte) (cell.Score, error) {
	if c == cell.NoMove {
		return 0, f.named(corrupt("cell %d holds no value", index))
	}
	if !f.scale.IsLong(c) {
		return f.scale.Score(c), nil
	}
	longs, err := f.Longs()
	if err != nil {
		return 0, err
	}
	at, found := cell.FindLong(longs, index)
	if !found {
		return 0, f.named(corrupt("cell %d is missing from the list of long distances", index))
	}
	return longs[at].Score(c), nil
}

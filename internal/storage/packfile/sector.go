package packfile

import (
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/sectorfile"
	"morris/internal/storage/tile"
)

const maxPageSize = pageTiles * (binary.MaxVarintLen16 + tile.MaxBytes)

// A sector is a part of a pack, and where it lies.
type sector struct {
	Part
	entry entry
	start int64
}

// A guide is what it takes to find and decode a sector's tiles.
type guide struct {
	scores    []cell.Score // by symbol
	directory []pageEntry
	model     *tile.Model
	grid      *tile.Grid
}

func (g *guide) size() int { return 2*len(g.scores) + 8*len(g.directory) + g.model.Size() }

// page returns where a page starts and ends within its part.
func (g *guide) page(number int) (start, end int64) {
	if number > 0 {
		start = int64(g.directory[number-1].End)
	}
	return start, int64(g.directory[number].End)
}

func (r *Reader) readGuide(s *sector) (*guide, error) {
	what := fmt.Sprint("the guide to sector ", s.Sector)
	data, err := r.readSection(what, s.entry.Guide, s.start+int64(s.entry.PagesSize))
	if err != nil {
		return nil, err
	}
	var symbols uint16
	data, _ = decode(data, &symbols) // no model has zero symbols
	g := &guide{scores: make([]cell.Score, symbols), grid: tile.GridOf(s.Sector)}
	directorySize := 8 * pagesFor(g.grid.Tiles())
	data, ok := decode(data, g.scores)
	if !ok || len(data) < directorySize || slices.ContainsFunc(g.scores, func(score cell.Score) bool { return !possible(score) || s.Stored(r.kind, score) != score }) {
		return nil, r.corrupt("%s is impossible", what)
	}
	g.directory = make([]pageEntry, directorySize/8)
	for page := range g.directory {
		g.directory[page] = pageEntry{binary.LittleEndian.Uint32(data[8*page:]), binary.LittleEndian.Uint32(data[8*page+4:])}
		if start, end := g.page(page); end <= start || end-start > maxPageSize || end > int64(s.entry.PagesSize) {
			return nil, r.corrupt("%s puts page %d out of place", what, page)
		}
	}
	if g.model, err = tile.ParseModel(data[directorySize:], tile.GameOf(r.rules, s.Sector), len(g.scores)); err != nil {
		return nil, r.corrupt("%s has an impossible model", what)
	}
	return g, nil
}

func possible(score cell.Score) bool { return score >= cell.Loss(0) && score <= cell.Win(1) }

func (r *Reader) readSummary(s *sector) ([]sectorfile.Count, error) {
	what := fmt.Sprint("the summary of sector ", s.Sector)
	data, err := r.readSection(what, s.entry.Summary, s.start+s.entry.size()-int64(s.entry.Summary.Size))
	if err != nil {
		return nil, err
	}
	counts, cells := make([]sectorfile.Count, len(data)/binary.Size(sectorfile.Count{})), index.For(s.Sector).Size
	if rest, _ := decode(data, counts); len(rest) > 0 || slices.ContainsFunc(counts, func(c sectorfile.Count) bool { return !possible(c.Score) || int64(c.Example) >= int64(cells) }) {
		return nil, r.corrupt("%s is impossible", what)
	}
	return counts, nil
}

// A workspace is the memory for reading one tile.
type workspace struct {
	page    []byte
	symbols [tile.MaxCells]tile.Symbol
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// readPage returns the coded tiles of a page.
func (r *Reader) readPage(w *workspace, s *sector, g *guide, page int) (tiles [pageTiles][]byte, err error) {
	start, end := g.page(page)
	w.page = slices.Grow(w.page[:0], int(end-start))[:end-start]
	if err := r.readAt(w.page, s.start+start); err != nil {
		return tiles, err
	}
	if checksum(w.page) != g.directory[page].Checksum {
		return tiles, r.corrupt("page %d of sector %v fails its checksum", page, s.Sector)
	}
	rest := w.page
	for i := range min(pageTiles, g.grid.Tiles()-page*pageTiles) {
		size, n := binary.Uvarint(rest)
		if n <= 0 || size > uint64(len(rest)-n) {
			return tiles, r.corrupt("page %d of sector %v is impossible", page, s.Sector)
		}
		tiles[i], rest = rest[n:][:size], rest[n:][size:]
	}
	return tiles, nil
}

// readTile decodes a tile's first cells, in whole rows, into the workspace.
func (r *Reader) readTile(w *workspace, s *sector, g *guide, at tile.Address, cells int) ([]tile.Symbol, error) {
	number := g.grid.Number(at)
	tiles, err := r.readPage(w, s, g, number/pageTiles)
	if err != nil {
		return nil, err
	}
	if err := g.model.Decode(w.symbols[:cells], at.Tile(), tiles[number%pageTiles]); err != nil {
		return nil, r.corrupt("tile %d of sector %v cannot be decoded", number, s.Sector)
	}
	return w.symbols[:cells], nil
}

// check compares every byte of a part with its checksum.
func (r *Reader) check(s *sector) error {
	if _, err := r.readSummary(s); err != nil || s.Holding == Nothing {
		return err
	}
	g, err := r.readGuide(s)
	if err != nil {
		return err
	}
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	for page := range g.directory {
		if _, err := r.readPage(w, s, g, page); err != nil {
			return err
		}
	}
	return nil
}

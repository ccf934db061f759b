package packfile

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"morris/db/internal/tile"
	"morris/internal/layout/cell"
	"morris/internal/storage/checked"
	"morris/internal/storage/sectorfile"
)

const maxPageSize = pageTiles * (binary.MaxVarintLen16 + tile.MaxBytes)

// A PartReader reads one part of a pack. It is safe for concurrent use.
type PartReader struct {
	Part
	pack  *Reader
	entry entry
	start int64
}

// Size returns the bytes that the part takes.
func (p *PartReader) Size() int64 { return p.entry.size() }

// Dropped reports whether the part lacks some or all of its values, which a search must find.
func (p *PartReader) Dropped() bool { return p.Holding != Everything }

// Stamp returns a hash that covers the part's checksums, and so changes when its bytes do.
func (p *PartReader) Stamp() [sha256.Size]byte {
	return sha256.Sum256(checked.Append([]byte(p.pack.Rules.String()), p.pack.Kind, p.entry))
}

// Summary returns the counts of the sector's exact values.
func (p *PartReader) Summary() ([]sectorfile.Count, error) {
	return sectorfile.ReadSummary(p.pack.Source, p.Sector, p.entry.Summary, p.start+p.Size())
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

func (p *PartReader) readGuide() (*guide, error) {
	what := fmt.Sprint("the guide to sector ", p.Sector)
	data, err := p.pack.ReadSection(what, p.entry.Guide, p.start+int64(p.entry.PagesSize))
	if err != nil {
		return nil, err
	}
	var symbols uint16
	data, _ = checked.Decode(data, &symbols) // no model has zero symbols
	g := &guide{scores: make([]cell.Score, symbols), grid: tile.GridOf(p.Sector)}
	directorySize := 8 * pagesFor(g.grid.Tiles())
	data, ok := checked.Decode(data, g.scores)
	if !ok || len(data) < directorySize || slices.ContainsFunc(g.scores, func(score cell.Score) bool {
		return !sectorfile.Possible(score) || p.Stored(p.pack.Kind, score) != score
	}) {
		return nil, p.pack.Corrupt("%s is impossible", what)
	}
	g.directory = make([]pageEntry, directorySize/8)
	for page := range g.directory {
		g.directory[page] = pageEntry{binary.LittleEndian.Uint32(data[8*page:]), binary.LittleEndian.Uint32(data[8*page+4:])}
		if start, end := g.page(page); end <= start || end-start > maxPageSize || end > int64(p.entry.PagesSize) {
			return nil, p.pack.Corrupt("%s puts page %d out of place", what, page)
		}
	}
	if g.model, err = tile.ParseModel(data[directorySize:], tile.GameOf(p.pack.Rules, p.Sector), len(g.scores)); err != nil {
		return nil, p.pack.Corrupt("%s has an impossible model", what)
	}
	return g, nil
}

// A workspace is the memory for reading one tile.
type workspace struct {
	page    []byte
	symbols [tile.MaxCells]tile.Symbol
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// readPage returns the coded tiles of a page.
func (p *PartReader) readPage(w *workspace, g *guide, page int) (tiles [pageTiles][]byte, err error) {
	start, end := g.page(page)
	w.page = slices.Grow(w.page[:0], int(end-start))[:end-start]
	if err := p.pack.Read(w.page, p.start+start); err != nil {
		return tiles, err
	}
	if checked.Sum(w.page) != g.directory[page].Checksum {
		return tiles, p.pack.Corrupt("page %d of sector %v fails its checksum", page, p.Sector)
	}
	rest := w.page
	for i := range min(pageTiles, g.grid.Tiles()-page*pageTiles) {
		size, n := binary.Uvarint(rest)
		if n <= 0 || size > uint64(len(rest)-n) {
			return tiles, p.pack.Corrupt("page %d of sector %v is impossible", page, p.Sector)
		}
		tiles[i], rest = rest[n:][:size], rest[n:][size:]
	}
	return tiles, nil
}

// readTile returns a coded tile, which lies in the workspace.
func (p *PartReader) readTile(w *workspace, g *guide, at tile.Address) ([]byte, error) {
	number := g.grid.Number(at)
	tiles, err := p.readPage(w, g, number/pageTiles)
	return tiles[number%pageTiles], err
}

// decode puts a tile's first cells, in whole rows, into the workspace, which has those before the mark.
func (p *PartReader) decode(w *workspace, g *guide, at tile.Address, coded []byte, cells int, mark *tile.Mark) ([]tile.Symbol, error) {
	if err := g.model.Decode(w.symbols[:cells], at.Tile(), coded, mark); err != nil {
		return nil, p.pack.Corrupt("tile %d of sector %v cannot be decoded", g.grid.Number(at), p.Sector)
	}
	return w.symbols[:cells], nil
}

// Check compares every byte of a part with its checksum.
func (p *PartReader) Check() error {
	if _, err := p.Summary(); err != nil || p.Holding == Nothing {
		return err
	}
	g, err := p.readGuide()
	if err != nil {
		return err
	}
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	for page := range g.directory {
		if _, err := p.readPage(w, g, page); err != nil {
			return err
		}
	}
	return nil
}

// Scanner returns a function that appends what the part stores for each cell of a tile.
// It bypasses the cache, and is safe for concurrent use. The part must hold more than [Nothing].
func (p *PartReader) Scanner() (func([]cell.Score, tile.Address) ([]cell.Score, error), error) {
	g, err := p.readGuide()
	return func(scores []cell.Score, at tile.Address) ([]cell.Score, error) {
		w := workspaces.Get().(*workspace)
		defer workspaces.Put(w)
		coded, err := p.readTile(w, g, at)
		if err != nil {
			return scores, err
		}
		symbols, err := p.decode(w, g, at, coded, at.Tile().Cells(), new(tile.Mark))
		for _, symbol := range symbols {
			scores = append(scores, g.scores[symbol])
		}
		return scores, err
	}, err
}

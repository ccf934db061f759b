package packfile

import (
	"encoding/binary"

	"morris/db/internal/tile"
	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/storage/checked"
)

// A block is what the cache holds: a sector's guide, or the first rows of a tile.
type block struct {
	guide *guide
	// symbols has one byte for each cell, or two if the sector has too many scores for one.
	symbols []byte
	scores  []cell.Score
	rest    tile.Mark // where the other rows begin
}

// guideKey is a key that no tile has.
const guideKey = 1<<32 - 1

// key is unique because a sector's four counts are.
func (p *PartReader) key(within uint32) uint64 {
	return uint64(binary.LittleEndian.Uint32(p.entry.Sector[:]))<<32 | uint64(within)
}

func (p *PartReader) guide() (*guide, error) {
	if b := p.pack.cache.Get(p.key(guideKey)); b != nil {
		return b.guide, nil
	}
	g, err, _ := p.pack.guides.Do(string(p.entry.Sector[:]), func() (any, error) {
		g, err := p.readGuide()
		if err == nil {
			p.pack.cache.Put(p.key(guideKey), block{guide: g}, g.size())
		}
		return g, err
	})
	return g.(*guide), err
}

// Cached is [PartReader.Score], if that would decode nothing.
func (p *PartReader) Cached(mover, opponent engine.Set) (cell.Score, bool) {
	address, at := tile.Locate(mover, opponent)
	return p.cached(address).score(at)
}

// cached returns nil if the cache has nothing of a tile.
func (p *PartReader) cached(a tile.Address) *block { return p.pack.cache.Get(p.key(a.Key())) }

// Score returns what the pack stores for a position: see [Part.Stored]. The part must hold more than [Nothing].
func (p *PartReader) Score(mover, opponent engine.Set) (cell.Score, error) {
	address, at := tile.Locate(mover, opponent)
	if score, ok := p.cached(address).score(at); ok {
		return score, nil
	}
	g, err := p.guide()
	if err != nil {
		return 0, err
	}
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	coded, err := p.readTile(w, g, address)
	if err != nil {
		return 0, err
	}
	cached := p.cached(address) // another probe may have decoded it while this one waited for a server
	if score, ok := cached.score(at); ok {
		return score, nil
	}
	// Most tiles are probed once, so the first time only the rows up to the cell are decoded, and the next time the rest.
	var mark tile.Mark
	t := address.Tile()
	cells := (at/t.Width() + 1) * t.Width()
	if cached != nil {
		cached.unpack(w.symbols[:])
		cells, mark = t.Cells(), cached.rest
	}
	symbols, err := p.decode(w, g, address, coded, cells, &mark)
	if err != nil {
		return 0, err
	}
	b := newBlock(symbols, g.scores, mark)
	p.pack.cache.Put(p.key(address.Key()), b, cap(b.symbols))
	return g.scores[symbols[at]], nil
}

func newBlock(symbols []tile.Symbol, scores []cell.Score, rest tile.Mark) block {
	b := block{scores: scores, rest: rest}
	if b.wide() {
		b.symbols = checked.Append(nil, symbols)
		return b
	}
	b.symbols = append(b.symbols, make([]byte, len(symbols))...) // which leaves the true size of the allocation in the capacity
	for i, symbol := range symbols {
		b.symbols[i] = byte(symbol)
	}
	return b
}

// unpack is the inverse of [newBlock].
func (b *block) unpack(symbols []tile.Symbol) {
	if b.wide() {
		checked.Decode(b.symbols, symbols[:len(b.symbols)/2])
		return
	}
	for i, symbol := range b.symbols {
		symbols[i] = tile.Symbol(symbol)
	}
}

func (b *block) wide() bool { return len(b.scores) > 256 }

func (b *block) score(at int) (cell.Score, bool) {
	switch {
	case b == nil:
	case !b.wide() && at < len(b.symbols):
		return b.scores[b.symbols[at]], true
	case b.wide() && 2*at < len(b.symbols):
		return b.scores[binary.LittleEndian.Uint16(b.symbols[2*at:])], true
	}
	return 0, false
}

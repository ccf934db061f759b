package packfile

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/storage/cache"
	"morris/internal/storage/sectorfile"
	"morris/internal/storage/tile"
)

// A Reader is an open pack. It is safe for concurrent use.
//
// Methods that take a sector need one that the pack has: see [Reader.Part].
type Reader struct {
	source
	front
	// sectors is indexed by the sum of the hands, which tells both, and the men on the board.
	sectors [2*engine.MaxMen + 1][engine.MaxMen + 1][engine.MaxMen + 1]*sector
	end     int64 // of the last part
	cache   *cache.Cache[block]
}

// A block is what the cache holds: a sector's guide, or the first rows of a tile.
type block struct {
	guide *guide
	// symbols has one byte for each cell, or two if the sector has too many scores for one.
	symbols []byte
	scores  []cell.Score
}

// guideKey is a key that no tile has.
const guideKey = 1<<32 - 1

// NewReader opens a pack. The name is for messages.
func NewReader(name string, from io.ReaderAt, size, cacheBytes int64) (*Reader, error) {
	r, err := newReader(source{name, from, size}, cacheBytes)
	switch {
	case err != nil:
		return nil, err
	case r.written < len(r.entries):
		return nil, fmt.Errorf("%s: %w: packing stopped after %d of %d sectors; run the same \"morris pack\" again to finish it",
			name, sectorfile.ErrCorrupt, r.written, len(r.entries))
	case r.end != size:
		return nil, r.corrupt("it has %d bytes and should have %d", size, r.end)
	}
	return r, nil
}

// newReader also opens a pack that is unfinished.
func newReader(in source, cacheBytes int64) (*Reader, error) {
	f, err := readFront(in)
	if err != nil {
		return nil, err
	}
	r := &Reader{source: in, front: f, end: f.size(), cache: cache.New[block](cacheBytes)}
	for _, e := range f.entries[:f.written] {
		*r.slot(e.part().Sector) = &sector{e.part(), e, r.end}
		r.end += e.size()
	}
	return r, nil
}

func (r *Reader) slot(s engine.Sector) **sector {
	return &r.sectors[s.MoverHand+s.OpponentHand][s.Mover][s.Opponent]
}

// Name returns the name that was given to [NewReader].
func (r *Reader) Name() string { return r.name }

// Rules returns the rules under which the pack's sectors were solved.
func (r *Reader) Rules() engine.Rules { return r.rules }

// Kind returns the kind of the pack.
func (r *Reader) Kind() Kind { return r.kind }

// Sectors lists the pack's sectors in the order of [sectorfile.Compare].
func (r *Reader) Sectors() []engine.Sector {
	sectors := make([]engine.Sector, len(r.entries))
	for i, e := range r.entries {
		sectors[i] = e.part().Sector
	}
	return sectors
}

// Part describes a sector, if the pack has it.
func (r *Reader) Part(s engine.Sector) (Part, bool) {
	if found := *r.slot(s); found != nil {
		return found.Part, true
	}
	return Part{}, false
}

// Summary returns the counts of a sector's exact values, and the bytes that its part takes.
func (r *Reader) Summary(s engine.Sector) ([]sectorfile.Count, int64, error) {
	counts, err := r.readSummary(*r.slot(s))
	return counts, (*r.slot(s)).entry.size(), err
}

// Check compares every byte of a sector's part with its checksum.
func (r *Reader) Check(s engine.Sector) error { return r.check(*r.slot(s)) }

// Stamp returns a hash that covers a sector's checksums, and so changes when its bytes do.
func (r *Reader) Stamp(s engine.Sector) [sha256.Size]byte {
	return sha256.Sum256(encode([]byte(r.rules.String()), r.kind, (*r.slot(s)).entry))
}

// key is unique because a sector's four counts are.
func (s *sector) key(within uint32) uint64 {
	return uint64(binary.LittleEndian.Uint32(s.entry.Counts[:]))<<32 | uint64(within)
}

func (r *Reader) guide(s *sector) (*guide, error) {
	if b := r.cache.Get(s.key(guideKey)); b != nil {
		return b.guide, nil
	}
	g, err := r.readGuide(s)
	if err == nil {
		r.cache.Put(s.key(guideKey), block{guide: g}, g.size())
	}
	return g, err
}

// Score returns what the pack stores for a position: see [Part.Stored]. The sector must hold more than [Nothing].
func (r *Reader) Score(in engine.Sector, mover, opponent engine.Set) (cell.Score, error) {
	s := *r.slot(in)
	address, at := tile.Locate(mover, opponent)
	cached := r.cache.Get(s.key(address.Key()))
	if cached != nil {
		if score, ok := cached.score(at); ok {
			return score, nil
		}
	}
	// Most tiles are probed once, so the first time only the rows up to the cell are decoded.
	t := address.Tile()
	cells := t.Cells()
	if cached == nil {
		cells = (at/t.Width() + 1) * t.Width()
	}
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	g, err := r.guide(s)
	if err != nil {
		return 0, err
	}
	symbols, err := r.readTile(w, s, g, address, cells)
	if err != nil {
		return 0, err
	}
	b := newBlock(symbols, g.scores)
	r.cache.Put(s.key(address.Key()), b, cap(b.symbols))
	return g.scores[symbols[at]], nil
}

func newBlock(symbols []tile.Symbol, scores []cell.Score) block {
	b := block{scores: scores}
	if b.wide() {
		b.symbols = encode(symbols)
		return b
	}
	b.symbols = append(b.symbols, make([]byte, len(symbols))...) // which leaves the true size of the allocation in the capacity
	for i, symbol := range symbols {
		b.symbols[i] = byte(symbol)
	}
	return b
}

func (b *block) wide() bool { return len(b.scores) > 256 }

func (b *block) score(at int) (cell.Score, bool) {
	switch {
	case !b.wide() && at < len(b.symbols):
		return b.scores[b.symbols[at]], true
	case b.wide() && 2*at < len(b.symbols):
		return b.scores[binary.LittleEndian.Uint16(b.symbols[2*at:])], true
	}
	return 0, false
}

// A Scanner reads whole tiles of one sector, and bypasses the cache. It is safe for concurrent use.
type Scanner struct {
	reader *Reader
	sector *sector
	guide  *guide
}

// Scanner returns a scanner for a sector that holds more than [Nothing].
func (r *Reader) Scanner(s engine.Sector) (Scanner, error) {
	g, err := r.readGuide(*r.slot(s))
	return Scanner{r, *r.slot(s), g}, err
}

// AppendTile appends what the pack stores for each cell of a tile.
func (s Scanner) AppendTile(scores []cell.Score, at tile.Address) ([]cell.Score, error) {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	symbols, err := s.reader.readTile(w, s.sector, s.guide, at, at.Tile().Cells())
	for _, symbol := range symbols {
		scores = append(scores, s.guide.scores[symbol])
	}
	return scores, err
}

// Package packfile reads and writes packs, which docs/reference/pack-format.md specifies.
//
// A pack is a header, a table of contents, and a part for each sector: pages of
// coded tiles, a guide to them, and a summary. The header has a checksum for
// itself and the contents, these have one for each guide and summary, and a
// guide has one for each page.
package packfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/storage/sectorfile"
)

const (
	// Version is the format that this release writes.
	Version = 1

	magic      = "MORRISPK"
	headerSize = 72
	entrySize  = 28
	pageTiles  = 16

	// These bound what a pack can make a reader allocate.
	maxGuideSize   = 16 << 20
	maxSummarySize = 2 << 20
)

// A Kind says which distances a pack has.
type Kind uint16

// The kinds.
const (
	Exact   Kind = iota // all
	Play                // those of the positions with no men in hand
	Results             // none
)

var kindNames = [...]string{"exact", "play", "results"}

func (k Kind) String() string {
	if k > Results {
		return fmt.Sprintf("Kind(%d)", uint16(k))
	}
	return kindNames[k]
}

// HasDistances reports whether a pack of this kind has the distances of a sector.
func (k Kind) HasDistances(s engine.Sector) bool { return k == Exact || k == Play && !s.Placing() }

// A Holding says how much of a sector a pack stores. A search finds the rest.
type Holding uint32

// The holdings.
const (
	Nothing    Holding = iota
	Losses             // a win is stored as a draw
	Everything         // that the kind of pack has
)

// A Part describes one sector of a pack.
type Part struct {
	Sector  engine.Sector
	Holding Holding
}

// Stored returns what a pack stores for a score. Without distances a win is 1 and a loss -1.
func (p Part) Stored(kind Kind, score cell.Score) cell.Score {
	if p.Holding == Losses {
		score = min(score, 0)
	}
	if !kind.HasDistances(p.Sector) {
		score = min(max(score, -1), 1)
	}
	return score
}

// header is the start of a pack. Every version keeps Magic, Version and Checksum
// where they are, so that a newer file can be told from a damaged one.
type header struct {
	Magic   [8]byte
	Version uint16
	Kind    Kind
	Sectors uint16
	// Written counts the sectors whose parts are there. It is less than Sectors until packing ends.
	Written          uint16
	Rules            [48]byte
	ContentsChecksum uint32
	Checksum         uint32
}

// An entry is a line of the contents. Each part starts where the one before ends.
type entry struct {
	Counts         [4]uint8
	Holding        Holding
	PagesSize      uint32
	Guide, Summary section
}

type section struct{ Size, Checksum uint32 }

func (e entry) part() Part {
	return Part{engine.Sector{Mover: int(e.Counts[0]), Opponent: int(e.Counts[1]), MoverHand: int(e.Counts[2]), OpponentHand: int(e.Counts[3])}, e.Holding}
}

func (e entry) size() int64 { return int64(e.PagesSize) + int64(e.Guide.Size) + int64(e.Summary.Size) }

// A pageEntry is a line of a guide's directory.
type pageEntry struct{ End, Checksum uint32 }

func pagesFor(tiles int) int { return (tiles + pageTiles - 1) / pageTiles }

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

// encode joins values whose types have fixed sizes.
func encode(values ...any) []byte {
	var data bytes.Buffer
	for _, value := range values {
		if err := binary.Write(&data, binary.LittleEndian, value); err != nil {
			panic(err) // only a type of no fixed size fails
		}
	}
	return data.Bytes()
}

// decode fills a value of fixed size from the start of data, and returns the rest.
func decode(data []byte, value any) (rest []byte, ok bool) {
	n, err := binary.Decode(data, binary.LittleEndian, value)
	return data[n:], err == nil
}

// front is the header and the contents.
type front struct {
	rules   engine.Rules
	kind    Kind
	entries []entry
	written int
}

func (f front) size() int64 { return headerSize + entrySize*int64(len(f.entries)) }

func (f front) encode() []byte {
	contents := encode(f.entries)
	h := header{
		Magic: [8]byte([]byte(magic)), Version: Version, Kind: f.kind,
		Sectors: uint16(len(f.entries)), Written: uint16(f.written), ContentsChecksum: checksum(contents),
	}
	copy(h.Rules[:], f.rules.String())
	h.Checksum = checksum(encode(h)[:headerSize-4])
	return encode(h, contents)
}

func readFront(in source) (front, error) {
	data := make([]byte, min(headerSize, in.size))
	if err := in.readAt(data, 0); err != nil {
		return front{}, err
	}
	var h header
	switch _, whole := decode(data, &h); {
	case !bytes.HasPrefix(data, []byte(magic)):
		return front{}, fmt.Errorf("%s: %w: it does not start like a pack; a database is a file from \"morris pack\" or a folder from \"morris solve\"", in.name, sectorfile.ErrCorrupt)
	case !whole || h.Checksum != checksum(data[:headerSize-4]):
		return front{}, in.corrupt("the header fails its checksum")
	case h.Version > Version:
		return front{}, fmt.Errorf("%s: %w: it is a pack of version %d and this release reads up to %d; upgrade Morris", in.name, sectorfile.ErrNewerFormat, h.Version, Version)
	}
	rules, err := engine.ParseRules(string(bytes.TrimRight(h.Rules[:], "\x00")))
	if err != nil || h.Version == 0 || h.Kind > Results || h.Kind != Exact && rules.DrawLimit > 0 || h.Written > h.Sectors {
		return front{}, in.corrupt("the header describes no known pack")
	}
	f := front{rules, h.Kind, make([]entry, h.Sectors), int(h.Written)}
	if data, err = in.readSection("the table of contents", section{entrySize * uint32(h.Sectors), h.ContentsChecksum}, headerSize); err != nil {
		return front{}, err
	}
	decode(data, f.entries)
	for i, e := range f.entries {
		s := e.part().Sector
		if rules.CheckSector(s) != nil || s.Over() || i > 0 && sectorfile.Compare(f.entries[i-1].part().Sector, s) >= 0 ||
			e.Holding > Everything || e.Guide.Size > maxGuideSize || e.Summary.Size > maxSummarySize {
			return front{}, in.corrupt("line %d of the table of contents is impossible", i+1)
		}
	}
	return f, nil
}

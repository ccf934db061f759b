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

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/storage/checked"
	"morris/internal/storage/sectorfile"
)

const (
	// version is the newest format. Only the packs that need it are written in it.
	version = 2

	magic      = "MORRISPK"
	headerSize = 72
	entrySize  = 28
	pageTiles  = 16

	// These bound what a pack can make a reader allocate.
	maxGuideSize   = 16 << 20
	maxSummarySize = 2 << 20
)

var format = &checked.Format{
	Magic: magic, Version: version, What: `a pack; a database is a file from "morris pack" or a folder from "morris solve"`,
	Remedy: `copy the pack again, or make it anew with "morris pack"`,
}

// A Kind says which distances a pack has.
type Kind uint16

// The kinds.
const (
	Exact   Kind = iota // all
	Play                // those of the positions with no men in hand
	Results             // none
	Compact             // those of Play, but to the next capture
)

var kindNames = [...]string{"exact", "play", "results", "compact"}

func (k Kind) String() string {
	if k > Compact {
		return fmt.Sprintf("Kind(%d)", uint16(k))
	}
	return kindNames[k]
}

// Under returns the kind of pack that does this kind's job under some rules. With a draw limit, results depend
// on distances. In Lasker Morris positions repeat while men are in hand, so play needs their distances too.
func (k Kind) Under(rules engine.Rules) Kind {
	if rules.DrawLimit > 0 || !rules.PlacesFirst() && k != Results {
		return Exact
	}
	return k
}

// HasDistances reports whether a pack of this kind has the distances of a sector.
func (k Kind) HasDistances(s engine.Sector) bool {
	return k == Exact || k != Results && s.MoverHand == 0 && s.OpponentHand == 0
}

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

// header is the start of a pack.
type header struct {
	Magic   [8]byte
	Version uint16
	Kind    Kind
	Sectors uint16
	// Written counts the sectors whose parts are there. It is less than Sectors until packing ends.
	Written          uint16
	Rules            [48]byte // their name in version 1, and then their [engine.Rules.Code]
	ContentsChecksum uint32
	Checksum         uint32
}

// An entry is a line of the contents. Each part starts where the one before ends.
type entry struct {
	Sector         sectorfile.Name
	Holding        Holding
	PagesSize      uint32
	Guide, Summary checked.Section
}

func (e entry) part() Part { return Part{e.Sector.Sector(), e.Holding} }

func (e entry) size() int64 { return int64(e.PagesSize) + int64(e.Guide.Size) + int64(e.Summary.Size) }

// A pageEntry is a line of a guide's directory.
type pageEntry struct{ End, Checksum uint32 }

func pagesFor(tiles int) int { return (tiles + pageTiles - 1) / pageTiles }

// front is the header and the contents.
type front struct {
	Rules   engine.Rules
	Kind    Kind
	entries []entry
	written int
}

func (f front) size() int64 { return headerSize + entrySize*int64(len(f.entries)) }

func (f front) encode() []byte {
	contents := checked.Append(nil, f.entries)
	h := header{
		Magic: [8]byte([]byte(magic)), Version: 1, Kind: f.Kind,
		Sectors: uint16(len(f.entries)), Written: uint16(f.written), ContentsChecksum: checked.Sum(contents),
	}
	if name := f.Rules.String(); f.Kind != Compact && sectorfile.VersionFor(f.Rules) == 1 && len(name) <= len(h.Rules) {
		copy(h.Rules[:], name)
	} else {
		h.Version = version
		binary.LittleEndian.PutUint32(h.Rules[:], f.Rules.Code())
	}
	return append(checked.Seal(h), contents...)
}

func readFront(in checked.Source) (front, error) {
	var h header
	if err := in.ReadHeader(&h); err != nil {
		return front{}, err
	}
	rules, err := engine.ParseRules(string(bytes.TrimRight(h.Rules[:], "\x00")))
	if h.Version > 1 {
		if rules, err = engine.RulesFromCode(binary.LittleEndian.Uint32(h.Rules[:])); err != nil {
			return front{}, in.Newer(err)
		}
	}
	if err != nil || h.Kind > Compact || h.Kind != h.Kind.Under(rules) || h.Written > h.Sectors {
		return front{}, in.Corrupt("the header describes no known pack")
	}
	f := front{rules, h.Kind, make([]entry, h.Sectors), int(h.Written)}
	data, err := in.ReadSection("the table of contents", checked.Section{Size: entrySize * uint32(h.Sectors), Checksum: h.ContentsChecksum}, headerSize)
	if err != nil {
		return front{}, err
	}
	checked.Decode(data, f.entries)
	for i, e := range f.entries {
		s := e.part().Sector
		if rules.CheckSector(s) != nil || s.Over() || i > 0 && f.entries[i-1].part().Sector.Compare(s) >= 0 ||
			e.Holding > Everything || e.Guide.Size > maxGuideSize || e.Summary.Size > maxSummarySize {
			return front{}, in.Corrupt("line %d of the table of contents is impossible", i+1)
		}
	}
	return f, nil
}

// Package sectorfile reads and writes the files of a database folder, which
// docs/reference/format.md specifies. A sector's file is a header, blocks of cells, a
// directory of the blocks, the long distances and a summary. The header has a
// checksum for itself and each of the last three, and the directory one for each block.
package sectorfile

import (
	"morris/engine"
	"morris/internal/storage/checked"
)

const (
	// Version is the format that this release writes.
	Version = 1
	// BlockCells is the number of cells in every block but a sector's last.
	BlockCells = 1 << 15

	magic      = "MORRISDB"
	headerSize = 64
)

var format = &checked.Format{Magic: magic, Version: Version, What: "a Morris sector file", Remedy: `"morris solve" rebuilds it`}

// Bits of header.Switches.
const (
	safeMills = 1 << iota
	doubleCapture
	noFlying
	lasker
	unknownSwitch // the first bit that means nothing
)

// header is the start of a file. The sections come after the blocks, each where the one before ends.
type header struct {
	Magic     [8]byte
	Version   uint16
	Board     uint8
	Switches  uint8
	DrawLimit uint16
	Dropped   uint16 // 1 if only the summary is kept
	Sector    Name
	Cells     uint32
	BlocksEnd uint64
	Directory checked.Section
	Longs     checked.Section
	Summary   checked.Section
	_         uint32
	Checksum  uint32
}

func newHeader(rules engine.Rules, s engine.Sector, cells int) header {
	h := header{
		Magic: [8]byte([]byte(magic)), Version: Version,
		Board: uint8(rules.Board), DrawLimit: uint16(rules.DrawLimit),
		Sector: NameOf(s),
		Cells:  uint32(cells), BlocksEnd: headerSize,
	}
	for bit, on := range map[uint8]bool{safeMills: rules.SafeMills, doubleCapture: rules.DoubleCapture, noFlying: rules.NoFlying, lasker: rules.Lasker} {
		if on {
			h.Switches |= bit
		}
	}
	return h
}

func (h header) rules() engine.Rules {
	return engine.Rules{
		Board: engine.Board(h.Board), DrawLimit: int(h.DrawLimit), Lasker: h.Switches&lasker != 0,
		SafeMills: h.Switches&safeMills != 0, DoubleCapture: h.Switches&doubleCapture != 0, NoFlying: h.Switches&noFlying != 0,
	}
}

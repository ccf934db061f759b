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
	// Version is the newest format. Only the rules that need it are written in it.
	Version = 2
	// BlockCells is the number of cells in every block but a sector's last.
	BlockCells = 1 << 15

	magic      = "MORRISDB"
	headerSize = 64
)

var format = &checked.Format{Magic: magic, Version: Version, What: "a Morris sector file", Remedy: `"morris solve" rebuilds it`}

// header is the start of a file. The sections come after the blocks, each where the one before ends.
type header struct {
	Magic     [8]byte
	Version   uint16
	Rules     uint32 // see [engine.Rules.Code]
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

// VersionFor returns the first format that has room for some rules. Version 2 differs only in having more
// switches, but its number makes the readers of version 1 ask for an upgrade: they take unknown rules for damage.
func VersionFor(rules engine.Rules) uint16 {
	const switchesOfVersion1 = 0x7F0F01
	if rules.Code()&^switchesOfVersion1 == 0 {
		return 1
	}
	return 2
}

func newHeader(rules engine.Rules, s engine.Sector, cells int) header {
	return header{
		Magic: [8]byte([]byte(magic)), Version: VersionFor(rules),
		Rules: rules.Code(), Sector: NameOf(s),
		Cells: uint32(cells), BlocksEnd: headerSize,
	}
}

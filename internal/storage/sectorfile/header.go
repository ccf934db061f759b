// Package sectorfile reads and writes the files of a database folder, which
// docs/reference/format.md specifies. A sector's file is a header, blocks of cells, a
// directory of the blocks, the long distances and a summary. The header has a
// checksum for itself and each of the last three, and the directory one for each block.
package sectorfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"morris/engine"
)

const (
	// Version is the format that this release writes.
	Version = 1
	// BlockCells is the number of cells in every block but a sector's last.
	BlockCells = 1 << 15

	magic      = "MORRISDB"
	headerSize = 64
)

var (
	// ErrCorrupt is wrapped by errors about a file that is damaged, cut, or not what its name says.
	ErrCorrupt = errors.New("damaged or foreign file")
	// ErrNewerFormat is wrapped by errors about a file that a later release wrote.
	ErrNewerFormat = errors.New("written in a newer format")
)

// Bits of header.Switches.
const (
	safeMills = 1 << iota
	doubleCapture
	noFlying
)

// header is the start of a file. Every version keeps Magic, Version and Checksum
// where they are, so that a newer file can be told from a damaged one.
type header struct {
	Magic     [8]byte
	Version   uint16
	Board     uint8
	Switches  uint8
	DrawLimit uint16
	Dropped   uint16 // 1 if only the summary is kept
	Sector    [4]uint8
	Cells     uint32
	BlocksEnd uint64
	Directory section
	Longs     section
	Summary   section
	_         uint32
	Checksum  uint32
}

// A section is a run of bytes after the blocks. Each starts where the one before ends.
type section struct{ Size, Checksum uint32 }

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

func sectionOf(data []byte) section { return section{uint32(len(data)), checksum(data)} }

func newHeader(rules engine.Rules, s engine.Sector, cells int) header {
	h := header{
		Magic: [8]byte([]byte(magic)), Version: Version,
		Board: uint8(rules.Board), DrawLimit: uint16(rules.DrawLimit),
		Sector: [4]uint8{uint8(s.Mover), uint8(s.Opponent), uint8(s.MoverHand), uint8(s.OpponentHand)},
		Cells:  uint32(cells), BlocksEnd: headerSize,
	}
	for bit, on := range map[uint8]bool{safeMills: rules.SafeMills, doubleCapture: rules.DoubleCapture, noFlying: rules.NoFlying} {
		if on {
			h.Switches |= bit
		}
	}
	return h
}

func (h header) rules() engine.Rules {
	return engine.Rules{
		Board: engine.Board(h.Board), DrawLimit: int(h.DrawLimit),
		SafeMills: h.Switches&safeMills != 0, DoubleCapture: h.Switches&doubleCapture != 0, NoFlying: h.Switches&noFlying != 0,
	}
}

func (h header) sector() engine.Sector {
	return engine.Sector{Mover: int(h.Sector[0]), Opponent: int(h.Sector[1]), MoverHand: int(h.Sector[2]), OpponentHand: int(h.Sector[3])}
}

func (h header) encode() []byte {
	data := appendFixed(nil, h)
	binary.LittleEndian.PutUint32(data[headerSize-4:], checksum(data[:headerSize-4]))
	return data
}

func decodeHeader(data []byte) (header, error) {
	var h header
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil {
		return h, corrupt("it is too short to have a header")
	}
	switch {
	case string(h.Magic[:]) != magic:
		return h, corrupt("it does not start like a Morris sector file")
	case h.Checksum != checksum(data[:headerSize-4]) && h.Version > Version:
		return h, corrupt("the header fails its checksum, and names the newer format version %d", h.Version)
	case h.Checksum != checksum(data[:headerSize-4]):
		return h, corrupt("the header fails its checksum")
	case h.Version > Version:
		return h, newerFormat(int(h.Version))
	case h.Version == 0 || h.Switches >= 2*noFlying || h.Dropped > 1 || h.rules().Validate() != nil || h.rules().CheckSector(h.sector()) != nil:
		return h, corrupt("the header describes no known game")
	}
	return h, nil
}

// appendFixed appends a value whose type has a fixed size.
func appendFixed(data []byte, value any) []byte {
	data, err := binary.Append(data, binary.LittleEndian, value)
	if err != nil {
		panic(err) // only a type of no fixed size fails
	}
	return data
}

func corrupt(format string, args ...any) error {
	return fmt.Errorf("%w: %s; \"morris solve\" rebuilds it", ErrCorrupt, fmt.Sprintf(format, args...))
}

func newerFormat(version int) error {
	return fmt.Errorf("%w: it has version %d and this release reads up to %d; upgrade Morris", ErrNewerFormat, version, Version)
}

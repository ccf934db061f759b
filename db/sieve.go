package db

import (
	"bytes"
	"sync"
	"sync/atomic"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/storage/sectorfile"
)

// A Sieve tells which positions of one sector have a certain result, with the draw limit's
// counter at 0. It is for programs that ask about millions of them, in no order.
//
// Where a folder stores the sector, a sieve bypasses the cache, and keeps one bit for each position
// of the blocks that it has read: at most 77 MB. Anywhere else it probes. It is safe for concurrent use.
type Sieve struct {
	db     *DB
	sector engine.Sector
	result Result
	file   *openFile  // nil if the values have to be probed
	passes [256]uint8 // 1 for the cells with the result
	blocks []atomic.Pointer[sieveBlock]
}

type sieveBlock [sectorfile.BlockCells / 8]uint8

// Sieve returns a sieve for a solved sector.
func (d *DB) Sieve(s engine.Sector, result Result) (*Sieve, error) {
	part, err := d.part(s)
	if err != nil {
		return nil, err
	}
	v := &Sieve{db: d, sector: s, result: result, file: storedFile(part)}
	if v.file != nil {
		v.blocks = make([]atomic.Pointer[sieveBlock], v.file.Blocks())
		for c := int(cell.NoMove) + 1; c < len(v.passes); c++ {
			if valueOf(cell.ScaleOf(d.rules).Score(byte(c)), NoDistance).Result == result {
				v.passes[c] = 1
			}
		}
	}
	return v, nil
}

// Has reports whether the sector's position with these men on the board has the sieve's result for its mover.
func (v *Sieve) Has(mover, opponent engine.Set) (bool, error) {
	if v == nil || !v.db.isOpen() {
		return false, ErrClosed
	}
	if mover.Len() != v.sector.Mover || opponent.Len() != v.sector.Opponent || mover&opponent != 0 || mover|opponent > engine.AllPoints {
		return false, invalidf("%v and %v are not the men of sector %v", mover, opponent, v.sector)
	}
	if v.file != nil {
		at, _ := v.file.layout.Locate(mover, opponent)
		number, offset := uint(at)/sectorfile.BlockCells, uint(at)%sectorfile.BlockCells
		block := v.blocks[number].Load()
		if block == nil {
			block = v.load(int(number))
		}
		if block != nil {
			return block[offset/8]>>(offset%8)&1 != 0, nil
		}
	}
	value, err := v.db.heldValue(v.sector.Position(mover, opponent), NoDistance)
	return value.Result == v.result, err
}

var blockCells = sync.Pool{New: func() any { return new([sectorfile.BlockCells]byte) }}

// load returns nil if a block cannot be read. A probe then finds a file that has been replaced, or else reports the damage.
func (v *Sieve) load(number int) *sieveBlock {
	room := blockCells.Get().(*[sectorfile.BlockCells]byte)
	defer blockCells.Put(room)
	first := number * sectorfile.BlockCells
	cells, _, err := v.file.ReadRange(room[:], first, first+1)
	if err != nil || bytes.IndexByte(cells, cell.NoMove) >= 0 {
		return nil
	}
	block, p := new(sieveBlock), &v.passes
	for i := range (len(cells) + 7) / 8 {
		c := (*[8]byte)(room[8*i:])
		block[i] = p[c[0]] | p[c[1]]<<1 | p[c[2]]<<2 | p[c[3]]<<3 | p[c[4]]<<4 | p[c[5]]<<5 | p[c[6]]<<6 | p[c[7]]<<7
	}
	v.blocks[number].Store(block)
	return block
}

package tile

import (
	"encoding/binary"
	"math/bits"

	"morris/engine"
	"morris/internal/ring"
)

// A class says on how many points each side could close a mill with its next
// move: none, one, or more. Nothing else about a position says as much of its value.
const (
	classes   = 3 * 3
	classRoom = 16
)

// A Game is what the classes depend on, apart from the men on the board.
type Game struct {
	spokes uint32
	// roams has all points for a side that can put a man anywhere, and otherwise none. The mover is first.
	roams [2]uint32
}

// GameOf returns the game in a sector.
func GameOf(rules engine.Rules, s engine.Sector) Game {
	g := Game{spokes: uint32(rules.Board.Spokes())}
	for side, counts := range [2][2]int{{s.Mover, s.MoverHand}, {s.Opponent, s.OpponentHand}} {
		if counts[1] > 0 || counts[0] == engine.MinMen && !rules.NoFlying {
			g.roams[side] = uint32(engine.AllPoints)
		}
	}
	return g
}

// threats holds what the middle ring and one other say of the points where a
// mill can be closed: the mover's in the low half of each word, the opponent's in the high.
type threats struct {
	along  uint64 // mills along a ring, whatever the third ring holds
	across uint64 // mills across the rings, if the third ring allows
}

// threatsOf takes a row, on the outer ring (shift 0), or a column, on the inner (shift 16).
func (g Game) threatsOf(middle, other ring.State, shift int) (t threats) {
	empty, third := uint32(middle.Empty())<<8|uint32(other.Empty())<<shift, uint32(0xFF)<<(16-shift)
	for side, men := range [2]uint32{
		uint32(middle.Mover())<<8 | uint32(other.Mover())<<shift,
		uint32(middle.Opponent())<<8 | uint32(other.Opponent())<<shift,
	} {
		t.along |= uint64(g.closesAlong(men, g.roams[side])&empty) << (32 * side)
		t.across |= uint64(g.closesAcross(men|third, g.roams[side])&(empty|third)) << (32 * side)
	}
	return t
}

func (g Game) closesAlong(men, roams uint32) uint32 {
	const allSides, allCorners = sides * 0x010101, corners * 0x010101
	behind, ahead, beside := clockwise(men), anticlockwise(men), (men<<8|men>>8)&g.spokes|roams
	return behind&ahead&beside&allSides | (behind&clockwise(behind)&(ahead|beside)|ahead&anticlockwise(ahead)&(behind|beside))&allCorners
}

func (g Game) closesAcross(men, roams uint32) uint32 {
	const everyRing = 0xFFFFFF
	pairs := (men<<8 | men>>16) & (men<<16 | men>>8) & everyRing
	return pairs & g.spokes & (clockwise(men) | anticlockwise(men) | roams)
}

func clockwise(points uint32) uint32     { return points<<1&0xFEFEFE | points>>7&0x010101 }
func anticlockwise(points uint32) uint32 { return points>>1&0x7F7F7F | points<<7&0x808080 }

// A lane holds a byte for each column of a tile, so that one addition serves eight columns.
type lane [(maxBand + 7) / 8]uint64

func (l *lane) add(x int, n uint64) { l[x/8] += n << (x % 8 * 8) }

// A classifier finds the classes of a tile's cells a row at a time. It counts
// the points of each side in half a byte, which holds the most that there can be.
type classifier struct {
	game   Game
	middle ring.State
	// For each bit of a [threats], the columns that have it along a ring, and those that have it only across.
	along, across [64]lane
	allAlong      lane
	counts        [256]uint8 // of the current row
}

// unit is what one bit of a [threats] adds to a count.
func unit(bit int) uint64 { return 16 >> (bit / 32 * 4) }

func (c *classifier) begin(game Game, t Tile) {
	*c = classifier{game: game, middle: t.middle}
	for x, column := range t.columns {
		threats := game.threatsOf(t.middle, column.state, 16)
		for rest := threats.along | threats.across; rest != 0; rest &= rest - 1 {
			if bit := bits.TrailingZeros64(rest); threats.along>>bit&1 != 0 {
				c.along[bit].add(x, unit(bit))
				c.allAlong.add(x, unit(bit))
			} else {
				c.across[bit].add(x, unit(bit))
			}
		}
	}
}

func (c *classifier) beginRow(row ring.State) {
	const everyByte = 0x0101010101010101
	threats, counts := c.game.threatsOf(c.middle, row, 0), c.allAlong
	for rest := threats.along; rest != 0; rest &= rest - 1 {
		bit := bits.TrailingZeros64(rest)
		for i := range counts {
			counts[i] += unit(bit)*everyByte - c.along[bit][i]
		}
	}
	for rest := threats.across &^ threats.along; rest != 0; rest &= rest - 1 {
		bit := bits.TrailingZeros64(rest)
		for i := range counts {
			counts[i] += c.across[bit][i]
		}
	}
	for i, eight := range counts {
		binary.LittleEndian.PutUint64(c.counts[8*i:], eight)
	}
}

// class returns the class of a column in the current row. The mask spares callers a bounds check.
func (c *classifier) class(x uint8) uint8 { return classOfCounts[c.counts[x]] % classRoom }

var classOfCounts = func() (table [256]uint8) {
	for counts := range table {
		table[counts] = uint8(3*min(counts>>4, 2) + min(counts&15, 2))
	}
	return table
}()

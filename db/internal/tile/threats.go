package tile

import (
	"encoding/binary"
	"math/bits"

	"morris/engine"
	"morris/internal/layout/ring"
)

// A class says on how many points each side could close a mill with its next
// move: none, one, or more.
const (
	classes   = 3 * 3
	classRoom = 16
)

// A Game is what the classes depend on, apart from the men on the board: the mover's reach and the opponent's.
type Game [2]reach

// GameOf returns the game in a sector.
func GameOf(rules engine.Rules, s engine.Sector) (g Game) {
	for side, own := range [2]engine.Sector{{Mover: s.Mover, MoverHand: s.MoverHand}, {Mover: s.Opponent, MoverHand: s.OpponentHand}} {
		g[side].spokes = rules.Board.Spokes()
		if rules.Places(own) || rules.FliesIn(own) {
			g[side].roams = engine.AllPoints
		}
	}
	return g
}

// A reach is how one side's men get to a point. Its methods are part of the pack format, and must never change.
// That is why they are not [engine.Generator.Threats], which guides play and may be tuned.
type reach struct {
	spokes engine.Set
	roams  engine.Set // all points if the side places or flies, and otherwise none
}

// along returns the points, empty or not, on which a move would close a mill along a ring:
// the other two of the line have men, and a third man can come from off that line.
func (r reach) along(men engine.Set) engine.Set {
	sides := engine.PlainBoard.Spokes()
	behind, ahead, beside := men.Clockwise(), men.Anticlockwise(), (men<<8|men>>8)&r.spokes|r.roams
	return behind&ahead&beside&sides | (behind&behind.Clockwise()&(ahead|beside)|ahead&ahead.Anticlockwise()&(behind|beside))&^sides
}

// across is [reach.along] for the mills that join the rings.
func (r reach) across(men engine.Set) engine.Set {
	return (men<<8 | men>>16) & (men<<16 | men>>8) & r.spokes & (men.Clockwise() | men.Anticlockwise() | r.roams)
}

// threats holds what the middle ring and one other say of the points where a
// mill can be closed: the mover's in the low half of each word, the opponent's in the high.
type threats struct {
	along  uint64 // mills along a ring, whatever the third ring holds
	across uint64 // mills across the rings, if the third ring allows
}

// threatsOf takes a row, on the outer ring (shift 0), or a column, on the inner (shift 16).
func (g Game) threatsOf(middle, other ring.State, shift int) (t threats) {
	empty, third := engine.Set(middle.Empty())<<8|engine.Set(other.Empty())<<shift, engine.Set(0xFF)<<(16-shift)
	for side, men := range [2]engine.Set{
		engine.Set(middle.Mover())<<8 | engine.Set(other.Mover())<<shift,
		engine.Set(middle.Opponent())<<8 | engine.Set(other.Opponent())<<shift,
	} {
		t.along |= uint64(g[side].along(men)&empty) << (32 * side)
		t.across |= uint64(g[side].across(men|third)&(empty|third)) << (32 * side)
	}
	return t
}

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

package kernel

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"morris/internal/layout/index"
)

// Portable has the pure Go kernels, which treat a uint64 as a vector of eight cells.
var Portable = Set{"Go", 4, raiseGo, transposeGo, byRows(recodeGo), mismatchGo, locateGo}

func locateGo(l *index.Layout, indexes []uint32, positions []index.Position, _ []byte) {
	l.LocateAll(indexes, positions)
}

const (
	ones = 0x0101010101010101
	tops = 0x8080808080808080
)

// A cursor points at a cell. Bounds checks would double the work of the loops, so [over] checks once for all.
type cursor struct{ at unsafe.Pointer }

// over returns a cursor for so many cells, which may reach into the slack.
func over(cells []byte, count int) cursor {
	return cursor{unsafe.Pointer(unsafe.SliceData(cells[:count]))}
}

func (c cursor) load(i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(c.at, i))[:])
}

func (c cursor) store(i int, word uint64) {
	binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Add(c.at, i))[:], word)
}

func (c cursor) group(i int) *[16]byte { return (*[16]byte)(unsafe.Add(c.at, i)) }

// spread sets each byte to 255 if its top bit is set, and else to 0.
func spread(word uint64) uint64 { return word & tops >> 7 * 255 }

// atLeast sets the top bit of each byte in which a >= b. A plain subtraction would borrow from the
// next byte. But a - b is (a^b) - 2*((a^b)&b), and 128 plus half of that always fits.
func atLeast(a, b uint64) uint64 { return ((a^b)>>1 | tops) - (a^b)&b }

// choose takes a's bytes where the top bit of the condition is set, and b's elsewhere.
func choose(condition, a, b uint64) uint64 { return b ^ (a^b)&spread(condition) }

// greater is choose(atLeast(a, b), a, b), written out since each inlined call costs an instruction.
func greater(a, b uint64) uint64 {
	wins := (((a^b)>>1 | tops) - (a^b)&b) & tops
	return b ^ (a^b)&(wins<<1-wins>>7)
}

// raiseGo shuffles cell by cell, which is the greater part of its work. Pairs
// that follow each other often read the same row, and then share that.
func raiseGo(dst Matrix, src *View, pairs []Pair, columns *Columns) {
	var (
		row  [MaxStride / 8]uint64
		last = Place{Row: MaxStride}
	)
	width := (columns.Width + 15) &^ 15
	shuffled := cursor{unsafe.Pointer(&row)}
	for _, pair := range pairs {
		place := src.Places[pair.From]
		if place.Shuffle += columns.First[pair.Kind]; place != last {
			shuffle(shuffled, over(src.Row(int(place.Row)), width), over(columns.Shuffles[int(place.Shuffle)*dst.Stride:], width), width)
			last = place
		}
		raiseRow(over(dst.Row(int(pair.To)), width), shuffled, columns.Width)
	}
}

// raiseRow is for rows that start on a word, and has the registers to itself.
//
//go:noinline
func raiseRow(dst, src cursor, width int) {
	for i := 0; i < width; i += 8 {
		to, from := (*uint64)(unsafe.Add(dst.at, i)), (*uint64)(unsafe.Add(src.at, i))
		*to = greater(*to, *from)
	}
}

func shuffle(dst, src, order cursor, width int) {
	var g [256]byte // large enough for Skip, which finds a zero
	for i := 0; i < width; i += 16 {
		*(*[16]byte)(g[:]) = *src.group(i)
		d, o := dst.group(i), order.group(i)
		d[0], d[1], d[2], d[3] = g[o[0]], g[o[1]], g[o[2]], g[o[3]]
		d[4], d[5], d[6], d[7] = g[o[4]], g[o[5]], g[o[6]], g[o[7]]
		d[8], d[9], d[10], d[11] = g[o[8]], g[o[9]], g[o[10]], g[o[11]]
		d[12], d[13], d[14], d[15] = g[o[12]], g[o[13]], g[o[14]], g[o[15]]
	}
}

func transposeGo(dst, src Matrix, rows, columns int) {
	for row := 0; row < rows; row += 8 {
		for column := 0; column < columns; column += 8 {
			transposeTile(over(dst.Row(column)[row:], 7*dst.Stride+8), dst.Stride, over(src.Row(row)[column:], 7*src.Stride+8), src.Stride)
		}
	}
}

// transposeTile does 8 by 8 cells. It exchanges single cells across the diagonal, then squares of 2 and of 4.
func transposeTile(dst cursor, down int, src cursor, stride int) {
	const bytes, pairs, fours = 0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF
	a, b := exchange(src.load(0), src.load(stride), 8, bytes)
	c, d := exchange(src.load(2*stride), src.load(3*stride), 8, bytes)
	a, c = exchange(a, c, 16, pairs)
	b, d = exchange(b, d, 16, pairs)
	e, f := exchange(src.load(4*stride), src.load(5*stride), 8, bytes)
	g, h := exchange(src.load(6*stride), src.load(7*stride), 8, bytes)
	e, g = exchange(e, g, 16, pairs)
	f, h = exchange(f, h, 16, pairs)
	storeTwo := func(row int, upper, lower uint64) {
		upper, lower = exchange(upper, lower, 32, fours)
		dst.store(row*down, upper)
		dst.store((row+4)*down, lower)
	}
	storeTwo(0, a, e)
	storeTwo(1, b, f)
	storeTwo(2, c, g)
	storeTwo(3, d, h)
}

// exchange swaps b's bits under the mask with those of a that lie so many higher.
func exchange(a, b uint64, shift uint, mask uint64) (uint64, uint64) {
	difference := (a>>shift ^ b) & mask
	return a ^ difference<<shift, b ^ difference
}

// byRows makes a Recode kernel of one that does a single row.
func byRows(recode func(dst, a, b []byte, r *Recoding)) func(dst, a, b Matrix, rows []Pair, r *Recoding) {
	return func(dst, a, b Matrix, rows []Pair, r *Recoding) {
		for i, row := range rows {
			recode(dst.Row(i)[:dst.Stride], a.Row(int(row.From)), b.Row(i), r)
		}
	}
}

func recodeGo(dst, a, b []byte, r *Recoding) {
	low, high, within := ones*uint64(r.Low), ones*uint64(r.High), ones*uint64(r.Within)
	keep, flip, below, above := ones*uint64(r.Keep), ones*uint64(r.Flip), ones*uint64(r.Below), ones*uint64(r.Above)
	to, first, second, i := over(dst, len(dst)), over(a, len(dst)), over(b, len(dst)), 0
	for ; i+8 <= len(dst); i += 8 {
		c := greater(first.load(i), second.load(i))
		kept, addend := c&keep^flip, choose(c, above, below)
		sum := (kept&^tops + addend&^tops) ^ (kept^addend)&tops
		to.store(i, choose(atLeast(c, low)&atLeast(high, c), within, sum))
	}
	for ; i < len(dst); i++ {
		dst[i] = r.Apply(max(a[i], b[i]))
	}
}

func mismatchGo(a, b []byte) (i int) {
	first, second := over(a, len(a)), over(b, len(a))
	for ; i+8 <= len(a); i += 8 {
		if diff := first.load(i) ^ second.load(i); diff != 0 {
			return i + bits.TrailingZeros64(diff)/8
		}
	}
	for i < len(a) && a[i] == b[i] {
		i++
	}
	return i
}

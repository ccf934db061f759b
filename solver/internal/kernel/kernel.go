// Package kernel holds the loops in which the solver spends its time, in pure Go
// and in AVX2 and NEON assembly. All give the same cells.
//
// The kernels work in whole vectors, and the assembly checks no bounds. A source
// must be followed by [Slack] bytes that may be read, and a matrix that is written
// must have a stride from [Stride] and room for [MaxStride] rows.
package kernel

import "morris/internal/layout/index"

const (
	// MaxStride is the stride of the widest row.
	MaxStride = 576
	// Slack is how far past the end of a source a kernel may read.
	Slack = strip * MaxStride

	// strip is the number of rows that fill whole cache lines once they are transposed.
	strip = 64
)

// Stride rounds a width up to half a cache line, or to whole ones.
func Stride(width int) int {
	if width <= 32 {
		return 32
	}
	return (width + 63) &^ 63
}

// A Matrix is rows of cells, each Stride bytes after the one before.
type Matrix struct {
	Cells  []byte
	Stride int
}

// Row returns the cells from the start of a row on.
func (m Matrix) Row(row int) []byte { return m.Cells[row*m.Stride:] }

// A View is a stored matrix seen under a symmetry.
type View struct {
	Matrix
	// Places is indexed by [Pair.From].
	Places []Place
}

// A Place says where a row of a view is stored, and which shuffle puts its columns in order.
type Place struct{ Row, Shuffle uint16 }

// A Pair joins a row of the destination to one of a view. Its kind says in which columns.
type Pair struct{ To, From, Kind uint16 }

// Kinds bounds [Pair.Kind].
const Kinds = 9

// Columns says which stored cell of a view's row belongs to each column.
type Columns struct {
	Width int
	// Shuffles has rows with the stride for the width. Each gives every
	// column the stored one within the same group of 16, or [Skip].
	Shuffles []byte
	// A pair's row of Shuffles is First[pair.Kind] + [Place.Shuffle].
	First [Kinds]uint16
}

// Skip is what a shuffle has for a column that it leaves out.
const Skip = 0x80

// A Recoding maps a cell c to Within if Low <= c <= High. Otherwise it maps it
// to c & Keep ^ Flip, plus Below if c < 128 and Above if not.
type Recoding struct{ Low, High, Within, Keep, Flip, Below, Above byte }

// Apply maps one cell.
func (r Recoding) Apply(c byte) byte {
	switch {
	case r.Low <= c && c <= r.High:
		return r.Within
	case c < 128:
		return (c&r.Keep ^ r.Flip) + r.Below
	}
	return (c&r.Keep ^ r.Flip) + r.Above
}

// A Set is one implementation of the kernels.
type Set struct {
	Name string
	// Cost is about how many times as long a pass takes as it does with vector instructions.
	Cost int
	// Raise sets each pair's row of dst to the maximum of itself and the pair's row of src.
	Raise func(dst Matrix, src *View, pairs []Pair, columns *Columns)
	// Transpose writes the columns of src as the rows of dst.
	Transpose func(dst, src Matrix, rows, columns int)
	// Recode sets row i of dst to r.Apply of the maximum of two rows: rows[i].From of a, and i of b.
	// It takes the stride of dst for the width, and writes nothing past the last row.
	Recode func(dst, a, b Matrix, rows []Pair, r *Recoding)
	// Mismatch returns the first index at which a and b differ, or else the length of a.
	Mismatch func(a, b []byte) int
	// Locate sets the index of each position, and may start to bring its cell into the cache.
	Locate func(l *index.Layout, indexes []uint32, positions []index.Position, cells []byte)
}

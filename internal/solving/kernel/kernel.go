// Package kernel holds the three loops in which the solver spends its time, in
// pure Go and in AVX2 and NEON assembly. All give the same cells.
//
// The assembly works in whole vectors and checks no bounds. A source must be
// followed by [Slack] bytes that may be read, and a matrix that is written must
// have a stride from [Stride] and room for [MaxStride] rows.
package kernel

const (
	// MaxStride is the stride of the widest row.
	MaxStride = 576
	// Slack is how far past the end of a source a kernel may read.
	Slack = 16 * MaxStride
)

// Stride rounds a width up to whole vectors.
func Stride(width int) int { return (width + 31) &^ 31 }

// A Matrix is rows of cells, each Stride bytes after the one before.
type Matrix struct {
	Cells  []byte
	Stride int
}

// Lanes has a byte for each column of a row.
type Lanes [MaxStride]byte

// A Pair joins a row of the destination to one of the source.
type Pair struct{ To, From uint16 }

// A Place says where a row of the source is stored, and which shuffle puts its columns in order.
type Place struct{ Row, Shuffle uint16 }

// A View is a stored matrix seen under a symmetry.
type View struct {
	Matrix
	Width int
	// Places is indexed by [Pair.From].
	Places []Place
	// Shuffles gives, for each column, the stored one within the same group of 16.
	Shuffles *[16]Lanes
}

// A Recoding maps a cell c to Within if Low <= c <= High. Otherwise it maps it
// to ^c & Keep, plus Below if c < 128 and Above if not.
type Recoding struct{ Low, High, Within, Keep, Below, Above byte }

// Apply maps one cell.
func (r Recoding) Apply(c byte) byte {
	switch {
	case r.Low <= c && c <= r.High:
		return r.Within
	case c < 128:
		return ^c&r.Keep + r.Below
	}
	return ^c&r.Keep + r.Above
}

// A Set is one implementation of the kernels.
type Set struct {
	Name string
	// MaxRows raises each pair's row of dst to its row of src, in the columns where the mask is 255 and not 0.
	MaxRows func(dst Matrix, src *View, pairs []Pair, mask *Lanes)
	// Transpose writes the columns of src as the rows of dst.
	Transpose func(dst, src Matrix, rows, columns int)
	// Recode sets dst[i] to r.Apply(max(a[i], b[i])). It touches nothing past the end of dst, which may be a or b.
	Recode func(dst, a, b []byte, r Recoding)
}

// Best returns the fastest kernels that this processor runs.
func Best() Set {
	if hasVectors() {
		return vectorSet
	}
	return Portable()
}

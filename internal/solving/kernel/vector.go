//go:build (amd64 || arm64) && !purego

package kernel

var vectorSet = Set{vectorName, maxRowsVector, transposeVector, recodeVector}

func maxRowsVector(dst Matrix, src *View, pairs []Pair, mask *Lanes) {
	if len(pairs) > 0 {
		maxRows(&dst.Cells[0], dst.Stride, src, &pairs[0], len(pairs), mask)
	}
}

func transposeVector(dst, src Matrix, rows, columns int) {
	// A strip of 64 rows fills whole cache lines of dst.
	const strip = 64
	for row := 0; row < rows; row += strip {
		transpose(&dst.Cells[row], dst.Stride, &src.Cells[row*src.Stride], src.Stride, min(strip, rows-row), columns)
	}
}

func recodeVector(dst, a, b []byte, r Recoding) {
	whole := len(dst) &^ 31
	if whole > 0 {
		recode(&dst[0], &a[:whole][0], &b[:whole][0], whole, &r)
	}
	for i := whole; i < len(dst); i++ {
		dst[i] = r.Apply(max(a[i], b[i]))
	}
}

//go:noescape
func maxRows(dst *byte, dstStride int, src *View, pairs *Pair, count int, mask *Lanes)

// transpose works in tiles of 16 by 16.
//
//go:noescape
func transpose(dst *byte, dstStride int, src *byte, srcStride int, rows, columns int)

//go:noescape
func recode(dst, a, b *byte, count int, r *Recoding)

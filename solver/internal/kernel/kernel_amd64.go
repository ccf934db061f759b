//go:build !purego

package kernel

import (
	"golang.org/x/sys/cpu"

	"morris/internal/layout/index"
)

// Fastest returns the best kernels that this processor runs.
func Fastest() Set {
	if !cpu.X86.HasAVX2 {
		return Portable
	}
	return Set{"AVX2", 1, raiseAVX2, transposeAVX2, recodeAVX2, mismatchAVX2, index.LocateAndPrefetch}
}

func transposeAVX2(dst, src Matrix, rows, columns int) {
	for row := 0; row < rows; row += strip {
		stripAVX2(&dst.Cells[row], dst.Stride, &src.Row(row)[0], src.Stride, min(strip, rows-row), columns)
	}
}

func recodeAVX2(dst, a, b Matrix, rows []Pair, r *Recoding) {
	if dst.Stride < 32 {
		Portable.Recode(dst, a, b, rows, r)
	} else if len(rows) > 0 {
		recodeWideAVX2(dst, a, b, rows, r)
	}
}

//go:noescape
func raiseAVX2(dst Matrix, src *View, pairs []Pair, columns *Columns)

//go:noescape
func stripAVX2(dst *byte, dstStride int, src *byte, srcStride int, rows, columns int)

//go:noescape
func recodeWideAVX2(dst, a, b Matrix, rows []Pair, r *Recoding)

//go:noescape
func mismatchAVX2(a, b []byte) int

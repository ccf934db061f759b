//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// Fastest returns the best kernels that this processor runs.
func Fastest() Set {
	if !cpu.X86.HasAVX2 {
		return Portable
	}
	return Set{"AVX2", 1, raiseAVX2, transposeAVX2, recodeAVX2, prefetch}
}

func transposeAVX2(dst, src Matrix, rows, columns int) {
	for row := 0; row < rows; row += strip {
		stripAVX2(&dst.Cells[row], dst.Stride, &src.Row(row)[0], src.Stride, min(strip, rows-row), columns)
	}
}

func recodeAVX2(dst, a, b []byte, r *Recoding) {
	if len(dst) < 32 {
		recodeGo(dst, a, b, r)
	} else {
		recodeLongAVX2(dst, a, b, r)
	}
}

//go:noescape
func prefetch(cells []byte, indexes []uint32)

//go:noescape
func raiseAVX2(dst Matrix, src *View, pairs []Pair, columns *Columns)

//go:noescape
func stripAVX2(dst *byte, dstStride int, src *byte, srcStride int, rows, columns int)

//go:noescape
func recodeLongAVX2(dst, a, b []byte, r *Recoding)

//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// vectorSets heeds GODEBUG, as package cpu does: "cpu.avx512bw=off" leaves AVX2.
func vectorSets() (sets []Set) {
	if cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL && cpu.X86.HasBMI2 {
		sets = append(sets, Set{"AVX-512", 1, raiseAVX512, transposeAVX512, recodeAVX512, prefetch})
	}
	if cpu.X86.HasAVX2 {
		sets = append(sets, Set{"AVX2", 1, raiseAVX2, transposeAVX2, recodeAVX2, prefetch})
	}
	return sets
}

func transposeAVX2(dst, src Matrix, rows, columns int) {
	for row := 0; row < rows; row += strip {
		stripAVX2(&dst.Cells[row], dst.Stride, &src.Row(row)[0], src.Stride, min(strip, rows-row), columns)
	}
}

func transposeAVX512(dst, src Matrix, rows, columns int) {
	for row := 0; row < rows; row += strip {
		if rows-row > strip/2 {
			stripAVX512(&dst.Cells[row], dst.Stride, &src.Row(row)[0], src.Stride, columns)
		} else {
			stripAVX2(&dst.Cells[row], dst.Stride, &src.Row(row)[0], src.Stride, rows-row, columns)
		}
	}
}

func recodeAVX2(dst, a, b []byte, r *Recoding) {
	if len(dst) < 32 {
		recodeGo(dst, a, b, r)
	} else {
		recodeLongAVX2(dst, a, b, r)
	}
}

func raiseAVX512(dst Matrix, src *View, pairs []Pair, columns *Columns) {
	if dst.Stride < 64 {
		raiseAVX2(dst, src, pairs, columns)
	} else {
		raiseWideAVX512(dst, src, pairs, columns)
	}
}

//go:noescape
func prefetch(cells []byte, indexes []uint32)

//go:noescape
func raiseAVX2(dst Matrix, src *View, pairs []Pair, columns *Columns)

//go:noescape
func raiseWideAVX512(dst Matrix, src *View, pairs []Pair, columns *Columns)

//go:noescape
func stripAVX2(dst *byte, dstStride int, src *byte, srcStride int, rows, columns int)

//go:noescape
func stripAVX512(dst *byte, dstStride int, src *byte, srcStride int, columns int)

//go:noescape
func recodeLongAVX2(dst, a, b []byte, r *Recoding)

//go:noescape
func recodeAVX512(dst, a, b []byte, r *Recoding)

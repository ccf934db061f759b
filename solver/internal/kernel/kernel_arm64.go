//go:build !purego

package kernel

import "morris/internal/layout/index"

// Fastest returns the best kernels that this processor runs. Every arm64 processor has NEON.
func Fastest() Set {
	return Set{"NEON", 1, raiseNEON, transposeNEON, byRows(recodeNEON), mismatchGo, locateNEON}
}

func transposeNEON(dst, src Matrix, rows, columns int) {
	for row := 0; row < rows; row += strip {
		stripNEON(&dst.Cells[row], dst.Stride, &src.Row(row)[0], src.Stride, min(strip, rows-row), columns)
	}
}

func recodeNEON(dst, a, b []byte, r *Recoding) {
	whole := len(dst) &^ 15
	if whole > 0 {
		recodeWholeNEON(&dst[0], &a[0], &b[0], whole, r)
	}
	recodeGo(dst[whole:], a[whole:], b[whole:], r)
}

func locateNEON(l *index.Layout, indexes []uint32, positions []index.Position, cells []byte) {
	const worthACall = 8
	for start := 0; start < len(positions); start += worthACall {
		end := min(start+worthACall, len(positions))
		l.LocateAll(indexes[start:end], positions[start:end])
		prefetch(cells, indexes[start:end])
	}
}

//go:noescape
func prefetch(cells []byte, indexes []uint32)

//go:noescape
func raiseNEON(dst Matrix, src *View, pairs []Pair, columns *Columns)

//go:noescape
func stripNEON(dst *byte, dstStride int, src *byte, srcStride int, rows, columns int)

//go:noescape
func recodeWholeNEON(dst, a, b *byte, count int, r *Recoding)

package kernel

// Portable returns the kernels in pure Go.
func Portable() Set { return Set{"pure Go", maxRowsGo, transposeGo, recodeGo} }

func maxRowsGo(dst Matrix, src *View, pairs []Pair, mask *Lanes) {
	for _, pair := range pairs {
		place := src.Places[pair.From]
		to := dst.Cells[int(pair.To)*dst.Stride:][:src.Width]
		from := src.Cells[int(place.Row)*src.Stride:]
		shuffle, mask := src.Shuffles[place.Shuffle][:len(to)], mask[:len(to)]
		for i, old := range to {
			to[i] = greater(old, from[i&^15|int(shuffle[i])]&mask[i])
		}
	}
}

func transposeGo(dst, src Matrix, rows, columns int) {
	for column := range columns {
		to := dst.Cells[column*dst.Stride:][:rows]
		for row := range to {
			to[row] = src.Cells[row*src.Stride+column]
		}
	}
}

func recodeGo(dst, a, b []byte, r Recoding) {
	var table [256]byte
	for c := range table {
		table[c] = r.Apply(byte(c))
	}
	for i := range dst {
		dst[i] = table[greater(a[i], b[i])]
	}
}

// greater is max without the branch that the compiler would make for bytes.
func greater(a, b byte) byte {
	excess := int32(b) - int32(a)
	return a + byte(excess&^(excess>>31))
}

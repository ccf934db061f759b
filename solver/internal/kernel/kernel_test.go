package kernel

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

var widths = []int{1, 8, 28, 56, 70, 168, 280, 420, 560}

func noise(rng *rand.Rand, n int) []byte {
	cells := make([]byte, n)
	for i := range cells {
		cells[i] = byte(rng.Uint32())
	}
	return cells
}

func eachSet(t *testing.T, test func(t *testing.T, set Set, rng *rand.Rand)) {
	for _, set := range []Set{Fastest(), Portable} {
		t.Run(set.Name, func(t *testing.T) { test(t, set, rand.New(rand.NewPCG(1, 2))) })
	}
}

func TestRaise(t *testing.T) {
	const rows, shuffles = 20, 16
	eachSet(t, func(t *testing.T, set Set, rng *rand.Rand) {
		some := func(n int) uint16 { return uint16(rng.IntN(n)) }
		for _, width := range widths {
			src, dst := View{Matrix: Matrix{noise(rng, rows*width+Slack), width}}, Matrix{noise(rng, rows*Stride(width)), Stride(width)}
			columns := Columns{Width: width, Shuffles: make([]byte, 2*shuffles*dst.Stride)}
			for i := range columns.Shuffles {
				columns.Shuffles[i] = []byte{byte(some(16)), byte(some(16)), Skip}[some(3)]
				columns.First[i%Kinds] = some(shuffles)
			}
			var pairs []Pair
			for range rows {
				src.Places = append(src.Places, Place{some(rows), some(shuffles)})
				pairs = append(pairs, Pair{some(rows), some(rows), some(Kinds)})
			}
			want := bytes.Clone(dst.Cells)
			for _, pair := range pairs {
				place := src.Places[pair.From]
				for i, from := range columns.Shuffles[int(columns.First[pair.Kind]+place.Shuffle)*dst.Stride:][:width] {
					if to := int(pair.To)*dst.Stride + i; from != Skip {
						want[to] = max(want[to], src.Cells[int(place.Row)*width+i/16*16+int(from)])
					}
				}
			}
			set.Raise(dst, &src, nil, &columns)
			set.Raise(dst, &src, pairs, &columns)
			for row := range rows {
				if at := row * dst.Stride; !bytes.Equal(dst.Cells[at:at+width], want[at:at+width]) {
					t.Fatalf("width %d: row %d differs", width, row)
				}
			}
		}
	})
}

func TestTranspose(t *testing.T) {
	eachSet(t, func(t *testing.T, set Set, rng *rand.Rand) {
		for _, rows := range widths {
			for _, columns := range widths {
				src := Matrix{noise(rng, rows*columns+Slack), columns}
				dst := Matrix{make([]byte, MaxStride*MaxStride), Stride(rows)}
				set.Transpose(dst, src, rows, columns)
				for i, want := range src.Cells[:rows*columns] {
					if got := dst.Cells[i%columns*dst.Stride+i/columns]; got != want {
						t.Fatalf("%d by %d: cell %d is %d, want %d", rows, columns, i, got, want)
					}
				}
			}
		}
	})
}

func TestRecode(t *testing.T) {
	eachSet(t, func(t *testing.T, set Set, rng *rand.Rand) {
		for size := range 300 {
			p := noise(rng, 6)
			r := Recoding{min(p[0], p[1]), max(p[0], p[1]), p[2], p[3], p[4], p[5]}
			a, b, dst := noise(rng, size+Slack), noise(rng, size+Slack), make([]byte, size+1)
			set.Recode(dst[:size], a, b, &r)
			want := make([]byte, size+1)
			for i := range size {
				want[i] = r.Apply(max(a[i], b[i]))
			}
			if !bytes.Equal(dst, want) {
				t.Fatalf("%+v on %d cells:\ngot  %v\nwant %v", r, size, dst, want)
			}
		}
	})
}

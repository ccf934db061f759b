package kernel

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"morris/engine"
	"morris/internal/layout/index"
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
	const rows = 9
	eachSet(t, func(t *testing.T, set Set, rng *rand.Rand) {
		for width := 1; width < 300; width++ {
			p := noise(rng, 7)
			r := Recoding{min(p[0], p[1]), max(p[0], p[1]), p[2], p[3], p[4], p[5], p[6]}
			a, b := Matrix{noise(rng, rows*Stride(width)+Slack), Stride(width)}, Matrix{noise(rng, rows*width+Slack), width * (width % 2)}
			dst, want, pairs := Matrix{make([]byte, rows*width+1), width}, []byte{}, make([]Pair, rows)
			for row := range pairs {
				pairs[row].From = uint16(rng.IntN(rows))
				for i := range width {
					want = append(want, r.Apply(max(a.Row(int(pairs[row].From))[i], b.Row(row)[i])))
				}
			}
			if set.Recode(dst, a, b, pairs, &r); !bytes.Equal(dst.Cells, append(want, 0)) {
				t.Fatalf("%+v on rows of %d cells:\ngot  %v\nwant %v", r, width, dst.Cells, want)
			}
		}
	})
}

func TestMismatch(t *testing.T) {
	eachSet(t, func(t *testing.T, set Set, rng *rand.Rand) {
		a := noise(rng, 200)
		for first := range 100 {
			b := bytes.Clone(a)
			b[first]++
			b[first+1+rng.IntN(40)]++
			for size := range 100 {
				if got := set.Mismatch(a[:size], b[:size]); got != min(first, size) {
					t.Fatalf("%d cells differ from %d on, and it finds %d", size, first, got)
				}
			}
		}
	})
}

func TestLocate(t *testing.T) {
	eachSet(t, func(t *testing.T, set Set, rng *rand.Rand) {
		for _, s := range []engine.Sector{{Mover: 3, Opponent: 2}, {Mover: 5, Opponent: 6}, {Mover: 9, Opponent: 9}, {Mover: 12, Opponent: 11}} {
			l, positions, indexes := index.For(s), make([]index.Position, 5000), make([]uint32, 5000)
			for i := range positions {
				mover, opponent := l.Position(rng.IntN(l.Size))
				y := engine.Symmetry(rng.IntN(engine.Symmetries))
				positions[i] = index.Position{Mover: y.Apply(mover), Opponent: y.Apply(opponent)}
			}
			set.Locate(l, nil, nil, nil)
			set.Locate(l, indexes, positions, nil)
			for i, p := range positions {
				if want, _ := l.Locate(p.Mover, p.Opponent); int(indexes[i]) != want {
					t.Fatalf("%v: cell %d, want %d", p, indexes[i], want)
				}
			}
		}
	})
}

package sectorfile

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/klauspost/compress/huff0"
)

// plainBlock is the slow twin of the encoder.
func plainBlock(cells []byte) []byte {
	switch data, _, err := huff0.Compress4X(cells, nil); {
	case err == nil:
		return append([]byte{huffman}, data...)
	case errors.Is(err, huff0.ErrUseRLE):
		return []byte{constant, cells[0]}
	}
	return append([]byte{raw}, cells...)
}

func skewed(rng *rand.Rand, size int, spread float64) []byte {
	cells, first := make([]byte, size), byte(rng.Uint32())
	for i := range cells {
		cells[i] = first + byte(int(rng.ExpFloat64()*spread))
	}
	return cells
}

func TestTheEncoderWritesWhatTheLibraryWould(t *testing.T) {
	rng, e, kinds := rand.New(rand.NewPCG(3, 3)), new(encoder), map[byte]bool{}
	for round := range 1500 {
		cells := skewed(rng, 1+rng.IntN(BlockCells>>rng.IntN(13)), []float64{0.01, 0.2, 1, 4, 30, 100, 1000}[round%7])
		if round%3 == 0 { // rare cells side by side make the longest words
			copy(cells, skewed(rng, len(cells)/300, 1000))
		}
		got, want := e.append([]byte{9}, cells, &histogramsOf(cells)[0]), plainBlock(cells)
		if kinds[want[0]] = true; got[0] != 9 || !bytes.Equal(got[1:], want) {
			t.Fatalf("round %d: %d cells give %d bytes of kind %d, want %d of kind %d", round, len(cells), len(got)-1, got[1], len(want), want[0])
		}
	}
	if len(kinds) != 3 {
		t.Errorf("only the kinds %v were tried", kinds)
	}
}

func BenchmarkEncode(b *testing.B) {
	cells := skewed(rand.New(rand.NewPCG(1, 1)), BlockCells, 4)
	e, counts, out := new(encoder), &histogramsOf(cells)[0], []byte(nil)
	b.SetBytes(BlockCells)
	for b.Loop() {
		out = e.append(out[:0], cells, counts)
	}
}

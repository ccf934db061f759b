package malom

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"morris/db"
	"morris/engine"
)

// This file is a slow reader of the format, which shares nothing with the writer.

func ok[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var malomPoints = func() (points []engine.Point) {
	for name := range strings.FieldsSeq("a4 a7 d7 g7 g4 g1 d1 a1  b4 b6 d6 f6 f4 f2 d2 b2  c4 c5 d5 e5 e4 e3 d3 c3") {
		points = append(points, ok(engine.ParsePoint(name)))
	}
	return points
}()

func slowSet(men uint32) (s engine.Set) {
	for ; men != 0; men &= men - 1 {
		s |= malomPoints[bits.TrailingZeros32(men)].Set()
	}
	return s
}

func slowImage(men uint32, symmetry int) (image uint32) {
	for ; men != 0; men &= men - 1 {
		ring, k := bits.TrailingZeros32(men)/8, bits.TrailingZeros32(men)%8
		place := [16]int{k + 2, k + 4, k + 6, 4 - k, -k, 2 - k, 6 - k, k, k + 2, k + 4, k + 6, 4 - k, -k, 2 - k, 6 - k, k}[symmetry]
		if 7 <= symmetry && symmetry <= 14 {
			ring = 2 - ring
		}
		image |= 1 << (8*ring + (place+8)%8)
	}
	return image
}

// slowMasks lists the masks of so many men, in rising order.
var slowMasks = sync.OnceValue(func() (masks [10][]uint32) {
	for m := range uint32(1 << engine.Points) {
		if men := bits.OnesCount32(m); men < len(masks) {
			masks[men] = append(masks[men], m)
		}
	}
	return masks
})

// A slowFile is a sector's file, and what its folder says about it.
type slowFile struct {
	data                 []byte
	lowBits, win, offset int
}

func openSlowly(t *testing.T, dir, prefix string, s engine.Sector) slowFile {
	t.Helper()
	counts := strings.Split(s.String(), "-")
	f := slowFile{data: ok(os.ReadFile(filepath.Join(dir, prefix+"_"+strings.Join(counts, "_")+".sec2")))}
	f.lowBits = int(f.data[8])
	if header := append([]byte{2, 0, 0, 0, 3, 0, 0, 0, f.data[8]}, make([]byte, 55)...); !slices.Equal(f.data[:64], header) {
		t.Fatalf("sector %v has the header %v", s, f.data[:64])
	}
	text := string(ok(os.ReadFile(filepath.Join(dir, prefix+".secval"))))
	_, win, _ := strings.Cut(text, "virt_win_val: ")
	_, offset, _ := strings.Cut(text, "\n"+strings.Join(counts, " ")+"  ")
	ok(fmt.Sscan(win, &f.win))
	ok(fmt.Sscan(offset, &f.offset))
	return f
}

func (f slowFile) number(at int) int { return int(int32(binary.LittleEndian.Uint32(f.data[at:]))) }

func (f slowFile) fields(slot int) (low, high int) {
	both := int32(f.number(64+3*slot)) << 8
	return int(both << (24 - f.lowBits) >> (32 - f.lowBits)), int(both >> (8 + f.lowBits))
}

// checkSlowly goes through a sector's slots, or those of one leader in so many, and compares each with a probe.
// It returns the number of long distances.
func checkSlowly(t *testing.T, d *db.DB, dir, prefix string, s engine.Sector, oneIn int) int {
	t.Helper()
	f := openSlowly(t, dir, prefix, s)
	var leaders []uint32
	for _, white := range slowMasks()[s.Mover] {
		symmetry := 0
		for symmetry < 16 && slowImage(white, symmetry) >= white {
			symmetry++
		}
		if symmetry == 16 {
			leaders = append(leaders, white)
		}
	}
	blacks := func(white uint32) []uint32 {
		return slices.DeleteFunc(slices.Clone(slowMasks()[s.Opponent]), func(black uint32) bool { return black&white != 0 })
	}
	block := len(blacks(leaders[0]))
	list, longs, previous := 64+3*block*len(leaders), map[int]int{}, -1
	if len(f.data) != list+4+8*f.number(list) {
		t.Fatalf("sector %v has %d bytes", s, len(f.data))
	}
	for at := list + 4; at < len(f.data); at += 8 {
		if f.number(at) <= previous {
			t.Fatalf("the long distances of sector %v are out of order", s)
		}
		previous, longs[f.number(at)] = f.number(at), f.number(at+4)
	}
	for number := 0; number < len(leaders); number += oneIn {
		white := leaders[number]
		var fixing []int
		for symmetry := range 16 {
			if slowImage(white, symmetry) == white {
				fixing = append(fixing, symmetry)
			}
		}
		for i, black := range blacks(white) {
			slot, p := number*block+i, s.Position(slowSet(white), slowSet(black))
			low, high := f.fields(slot)
			if plies, listed := longs[slot]; listed && high == -1<<(23-f.lowBits) {
				high = plies
			} else if listed {
				t.Fatalf("%v is listed as long, but its slot does not say so", p)
			}
			by := slices.MinFunc(fixing, func(a, b int) int { return int(slowImage(black, a)) - int(slowImage(black, b)) })
			wantLow, wantHigh := 0, -1-by
			if slowImage(black, by) == black {
				v := ok(d.Probe(p))
				wantLow, wantHigh = [...]int{db.Unknown: 1 << 20, db.Win: f.win, db.Draw: 0, db.Loss: -f.win}[v.Result]-f.offset, v.Plies
			}
			if low != wantLow || high != wantHigh {
				t.Fatalf("%v, in slot %d, has %d and %d, want %d and %d", p, slot, low, high, wantLow, wantHigh)
			}
		}
	}
	return len(longs)
}

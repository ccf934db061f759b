package index

import (
	"cmp"
	"math/bits"
	"slices"
	"testing"

	"morris/engine"
)

// TestTheOrderIsAsSpecified follows docs/reference/format.md word for word, with none of the package's tables.
func TestTheOrderIsAsSpecified(t *testing.T) {
	symmetry := func(code, y int) (image int) {
		for i := range 8 {
			image |= (code >> i & 0x101) << (([]int{i, 10 - i}[y/4] + 2*y) % 8)
		}
		return image
	}
	type shape struct{ a, b int }
	byShape, keys := map[shape][]int{}, map[int][]int{}
	shapeOf := func(code int) shape { return shape{bits.OnesCount8(uint8(code)), bits.OnesCount8(uint8(code >> 8))} }
	for code := range 1 << 16 {
		if code&(code>>8) == 0 {
			byShape[shapeOf(code)] = append(byShape[shapeOf(code)], code)
		}
	}
	var all []int
	for s, codes := range byShape {
		for _, code := range codes {
			var family []int
			for y := range 8 {
				family = append(family, symmetry(code, y), symmetry(code>>8|code&255<<8, y))
			}
			slices.Sort(family)
			keys[code] = []int{len(codes), s.a + s.b, min(s.a, s.b), s.a, -len(slices.Compact(family)), family[0], code}
		}
		all = append(all, codes...)
	}
	order := func(a, b int) int { return slices.Compare(keys[a], keys[b]) }
	for _, codes := range byShape {
		slices.SortFunc(codes, order)
	}
	slices.SortFunc(all, order)
	isLeast := func(code, middle int) bool {
		for y := range 8 {
			if symmetry(middle, y) == middle && order(symmetry(code, y), code) < 0 {
				return false
			}
		}
		return true
	}

	s, at := engine.Sector{Mover: 3, Opponent: 3}, 0
	for _, middle := range all {
		for _, row := range all {
			rest := byShape[shape{s.Mover - shapeOf(middle).a - shapeOf(row).a, s.Opponent - shapeOf(middle).b - shapeOf(row).b}]
			if row == all[0] && !isLeast(middle, 0) {
				break
			}
			if len(rest) == 0 || slices.Compare(keys[rest[0]][:4], keys[row][:4]) < 0 || !isLeast(row, middle) {
				continue
			}
			for _, column := range rest {
				mover, opponent := For(s).Position(at)
				if cmp.Or(int(mover)-(row&255|middle&255<<8|column&255<<16), int(opponent)-(row>>8|middle>>8<<8|column>>8<<16)) != 0 {
					t.Fatalf("cell %d is not the specified position", at)
				}
				at++
			}
		}
	}
	if at != For(s).Size {
		t.Errorf("the specification gives %d cells, and the layout %d", at, For(s).Size)
	}
}

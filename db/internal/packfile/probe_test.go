package packfile

import (
	"slices"
	"testing"

	"morris/db/internal/tile"
	"morris/internal/layout/cell"
)

func TestABlockGivesBackItsSymbols(t *testing.T) {
	for _, count := range []int{2, 256, 257, tile.MaxSymbols} {
		symbols, got := []tile.Symbol{1, tile.Symbol(count - 1), 0}, make([]tile.Symbol, 4)
		b := newBlock(symbols, make([]cell.Score, count), tile.Mark{})
		if b.unpack(got); !slices.Equal(got, append(symbols, 0)) {
			t.Errorf("of %d symbols, %v come back as %v", count, symbols, got)
		}
	}
}

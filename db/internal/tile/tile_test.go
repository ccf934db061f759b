package tile

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"morris/engine"
	"morris/internal/layout/index"
)

var someSectors = []engine.Sector{
	{MoverHand: 3, OpponentHand: 3}, {Mover: 3, Opponent: 3}, {Mover: 3, Opponent: 7}, {Mover: 8, Opponent: 7},
	{Mover: 6, Opponent: 9, MoverHand: 1}, {Mover: 7, Opponent: 7, MoverHand: 2, OpponentHand: 2}, {Mover: 11, Opponent: 12},
}

func randomAddress(random *rand.Rand, s engine.Sector) Address {
	a, _ := Locate(index.For(s).Position(random.IntN(index.For(s).Size)))
	return a
}

func TestGridNumbersTheTilesInOrder(t *testing.T) {
	for _, s := range someSectors {
		number, keys := 0, map[uint32]bool{}
		for _, m := range index.For(s).Matrices() {
			for a := range In(m) {
				if got := GridOf(s).Number(a); got != number || keys[a.Key()] {
					t.Fatalf("sector %v: tile %d has the number %d, or the key of another", s, number, got)
				}
				number, keys[a.Key()] = number+1, true
			}
		}
		if got := GridOf(s).Tiles(); got != number {
			t.Errorf("sector %v has %d tiles, want %d", s, got, number)
		}
	}
}

func TestLocateFindsACellOfThePosition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, s := range someSectors {
		layout := index.For(s)
		for range 3000 {
			at, y := random.IntN(layout.Size), engine.Symmetry(random.IntN(engine.Symmetries))
			mover, opponent := layout.Position(at)
			a, cell := Locate(y.Apply(mover), y.Apply(opponent))
			m, copies := layout.Matrices()[layout.MatrixAt(at)], layout.AppendCopies(nil, mover, opponent)
			if !slices.Contains(slices.Collect(In(m)), a) || !slices.Contains(copies, m.Start+a.Tile().Index(cell)) || !slices.Contains(copies, layout.Index(a.Tile().Position(cell))) {
				t.Fatalf("%v is not at cell %d of %+v", s.Position(mover, opponent), cell, a)
			}
		}
	}
}

// millPoints counts the points on which a side could close a mill, by trying every move.
func millPoints(rules engine.Rules, men, others engine.Set, hand int) int {
	var points engine.Set
	for to := range (engine.AllPoints &^ men &^ others).All() {
		if hand > 0 && rules.Board.InMills(men|to.Set()).Has(to) {
			points |= to.Set()
		}
		for from := range men.All() {
			if (rules.Flies(men) || rules.Board.Neighbours(from).Has(to)) && rules.Board.InMills(men^from.Set()|to.Set()).Has(to) {
				points |= to.Set()
			}
		}
	}
	return points.Len()
}

// slowContexts follows docs/reference/pack-format.md to the letter.
func slowContexts(rules engine.Rules, s engine.Sector, sc *scale, t Tile, symbols []Symbol) []uint16 {
	type place struct{ y, x int } // counted from 1
	var contexts []uint16
	surplus, miss, inRow, inColumn := map[place]int{}, map[place]int{}, map[[2]int]int{}, map[[2]int]int{}
	for i, symbol := range symbols {
		y, x := i/t.Width()+1, i%t.Width()+1
		mover, opponent := t.Position(i)
		class := 3*min(millPoints(rules, mover, opponent, s.MoverHand), 2) + min(millPoints(rules, opponent, mover, s.OpponentHand), 2)
		above, left := 0, 0
		for k := range neighbours {
			above += [...]int{5, 3, 3, 3}[k] * surplus[place{int(t.rows[y-1].like[k]), x}]
			left += [...]int{4, 3, 3, 3}[k] * miss[place{y, int(t.columns[x-1].like[k])}]
		}
		expected := int(sc.means[class]) + above>>4
		forecast := min(max((expected+left>>4)>>6, 0), 15)
		contexts = append(contexts, uint16(((forecast*sc.levelCount+inRow[[2]int{y, class}])*sc.levelCount+inColumn[[2]int{x, class}])*9+class))
		surplus[place{y, x}], miss[place{y, x}] = int(sc.heights[symbol]-sc.means[class]), int(sc.heights[symbol])-expected
		inRow[[2]int{y, class}], inColumn[[2]int{x, class}] = int(sc.levels[symbol]), int(sc.levels[symbol])
	}
	return contexts
}

// randomSample gives like rows like symbols, so that there is something to learn.
func randomSample(random *rand.Rand, s engine.Sector, symbols int) Sample {
	sample := Sample{Tile: randomAddress(random, s).Tile()}
	for i := range sample.Tile.Cells() {
		mover, _ := sample.Tile.Position(i)
		sample.Symbols = append(sample.Symbols, Symbol(((mover&0xAAAAAA).Len()*symbols/8+int(random.ExpFloat64()*float64(symbols)/20))%symbols))
	}
	return sample
}

func TestContextsMatchTheSpecification(t *testing.T) {
	random, f := rand.New(rand.NewPCG(2, 2)), new(forecaster)
	for _, rules := range []engine.Rules{{}, {NoFlying: true}, {Board: engine.DiagonalBoard}} {
		for _, s := range someSectors {
			const symbols = 40
			sample, sc := randomSample(random, s, symbols), scale{levelCount: maxLevels}
			for range symbols {
				sc.heights, sc.levels = append(sc.heights, int16(random.IntN(2)*(1<<heightBits-1))), append(sc.levels, uint8(random.IntN(maxLevels)))
			}
			for class := range sc.means {
				sc.means[class] = int16(random.IntN(1 << heightBits))
			}
			got := make([]uint16, len(sample.Symbols))
			f.begin(&sc, GameOf(rules, s), sample.Tile)
			if f.findContexts(got, sample.Symbols); !slices.Equal(got, slowContexts(rules, s, &sc, sample.Tile, sample.Symbols)) {
				t.Errorf("%v, sector %v: the contexts differ", rules, s)
			}
		}
	}
}

func TestTilesDecodeAsTheyWereCoded(t *testing.T) {
	random, s := rand.New(rand.NewPCG(3, 3)), engine.Sector{Mover: 8, Opponent: 7}
	game := GameOf(engine.Rules{}, s)
	for _, symbols := range []int{1, 2, 3, 200, 256, 257, MaxSymbols} {
		samples := []Sample{randomSample(random, s, symbols), randomSample(random, s, symbols), randomSample(random, s, symbols)}
		for trained := range samples { // from none, so that every symbol escapes
			model, err := ParseModel(Train(game, symbols, samples[:trained]), game, symbols)
			if err != nil {
				t.Fatal(err)
			}
			encoder := NewEncoder(model)
			for _, sample := range samples {
				coded := encoder.Append(nil, sample.Tile, sample.Symbols)
				whole, width := sample.Tile.Cells(), sample.Tile.Width()
				got, mark := make([]Symbol, whole), Mark{}
				for i, cells := range []int{width, whole / width / 2 * width, whole, whole} { // in three steps, and then at once
					if cells = max(cells, width); i == 3 {
						got, mark = make([]Symbol, whole), Mark{}
					}
					if err := model.Decode(got[:cells], sample.Tile, coded, &mark); err != nil || !slices.Equal(got[:cells], sample.Symbols[:cells]) || len(coded) > MaxBytes {
						t.Fatalf("%d symbols, trained on %d tiles: %d cells from %d bytes differ (%v)", symbols, trained, cells, len(coded), err)
					}
				}
			}
		}
	}
}

func FuzzDecodeGivesOnlyKnownSymbols(f *testing.F) {
	const symbols = 5
	random, s := rand.New(rand.NewPCG(4, 4)), engine.Sector{Mover: 4, Opponent: 4}
	game, sample := GameOf(engine.Rules{}, s), randomSample(random, s, symbols)
	trained := Train(game, symbols, []Sample{sample})
	for range 300 {
		model, coded := slices.Clone(trained), make([]byte, random.IntN(50))
		model[random.IntN(len(model))] = byte(random.Uint32())
		for i := range coded {
			coded[i] = byte(random.Uint32())
		}
		f.Add(model, coded)
	}
	f.Fuzz(func(t *testing.T, trained, coded []byte) {
		got := make([]Symbol, sample.Tile.Cells())
		model, err := ParseModel(trained, game, symbols)
		if err == nil {
			err = model.Decode(got, sample.Tile, coded, new(Mark))
		}
		if err != nil && !errors.Is(err, ErrInvalid) || slices.Max(got) >= symbols {
			t.Errorf("the error is %v, and the greatest symbol %d", err, slices.Max(got))
		}
	})
}

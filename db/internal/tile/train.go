package tile

import (
	"cmp"
	"math"
	"slices"

	"morris/internal/storage/checked"
	"morris/internal/system/lists"
)

// A Sample is a tile with its symbols.
type Sample struct {
	Tile    Tile
	Symbols []Symbol
}

// Train fits a model to some tiles of a sector, and returns it in the form that
// [ParseModel] reads. The model can code any tile, like those or not.
func Train(game Game, symbols int, samples []Sample) []byte {
	s := fitScale(game, symbols, samples)
	leaves := make([]histogram, s.contexts())
	work := scratches.Get().(*scratch)
	defer scratches.Put(work)
	for _, sample := range samples {
		work.begin(&s, game, sample.Tile)
		work.findContexts(work.contexts[:], sample.Symbols)
		for i, context := range work.contexts[:len(sample.Symbols)] {
			if leaves[context] == nil {
				leaves[context] = make(histogram, symbols)
			}
			leaves[context][sample.Symbols[i]]++
		}
	}
	tree := pruner{spans: s.spans(), leaves: leaves, symbols: symbols}
	for forecast := range forecasts {
		tree.visit(0, forecast, nil)
	}
	return tree.append(s.append(nil))
}

// fitScale places each symbol at its quantile, which makes averages of distances meaningful.
func fitScale(game Game, symbols int, samples []Sample) scale {
	var byClass [classes]histogram
	for class := range byClass {
		byClass[class] = make(histogram, symbols)
	}
	var c classifier
	for _, sample := range samples {
		width := sample.Tile.Width()
		c.begin(game, sample.Tile)
		for y, row := range sample.Tile.rows {
			c.beginRow(row.state)
			for x, symbol := range sample.Symbols[y*width:][:width] {
				byClass[c.class(uint8(x))][symbol]++
			}
		}
	}
	all := sum(byClass[:], symbols)
	s := scale{heights: heightsFor(all), levels: levelsFor(all)}
	s.levelCount = int(s.levels[symbols-1]) + 1
	for class, counts := range byClass {
		var heights int64
		for symbol, count := range counts {
			heights += int64(count) * int64(s.heights[symbol])
		}
		s.means[class] = int16(heights / max(counts.total(), 1))
	}
	return s
}

func heightsFor(counts histogram) []int16 {
	const margin, span = 100, 1<<heightBits - 2*100 // forecasts overshoot
	middles, below := make([]int64, len(counts)), int64(0)
	for symbol, count := range counts {
		middles[symbol], below = 2*below+int64(count), below+int64(count)
	}
	return lists.Map(middles, func(middle int64) int16 {
		return int16(margin + span*(middle-middles[0])/max(middles[len(counts)-1]-middles[0], 1))
	})
}

// levelsFor merges the rarest pair of adjacent ranges until few enough are left.
func levelsFor(counts histogram) []uint8 {
	type run struct{ symbols, count int }
	runs := lists.Map(counts, func(count uint32) run { return run{1, int(count)} })
	for len(runs) >= maxLevels {
		rarest := 0
		for i := range len(runs) - 1 {
			if runs[i].count+runs[i+1].count < runs[rarest].count+runs[rarest+1].count {
				rarest = i
			}
		}
		a, b := runs[rarest], runs[rarest+1]
		runs = slices.Replace(runs, rarest, rarest+2, run{a.symbols + b.symbols, a.count + b.count})
	}
	var levels []uint8
	for i, r := range runs {
		levels = append(levels, slices.Repeat([]uint8{uint8(i + 1)}, r.symbols)...)
	}
	return levels
}

// A histogram counts each symbol. Nil is empty.
type histogram []uint32

func (h histogram) total() int64 {
	return lists.Sum(h, func(count uint32) int64 { return int64(count) })
}

func sum(parts []histogram, symbols int) histogram {
	whole := make(histogram, symbols)
	for _, part := range parts {
		for symbol, count := range part {
			whole[symbol] += count
		}
	}
	return whole
}

// worthATable reports whether coding h by its own frequencies, and not by those
// of a whole that includes it, saves enough to pay for the memory that they take.
func (h histogram) worthATable(whole histogram) bool {
	const bitsPerRange = 10
	share, saved := float64(h.total())/float64(whole.total()), float64(-bitsPerRange)
	for symbol, count := range h {
		if count > 0 {
			saved += float64(count)*math.Log2(float64(count)/float64(whole[symbol])/share) - bitsPerRange
		}
	}
	return saved > 0
}

// A pruner chooses the nodes of the tree of contexts that get a table.
type pruner struct {
	spans   [depths]int
	leaves  []histogram
	symbols int
	tables  [depths][]table
}

type table struct {
	node   int
	counts histogram
}

// visit returns the counts under a node that are left to the table above it, whose node had the counts above.
func (p *pruner) visit(depth, node int, above histogram) histogram {
	leaves := p.leaves[node*p.spans[depth] : (node+1)*p.spans[depth]]
	if !slices.ContainsFunc(leaves, func(h histogram) bool { return h != nil }) {
		return nil
	}
	counts := sum(leaves, p.symbols)
	own := depth == 0 || counts.worthATable(above)
	if own {
		above = counts
	}
	if depth+1 < depths {
		children := make([]histogram, p.spans[depth]/p.spans[depth+1])
		for i := range children {
			children[i] = p.visit(depth+1, node*len(children)+i, above)
		}
		if left := sum(children, p.symbols); left.total() > 0 || !own {
			counts = left
		}
	}
	if !own {
		return counts
	}
	p.tables[depth] = append(p.tables[depth], table{node, counts})
	return nil
}

func (p *pruner) append(data []byte) []byte {
	for _, tables := range p.tables {
		data = checked.AppendNumbers(data, len(tables))
		next := 0
		for _, t := range tables {
			data, next = t.counts.appendTable(checked.AppendNumbers(data, t.node-next)), t.node+1
		}
	}
	return data
}

// appendTable lists the likeliest symbols first, where the decoder finds them soonest.
func (h histogram) appendTable(data []byte) []byte {
	var (
		symbols []int
		once    int64 // symbols seen once tell how often one not seen will come (Good and Turing)
	)
	for symbol, count := range h {
		if count > 0 {
			symbols = append(symbols, symbol)
		}
		if count == 1 {
			once++
		}
	}
	if len(symbols) == len(h) {
		once = 0
	}
	slices.SortStableFunc(symbols, func(a, b int) int { return cmp.Compare(h[b], h[a]) })
	// Each symbol and the escape get 1, and a share of the rest.
	spare, seen := int64(total-len(symbols)-1), h.total()+once
	shares, left := make([]int64, len(symbols)), spare-once*spare/seen
	for i, symbol := range symbols {
		shares[i] = int64(h[symbol]) * spare / seen
		left -= shares[i]
	}
	shares[0] += left
	data = checked.AppendNumbers(data, len(symbols))
	for i, symbol := range symbols {
		data = checked.AppendNumbers(data, symbol, int(shares[i]))
	}
	return data
}

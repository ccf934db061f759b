package prover

import (
	"bytes"
	"context"
	"encoding/binary"
	"iter"
	"maps"
	"math/bits"
	"slices"

	"github.com/klauspost/compress/gzip"

	"morris/engine"
	"morris/internal/storage/checked"
	"morris/internal/system/parallel"
)

// This file turns tables into chunks and back. A chunk is a gzip member that holds
// groups of one sector, just as docs/reference/certificate-format.md has them.

// entries holds the listed positions of some sectors, in which the mover is the opponent.
type entries map[engine.Sector]*table

func (e entries) sectors() []engine.Sector {
	return slices.SortedFunc(maps.Keys(e), engine.Sector.Compare)
}

// chunkPositions is enough to compress well, and leaves a large sector many chunks to share among the threads.
const chunkPositions = 1 << 18

// A run is the formations of one chunk.
type run struct {
	sector          engine.Sector
	from, to, count int
	data            []byte
}

func (e entries) runs() iter.Seq[run] {
	return func(yield func(run) bool) {
		for _, s := range e.sectors() {
			t, r := e[s], run{sector: s}
			for r.to < len(t.formations) {
				if t.grown[r.to].Load() {
					for _, word := range t.bitmap(r.to) {
						r.count += bits.OnesCount64(word)
					}
				}
				if r.to++; r.count >= chunkPositions || r.count > 0 && r.to == len(t.formations) {
					if !yield(r) {
						return
					}
					r = run{sector: s, from: r.to, to: r.to}
				}
			}
		}
	}
}

// save ends a step. The entries replace those that the journal has for their sectors.
func (p *prover) save(ctx context.Context, e entries) error {
	err := parallel.InOrder(ctx, len(p.workers), e.runs(), func(r run) (_ run, err error) {
		r.data, err = p.encode(e[r.sector], r)
		return r, err
	}, func(r run) error { return p.append(r.sector, r.count, r.data) })
	if err != nil {
		return err
	}
	return p.endStep()
}

func (p *prover) encode(t *table, r run) ([]byte, error) {
	var numbers []byte
	for number := r.from; number < r.to; number++ {
		if !t.grown[number].Load() {
			continue
		}
		page := t.pageOf(t.formations[number].ours)
		groups, err := p.groups(r.sector, &page)
		if err != nil {
			return nil, err
		}
		for _, plies := range slices.Sorted(maps.Keys(groups)) {
			numbers = checked.AppendNumbers(numbers, r.sector.MoverHand, r.sector.OpponentHand, int(page.ours))
			if p.timed() {
				numbers = checked.AppendNumbers(numbers, plies)
			}
			numbers = checked.AppendNumbers(numbers, r.sector.Mover, len(groups[plies]))
			var next uint32
			for _, slot := range groups[plies] {
				numbers, next = binary.AppendUvarint(numbers, uint64(slot-next)), slot+1
			}
		}
	}
	var data bytes.Buffer
	z := gzip.NewWriter(&data)
	_, _ = z.Write(numbers) // to a buffer, which cannot fail
	err := z.Close()
	return data.Bytes(), err
}

// groups sorts the slots of a formation's entries by the plies with which they are held.
func (p *prover) groups(s engine.Sector, page *page) (map[int][]uint32, error) {
	slots := page.table.bitmap(page.number).without(page.table.none)
	if !p.timed() {
		return map[int][]uint32{forever: slices.Collect(slots)}, nil
	}
	groups := map[int][]uint32{}
	for slot := range slots {
		v, err := p.probe(s.Position(page.men(slot), page.ours))
		if err != nil {
			return nil, err
		}
		groups[p.pliesHeld(v)] = append(groups[p.pliesHeld(v)], slot)
	}
	return groups, nil
}

// A coder is the scratch space for decoding chunks.
type coder struct {
	unzip   gzip.Reader
	numbers bytes.Buffer
	slots   []uint32
}

func (c *coder) next() int {
	n, _ := binary.ReadUvarint(&c.numbers) // which encode wrote, and the checksum has confirmed
	return int(n)
}

// eachGroup calls use, from many goroutines, with the entries of each group of a sector.
func (p *prover) eachGroup(ctx context.Context, s engine.Sector, use func(w *worker, ours engine.Set, slots []uint32)) error {
	chunks := p.lists[s]
	return parallel.Each(ctx, len(p.workers), len(chunks), func(thread, i int) error {
		w := &p.workers[thread]
		c := &w.coder
		if err := c.unzip.Reset(p.open(chunks[i])); err != nil {
			return err
		}
		if _, err := c.numbers.ReadFrom(&c.unzip); err != nil {
			return err
		}
		for c.numbers.Len() > 0 {
			_, _, ours := c.next(), c.next(), c.next()
			if p.timed() {
				c.next()
			}
			_, count := c.next(), c.next()
			c.slots = c.slots[:0]
			for slot := -1; len(c.slots) < count; c.slots = append(c.slots, uint32(slot)) {
				slot += 1 + c.next()
			}
			use(w, engine.Set(ours), c.slots)
		}
		return nil
	})
}

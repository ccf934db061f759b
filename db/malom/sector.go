package malom

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"iter"
	"math/bits"
	"slices"
	"sync"

	"morris/db"
	"morris/engine"
)

// The plain way to write a sector is to go through its slots and probe each. But Morris stores
// positions by their middle ring, and Malom by the white men, so that would decode the whole
// sector again for every few leaders. Instead the work is divided by family. All its
// positions with one middle ring, up to symmetry, are read together, as a byte each. Once the
// family has been through every middle ring, its leaders' blocks are put in order and written to their places.

// A code is that byte: one of these two, or else the distance plus 1, which is odd for a loss.
const (
	drawCode = 0
	// probeCode stands for a value that has to be probed, as its distance does not fit in a code or a slot.
	probeCode = 255
)

// reportEvery is the number of slots between reports of progress.
const reportEvery = 1 << 14

// A sectorWriter writes one file, from several threads.
type sectorWriter struct {
	*export
	sector engine.Sector
	coding coding
	out    io.WriterAt
	slots  [probeCode + 1]slot // by code

	mu        sync.Mutex
	overflows []overflow
}

// A scratch is the memory of one thread.
type scratch struct{ codes, block []byte }

func (e *export) writeSector(ctx context.Context, s engine.Sector, out io.WriterAt) error {
	w := &sectorWriter{export: e, sector: s, coding: e.coding(s), out: out}
	w.slots[drawCode] = w.coding.value(db.Value{Result: db.Draw})
	for plies := range probeCode - 1 {
		w.slots[plies+1] = w.coding.value(db.Value{Result: [2]db.Result{db.Loss, db.Win}[plies%2], Plies: plies})
	}
	if _, err := out.WriteAt(w.coding.header(), 0); err != nil {
		return err
	}
	families, tables := familiesOf(s.Mover), make([]*db.Table, len(e.scratches))
	err := e.threads.Each(ctx, len(families), func(thread, i int) (err error) {
		if tables[thread] == nil && !s.Over() && e.scores[s] == nil {
			if tables[thread], err = e.db.Table(s, w.code); err != nil {
				return err
			}
		}
		return w.writeFamily(ctx, families[i], tables[thread], &e.scratches[thread])
	})
	if err != nil {
		return err
	}
	slices.SortFunc(w.overflows, func(a, b overflow) int { return cmp.Compare(a.Slot, b.Slot) })
	list := io.NewOffsetWriter(out, slotStart(slotsIn(s)))
	return cmp.Or(binary.Write(list, binary.LittleEndian, int32(len(w.overflows))), binary.Write(list, binary.LittleEndian, w.overflows))
}

func (w *sectorWriter) code(v db.Value) byte {
	switch {
	case v.Result == db.Draw:
		return drawCode
	case v.Result == db.Unknown || v.Plies > w.coding.mostPlies():
		return probeCode
	}
	return byte(min(v.Plies+1, probeCode))
}

// writeFamily takes no table for a sector that the database does not hold.
func (w *sectorWriter) writeFamily(ctx context.Context, f family, table *db.Table, s *scratch) error {
	size := blockSlots(w.sector)
	s.codes = slices.Grow(s.codes[:0], size*len(f.members))[:size*len(f.members)]
	s.block = slices.Grow(s.block[:0], size*slotBytes)[:size*slotBytes]
	middles := slices.Concat(fillings()[f.middle][:min(w.sector.Opponent, 8)+1]...)
	if table == nil {
		copy(s.codes, bytes.Repeat([]byte{probeCode}, len(s.codes)))
		w.meter.Add(float64(len(s.codes)), "sector "+w.sector.String())
	} else if err := w.read(ctx, s.codes, table, f, middles); err != nil {
		return err
	}
	for i, m := range f.members {
		if err := cmp.Or(ctx.Err(), w.arrange(s.block, s.codes[i*size:][:size], m, middles)); err != nil {
			return err
		}
		if _, err := w.out.WriteAt(s.block, slotStart(m.number*size)); err != nil {
			return err
		}
	}
	return nil
}

// A piece is the positions of one leader that have the same middle ring, and as many black men on the outer one.
// Each inner ring has a run of consecutive slots, one for each outer ring.
type piece struct {
	inners, outers []db.Ring
	middle         db.Ring
}

// pieces yields those of a leader for the image of one of its family's middle rings.
func (w *sectorWriter) pieces(m member, middle db.Ring) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		rings, left := fillings(), w.sector.Opponent-bits.OnesCount8(middle.Opponent)
		p := piece{middle: ringOf(uint8(m.white>>8), ringImages[m.turn][blackOf(middle)])}
		for outside := max(0, left-8); outside <= min(8, left); outside++ {
			p.inners, p.outers = rings[m.white>>16][left-outside], rings[uint8(m.white)][outside]
			if len(p.inners) > 0 && len(p.outers) > 0 && !yield(p) {
				return
			}
		}
	}
}

// read fills in the codes of a family: leader by leader, and for each piece by piece.
func (w *sectorWriter) read(ctx context.Context, codes []byte, table *db.Table, f family, middles []db.Ring) error {
	size, filled := blockSlots(w.sector), make([]int, len(f.members))
	doing, unreported := "sector "+w.sector.String(), 0
	for _, middle := range middles {
		for i, m := range f.members {
			for p := range w.pieces(m, middle) {
				dst := codes[i*size+filled[i]:][:len(p.inners)*len(p.outers)]
				// To exchange the inner ring and the outer changes no value, and makes each row a run.
				if err := cmp.Or(ctx.Err(), table.Read(dst, p.inners, p.middle, p.outers)); err != nil {
					return err
				}
				filled[i] += len(dst)
				unreported += len(dst)
			}
			if unreported >= reportEvery {
				w.meter.Add(float64(unreported), doing)
				unreported = 0
			}
		}
	}
	w.meter.Add(float64(unreported), doing)
	return nil
}

// arrange makes a leader's block of its codes.
func (w *sectorWriter) arrange(block, codes []byte, m member, middles []db.Ring) error {
	fixing := m.white.fixing()
	plain := fixing == nil && bytes.IndexByte(codes, probeCode) < 0
	for _, middle := range middles {
		for p := range w.pieces(m, middle) {
			outside, black := bits.OnesCount8(p.outers[0].Opponent), blackOf(p.middle)<<8
			start, below := rank(m.white, black, outside), outside+bits.OnesCount8(p.middle.Opponent)
			for _, inner := range p.inners {
				first, run := start+rank(m.white, blackOf(inner)<<16, below), codes[:len(p.outers)]
				codes = codes[len(run):]
				for i, code := range run {
					*(*slot)(block[(first+i)*slotBytes:]) = w.slots[code]
				}
				for i := 0; !plain && i < len(run); i++ {
					s, err := w.slot(m, black|blackOf(inner)<<16|blackOf(p.outers[i]), fixing, run[i])
					if err != nil {
						return err
					}
					*(*slot)(block[(first+i)*slotBytes:]) = s
				}
			}
		}
	}
	return nil
}

// slot returns any slot, also a redirect or a long distance, given the symmetries that leave its leader as it is.
func (w *sectorWriter) slot(m member, black mask, fixing []int, code byte) (slot, error) {
	if _, symmetry := black.leastImage(fixing); symmetry != identity {
		return w.coding.redirect(symmetry), nil
	}
	if code != probeCode {
		return w.slots[code], nil
	}
	score, err := w.score(w.sector.Position(m.white.set(), black.set()))
	v := db.Value{Result: db.Result(int(db.Draw) + cmp.Compare(score, 0)), Plies: score.Plies()}
	if v.Plies > w.coding.mostPlies() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.overflows = append(w.overflows, overflow{int32(m.number*blockSlots(w.sector) + rank(m.white, black, 0)), int32(v.Plies)})
	}
	return w.coding.value(v), err
}

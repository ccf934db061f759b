package prover

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"slices"

	"morris/engine"
)

const headerFormat = `morris certificate %s
diagonals %t
safe-mills %t
double-capture %t
flying %t
draw-limit %d
position %v
result %v
plies %d
`

// Write writes the certificate in the format of docs/reference/certificate-format.md.
func (p *Proof) Write(ctx context.Context, w io.Writer) error {
	sum := sha256.New()
	out := bufio.NewWriterSize(io.MultiWriter(w, sum), 1<<20) // it keeps its first error for Flush
	r, plies := p.rules, 0
	if r.DrawLimit == 0 {
		plies = p.value.Plies
	}
	version := "1" // the oldest that can state the rules, so that the most checkers read it
	if r.Lasker {
		version = "2\nlasker true"
	}
	fmt.Fprintf(out, headerFormat, version, r.Board == engine.DiagonalBoard, r.SafeMills, r.DoubleCapture, !r.NoFlying, r.DrawLimit, p.root, p.value.Result, plies)
	var sorted []entry
	for _, s := range slices.SortedFunc(maps.Keys(p.sectors), fileOrder) {
		if err := ctx.Err(); err != nil {
			return err
		}
		sorted = p.sectors[s].appendEntries(sorted[:0])
		slices.Sort(sorted)
		for entries := sorted; len(entries) > 0; {
			n := 1
			for n < len(entries) && entries[n].mover() == entries[0].mover() {
				n++
			}
			_, _ = out.Write(p.appendGroup(out.AvailableBuffer(), s, entries[:n]))
			entries = entries[n:]
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	_, err := w.Write(sum.Sum(nil))
	return err
}

func fileOrder(a, b engine.Sector) int {
	return cmp.Or(a.MoverHand-b.MoverHand, a.OpponentHand-b.OpponentHand, a.Mover-b.Mover, a.Opponent-b.Opponent)
}

func (p *Proof) appendGroup(data []byte, s engine.Sector, group []entry) []byte {
	for _, n := range [...]int{s.MoverHand, s.OpponentHand, int(group[0].mover()), len(group)} {
		data = binary.AppendUvarint(data, uint64(n))
	}
	var previous engine.Set
	for _, e := range group {
		data, previous = binary.AppendUvarint(data, uint64(e.opponent()-previous)), e.opponent()
		if p.decisive() || p.rules.DrawLimit > 0 {
			data = binary.AppendUvarint(data, uint64(e.plies()))
		}
	}
	return data
}

// An entry is a listed position as the file has it, packed so that it sorts in the file's order.
type entry uint64

func (e entry) mover() engine.Set    { return engine.Set(e >> 40) }
func (e entry) opponent() engine.Set { return engine.Set(e>>16) & engine.AllPoints }
func (e entry) plies() uint16        { return uint16(e) }

// appendEntries appends the least image of each entry.
func (s *sector) appendEntries(list []entry) []entry {
	for _, f := range s.formations {
		if f == nil {
			continue
		}
		var ours [engine.Symmetries]entry
		for y := range ours {
			ours[y] = entry(fileImages[y].apply(f.ours)) << 16
		}
		for i, theirs := range f.entries {
			least := ^entry(0)
			for y := range ours {
				least = min(least, entry(fileImages[y].apply(theirs))<<40|ours[y])
			}
			list = append(list, least|entry(f.plies[i]))
		}
	}
	return list
}

// fileImages numbers the points in reading order.
var fileImages = newImages(func(s engine.Set) (renumbered engine.Set) {
	for i, p := range engine.ReadingOrder() {
		renumbered |= s >> p & 1 << i
	}
	return renumbered
})

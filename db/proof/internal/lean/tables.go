package main

import (
	"bufio"
	"bytes"
	"fmt"
	"math/bits"
	"os"
	"slices"

	"morris/db/proof/internal/certificate"
	"morris/internal/system/safefile"
)

// vacant marks an empty slot. No side has a man on every point.
const vacant = 1<<24 - 1

func unpack(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	c, err := certificate.Read(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return fmt.Errorf("%s: %w", from, err)
	}
	return safefile.Replace(to, func(draft *safefile.Draft) error {
		w := bufio.NewWriterSize(draft, 1<<20)
		for g := range c.Groups {
			_, _ = w.Write(encode(g)) // Flush reports any error
		}
		return w.Flush()
	})
}

// encode returns a group's five numbers and its hash table, in three bytes a number.
func encode(g certificate.Group) []byte {
	// Where each set has a choice of two slots, a table that is less than half full can nearly always be built.
	var slots []uint32
	held := slices.Compact(slices.Clone(g.Held)) // a certificate may list a position twice
	for capacity := 2*len(held) + len(held)/4; slots == nil; capacity += capacity/8 + 1 {
		slots = hashTable(held, capacity)
	}
	head := []uint32{uint32(bits.OnesCount32(g.Held[0])), uint32(g.Hand), g.Others, uint32(g.OtherHand), uint32(len(slots))}
	data := make([]byte, 0, 3*(len(head)+len(slots)))
	for _, n := range slices.Concat(head, slots) {
		data = append(data, byte(n), byte(n>>8), byte(n>>16))
	}
	return data
}

// hashTable returns a cuckoo table of the sets, which differ, or nil if they do not fit.
// Each takes its first slot, and a set that is pushed out of one slot takes its other.
func hashTable(sets []uint32, capacity int) []uint32 {
	const mostPushes = 200
	slots := slices.Repeat([]uint32{vacant}, capacity)
	for _, s := range sets {
		for pushes, left := 0, -1; s != vacant; pushes++ {
			if pushes > mostPushes {
				return nil
			}
			slot, other := slotsOf(s, capacity)
			if slot == left {
				slot = other
			}
			s, slots[slot], left = slots[slot], s, slot
		}
	}
	return slots
}

// slotsOf returns the two slots in which the checker looks for a set.
func slotsOf(s uint32, capacity int) (first, second int) {
	const golden = 0x9E3779B97F4A7C15
	z := uint64(s) * golden
	z = (z ^ z>>32) * golden
	return int(uint64(uint32(z)) * uint64(capacity) >> 32), int(z >> 32 * uint64(capacity) >> 32)
}

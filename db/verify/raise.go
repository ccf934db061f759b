package verify

import "encoding/binary"

// Half the time of a whole check is spent in this file, on one loop:
//
//	for each row r, and each column c:
//		best[r.before][c.before] = max(best[r.before][c.before], view[r.after][c.after])
//
// If the columns stay where they are, a row is one run of bytes, of which a word holds eight.
// Otherwise each column's offsets are loaded once, and serve three rows.

// A window is the grades from the start of a row on. Indexing it needs no bounds
// check, and so each slice of grades must have this much capacity to spare.
type window [1 << 19]grade

func windowAt(grades []grade, offset int) *window {
	return (*window)(grades[offset : offset+len(window{})])
}

func newGrades(size int) []grade { return make([]grade, size, size+len(window{})) }

// A column is an offset in a row of the block, and the offset of what the step makes of it.
type column struct {
	before uint16
	after  uint32
}

// raise sets some rows by some columns of a block to their counterparts in a view, where those are greater.
func (s *stepper) raise(best []grade, width int, v view, rows, columns []rankPair) {
	list, unmoved := s.columns[:len(columns)], len(columns) == width
	for i, c := range columns {
		after := v.inner.offset(c.after)
		list[i], unmoved = column{c.before, uint32(after)}, unmoved && after == i
	}
	if unmoved && width >= 8 {
		for _, r := range rows {
			raiseRun(best[int(r.before)*width:][:width], v.grades[v.outer.offset(r.after):][:width])
		}
		return
	}
	for i := 0; i < len(rows); i += 3 {
		a, b, c := rows[i], rows[min(i+1, len(rows)-1)], rows[min(i+2, len(rows)-1)] // a row done twice stays right
		raiseRows(list,
			windowAt(best, int(a.before)*width), windowAt(v.grades, v.outer.offset(a.after)),
			windowAt(best, int(b.before)*width), windowAt(v.grades, v.outer.offset(b.after)),
			windowAt(best, int(c.before)*width), windowAt(v.grades, v.outer.offset(c.after)))
	}
}

// raiseRows takes as many rows at once as there are registers for.
//
//go:noinline
func raiseRows(columns []column, a, fromA, b, fromB, c, fromC *window) {
	_, _, _, _, _, _ = a[0], b[0], c[0], &fromA[0], &fromB[0], &fromC[0] // the checks for nil, once
	for _, column := range columns {
		i, j := column.before, column.after%uint32(len(window{}))
		a[i] = greater(a[i], fromA[j])
		b[i] = greater(b[i], fromB[j])
		c[i] = greater(c[i], fromC[j])
	}
}

// greater is max without a branch, which the compiler does not give for bytes.
func greater(a, b grade) grade { return grade(max(uint32(a), uint32(b))) }

// raiseRun takes eight grades at a time. There must be that many.
func raiseRun(best, from []grade) {
	last := len(best) - 8
	for at := 0; at < last; at += 8 {
		raiseWord((*[8]grade)(best[at:at+8]), (*[8]grade)(from[at:at+8]))
	}
	raiseWord((*[8]grade)(best[last:]), (*[8]grade)(from[last:]))
}

func raiseWord(best, from *[8]grade) {
	const tops = 0x8080808080808080
	a, b := binary.LittleEndian.Uint64(best[:]), binary.LittleEndian.Uint64(from[:])
	// Half of ^a+b, taken byte by byte, has its top bit set where b is greater.
	bWins := (b&^a + ^(a^b)>>1&^tops) & tops
	binary.LittleEndian.PutUint64(best[:], a^(a^b)&(bWins>>7*0xFF))
}

package verify

import (
	"fmt"

	"morris/db"
	"morris/engine"
)

// A tally counts a sector's values, to check the counts that are stored with it.
type tally struct {
	graded   [256]counts
	ungraded map[value]counts
}

type counts struct {
	positions int64
	// fixed counts the pairs of a position and a symmetry that leaves it as it is.
	// By Burnside's lemma, that is the number of classes times the number of symmetries.
	fixed int64
}

func (c counts) plus(d counts) counts { return counts{c.positions + d.positions, c.fixed + d.fixed} }

func (t *tally) addPosition(p engine.Position, v value, weight int64) {
	c := counts{positions: weight}
	for i := range symmetries {
		if symmetries[i].position(p) == p {
			c.fixed += weight
		}
	}
	if t.ungraded == nil {
		t.ungraded = map[value]counts{}
	}
	t.ungraded[v] = t.ungraded[v].plus(c)
}

func (t *tally) addBlock(b block, grades []grade) {
	weight := b.weight()
	for c, n := range histogram(grades) {
		t.graded[c] = t.graded[c].plus(counts{weight * int64(n), weight * int64(n)}) // the identity fixes all
	}
	for _, y := range b.middle.fixing {
		outers, inners := b.outer.images[y], b.inner.images[y]
		for row, image := range outers {
			cells := grades[row*len(inners):]
			if y != 0 && int(image) == row {
				for column, image := range inners {
					if int(image) == column {
						t.graded[cells[column]].fixed += weight
					}
				}
			}
			// With the rings exchanged, each must be the image of the other.
			if b.outer == b.inner && int(inners[image]) == row {
				t.graded[cells[image]].fixed += weight
			}
		}
	}
}

// histogram counts each grade. One table of counters would do, but in a run of
// one grade each addition would then wait for the one before.
func histogram(grades []grade) (total [256]int32) {
	var part [4][256]int32
	for ; len(grades) >= len(part); grades = grades[len(part):] {
		part[0][grades[0]]++
		part[1][grades[1]]++
		part[2][grades[2]]++
		part[3][grades[3]]++
	}
	for _, c := range grades {
		part[0][c]++
	}
	for c := range total {
		total[c] = part[0][c] + part[1][c] + part[2][c] + part[3][c]
	}
	return total
}

// sum adds up the workers' tallies, by value.
func (g *game) sum(tallies []tally) map[value]counts {
	total := map[value]counts{}
	for i := range tallies {
		for c, n := range tallies[i].graded {
			if v := g.value(grade(c)); grade(c) != ungraded && n.positions > 0 {
				total[v] = total[v].plus(n)
			}
		}
		for v, n := range tallies[i].ungraded {
			total[v] = total[v].plus(n)
		}
	}
	return total
}

// checkStats compares what is stored about a sector with the counts of its values, which it uses up.
func (r *referee) checkStats(s engine.Sector, stats db.Stats, left map[value]counts) error {
	wrong := func(format string, args ...any) error {
		return fmt.Errorf("%w: the counts of sector %v %s", ErrWrong, s, fmt.Sprintf(format, args...))
	}
	var longestWin, longestLoss value
	for i, line := range stats.Counts {
		v := valueOf(line.Value)
		found, occurs := left[v]
		if classes := found.fixed / int64(len(symmetries)); !occurs || line.Positions != found.positions || line.Classes != classes {
			return wrong("give %d positions in %d classes for %q, but there are %d in %d", line.Positions, line.Classes, line.Value, found.positions, classes)
		}
		if i > 0 && valueOf(stats.Counts[i-1].Value).merit() < v.merit() {
			return wrong("are out of order")
		}
		delete(left, v)
		if v.result == db.Win {
			longestWin = v
		} else if v.result == db.Loss && longestLoss == (value{}) {
			longestLoss = v
		}
	}
	if len(left) > 0 {
		return wrong("leave out %d of its values", len(left))
	}
	for want, example := range map[value]*db.Entry{longestWin: stats.LongestWin, longestLoss: stats.LongestLoss} {
		if want == (value{}) {
			continue
		}
		if example == nil || valueOf(example.Value) != want {
			return wrong("have no example of %q", r.export(want))
		}
		got, err := r.probe(example.Position)
		if err != nil {
			return err
		}
		if got != want {
			return wrong("name %q as a %v, but it is a %v", example.Position, example.Value, r.export(got))
		}
	}
	return nil
}

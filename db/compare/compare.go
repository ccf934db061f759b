// Package compare tells how the results of a game change from one rule set to another.
package compare

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"

	"morris/db"
	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/system/parallel"
	"morris/internal/system/progress"
)

// Options say what to compare. The zero value takes all that both databases hold.
type Options struct {
	// Sectors, if there are any, are the only ones to take. Both databases must hold them.
	Sectors []engine.Sector
	// Stored leaves out the sectors whose values a database must search for, which takes hundreds of times as long as to decode them.
	Stored bool
	// Threads is the number of cores to use. Less than 1 means all.
	Threads int
	// Progress, if set, is told the fraction that is done and what is in hand, by one goroutine at a time.
	Progress func(fraction float64, doing string)
}

// A Table counts classes of positions by their result in the first database and then in the second, as in t[db.Draw][db.Win].
// The results are for the side to move, with the draw limit's counter at 0.
type Table [db.Win + 1][db.Win + 1]int64

func (t *Table) add(other *Table) {
	for from := range t {
		for to := range t {
			t[from][to] += other[from][to]
		}
	}
}

// Count returns the number of classes, and of those whose result changes.
func (t Table) Count() (all, changed int64) {
	for from := range t {
		for _, n := range t[from] {
			all += n
		}
		changed -= t[from][from]
	}
	return all, all + changed
}

// A Difference is a position with its value in each database.
type Difference struct {
	Position engine.Position
	From, To db.Value
	// Moves lead to it from the start, if it comes from [Earliest].
	Moves []engine.Move
}

// Changes are those of a sector, or of many.
type Changes struct {
	Classes Table
	// Examples has one position for each change that occurs, from the first sector in which it does.
	Examples []Difference
}

// A Sector has the changes of one sector.
type Sector struct {
	engine.Sector
	Changes
}

// A Report has the changes in all, and by sector in the order of [db.DB.Sectors].
type Report struct {
	Changes
	Sectors []Sector
}

// Results counts the classes that change from each result to each other. The databases may
// be folders or packs, of any rules on the same board. The report does not depend on the threads.
func Results(ctx context.Context, a, b *db.DB, o Options) (*Report, error) {
	sectors, cells, err := o.sectorsOf(a, b)
	if err = cmp.Or(err, check(ctx, a, b)); err != nil {
		return nil, err
	}
	report, meter := new(Report), progress.NewMeter(cells, o.Progress)
	for _, s := range sectors {
		changes, err := compareSector(ctx, [2]*db.DB{a, b}, s, parallel.Count(o.Threads), meter)
		if err != nil {
			return nil, err
		}
		for _, e := range changes.Examples {
			if report.Classes[e.From.Result][e.To.Result] == 0 {
				report.Examples = append(report.Examples, e)
			}
		}
		report.Classes.add(&changes.Classes)
		report.Sectors = append(report.Sectors, Sector{s, changes})
	}
	slices.SortFunc(report.Examples, func(x, y Difference) int {
		return cmp.Or(cmp.Compare(y.From.Result, x.From.Result), cmp.Compare(y.To.Result, x.To.Result))
	})
	return report, nil
}

func check(ctx context.Context, a, b *db.DB) error {
	if ctx == nil {
		return fmt.Errorf("%w: the context is nil", fs.ErrInvalid)
	}
	if a.Rules().Board != b.Rules().Board {
		return fmt.Errorf("%w: the %v rules and the %v rules are for different boards: compare two games on the same board", fs.ErrInvalid, a.Rules(), b.Rules())
	}
	return nil
}

// sectorsOf returns the sectors to compare, and the number of their cells.
func (o Options) sectorsOf(a, b *db.DB) (sectors []engine.Sector, cells float64, err error) {
	all, unlistedA := a.Sectors()
	inB, unlistedB := b.Sectors()
	if len(o.Sectors) > 0 {
		all = slices.Compact(slices.SortedFunc(slices.Values(o.Sectors), engine.Sector.Compare))
	} else {
		all = slices.DeleteFunc(slices.Clone(all), func(s engine.Sector) bool { return !slices.Contains(inB, s) })
	}
	for _, s := range all {
		derivedA, errA := a.Derived(s)
		derivedB, errB := b.Derived(s)
		if errA != nil || errB != nil {
			return nil, 0, cmp.Or(errA, errB)
		}
		if !o.Stored || !derivedA && !derivedB {
			sectors, cells = append(sectors, s), cells+float64(index.For(s).Size)
		}
	}
	if len(sectors) == 0 {
		err = fmt.Errorf("what is to be compared is %w in both databases: they have no such sector in common", db.ErrNotSolved)
	}
	return sectors, cells, cmp.Or(unlistedA, unlistedB, err)
}

// Package census sums up the counts that a database keeps of its sectors, and draws them as SVG.
package census

import (
	"math"
	"strconv"

	"morris/db"
	"morris/engine"
)

// A Sector is a solved sector with its counts.
type Sector struct {
	engine.Sector
	db.Stats
}

// Take returns these sectors of a database, or else all.
func Take(d *db.DB, sectors ...engine.Sector) (all []Sector, err error) {
	if len(sectors) == 0 {
		sectors, err = d.Sectors()
	}
	all = make([]Sector, len(sectors))
	for i := 0; err == nil && i < len(all); i++ {
		all[i].Sector = sectors[i]
		all[i].Stats, err = d.Stats(sectors[i])
	}
	return all, err
}

// Results are in the order in which tables and plots show them.
var Results = [...]db.Result{db.Win, db.Draw, db.Loss}

// Classes counts classes of positions by their result.
type Classes [db.Win + 1]int64

// Sum adds up some sectors.
func Sum(sectors ...Sector) (c Classes) {
	for _, s := range sectors {
		for _, count := range s.Counts {
			c[count.Value.Result] += count.Classes
		}
	}
	return c
}

// All counts the classes of every result.
func (c Classes) All() int64 { return c[db.Win] + c[db.Draw] + c[db.Loss] }

// Share returns the part of the classes that have a result, from 0 to 1.
func (c Classes) Share(r db.Result) float64 { return float64(c[r]) / float64(max(c.All(), 1)) }

// Percent writes a result's share with so many decimals. Only none is 0, and only all
// is 100: that a sector has a single loss is a finding, so it gets "<0.1".
func (c Classes) Percent(r db.Result, decimals int) string {
	write := func(percent float64) string { return strconv.FormatFloat(percent, 'f', decimals, 64) }
	switch text, step := write(100*c.Share(r)), math.Pow10(-decimals); {
	case text == write(0) && c[r] > 0:
		return "<" + write(step)
	case text == write(100) && c[r] < c.All():
		return ">" + write(100-step)
	default:
		return text
	}
}

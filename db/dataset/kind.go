package dataset

import (
	"cmp"
	"fmt"
	"slices"

	"morris/db"
	"morris/engine"
)

// A phase says what the mover does.
type phase string

const (
	placing phase = "placing"
	moving  phase = "moving"
	flying  phase = "flying"
)

func phaseOf(rules engine.Rules, s engine.Sector) phase {
	switch {
	case s.Placing():
		return placing
	case rules.FliesIn(s):
		return flying
	}
	return moving
}

// A kind is the positions that get one equal share of a sample. A field is zero unless the sample is balanced by it.
type kind struct {
	phase  phase
	result db.Result
}

// String gives words such as "won positions of the flying phase".
func (k kind) String() string {
	words := [...]string{db.Win: "won ", db.Draw: "drawn ", db.Loss: "lost "}[k.result] + "positions"
	if k.phase != "" {
		words += " of the " + string(k.phase) + " phase"
	}
	return words
}

func (o *SampleOptions) kindOf(rules engine.Rules, s engine.Sector, result db.Result) (k kind) {
	if o.ByPhase {
		k.phase = phaseOf(rules, s)
	}
	if o.ByResult {
		k.result = result
	}
	return k
}

// A census counts the arrangements of the men in some sectors.
type census struct {
	sectors []engine.Sector
	ends    []int64 // of each sector, if the arrangements are numbered through them all
	results [db.Win + 1]int64
}

func (c *census) total() int64 { return c.results[db.Win] + c.results[db.Draw] + c.results[db.Loss] }

// censuses counts each phase by itself if the sample is balanced by phase, and else all under the zero phase.
func (o *SampleOptions) censuses(d *db.DB, sectors []engine.Sector) (map[phase]*census, error) {
	all := map[phase]*census{}
	for _, s := range sectors {
		stats, err := d.Stats(s)
		if err != nil {
			return nil, err
		}
		phase := o.kindOf(d.Rules(), s, db.Unknown).phase
		c := cmp.Or(all[phase], new(census))
		for _, count := range stats.Counts {
			c.results[count.Value.Result] += count.Positions
		}
		all[phase], c.sectors, c.ends = c, append(c.sectors, s), append(c.ends, c.total())
	}
	return all, nil
}

// rarest bounds the arrangements that have to be probed, on average, to find one of a kind.
const rarest = 10_000

// kinds lists those of a sample in the order in which they take turns. It refuses what the counts show to be hopeless.
func (o *SampleOptions) kinds(censuses map[phase]*census) (kinds []kind, err error) {
	if o.ByPhase && len(censuses) == 1 {
		return nil, fmt.Errorf("%w to balance by phase: the sectors are all of one phase; add others, or do without that balance", ErrScarce)
	}
	results := []db.Result{db.Unknown}
	if o.ByResult {
		results = []db.Result{db.Win, db.Draw, db.Loss}
	}
	for _, phase := range slices.DeleteFunc([]phase{"", placing, moving, flying}, func(p phase) bool { return censuses[p] == nil }) {
		for _, result := range results {
			k, count, total := kind{phase, result}, censuses[phase].results[result], censuses[phase].total()
			if o.ByResult && (count == 0 || len(o.Levels) == 0 && count < total/rarest) {
				return nil, fmt.Errorf("%w to balance by result: the sectors have %d %v among %d; choose others, or do without that balance", ErrScarce, count, k, total)
			}
			kinds = append(kinds, k)
		}
	}
	return kinds, nil
}

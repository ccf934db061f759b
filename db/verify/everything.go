package verify

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"morris/db"
	"morris/engine"
	"morris/internal/system/parallel"
)

var errNoDistances = fmt.Errorf("%w in some sectors, and this needs every distance: use a folder or a pack of the kind exact; "+
	"\"morris verify\" checks other packs with --sample or --against", db.ErrNoDistances)

// checkEverything checks the checksums, each position and the counts of the sectors.
func (r *referee) checkEverything(ctx context.Context, o Options) (report Report, err error) {
	if r.db.Kind() != db.Exact {
		return Report{}, errNoDistances
	}
	stamps, err := r.checkFiles(ctx, o.Threads, nil)
	if err != nil {
		return Report{}, err
	}
	j, k := openJournal(o, stamps), newBulk(r, r.inUse(), o)
	k.meter.Add(float64(arrangements(slices.Collect(maps.Keys(j.passed))...)), "starting")
	err = report.eachSector(o.Sectors, func(s engine.Sector) ([]WrongValue, error) {
		stats, err := r.db.Stats(s)
		if err != nil {
			return nil, err
		}
		if j.passed[s] {
			report.Resumed++
		} else {
			if wrong, err := k.check(ctx, s, stats); err != nil || wrong != nil {
				return wrong, err
			}
			j.record(s)
		}
		for _, c := range stats.Counts {
			report.Positions += c.Classes
		}
		return nil, nil
	})
	report.JournalErr = j.close(err == nil || errors.Is(err, ErrWrong))
	return report, err
}

// A sectorCheck is the work on one sector.
type sectorCheck struct {
	*bulk
	sector  engine.Sector
	claims  claims
	played  source  // nil for a derived sector, whose claims are the best moves already
	tallies []tally // by worker
}

// check compares each position of a sector with its best move, and then the counts of the values with the stored ones.
func (k *bulk) check(ctx context.Context, s engine.Sector, stats db.Stats) ([]WrongValue, error) {
	doing := "sector " + s.String()
	k.meter.Add(0, doing)
	claims, err := k.claimsFor(ctx, s)
	if err != nil {
		return nil, err
	}
	c, tables := &sectorCheck{bulk: k, sector: s, claims: claims, tallies: make([]tally, len(k.workers))}, claims.tables
	if !k.derived[s] {
		if c.played, tables, err = k.play(ctx, s); err != nil {
			return nil, err
		}
	}
	defer k.release(tables...)
	spacing := 4 // of the middles that get a spot check
	if k.derived[s] {
		spacing = 100 // such a probe is a search, which reads many blocks
	}
	wrong := make([][]WrongValue, len(k.middles))
	err = parallel.Each(ctx, len(k.workers), len(k.middles), func(thread, i int) error {
		blocks := slices.Collect(k.blocks(k.middles[i], s.Mover, s.Opponent))
		for _, b := range blocks {
			found, err := c.checkBlock(k.workers[thread], b)
			if wrong[i] = append(wrong[i], found...); err != nil || len(wrong[i]) >= maxWrong {
				return err
			}
			k.meter.Add(b.arrangements(), doing)
		}
		if wrong[i] != nil || blocks == nil || i%spacing != 0 {
			return nil
		}
		var err error
		wrong[i], err = c.spotCheck(k.workers[thread], blocks)
		return err
	})
	if found := slices.Concat(wrong...); found != nil || err != nil {
		return found, err
	}
	return nil, k.checkStats(s, stats, k.sum(c.tallies))
}

func (c *sectorCheck) checkBlock(w *worker, b block) (wrong []WrongValue, err error) {
	stored, best := w.stored[:b.size()], w.best[:b.size()]
	if err := c.claims.grades(w, b, stored); err != nil {
		return nil, err
	}
	tally := &c.tallies[w.number]
	tally.addBlock(b, stored)
	if c.played == nil {
		best = stored
	} else if err := c.played(w, b, best); err != nil {
		return nil, err
	}
	if bytes.Equal(stored, best) && bytes.IndexByte(stored, ungraded) < 0 {
		return nil, nil
	}
	// The referee has the last word on a mismatch, and on a distance too long for a grade.
	for cell := 0; cell < len(stored) && len(wrong) < maxWrong; cell++ {
		if stored[cell] == best[cell] && stored[cell] != ungraded {
			continue
		}
		p := b.position(c.sector, cell)
		claimed, err := c.claims.value(w, b, cell)
		if err != nil {
			return nil, err
		}
		want, err := c.bestMove(p)
		if err != nil {
			return nil, err
		}
		if stored[cell] == ungraded {
			tally.addPosition(p, claimed, b.weight())
		}
		if claimed != want {
			if p, err = c.imageValued(p, claimed); err != nil {
				return nil, err
			}
			wrong = append(wrong, WrongValue{p, c.export(claimed), c.export(want)})
		}
	}
	return wrong, nil
}

// spotCheck confirms, for some image of one position, that a probe gives the value that was checked in bulk.
func (c *sectorCheck) spotCheck(w *worker, blocks []block) ([]WrongValue, error) {
	random := rand.New(rand.NewPCG(uint64(blocks[0].middle.number), 0))
	b := blocks[random.IntN(len(blocks))]
	cell := random.IntN(b.size())
	checked, err := c.claims.value(w, b, cell)
	if err != nil {
		return nil, err
	}
	return c.expect(symmetries[random.IntN(len(symmetries))].position(b.position(c.sector, cell)), checked)
}

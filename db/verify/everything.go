package verify

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"morris/db"
	"morris/engine"
)

var errNoDistances = errors.New("this needs every distance, and so a folder or a pack of the kind exact; " +
	"\"morris verify\" checks other packs with --sample or --against")

// Everything checks the checksums, each position and the counts of the sectors.
// If a journal is given, it skips what an interrupted run has passed.
func Everything(ctx context.Context, d *db.DB, o Options, j *Journal) (report Report, err error) {
	r, err := o.begin(d, true)
	if err != nil {
		return Report{}, err
	}
	if d.Kind() != db.Exact {
		return Report{}, errNoDistances
	}
	stamps, err := r.checkFiles(ctx, o.Threads, func(float64, string) {})
	if err != nil {
		return Report{}, err
	}
	passed := j.open(o.Sectors, stamps)
	defer func() { j.close(err == nil || errors.Is(err, ErrWrong)) }()

	m := newMeter(o.Progress, o.Sectors, arrangements)
	for s := range passed {
		m.done.Add(arrangements(s))
	}
	k := newBulk(r, r.inUse(), o.Threads)
	err = report.eachSector(o.Sectors, func(s engine.Sector) ([]WrongValue, error) {
		stats, err := d.Stats(s)
		if err != nil {
			return nil, err
		}
		if passed[s] {
			report.Resumed++
		} else {
			wrong, counted, err := k.check(ctx, s, func(work int64) { m.add(work, "sector "+s.String()) })
			if err != nil || wrong != nil {
				return wrong, err
			}
			if err := k.checkStats(s, stats, counted); err != nil {
				return nil, err
			}
			j.record(s)
		}
		for _, c := range stats.Counts {
			report.Positions += c.Classes
		}
		return nil, nil
	})
	return report, err
}

// A sectorCheck is the work on one sector.
type sectorCheck struct {
	*bulk
	sector  engine.Sector
	claims  claims
	played  source   // nil for a derived sector, whose claims are the best moves already
	tallies []*tally // by worker
}

// check compares each position of a sector with its best move, and counts the values.
func (k *bulk) check(ctx context.Context, s engine.Sector, done func(arrangements int64)) ([]WrongValue, *tally, error) {
	done(0)
	claims, err := k.claimsFor(ctx, s)
	if err != nil {
		return nil, nil, err
	}
	c, tables := &sectorCheck{bulk: k, sector: s, claims: claims}, claims.tables
	if !k.derived[s] {
		if c.played, tables, err = k.play(ctx, s); err != nil {
			return nil, nil, err
		}
	}
	defer k.release(tables...)
	for range k.workers {
		c.tallies = append(c.tallies, newTally())
	}
	spacing := 4 // of the middles that get a spot check
	if k.derived[s] {
		spacing = 100 // such a probe is a search, which reads many blocks
	}
	wrong := make([][]WrongValue, len(k.middles))
	err = parallel(ctx, len(k.workers), len(k.middles), func(thread, i int) error {
		blocks := slices.Collect(k.blocks(k.middles[i], s.Mover, s.Opponent))
		for _, b := range blocks {
			found, err := c.checkBlock(k.workers[thread], b)
			if wrong[i] = append(wrong[i], found...); err != nil || len(wrong[i]) >= maxWrong {
				return err
			}
			done(int64(b.size()) * b.weight())
		}
		if wrong[i] != nil || blocks == nil || i%spacing != 0 {
			return nil
		}
		var err error
		wrong[i], err = c.spotCheck(k.workers[thread], blocks)
		return err
	})
	return slices.Concat(wrong...), sum(c.tallies), err
}

func (c *sectorCheck) checkBlock(w *worker, b block) (wrong []WrongValue, err error) {
	stored, best := w.stored[:b.size()], w.best[:b.size()]
	if err := c.claims.grades(w, b, stored); err != nil {
		return nil, err
	}
	tally := c.tallies[w.number]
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
			if p, err = c.showing(p, claimed); err != nil {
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

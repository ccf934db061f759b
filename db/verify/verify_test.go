package verify

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/db/pack"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/sectorfile"
	"morris/solver"
)

// solved returns a folder with some sectors and all that they depend on.
func solved(t testing.TB, rules engine.Rules, targets ...engine.Sector) string {
	t.Helper()
	dir := t.TempDir()
	must(t, solver.Solve(t.Context(), dir, solver.Options{Rules: rules, Targets: targets}))
	return dir
}

func only(sectors ...engine.Sector) Options { return Options{Sectors: sectors} }

func TestSolvedGamesPass(t *testing.T) {
	for _, name := range append(ruleNames, "no-flying+blocked-passes+no-protection", "no-flying+blocked-draws+limit-9") {
		t.Run(name, func(t *testing.T) {
			rules, targets := rulesNamed(t, name), []engine.Sector{sector(0, 0, 3, 3)}
			if name == "standard" || name == "tournament" || rules.NoFlying {
				targets = append(targets, sector(3, 2, 1, 1)) // here a capture need not end the game
			}
			if rules.NoFlying {
				targets = append(targets, sector(0, 0, 3, 4), sector(0, 0, 4, 3))
			}
			d := dbtest.OpenPath(t, solved(t, rules, targets...))
			sectors, err := d.Sectors()
			must(t, err)
			if report, err := Check(t.Context(), d, Options{}); err != nil || report.Sectors != len(sectors) {
				t.Errorf("everything: %+v, %v", report, err)
			}
			if report, err := Check(t.Context(), d, Options{Sample: 1003}); err != nil || report.Positions != 1003 || report.Sectors != len(sectors) {
				t.Errorf("sample: %+v, %v", report, err)
			}
			if report, err := Check(t.Context(), d, Options{Checksums: true}); err != nil || report.Sectors != len(sectors) {
				t.Errorf("checksums: %+v, %v", report, err)
			}
		})
	}
}

// names reports whether a report has some image of p, with the value that a probe gives.
func (report Report) names(t *testing.T, d *db.DB, p engine.Position) bool {
	return slices.ContainsFunc(report.Wrong, func(w WrongValue) bool {
		probed, err := d.Probe(w.Position)
		must(t, err)
		return probed == w.Stored && slices.ContainsFunc(symmetries[:], func(y symmetry) bool { return y.position(p) == w.Position })
	})
}

func TestSingleChangedValuesAreCaught(t *testing.T) {
	decided := func(s cell.Score) bool { return s.Plies() >= 1 }
	drawn := func(s cell.Score) bool { return s == 0 }
	longer := func(by int) func(cell.Score) cell.Score {
		return func(s cell.Score) cell.Score { return s - cell.Score(by*cmp.Compare(s, 0)) }
	}
	changes := []struct {
		name   string
		suits  func(cell.Score) bool
		change func(cell.Score) cell.Score
	}{
		{"result", decided, cell.Score.Earlier},
		{"into a draw", decided, func(cell.Score) cell.Score { return 0 }},
		{"two plies more", decided, longer(2)},
		{"two plies less", func(s cell.Score) bool { return s.Plies() >= 3 }, longer(-2)},
		{"draw into a long win", drawn, func(cell.Score) cell.Score { return cell.Win(99) }},
	}
	for name, sectors := range map[string][]engine.Sector{
		"standard":   {sector(3, 3, 0, 0), sector(2, 2, 1, 1)},
		"tournament": {sector(2, 3, 1, 0)},
		"lasker":     {sector(2, 2, 1, 1)},
	} {
		sound := dbtest.Solved(t, rulesNamed(t, name), 3)
		for _, s := range sectors {
			for _, c := range changes {
				t.Run(name+"/"+s.String()+"/"+c.name, func(t *testing.T) {
					f := load(t, copyOf(t, sound), s)
					at := f.find(t, func(at int) bool { return c.suits(f.scores[at]) })
					for _, i := range f.copies(at) {
						f.scores[i] = c.change(f.scores[i])
					}
					f.save(t)
					expectCaught(t, f, at, Options{})
				})
			}
		}
	}
}

// Each forgery is what a solver would write that had one rule wrong. Its successors have random values, so that every kind of move matters.
func TestValuesByOtherRulesAreCaught(t *testing.T) {
	places := func(m engine.Move) bool { return m.From == engine.NoPoint }
	shifts := func(m engine.Move) bool { return !places(m) }
	walks := func(m engine.Move) bool { return places(m) || engine.PlainBoard.Neighbours(m.From).Has(m.To) }
	for name, test := range map[string]struct {
		rules   string
		sector  engine.Sector
		allowed func(engine.Move) bool
	}{
		"no slide with men in hand":             {"lasker", sector(2, 1, 2, 3), places},
		"no placement beside a slide":           {"lasker", sector(2, 1, 2, 3), shifts},
		"no flight with men in hand":            {"lasker", sector(2, 1, 1, 3), walks},
		"no flight while the other side places": {"standard", sector(3, 1, 0, 3), walks},
	} {
		t.Run(name, func(t *testing.T) {
			f := inventWithSuccessors(t, rulesNamed(t, test.rules), test.sector)
			expectVerdict(t, f, nil)
			expectVerdict(t, replay(t, f.dir, f.sector, test.allowed), ErrWrong)
		})
	}
	// Where a side does not have a move that the values count on, they are wrong too.
	f := inventWithSuccessors(t, engine.Rules{Lasker: true}, sector(2, 1, 1, 3))
	for _, f.rules = range []engine.Rules{{}, {Lasker: true, NoFlying: true}} {
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, sectorfile.LabelName), sectorfile.Label(f.rules), 0o600))
		for _, s := range append(newGame(f.rules).needs(f.sector), f.sector) {
			relabelled := load(t, f.dir, s)
			relabelled.dir, relabelled.rules = dir, f.rules
			relabelled.save(t)
		}
		expectVerdict(t, &forgery{dir: dir, sector: f.sector}, ErrWrong)
	}
}

// expectVerdict checks a forged sector in full, and by a sample.
func expectVerdict(t *testing.T, f *forgery, want error) {
	t.Helper()
	d := dbtest.OpenPath(t, f.dir)
	for _, sample := range []int64{0, 200} {
		report, err := Check(t.Context(), d, Options{Sectors: []engine.Sector{f.sector}, Sample: sample})
		if !errors.Is(err, want) || (report.Wrong == nil) != (want == nil) {
			t.Errorf("%v, with a sample of %d: got %+v, %v; want %v", d.Rules(), sample, report, err, want)
		}
	}
}

func expectCaught(t *testing.T, f *forgery, at int, o Options) {
	t.Helper()
	d := dbtest.OpenPath(t, f.dir)
	if _, err := Check(t.Context(), d, Options{Sectors: o.Sectors, Checksums: true}); err != nil {
		t.Fatalf("the forgery fails its checksums: %v", err)
	}
	report, err := Check(t.Context(), d, o)
	if !errors.Is(err, ErrWrong) || len(report.Wrong) == 0 {
		t.Fatalf("the change to %v is not caught: %+v, %v", f.position(at), report, err)
	}
	if len(report.Wrong) < maxWrong && !report.names(t, d, f.position(at)) {
		t.Errorf("%v is not among the wrong positions: %v", f.position(at), report.Wrong)
	}
}

func TestEachCopyOfASymmetricPositionIsChecked(t *testing.T) {
	s := sector(1, 1, 2, 2)
	dir := solved(t, engine.Rules{}, s)
	f, tried := load(t, dir, s), 0
	for at, score := range f.scores {
		if len(f.copies(at)) == 1 {
			continue
		}
		tried++
		f.scores[at] = cell.Win(77)
		f.save(t)
		f.scores[at] = score
		d := dbtest.OpenPath(t, dir)
		if report, err := Check(t.Context(), d, only(s)); !errors.Is(err, ErrWrong) || len(report.Wrong) == 0 {
			t.Errorf("a change to cell %d alone, of %v, is not caught: %v", at, f.position(at), err)
		}
		must(t, d.Close())
	}
	if tried == 0 {
		t.Error("the sector has no copies")
	}
}

func TestLongDistancesAreExact(t *testing.T) {
	s := sector(2, 2, 3, 3)
	f := inventWithSuccessors(t, engine.Rules{}, s)
	if _, err := Check(t.Context(), dbtest.OpenPath(t, f.dir), only(s)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		suits func(cell.Score) bool
		by    cell.Score
	}{
		{func(s cell.Score) bool { return s > 0 && s.Plies() > 260 }, 2},
		{func(s cell.Score) bool { return s < 0 && s.Plies() > 260 }, 1},
		{func(s cell.Score) bool { return s == cell.Win(251) }, -2},
		{func(s cell.Score) bool { return s == cell.Win(253) }, 2},
	} {
		g := load(t, copyOf(t, f.dir), s)
		at := g.find(t, func(at int) bool { return c.suits(g.scores[at]) && len(g.copies(at)) == 1 })
		g.scores[at] += c.by
		g.save(t)
		expectCaught(t, g, at, only(s))
	}
}

func TestWrongCountsAreCaught(t *testing.T) {
	s := sector(3, 3, 0, 0)
	sound := solved(t, engine.Rules{}, s)
	for name, spoil := range map[string]func(*forgery){
		"positions":    func(f *forgery) { f.summary[1].Positions++ },
		"classes":      func(f *forgery) { f.summary[2].Classes-- },
		"missing line": func(f *forgery) { f.summary = f.summary[1:] },
		"extra line":   func(f *forgery) { f.summary = append(f.summary, sectorfile.Count{Score: cell.Loss(0)}) },
		"order":        func(f *forgery) { f.summary[0], f.summary[1] = f.summary[1], f.summary[0] },
		"example": func(f *forgery) {
			for i := range f.summary {
				f.summary[i].Example = uint32(slices.Index(f.scores, cell.Win(1)))
			}
		},
	} {
		f := load(t, copyOf(t, sound), s)
		spoil(f)
		f.save(t)
		if report, err := Check(t.Context(), dbtest.OpenPath(t, f.dir), Options{}); !errors.Is(err, ErrWrong) || report.Wrong != nil {
			t.Errorf("%s: got %+v, %v; want an error about the counts", name, report, err)
		}
	}
}

func TestSampleIsSeededAndCatchesWrongValues(t *testing.T) {
	f := load(t, dbtest.Solved(t, engine.Rules{}, 3), sector(2, 3, 1, 0))
	for at := 0; at < len(f.scores); at += 100 {
		f.scores[at] = cell.Win(99)
	}
	f.save(t)
	d := dbtest.OpenPath(t, f.dir)
	wrong := func(seed uint64, threads int) []WrongValue {
		report, err := Check(t.Context(), d, Options{Threads: threads, Sample: 5000, Seed: seed})
		if !errors.Is(err, ErrWrong) || len(report.Wrong) == 0 {
			t.Fatalf("the sample finds nothing wrong: %+v, %v", report, err)
		}
		return report.Wrong
	}
	if first := wrong(1, 1); !slices.Equal(first, wrong(1, 3)) || slices.Equal(first, wrong(2, 1)) {
		t.Error("the sample does not depend on the seed, or not on the seed alone")
	}
}

func TestDroppedSectors(t *testing.T) {
	for name, s := range map[string]engine.Sector{
		"no-flying": sector(2, 3, 1, 1), "wmd+no-flying+limit-9": sector(2, 3, 1, 1),
		"safe-mills+no-flying": sector(3, 1, 0, 3), "lasker+no-flying": sector(1, 3, 2, 1),
	} {
		dir := solved(t, rulesNamed(t, name), s)
		whole, err := Fingerprint(t.Context(), dbtest.OpenPath(t, dir), Options{})
		must(t, err)
		drop(t, dir)
		d := dbtest.OpenPath(t, dir)
		if prints, err := Fingerprint(t.Context(), d, Options{}); err != nil || prints.Sum != whole.Sum {
			t.Errorf("%s: dropping sectors changes the fingerprints (%v)", name, err)
		}
		if _, err := Check(t.Context(), d, Options{}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if report, err := Check(t.Context(), d, Options{Sample: 1000}); err != nil || report.Sectors != len(whole.Sectors) {
			t.Errorf("%s: the sample covers %d of %d sectors: %v", name, report.Sectors, len(whole.Sectors), err)
		}

		// All the successors of this sector are dropped.
		f := load(t, dir, s)
		at := f.find(t, func(at int) bool { return f.scores[at] == 0 })
		f.scores[at] = cell.Win(9)
		f.save(t)
		expectCaught(t, f, at, only(f.sector))
	}
}

func TestPacks(t *testing.T) {
	for _, name := range []string{"no-flying", "lasker+no-flying"} {
		t.Run(name, func(t *testing.T) { checkPacks(t, rulesNamed(t, name)) })
	}
}

func checkPacks(t *testing.T, rules engine.Rules) {
	t.Helper()
	dir := solved(t, rules, sector(0, 0, 3, 3), sector(3, 1, 0, 2)) // an even game, and the end of a handicap game
	want, err := Fingerprint(t.Context(), dbtest.OpenPath(t, dir), Options{})
	must(t, err)
	for _, kind := range []db.Kind{db.Exact, db.Play, db.Results} {
		path := filepath.Join(t.TempDir(), "pack")
		_, err := pack.Write(t.Context(), dir, path, kind, pack.Options{Threads: 1})
		must(t, err)
		d := dbtest.OpenPath(t, path)
		if _, err := Check(t.Context(), d, Options{Sample: 300}); err != nil {
			t.Errorf("a sample of the %v pack: %v", kind, err)
		}
		_, checkErr := Check(t.Context(), d, only(sector(3, 3, 0, 0)))
		prints, err := Fingerprint(t.Context(), d, Options{})
		if d.Kind() == db.Exact && (checkErr != nil || prints.Sum != want.Sum) {
			t.Errorf("the exact pack fails (%v), or has other fingerprints than its folder (%v)", checkErr, err)
		}
		if d.Kind() != db.Exact && (!errors.Is(checkErr, db.ErrNoDistances) || !errors.Is(err, db.ErrNoDistances)) {
			t.Errorf("the %v pack is not refused: %v, %v", kind, checkErr, err)
		}
	}
}

func TestSectorsThatLeaveEachOtherOutAreAnError(t *testing.T) {
	for name, s := range map[string]engine.Sector{"no-flying": sector(3, 3, 0, 0), "lasker+no-flying": sector(3, 2, 0, 1)} {
		rules := rulesNamed(t, name)
		dir := solved(t, rules, s)
		for _, member := range rules.Cycle(s) {
			f := load(t, dir, member)
			f.scores = nil
			f.save(t)
		}
		if _, err := Check(t.Context(), dbtest.OpenPath(t, dir), Options{}); !errors.Is(err, db.ErrCorrupt) {
			t.Errorf("%s: got %v, want a damaged database", name, err)
		}
	}
}

func TestDamagedAndMissingFilesAreNamed(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	damaged, missing := sectorfile.Path(dir, sector(3, 3, 0, 0)), sectorfile.Path(dir, sector(1, 1, 2, 2))
	data, err := os.ReadFile(damaged)
	must(t, err)
	data[len(data)/2] ^= 1
	must(t, os.WriteFile(damaged, data, 0o600))
	if _, err := Check(t.Context(), dbtest.OpenPath(t, dir), Options{}); !errors.Is(err, db.ErrCorrupt) {
		t.Errorf("everything: got %v, want a damaged file", err)
	}
	must(t, os.Remove(missing))
	d := dbtest.OpenPath(t, dir)
	if _, err := Check(t.Context(), d, Options{Checksums: true}); err == nil || !strings.Contains(err.Error(), damaged) || !strings.Contains(err.Error(), missing) {
		t.Errorf("checksums: got %v, want both files named", err)
	}
	if _, err := Check(t.Context(), d, Options{Sectors: []engine.Sector{sector(0, 1, 3, 2)}, Sample: 10}); !errors.Is(err, db.ErrNotSolved) {
		t.Errorf("sample: got %v, want a missing successor", err)
	}
}

func TestEmptyDatabaseDoesNotPass(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, sectorfile.LabelName), sectorfile.Label(engine.Rules{}), 0o600))
	if _, err := Check(t.Context(), dbtest.OpenPath(t, dir), Options{}); !errors.Is(err, db.ErrNotSolved) {
		t.Errorf("got %v, want no sector", err)
	}
}

func TestResume(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	path := filepath.Join(t.TempDir(), "journal")
	interrupt := func() []byte {
		t.Helper()
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		_, err := Check(ctx, dbtest.OpenPath(t, dir), Options{Journal: path, Progress: func(_ float64, doing string) {
			if doing == "sector 2-2-1-1" {
				stop()
			}
		}})
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v, want an interruption", err)
		}
		text, err := os.ReadFile(path)
		must(t, err)
		return text
	}
	finish := func(what string, o Options, resumed int, wantErr error) Report {
		t.Helper()
		report, err := Check(t.Context(), dbtest.OpenPath(t, dir), o)
		if report.Resumed != resumed || !errors.Is(err, wantErr) {
			t.Errorf("%s: skipped %d sectors and got %v, want %d and %v", what, report.Resumed, err, resumed, wantErr)
		}
		if _, err := os.Stat(o.Journal); err == nil {
			t.Errorf("%s: the journal is left behind", what)
		}
		return report
	}

	text := interrupt()
	passed := strings.Count(string(text), "\n")
	resumed := finish("after an interruption", Options{Journal: path}, passed, nil)
	if fresh := finish("after a verdict", Options{Journal: path}, 0, nil); passed == 0 || fresh.Positions != resumed.Positions || fresh.Sectors != resumed.Sectors {
		t.Errorf("going on from %d sectors gives %+v, and a fresh check %+v", passed, resumed, fresh)
	}

	must(t, os.WriteFile(path, text[:len(text)-2], 0o600))
	finish("with a torn line", Options{Journal: path}, passed-1, nil)

	must(t, os.WriteFile(path, text, 0o600))
	finish("on a restart", Options{Journal: path, Restart: true}, 0, nil)

	r, err := newReferee(dbtest.OpenPath(t, dir), engine.Rules{}.Reachable(sector(0, 0, 3, 3)), true)
	must(t, err)
	stamps, err := r.checkFiles(t.Context(), 1, nil)
	must(t, err)
	must(t, os.WriteFile(path, text, 0o600))
	full := openJournal(Options{Sectors: r.inUse(), Journal: path}, stamps)
	if len(full.passed) != passed {
		t.Fatal("the test's own journal is for another job")
	}
	for _, s := range r.inUse() {
		full.record(s)
	}
	must(t, full.close(false))
	finish("with every sector passed", Options{Journal: path}, 0, nil)

	nowhere := Options{Journal: filepath.Join(dir, sectorfile.LabelName, "journal")}
	if finish("with nowhere to write", nowhere, 0, nil).JournalErr == nil {
		t.Error("a journal that cannot be written gives no warning")
	}

	interrupt()
	f := load(t, dir, sector(3, 3, 0, 0))
	f.scores[index.For(f.sector).Size-1] = cell.Win(99)
	f.save(t)
	finish("after a file has changed", Options{Journal: path}, 0, ErrWrong)
}

func TestBadArgumentsAreErrors(t *testing.T) {
	d, closed := dbtest.Open(t, engine.Rules{}, 3), dbtest.Open(t, engine.Rules{}, 3)
	must(t, closed.Close())
	for name, test := range map[string]struct {
		d    *db.DB
		o    Options
		want error // nil for any
	}{
		"no database":       {nil, Options{}, fs.ErrInvalid},
		"a closed database": {closed, Options{}, db.ErrClosed},
		"negative threads":  {d, Options{Threads: -1}, fs.ErrInvalid},
		"two men":           {d, Options{Start: engine.Start(2)}, fs.ErrInvalid},
		"a hand of 255":     {d, Options{Start: engine.Position{Hand: [2]uint8{3, 255}}}, fs.ErrInvalid},
		"Black begins":      {d, Options{Start: engine.Position{Hand: [2]uint8{3, 3}, Turn: engine.Black}}, fs.ErrInvalid},
		"unsolved odds":     {d, Options{Start: engine.Position{Hand: [2]uint8{3, 4}}}, db.ErrNotSolved},
		"thirteen men":      {d, Options{Start: engine.Start(13)}, fs.ErrInvalid},
		"an unsolved game":  {d, Options{Start: engine.Start(4)}, db.ErrNotSolved},
		"men and sectors":   {d, Options{Start: engine.Start(3), Sectors: []engine.Sector{sector(3, 3, 0, 0)}}, fs.ErrInvalid},
		"a negative sector": {d, only(sector(-1, 3, 0, 0)), nil},
		"a huge sector":     {d, only(sector(1e9, 1e9, 0, 0)), nil},
		"a finished sector": {d, only(sector(2, 3, 0, 0)), nil},
	} {
		_, err := Fingerprint(t.Context(), test.d, test.o)
		errs := []error{err}
		for level := range 3 {
			test.o.Checksums, test.o.Sample = level == 1, int64(level/2)
			_, err := Check(t.Context(), test.d, test.o)
			errs = append(errs, err)
		}
		for _, err := range errs {
			if err == nil || test.want != nil && !errors.Is(err, test.want) {
				t.Errorf("%s: got %v, want %v", name, err, test.want)
			}
		}
	}
	for _, o := range []Options{{Sample: -1}, {Sample: 1, Checksums: true}} {
		if _, err := Check(t.Context(), d, o); !errors.Is(err, fs.ErrInvalid) {
			t.Errorf("%+v: %v", o, err)
		}
	}
}

// This test is small enough for the race detector.
func TestConcurrentChecks(t *testing.T) {
	d, last := dbtest.Open(t, engine.Rules{NoFlying: true}, 3), 0.0
	for _, sample := range []int64{0, 2000} {
		_, err := Check(t.Context(), d, Options{Threads: 8, Sample: sample, Progress: func(fraction float64, _ string) { last = fraction }})
		if err != nil || last != 1 {
			t.Errorf("with a sample of %d the progress ends at %v: %v", sample, last, err)
		}
	}
	one, err := Fingerprint(t.Context(), d, Options{Threads: 1})
	must(t, err)
	if many, err := Fingerprint(t.Context(), d, Options{Threads: 8}); err != nil || many.Sum != one.Sum {
		t.Errorf("the fingerprint depends on the threads (%v)", err)
	}
}

func BenchmarkEverything(b *testing.B) {
	d := dbtest.Open(b, engine.Rules{}, 5)
	var positions int64
	for b.Loop() {
		report, err := Check(b.Context(), d, Options{Threads: 1})
		must(b, err)
		positions += report.Positions
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(positions), "ns/position")
}

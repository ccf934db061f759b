package solver_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/index"
	"morris/internal/storage/omit"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/safefile"
	"morris/solver"
)

var (
	threeMen  = engine.Start(3).Sector()
	fourMen   = engine.Start(4).Sector()
	fourThree = engine.Sector{Mover: 4, Opponent: 3}
	// doubleMills is the least sector in which it matters whether two mills take one man or two.
	doubleMills = engine.Sector{Mover: 4, Opponent: 4, MoverHand: 1}
)

func solve(t *testing.T, dir string, options solver.Options, targets ...engine.Sector) string {
	t.Helper()
	options.Targets = targets
	if err := solver.Solve(t.Context(), dir, options); err != nil {
		t.Fatal(err)
	}
	return dir
}

func solved(t *testing.T, rules engine.Rules, targets ...engine.Sector) *db.DB {
	t.Helper()
	return dbtest.OpenPath(t, solve(t, t.TempDir(), solver.Options{Rules: rules}, targets...))
}

func probe(t *testing.T, d *db.DB, p engine.Position) db.Value {
	v, err := d.Probe(p)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// compareWithSlow checks every position of every sector at every value of the counter, and the stored counts.
func compareWithSlow(t *testing.T, rules engine.Rules, targets ...engine.Sector) {
	d, slow := solved(t, rules, targets...), slowSolver{rules, map[engine.Position]db.Value{}}
	sectors, err := d.Sectors()
	if err != nil || len(sectors) == 0 {
		t.Fatalf("%d sectors: %v", len(sectors), err)
	}
	var all []engine.Position
	for _, s := range sectors {
		counts := map[db.Value]db.Count{}
		err := d.Scan(s, func(e db.Entry) bool {
			all = append(all, e.Position)
			counts[e.Value] = db.Count{Value: e.Value, Classes: counts[e.Value].Classes + 1, Positions: counts[e.Value].Positions + arrangements(e.Position)}
			return true
		})
		stats, statsErr := d.Stats(s)
		if err := errors.Join(err, statsErr); err != nil || len(stats.Counts) != len(counts) {
			t.Fatalf("%v: %d lines of counts, want %d (%v)", s, len(stats.Counts), len(counts), err)
		}
		for _, c := range stats.Counts {
			if c != counts[c.Value] {
				t.Fatalf("%v: the summary has %+v, want %+v", s, c, counts[c.Value])
			}
		}
	}
	if rules.DrawLimit == 0 {
		slow.settle(all)
	}
	for i, p := range all {
		y := engine.Symmetry(i % engine.Symmetries)
		p.Men = [2]engine.Set{y.Apply(p.Men[0]), y.Apply(p.Men[1])}
		compareAtEveryCounter(t, d, &slow, p)
	}
}

func compareAtEveryCounter(t *testing.T, d *db.DB, slow *slowSolver, p engine.Position) {
	for p.Counter = 0; int(p.Counter) <= slow.rules.DrawLimit; p.Counter++ {
		if got, want := probe(t, d, p), slow.value(p); got != want {
			t.Fatalf("%v: %v, want %v", p, got, want)
		}
	}
}

func arrangements(p engine.Position) int64 {
	var fixing int64
	for y := range engine.Symmetry(engine.Symmetries) {
		if y.Apply(p.Men[0]) == p.Men[0] && y.Apply(p.Men[1]) == p.Men[1] {
			fixing++
		}
	}
	return engine.Symmetries / fixing
}

func TestAgreesWithTheSlowSolver(t *testing.T) {
	for name, target := range map[string]engine.Sector{
		"standard": threeMen, "safe-mills+limit-2": threeMen, "no-flying": fourThree,
		"wmd+no-flying+limit-5": threeMen, "morabaraba+safe-mills+no-flying": threeMen,
		"lasker": {Mover: 2, Opponent: 2, MoverHand: 1, OpponentHand: 1}, "lasker+safe-mills+no-flying": threeMen, "lasker+no-flying+limit-4": threeMen,
		"safe-mills":                            {Mover: 3, OpponentHand: 3}, // a handicap game, in which one side flies while the other places
		"no-protection+no-flying+blocked-draws": threeMen, "no-flying+blocked-passes": threeMen, "lasker+no-flying+blocked-passes+limit-4": threeMen,
		"safe-mills+no-flying+blocked-passes": threeMen,
	} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && !strings.HasPrefix(name, "morabaraba") {
				t.Skip("slow")
			}
			t.Parallel()
			compareWithSlow(t, dbtest.Rules(t, name), target)
		})
	}
}

// compareDoubleMills checks seeded positions in which the mover can close two mills at once.
func compareDoubleMills(t *testing.T, rules engine.Rules, count int) {
	d, slow, rng := solved(t, rules, doubleMills), slowSolver{rules, map[engine.Position]db.Value{}}, rand.New(rand.NewPCG(1, 1))
	for lines := rules.Board.Lines(); count > 0; {
		var men [3]engine.Set // the two mills, and the opponent's men
		for i := range men {
			line := lines[rng.IntN(len(lines))]
			men[i] = line[0].Set() | line[1].Set() | line[2].Set()
		}
		if men[2] |= 1 << rng.IntN(engine.Points); count%2 == 0 {
			men[2] = engine.Set(rng.Uint32()&rng.Uint32()) & engine.AllPoints
		}
		if (men[0]&men[1]).Len() == 1 && men[2].Len() == doubleMills.Opponent && men[2]&(men[0]|men[1]) == 0 {
			compareAtEveryCounter(t, d, &slow, doubleMills.Position(men[0]^men[1], men[2]))
			count--
		}
	}
}

func TestDoubleMills(t *testing.T) {
	compareDoubleMills(t, dbtest.Rules(t, "wmd+no-flying+limit-3"), 300)
	compareDoubleMills(t, dbtest.Rules(t, "lasker+wmd+no-flying+limit-3"), 100)
}

// TestEachValueIsThatOfTheBestMove samples games that are too large for the slow solver.
// It seeks out blocked positions and double mills.
func TestEachValueIsThatOfTheBestMove(t *testing.T) {
	for name, target := range map[string]engine.Sector{
		"wmd+fly-at-5": {Mover: 5, Opponent: 4}, "double-capture+no-protection+fly-at-4+limit-9": doubleMills,
		"no-flying+blocked-passes": {Mover: 3, Opponent: 3, OpponentHand: 1}, // one side passes while the other places
		"no-flying+blocked-draws":  {Mover: 3, Opponent: 3, OpponentHand: 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rules, rng := dbtest.Rules(t, name), rand.New(rand.NewPCG(5, 5))
			d, generator, rare := solved(t, rules, target), rules.Generator(), 0
			for _, s := range rules.Reachable(target) {
				for i := range 100_000 {
					p := index.RandomPosition(rng, s)
					landings := generator.Landings(s, engine.Edge{Places: s.Placing()}, p.Men[p.Turn], p.Men[p.Turn.Other()])
					isRare := len(landings) == 0 || slices.ContainsFunc(landings, func(l engine.Landing) bool { return l.Due > 1 })
					if isRare {
						rare++
					} else if i >= 300 {
						continue
					}
					moves, err := d.Moves(p)
					want := db.Value{Result: db.Draw}
					if len(moves) > 0 {
						want = moves[0].Value
					}
					if got := probe(t, d, p); err != nil || got != want {
						t.Fatalf("%v: %v, want %v (%v)", p, got, want, err)
					}
				}
			}
			if rare == 0 {
				t.Error("no position was blocked or had a double mill")
			}
		})
	}
}

// released hashes the files of format 1, for games that call on every kernel and every kind of move.
var released = map[string]string{"standard": "cb51275883279b87", "tournament": "46cbdeabe76edf56", "morabaraba": "616b331bec33aacf"}

func wantReleasedFiles(t *testing.T, name string, options solver.Options) {
	options.Rules = dbtest.Rules(t, name)
	contents := dbtest.Contents(t, solve(t, t.TempDir(), options, threeMen, engine.Sector{Mover: 3, Opponent: 3, MoverHand: 1}))
	if got := fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, contents))); got != released[name] {
		t.Errorf("%s, %+v: the files hash to %s, want %s", name, options, got, released[name])
	}
}

func TestFilesAreAsReleased(t *testing.T) {
	for name := range released {
		wantReleasedFiles(t, name, solver.Options{Threads: 1, Memory: 200 << 20})
	}
}

func TestPureGoGivesTheSameFiles(t *testing.T) {
	for name := range released {
		wantReleasedFiles(t, name, solver.Options{PureGo: true})
	}
}

// Four men against three slide and fly, in frames of most widths.
func TestEverySetOfKernelsGivesTheSameFiles(t *testing.T) {
	want := dbtest.Contents(t, solve(t, t.TempDir(), solver.Options{}, fourThree))
	if !maps.Equal(dbtest.Contents(t, solve(t, t.TempDir(), solver.Options{PureGo: true}, fourThree)), want) {
		t.Error("the pure Go kernels give other files")
	}
}

func TestManyThreadsGiveTheSameFiles(t *testing.T) {
	wantReleasedFiles(t, "standard", solver.Options{Threads: 7})
}

func TestALargerSolveReusesWhatIsThere(t *testing.T) {
	dir := solve(t, t.TempDir(), solver.Options{}, threeMen)
	solve(t, dir, solver.Options{Progress: func(p solver.Progress) {
		if !p.Checking && p.Sector.Mover+p.Sector.MoverHand == 3 && p.Sector.Opponent+p.Sector.OpponentHand == 3 {
			t.Errorf("%v was solved again", p.Sector)
		}
	}}, fourMen)
	got := dbtest.Contents(t, dir)
	for name, want := range dbtest.Contents(t, dbtest.Solved(t, engine.Rules{}, 4)) {
		if got[name] != want {
			t.Errorf("%s differs", name)
		}
	}
}

// compareSector compares some thousands of a sector's values in two databases.
func compareSector(t *testing.T, want, got *db.DB, s engine.Sector) {
	seen := 0
	if err := want.Scan(s, func(e db.Entry) bool {
		if seen++; seen%97 == 1 && probe(t, got, e.Position) != e.Value {
			t.Fatalf("%v is no longer a %v", e.Position, e.Value)
		}
		return seen < 200_000
	}); err != nil || seen == 0 {
		t.Fatalf("%v: %d positions (%v)", s, seen, err)
	}
}

func TestDroppedSectorsKeepTheirValues(t *testing.T) {
	wholeDir := dbtest.Solved(t, engine.Rules{}, 4)
	dir := solve(t, t.TempDir(), solver.Options{Drop: true}, threeMen)
	solve(t, dir, solver.Options{Drop: true}, fourMen)
	d, whole := dbtest.OpenPath(t, dir), dbtest.OpenPath(t, wholeDir)
	sectors, _ := whole.Sectors()
	for _, s := range sectors {
		got, err := d.Stats(s)
		want, _ := whole.Stats(s)
		if err != nil || len(got.Counts) != len(want.Counts) || (got.Bytes < want.Bytes) != omit.FromFolder(engine.Rules{}, s) {
			t.Fatalf("%v: %d bytes of %d are kept (%v)", s, got.Bytes, want.Bytes, err)
		}
		compareSector(t, whole, d, s)
	}
	restored := dbtest.Contents(t, solve(t, dir, solver.Options{}, fourMen))
	for name, want := range dbtest.Contents(t, wholeDir) {
		if restored[name] != want {
			t.Errorf("%s was not restored", name)
		}
	}
}

func TestDroppingInOtherGames(t *testing.T) {
	for name, start := range map[string]engine.Sector{"lasker+no-flying": {MoverHand: 4, OpponentHand: 3}, "no-flying": {MoverHand: 3, OpponentHand: 4}} {
		rules := dbtest.Rules(t, name)
		whole, d := solved(t, rules, start), dbtest.OpenPath(t, solve(t, t.TempDir(), solver.Options{Rules: rules, Drop: true}, start))
		for _, s := range rules.Reachable(start) {
			if derived, err := d.Derived(s); err != nil || derived != omit.FromFolder(rules, s) {
				t.Errorf("%v, %v: dropped is %v (%v)", rules, s, derived, err)
			}
			compareSector(t, whole, d, s)
		}
		if want := (engine.Position{Hand: [2]uint8{uint8(start.MoverHand), uint8(start.OpponentHand)}}); d.Start() != want {
			t.Errorf("%v: the start is %v, want %v", rules, d.Start(), want)
		}
	}
}

func TestDroppedPlacementsAreNeverWritten(t *testing.T) {
	dir, drafts := t.TempDir(), 0
	solve(t, dir, solver.Options{Drop: true, Threads: 1, Progress: func(p solver.Progress) {
		// A step's last report comes while its file is still a draft.
		info, err := os.Stat(sectorfile.Path(dir, p.Sector) + safefile.DraftSuffix)
		if err == nil && p.Sector.MoverHand > p.Sector.OpponentHand {
			if drafts++; info.Size() > 4000 {
				t.Errorf("%v took %d bytes", p.Sector, info.Size())
			}
		}
	}}, fourMen)
	if drafts == 0 {
		t.Error("no draft was seen")
	}
}

func TestADroppingSolveResumes(t *testing.T) {
	options := solver.Options{Drop: true, Targets: []engine.Sector{fourMen}}
	want, dir := dbtest.Contents(t, solve(t, t.TempDir(), options, fourMen)), t.TempDir()
	for stops := 0; ; stops++ {
		ctx, cancel := context.WithCancel(t.Context())
		options.Progress = func(p solver.Progress) {
			if !p.Checking && p.Sector.MoverHand == stops+1 && p.Sector.OpponentHand == stops+1 {
				cancel() // the table that this step reads is in memory alone
			}
		}
		err := solver.Solve(ctx, dir, options)
		if cancel(); err == nil {
			break
		} else if !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
	}
	if !maps.Equal(dbtest.Contents(t, dir), want) {
		t.Error("the files differ from those of a solve that was not stopped")
	}
}

func TestADroppingSolveTakesOverWhatAnotherHasDone(t *testing.T) {
	dir, solved := t.TempDir(), map[engine.Sector]bool{}
	var other sync.Once
	solve(t, dir, solver.Options{Drop: true, Threads: 1, Progress: func(p solver.Progress) {
		if p.Checking && p.Sector == fourMen { // the last of the survey, which has found nothing so far
			other.Do(func() { solve(t, dir, solver.Options{Drop: true}, fourMen) })
		}
		if _, err := os.Stat(sectorfile.Path(dir, p.Sector) + safefile.DraftSuffix); err == nil {
			solved[p.Sector] = true
		}
	}}, fourMen)
	if len(solved) > 0 {
		t.Errorf("%d steps were solved again", len(solved))
	}
}

func TestRefusals(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	before := dbtest.Contents(t, dir)
	for want, options := range map[string]solver.Options{
		"cannot be mixed":    {Rules: engine.Rules{NoFlying: true}},
		"needs at least":     {Memory: 1 << 30},
		"there is no sector": {Targets: []engine.Sector{{Mover: 13, Opponent: 3}}},
		"go with Drop":       {Targets: []engine.Sector{{Mover: 3, Opponent: 3}}, TargetsOnly: true, Drop: true},
		"3-4-0-0.sector":     {Targets: []engine.Sector{{Mover: 4, Opponent: 4}}, TargetsOnly: true},
		"negative":           {Threads: -1},
		"cannot be 500":      {Rules: engine.Rules{DrawLimit: 500}},
	} {
		if err := solver.Solve(t.Context(), dir, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want an error with %q", options, err, want)
		}
	}
	if !maps.Equal(before, dbtest.Contents(t, dir)) {
		t.Error("a refused solve changed the folder")
	}
}

func TestCancellingLeavesOnlyWholeFiles(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := solver.Solve(ctx, dir, solver.Options{Targets: []engine.Sector{fourMen}, Progress: func(p solver.Progress) {
		if p.Done > 0.4 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	want := dbtest.Contents(t, dbtest.Solved(t, engine.Rules{}, 4))
	for name, got := range dbtest.Contents(t, dir) {
		if got != want[name] {
			t.Errorf("%s is litter, or not whole", name)
		}
	}
	if _, err := os.Stat(sectorfile.Path(dir, fourMen)); err == nil {
		t.Error("the solve went on to the end")
	}
}

func TestPlanOfTheWholeGame(t *testing.T) {
	steps, err := solver.Plan(engine.Rules{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	done := map[engine.Sector]bool{}
	for _, step := range steps {
		for _, need := range step.Needs {
			if !done[need] {
				t.Errorf("%v comes before %v", step.Sectors, need)
			}
		}
		for _, s := range step.Sectors {
			done[s] = true
		}
	}
	if len(done) != 318 {
		t.Errorf("%d sectors, want 318", len(done))
	}
}

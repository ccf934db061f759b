package dataset_test

import (
	"context"
	"errors"
	"io/fs"
	"iter"
	"reflect"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/db/dataset"
	"morris/db/play"
	"morris/engine"
	"morris/internal/dbtest"
)

func collect(rows iter.Seq2[dataset.Row, error]) (all []dataset.Row, err error) {
	for row, err := range rows {
		if err != nil {
			return all, err
		}
		all = append(all, row)
	}
	return all, nil
}

func sample(t *testing.T, d *db.DB, n int, o dataset.SampleOptions) []dataset.Row {
	t.Helper()
	rows, err := collect(dataset.Sample(t.Context(), d, int64(n), o))
	if err != nil || len(rows) != n {
		t.Fatalf("%+v gives %d of %d rows, and %v", o, len(rows), n, err)
	}
	return rows
}

// quickLevels are those that do not search.
var quickLevels = []play.Level{play.Beginner, play.Perfect}

func TestEveryStretchOfASampleIsBalanced(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 4)
	for _, test := range []struct {
		dataset.SampleOptions
		kinds int
	}{
		{dataset.SampleOptions{ByResult: true}, 3},
		{dataset.SampleOptions{ByPhase: true}, 3},
		{dataset.SampleOptions{ByPhase: true, Levels: quickLevels}, 3},
		{dataset.SampleOptions{ByResult: true, Levels: quickLevels}, 3},
		{dataset.SampleOptions{ByResult: true, ByPhase: true, Options: dataset.Options{
			Sectors: []engine.Sector{{Mover: 3, Opponent: 3}, {Mover: 4, Opponent: 3}, {Mover: 2, Opponent: 3, MoverHand: 1, OpponentHand: 1}},
			Part:    dataset.Part{To: 50},
		}}, 9},
	} {
		type kind struct {
			result         db.Result
			placing, flies bool
		}
		counts := map[kind]int{}
		for i, row := range sample(t, d, 20*test.kinds, test.SampleOptions) {
			p, k := row.Position, kind{}
			if v, err := d.Probe(p); err != nil || v != row.Value {
				t.Fatalf("%v has %v, want %v (%v)", p, row.Value, v, err)
			}
			if test.ByResult {
				k.result = row.Value.Result
			}
			if test.ByPhase {
				k.placing, k.flies = p.Hand[p.Turn] > 0, p.Hand[p.Turn] == 0 && p.Men[p.Turn].Len() == 3
			}
			if counts[k]++; counts[k] != i/test.kinds+1 {
				t.Fatalf("%+v: after %d rows the counts are %v", test, i+1, counts)
			}
		}
	}
}

func TestTheTwoPartsShareNoClass(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	// These sectors are so small that samples of them meet often.
	few := []engine.Sector{{Mover: 1, Opponent: 2, MoverHand: 2, OpponentHand: 1}, {Mover: 2, Opponent: 2, MoverHand: 1, OpponentHand: 1}}
	runs := func(seed uint64, part dataset.Part) []dataset.Row {
		return append(sample(t, d, 1000, dataset.SampleOptions{Seed: seed, Options: dataset.Options{Sectors: few, Part: part}}),
			sample(t, d, 300, dataset.SampleOptions{Seed: seed, Levels: quickLevels, Options: dataset.Options{Part: part}})...)
	}
	trained := map[[2]engine.Set]bool{}
	for _, row := range runs(1, dataset.Part{From: 30, To: 100}) {
		for y := range engine.Symmetry(engine.Symmetries) {
			white, black := y.Apply(row.Position.Men[engine.White]), y.Apply(row.Position.Men[engine.Black])
			trained[[2]engine.Set{white, black}], trained[[2]engine.Set{black, white}] = true, true
		}
	}
	shared := func(part dataset.Part) (count int) {
		for _, row := range runs(2, part) {
			if trained[row.Position.Men] {
				count++
			}
		}
		return count
	}
	if split, unsplit := shared(dataset.Part{To: 30}), shared(dataset.Part{}); split > 0 || unsplit < 100 {
		t.Errorf("%d rows for testing were trained on, and %d without a split", split, unsplit)
	}
}

// A change to these counts would let new training sets overlap old test sets.
func TestThePartsNeverChange(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	var counts [4]int
	for i := range counts {
		rows, err := collect(dataset.All(t.Context(), d, dataset.Options{
			Sectors: []engine.Sector{{Mover: 2, Opponent: 3, MoverHand: 1}}, Part: dataset.Part{From: 25 * i, To: 25*i + 25},
		}))
		if counts[i] = len(rows); err != nil {
			t.Fatal(err)
		}
	}
	if want := [4]int{6751, 6687, 6848, 6812}; counts != want {
		t.Errorf("the quarters have %v classes, want %v", counts, want)
	}
}

func TestGamesGiveTheirPositionsInOrder(t *testing.T) {
	for _, name := range []string{"standard", "lasker", "morabaraba+limit-10"} {
		rules := dbtest.Rules(t, name)
		d, games := dbtest.Open(t, rules, 3), 0
		var reachable map[engine.Position]bool // by one move from any position of the game so far
		for _, row := range sample(t, d, 300, dataset.SampleOptions{Levels: quickLevels}) {
			p := row.Position
			if p == engine.Start(3) {
				games, reachable = games+1, map[engine.Position]bool{p: true}
			}
			if v, err := d.Probe(p); err != nil || v != row.Value || !reachable[p] || rules.Status(p) != engine.InPlay {
				t.Fatalf("%s: %v, with %v, does not follow from its game (%v)", name, p, row.Value, err)
			}
			for _, m := range rules.Moves(p) {
				next := rules.Apply(p, m)
				next.Counter = 0
				reachable[next] = true
			}
		}
		if games < 3 {
			t.Errorf("%s: there were %d games", name, games)
		}
	}
}

func TestConcurrentSamplesDependOnTheSeedAlone(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	folder, pack := dbtest.OpenPath(t, dir), dbtest.OpenPath(t, dbtest.Packed(t, dir, db.Exact))
	for _, o := range []dataset.SampleOptions{{}, {ByPhase: true}, {Levels: quickLevels}, {Levels: quickLevels, ByPhase: true}} {
		o.Moves, o.Threads = true, 1
		want := sample(t, folder, 150, o)
		if o.Threads = 4; !reflect.DeepEqual(sample(t, folder, 200, o)[:150], want) {
			t.Errorf("%+v: the threads or the size change the sample", o)
		}
		if o.Levels == nil && !reflect.DeepEqual(sample(t, pack, 20, o), want[:20]) {
			t.Errorf("%+v: a pack gives another sample", o)
		}
		if o.Seed++; reflect.DeepEqual(sample(t, folder, 20, o), want[:20]) {
			t.Errorf("%+v: the seed does not change the sample", o)
		}
	}
}

func TestASampleThatCannotBeHadEndsWithItsCause(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	type options = dataset.SampleOptions
	rows := func(o options) iter.Seq2[dataset.Row, error] { return dataset.Sample(t.Context(), d, 9, o) }
	in := func(s engine.Sector) dataset.Options { return dataset.Options{Sectors: []engine.Sector{s}} }
	start, perfect := in(engine.Start(3).Sector()), []play.Level{play.Perfect}
	without := start
	if without.Part = (dataset.Part{To: 50}); without.Part.Has(engine.Start(3)) {
		without.Part = dataset.Part{From: 50, To: 100}
	}
	for i, test := range []struct {
		want  error
		words string
		rows  iter.Seq2[dataset.Row, error]
	}{
		{dataset.ErrScarce, "0 drawn positions", rows(options{Options: start, ByResult: true})},
		{dataset.ErrScarce, "one phase", rows(options{Options: start, ByPhase: true})},
		{dataset.ErrScarce, "weaker level", rows(options{Levels: perfect, ByResult: true})},
		{dataset.ErrScarce, "random positions gave only 0", rows(options{Options: without})},
		{dataset.ErrScarce, "games gave only 0", rows(options{Options: without, Levels: perfect})},
		{db.ErrClosed, "", dataset.Sample(t.Context(), nil, 1, options{})},
		{db.ErrClosed, "", dataset.All(t.Context(), nil, dataset.Options{})},
		{db.ErrNotSolved, "9-9-0-0", rows(options{Options: in(engine.Sector{Mover: 9, Opponent: 9})})},
		{db.ErrNotSolved, "w 9 9", rows(options{Levels: perfect, Start: engine.Start(9)})},
		{fs.ErrInvalid, "", rows(options{Options: in(engine.Sector{Mover: 99})})},
		{fs.ErrInvalid, "reaches", rows(options{Options: in(engine.Sector{Mover: 4, Opponent: 4}), Levels: perfect})},
		{fs.ErrInvalid, "", rows(options{Levels: perfect, Start: engine.Position{Turn: 7}})},
		{fs.ErrInvalid, "", rows(options{Levels: []play.Level{99}})},
		{fs.ErrInvalid, "part", rows(options{Options: dataset.Options{Part: dataset.Part{From: 5, To: 5}}})},
		{fs.ErrInvalid, "-1", dataset.Sample(t.Context(), d, -1, options{})},
		{context.Canceled, "", dataset.Sample(ended, d, 1, options{})},
		{context.Canceled, "", dataset.All(ended, d, dataset.Options{})},
	} {
		if found, err := collect(test.rows); !errors.Is(err, test.want) || !strings.Contains(err.Error(), test.words) || len(found) > 0 {
			t.Errorf("case %d gives %d rows and %v, want %v and %q", i, len(found), err, test.want, test.words)
		}
	}
}

// With one seed, the two parts once split the same games between them, so that most test rows followed from a training row.
func TestThePartsComeFromDifferentGames(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	rows := func(n int, part dataset.Part) []dataset.Row {
		return sample(t, d, n, dataset.SampleOptions{Levels: quickLevels[:1], Options: dataset.Options{Part: part, Sectors: []engine.Sector{{Mover: 3, Opponent: 3}}}})
	}
	children := map[engine.Position]bool{}
	for _, row := range rows(900, dataset.Part{From: 10, To: 100}) {
		for _, m := range d.Rules().Moves(row.Position) {
			next := d.Rules().Apply(row.Position, m)
			next.Counter = 0
			children[next] = true
		}
	}
	near := slices.DeleteFunc(rows(100, dataset.Part{To: 10}), func(row dataset.Row) bool { return !children[row.Position] })
	if len(near) > 10 {
		t.Errorf("%d of 100 test rows are one move from a training row", len(near))
	}
}

package search_test

import (
	"context"
	"errors"
	"io/fs"
	"iter"
	"math"
	"slices"
	"testing"

	"morris/db"
	"morris/db/search"
	"morris/engine"
	"morris/internal/dbtest"
)

var endgame = []engine.Sector{{Mover: 3, Opponent: 3}}

func collect(entries iter.Seq2[db.Entry, error]) (all []db.Entry, err error) {
	for e, err := range entries {
		if err != nil {
			return all, err
		}
		all = append(all, e)
	}
	return all, nil
}

func ok[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// anyImage reports whether some symmetric image of White's and Black's men passes a test.
func anyImage(p engine.Position, test func(white, black engine.Set) bool) bool {
	for y := range engine.Symmetry(engine.Symmetries) {
		if test(y.Apply(p.Men[engine.White]), y.Apply(p.Men[engine.Black])) {
			return true
		}
	}
	return false
}

func TestFindMatchesAPlainFilter(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	all := ok(collect(search.Find(t.Context(), d, search.Query{Sectors: endgame})))
	if len(all) != 169_626 {
		t.Fatalf("three men against three have %d classes", len(all))
	}
	for name, test := range map[string]struct {
		query search.Query
		wants func(db.Entry) bool
	}{
		"draws": {search.Query{Result: db.Draw}, func(e db.Entry) bool { return e.Value.Result == db.Draw }},
		"long":  {search.Query{Plies: &search.Range{Least: 24, Most: 25}}, func(e db.Entry) bool { return e.Value.Plies == 24 || e.Value.Plies == 25 }},
		"pattern": {search.Query{White: 0b11, Black: 0b100, Empty: 0b1000}, func(e db.Entry) bool {
			return anyImage(e.Position, func(white, black engine.Set) bool { return white&0b1111 == 0b11 && black&0b1111 == 0b100 })
		}},
		"only move": {search.Query{OnlyMove: true, Plies: &search.Range{Least: 23, Most: 99}}, func(e db.Entry) bool {
			return e.Value.Plies >= 23 && len(slices.DeleteFunc(ok(d.Moves(e.Position)), func(m db.Move) bool { return m.Value.Result != db.Win })) == 1
		}},
		"zugzwang": {search.Query{Zugzwang: true}, func(e db.Entry) bool {
			e.Position.Turn = e.Position.Turn.Other()
			return ok(d.Probe(e.Position)).Result.Opposite() > e.Value.Result
		}},
	} {
		test.query.Sectors = endgame
		got := ok(collect(search.Find(t.Context(), d, test.query)))
		want := slices.DeleteFunc(slices.Clone(all), func(e db.Entry) bool { return !test.wants(e) })
		if len(want) == 0 || !slices.EqualFunc(got, want, func(a, b db.Entry) bool {
			return a.Value == b.Value && anyImage(a.Position, func(white, black engine.Set) bool { return b.Position.Men == [2]engine.Set{white, black} })
		}) {
			t.Errorf("%s: %d positions are found, and %d others are wanted", name, len(got), len(want))
		}
	}
}

// The sectors differ in size by a factor of 100,000, so a count of sectors would say nothing of the time left.
func TestProgressCountsPositions(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	total, seen, reports := len(ok(collect(search.Find(t.Context(), d, search.Query{})))), 0, 0
	for range search.Find(t.Context(), d, search.Query{Progress: func(fraction float64, _ string) {
		if reports++; math.Abs(fraction-float64(seen)/float64(total)) > 0.001 {
			t.Fatalf("after %d of %d positions the fraction is %v", seen, total, fraction)
		}
	}}) {
		seen++
	}
	if reports < 10 {
		t.Errorf("there were %d reports", reports)
	}
}

func TestErrorsCanBeToldApart(t *testing.T) {
	ctx, d := t.Context(), dbtest.OpenPath(t, "../testdata/results.pack")
	ended, cancel := context.WithCancel(ctx)
	cancel()
	unsolved := []engine.Sector{{Mover: 9, Opponent: 9}}
	for i, test := range []struct {
		want    error
		entries iter.Seq2[db.Entry, error]
	}{
		{db.ErrClosed, search.Find(ctx, nil, search.Query{})},
		{db.ErrNotSolved, search.Find(ctx, d, search.Query{Sectors: unsolved})},
		{db.ErrNoDistances, search.Find(ctx, d, search.Query{Plies: &search.Range{Most: 9}})},
		{fs.ErrInvalid, search.Find(ctx, d, search.Query{Sectors: []engine.Sector{{Mover: 99, Opponent: 3}}})},
		{fs.ErrInvalid, search.Find(ctx, d, search.Query{White: 1, Empty: 1})},
		{fs.ErrInvalid, search.Find(ctx, d, search.Query{Result: 9})},
		{context.Canceled, search.Find(ended, d, search.Query{})},
	} {
		if found, err := collect(test.entries); !errors.Is(err, test.want) || len(found) > 0 {
			t.Errorf("case %d gives %d positions and %v, want %v", i, len(found), err, test.want)
		}
	}
}

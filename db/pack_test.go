package db_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/index"
	"morris/solver"
)

// as returns what a kind of database must say of a position whose exact value is v.
func as(kind db.Kind, p engine.Position, v db.Value) db.Value {
	if kind == db.Results || kind == db.Play && p.Hand != [2]uint8{} {
		return db.Value{Result: v.Result}
	}
	return v
}

// checkAgreement compares the values, the ranked moves and the counts with those of a folder.
func checkAgreement(t *testing.T, d, folder *db.DB, perSector int) {
	t.Helper()
	positions := somePositions(folder, perSector)
	for i, v := range ok(d.ProbeAll(positions)) {
		p, want := positions[i], map[engine.Move]db.Value{}
		for _, m := range ok(folder.Moves(p)) {
			want[m.Move] = as(d.Kind(), p, m.Value)
		}
		moves := ok(d.Moves(p))
		if exact := ok(folder.Probe(p)); v != as(d.Kind(), p, exact) || len(moves) != len(want) || len(moves) > 0 && moves[0].Value != v ||
			slices.ContainsFunc(moves, func(m db.Move) bool { return m.Value != want[m.Move] }) {
			t.Fatalf("%v, %v: %v is %v with the moves %v, want %v with %v", d.Rules(), d.Kind(), p, v, moves, exact, want)
		}
	}
	if got, want := ok(d.Sectors()), ok(folder.Sectors()); !slices.Equal(got, want) {
		t.Fatalf("the sectors are %v, want %v", got, want)
	}
	for _, s := range ok(folder.Sectors()) {
		if got, want := ok(d.Stats(s)), ok(folder.Stats(s)); !slices.Equal(got.Counts, want.Counts) {
			t.Errorf("sector %v has the counts %v, want %v", s, got.Counts, want.Counts)
		}
	}
}

// The files in testdata pin version 1 of the format: every later release must read them.
func TestPacksOfVersion1(t *testing.T) {
	folder := dbtest.Open(t, engine.Rules{}, 4)
	for _, kind := range kinds {
		d := dbtest.OpenPath(t, fixture(kind))
		if d.Kind() != kind || d.Rules() != folder.Rules() || d.Start() != engine.Start(4) {
			t.Errorf("%s is of the kind %v, for %v from %v", fixture(kind), d.Kind(), d.Rules(), d.Start())
		}
		checkAgreement(t, d, folder, 30)
		// With parallel probes a search goes another way, above all where it misses in the cache.
		data := ok(os.ReadFile(fixture(kind)))
		checkAgreement(t, ok(db.OpenReader(bytes.NewReader(data), int64(len(data)), &db.Options{Parallel: 64, CacheBytes: 1 << 20})), folder, 3)
	}
}

func TestPacksUnderEveryRuleSet(t *testing.T) {
	for _, test := range []struct {
		rules       string
		asked, kind db.Kind
	}{
		{"wmd", db.Results, db.Results},
		{"no-flying", db.Exact, db.Exact},
		{"no-flying+limit-9", db.Results, db.Exact},
		{"limit-4", db.Play, db.Exact},
		{"morabaraba", db.Play, db.Play},
		{"lasker+no-flying+limit-3", db.Compact, db.Exact},
	} {
		dir := dbtest.Solved(t, ok(engine.ParseRules(test.rules)), 4)
		d := dbtest.OpenPath(t, dbtest.Packed(t, dir, test.asked))
		if d.Kind() != test.kind {
			t.Errorf("%s: the kind is %v, want %v", test.rules, d.Kind(), test.kind)
		}
		checkAgreement(t, d, dbtest.OpenPath(t, dir), 30)
	}
}

func TestAFolderWithDroppedSectorsAndItsPack(t *testing.T) {
	dir, rules := t.TempDir(), engine.Rules{NoFlying: true}
	if err := solver.Solve(t.Context(), dir, solver.Options{Rules: rules, Targets: []engine.Sector{engine.Start(4).Sector()}, Drop: true}); err != nil {
		t.Fatal(err)
	}
	whole, dropped := dbtest.Open(t, rules, 4), dbtest.OpenPath(t, dir)
	if !ok(dropped.Derived(engine.Sector{Mover: 3, Opponent: 4, MoverHand: 1})) {
		t.Fatal("nothing was dropped")
	}
	checkAgreement(t, dropped, whole, 40)
	checkAgreement(t, dbtest.OpenPath(t, dbtest.Packed(t, dir, db.Exact)), whole, 40)
}

func TestScanGivesTheSameInAPack(t *testing.T) {
	folder := dbtest.Open(t, engine.Rules{}, 4)
	first := func(d *db.DB, kind db.Kind, s engine.Sector) (entries []db.Entry) {
		err := d.Scan(s, func(e db.Entry) bool {
			entries = append(entries, db.Entry{Position: e.Position, Value: as(kind, e.Position, e.Value)})
			return len(entries) < 800
		})
		return ok(entries, err)
	}
	for _, kind := range kinds {
		d := dbtest.OpenPath(t, fixture(kind))
		for _, s := range ok(d.Sectors()) {
			if !slices.Equal(first(d, db.Exact, s), first(folder, kind, s)) {
				t.Errorf("%v: sector %v differs", kind, s)
			}
		}
	}
}

// playOut plays the first move of one database against the best defence of an exact one, and returns the plies.
func playOut(t testing.TB, winner, defender *db.DB, p engine.Position) int {
	t.Helper()
	rules, start, seen := winner.Rules(), p, map[engine.Position]bool{}
	for rules.Status(p) == engine.InPlay && !seen[p] {
		side := defender
		if p.Turn == start.Turn {
			side = winner
		}
		seen[p] = true
		p = rules.Apply(p, ok(side.Moves(p))[0].Move)
	}
	if !rules.Status(p).Lost() || p.Turn == start.Turn {
		t.Fatalf("play from %v ends or repeats at %v", start, p)
	}
	return len(seen)
}

func TestAPlayPackWinsAndAResultsPackSaysThatItCannot(t *testing.T) {
	exact, play, results := dbtest.OpenPath(t, fixture(db.Exact)), dbtest.OpenPath(t, fixture(db.Play)), dbtest.OpenPath(t, fixture(db.Results))
	random, played := rand.New(rand.NewPCG(4, 4)), map[bool]int{}
	for _, s := range ok(exact.Sectors()) {
		for range 100 {
			p := index.RandomPosition(random, s)
			v := ok(exact.Probe(p))
			if v.Result != db.Win {
				continue
			}
			played[s.Placing()]++
			if plies, line := playOut(t, play, exact, p), ok(play.Line(p)); len(line)%2 != 1 || !s.Placing() && (plies != v.Plies || len(line) != v.Plies) {
				t.Errorf("%v is a %v, takes %d plies, and has the line %v", p, v, plies, line)
			}
			if _, err := results.Line(p); !errors.Is(err, db.ErrNoDistances) {
				t.Errorf("%v: a line from results alone gives %v", p, err)
			}
		}
	}
	if min(played[false], played[true]) < 50 {
		t.Errorf("too few games were played: %v", played)
	}
}

func TestAPackOnAWebServer(t *testing.T) {
	server := httptest.NewServer(http.FileServer(http.Dir("testdata")))
	defer server.Close()
	checkAgreement(t, dbtest.OpenPath(t, server.URL+"/play.pack"), dbtest.OpenPath(t, fixture(db.Exact)), 10)

	d := ok(db.Open(server.URL+"/exact.pack", &db.Options{Client: server.Client(), CacheBytes: 1}))
	server.Close()
	if moves, err := d.Moves(d.Rules().Apply(engine.Start(4), engine.Move{From: engine.NoPoint})); err == nil || errors.Is(err, db.ErrCorrupt) {
		t.Errorf("with the server gone the moves are %v (%v)", moves, err)
	}
}

// reseal makes the checksums in a pack's header fit its bytes.
func reseal(pack []byte) []byte {
	const headerSize, entrySize = 72, 28
	if len(pack) >= headerSize {
		castagnoli, contents := crc32.MakeTable(crc32.Castagnoli), pack[headerSize:]
		contents = contents[:min(len(contents), entrySize*int(binary.LittleEndian.Uint16(pack[12:])))]
		binary.LittleEndian.PutUint32(pack[64:], crc32.Checksum(contents, castagnoli))
		binary.LittleEndian.PutUint32(pack[68:], crc32.Checksum(pack[:68], castagnoli))
	}
	return pack
}

func TestANewerPackIsToldFromADamagedOne(t *testing.T) {
	pack := ok(os.ReadFile(fixture(db.Results)))
	pack[8] = 3
	if _, err := db.OpenReader(bytes.NewReader(reseal(pack)), int64(len(pack)), nil); !errors.Is(err, db.ErrNewerFormat) {
		t.Errorf("the error is %v", err)
	}
}

func FuzzAPackWithAWrongStart(f *testing.F) {
	sound, random := ok(os.ReadFile(fixture(db.Results))), rand.New(rand.NewPCG(5, 5))
	positions := somePositions(dbtest.OpenPath(f, fixture(db.Results)), 1)
	for range 150 {
		f.Add(uint16(random.IntN(72+28*18)), []byte{byte(random.IntN(4))})
	}
	f.Fuzz(func(t *testing.T, at uint16, patch []byte) {
		pack := bytes.Clone(sound)
		copy(pack[int(at)%len(pack):], patch)
		d, err := db.OpenReader(bytes.NewReader(reseal(pack)), int64(len(pack)), &db.Options{CacheBytes: 1 << 20})
		if err == nil {
			_, err = survey(d, positions)
		}
		if err != nil && !errors.Is(err, db.ErrCorrupt) && !errors.Is(err, db.ErrNewerFormat) && !errors.Is(err, db.ErrNotSolved) {
			t.Errorf("the error is %v", err)
		}
	})
}

package db_test

import (
	"errors"
	"io/fs"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

func TestSieveAgreesWithTheValues(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{NoFlying: true}, 3)
	limited := dbtest.Solved(t, engine.Rules{NoFlying: true, DrawLimit: 4}, 3)
	for _, path := range []string{dir, limited, dbtest.Packed(t, dir, db.Results)} {
		d := dbtest.OpenPath(t, path)
		for _, s := range []engine.Sector{{Mover: 3, Opponent: 3}, {Mover: 2, Opponent: 3, MoverHand: 1}} {
			for _, result := range []db.Result{db.Win, db.Draw, db.Loss} {
				sieve, err := d.Sieve(s, result)
				if err != nil {
					t.Fatal(err)
				}
				n := 0
				err = d.Scan(s, func(e db.Entry) bool {
					if n++; n%7 != 0 {
						return true
					}
					p := engine.Symmetry(n % engine.Symmetries).Position(e.Position)
					has, err := sieve.Has(p.Men[p.Turn], p.Men[p.Turn.Other()])
					if err != nil || has != (e.Value.Result == result) {
						t.Fatalf("%v is a %v, but the sieve for a %v says %v (%v)", p, e.Value, result, has, err)
					}
					return true
				})
				if err != nil || n == 0 {
					t.Fatalf("%v has %d classes (%v)", s, n, err)
				}
			}
		}
	}
}

func TestSieveRefusesWhatItCannotAnswer(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{NoFlying: true}, 3)
	if _, err := d.Sieve(engine.Sector{Mover: 4, Opponent: 4}, db.Win); !errors.Is(err, db.ErrNotSolved) {
		t.Errorf("a sector that is not solved: %v", err)
	}
	sieve, err := d.Sieve(engine.Sector{Mover: 3, Opponent: 3}, db.Win)
	if err != nil {
		t.Fatal(err)
	}
	for _, men := range [][2]engine.Set{{0x07, 0x30}, {0x07, 0x1c}, {0x07, 7 << 22}} {
		if _, err := sieve.Has(men[0], men[1]); !errors.Is(err, fs.ErrInvalid) {
			t.Errorf("the men %x: %v", men, err)
		}
	}
	d.Close()
	if _, err := sieve.Has(0x07, 0x38); !errors.Is(err, db.ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
}

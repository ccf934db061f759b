package main

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/index"
	"morris/internal/storage/sectorfile"
)

// questions is a seeded list of positions from every sector of a database, with their true values.
type questions map[engine.Position]db.Value

func questionsFor(t *testing.T, dir string) questions {
	d, rng, asked := dbtest.OpenPath(t, dir), rand.New(rand.NewPCG(1, 1)), questions{}
	sectors, err := d.Sectors()
	for i := 0; err == nil && i < 20*len(sectors); i++ {
		p := index.RandomPosition(rng, sectors[i%len(sectors)])
		asked[p], err = d.Probe(p)
	}
	if err != nil || len(asked) == 0 {
		t.Fatalf("%d questions: %v", len(asked), err)
	}
	return asked
}

// ask fails the test on a wrong answer, and returns the errors.
func (q questions) ask(t *testing.T, dir string) (errs []error) {
	d, err := db.Open(dir, nil)
	if err != nil {
		return []error{err}
	}
	defer d.Close()
	for p, want := range q {
		if got, err := d.Probe(p); err != nil {
			errs = append(errs, err)
		} else if got != want && got.Result != db.Unknown {
			t.Fatalf("%v: %v, want %v", p, got, want)
		}
	}
	return errs
}

func mustRun(t *testing.T, args ...string) outcome {
	t.Helper()
	got := morris(t, "", args...)
	if got.status != 0 {
		t.Fatalf("%v: %+v", args, got)
	}
	return got
}

func mustRead(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func mustWrite(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestDamagedFiles(t *testing.T) {
	dir, foreign := dbtest.Solved(t, engine.Rules{}, 3), dbtest.Solved(t, engine.Rules{SafeMills: true}, 3)
	want, asked, rng := dbtest.Contents(t, dir), questionsFor(t, dir), rand.New(rand.NewPCG(2, 2))
	names := slices.Sorted(maps.Keys(want))
	for round := range 1000 {
		pick := rng.IntN(len(names))
		name, path := names[pick], filepath.Join(dir, names[pick])
		whole := mustRead(t, path)
		data := slices.Clone(whole)
		switch kind := round % 10; {
		case kind < 4:
			data[rng.IntN(len(data))] ^= 1 << rng.IntN(8)
		case kind < 6: // in the header, or near the end
			at := rng.IntN(min(64, len(data)))
			data[[]int{at, len(data) - 1 - at}[kind%2]] ^= 1 << rng.IntN(8)
		case kind == 6:
			data = data[:rng.IntN(len(data))]
		case kind == 7:
			data = append(data, byte(round))
		case kind == 8 || name == sectorfile.LabelName:
			data = mustRead(t, filepath.Join(dir, names[(pick+1)%len(names)]))
		default:
			data = mustRead(t, filepath.Join(foreign, name))
		}
		mustWrite(t, path, data)

		for _, err := range asked.ask(t, dir) {
			if !strings.Contains(err.Error(), name) {
				t.Fatalf("round %d: the error does not name %s: %v", round, name, err)
			}
		}
		if got := morris(t, "", "verify", "--db", dir, "--checksums"); got.status == 0 || !strings.Contains(got.stdout+got.stderr, name) {
			t.Fatalf("round %d: verify misses the damage to %s: %+v", round, name, got)
		}
		if round%11 != 0 {
			mustWrite(t, path, whole)
			continue
		}
		if _, err := sectorfile.NewFile(name, bytes.NewReader(data), int64(len(data))); err == nil && name != sectorfile.LabelName && round%10 >= 8 {
			// A sound file is never replaced, though it belongs elsewhere.
			wantOutput(t, morris(t, "", "solve", "--db", dir, "--men", "3"), 1, name, "move the file away")
			if !bytes.Equal(mustRead(t, path), data) || os.Remove(path) != nil {
				t.Fatalf("round %d: solve replaced the sound file %s", round, name)
			}
		}
		if mustRun(t, "solve", "--db", dir, "--men", "3"); !maps.Equal(dbtest.Contents(t, dir), want) {
			t.Fatalf("round %d: solve did not rebuild %s", round, name)
		}
	}
}

func TestAnotherRuleSetsLabelCostsNoFile(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	sound, label := dbtest.Contents(t, dir), filepath.Join(dir, sectorfile.LabelName)
	mustWrite(t, label, sectorfile.Label(engine.Rules{SafeMills: true}))
	wantOutput(t, morris(t, "", "solve", "--db", dir, "--men", "3"), 1, "delete "+sectorfile.LabelName)
	if err := os.Remove(label); err != nil {
		t.Fatal(err)
	}
	if mustRun(t, "solve", "--db", dir, "--men", "3"); !maps.Equal(dbtest.Contents(t, dir), sound) {
		t.Error("the folder has changed")
	}
}

func TestAMissingSuccessorIsAnError(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	path := sectorfile.Path(dir, engine.Start(3).Sector().After(0))
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	if got := morris(t, "", "query", "--db", dir, "--men", "3"); got.status == 0 || !strings.Contains(got.stderr, path) {
		t.Errorf("%+v", got)
	}
}

func TestSolveLeavesOtherFilesAlone(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"notes.part", "yarn.lock", "3-3.sector.part", "3-3-0-0.sector.part", "9-9-0-0.sector.lock"} {
		mustWrite(t, filepath.Join(dir, name), []byte("text"))
	}
	mustRun(t, "solve", "--db", dir, "--endgames", "3")
	if got := fmt.Sprint(slices.Sorted(maps.Keys(dbtest.Contents(t, dir)))); got != "[3-3-0-0.sector 3-3.sector.part morris-rules.txt notes.part yarn.lock]" {
		t.Errorf("the folder holds %s", got)
	}
}

package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/db/dataset"
	"morris/engine"
	"morris/internal/dbtest"
)

func TestExport(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	d := dbtest.OpenPath(t, dir)
	export := func(args ...string) outcome {
		return morris(t, "", append([]string{"export", "--db", dir}, args...)...)
	}

	sample := export("--sample", "1500", "--seed", "7", "--best-moves")
	rows, err := csv.NewReader(strings.NewReader(sample.stdout)).ReadAll()
	if err != nil || len(rows) != 1501 || strings.Join(rows[0], " ") != "board side white_hand black_hand result plies distance best_moves" {
		t.Fatalf("%d rows (%v): %.200s%s", len(rows), err, sample.stdout, sample.stderr)
	}
	for _, row := range rows[1:] {
		p, err := d.Rules().ParsePosition(strings.Join(row[:4], " "))
		if err != nil {
			t.Fatal(err)
		}
		moves, _ := d.Moves(p)
		got := row[4] + " in " + row[5]
		for _, m := range moves {
			if best := moves[0].Value; strings.TrimSuffix(got, " in ") != best.String() || slices.Contains(strings.Fields(row[7]), m.Move.String()) != (m.Value == best) {
				t.Fatalf("the row is %v, and the moves are %v", row, moves)
			}
		}
	}
	if export("--sample", "1500", "--seed", "7", "--best-moves") != sample || export("--sample", "5") == export("--sample", "5", "--seed", "2") {
		t.Error("the seed does not decide the sample")
	}

	// A first man has four places that differ: a corner or a side, on the middle ring or another.
	if got := export("--sector", "0-1-3-2", "--format", "jsonl"); strings.Count(got.stdout, `,"distance":"end"}`+"\n") != 4 {
		t.Errorf("a sector as JSON Lines: %+v", got)
	}
	results := dbtest.Packed(t, dir, db.Results)
	if got := morris(t, "", "export", "--db", results, "--sector", "3-3", "--sample", "20"); !strings.Contains(got.stdout, ",win,,\n") || strings.Contains(got.stdout, "end") {
		t.Errorf("from results alone: %+v", got)
	}
	for _, args := range [][]string{{}, {"--sample", "0"}, {"--sample", "1", "--format", "xml"}, {"--sector", "3-3", "--seed", "1"}, {"--sector", "3-3", "--sector", "9-9"}} {
		if got := export(args...); got.status == 0 || got.stdout != "" {
			t.Errorf("%v: %+v", args, got)
		}
	}
}

func TestExportListsMovesAlikeInBothFormats(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	d := dbtest.OpenPath(t, dir)
	export := func(args ...string) string {
		line := "export --sample 300 --games beginner,perfect --balance phase --part train --best-moves --good-moves --move-values --db"
		return mustRun(t, slices.Concat(strings.Fields(line), []string{dir}, args)...).stdout
	}
	table, lines := export("--threads", "1"), strings.Split(export("--format", "jsonl", "--threads", "4"), "\n")
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	if err != nil || len(rows) != 301 || strings.Join(rows[0][7:], " ") != "best_moves good_moves move_values" {
		t.Fatalf("%d rows (%v): %.200s", len(rows), err, table)
	}
	slower := 0
	for i, row := range rows[1:] {
		var fields entryFields
		if err := json.Unmarshal([]byte(lines[i]), &fields); err != nil || string(fields.appendCSV(nil)) != strings.Join(row, ",")+"\n" {
			t.Fatalf("the row %v is %s in JSON (%v)", row, lines[i], err)
		}
		p, _ := d.Rules().ParsePosition(fields.Position)
		moves, _ := d.Moves(p)
		slices.SortFunc(moves, func(a, b db.Move) int { return strings.Compare(a.Move.String(), b.Move.String()) })
		var good, values []string
		for _, m := range moves {
			if m.Value.Result.String() == row[4] {
				good = append(good, m.Move.String())
			}
		}
		var hidden []string
		moves = slices.DeleteFunc(moves, func(m db.Move) bool {
			forTesting := dataset.Part{To: 10}.Has(d.Rules().Apply(p, m.Move))
			if forTesting {
				hidden = append(hidden, m.Move.String()+":unknown")
			}
			return forTesting
		})
		slices.SortStableFunc(moves, func(a, b db.Move) int { return b.Value.Compare(a.Value) })
		for _, m := range moves {
			values = append(values, fmt.Sprint(m.Move, ":", strings.ReplaceAll(m.Value.String(), " in ", ":")))
		}
		values = append(values, hidden...)
		if row[8] != strings.Join(good, " ") || row[9] != strings.Join(values, " ") {
			t.Fatalf("the row is %v, and the moves are %v", row, moves)
		}
		if row[7] != row[8] {
			slower++
		}
	}
	if slower == 0 {
		t.Error("no row tells the good moves from the best")
	}
}

func TestExportSplitsASector(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	export := func(args ...string) []string {
		return positionsIn(mustRun(t, append([]string{"export", "--db", dir, "--sector", "2-2-1-1"}, args...)...).stdout)
	}
	all, train, test := export(), export("--part", "train", "--test-percent", "25"), export("--part", "TEST", "--test-percent", "25")
	if both := slices.Concat(train, test); !slices.Equal(slices.Sorted(slices.Values(both)), slices.Sorted(slices.Values(all))) ||
		len(test) < len(all)/5 || len(test) > len(all)*3/10 {
		t.Errorf("%d positions are split into %d and %d", len(all), len(train), len(test))
	}
}

func TestExportRefusesWhatCannotBeDone(t *testing.T) {
	dir, out := dbtest.Solved(t, engine.Rules{}, 3), filepath.Join(t.TempDir(), "out")
	for _, test := range []struct {
		line   string
		status int
		want   string
	}{
		{"--sector 3-3 --balance result", exitUsage, "--balance needs --sample"},
		{"--sample 9 --balance colour", exitUsage, "choose result or phase"},
		{"--sample 9 --games=", exitUsage, "unknown level"},
		{"--sample 9 --games club,grandmaster", exitUsage, "grandmaster"},
		{"--sample 9 --men 3", exitUsage, "--men needs --games"},
		{"--sample 9 --part dev", exitUsage, "train or test"},
		{"--sample 9 --part test --test-percent 0", exitUsage, "from 1 to 99"},
		{"--sample 9 --out OUT", exitUsage, "standard output"},
		{"--sample 9 --games all --men 4", exitFailure, "not solved"},
		{"--sample 9 --games perfect --balance result", exitFailure, "weaker level"},
		{"--format malom", exitUsage, "--out"},
		{"--format malom --out OUT --sample 9", exitUsage, "--sample needs"},
		{"--format malom --out OUT --sector 0-0-3-3", exitUsage, "no place for sector 0-0-3-3"},
		{"--format malom --out OUT --sector 9-9", exitFailure, "not solved"},
	} {
		args := append([]string{"export", "--db", dir}, strings.Fields(test.line)...)
		if i := slices.Index(args, "OUT"); i >= 0 {
			args[i] = out
		}
		got := morris(t, "", args...)
		wantOutput(t, got, test.status, test.want)
		if _, err := os.Stat(out); err == nil || got.stdout != "" {
			t.Errorf("%s has written something", test.line)
		}
	}
}

func TestExportToMalomSaysWhatItDid(t *testing.T) {
	args := []string{"export", "--db", dbtest.Solved(t, engine.Rules{}, 3), "--format", "Malom", "--out", t.TempDir()}
	wantOutput(t, morris(t, "", append(args, "--sector", "3-3")...), 0, "format: 1, in 630.4 kB", "lacks: 497", "apart from Malom's own")
	wantOutput(t, morris(t, "", args...), 0, "format: 5,", "already: 1", "9 men a side: 1")
}

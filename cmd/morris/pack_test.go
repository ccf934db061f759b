package main

import (
	"encoding/csv"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

func TestCommandsReadAPackLikeAFolder(t *testing.T) {
	const gasser = ".WW....B.B....B........W b 0 0"
	dir, out := dbtest.Solved(t, engine.Rules{}, 3), t.TempDir()
	exact, results := filepath.Join(out, "exact.pack"), filepath.Join(out, "results.pack")
	server := httptest.NewServer(http.FileServer(http.Dir(out)))
	defer server.Close()
	for _, step := range []struct {
		status int
		want   string
		args   []string
	}{
		{0, "kind exact: 7 sectors", []string{"pack", "--db", dir, "--out", exact}},
		{0, "kind play", []string{"pack", "--db", dir, "--kind", "Play", "--out", results}},
		{exitFailure, "--force", []string{"pack", "--db", dir, "--kind", "results", "--out", results}},
		{0, "kind results", []string{"pack", "--db", dir, "--kind", "results", "--out", results, "--force"}},
		{exitUsage, "--out", []string{"pack", "--db", dir}},
		{exitUsage, "no plain file", []string{"pack", "--db", dir, "--out", out, "--force"}},
		{exitUsage, "choose exact", []string{"pack", "--db", dir, "--kind", "wdl", "--out", exact}},
		{exitFailure, "needs the folder", []string{"pack", "--db", exact, "--out", exact, "--force"}},
		{exitFailure, "not wmd", []string{"pack", "--db", dir, "--rules", "wmd", "--out", exact, "--force"}},

		{0, "stored cells", []string{"verify", "--db", results, "--against", dir}},
		{0, "500 random positions", []string{"verify", "--db", results, "--against", exact, "--sample", "500"}},
		{exitUsage, "--sample compares", []string{"verify", "--db", results, "--against", exact}},
		{exitFailure, "differ", []string{"verify", "--db", exact, "--against", dbtest.Solved(t, engine.Rules{NoFlying: true}, 3)}},
		{0, "checksums are right", []string{"verify", "--db", exact, "--checksums"}},
		{0, "Only the results", []string{"verify", "--db", results, "--sample", "100"}},

		{0, `"result":"loss","moves"`, []string{"query", "--db", results, "--json", gasser}},
		{exitFailure, "results alone", []string{"query", "--db", results, "--line", gasser}},
		{exitFailure, "no distances", []string{"find", "--db", results, "--plies", "26"}},
		{0, "morris solve --position", []string{"query", "--db", results, "--men", "9", "--moves", "d6"}},
		{exitUsage, "names a pack", []string{"solve", "--db", server.URL + "/exact.pack", "--men", "3"}},
		{0, "of the kind results", []string{"stats", "--db", results}},
		{exitFailure, "404", []string{"query", "--db", server.URL + "/none.pack", gasser}},
	} {
		if got := morris(t, "", step.args...); got.status != step.status || !strings.Contains(got.stdout+got.stderr, step.want) {
			t.Errorf("%v: %+v, want status %d and %q", step.args, got, step.status, step.want)
		}
	}
	for _, args := range [][]string{{"query", "--line", gasser}, {"stats", "--tsv"}, {"export", "--sample", "50", "--best-moves"}} {
		want := morris(t, "", append(args, "--db", dir)...)
		for _, path := range []string{exact, server.URL + "/exact.pack"} {
			if got := morris(t, "", append(args, "--db", path)...); got != want || got.status != 0 {
				t.Errorf("%v on %s: %+v, want %+v", args, path, got, want)
			}
		}
	}
	if left, err := os.ReadDir(out); err != nil || len(left) != 2 {
		t.Errorf("the folder holds %v (%v)", left, err)
	}
}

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

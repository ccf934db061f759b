package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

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
		{exitFailure, "needs the folder", []string{"pack", "--db", exact, "--out", results, "--force"}},
		{exitFailure, "not wmd", []string{"pack", "--db", dir, "--rules", "wmd", "--out", exact, "--force"}},

		{0, "stored cells", []string{"verify", "--db", results, "--against", dir}},
		{0, "500 random positions", []string{"verify", "--db", results, "--against", exact, "--sample", "500"}},
		{exitUsage, "--sample compares", []string{"verify", "--db", results, "--against", exact}},
		{exitFailure, "differ", []string{"verify", "--db", exact, "--against", dbtest.Solved(t, engine.Rules{NoFlying: true}, 3)}},
		{0, "checksums are right", []string{"verify", "--db", exact, "--checksums"}},
		{0, "Only the results", []string{"verify", "--db", results, "--sample", "100"}},

		{0, `"result":"loss","moves"`, []string{"query", "--db", results, "--json", gasser}},
		{exitFailure, "lacks the distances", []string{"query", "--db", results, "--line", gasser}},
		{exitFailure, "lacks the distances", []string{"find", "--db", results, "--plies", "26"}},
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

func TestCommandsSayWhatACompactPackCounts(t *testing.T) {
	const lost = ".WW....B.B....B........W b 0 0" // in 26 plies, to the end as to a capture
	dir, pack := dbtest.Solved(t, engine.Rules{}, 4), filepath.Join(t.TempDir(), "a.pack")
	wantOutput(t, morris(t, "", "pack", "--db", dir, "--kind", "compact", "--out", pack), 0, "kind compact")
	for _, step := range []struct {
		status      int
		want, input string
		args        []string
	}{
		{0, "with the next capture or the end in 26 plies", "", []string{"query", lost}},
		{0, `"distance":"capture"`, "", []string{"query", "--json", lost}},
		{0, "One way to the end", "", []string{"query", "--line", lost}},
		{0, "next capture", "", []string{"query", "--svg", "--values", lost}},
		{0, "count to the next capture", lost + "\n", []string{"query", "--values", "-"}},
		{0, "count to the next capture", "", []string{"openings", "--men", "4", "--plies", "1"}},
		{0, "capture", "", []string{"find", "--sector", "3-4", "--result", "win", "--plies", "1", "--limit", "1"}}, // the counts have no such win
		{0, ",capture", "", []string{"export", "--sector", "3-3", "--sample", "20", "--format", "csv"}},
		{0, "capture or end in 26", "position fen " + lost + "\ngo\n", []string{"uci"}},
		{0, "distances to the end", "", []string{"stats"}},
		{0, "Nothing is wrong", "", []string{"verify", "--sample", "2000"}},
		{0, "stored cells", "", []string{"verify", "--against", dir}},
		{exitFailure, "distances to the end", "", []string{"prove", lost, "--out", pack + ".proof"}},
		{exitFailure, "distances to the end", "", []string{"export", "--format", "malom", "--sector", "3-3", "--out", pack + ".malom"}},
	} {
		if got := morris(t, step.input, append(step.args, "--db", pack)...); got.status != step.status || !strings.Contains(got.stdout+got.stderr, step.want) {
			t.Errorf("%v: %+v, want status %d and %q", step.args, got, step.status, step.want)
		}
	}
	lasker := dbtest.Solved(t, engine.Rules{Lasker: true}, 3)
	wantOutput(t, morris(t, "", "pack", "--db", lasker, "--kind", "compact", "--out", pack, "--force"), 0, "In Lasker Morris", "kind exact")
}

package main

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"

	"morris/engine"
	"morris/internal/dbtest"
)

func TestCompareCommand(t *testing.T) {
	a, b := fourMenPack, dbtest.Solved(t, dbtest.Rules(t, "standard+no-flying"), 3)
	three := dbtest.Solved(t, engine.Rules{}, 3)
	type change struct {
		From, To string
		Classes  int
	}
	var report struct {
		From, To string
		Changed  int
		Sectors  []struct {
			Sector  string
			Changes []change
		}
		Earliest struct {
			Plies     int
			Positions []struct {
				Position string
				Line     []string
				From, To struct{ Result string }
			}
		}
	}
	if err := json.Unmarshal([]byte(mustRun(t, "compare", "--json", "--top", "1", three, b).stdout), &report); err != nil {
		t.Fatal(err)
	}
	want, changed := "mover\topponent\tmover_hand\topponent_hand\tfrom\tto\tclasses\n", 0
	for _, s := range report.Sectors {
		for _, c := range s.Changes {
			want, changed = want+fmt.Sprintf("%s\t%s\t%s\t%d\n", strings.ReplaceAll(s.Sector, "-", "\t"), c.From, c.To, c.Classes), changed+c.Classes
		}
	}
	if got := mustRun(t, "compare", "--tsv", three, b).stdout; got != want || changed != report.Changed || changed == 0 || report.To != "standard+no-flying" {
		t.Errorf("the TSV is\n%s\nand the JSON has %d changes:\n%s", got, report.Changed, want)
	}
	if len(report.Earliest.Positions) != 1 {
		t.Fatalf("the earliest are %+v", report.Earliest)
	}
	first := report.Earliest.Positions[0]
	for dir, result := range map[string]string{three: first.From.Result, b: first.To.Result} {
		if got := queryJSON(t, dir, "--men", "3", "--moves", strings.Join(first.Line, " ")); got.Position != first.Position || got.Result != result {
			t.Errorf("%+v is %+v", first, got)
		}
	}
	wantText(t, mustRun(t, "compare", three, b).stdout, "win to draw: ", humanize.Comma(int64(changed)), "with 3 men a side, the result first differs after", first.Position)
	wantText(t, mustRun(t, "compare", "--sector", "3-3", a, three).stdout, "0 of 169,626 classes in 1 sector")
	if plot := mustRun(t, "compare", "--svg", "--men", "3", three, b).stdout; xml.Unmarshal([]byte(plot), new(any)) != nil || !strings.Contains(plot, "sector-3-3-0-0") {
		t.Errorf("the plot is %.300s", plot)
	}
	wantOutput(t, morris(t, "", "compare", three), exitUsage, "two databases")
	wantOutput(t, morris(t, "", "compare", "--men", "4", a, b), exitFailure, "not solved")
	wantOutput(t, morris(t, "", "compare", three, dbtest.Solved(t, dbtest.Rules(t, "morabaraba"), 3)), exitFailure, "different boards")
	t.Setenv("MORRIS_HOME", t.TempDir())
	wantOutput(t, morris(t, "", "compare", three, "wmd-2009"), exitFailure, filepath.FromSlash("/standard+double-capture"))
}

func TestStatsOfOneGame(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	mustRun(t, "solve", "--db", dir, "--hands", "4,3")
	three := mustRun(t, "stats", "--db", dbtest.Solved(t, engine.Rules{}, 3), "--tsv").stdout
	if mustRun(t, "stats", "--db", dir, "--men", "3", "--tsv").stdout != three || mustRun(t, "stats", "--db", dir, "--tsv").stdout == three {
		t.Error("--men does not pick out the game")
	}
	wantText(t, mustRun(t, "stats", "--db", dir, "--hands", "4,3").stdout, "0-0-4-3", "4 men for White and 3 for Black")
	wantOutput(t, morris(t, "", "stats", "--db", dir, "--men", "4"), exitFailure, "not solved")
	var got struct {
		Classes     map[string]int
		Shares      map[string]float64
		LongestLoss struct{ Plies int } `json:"longest_loss"`
		Sectors     []struct{ Sector string }
	}
	if err := json.Unmarshal([]byte(mustRun(t, "stats", "--db", dir, "--sector", "3-3", "--sector", "3-3-0-0", "--json").stdout), &got); err != nil {
		t.Fatal(err)
	}
	if fmt.Sprint(got.Classes, got.LongestLoss, got.Sectors) != "map[draw:269 loss:28736 win:140621] {26} [{3-3-0-0}]" || got.Shares["draw"] != 269./169626 {
		t.Errorf("got %+v", got)
	}
}

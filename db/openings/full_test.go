//go:build full

package openings

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/internal/dbtest"
)

// Play can reach every position with up to four men on the board, so each level of the tree is a whole sector.
func TestTheFirstFourPliesAreWholeSectors(t *testing.T) {
	d := dbtest.OpenPath(t, os.Getenv("MORRIS_DB"))
	var levels [5][]*Line
	for l := range walk(t, d, "", Options{Plies: 4}).Lines() {
		levels[l.Plies] = append(levels[l.Plies], l)
	}
	for plies, level := range levels {
		stats, err := d.Stats(level[0].Position.Sector())
		if err != nil || len(level) != [...]int{1, 4, 46, 428, 4200}[plies] {
			t.Fatalf("%d lines have %d plies: %v", len(level), plies, err)
		}
		for _, c := range stats.Counts {
			if got := len(slices.DeleteFunc(slices.Clone(level), func(l *Line) bool { return l.Value != c.Value })); int64(got) != c.Classes {
				t.Errorf("after %d plies %d lines have the value %v, want %d", plies, got, c.Value, c.Classes)
			}
		}
	}
}

func TestTheManualListsTheLinesThatLoseInThreePlies(t *testing.T) {
	page, err := os.ReadFile("../../docs/reference/results.md")
	if err != nil {
		t.Fatal(err)
	}
	tree := walk(t, dbtest.OpenPath(t, os.Getenv("MORRIS_DB")), "", Options{Plies: 3})
	for l := range tree.Lines() {
		if row := fmt.Sprintf("| %s | %d |", tree.Name(l.Route), l.Value.Plies); l.Value.Result == db.Win && !strings.Contains(string(page), row) {
			t.Errorf("the manual lacks %s", row)
		}
	}
}

func BenchmarkWalk(b *testing.B) {
	d := dbtest.OpenPath(b, os.Getenv("MORRIS_DB"))
	for _, o := range []Options{{Plies: 3, Traps: 2, Threads: 1}, {Plies: 6, Threads: 1}} {
		b.Run(fmt.Sprintf("plies=%d/traps=%d", o.Plies, o.Traps), func(b *testing.B) {
			for b.Loop() {
				walk(b, d, "", o)
			}
		})
	}
}

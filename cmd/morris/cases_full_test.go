//go:build full

package main

import (
	"testing"
)

func TestFullKnownCases(t *testing.T) {
	dir := wholeGame
	if unknown := checkCases(t, map[string]string{"standard": dir}); dir == "" || unknown > 0 {
		t.Fatalf("MORRIS_DB is %q, and must be the whole standard game", dir)
	}
	for _, position := range []string{"........................ w 9 9", "....W..B..WBWB..W..BW... b 4 5"} {
		for _, m := range queryJSON(t, dir, position).Moves {
			if m.Result != "draw" {
				t.Errorf("%s: %+v", position, m)
			}
		}
	}
}

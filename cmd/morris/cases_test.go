package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"morris/engine"
	"morris/internal/dbtest"
	"morris/solver"
)

// reply is what a program reads of query's JSON.
type reply struct {
	Position, Result, Distance, Error, Solve, Warning string
	Plies                                             int
	Line                                              []string
	Moves                                             []struct {
		Move, Result string
		Plies        int
	}
}

func replies(t *testing.T, got outcome) (all []reply) {
	t.Helper()
	for line := range strings.Lines(got.stdout) {
		var r reply
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatalf("%v in %+v", err, got)
		}
		all = append(all, r)
	}
	return all
}

func queryJSON(t *testing.T, dir string, args ...string) reply {
	t.Helper()
	return replies(t, mustRun(t, append([]string{"query", "--json", "--db", dir}, args...)...))[0]
}

var wantedValue = regexp.MustCompile(`^(-|draw|(win|loss) \d+)$`)

// knownCases returns the rows of testdata/cases.tsv, less its comments and its header.
func knownCases(t *testing.T) [][]string {
	table := csv.NewReader(bytes.NewReader(mustRead(t, "../../testdata/cases.tsv")))
	table.Comma, table.Comment, table.FieldsPerRecord = '\t', '#', 6
	rows, err := table.ReadAll()
	if err != nil || len(rows) < 2 || rows[0][0] != "name" {
		t.Fatalf("cases.tsv must have a header and rows of 6 fields: %v", err)
	}
	return rows[1:]
}

// checkCases runs every known case, and returns how many values were unknown.
// Rules that have no database in dirs get one of three men, which grows by each position of up to eight men that has a value.
func checkCases(t *testing.T, dirs map[string]string) (unknown int) {
	given := maps.Clone(dirs)
	for _, fields := range knownCases(t) {
		name, rules, position, moves, legal, value := fields[0], fields[1], fields[2], fields[3], fields[4], fields[5]
		if dirs[rules] == "" {
			dirs[rules] = dbtest.Solved(t, dbtest.Rules(t, rules), 3)
		}
		if !wantedValue.MatchString(value) {
			t.Errorf("%s: %q is not a value", name, value)
		}
		r := dbtest.Rules(t, rules)
		if p, err := r.ParsePosition(position); err == nil && given[rules] == "" && value != "-" && p.Total(engine.White)+p.Total(engine.Black) <= 8 {
			if err := solver.Solve(t.Context(), dirs[rules], solver.Options{Rules: r, Targets: []engine.Sector{p.Sector()}}); err != nil {
				t.Fatal(err)
			}
		}
		var args, listed []string
		if position != "-" {
			args = append(args, position)
		}
		if moves != "-" {
			args = append(args, "--moves", moves)
		}
		got := queryJSON(t, dirs[rules], args...)
		for _, m := range got.Moves {
			listed = append(listed, m.Move)
		}
		slices.Sort(listed)
		if legal != "-" && legal != strconv.Itoa(len(listed)) && !slices.Equal(listed, slices.Sorted(strings.FieldsSeq(legal))) {
			t.Errorf("%s: the moves are %v, want %s", name, listed, legal)
		}
		switch {
		case value == "-" || value == got.Result || value == fmt.Sprint(got.Result, " ", got.Plies):
		case got.Result == "unknown":
			unknown++
		default:
			t.Errorf("%s: %s in %d, want %s", name, got.Result, got.Plies, value)
		}
	}
	return unknown
}

func TestKnownCases(t *testing.T) {
	if unknown := checkCases(t, map[string]string{}); unknown != 9 {
		t.Errorf("%d values are unknown to the small games, want 9", unknown)
	}
	t.Run("values of the whole game", func(t *testing.T) { t.Skip(`nine values need it: "make test-full" checks them`) })
}

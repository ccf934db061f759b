package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"morris/internal/dbtest"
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

// checkCases runs testdata/cases.tsv on a database for each rule set, and returns how many values were unknown.
func checkCases(t *testing.T, dirs map[string]string) (unknown int) {
	for line := range strings.Lines(string(mustRead(t, "../../testdata/cases.tsv"))) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if len(fields) != 6 || dirs[fields[1]] == "" {
			continue
		}
		name, position, moves, legal, value := fields[0], fields[2], fields[3], fields[4], fields[5]
		var args, listed []string
		if position != "-" {
			args = append(args, position)
		}
		if moves != "-" {
			args = append(args, "--moves", moves)
		}
		got := queryJSON(t, dirs[fields[1]], args...)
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
	dirs := map[string]string{}
	for _, name := range []string{"standard", "wmd"} {
		dirs[name] = dbtest.Solved(t, dbtest.Rules(t, name), 3)
	}
	if unknown := checkCases(t, dirs); unknown != 9 {
		t.Errorf("%d values are unknown to the 3-men game, want 9", unknown)
	}
}

package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/index"
)

func TestValuesKeepTheirLines(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	lines := [][2]string{
		{"\uFEFFMy endings, 2026", ""},
		{"Position", ""},
		{lossIn26, "loss\t26"},
		{"", ""},
		{"# a comment", ""},
		{strings.ToUpper(lossIn26) + " # Gasser", "loss\t26"},
		{"No\x1b such\tthing", "error\tline 7: "},
		{"WWWBB..................B w 0 0 x", "win\t1"},
		{"WWWBB................... b 0 0", "loss\t0"},
		{"d6 d2", "unknown\t"},
		{"WW...................... w 0 0", "error\tline 11: "},
		{lossIn26, "loss\t26"},
	}
	var input []string
	for _, line := range lines {
		input = append(input, line[0])
	}
	got := morris(t, strings.Join(input, "\r\n"), "query", "--db", dir, "--values", "-")
	output := strings.Split(strings.TrimSuffix(got.stdout, "\n"), "\n")
	if got.status != exitFailure || len(output) != len(lines) || strings.Contains(got.stdout, "\x1b") {
		t.Fatalf("%+v", got)
	}
	wantText(t, got.stderr, "line 1 is taken for a title", "2 of the lines")
	for i, line := range lines {
		if isError := strings.HasPrefix(line[1], "error"); output[i] != line[1] && (!isError || !strings.HasPrefix(output[i], line[1])) {
			t.Errorf("%q gives %q, want %q", line[0], output[i], line[1])
		}
	}
	if got := mustRun(t, "query", "--db", dir, "--values", lossIn26).stdout; got != "loss\t26\n" {
		t.Errorf("one position gives %q", got)
	}

	var stdout, stderr strings.Builder
	broken := io.MultiReader(strings.NewReader(lossIn26+"\n"), iotest.ErrReader(errors.New("the disk is gone")))
	if status := run(t.Context(), []string{"query", "--db", dir, "--values", "-"}, newStreams(broken, &stdout, &stderr)); status != exitFailure {
		t.Errorf("input that breaks off gives the status %d", status)
	}
	wantText(t, stdout.String()+stderr.String(), "loss\t26\n", "the disk is gone")
}

func TestManyValuesComeInOrder(t *testing.T) {
	dir, random := dbtest.Solved(t, engine.Rules{}, 3), rand.New(rand.NewPCG(1, 1))
	d := dbtest.OpenPath(t, dir)
	sectors, err := d.Sectors()
	var input, want strings.Builder
	for i := 0; i < 40_000 && err == nil; i++ {
		p := index.RandomPosition(random, sectors[len(sectors)-1-i%len(sectors)])
		var v db.Value
		v, err = d.Probe(p)
		fmt.Fprintln(&input, p)
		want.Write(appendValue(nil, v))
	}
	if err != nil {
		t.Fatal(err)
	}
	if got := morris(t, input.String(), "query", "--db", dbtest.Packed(t, dir, db.Exact), "--values", "-"); got.status != 0 || got.stdout != want.String() {
		t.Errorf("the values differ, with the status %d and %q", got.status, got.stderr)
	}
}

func TestAProgramCanWaitForEachValue(t *testing.T) {
	dir, status := dbtest.Solved(t, engine.Rules{}, 3), make(chan int)
	in, ask := io.Pipe()
	answers, out := io.Pipe()
	go func() {
		defer out.Close()
		status <- run(t.Context(), []string{"query", "--db", dir, "--values", "-"}, newStreams(in, out, io.Discard))
	}()
	reader := bufio.NewReader(answers)
	for _, turn := range [][2]string{{"", "\n"}, {lossIn26, "loss\t26\n"}, {"# nothing", "\n"}, {"d6 d6", "error\t"}, {lossIn26, "loss\t26\n"}} {
		fmt.Fprintln(ask, turn[0])
		if got, err := reader.ReadString('\n'); err != nil || !strings.HasPrefix(got, turn[1]) {
			t.Fatalf("%q gives %q, %v", turn[0], got, err)
		}
	}
	if err := ask.Close(); err != nil || <-status != exitFailure {
		t.Errorf("a bad line ends well, or closing gives %v", err)
	}
}

func TestThePositionAfterEachMove(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	const position = "WW.BB.........W........B w 0 0"
	var got struct {
		Moves []struct{ Move, After string }
	}
	if err := json.Unmarshal([]byte(mustRun(t, "query", "--db", dir, "--json", "--after", position).stdout), &got); err != nil || len(got.Moves) == 0 {
		t.Fatal(got, err)
	}
	for _, m := range got.Moves {
		if want := queryJSON(t, dir, position, "--moves", m.Move).Position; m.After != want {
			t.Errorf("%s leads to %q, want %q", m.Move, m.After, want)
		}
	}
	if plain := mustRun(t, "query", "--db", dir, "--json", position).stdout; strings.Contains(plain, "after") {
		t.Errorf("without the flag: %s", plain)
	}
}

func TestValuesWarnOfUnevenHands(t *testing.T) {
	const uneven = "WW.BB....B.............. w 1 0"
	query := []string{"query", "--db", dbtest.Solved(t, engine.Rules{}, 3), "--values"}
	wantText(t, mustRun(t, append(query, uneven)...).stderr, "fit no even game")
	got := morris(t, lossIn26+"\n"+strings.Repeat(uneven+"\n", 1000), append(query, "-")...)
	if wantText(t, got.stderr, "line 2: the hands fit no even game"); strings.Contains(got.stderr, "line 1:") || strings.Count(got.stderr, "\n") > 200 {
		t.Errorf("the warnings are %.1000s", got.stderr)
	}
	if got := morris(t, uneven, append(query, "--hands", "3,4", "-")...); got.stderr != "" {
		t.Errorf("a handicap that was asked for gives %q", got.stderr)
	}
}

package record_test

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"morris/engine/record"
)

// An endless text repeats its pattern, and counts how much of it is read.
type endless struct {
	pattern string
	read    int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.pattern[(e.read+i)%len(e.pattern)]
	}
	e.read += len(p)
	return len(p), nil
}

func allocated(work func()) (bytes uint64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

const (
	shuffleStart = `[FEN "white a7 b6 c5 e3 black a1 b2 c3 e5 w"] `
	shuffle      = "a7-d7 a1-d1 d7-a7 d1-a1\n"
)

func TestStopsReadingAtEachLimit(t *testing.T) {
	const mebibyte = 1 << 20
	var tags strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&tags, "[Tag%d \"\"]\n", i)
	}
	for _, c := range []struct {
		start, pattern, limit string
		mostRead              int
	}{
		{"", "d6 ", "1048576 bytes", 2 * mebibyte},
		{"", "d6 " + strings.Repeat("(", 200_000) + "\n", "100 open brackets", 2 * mebibyte},
		{"d6 ", strings.Repeat("()", 200_000) + "\n", "262144 words", mebibyte},
		{"", "d6\n", "100000 plies", mebibyte},
		{"d6 ", "(\n", "100 open brackets", mebibyte},
		{shuffleStart, shuffle, "100000 plies", mebibyte},
		{"d6 ", strings.Repeat("! ", 100) + "\n", "1048576 words", 3 * mebibyte},
		{"d6 ", "({" + strings.Repeat("a", 1000) + "})\n", "16777216 bytes", 17 * mebibyte},
		{"d6 {", "and so on\n", "1000000 bytes", 2 * mebibyte},
		{"d6 ", "{and so on}\n", "1000000 bytes", 2 * mebibyte},
		{"d6 (", "and so on and so forth\n", "1000000 bytes", 2 * mebibyte},
		{tags.String(), "\n", "1000 tags", mebibyte},
	} {
		rest := &endless{pattern: c.pattern}
		var last error
		for _, last = range record.Read(t.Context(), io.MultiReader(strings.NewReader(c.start), io.LimitReader(rest, 20*mebibyte)), record.Options{}) {
			if last == nil {
				break
			}
		}
		if !errors.Is(last, record.ErrTooLong) || !strings.Contains(last.Error(), c.limit) || rest.read > c.mostRead {
			t.Errorf("%.20q and then %.20q gives %v after %d bytes", c.start, c.pattern, last, rest.read)
		}
	}
}

func TestCostIsLinear(t *testing.T) {
	for start, pattern := range map[string]string{shuffleStart: shuffle, "d6 ": "$1 ", "d2 ": "{a}\n", "a1 ": "(a4) ", "": "Title: x\n", "f4 (": "a4 "} {
		cost := func(n int) uint64 {
			text := start + strings.Repeat(pattern, n) + strings.Repeat(")", strings.Count(start, "("))
			return allocated(func() {
				games, _ := readAll(t, standard, text)
				checkReadBack(t, standard, games)
			})
		}
		if small, large := cost(2000), cost(16000); large > 20*small {
			t.Errorf("eight times as many of %q allocate %d bytes, against %d", pattern, large, small)
		}
	}
}

func TestStreamsNeedNoMoreMemoryAsTheyGoOn(t *testing.T) {
	for name, read := range map[string]readFunc{"record": record.Read, "list": record.ReadList} {
		var heaps []uint64
		count := 0
		for _, err := range read(t.Context(), &endless{pattern: "MayFly = true\n1. d6 d2 {a} *\n"}, record.Options{}) {
			if err != nil {
				t.Fatal(err)
			}
			if count++; count%10_000 == 0 {
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				if heaps = append(heaps, memory.HeapAlloc); len(heaps) == 3 {
					break
				}
			}
		}
		if heaps[2] > heaps[0]+100_000 {
			t.Errorf("the heap of a %s grows: %d", name, heaps)
		}
	}
}

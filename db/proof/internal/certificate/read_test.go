package certificate

import (
	"bytes"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
)

var bareDraw = forgery{root: engine.Start(9), result: db.Draw}

func format1(numbers ...int) []byte {
	return sealed(appendNumbers([]byte(strings.Replace(bareDraw.header(), "2\nlasker false", "1", 1)), numbers...))
}

func format2(numbers ...int) []byte {
	return sealFormat2(bareDraw.header(), appendNumbers(nil, numbers...))
}

func TestMalformedFilesAreRefused(t *testing.T) {
	saying := func(line string) []byte { return bareDraw.saying(line).seal() }
	for name, test := range map[string]struct {
		data []byte
		want string
	}{
		"empty":                 {nil, "not a certificate"},
		"newer":                 {saying("morris certificate 4"), "newer format"},
		"no later rule":         {saying("morris certificate 3"), "header"},
		"a later rule too soon": {saying("draw-limit 0\nblocked passes"), "header"},
		"rules at odds":         {forgery{rules: engine.Rules{NoFlying: true, FlyAt: 4}, root: engine.Start(9), result: db.Draw}.seal(), "header"},
		"a line too many":       {saying("morris certificate 1"), "header"},
		"a line too few":        {sealed(bytes.Replace(format1(), []byte("1"), []byte("2"), 1)), "header"},
		"line ends changed":     {bytes.ReplaceAll(format2(), []byte("\n"), []byte("\r\n")), "damaged"},
		"a weaker claim":        {saying("result no-loss"), "header"},
		"text in a position":    {saying("position ........................ w 9 9 \x1b[2K"), "header"},
		"plies for a draw":      {saying("plies 3"), "header"},

		"1: a group cut short":   {format1(0, 0, 7, 2, 56), "malformed"},
		"1: an empty group":      {format1(0, 0, 7, 0), "malformed"},
		"1: two men on a point":  {format1(0, 0, 7, 1, 28), "malformed"},
		"1: a man off the board": {format1(0, 0, 7, 2, 7<<21, 7<<21), "malformed"},
		"1: a hand of 256":       {format1(256, 0, 7, 1, 56), "malformed"},

		"2: no gzip":              {sealed(appendNumbers([]byte(bareDraw.header()), 0, 0, 7, 3, 1, 0)), "malformed"},
		"2: a group cut short":    {format2(0, 0, 7, 3, 2, 0), "malformed"},
		"2: an empty group":       {format2(0, 0, 7, 3, 0), "malformed"},
		"2: a rank past the last": {format2(0, 0, 7, 3, 2, 1329, 0), "malformed"},
		"2: too many men":         {format2(0, 0, 7, 22, 1, 0), "malformed"},
		"2: a man off the board":  {format2(0, 0, 1<<24, 3, 1, 0), "malformed"},
		"2: a hand of 256":        {format2(256, 0, 7, 3, 1, 0), "malformed"},
	} {
		if _, err := read(test.data); !errors.Is(err, ErrUnreadable) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, whole := range [][]byte{format1(0, 0, 7, 2, 56, 56), format2(0, 0, 7, 3, 2, 1328, 0)} {
		if _, err := read(whole); err != nil {
			t.Fatal(err)
		}
		for i := range whole {
			flipped := slices.Clone(whole)
			flipped[i] ^= 1 << (i % 8)
			for _, data := range [][]byte{flipped, whole[:i]} {
				if _, err := read(data); err == nil {
					t.Errorf("damage at byte %d passes", i)
				}
			}
		}
	}
}

func TestCountsInAFileAllocateNothing(t *testing.T) {
	for _, data := range [][]byte{format1(0, 0, 7, int(everyPoint), 56), format2(0, 0, 0, 12, 2_704_156, 0)} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := read(data)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || allocated > 1<<20 {
			t.Errorf("a false count made it allocate %d bytes, and gave %v", allocated, err)
		}
	}
}

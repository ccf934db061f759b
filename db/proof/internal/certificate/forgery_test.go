package certificate

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/db/proof/internal/prover"
	"morris/engine"
)

// A forgery is a certificate taken apart, to be changed and sealed again.
type forgery struct {
	rules   engine.Rules
	root    engine.Position
	result  db.Result
	plies   int
	lines   []string // replace those of the header that begin with the same word
	entries []state
}

func extract(t testing.TB, d *db.DB, root engine.Position) forgery {
	t.Helper()
	work, err := os.Create(filepath.Join(t.TempDir(), "work"))
	if err != nil {
		t.Fatal(err)
	}
	defer work.Close()
	proof, err := prover.Extract(t.Context(), d, root, work, prover.Options{Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := proof.Write(t.Context(), &file); err != nil {
		t.Fatal(err)
	}
	c, err := read(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	f := forgery{rules: d.Rules(), root: root, result: proof.Result(), plies: c.Plies}
	for _, g := range c.groups {
		s := g.state
		for _, s.men = range g.held {
			f.entries = append(f.entries, s)
		}
	}
	if err := check(t, f.seal()); err != nil {
		t.Fatalf("before it is spoilt: %v", err)
	}
	return f
}

func read(data []byte) (*Certificate, error) { return Read(bytes.NewReader(data), int64(len(data))) }

func check(t testing.TB, data []byte) error {
	c, err := read(data)
	if err != nil {
		return err
	}
	return c.Check(t.Context(), 1, func(int) {})
}

func sealed(data []byte) []byte {
	sum := sha256.Sum256(data)
	return append(slices.Clip(data), sum[:]...)
}

func (f forgery) header() string {
	r := f.rules
	text := fmt.Sprintf("morris certificate 2\nlasker %t\ndiagonals %t\nsafe-mills %t\ndouble-capture %t\nflying %t\ndraw-limit %d\nposition %v\nresult %v\nplies %d\n",
		r.Lasker, r.Board == engine.DiagonalBoard, r.SafeMills, r.DoubleCapture, !r.NoFlying, r.DrawLimit, f.root, f.result, f.plies)
	later := either(r.NoProtection, "no-protection true\n", "") + either(r.FlyAt > 0, fmt.Sprintln("fly-at", r.FlyAt), "") +
		[...]string{engine.Passes: "blocked passes\n", engine.Draws: "blocked draws\n"}[r.Blocked]
	if r.FullBoard != 0 || r.Board == engine.PlainBoard && f.root.Total(engine.White)+f.root.Total(engine.Black) == engine.Points {
		later += "full-board " + either(r.IfFull() == engine.Draws, "draws\n", "loses\n")
	}
	if later != "" {
		text = strings.NewReplacer("certificate 2", "certificate 3", "position", later+"position").Replace(text)
	}
	for _, line := range f.lines {
		name, _, _ := strings.Cut(line, " ")
		text = regexp.MustCompile("(?m)^"+name+" .*$").ReplaceAllString(text, line)
	}
	return text
}

func (f forgery) timed() bool {
	return !strings.Contains(f.header(), "result draw") || !strings.Contains(f.header(), "draw-limit 0")
}

// numbers writes the list of format 2, with a group for each entry.
func (f forgery) numbers() (data []byte) {
	timed := f.timed()
	for _, s := range f.entries {
		others, symmetries := s.others.least(nil)
		men, rank, seen := s.men.image(symmetries[0]), 0, 0
		for man := range men.each() {
			seen++
			rank += binomial[((man - 1) &^ others).count()][seen]
		}
		if data = appendNumbers(data, int(s.hand), int(s.otherHand), int(others)); timed {
			data = appendNumbers(data, int(s.left))
		}
		data = appendNumbers(data, seen, 1, rank)
	}
	return data
}

func (f forgery) seal() []byte { return sealFormat2(f.header(), f.numbers()) }

func sealFormat2(header string, numbers []byte) []byte {
	data := bytes.NewBufferString(header)
	if len(numbers) > 0 {
		z, _ := gzip.NewWriterLevel(data, gzip.NoCompression)
		_, _ = z.Write(numbers) // into memory
		z.Close()
	}
	return sealed(data.Bytes())
}

// sealFormat1 cannot state Lasker's rules.
func (f forgery) sealFormat1() []byte {
	inReadingOrder := func(s set) (number int) {
		for i, point := range readingOrder {
			number |= (s & point).count() << i
		}
		return number
	}
	data, timed := []byte(strings.Replace(f.header(), "2\nlasker false", "1", 1)), f.timed()
	for _, s := range f.entries {
		if data = appendNumbers(data, int(s.hand), int(s.otherHand), inReadingOrder(s.men), 1, inReadingOrder(s.others)); timed {
			data = appendNumbers(data, int(s.left))
		}
	}
	return sealed(data)
}

func appendNumbers(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = binary.AppendUvarint(data, uint64(n))
	}
	return data
}

func (f forgery) saying(lines ...string) forgery {
	f.lines = slices.Concat(f.lines, lines)
	return f
}

func (f forgery) without(drop func(state) bool) forgery {
	f.entries = slices.DeleteFunc(slices.Clone(f.entries), drop)
	return f
}

func (f forgery) with(s state) forgery {
	f.entries = append(slices.Clip(f.entries), s)
	return f
}

func (f forgery) timing(change func(left int32) int32) forgery {
	f.entries = slices.Clone(f.entries)
	for i := range f.entries {
		f.entries[i].left = change(f.entries[i].left)
	}
	return f
}

// position returns the first position of three men against three that has a value.
func position(t testing.TB, d *db.DB, result db.Result, plies int) engine.Position {
	t.Helper()
	return positionIn(t, d, engine.Sector{Mover: 3, Opponent: 3}, result, plies)
}

func positionIn(t testing.TB, d *db.DB, s engine.Sector, result db.Result, plies int) (p engine.Position) {
	t.Helper()
	err := d.Scan(s, func(e db.Entry) bool {
		if e.Value.Result == result && e.Value.Plies == plies {
			p = e.Position
		}
		return p.Men[0] == 0
	})
	if err != nil || p.Men[0] == 0 {
		t.Fatalf("there is no %v in %d (%v)", result, plies, err)
	}
	return p
}

func counting(p engine.Position, counter uint16) engine.Position {
	p.Counter = counter
	return p
}

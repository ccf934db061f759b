package sectorfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/checked"
)

type memoryFile []byte

func (f *memoryFile) WriteAt(data []byte, offset int64) (int, error) {
	*f = append(*f, make([]byte, max(0, int(offset)+len(data)-len(*f)))...)
	return copy((*f)[offset:], data), nil
}

var (
	someLongs   = []cell.Long{{Index: 1, Plies: 331}, {Index: 5, Plies: 252}}
	someSummary = []Count{{Score: cell.Win(3), Example: 2, Positions: 16, Classes: 1}, {Positions: 8, Classes: 1}}
)

// someCells has blocks that are skewed, constant and incompressible.
func someCells(s engine.Sector) []byte {
	rng, cells := rand.New(rand.NewPCG(1, 1)), make([]byte, index.For(s).Size)
	for i := range cells {
		cells[i] = [...]byte{1 + byte(rng.ExpFloat64()*3), cell.Draw, byte(rng.Uint32())}[i/BlockCells%3]
	}
	cells[1], cells[5] = cell.LongWin, cell.LongLoss
	return cells
}

func write(t testing.TB, s engine.Sector, order ...int) []byte {
	var out memoryFile
	w, cells := NewWriter(&out, engine.Rules{SafeMills: true}, s), someCells(s)
	for _, run := range order {
		if err := w.WriteRun(run, Run(cells, run)); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Finish(someLongs, someSummary); err != nil {
		t.Fatal(err)
	}
	return out
}

// readAll reads all that a file has.
func readAll(data []byte) (*File, []byte, error) {
	f, err := NewFile("name", bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, nil, err
	}
	if err := f.Check(); err != nil || f.Dropped() {
		return f, nil, err
	}
	cells := make([]byte, min(f.Cells(), 4*RunCells))
	return f, cells, f.ReadCells(cells, 0)
}

func TestFilesReadBack(t *testing.T) {
	s := engine.Sector{Mover: 5, Opponent: 3}
	data := write(t, s, 0, 1, 2)
	if !bytes.Equal(data, write(t, s, 2, 0, 1)) {
		t.Error("the bytes depend on the order of the runs")
	}
	f, cells, err := readAll(data)
	if err != nil || !bytes.Equal(cells, someCells(s)) || f.Sector() != s || f.Rules() != (engine.Rules{SafeMills: true}) {
		t.Fatalf("the file does not read back: %v", err)
	}
	if summary, err := f.Summary(); !slices.Equal(summary, someSummary) {
		t.Errorf("the summary is %v (%v)", summary, err)
	}
	for at, want := range map[int]cell.Score{1: cell.Win(331), 5: cell.Loss(252), BlockCells: 0} {
		if got, err := f.Score(at, cells[at]); got != want || err != nil {
			t.Errorf("cell %d has score %d (%v), want %d", at, got, err, want)
		}
	}
	if _, err := f.Score(2, cell.LongWin); !errors.Is(err, checked.ErrCorrupt) {
		t.Errorf("a long cell with no distance: %v", err)
	}
}

var tiny = engine.Sector{Mover: 1, Opponent: 2, MoverHand: 2, OpponentHand: 1}

func TestEveryBitIsChecked(t *testing.T) {
	data, label := write(t, tiny, 0), Label(engine.Rules{})
	for bit := range 8 * len(data) {
		data[bit/8] ^= 1 << (bit % 8)
		if _, _, err := readAll(data); !errors.Is(err, checked.ErrCorrupt) || !strings.HasPrefix(err.Error(), "name: ") {
			t.Fatalf("bit %d: %v", bit, err)
		}
		data[bit/8] ^= 1 << (bit % 8)
	}
	for bit := range 8 * len(label) {
		label[bit/8] ^= 1 << (bit % 8)
		if _, err := parseLabel(checked.Source{Format: format}, label); !errors.Is(err, checked.ErrCorrupt) {
			t.Fatalf("bit %d of the label: %v", bit, err)
		}
		label[bit/8] ^= 1 << (bit % 8)
	}
}

func TestANewerFormatSaysSo(t *testing.T) {
	h := newHeader(engine.Rules{}, tiny, 0)
	h.Version = Version + 1
	if _, _, err := readAll(checked.Seal(h)); !errors.Is(err, checked.ErrNewerFormat) {
		t.Errorf("a sector file: %v", err)
	}
	if _, err := parseLabel(checked.Source{Format: format}, sealLabel(Version+1, "lasker")); !errors.Is(err, checked.ErrNewerFormat) {
		t.Errorf("a label: %v", err)
	}
	h.Version, h.Rules = Version, 1<<31
	if _, _, err := readAll(checked.Seal(h)); !errors.Is(err, checked.ErrNewerFormat) {
		t.Errorf("a sector file with an unknown switch: %v", err)
	}
	if _, err := parseLabel(checked.Source{Format: format}, sealLabel(Version, "standard+leaping")); !errors.Is(err, checked.ErrNewerFormat) {
		t.Errorf("a label with an unknown switch: %v", err)
	}
}

// reseal mends the checksums that it can, so that the fuzzer gets past them.
func reseal(data []byte) {
	var h header
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil || h.BlocksEnd > uint64(len(data)) {
		return
	}
	rest := data[h.BlocksEnd:]
	if h.Directory.Size == entrySize && len(rest) >= entrySize && h.BlocksEnd > headerSize {
		binary.LittleEndian.PutUint32(rest[4:], checked.Sum(data[headerSize:h.BlocksEnd]))
	}
	for _, s := range []*checked.Section{&h.Directory, &h.Longs, &h.Summary} {
		size := min(int64(s.Size), int64(len(rest)))
		s.Checksum, rest = checked.Sum(rest[:size]), rest[size:]
	}
	copy(data, checked.Seal(h))
}

func wantKnownError(t *testing.T, err error) {
	t.Helper()
	if err != nil && !errors.Is(err, checked.ErrCorrupt) && !errors.Is(err, checked.ErrNewerFormat) {
		t.Errorf("an error of no known kind: %v", err)
	}
}

func FuzzFile(f *testing.F) {
	f.Add(write(f, tiny, 0))
	f.Add(write(f, tiny))
	f.Fuzz(func(t *testing.T, data []byte) {
		data = bytes.Clone(data)
		reseal(data)
		_, _, err := readAll(data)
		wantKnownError(t, err)
	})
}

// The text serves as a whole label, and as the rules in one whose checksum is right.
func FuzzLabel(f *testing.F) {
	f.Add(Version, string(Label(engine.Rules{})))
	f.Add(Version, "wmd+no-flying+limit-40")
	f.Fuzz(func(t *testing.T, version int, text string) {
		in := checked.Source{Format: format}
		for _, label := range [][]byte{[]byte(text), sealLabel(version, text)} {
			rules, err := parseLabel(in, label)
			wantKnownError(t, err)
			if again, err := parseLabel(in, Label(rules)); err != nil || again != rules {
				t.Errorf("%q gives the rules %v, which read back as %v (%v)", label, rules, again, err)
			}
		}
	})
}

func TestOnlyNewRulesHaveTheNewFormat(t *testing.T) {
	for rules, want := range map[engine.Rules]uint16{
		{Lasker: true, SafeMills: true, DoubleCapture: true, NoFlying: true, DrawLimit: engine.MaxDrawLimit}: 1, {Board: engine.DiagonalBoard}: 1,
		{NoProtection: true}: 2, {FlyAt: 4}: 2, {Blocked: engine.Passes}: 2, {FullBoard: engine.Draws}: 2,
	} {
		if got := newHeader(rules, tiny, 0).Version; got != want || !bytes.Equal(Label(rules), sealLabel(int(want), rules.String())) {
			t.Errorf("%v: the header has version %d and the label is %q, want version %d", rules, got, Label(rules), want)
		}
	}
}

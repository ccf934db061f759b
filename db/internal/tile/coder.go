package tile

import (
	"slices"
	"sync"
)

// Symbols are coded by rANS (Duda's range variant of asymmetric numeral
// systems), a byte at a time. The encoder goes backwards from a state of zero,
// so a tile needs no final state, and its last likeliest symbols cost nothing.
const (
	stateFloor = 1 << 23

	// MaxBytes bounds a coded tile: each cell costs at most an escape and a symbol.
	MaxBytes = 4*MaxCells + 4
)

// scratch is the working memory for one tile.
type scratch struct {
	forecaster
	contexts [MaxCells]uint16
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// An Encoder codes tiles under a model. It is safe for concurrent use.
type Encoder struct {
	*Model
	// intervals has a row for each table, with a place for each symbol and the escape.
	intervals []interval
	rows      []uint32 // by context
}

type interval struct{ start, frequency uint16 }

// NewEncoder turns a model's tables round, so that symbols lead to their ranges.
func NewEncoder(m *Model) *Encoder {
	e := &Encoder{Model: m, rows: make([]uint32, len(m.tables))}
	rowOf := map[uint32]uint32{}
	for context, table := range m.tables {
		if _, seen := rowOf[table]; !seen {
			rowOf[table] = uint32(len(e.intervals))
			row := make([]interval, m.escape()+1)
			for at, start := table, uint16(0); start < total; at, start = at+1, m.ranges[at].end {
				row[m.ranges[at].symbol] = interval{start, m.ranges[at].end - start}
			}
			e.intervals = append(e.intervals, row...)
		}
		e.rows[context] = rowOf[table]
	}
	return e
}

// Append appends the coding of a tile's symbols.
func (e *Encoder) Append(out []byte, t Tile, symbols []Symbol) []byte {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.begin(&e.scale, e.game, t)
	contexts := s.contexts[:len(symbols)]
	s.findContexts(contexts, symbols)

	first, state := len(out), uint32(0)
	for i := len(contexts) - 1; i >= 0; i-- {
		row, symbol := e.rows[contexts[i]], uint32(symbols[i])
		in := e.intervals[row+symbol]
		if in.frequency == 0 {
			out, state = push(out, state, symbol*e.escapeFrequency(), e.escapeFrequency())
			in = e.intervals[row+uint32(e.escape())]
		}
		out, state = push(out, state, uint32(in.start), uint32(in.frequency))
	}
	for ; state > 0; state >>= 8 {
		out = append(out, byte(state))
	}
	slices.Reverse(out[first:])
	return out
}

func push(out []byte, state, start, frequency uint32) ([]byte, uint32) {
	for ; state >= stateFloor>>totalBits<<8*frequency; state >>= 8 {
		out = append(out, byte(state))
	}
	return out, state/frequency<<totalBits + state%frequency + start
}

// A Mark is a place between two rows of a coded tile. The zero value is the start.
type Mark struct {
	rows, bytes uint16
	state       uint32
}

// Decode fills symbols with the first rows of a tile, which cost only their share of the time.
// The rows before the mark must be there already. It moves the mark to the end of the symbols.
func (m *Model) Decode(symbols []Symbol, t Tile, data []byte, mark *Mark) error {
	if int(mark.bytes) > len(data) {
		return ErrInvalid
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.begin(&m.scale, m.game, t)
	in, width := input{data: data[mark.bytes:], state: mark.state}, t.Width()
	in.refill()
	for y := range len(symbols) / width {
		s.beginRow(y)
		if row := symbols[y*width:][:width]; y < int(mark.rows) {
			s.observeRow(row)
		} else {
			m.decodeRow(row, &s.forecaster, &in)
		}
		s.endRow(y)
	}
	if in.failed || len(symbols) == t.Cells() && in.state != 0 {
		return ErrInvalid
	}
	*mark = Mark{uint16(len(symbols) / width), uint16(len(data) - len(in.data)), in.state}
	return nil
}

// input is the decoder's place in a coded tile.
type input struct {
	data   []byte
	state  uint32
	failed bool
}

func (m *Model) decodeRow(row []Symbol, f *forecaster, in *input) {
	for i := range row {
		x := uint8(i)
		class := f.class(x)
		expected := f.expected(x, class)
		at, slot := m.tables[f.context(x, class, expected+f.correction(x))], uint16(in.state%total)
		r := m.ranges[at]
		start := uint16(0)
		for r.end <= slot {
			at++
			start, r = r.end, m.ranges[at]
		}
		in.pop(uint32(start), uint32(r.end-start))
		if r.symbol == m.escape() {
			r.symbol = m.decodeEscaped(in)
		}
		row[i] = r.symbol
		f.observe(x, class, expected, r.symbol)
	}
}

func (m *Model) decodeEscaped(in *input) Symbol {
	frequency := m.escapeFrequency()
	symbol := in.state % total / frequency
	in.pop(symbol*frequency, frequency)
	if symbol >= uint32(m.escape()) {
		in.failed = true
		return 0
	}
	return Symbol(symbol)
}

func (in *input) pop(start, frequency uint32) {
	in.state = in.state>>totalBits*frequency + in.state%total - start
	in.refill()
}

func (in *input) refill() {
	for ; in.state < stateFloor && len(in.data) > 0; in.data = in.data[1:] {
		in.state = in.state<<8 | uint32(in.data[0])
	}
}

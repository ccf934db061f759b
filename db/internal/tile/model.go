package tile

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"

	"morris/internal/storage/checked"
)

const (
	// A table's frequencies add up to total.
	totalBits = 15
	total     = 1 << totalBits

	// Contexts form a tree, with the forecasts at the top, the pairs of levels
	// below them, and the classes at the leaves. A node without a table uses its parent's.
	depths = 3
)

// ErrInvalid means that bytes are not a model, or not a tile under their model.
var ErrInvalid = errors.New("invalid coding")

// A Model holds the frequencies of a sector's symbols in each context. It is safe for concurrent use.
type Model struct {
	scale
	game Game
	// ranges holds one table after another. Each ends with the escape, which
	// announces a symbol that the table lacks.
	ranges []symbolRange
	// tables holds, for each context, where its table starts in ranges.
	tables []uint32
}

// A symbolRange gives a symbol the numbers from where the one before ends.
type symbolRange struct {
	symbol Symbol
	end    uint16
}

func (m *Model) escape() Symbol { return Symbol(len(m.heights)) }

// escapeFrequency is that of every symbol after an escape.
func (m *Model) escapeFrequency() uint32 { return total >> bits.Len(uint(len(m.heights)-1)) }

// spans returns the number of contexts under a node of each depth.
func (s *scale) spans() [depths]int { return [...]int{s.contexts() / forecasts, classes, 1} }

// Size returns the bytes of memory that the model takes.
func (m *Model) Size() int { return 4*cap(m.ranges) + 4*len(m.tables) + 3*len(m.heights) }

// ParseModel reads what [Train] wrote for a sector with so many symbols.
func ParseModel(data []byte, game Game, symbols int) (*Model, error) {
	if symbols < 1 || symbols > MaxSymbols {
		return nil, ErrInvalid
	}
	in := &numbers{data: data}
	m := &Model{game: game, scale: parseScale(in, symbols)}
	m.ranges, m.tables = append(make([]symbolRange, 0, len(data)/2+1), symbolRange{m.escape(), total}), make([]uint32, m.contexts())
	for _, span := range m.spans() {
		nodes, node := m.contexts()/span, 0
		for range in.next(nodes) {
			if node += in.next(nodes); in.failed || node >= nodes {
				return nil, ErrInvalid
			}
			for context := node * span; context < (node+1)*span; context++ {
				m.tables[context] = uint32(len(m.ranges))
			}
			m.parseTable(in)
			node++
		}
	}
	if in.failed || len(in.data) > 0 {
		return nil, ErrInvalid
	}
	m.ranges = slices.Clone(m.ranges) // without the spare room
	return m, nil
}

func parseScale(in *numbers, symbols int) scale {
	s := scale{heights: make([]int16, symbols), levels: make([]uint8, symbols)}
	for class := range s.means {
		s.means[class] = int16(in.next(1<<heightBits - 1))
	}
	for symbol := range symbols {
		s.heights[symbol], s.levels[symbol] = int16(in.next(1<<heightBits-1)), uint8(in.next(maxLevels-1))
	}
	s.levelCount = int(slices.Max(s.levels)) + 1
	return s
}

func (s *scale) append(data []byte) []byte {
	for _, mean := range s.means {
		data = checked.AppendNumbers(data, int(mean))
	}
	for symbol, height := range s.heights {
		data = checked.AppendNumbers(data, int(height), int(s.levels[symbol]))
	}
	return data
}

func (m *Model) parseTable(in *numbers) {
	end := 0
	for range in.next(len(m.heights)) {
		symbol := in.next(len(m.heights) - 1)
		end += 1 + in.next(total-2-end) // which leaves room for the escape
		m.ranges = append(m.ranges, symbolRange{Symbol(symbol), uint16(end)})
	}
	m.ranges = append(m.ranges, symbolRange{m.escape(), total})
}

// numbers reads varints, and remembers whether any was missing or too large.
type numbers struct {
	data   []byte
	failed bool
}

func (in *numbers) next(most int) int {
	n, size := binary.Uvarint(in.data)
	if in.failed = in.failed || size <= 0 || most < 0 || n > uint64(most); in.failed {
		return 0
	}
	in.data = in.data[size:]
	return int(n)
}

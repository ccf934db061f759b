package tile

import "encoding/binary"

// A Symbol stands for one of the values that occur in a sector. They are numbered in order of value.
type Symbol = uint16

const (
	// MaxSymbols bounds the number of different values in a sector.
	MaxSymbols = 1 << 12

	heightBits   = 10
	forecastBits = 4
	forecasts    = 1 << forecastBits
	maxLevels    = 16

	// bias keeps a surplus positive, so that four can be summed in one word.
	bias = 1 << heightBits
)

// A scale turns symbols into the quantities from which contexts are made.
type scale struct {
	// heights places each symbol between 0 and 1<<heightBits, so that they can be averaged.
	heights []int16
	// levels sorts the symbols into a few ranges, from 1 to levelCount-1. Level 0 means "none yet".
	levels     []uint8
	levelCount int
	// means holds the usual height in each class.
	means [classes]int16
}

func (s *scale) contexts() int { return forecasts * s.levelCount * s.levelCount * classes }

// A forecaster gives each cell of a tile its context, from the cells before it.
//
// A cell's surplus is its height less the mean of its class. Similar rows
// forecast the surplus, and similar columns the error in that forecast. The
// context joins the sum with the class, and with the levels of the last cells of
// that class in the row and in the column, since these often recur exactly.
//
// The work for one cell is the whole cost of packing and probing. So it reads
// only arrays within this struct, of sizes that need no bounds checks, and is
// cut into functions that are small enough to inline.
type forecaster struct {
	classifier
	tile    Tile
	means   [classRoom]int16
	symbols [MaxSymbols]symbolTraits
	// bases holds the first context for each forecast, and for those out of range the nearest.
	bases [256]uint16

	like         [256][neighbours]uint8
	surpluses    [maxBand + 1]wideLane // by row, counted from 1
	lastInColumn [256][classRoom]uint8

	// Of the current row:
	fromAbove, surplus [2 * 256]byte
	errors             [256]int16 // by column, counted from 1
	lastInRow          [classRoom]uint16
}

// symbolTraits holds a symbol's height, and what its level adds to later contexts.
type symbolTraits struct {
	height   int16
	inRow    uint16
	inColumn uint8
}

// A wideLane holds two bytes for each column of a tile.
type wideLane [(maxBand + 3) / 4]uint64

const everyPair = 0x0001000100010001

func (f *forecaster) begin(s *scale, game Game, t Tile) {
	f.classifier.begin(game, t)
	f.tile = t
	copy(f.means[:], s.means[:])
	for symbol, level := range s.levels {
		f.symbols[symbol] = symbolTraits{s.heights[symbol], uint16(int(level) * s.levelCount * classes), level * classes}
	}
	span := s.contexts() / forecasts
	for forecast := range f.bases {
		f.bases[forecast] = uint16(min(max(int(int8(forecast)), 0), forecasts-1) * span)
	}
	for x, column := range t.columns {
		f.like[x], f.lastInColumn[x] = column.like, [classRoom]uint8{}
	}
	for i := range f.surpluses[0] {
		f.surpluses[0][i] = bias * everyPair
	}
}

func (f *forecaster) beginRow(y int) {
	row := f.tile.rows[y]
	f.classifier.beginRow(row.state)
	a, b, c, d := &f.surpluses[row.like[0]], &f.surpluses[row.like[1]], &f.surpluses[row.like[2]], &f.surpluses[row.like[3]]
	for i := range a {
		// The weights add up to 14 sixteenths, so the last term makes the bias whole again.
		binary.LittleEndian.PutUint64(f.fromAbove[8*i:], (5*a[i]+3*(b[i]+c[i]+d[i])+2*bias*everyPair)>>4&(0xFFF*everyPair))
	}
	f.lastInRow = [classRoom]uint16{}
}

// expected returns the height that the class and the rows above suggest for a column.
func (f *forecaster) expected(x, class uint8) int {
	return int(f.means[class]) + int(binary.LittleEndian.Uint16(f.fromAbove[2*int(x):])) - bias
}

// correction returns what the columns to the left add to that.
func (f *forecaster) correction(x uint8) int {
	like := &f.like[x]
	return (4*int(f.errors[like[0]]) + 3*(int(f.errors[like[1]])+int(f.errors[like[2]])+int(f.errors[like[3]]))) >> 4
}

func (f *forecaster) context(x, class uint8, height int) uint16 {
	return f.bases[uint8(height>>(heightBits-forecastBits))] + f.lastInRow[class] + uint16(f.lastInColumn[x][class]+class)
}

func (f *forecaster) observe(x, class uint8, expected int, symbol Symbol) {
	traits := &f.symbols[symbol%MaxSymbols]
	f.errors[x+1] = traits.height - int16(expected)
	binary.LittleEndian.PutUint16(f.surplus[2*int(x):], uint16(traits.height-f.means[class]+bias))
	f.lastInRow[class], f.lastInColumn[x][class] = traits.inRow, traits.inColumn
}

// observeRow notes what later rows need of one whose symbols are known.
func (f *forecaster) observeRow(row []Symbol) {
	for i, symbol := range row {
		f.observe(uint8(i), f.class(uint8(i)), 0, symbol)
	}
}

func (f *forecaster) endRow(y int) {
	surpluses := &f.surpluses[y+1]
	for i := range surpluses {
		surpluses[i] = binary.LittleEndian.Uint64(f.surplus[8*i:])
	}
}

// findContexts finds the context of each cell of a tile whose symbols are known.
func (f *forecaster) findContexts(contexts []uint16, symbols []Symbol) {
	width := f.tile.Width()
	for y := range f.tile.rows {
		f.beginRow(y)
		f.findRowContexts(contexts[y*width:], symbols[y*width:][:width])
		f.endRow(y)
	}
}

func (f *forecaster) findRowContexts(contexts []uint16, symbols []Symbol) {
	contexts = contexts[:len(symbols)]
	for i, symbol := range symbols {
		x := uint8(i)
		class := f.class(x)
		expected := f.expected(x, class)
		contexts[i] = f.context(x, class, expected+f.correction(x))
		f.observe(x, class, expected, symbol)
	}
}

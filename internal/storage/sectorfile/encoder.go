package sectorfile

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/klauspost/compress/huff0"
)

// A Histogram says how often each cell occurs in a block.
type Histogram = [256]uint32

// An encoder writes the bytes that [huff0.Compress4X] would. The
// library chooses the code. The encoder is given the histogram, which its caller
// needs anyway, and looks up two cells at a time.
type encoder struct {
	scratch huff0.Scratch
	// pairs is indexed by two cells that stand side by side, as a little-endian number.
	pairs [1 << 16]code
	// single is indexed by a cell. Both are set only for the cells that the block has.
	single [256]code
}

// A code has its bits at the top, and their number at the bottom.
type code uint64

const (
	lengthMask = 63
	maxLength  = 11
)

// then appends a code. Earlier bits move down.
func (c code) then(next code) code { return (c&^lengthMask)>>(next&lengthMask) | next + c&lengthMask }

var encoders = sync.Pool{New: func() any { return new(encoder) }}

// append appends a block.
func (e *encoder) append(out, cells []byte, counts *Histogram) []byte {
	const fewestCells = 12 // that huff0 splits into four streams
	most := int(slices.Max(counts[:]))
	if most == len(cells) && most > 1 {
		return append(out, constant, cells[0])
	}
	if len(cells) >= fewestCells && most > 1 && most >= len(cells)>>7 && e.scratch.BuildCTable(counts) == nil {
		if coded, err := e.scratch.AppendTable(append(out, huffman)); err == nil {
			e.tabulate(counts)
			if coded = e.appendStreams(coded, cells); len(coded)-len(out) <= len(cells) {
				return coded
			}
		}
	}
	return append(append(out, raw), cells...)
}

// tabulate works out the canonical codes of RFC 8878, section 4.2.1.3, from their lengths.
func (e *encoder) tabulate(counts *Histogram) {
	var (
		present  = make([]byte, 0, len(counts))
		probe    Histogram
		ofLength [maxLength + 1]code
	)
	for c, n := range counts {
		if n > 0 {
			present = append(present, byte(c))
		}
	}
	// The library tells only how many bytes some cells would take. With 8, 8×16, 8×16² and
	// so on of seven different cells, each one's length is a hexadecimal digit of the answer.
	for seven := range slices.Chunk(present, 7) {
		for i, c := range seven {
			probe[c] = 8 << (4 * i)
		}
		lengths := code(e.scratch.EstimateSize(&probe))
		for i, c := range seven {
			probe[c], e.single[c] = 0, lengths>>(4*i)&15
			ofLength[e.single[c]]++
		}
	}
	var next [maxLength + 1]code
	for length := maxLength; length > 1; length-- {
		next[length-1] = (next[length] + ofLength[length]) / 2
	}
	for _, c := range present {
		length := e.single[c]
		e.single[c] |= next[length] << (64 - length)
		next[length]++
	}
	for _, second := range present {
		first, pairs := e.single[second], (*[256]code)(e.pairs[int(second)<<8:])
		for _, c := range present {
			pairs[c] = first.then(e.single[c])
		}
	}
}

// appendStreams appends the sizes of three of a block's quarters, and then all four.
func (e *encoder) appendStreams(out, cells []byte) []byte {
	sizes := len(out)
	out = slices.Grow(out, 6+len(cells)*maxLength/8+32)[:sizes+6]
	for i, size := 0, (len(cells)+3)/4; i < 4; i++ {
		written := e.writeStream(out[len(out):cap(out)], cells[min(i*size, len(cells)):min((i+1)*size, len(cells))])
		if out = out[:len(out)+written]; i < 3 {
			binary.LittleEndian.PutUint16(out[sizes+2*i:], uint16(written))
		}
	}
	return out
}

// writeStream codes cells from the last to the first, and returns the number of bytes.
func (e *encoder) writeStream(out, cells []byte) int {
	var s stream
	end := len(cells)
	for ; end >= 8; end -= 8 {
		eight := cells[end-8 : end : end]
		a, b := e.pairs[binary.LittleEndian.Uint16(eight[6:])], e.pairs[binary.LittleEndian.Uint16(eight[4:])]
		c, d := e.pairs[binary.LittleEndian.Uint16(eight[2:])], e.pairs[binary.LittleEndian.Uint16(eight)]
		if s = s.add(a).add(b); uint8(s.count+c+d) > 56 { // which is rare
			s = s.flush(out)
		}
		s = s.add(c).add(d).flush(out)
	}
	for _, c := range slices.Backward(cells[:end]) {
		s = s.add(e.single[c]).flush(out)
	}
	const endMark = 1<<63 | 1
	s = s.add(endMark).flush(out)
	return s.written + int(min(s.count, 1))
}

// A stream keeps the bits that fill no whole byte yet at the top of a word. To save
// masking, the codes' lengths litter the bottom of that word, and their bits the top of the count.
type stream struct {
	word, count code
	written     int
}

func (s stream) add(c code) stream {
	return stream{s.word>>(c&lengthMask) | c, s.count + c, s.written}
}

func (s stream) flush(out []byte) stream {
	binary.LittleEndian.PutUint64(out[s.written:s.written+8:s.written+8], uint64(s.word>>(-s.count&lengthMask)))
	return stream{s.word, s.count & 7, s.written + int(s.count&lengthMask>>3)}
}

package sectorfile

import (
	"fmt"
	"sync"

	"github.com/klauspost/compress/huff0"
)

// The first byte of a block says how the rest is coded.
const (
	raw = iota
	constant
	huffman
)

const maxBlockSize = 1 + BlockCells

type decoder struct{ scratch huff0.Scratch }

var decoders = sync.Pool{New: func() any { return new(decoder) }}

func (d *decoder) decode(cells, data []byte) error {
	switch kind, data := data[0], data[1:]; {
	case kind == raw && len(data) == len(cells):
		copy(cells, data)
	case kind == constant && len(data) == 1:
		for i := range cells {
			cells[i] = data[0]
		}
	case kind == huffman:
		table, data, err := huff0.ReadTable(data, &d.scratch)
		if err == nil {
			_, err = table.Decoder().Decompress4X(cells[:0], data)
		}
		return err
	default:
		return fmt.Errorf("coding %d with %d bytes", kind, len(data))
	}
	return nil
}

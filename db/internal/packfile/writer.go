package packfile

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"morris/db/internal/tile"
	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/storage/checked"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/lists"
)

// A Writer writes the parts of a pack in order. After each, the file is an unfinished pack that a later Writer can take up.
type Writer struct {
	file *os.File
	front
	end int64 // of the last whole part

	// Of the part in hand:
	out       *bufio.Writer
	tiles     int
	page      []byte
	pagesSize int64
	directory []pageEntry
}

// NewWriter prepares to write these parts. It keeps those that an earlier writer
// left sound in the file, and refuses a file that holds anything but a pack.
func NewWriter(ctx context.Context, file *os.File, rules engine.Rules, kind Kind, parts []Part) (*Writer, error) {
	w := &Writer{file: file, front: front{Rules: rules, Kind: kind}}
	w.entries = lists.Map(parts, func(p Part) entry { return entry{Sector: sectorfile.NameOf(p.Sector), Holding: p.Holding} })
	w.end = w.size()
	if err := w.resume(ctx); err != nil {
		return nil, err
	}
	if err := w.commit(); err != nil {
		return nil, err
	}
	return w, file.Truncate(w.end)
}

// resume checks every byte that it keeps, so nothing need be synced before the end.
func (w *Writer) resume(ctx context.Context) error {
	start := make([]byte, len(magic))
	n, err := w.file.ReadAt(start, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if !bytes.HasPrefix([]byte(magic), start[:n]) {
		return fmt.Errorf("%s is in the way, and is no unfinished pack: move it, or choose another name", w.file.Name())
	}
	old, err := newReader(w.file.Name(), w.file, checked.UnknownSize, 0)
	if err != nil || old.Rules != w.Rules || old.Kind != w.Kind || !slices.EqualFunc(old.entries, w.entries, func(a, b entry) bool { return a.part() == b.part() }) {
		return nil //nolint:nilerr // there is nothing to keep
	}
	for _, e := range old.entries[:old.written] {
		if ctx.Err() != nil || old.Part(e.part().Sector).Check() != nil {
			break
		}
		w.entries[w.written], w.written, w.end = e, w.written+1, w.end+e.size()
	}
	return ctx.Err()
}

// Written returns the number of parts that are in the file.
func (w *Writer) Written() int { return w.written }

// Size returns the length of the file up to the end of those parts.
func (w *Writer) Size() int64 { return w.end }

// WriteTile adds the next coded tile to the part in hand.
func (w *Writer) WriteTile(data []byte) error {
	w.page = append(binary.AppendUvarint(w.page, uint64(len(data))), data...)
	if w.tiles++; w.tiles%pageTiles == 0 {
		return w.endPage()
	}
	return nil
}

func (w *Writer) endPage() error {
	w.pagesSize += int64(len(w.page))
	w.directory = append(w.directory, pageEntry{uint32(w.pagesSize), checked.Sum(w.page)})
	_, err := w.out.Write(w.page)
	w.page = w.page[:0]
	return err
}

// EndPart ends the part in hand. One that holds [Nothing] has no scores and no model.
func (w *Writer) EndPart(scores []cell.Score, model []byte, summary []sectorfile.Count) error {
	if len(w.page) > 0 {
		if err := w.endPage(); err != nil {
			return err
		}
	}
	e, wantTiles := &w.entries[w.written], 0
	var guide []byte
	if e.Holding != Nothing {
		guide, wantTiles = checked.Append(nil, uint16(len(scores)), scores, w.directory, model), tile.GridOf(e.part().Sector).Tiles()
	}
	if w.tiles != wantTiles || w.pagesSize > math.MaxUint32 || len(guide) > maxGuideSize {
		return fmt.Errorf("sector %v does not fit the format: it has %d of %d tiles, in %d bytes, and a guide of %d", e.part().Sector, w.tiles, wantTiles, w.pagesSize, len(guide))
	}
	counts := checked.Append(nil, summary)
	e.PagesSize, e.Guide, e.Summary = uint32(w.pagesSize), checked.SectionOf(guide), checked.SectionOf(counts)
	if _, err := w.out.Write(append(guide, counts...)); err != nil {
		return err
	}
	if err := w.out.Flush(); err != nil {
		return err
	}
	w.written, w.end = w.written+1, w.end+e.size()
	return w.commit()
}

// commit records the parts that are written, and begins the next.
func (w *Writer) commit() error {
	const bufferSize = 256 << 10
	w.out = bufio.NewWriterSize(io.NewOffsetWriter(w.file, w.end), bufferSize)
	w.tiles, w.pagesSize, w.directory = 0, 0, nil
	_, err := w.file.WriteAt(w.encode(), 0)
	return err
}

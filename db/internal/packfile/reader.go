package packfile

import (
	"fmt"
	"io"

	"golang.org/x/sync/singleflight"

	"morris/db/internal/cache"
	"morris/engine"
	"morris/internal/storage/checked"
	"morris/internal/storage/handle"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/lists"
)

// A Reader is an open pack. It is safe for concurrent use.
type Reader struct {
	checked.Source
	front
	// CacheBytes is the size of its cache.
	CacheBytes int64

	parts map[sectorfile.Name]*PartReader
	end   int64 // of the last part
	cache *cache.Cache[block]
	// guides lets the probes that need a guide at the same time wait for one reading of it.
	guides singleflight.Group
}

// Open opens a pack on a disk.
func Open(path string, cacheBytes int64) (*Reader, error) {
	return handle.OpenAs(path, func(name string, from io.ReaderAt, size int64) (*Reader, error) {
		return NewReader(name, from, size, cacheBytes)
	})
}

// NewReader opens a pack from any source. The name is for messages.
func NewReader(name string, from io.ReaderAt, size, cacheBytes int64) (*Reader, error) {
	r, err := newReader(name, from, size, cacheBytes)
	switch {
	case err != nil:
		return nil, err
	case r.written < len(r.entries):
		return nil, fmt.Errorf("%s: %w: packing stopped after %d of %d sectors; run the same \"morris pack\" again to finish it",
			name, checked.ErrCorrupt, r.written, len(r.entries))
	case r.end != size && size != checked.UnknownSize:
		return nil, r.Corrupt("it has %d bytes and should have %d", size, r.end)
	}
	return r, nil
}

// newReader also opens a pack that is unfinished.
func newReader(name string, from io.ReaderAt, size, cacheBytes int64) (*Reader, error) {
	in := checked.Source{Format: format, Name: name, From: from, Size: size}
	f, err := readFront(in)
	if err != nil {
		return nil, err
	}
	return (&Reader{Source: in, front: f}).WithCache(cacheBytes), nil
}

// WithCache returns a reader of the same source with a new cache. Closing either closes both.
func (r *Reader) WithCache(bytes int64) *Reader {
	r = &Reader{Source: r.Source, front: r.front, CacheBytes: bytes, parts: map[sectorfile.Name]*PartReader{}, end: r.size(), cache: cache.New[block](bytes)}
	for _, e := range r.entries[:r.written] {
		r.parts[e.Sector] = &PartReader{e.part(), r, e, r.end}
		r.end += e.size()
	}
	return r
}

// Sectors lists the pack's sectors in the order of [engine.Sector.Compare].
func (r *Reader) Sectors() []engine.Sector {
	return lists.Map(r.entries, func(e entry) engine.Sector { return e.part().Sector })
}

// Part returns the part for a sector, or nil if the pack has none.
func (r *Reader) Part(s engine.Sector) *PartReader { return r.parts[sectorfile.NameOf(s)] }

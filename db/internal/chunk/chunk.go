// Package chunk reads a slow source in aligned chunks, and keeps them.
package chunk

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"morris/db/internal/cache"
)

// MaxRun bounds the chunks of one read of the source, so that a slow link makes progress within the time allowed.
const MaxRun = 16

// A Reader stands before a source. It is safe for concurrent use.
type Reader struct {
	// Span is the number of chunks, up to [MaxRun], in the aligned runs that are read whole though less is asked for.
	Span atomic.Int64

	source io.ReaderAt
	size   int64 // of a chunk
	chunks *cache.Cache[[]byte]

	mu      sync.Mutex
	flights map[int64]*flight // by each chunk that is on its way
}

// A flight is one read of the source.
type flight struct {
	first, end int64 // its chunks
	done       chan struct{}
	data       []byte
	err        error
}

// NewReader returns a reader that asks its source only for whole chunks, the last of which may pass its end,
// and never for one that is on its way.
func NewReader(source io.ReaderAt, chunkBytes, cacheBytes int64) *Reader {
	return &Reader{source: source, size: chunkBytes, chunks: cache.New[[]byte](cacheBytes), flights: map[int64]*flight{}}
}

// ReadAt implements [io.ReaderAt].
func (r *Reader) ReadAt(p []byte, offset int64) (n int, err error) {
	if offset < 0 {
		return 0, fs.ErrInvalid
	}
	for n < len(p) {
		at := offset + int64(n)
		data, err := r.chunksFrom(at/r.size, (offset+int64(len(p))-1)/r.size)
		if err != nil {
			return n, err
		}
		if at%r.size >= int64(len(data)) {
			return n, io.EOF
		}
		n += copy(p[n:], data[at%r.size:])
	}
	return n, nil
}

// chunksFrom returns the first chunk, and with it any up to the last that also have to be fetched.
func (r *Reader) chunksFrom(first, last int64) ([]byte, error) {
	if chunk := r.chunks.Get(uint64(first)); chunk != nil {
		return *chunk, nil
	}
	f, own := r.join(first, last)
	if own {
		r.fly(f)
	}
	<-f.done
	return f.data[min((first-f.first)*r.size, int64(len(f.data))):], f.err
}

// join returns the flight that brings the first chunk, and whether it is a new one.
func (r *Reader) join(first, last int64) (f *flight, own bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if f := r.flights[first]; f != nil {
		return f, false
	}
	lacked := func(number int64) bool { return r.flights[number] == nil && r.chunks.Get(uint64(number)) == nil }
	span := max(r.Span.Load(), 1)
	f = &flight{first: first, end: first + 1, done: make(chan struct{})}
	for f.first%span != 0 && lacked(f.first-1) {
		f.first--
	}
	for (f.end <= last || f.end%span != 0) && f.end-f.first < MaxRun && lacked(f.end) {
		f.end++
	}
	for number := f.first; number < f.end; number++ {
		r.flights[number] = f
	}
	return f, true
}

func (r *Reader) fly(f *flight) {
	defer func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		maps.DeleteFunc(r.flights, func(_ int64, other *flight) bool { return other == f })
		close(f.done)
	}()
	data := make([]byte, (f.end-f.first)*r.size)
	n, err := r.source.ReadAt(data, f.first*r.size)
	if err != nil && !errors.Is(err, io.EOF) {
		f.err = err
		return
	}
	f.data = data[:n]
	number := uint64(f.first)
	for chunk := range slices.Chunk(f.data, int(r.size)) {
		r.chunks.Put(number, slices.Clone(chunk), len(chunk)) // a copy, so that it can be evicted alone
		number++
	}
}

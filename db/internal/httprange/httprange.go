// Package httprange reads a file on a web server in place, by range requests.
//
// It notices that the file has changed only by its length. The caller's checksums
// must notice the rest, which they do also where mirrors give one file different ETags.
package httprange

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"morris/db/internal/chunk"
	"morris/internal/storage/checked"
	"morris/internal/system/textio"
)

// chunkSize is the unit of requests and of the cache. A request costs more than this many bytes do.
const chunkSize = 32 << 10

// ErrChanged means that the server now has another file than the one that was opened.
var ErrChanged = errors.New("the file has changed on the server: open it again")

// Limits bound one read.
type Limits struct {
	// Timeout is for its requests and their retries.
	Timeout time.Duration
	// Pauses is the most that the pauses which the server asks for may add to that.
	Pauses time.Duration
}

// A File is an open file on a server. It is safe for concurrent use. Errors from reading do not name it.
type File struct {
	*chunk.Reader
	ctx    context.Context
	url    string
	client *http.Client
	limits Limits
	// target is where the address last led. A host may count the requests that it redirects, and allow few.
	target atomic.Pointer[string]
	// resume is the time, in Unix nanoseconds, before which the server wants no request.
	resume atomic.Int64
	reads  atomic.Int64
	opened bool // once it is, the size is settled
	size   int64
}

// Open fetches the start of a file, which tells its size. No request, now or later, outlasts the
// context, or the limits. If the server has no such file the error wraps [fs.ErrNotExist].
func Open(ctx context.Context, address string, client *http.Client, limits Limits, cacheBytes int64) (*File, error) {
	if u, err := url.Parse(address); err != nil || u.Host == "" { // the parser's error would repeat the secrets
		return nil, fmt.Errorf("%w: the database's address is no URL; check its host, port and %% signs", fs.ErrInvalid)
	}
	f := &File{ctx: ctx, url: address, client: client, limits: limits, size: checked.UnknownSize}
	f.Reader = chunk.NewReader(uncached{f}, chunkSize, cacheBytes)
	if _, err := f.ReadAt(make([]byte, 1), 0); err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", textio.Redact(address), err)
	}
	f.opened = true
	return f, nil
}

// Size returns the length of the file in bytes, or [checked.UnknownSize] if the server does not tell.
func (f *File) Size() int64 { return f.size }

// uncached reads a file from its server.
type uncached struct{ *File }

func (f uncached) ReadAt(p []byte, offset int64) (int, error) {
	began := time.Now()
	n, err := f.fetch(p, offset)
	// A long task comes back to the same regions, and hosts count requests. So these grow, for as long as the link is quick enough.
	const quick, readsPerStep = time.Second, 8
	if span := max(f.Span.Load(), 1); time.Since(began) > quick && f.resume.Load() < began.UnixNano() {
		f.Span.Store(span / 2)
	} else if f.reads.Add(1)%readsPerStep == 0 {
		f.Span.Store(min(2*span, chunk.MaxRun))
	}
	return n, err
}

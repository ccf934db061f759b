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
	"time"

	"golang.org/x/sync/singleflight"

	"morris/internal/storage/cache"
	"morris/internal/storage/checked"
	"morris/internal/system/textio"
)

const (
	// chunkSize is the unit of requests and of the cache. A request costs more than this many bytes do.
	chunkSize = 32 << 10
	// maxChunks bounds one request, so that a slow link makes progress within the time allowed.
	maxChunks = 16
)

// ErrChanged means that the server now has another file than the one that was opened.
var ErrChanged = errors.New("the file has changed on the server: open it again")

// A File is an open file on a server. It is safe for concurrent use. Errors from reading do not name it.
type File struct {
	ctx     context.Context
	url     string
	client  *http.Client
	timeout time.Duration
	opened  bool // once it is, the size is settled
	size    int64
	chunks  *cache.Cache[[]byte]
	flights singleflight.Group
}

// Open fetches the start of a file, which tells its size. No request, now or later, outlasts the
// context, or with its retries the timeout. If the server has no such file the error wraps [fs.ErrNotExist].
func Open(ctx context.Context, address string, client *http.Client, timeout time.Duration, cacheBytes int64) (*File, error) {
	if u, err := url.Parse(address); err != nil || u.Host == "" { // the parser's error would repeat the secrets
		return nil, fmt.Errorf("%w: the database's address is no URL; check its host, port and %% signs", fs.ErrInvalid)
	}
	f := &File{ctx: ctx, url: address, client: client, timeout: timeout, size: checked.UnknownSize, chunks: cache.New[[]byte](cacheBytes)}
	if _, err := f.chunksFrom(0, 0); err != nil {
		return nil, fmt.Errorf("%s: %w", textio.Redact(address), err)
	}
	f.opened = true
	return f, nil
}

// Size returns the length of the file in bytes, or [checked.UnknownSize] if the server does not tell.
func (f *File) Size() int64 { return f.size }

// ReadAt implements [io.ReaderAt].
func (f *File) ReadAt(p []byte, offset int64) (n int, err error) {
	if offset < 0 {
		return 0, fs.ErrInvalid
	}
	for n < len(p) {
		at := offset + int64(n)
		data, err := f.chunksFrom(at/chunkSize, (offset+int64(len(p))-1)/chunkSize)
		if err != nil {
			return n, err
		}
		if at%chunkSize >= int64(len(data)) {
			return n, io.EOF
		}
		n += copy(p[n:], data[at%chunkSize:])
	}
	return n, nil
}

// chunksFrom returns the first chunk, and with it any up to the last that also have to be fetched.
func (f *File) chunksFrom(first, last int64) ([]byte, error) {
	if chunk := f.chunks.Get(uint64(first)); chunk != nil {
		return *chunk, nil
	}
	end := first + 1
	for end <= last && end < first+maxChunks && f.chunks.Get(uint64(end)) == nil {
		end++
	}
	data, err, _ := f.flights.Do(fmt.Sprint(first, end), func() (any, error) {
		data, err := f.fetch(first*chunkSize, end*chunkSize)
		for at := 0; at < len(data); at += chunkSize {
			chunk := append([]byte(nil), data[at:min(at+chunkSize, len(data))]...) // so that it can be evicted alone
			f.chunks.Put(uint64(first)+uint64(at/chunkSize), chunk, cap(chunk))
		}
		return data, err
	})
	return data.([]byte), err
}

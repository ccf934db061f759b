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

	"morris/db/internal/chunk"
	"morris/internal/storage/checked"
	"morris/internal/system/textio"
)

// chunkSize is the unit of requests and of the cache. A request costs more than this many bytes do.
const chunkSize = 32 << 10

// ErrChanged means that the server now has another file than the one that was opened.
var ErrChanged = errors.New("the file has changed on the server: open it again")

// A File is an open file on a server. It is safe for concurrent use. Errors from reading do not name it.
type File struct {
	*chunk.Reader
	ctx     context.Context
	url     string
	client  *http.Client
	timeout time.Duration
	opened  bool // once it is, the size is settled
	size    int64
}

// Open fetches the start of a file, which tells its size. No request, now or later, outlasts the
// context, or with its retries the timeout. If the server has no such file the error wraps [fs.ErrNotExist].
func Open(ctx context.Context, address string, client *http.Client, timeout time.Duration, cacheBytes int64) (*File, error) {
	if u, err := url.Parse(address); err != nil || u.Host == "" { // the parser's error would repeat the secrets
		return nil, fmt.Errorf("%w: the database's address is no URL; check its host, port and %% signs", fs.ErrInvalid)
	}
	f := &File{ctx: ctx, url: address, client: client, timeout: timeout, size: checked.UnknownSize}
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
	data, err := f.fetch(offset, offset+int64(len(p)))
	if err == nil && len(data) < len(p) {
		err = io.EOF
	}
	return copy(p, data), err
}

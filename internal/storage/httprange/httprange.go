// Package httprange reads a file on a web server in place, by range requests.
package httprange

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/sync/singleflight"

	"morris/internal/storage/cache"
)

const (
	// chunkSize is the unit of requests and of the cache. A request costs more than this many bytes do.
	chunkSize = 32 << 10
	// maxChunks bounds one request, so that a slow link makes progress within the time allowed.
	maxChunks = 16

	attempts   = 3
	firstPause = 100 * time.Millisecond
)

// IsURL reports whether a name is an address on the web, and not a path.
func IsURL(name string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(name), "://")
	return found && (scheme == "http" || scheme == "https")
}

// A File is an open file on a server. It is safe for concurrent use. Errors from reading do not name it.
type File struct {
	url     *url.URL
	client  *http.Client
	timeout time.Duration
	size    int64
	chunks  *cache.Cache[[]byte]
	flights singleflight.Group
	open    context.Context // ends with Close
	close   context.CancelFunc
}

// Open fetches the start of a file, which tells its size. No request takes longer than the timeout.
// If the server has no such file the error wraps [fs.ErrNotExist].
func Open(address string, client *http.Client, timeout time.Duration, cacheBytes int64) (*File, error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil, fmt.Errorf("the database's address is no URL: %w", errors.Unwrap(err)) // the rest would repeat a password
	}
	f := &File{url: parsed, client: client, timeout: timeout, chunks: cache.New[[]byte](cacheBytes)}
	f.open, f.close = context.WithCancel(context.Background())
	first, size, err := f.fetch(0, chunkSize)
	if err != nil {
		f.close()
		return nil, fmt.Errorf("%s: %w", f.Name(), err)
	}
	f.size = size
	f.chunks.Put(0, first, cap(first))
	return f, nil
}

// Name returns the file's address, without any password.
func (f *File) Name() string { return f.url.Redacted() }

// Size returns the length of the file in bytes.
func (f *File) Size() int64 { return f.size }

// Close ends the requests that are under way, and fails later ones.
func (f *File) Close() error {
	f.close()
	return nil
}

// ReadAt implements [io.ReaderAt].
func (f *File) ReadAt(p []byte, offset int64) (n int, err error) {
	if offset < 0 {
		return 0, fs.ErrInvalid
	}
	for n < len(p) {
		at := offset + int64(n)
		if at >= f.size {
			return n, io.EOF
		}
		data, err := f.chunksFrom(at/chunkSize, (min(offset+int64(len(p)), f.size)-1)/chunkSize)
		if err != nil {
			return n, err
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
		data, size, err := f.fetch(first*chunkSize, min(end*chunkSize, f.size))
		if err != nil {
			return nil, err
		}
		if size != f.size {
			return nil, errChanged
		}
		for at := 0; at < len(data); at += chunkSize {
			chunk := append([]byte(nil), data[at:min(at+chunkSize, len(data))]...) // so that it can be evicted alone
			f.chunks.Put(uint64(first)+uint64(at/chunkSize), chunk, cap(chunk))
		}
		return data, nil
	})
	if err != nil {
		return nil, err
	}
	return data.([]byte), nil
}

var errChanged = errors.New("the file has changed on the server: open it again")

// A transient error may not recur.
type transient struct{ error }

func (t transient) Unwrap() error { return t.error }

// fetch returns the bytes from start up to end or the end of the file, and the size of the file.
func (f *File) fetch(start, end int64) (data []byte, size int64, err error) {
	ctx, cancel := context.WithTimeout(f.open, f.timeout)
	defer cancel()
	for attempt := range attempts {
		if attempt > 0 {
			select {
			case <-time.After(firstPause << (attempt - 1)):
			case <-ctx.Done():
			}
		}
		if data, size, err = f.request(ctx, start, end); !errors.As(err, new(transient)) {
			return data, size, err
		}
	}
	switch {
	case f.open.Err() != nil:
		return nil, 0, fs.ErrClosed
	case ctx.Err() != nil:
		return nil, 0, fmt.Errorf("the server did not answer within %v (%w): try again, or download the file", f.timeout, ctx.Err())
	}
	return nil, 0, err
}

func (f *File) request(ctx context.Context, start, end int64) (data []byte, size int64, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, f.url.String(), nil)
	if err != nil {
		return nil, 0, err
	}
	request.Header.Set("Range", fmt.Sprintf("bytes=%d-%d", start, end-1))
	request.Header.Set("Accept-Encoding", "identity")
	response, err := f.client.Do(request)
	if err != nil {
		return nil, 0, transient{fmt.Errorf("the server cannot be reached (%w): check the address and the network", errors.Unwrap(err))}
	}
	defer response.Body.Close()
	if err := statusError(response.StatusCode, start); err != nil {
		return nil, 0, err
	}
	var first, last int64
	given := response.Header.Get("Content-Range")
	if _, err := fmt.Sscanf(given, "bytes %d-%d/%d", &first, &last, &size); err != nil || first != start || last < first || last != min(end, size)-1 {
		return nil, 0, fmt.Errorf("the server sent the range %.60q when asked for bytes %d-%d: download the file instead", given, start, end-1)
	}
	data = make([]byte, last+1-first)
	if _, err := io.ReadFull(response.Body, data); err != nil {
		return nil, 0, transient{fmt.Errorf("the server's answer broke off (%v): try again", err)} //nolint:errorlint // io.EOF would say that the file is short
	}
	return data, size, nil
}

func statusError(status int, start int64) error {
	answer := fmt.Sprintf("the server answered %d %s", status, http.StatusText(status))
	switch {
	case status == http.StatusPartialContent:
		return nil
	case status == http.StatusOK:
		return errors.New("the server does not send ranges of this file: check that the address is that of the file itself, or download it")
	case status == http.StatusNotFound || status == http.StatusGone:
		return fmt.Errorf("%w (%s): check the address", fs.ErrNotExist, answer)
	case status == http.StatusRequestedRangeNotSatisfiable && start > 0:
		return errChanged
	case status == http.StatusTooManyRequests || status >= http.StatusInternalServerError:
		return transient{errors.New(answer + ": try again later")}
	}
	return errors.New(answer + ": check the address")
}

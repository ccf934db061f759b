package httprange

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"morris/internal/storage/checked"
)

// request asks once for the bytes that fill p. It returns how many came, which a server may make fewer.
func (f *File) request(deadline time.Time, p []byte, start int64, patience time.Duration) (n int, err error) {
	if target := f.target.Load(); target != nil {
		n, err = f.requestFrom(*target, deadline, p, start, patience)
		var fault transient
		if err == nil || errors.As(err, &fault) && fault.retryAfter > 0 {
			return n, err
		}
		if f.target.CompareAndSwap(target, nil); fault.error != nil { // it may have expired, which hosts say in many ways
			return n, err
		}
	}
	return f.requestFrom(f.url, deadline, p, start, patience)
}

func (f *File) requestFrom(url string, deadline time.Time, p []byte, start int64, patience time.Duration) (n int, err error) {
	ctx, cancel := context.WithDeadline(f.ctx, deadline)
	defer cancel()
	silence := time.AfterFunc(patience, cancel)
	defer silence.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return 0, err
	}
	request.Header.Set("Range", fmt.Sprintf("bytes=%d-%d", start, start+int64(len(p))-1))
	request.Header.Set("Accept-Encoding", "identity")
	request.Header.Set("User-Agent", "morris")
	response, err := f.client.Do(request)
	if err != nil {
		return 0, f.networkError(ctx, "the server cannot be reached (%s): check the address and the network", errors.Unwrap(err))
	}
	defer response.Body.Close()
	length, err := f.checkAnswer(response, start, len(p))
	if last := response.Request; err == nil && last != nil && last.Response != nil { // it was redirected
		target := last.URL.String()
		f.target.Store(&target)
	}
	for err == nil && n < length {
		silence.Reset(patience)
		more, readErr := response.Body.Read(p[n:length])
		if n += more; readErr != nil && n < length {
			err = f.networkError(ctx, "the server's answer broke off (%s)", readErr)
		}
	}
	return n, err
}

// address matches a URL or a query that a network error quotes. After a redirect it may be signed.
var address = regexp.MustCompile(`(?i)https?://[^\s"]*|\?[^\s"]+`)

// networkError does not wrap its cause, as [io.EOF] would say that the file is short.
func (f *File) networkError(ctx context.Context, format string, cause error) error {
	if ctx.Err() != nil {
		return transient{error: errSilent}
	}
	var op *net.OpError
	connected := errors.As(cause, &op) && op.Op == "read" || errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF)
	return transient{error: fmt.Errorf(format, address.ReplaceAllString(cause.Error(), "...")), likelyLasts: !f.opened && !connected}
}

// checkAnswer returns the number of bytes that an answer brings of those asked for.
func (f *File) checkAnswer(response *http.Response, start int64, asked int) (int, error) {
	var first, last, size int64
	switch given := response.Header.Get("Content-Range"); {
	case response.StatusCode == http.StatusOK && start == 0 && response.ContentLength >= 0 && response.ContentLength <= int64(asked):
		last, size = response.ContentLength-1, response.ContentLength // the whole file is no more than was asked for
	case response.StatusCode == http.StatusPartialContent:
		size = checked.UnknownSize // which a "*" in its place leaves as it is
		if n, _ := fmt.Sscanf(given, "bytes %d-%d/%d", &first, &last, &size); n < 2 || first != start || last < first || last >= size {
			return 0, fmt.Errorf("the server sent the range %.60q when asked for one from byte %d: download the file instead", given, start)
		}
	default:
		return 0, f.statusError(response)
	}
	if !f.opened {
		f.size = size
	}
	if size != f.size && max(size, f.size) != checked.UnknownSize {
		return 0, ErrChanged
	}
	return int(min(last+1-first, int64(asked))), nil
}

func (f *File) statusError(response *http.Response) error {
	answer := fmt.Sprintf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	switch status := response.StatusCode; {
	case status == http.StatusOK: // which even a server that sends ranges may do now and then
		return transient{error: errors.New("the server does not send ranges of this file: check that the address is that of the file itself, or download it"), likelyLasts: true}
	case status == http.StatusNotFound || status == http.StatusGone:
		return fmt.Errorf("%w (%s): check the address", fs.ErrNotExist, answer)
	case status == http.StatusRequestedRangeNotSatisfiable && f.size == checked.UnknownSize:
		return io.EOF
	case status == http.StatusRequestedRangeNotSatisfiable:
		return ErrChanged
	case status == http.StatusRequestTimeout || status == http.StatusTooManyRequests || status >= http.StatusInternalServerError:
		return transient{error: errors.New(answer), retryAfter: retryAfter(response.Header)}
	}
	return errors.New(answer + ": check the address, and if it is signed that it has not expired")
}

// spentLimit finds the seconds until a limit that has no requests left is reset, in a RateLimit header: "name";r=0;t=55.
var spentLimit = regexp.MustCompile(`;\s*r=0\s*;\s*t=(\d+)`)

// retryAfter reads a number of seconds or a date. Anything else asks for no wait.
func retryAfter(header http.Header) time.Duration {
	text := header.Get("Retry-After")
	if limit := spentLimit.FindStringSubmatch(header.Get("RateLimit")); text == "" && limit != nil {
		text = limit[1]
	}
	if date, err := http.ParseTime(text); err == nil {
		return time.Until(date)
	}
	seconds, _ := strconv.ParseUint(text, 10, 32)
	return time.Duration(seconds) * time.Second
}

package httprange

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"time"
)

const (
	// The pause after a failure starts at firstPause, and doubles up to longestPause.
	firstPause, longestPause = 100 * time.Millisecond, 4 * time.Second
	// fewTries is the number of tries after a fault that most likely lasts, such as a mistyped host.
	fewTries = 4
	// A request is dropped after a silence of one part in patienceShare of the time-out. The next may take twice as long.
	patienceShare = 5
)

var errSilent = fmt.Errorf("the server fell silent (%w)", context.DeadlineExceeded)

// A transient error may not recur.
type transient struct {
	error
	likelyLasts bool
	retryAfter  time.Duration // that the server asks for
}

func (t transient) Unwrap() error { return t.error }

// fetch returns the bytes from start up to end or the end of the file. It asks
// for what it still lacks until it has them all, or the time is up.
func (f *File) fetch(start, end int64) ([]byte, error) {
	ctx, cancel := context.WithTimeout(f.ctx, f.timeout)
	defer cancel()
	deadline, _ := ctx.Deadline()
	data, pause, patience, doubts := make([]byte, 0, end-start), firstPause, f.timeout/patienceShare, 0
	for at := start; at < min(end, f.size); at = start + int64(len(data)) {
		n, err := f.request(ctx, data[len(data):min(end, f.size)-start], at, patience)
		data = data[:len(data)+n]
		var fault transient
		switch {
		case err == nil:
			continue
		case f.ctx.Err() != nil:
			return nil, f.ctx.Err()
		case errors.Is(err, io.EOF):
			return data, nil
		case !errors.As(err, &fault):
			return nil, err
		case errors.Is(err, errSilent):
			patience *= 2
		case fault.likelyLasts:
			if doubts++; doubts == fewTries {
				return nil, err
			}
		}
		wait := max(fault.retryAfter, pause+rand.N(pause/2)) // chance keeps requests that failed together from coming back together
		if time.Until(deadline) <= wait {
			return nil, fmt.Errorf("no good answer within %v: %w; try again later, or download the file", f.timeout, err)
		}
		select {
		case <-time.After(wait):
			pause = min(2*pause, longestPause)
		case <-ctx.Done():
			return nil, cmp.Or(f.ctx.Err(), err)
		}
	}
	return data, nil
}

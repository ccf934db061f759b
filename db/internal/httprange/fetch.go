package httprange

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"time"

	"morris/internal/system/textio"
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

var errBusy = errors.New("the server is busy")

// A transient error may not recur.
type transient struct {
	error
	likelyLasts bool
	retryAfter  time.Duration // that the server asks for
}

func (t transient) Unwrap() error { return t.error }

// fetch is ReadAt without a cache. It asks
// for what it still lacks until it has them all, or the time is up.
func (f *File) fetch(p []byte, start int64) (got int, _ error) {
	began := time.Now()
	deadline, pauses := began.Add(f.limits.Timeout), f.limits.Pauses
	pause, patience, doubts := firstPause, f.limits.Timeout/patienceShare, 0
	var (
		wait time.Duration
		err  = errBusy
	)
	for at := start; got < len(p); at = start + int64(got) {
		if at >= f.size {
			return got, io.EOF
		}
		asked := max(time.Until(time.Unix(0, f.resume.Load())), 0)
		deadline, pauses = deadline.Add(min(asked, pauses)), max(pauses-asked, 0)
		if time.Until(deadline) <= asked && asked > 0 {
			return got, fmt.Errorf("%w, and asks for a pause of %v, which is too long: try again then, or download the file", err, asked.Round(time.Second))
		} else if time.Until(deadline) <= wait {
			return got, fmt.Errorf("no good answer in %v: %w; try again later, or download the file", time.Since(began).Round(time.Second), err)
		}
		select {
		case <-time.After(max(wait, asked)):
		case <-f.ctx.Done():
			return got, f.ctx.Err()
		}
		var n int
		n, err = f.request(deadline, p[got:min(int64(len(p)), f.size-start)], at, patience)
		got += n
		var fault transient
		switch {
		case err == nil:
			wait, err = 0, errBusy
			continue
		case f.ctx.Err() != nil:
			return got, f.ctx.Err()
		case !errors.As(err, &fault):
			return got, err
		case errors.Is(err, errSilent):
			patience *= 2
		case fault.likelyLasts:
			if doubts++; doubts == fewTries {
				return got, err
			}
		}
		wait, pause = pause+rand.N(pause/2), min(2*pause, longestPause) // chance keeps requests that failed together from coming back together
		f.holdOff(fault.retryAfter, time.Until(deadline)+pauses)
	}
	return got, nil
}

// holdOff keeps all requests from the server for as long as it asks, and says so once if the wait is one that a read sits out.
func (f *File) holdOff(pause, bearable time.Duration) {
	until := time.Now().Add(pause).UnixNano()
	if pause > 0 && f.resume.Swap(until) < until-int64(time.Second) && pause < bearable {
		log.Printf("%s: waiting %v, as the server asks", textio.Redact(f.url), pause.Round(time.Second))
	}
}

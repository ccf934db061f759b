package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"morris/db/internal/httprange"
	"morris/db/internal/packfile"
	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/system/textio"
)

// A pack is the store that "morris pack" writes.
type pack struct {
	file atomic.Pointer[packfile.Reader]
	open func() (*packfile.Reader, error)
	// endRequests is nil unless the pack is on a web server.
	endRequests context.CancelFunc
}

func openPack(p *pack, threads int) (*DB, error) {
	file, err := p.open()
	if err != nil {
		return nil, err
	}
	p.file.Store(file)
	return &DB{rules: file.Rules, kind: Kind(file.Kind), store: p, threads: threads, helpers: semaphore.NewWeighted(int64(threads))}, nil
}

// maxRequests is the number of probes that one call lets wait for a server at once, unless the options say otherwise.
const maxRequests = 16

// maxPauses is how long one read waits in all where the server asks it to. Hosts count requests over up to five minutes.
const maxPauses = 10 * time.Minute

// defaultClient keeps a connection for each of those, where the standard client keeps two.
var defaultClient = &http.Client{Transport: &http.Transport{
	Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: maxRequests, IdleConnTimeout: time.Minute,
}}

func openURL(ctx context.Context, url string, o Options) (*DB, error) {
	limits := httprange.Limits{Timeout: o.Timeout}
	if o.Timeout == 0 {
		limits = httprange.Limits{Timeout: DefaultTimeout, Pauses: maxPauses}
	}
	ctx, cancel := context.WithCancel(ctx)
	d, err := openPack(&pack{endRequests: cancel, open: func() (*packfile.Reader, error) {
		fetched := o.CacheBytes / 2 // the rest is for what is decoded from them
		file, err := httprange.Open(ctx, url, cmp.Or(o.Client, defaultClient), limits, fetched)
		if err != nil {
			return nil, err
		}
		return packfile.NewReader(textio.Redact(url), file, file.Size(), o.CacheBytes-fetched)
	}}, cmp.Or(o.Parallel, maxRequests))
	if err != nil {
		cancel()
	}
	return d, err
}

func (p *pack) renew(_ engine.Sector, failure error) bool {
	old := p.file.Load()
	if p.endRequests == nil && !old.Changed() {
		return true // another call may have renewed it
	}
	// Only by fetching a server's bytes anew can one tell whether they have been mended.
	if p.endRequests != nil && !errors.Is(failure, ErrCorrupt) && !errors.Is(failure, httprange.ErrChanged) {
		return false
	}
	fresh, err := p.open()
	if err != nil {
		return false
	}
	if fresh.Rules == old.Rules && fresh.Kind == old.Kind && p.file.CompareAndSwap(old, fresh) {
		return old.Close() == nil
	}
	return fresh.Close() == nil
}

func (p *pack) score(s engine.Sector, mover, opponent engine.Set) (cell.Score, presence, error) {
	part := p.file.Load().Part(s)
	if presence := presenceOf(part); presence != stored {
		return 0, presence, nil
	}
	score, err := part.Score(mover, opponent)
	return score, presenceIn(part, score), err
}

// presenceOf says what a part has of every position, if that is too little to be worth a read.
func presenceOf(part *packfile.PartReader) presence {
	switch {
	case part == nil:
		return absent
	case part.Holding == packfile.Nothing:
		return derivable
	}
	return stored
}

func presenceIn(part *packfile.PartReader, score cell.Score) presence {
	if score == 0 && part.Holding == packfile.Losses {
		return notLost
	}
	return stored
}

// A borrowedPack reads the file of another pack, and leaves it to that one to renew and close it.
type borrowedPack struct{ *pack }

func (borrowedPack) renew(engine.Sector, error) bool { return false }

// withRoom returns a pack again, with a cache that holds the regions of a batch, and the strategy for its searches. A folder needs no such room.
func (d *DB) withRoom() (*DB, strategy) {
	const times, most = 4, 256 << 20
	own, ok := d.store.(*pack)
	if !ok {
		return d, direct{}
	}
	file, borrowed := own.file.Load(), new(pack)
	if file.CacheBytes < most {
		file = file.WithCache(min(times*file.CacheBytes, most))
	}
	borrowed.file.Store(file)
	return &DB{rules: d.rules, kind: d.kind, store: borrowedPack{borrowed}}, thrifty{file}
}

func (p *pack) sectors() ([]engine.Sector, error) { return p.file.Load().Sectors(), nil }

func (p *pack) part(s engine.Sector) (part, error) {
	if part := p.file.Load().Part(s); part != nil {
		return part, nil
	}
	return nil, p.missing(s)
}

func (p *pack) missing(s engine.Sector) error {
	return fmt.Errorf("sector %v is %w: %s does not have it; solve it in a folder, and pack that", s, ErrNotSolved, p.file.Load().Name)
}

func (p *pack) close() error {
	if p.endRequests != nil {
		p.endRequests()
	}
	return p.file.Load().Close()
}

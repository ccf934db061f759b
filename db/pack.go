package db

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/httprange"
	"morris/internal/storage/packfile"
	"morris/internal/storage/sectorfile"
)

// A pack is the store that "morris pack" writes.
type pack struct {
	file    *packfile.Reader
	release func() error
}

// openPack calls release if it fails, and otherwise when the database is closed.
func openPack(name string, source io.ReaderAt, size, cacheBytes int64, release func() error) (*DB, error) {
	file, err := packfile.NewReader(name, source, size, cacheBytes)
	if err != nil {
		return nil, errors.Join(err, release())
	}
	return newDB(file.Rules(), Kind(file.Kind()), &pack{file, release}), nil
}

func openPackFile(path string, o Options) (*DB, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return openPack(path, file, info.Size(), o.CacheBytes, file.Close)
}

// maxRequests is the number of probes that one call lets wait for a server at once.
const maxRequests = 16

// defaultClient keeps a connection for each of those, where the standard client keeps two.
var defaultClient = &http.Client{Transport: &http.Transport{
	Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: maxRequests, IdleConnTimeout: time.Minute,
}}

func openURL(url string, o Options) (*DB, error) {
	fetched := o.CacheBytes / 2 // the rest is for what is decoded from them
	file, err := httprange.Open(url, o.Client, o.Timeout, fetched)
	if err != nil {
		return nil, err
	}
	d, err := openPack(file.Name(), file, file.Size(), o.CacheBytes-fetched, file.Close)
	if err == nil {
		d.remote = true
	}
	return d, err
}

func (p *pack) score(s engine.Sector, mover, opponent engine.Set) (cell.Score, presence, error) {
	part, found := p.file.Part(s)
	switch {
	case !found:
		return 0, absent, nil
	case part.Holding == packfile.Nothing:
		return 0, derivable, nil
	}
	score, err := p.file.Score(s, mover, opponent)
	if score == 0 && part.Holding == packfile.Losses {
		return 0, notLost, err
	}
	return score, stored, err
}

func (p *pack) scan(s engine.Sector, yield func(mover, opponent engine.Set, score cell.Score) bool) (presence, error) {
	part, found := p.file.Part(s)
	switch {
	case !found:
		return absent, nil
	case part.Holding != packfile.Everything:
		return derivable, nil
	}
	for class := range index.For(s).Classes() {
		if score, err := p.file.Score(s, class.Mover, class.Opponent); err != nil || !yield(class.Mover, class.Opponent, score) {
			return stored, err
		}
	}
	return stored, nil
}

func (p *pack) sectors() ([]engine.Sector, error) { return p.file.Sectors(), nil }

func (p *pack) summary(s engine.Sector) ([]sectorfile.Count, int64, error) {
	if _, found := p.file.Part(s); !found {
		return nil, 0, p.missing(s)
	}
	return p.file.Summary(s)
}

func (p *pack) check(s engine.Sector) (Stamp, error) {
	if _, found := p.file.Part(s); !found {
		return Stamp{}, p.missing(s)
	}
	return p.file.Stamp(s), p.file.Check(s)
}

func (p *pack) missing(s engine.Sector) error {
	return fmt.Errorf("sector %v is %w: %s does not have it; solve it in a folder, and pack that", s, ErrNotSolved, p.file.Name())
}

func (p *pack) close() error { return p.release() }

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
	"morris/internal/storage/httprange"
	"morris/internal/storage/packfile"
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
	return &DB{rules: file.Rules, kind: Kind(file.Kind), store: &pack{file, release}}, nil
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
		d.threads = maxRequests
	}
	return d, err
}

func (p *pack) score(s engine.Sector, mover, opponent engine.Set) (cell.Score, presence, error) {
	part := p.file.Part(s)
	switch {
	case part == nil:
		return 0, absent, nil
	case part.Holding == packfile.Nothing:
		return 0, derivable, nil
	}
	score, err := part.Score(mover, opponent)
	if score == 0 && part.Holding == packfile.Losses {
		return 0, notLost, err
	}
	return score, stored, err
}

func (p *pack) sectors() ([]engine.Sector, error) { return p.file.Sectors(), nil }

func (p *pack) part(s engine.Sector) (part, error) {
	if part := p.file.Part(s); part != nil {
		return part, nil
	}
	return nil, p.missing(s)
}

func (p *pack) missing(s engine.Sector) error {
	return fmt.Errorf("sector %v is %w: %s does not have it; solve it in a folder, and pack that", s, ErrNotSolved, p.file.Name)
}

func (p *pack) close() error { return p.release() }

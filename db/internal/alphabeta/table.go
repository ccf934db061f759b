package alphabeta

import "morris/engine"

// A table remembers what searches have found, since many orders of moves lead to the same position.
type table []entry

// fit makes room for a search, so that a shallow one need not pay for a large table.
func (t *table) fit(depth int) {
	if size := 1 << min(2*max(depth, 0), 14); len(*t) < size {
		*t = make(table, size)
	}
}

// An entry bounds a position's score at one depth. No other depth uses the bounds, so they change no result.
type entry struct {
	state            state
	best             engine.Change
	depth, low, high int16
}

// slot returns the place for a position, which may hold another.
func (t table) slot(p state) *entry {
	const spread = 0x9E3779B97F4A7C15 // 2^64 over the golden ratio
	return &t[(uint64(p.us)<<24|uint64(p.them))*spread>>48&uint64(len(t)-1)]
}

// of returns what an entry tells of a position at a depth.
func (e *entry) of(p state, depth int) entry {
	known := entry{state: p, depth: int16(depth), low: -unbounded, high: unbounded}
	if e.state == p {
		if known.best = e.best; e.depth == known.depth {
			return *e
		}
	}
	return known
}

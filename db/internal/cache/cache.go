// Package cache keeps decoded blocks within a budget of bytes.
//
// It is a hash table whose chains are read with atomic loads, so a hit takes no
// lock and allocates nothing. A store locks one of several shards, which evicts
// by the clock algorithm. An evicted value is left to the garbage collector, as
// a reader may still hold it.
package cache

import (
	"math/bits"
	"sync"
	"sync/atomic"
)

const (
	// Overhead is what each value costs beyond its own size: its entry, and its places in the table and the queue.
	Overhead = 128

	bytesPerBucket = 2 << 10
	maxBuckets     = 1 << 22
	minShardBytes  = 4 << 20
	maxShards      = 64
)

// A Cache maps keys to values that must not change. It is safe for concurrent use.
type Cache[V any] struct {
	// Both lengths are powers of two, so a bucket's low bits name the shard that may change its chain.
	buckets []atomic.Pointer[entry[V]]
	shards  []shard[V]
}

type entry[V any] struct {
	key   uint64
	value V
	used  atomic.Bool
	next  atomic.Pointer[entry[V]]
	size  int64
}

type shard[V any] struct {
	mu           sync.Mutex
	budget, held int64
	queue        []*entry[V] // the next to be considered for eviction comes first
}

// New returns a cache that holds at most so many bytes.
func New[V any](bytes int64) *Cache[V] {
	c := &Cache[V]{
		buckets: make([]atomic.Pointer[entry[V]], powerOfTwo(min(bytes/bytesPerBucket, maxBuckets))),
		shards:  make([]shard[V], powerOfTwo(min(bytes/minShardBytes, maxShards))),
	}
	for i := range c.shards {
		c.shards[i].budget = bytes / int64(len(c.shards))
	}
	return c
}

// powerOfTwo rounds down, but not below 1.
func powerOfTwo(n int64) int { return 1 << (bits.Len64(uint64(max(n, 1))) - 1) }

func (c *Cache[V]) bucket(key uint64) int {
	const goldenRatio = 0x9E3779B97F4A7C15
	return int((key^key>>32)*goldenRatio>>32) & (len(c.buckets) - 1)
}

// Get returns the value of a key, or nil.
func (c *Cache[V]) Get(key uint64) *V {
	for e := c.buckets[c.bucket(key)].Load(); e != nil; e = e.next.Load() {
		if e.key == key {
			if !e.used.Load() { // a store would take the cache line from other cores
				e.used.Store(true)
			}
			return &e.value
		}
	}
	return nil
}

// Put sets the value of a key, and evicts others to make room. A value that
// cannot fit is not kept. One that is replaced counts until its turn for eviction.
func (c *Cache[V]) Put(key uint64, value V, size int) {
	bucket := c.bucket(key)
	s, e := &c.shards[bucket&(len(c.shards)-1)], &entry[V]{key: key, value: value, size: int64(size) + Overhead}
	if e.size > s.budget {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	// Readers could keep every entry in use, so each gets only one more chance.
	for chances := len(s.queue); s.held+e.size > s.budget; chances-- {
		oldest := s.queue[0]
		s.queue[0], s.queue = nil, s.queue[1:]
		if oldest.used.Swap(false) && chances > 0 {
			s.queue = append(s.queue, oldest)
		} else {
			c.unlink(oldest)
			s.held -= oldest.size
		}
	}
	e.next.Store(c.buckets[bucket].Load())
	c.buckets[bucket].Store(e) // at the head, where it hides an older value
	s.queue, s.held = append(s.queue, e), s.held+e.size
}

// unlink takes an entry out of its chain, with the older ones that it hides.
// Their own links stay, for a reader that stands on one.
func (c *Cache[V]) unlink(victim *entry[V]) {
	found := false
	for link := &c.buckets[c.bucket(victim.key)]; link.Load() != nil; {
		e := link.Load()
		if found = found || e == victim; found && e.key == victim.key {
			link.Store(e.next.Load())
		} else {
			link = &e.next
		}
	}
}

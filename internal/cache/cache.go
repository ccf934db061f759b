// Package cache keeps decoded blocks within a budget of bytes.
//
// The owner of a file keeps one [Slot] for each of its blocks, so a hit is an
// atomic load, with no lock, no hashing and no allocation. A miss locks one of
// several shards, which evicts by the clock algorithm. An evicted block is left
// to the garbage collector, as a reader may still hold it.
package cache

import (
	"sync"
	"sync/atomic"
)

// A Slot holds one block or none. The zero value is empty.
type Slot struct {
	block atomic.Pointer[[]byte]
	used  atomic.Bool
}

// Load returns the block, or nil. The caller must not change it.
func (s *Slot) Load() []byte {
	block := s.block.Load()
	if block == nil {
		return nil
	}
	if !s.used.Load() { // a store would take the cache line from other cores
		s.used.Store(true)
	}
	return *block
}

// A Cache decides which slots stay filled. It is safe for concurrent use.
type Cache struct {
	shards []shard
	next   atomic.Uint32
}

type shard struct {
	mu    sync.Mutex
	free  int64
	queue []*Slot // the next to be considered for eviction comes first
}

// New returns a cache that holds at most so many bytes.
func New(bytes int64) *Cache {
	const maxShards, minShardBytes = 64, 2 << 20
	c := &Cache{shards: make([]shard, max(1, min(maxShards, bytes/minShardBytes)))}
	for i := range c.shards {
		c.shards[i].free = bytes / int64(len(c.shards))
	}
	return c
}

// Store fills a slot, and empties others to make room. A block that cannot fit is not kept.
func (c *Cache) Store(slot *Slot, block []byte) {
	s := &c.shards[c.next.Add(1)%uint32(len(c.shards))]
	s.mu.Lock()
	defer s.mu.Unlock()
	size := int64(cap(block))
	for chances := len(s.queue); s.free < size && len(s.queue) > 0; chances-- {
		oldest := s.queue[0]
		s.queue = s.queue[1:]
		if oldest.used.Swap(false) && chances > 0 {
			s.queue = append(s.queue, oldest)
		} else {
			s.free += int64(cap(*oldest.block.Swap(nil)))
		}
	}
	if s.free >= size && slot.block.CompareAndSwap(nil, &block) {
		s.free -= size
		s.queue = append(s.queue, slot)
	}
}

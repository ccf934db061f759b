package cache

import (
	"math/rand/v2"
	"sync"
	"testing"
)

func count[V any](c *Cache[V], keys uint64) (found int) {
	for key := range keys {
		if c.Get(key) != nil {
			found++
		}
	}
	return found
}

func TestKeepsWhatFitsAndNoMore(t *testing.T) {
	for _, budget := range []int64{0, 1, 10 << 10, 16 << 20} {
		const size, keys = 2000 - Overhead, 20_000
		c := New[uint64](budget)
		for key := range uint64(keys) {
			c.Put(key, key, size)
		}
		if got, most := count(c, keys), int(budget/2000); got > most || got < most-len(c.shards) {
			t.Errorf("a cache of %d bytes holds %d values, want %d", budget, got, most)
		}
	}
}

func TestAValueInUseOutlivesOthers(t *testing.T) {
	c := New[string](10 * Overhead)
	c.Put(0, "hot", 0)
	for key := range uint64(100) {
		if c.Get(0) == nil {
			t.Fatalf("it was evicted by value %d", key)
		}
		c.Put(1+key, "cold", 0)
	}
	if c.Put(999, "too large", 10*Overhead); c.Get(999) != nil || count(c, 101) != 10 {
		t.Error("a value that cannot fit was kept, or drove others out")
	}
}

func TestAReplacedValueNeverReturns(t *testing.T) {
	random, c, latest := rand.New(rand.NewPCG(1, 1)), New[int](20*Overhead), map[uint64]int{}
	for i := range 50_000 {
		key := random.Uint64N(25)
		if random.IntN(4) == 0 {
			latest[key] = i
			c.Put(key, i, 0)
		} else if got := c.Get(key); got != nil && *got != latest[key] {
			t.Fatalf("key %d has %d, want %d", key, *got, latest[key])
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	c := New[uint64](8 << 20)
	var group sync.WaitGroup
	for seed := range uint64(8) {
		group.Go(func() {
			random := rand.New(rand.NewPCG(seed, 1))
			for range 20_000 {
				key := random.Uint64N(400) << 32
				if got := c.Get(key); got == nil {
					c.Put(key, ^key, 32<<10)
				} else if *got != ^key {
					t.Errorf("key %x has %x", key, *got)
				}
			}
		})
	}
	group.Wait()
}

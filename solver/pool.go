package solver

import (
	"fmt"
	"slices"
	"sync"

	"morris/engine"
	"morris/internal/kernel"
)

// A pool owns the tables' memory. It keeps solved tables for as long as they fit
// its budget, so that most need not be read back from their files. The scheduler
// sees to it that the tables in use always fit.
type pool struct {
	mu   sync.Mutex
	free int64
	kept []*table // solved ones, the least recently used first
}

// footprint returns the memory that a table of so many cells takes.
func footprint(cells int) int64 { return int64(cells + kernel.Slack) }

// allocate returns a table with arbitrary cells, and one user.
func (p *pool) allocate(cells int) (*table, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	size := footprint(cells)
	for p.free < size {
		i := slices.IndexFunc(p.kept, func(t *table) bool { return t.users == 0 })
		if i < 0 {
			break
		}
		p.discard(p.kept[i])
		p.kept = slices.Delete(p.kept, i, i+1)
	}
	memory, err := mapMemory(int(size))
	if err != nil {
		return nil, fmt.Errorf("cannot get %d MB of memory (a lower --memory or a smaller game needs less): %w", size/1e6, err)
	}
	p.free -= size
	return &table{cells: memory[:cells], memory: memory, users: 1}, nil
}

func (p *pool) discard(t *table) {
	p.free += int64(len(t.memory))
	unmapMemory(t.memory)
	t.memory, t.cells = nil, nil
}

// find returns a solved table and adds a user to it, or returns nil.
func (p *pool) find(s engine.Sector) *table {
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.IndexFunc(p.kept, func(t *table) bool { return t.sector == s })
	if i < 0 {
		return nil
	}
	t := p.kept[i]
	t.users++
	p.kept = append(slices.Delete(p.kept, i, i+1), t)
	return t
}

// keep offers a solved table to later calls of find.
func (p *pool) keep(t *table) {
	p.mu.Lock()
	defer p.mu.Unlock()
	t.kept, p.kept = true, append(p.kept, t)
}

// release removes a user.
func (p *pool) release(t *table) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if t.users--; t.users == 0 && !t.kept {
		p.discard(t)
	}
}

// forget frees the idle tables of which it is known that nothing will need them.
func (p *pool) forget(unneeded func(engine.Sector) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.kept = slices.DeleteFunc(p.kept, func(t *table) bool {
		if t.users > 0 || !unneeded(t.sector) {
			return false
		}
		p.discard(t)
		return true
	})
}

package table

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"morris/engine"
	"morris/solver/internal/kernel"
)

// A Pool owns the tables' memory. It keeps solved tables for as long as they fit
// its budget, so that most need not be read back from their files. The scheduler
// sees to it that the tables in use always fit.
type Pool struct {
	mu    sync.Mutex
	free  int64    // of the budget, with the spare memory
	kept  []*Table // solved ones
	spare [][]byte // memory that no table uses: fresh pages can cost more than the solving
	// readers has, for each sector, the numbers of the steps that have yet to read it, in order.
	readers map[engine.Sector][]int
}

// NewPool returns a pool with a budget of so many bytes.
func NewPool(budget int64) *Pool { return &Pool{free: budget, readers: map[engine.Sector][]int{}} }

const hugePage = 2 << 20

// Footprint returns the memory that a table of so many cells takes, in whole huge pages if it is large.
func Footprint(cells int) int64 {
	size := int64(cells + kernel.Slack)
	if size < hugePage {
		return size
	}
	return (size + hugePage - 1) &^ (hugePage - 1)
}

// Allocate returns a table with arbitrary cells, and one user.
func (p *Pool) Allocate(cells int) (*Table, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	size := Footprint(cells)
	p.evict(size)
	memory, err := p.obtain(int(size))
	if err != nil {
		return nil, fmt.Errorf("cannot get %d MB of memory (a lower limit or a smaller game needs less): %w", size/1e6, err)
	}
	p.free -= size
	return &Table{Cells: memory[:cells], memory: memory, users: 1}, nil
}

// obtain uses up the spare memory before it adds any, so the pool never holds more than its tables have at one time.
func (p *Pool) obtain(size int) ([]byte, error) {
	if size < hugePage {
		return make([]byte, size), nil
	}
	if i := slices.IndexFunc(p.spare, func(memory []byte) bool { return len(memory) == size }); i >= 0 {
		memory := p.spare[i]
		p.spare = slices.Delete(p.spare, i, i+1)
		return memory, nil
	}
	memory, err := mapMemory(size)
	for fresh := memory; len(fresh) > 0 && len(p.spare) > 0; {
		if p.spare[0], fresh = reuse(p.spare[0], fresh); len(p.spare[0]) == 0 {
			p.spare = p.spare[1:]
		}
	}
	return memory, err
}

// evict turns idle tables into spare memory: all that no step will read, and then
// those that will be read last, until so much of the budget is free.
func (p *Pool) evict(size int64) {
	slices.SortStableFunc(p.kept, func(a, b *Table) int { return p.nextReader(a.Sector) - p.nextReader(b.Sector) })
	for i, t := range slices.Backward(p.kept) {
		if t.users == 0 && (p.free < size || p.nextReader(t.Sector) == never) {
			p.discard(t)
			p.kept = slices.Delete(p.kept, i, i+1)
		}
	}
}

const never = math.MaxInt32

func (p *Pool) nextReader(s engine.Sector) int {
	if readers := p.readers[s]; len(readers) > 0 {
		return readers[0]
	}
	return never
}

func (p *Pool) discard(t *Table) {
	if p.free += int64(len(t.memory)); len(t.memory) >= hugePage {
		p.spare = append(p.spare, t.memory)
	}
	t.memory, t.Cells = nil, nil
}

// Find returns a kept table and adds a user to it, or returns nil. A derived table is found only once.
func (p *Pool) Find(s engine.Sector, derived bool) *Table {
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.IndexFunc(p.kept, func(t *Table) bool { return t.Sector == s && t.Derived == derived })
	if i < 0 {
		return nil
	}
	t := p.kept[i]
	t.users++
	if derived {
		p.kept, t.kept = slices.Delete(p.kept, i, i+1), false
	}
	return t
}

// Keep offers a solved table to later calls of Find.
func (p *Pool) Keep(t *Table) {
	p.mu.Lock()
	defer p.mu.Unlock()
	t.kept, p.kept = true, slices.Insert(p.kept, 0, t)
}

// Release removes a user.
func (p *Pool) Release(t *Table) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if t.users--; t.users == 0 && !t.kept {
		p.discard(t)
	}
}

// Expect notes that a step will read some sectors. It is called for each step in order, before any starts.
func (p *Pool) Expect(step int, sectors []engine.Sector) {
	for _, s := range sectors {
		p.readers[s] = append(p.readers[s], step)
	}
}

// Served takes back one [Pool.Expect] of a sector, and reports whether that was the last.
func (p *Pool) Served(step int, s engine.Sector) (last bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.Index(p.readers[s], step); i >= 0 {
		p.readers[s] = slices.Delete(p.readers[s], i, i+1)
	}
	return len(p.readers[s]) == 0
}

// Close returns all memory to the system, once no step is under way.
func (p *Pool) Close() {
	for _, t := range p.kept {
		p.discard(t)
	}
	for _, memory := range p.spare {
		unmapMemory(memory)
	}
	p.kept, p.spare = nil, nil
}

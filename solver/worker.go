package solver

import (
	"golang.org/x/sys/cpu"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/solver/internal/kernel"
	"morris/solver/internal/schedule"
	"morris/solver/internal/table"
)

// A method is what all the steps of one solve share.
type method struct {
	*ringTables
	rules       engine.Rules
	spokes      uint8 // the points of a ring where it is joined to the next
	alwaysTakes bool  // as the rules say, which are too large to copy in a hot loop
	kernels     kernel.Set
	workers     []*worker // by thread, each made when it is first needed
}

func newMethod(rules engine.Rules, kernels kernel.Set, threads int) *method {
	return &method{loadRingTables(), rules, uint8(rules.Board.Spokes()), rules.AlwaysTakes(), kernels, make([]*worker, threads)}
}

// A worker is one thread's scratch memory.
type worker struct {
	*method
	thread                                                   int
	best, across, lifted, liftedAcross, expanded, transposed []byte
	shelf                                                    shelf
	view                                                     kernel.View
	found                                                    []change
	generator                                                engine.Generator
	lookups
	_ cpu.CacheLinePad // keeps what one core writes away from what the next worker reads
}

const (
	scratchSize = kernel.MaxStride*kernel.MaxStride + kernel.Slack
	shelfSize   = 3 << 20
)

func (m *method) worker(thread int) *worker {
	if m.workers[thread] == nil {
		w := &worker{method: m, thread: thread, generator: m.rules.Generator()}
		for _, matrix := range []*[]byte{&w.best, &w.across, &w.lifted, &w.liftedAcross, &w.expanded} {
			*matrix = make([]byte, scratchSize) // so large that it starts on a page
		}
		w.transposed = make([]byte, shelfSize)
		m.workers[thread] = w
	}
	return m.workers[thread]
}

// A job is one step being solved.
type job struct {
	*schedule.Job
	*method
}

func (j job) solve() []*table.Table {
	if first := j.Sectors[0]; len(j.rules.Cycle(first)) == 0 {
		return []*table.Table{j.solveOneWay(first)}
	}
	return j.solveCycle(j.Sectors)
}

func (j job) each(n int, work func(w *worker, i int)) {
	j.Each(n, func(thread, i int) { work(j.worker(thread), i) })
}

// eachMatrix is for work that reads positions in which one side's men stand still, as they do in the matrix.
func (j job) eachMatrix(t *table.Table, still int, work func(w *worker, m index.Matrix)) {
	order := inCacheOrder(t.Layout, still)
	j.each(len(order), func(w *worker, i int) { work(w, *order[i]) })
}

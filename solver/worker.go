package solver

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/cpu"

	"morris/engine"
	"morris/internal/solving/kernel"
)

// A worker is one core's share of the solver: the right to compute, and scratch memory.
type worker struct {
	*ringTables
	kernels kernel.Set
	rules   engine.Rules
	spokes  uint8 // the points of a ring where it is joined to the next

	// Each of these holds one matrix.
	best, across, lifted, liftedAcross, expanded, transposed, packed []byte

	view kernel.View
	lookups
	_ cpu.CacheLinePad // keeps what one core writes away from what the next worker reads
}

const (
	scratchMatrices = 7
	scratchSize     = kernel.MaxStride*kernel.MaxStride + kernel.Slack
)

func newWorker(rules engine.Rules, kernels kernel.Set, scratch []byte) *worker {
	w := &worker{ringTables: loadRingTables(), kernels: kernels, rules: rules, spokes: uint8(rules.Board.Spokes())}
	for i, matrix := range [scratchMatrices]*[]byte{&w.best, &w.across, &w.lifted, &w.liftedAcross, &w.expanded, &w.transposed, &w.packed} {
		*matrix = scratch[i*scratchSize:][:scratchSize]
	}
	return w
}

// A crew holds the idle workers. Jobs that run side by side share it, so one
// job's wait for its last task is another's turn.
type crew chan *worker

// each runs tasks 0 to n-1, in about that order, on as many workers as come free.
func (c crew) each(ctx context.Context, n int, task func(w *worker, i int) error) error {
	var next atomic.Int64
	handedOut := make(chan struct{})
	stopWaiting := sync.OnceFunc(func() { close(handedOut) })
	group, ctx := errgroup.WithContext(ctx)
	for range min(n, cap(c)) {
		group.Go(func() error {
			select {
			case <-handedOut:
				return nil
			case w := <-c:
				defer func() { c <- w }()
				defer stopWaiting()
				for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
					if err := ctx.Err(); err != nil {
						return err
					}
					if err := task(w, i); err != nil {
						return err
					}
				}
				return nil
			}
		})
	}
	return group.Wait()
}

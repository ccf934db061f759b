package pack

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// inOrder works on several jobs at once, and hands their results to use one by
// one in the order of the jobs. Only a few results wait in memory.
func inOrder[Job, Result any](ctx context.Context, threads int, jobs []Job, work func(Job) (Result, error), use func(Result) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(threads)
	// Each job waits for the one before to hand over, so a slow one holds up at most the others in hand.
	turn := make(chan struct{})
	close(turn)
	for _, job := range jobs {
		if running.Err() != nil {
			break
		}
		mine, next := turn, make(chan struct{})
		turn = next
		group.Go(func() error {
			result, err := work(job)
			if err != nil {
				return err
			}
			select {
			case <-mine:
			case <-running.Done():
				return running.Err()
			}
			if err = use(result); err == nil {
				close(next)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

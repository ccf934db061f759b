// Package parallel spreads a loop over several goroutines.
package parallel

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Count returns the number of threads to work on, when so many are asked for. The
// default, for 0, is one for each core. Each may hold megabytes, so there are never more than
// four to a core, which is enough to keep the cores busy while some wait for a disk or a server.
func Count(asked int) int {
	cores := runtime.GOMAXPROCS(0)
	if asked <= 0 {
		return cores
	}
	return min(asked, 4*cores)
}

// Each calls work once for each i from 0 to n-1, in about that order, on at most
// so many goroutines. These are numbered from 0, so that each can have scratch
// memory of its own. It stops at the first error, or when the context ends.
func Each(ctx context.Context, threads, n int, work func(thread, i int) error) error {
	return NewThreads(min(threads, n)).Each(ctx, n, work)
}

// Guarded is [Each], but turns a panic into an error. No caller could recover from one
// on these goroutines, and it would end a program that has loaded Morris as a library.
func Guarded(ctx context.Context, threads, n int, work func(i int) error) error {
	return Each(ctx, threads, n, func(_, i int) (err error) {
		defer func() {
			if fault := recover(); fault != nil {
				err = fmt.Errorf("a thread has panicked: %v\n%s", fault, debug.Stack())
			}
		}()
		return work(i)
	})
}

// Threads holds the numbers of the idle threads, for loops that run side by side
// and together must not use more. While one loop waits for its last call, the next has the other threads.
type Threads chan int

// NewThreads returns so many threads, and at least one.
func NewThreads(count int) Threads {
	idle := make(Threads, max(count, 1))
	for thread := range cap(idle) {
		idle <- thread
	}
	return idle
}

// Each is like the function [Each], on as many of the threads as come free.
func (idle Threads) Each(ctx context.Context, n int, work func(thread, i int) error) error {
	var next atomic.Int64
	handedOut := make(chan struct{})
	stopWaiting := sync.OnceFunc(func() { close(handedOut) })
	group, ctx := errgroup.WithContext(ctx)
	for range min(n, cap(idle)) {
		group.Go(func() (err error) {
			select {
			case <-handedOut:
			case thread := <-idle:
				for i := int(next.Add(1)) - 1; i < n && err == nil; i = int(next.Add(1)) - 1 {
					if err = ctx.Err(); err == nil {
						err = work(thread, i)
					}
				}
				stopWaiting()
				idle <- thread
			}
			return err
		})
	}
	return group.Wait()
}

// InOrder works on so many jobs at once, and hands their results to use one by
// one, in the order of the jobs. It takes a job only when a goroutine is free,
// so an endless stream needs level memory. It stops at the first error in that
// order, or when the context ends, once it has been given the job that it has asked for.
func InOrder[Job, Result any](ctx context.Context, threads int, jobs iter.Seq[Job], work func(Job) (Result, error), use func(Result) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(max(threads, 1))
	previousUsed := make(chan struct{})
	close(previousUsed)
	for job := range jobs {
		if running.Err() != nil {
			break
		}
		wait, used := previousUsed, make(chan struct{})
		previousUsed = used
		group.Go(func() error {
			result, err := work(job)
			select {
			case <-wait:
			case <-running.Done():
				return running.Err()
			}
			if err == nil {
				err = use(result)
			}
			if err == nil {
				close(used)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

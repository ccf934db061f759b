package analysis

import (
	"context"
	"errors"
	"iter"

	"morris/db"
	"morris/engine/record"
)

// gamesAhead is how many games each thread may be ahead of the output, which bounds the memory.
const gamesAhead = 16

// Stream analyses every game of a reader on so many threads. It calls emit for
// each in turn, with its report or else the fault in its record. At any other
// error it returns at once, and does not wait for a read that is under way.
func Stream(ctx context.Context, d *db.DB, games iter.Seq2[*record.Game, error], threads int, emit func(*Report, *record.Error) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	queue := make(chan chan outcome, gamesAhead*threads)
	go dispatch(ctx, d, games, threads, queue)
	for pending := range queue {
		o := <-pending
		var fault *record.Error
		if o.err != nil && !errors.As(o.err, &fault) {
			return o.err
		}
		if err := emit(o.report, fault); err != nil {
			return err
		}
	}
	return ctx.Err()
}

type outcome struct {
	report *Report
	err    error
}

// dispatch queues a channel for each game's outcome, in the order of the input.
func dispatch(ctx context.Context, d *db.DB, games iter.Seq2[*record.Game, error], threads int, queue chan<- chan outcome) {
	defer close(queue)
	busy := make(chan struct{}, threads)
	for game, err := range games {
		if errors.Is(err, record.ErrNoGame) {
			return
		}
		pending := make(chan outcome, 1)
		select {
		case queue <- pending:
		case <-ctx.Done():
			return
		}
		if err != nil {
			pending <- outcome{err: err}
			continue
		}
		busy <- struct{}{}
		go func() {
			report, err := Analyze(ctx, d, game)
			pending <- outcome{report, err}
			<-busy
		}()
	}
}

// Package review analyses games in bulk, and sums them up by player.
package review

import (
	"context"
	"iter"

	"morris/db"
	"morris/db/play"
	"morris/engine/record"
	"morris/internal/system/parallel"
)

// gamesAhead is how many games each thread may be ahead of the output. With only
// one, every thread would wait whenever a slow game held the output up.
const gamesAhead = 16

// An entry is a game on its way through a stream, or the error that takes its place.
type entry struct {
	game     *record.Game
	analysis *play.Analysis
	err      error
}

// Stream analyses games on so many threads. It calls emit for each in order, with
// its analysis or else its error. When emit fails, or the context ends, it returns
// at once, and does not wait for a read that is under way.
func Stream(ctx context.Context, d *db.DB, games iter.Seq2[*record.Game, error], threads int, emit func(*play.Analysis, error) error) error {
	wanted, stop := context.WithCancel(ctx)
	defer stop()
	busy := make(chan struct{}, threads)
	return parallel.InOrder(ctx, gamesAhead*threads, readAside(wanted, games), func(e entry) (entry, error) {
		busy <- struct{}{}
		if e.err == nil {
			e.analysis, e.err = play.Analyze(wanted, d, e.game)
		}
		<-busy
		return e, nil
	}, func(e entry) error {
		err := emit(e.analysis, e.err)
		if err != nil {
			stop()
		}
		return err
	})
}

// readAside reads on a goroutine of its own. A read from a pipe may wait for ever,
// and nothing can cut it short, but this way the caller can stop waiting for it.
func readAside(ctx context.Context, games iter.Seq2[*record.Game, error]) iter.Seq[entry] {
	entries := make(chan entry)
	go func() {
		defer close(entries)
		for game, err := range games {
			select {
			case entries <- entry{game: game, err: err}:
			case <-ctx.Done():
				return
			}
		}
	}()
	return func(yield func(entry) bool) {
		for more := true; more; {
			select {
			case e, ok := <-entries:
				more = ok && yield(e)
			case <-ctx.Done():
				return
			}
		}
	}
}

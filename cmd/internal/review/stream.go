// Package review analyses games in bulk, and sums them up by player.
package review

import (
	"context"
	"io"

	"golang.org/x/sync/semaphore"

	"morris/db"
	"morris/db/play"
	"morris/engine/record"
	"morris/internal/system/parallel"
	"morris/internal/system/textio"
)

// gamesAhead is how many games each thread may be ahead of the output. With only
// one, every thread would wait whenever a slow game held the output up.
const gamesAhead = 16

// pliesAhead bounds the plies of those games together, or else very long ones would fill the memory.
const pliesAhead = 100_000

// An entry is a game on its way through a stream, or the error that takes its place.
type entry struct {
	game     *record.Game
	analysis *play.Analysis
	err      error
}

func (e entry) plies() int64 {
	if e.game == nil {
		return 0
	}
	return int64(min(e.game.Plies(), pliesAhead))
}

// Extras says what to add to an analysis. Each takes much longer than the analysis itself.
type Extras struct{ Tries, Explanations bool }

// Stream reads games and analyses them on so many threads. It calls emit for each
// in order, with its analysis or else its error. When emit fails, or the context ends, it returns
// at once, and does not wait for a read that is under way.
func Stream(ctx context.Context, d *db.DB, in io.Reader, reading record.Options, threads int, extras Extras, emit func(*play.Analysis, error) error) error {
	wanted, stop := context.WithCancel(ctx)
	defer stop()
	busy, room := make(chan struct{}, threads), semaphore.NewWeighted(pliesAhead)
	entries := func(yield func(entry) bool) {
		for game, err := range record.Read(wanted, textio.Interruptible{Context: wanted, Source: in}, reading) {
			if e := (entry{game: game, err: err}); room.Acquire(wanted, e.plies()) != nil || !yield(e) {
				return
			}
		}
	}
	return parallel.InOrder(ctx, gamesAhead*threads, entries, func(e entry) (entry, error) {
		busy <- struct{}{}
		if e.err == nil {
			e.analysis, e.err = play.Analyze(wanted, d, e.game)
		}
		if e.err == nil && extras.Tries {
			e.err = e.analysis.FindTries(wanted, d)
		}
		if e.err == nil && extras.Explanations {
			e.err = e.analysis.ExplainMistakes(wanted, d)
		}
		<-busy
		return e, nil
	}, func(e entry) error {
		defer room.Release(e.plies())
		err := emit(e.analysis, e.err)
		if err != nil {
			stop()
		}
		return err
	})
}

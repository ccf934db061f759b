package main

// #include "morris.h"
import "C"

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"morris/db"
	"morris/engine"
)

// A handle is a number that is never used again, so a stale one gives an error where a pointer would crash.
var (
	databases  sync.Map // *db.DB by C.morris_db
	lastHandle atomic.Uint64
)

// withDatabase is [call] for work on an open database.
func withDatabase(handle C.morris_db, report *C.morris_error, work func(*db.DB) error) C.int {
	return call(report, func() error {
		d, open := databases.Load(handle)
		if !open {
			return db.ErrClosed
		}
		return work(d.(*db.DB))
	})
}

//export morris_go_open
func morris_go_open(path *C.char, cacheBytes C.int64_t, handle *C.morris_db, report *C.morris_error) C.int {
	return call(report, func() error {
		if path == nil || handle == nil {
			return errNull
		}
		*handle = 0
		d, err := db.Open(C.GoString(path), &db.Options{CacheBytes: int64(cacheBytes)})
		if err != nil {
			return err
		}
		*handle = C.morris_db(lastHandle.Add(1))
		databases.Store(*handle, d)
		return nil
	})
}

//export morris_go_close
func morris_go_close(handle C.morris_db, report *C.morris_error) C.int {
	return withDatabase(handle, report, func(d *db.DB) error {
		databases.Delete(handle)
		return d.Close()
	})
}

//export morris_go_describe_db
func morris_go_describe_db(handle C.morris_db, info *C.morris_db_info, report *C.morris_error) C.int {
	return withDatabase(handle, report, func(d *db.DB) error {
		if info == nil {
			return errNull
		}
		putName(info.rules[:], d.Rules())
		putText(info.kind[:], d.Kind().String())
		info.start = cPosition(d.Start())
		return nil
	})
}

//export morris_go_probe
func morris_go_probe(handle C.morris_db, position *C.morris_position, value *C.morris_value, report *C.morris_error) C.int {
	return probe(handle, value, report, func(rules engine.Rules) (engine.Position, error) { return getPosition(rules, position) })
}

//export morris_go_probe_text
func morris_go_probe_text(handle C.morris_db, text *C.char, value *C.morris_value, report *C.morris_error) C.int {
	return probe(handle, value, report, func(rules engine.Rules) (engine.Position, error) { return parsePosition(rules, text) })
}

func probe(handle C.morris_db, value *C.morris_value, report *C.morris_error, position func(engine.Rules) (engine.Position, error)) C.int {
	return withDatabase(handle, report, func(d *db.DB) error {
		p, err := position(d.Rules())
		if err != nil || value == nil {
			return cmp.Or(err, errNull)
		}
		v, err := d.Probe(p)
		*value = cValue(v)
		return err
	})
}

//export morris_go_moves
func morris_go_moves(handle C.morris_db, position *C.morris_position, moves *C.morris_move, room C.size_t, count *C.size_t, report *C.morris_error) C.int {
	return withDatabase(handle, report, func(d *db.DB) error {
		p, err := getPosition(d.Rules(), position)
		if err != nil {
			return err
		}
		ranked, err := d.Moves(p)
		if err != nil {
			return err
		}
		return putMoves(moves, room, count, ranked)
	})
}

//export morris_go_probe_many
func morris_go_probe_many(handle C.morris_db, positions *C.morris_position, count C.size_t, values *C.morris_value, stop *C.int32_t, report *C.morris_error) C.int {
	return withDatabase(handle, report, func(d *db.DB) error {
		to, err := array(values, count)
		if err != nil {
			return err
		}
		ctx, done := watch(stop)
		defer done()
		return inBatches(d.Rules(), positions, count, batchSize, func(batch []engine.Position) error {
			found, err := d.ProbeAllContext(ctx, batch, db.BatchOptions{})
			for _, v := range found {
				to[0], to = cValue(v), to[1:]
			}
			return err
		})
	})
}

// batchSize bounds the memory of a call, however long its arrays: Go cannot survive running out.
const batchSize = 1 << 20

// inBatches hands the caller's positions to a function, so many at a time.
func inBatches(rules engine.Rules, first *C.morris_position, count C.size_t, size int, work func([]engine.Position) error) error {
	positions, err := array(first, count)
	for i := range positions { // so that a bad one at the end is reported before hours of work
		if _, err := getPosition(rules, &positions[i]); err != nil {
			return fmt.Errorf("position %d: %w", i, err)
		}
	}
	for batch := make([]engine.Position, min(len(positions), size)); len(positions) > 0 && err == nil; positions = positions[len(batch):] {
		batch = batch[:min(len(positions), size)]
		for i := range batch {
			batch[i], _ = getPosition(rules, &positions[i]) // checked above
		}
		err = work(batch)
	}
	return err
}

// watch returns a context that ends soon after the caller sets a flag, which may be nil.
// The flag is the caller's memory, so done waits until it is no longer read.
func watch(stop *C.int32_t) (ctx context.Context, done func()) {
	ctx, cancel := context.WithCancel(context.Background())
	isSet := func() bool { return stop != nil && atomic.LoadInt32((*int32)(stop)) != 0 }
	var watcher sync.WaitGroup
	if isSet() {
		cancel()
	} else if stop != nil {
		watcher.Go(func() {
			defer cancel()
			for ctx.Err() == nil && !isSet() {
				select {
				case <-time.After(20 * time.Millisecond):
				case <-ctx.Done():
				}
			}
		})
	}
	return ctx, func() { cancel(); watcher.Wait() }
}

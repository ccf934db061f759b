package main

// #include "morris.h"
import "C"

import (
	"cmp"
	"context"

	"morris/db"
	"morris/engine"
	"morris/internal/system/lists"
	"morris/internal/system/parallel"
)

//export morris_go_children
func morris_go_children(name *C.char, positions *C.morris_position, count C.size_t, bySteps C.int, children *C.morris_child, room C.size_t, total *C.size_t, report *C.morris_error) C.int {
	return withRules(name, report, func(rules engine.Rules) error {
		list := childList{rules: rules, bySteps: bySteps != 0}
		return list.fill(positions, count, children, room, total, func(batch []engine.Position) error {
			return list.add(batch, lists.Map(batch, func(p engine.Position) []db.Move { return unvalued(rules, p) }))
		})
	})
}

//export morris_go_moves_many
func morris_go_moves_many(handle C.morris_db, positions *C.morris_position, count C.size_t, bySteps C.int, children *C.morris_child, room C.size_t, total *C.size_t, stop *C.int32_t, report *C.morris_error) C.int {
	return withDatabase(handle, report, func(d *db.DB) error {
		ctx, done := watch(stop)
		defer done()
		list := childList{rules: d.Rules(), bySteps: bySteps != 0}
		return list.fill(positions, count, children, room, total, func(batch []engine.Position) error {
			all, err := d.MovesAll(ctx, batch, db.BatchOptions{})
			if err != nil {
				return err
			}
			return list.add(batch, all)
		})
	})
}

func unvalued(rules engine.Rules, p engine.Position) []db.Move {
	legal := rules.AppendMoves(make([]engine.Move, 0, 64), p) // room that spares most calls an allocation
	return lists.Map(legal, func(m engine.Move) db.Move { return db.Move{Move: m} })
}

// A childList counts the children of one position after another, and writes them while the caller has room.
type childList struct {
	rules          engine.Rules
	bySteps        bool
	room           []C.morris_child
	parents, total int
}

func (l *childList) fill(positions *C.morris_position, count C.size_t, children *C.morris_child, room C.size_t, total *C.size_t, add func([]engine.Position) error) (err error) {
	if l.room, err = array(children, room); err != nil || total == nil {
		return cmp.Or(err, errNull)
	}
	err = inBatches(l.rules, positions, count, batchSize/8, add) // a position has about ten moves
	if *total = C.size_t(l.total); err == nil && children != nil && l.total > len(l.room) {
		return invalidf("there are %d children, and room for %d", l.total, len(l.room))
	}
	return err
}

// add takes the moves of a batch of positions. It writes their children on all cores, once it knows where each position's begin.
func (l *childList) add(batch []engine.Position, all [][]db.Move) error {
	firsts, parents := make([]int, len(batch)), l.parents
	for i, p := range batch {
		if l.bySteps {
			all[i] = db.FirstSteps(l.rules, p, all[i])
		}
		firsts[i], l.total = l.total, l.total+len(all[i])
	}
	if l.parents += len(batch); l.total > len(l.room) {
		return nil
	}
	return parallel.Guarded(context.Background(), parallel.Count(0), len(batch), func(i int) error {
		for k, m := range all[i] {
			l.room[firsts[i]+k] = cChild(l.rules, parents+i, batch[i], m)
		}
		return nil
	})
}

func cChild(rules engine.Rules, parent int, p engine.Position, m db.Move) C.morris_child {
	after, _ := rules.Play(p, m.Move) // which is legal
	child := C.morris_child{parent: C.uint32_t(parent), numbers: [3]C.int16_t{-1, -1, -1}, value: cValue(m.Value), position: cPosition(after)}
	for i, step := range rules.Steps(p, m.Move) {
		child.numbers[i] = C.int16_t(numberOf(step))
	}
	return child
}

// numberOf gives a step the number that morris.h describes.
func numberOf(step engine.Move) int {
	for man := range step.Takes.All() {
		return C.MORRIS_FIRST_CAPTURE + int(numbers[man])
	}
	switch {
	case step == engine.Pass():
		return C.MORRIS_PASS
	case step.From == engine.NoPoint:
		return int(numbers[step.To])
	}
	return C.MORRIS_FIRST_SHIFT + engine.Points*int(numbers[step.From]) + int(numbers[step.To])
}

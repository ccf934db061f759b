package main

// #include "morris.h"
import "C"

import (
	"morris/db"
	"morris/engine"
)

//export morris_go_children
func morris_go_children(name *C.char, positions *C.morris_position, count C.size_t, bySteps C.int, children *C.morris_child, room C.size_t, total *C.size_t, report *C.morris_error) C.int {
	return withRules(name, report, func(rules engine.Rules) error {
		list := childList{rules: rules, bySteps: bySteps != 0}
		return list.fill(positions, count, children, room, total, func(batch []engine.Position) error {
			for _, p := range batch {
				list.add(p, unvalued(rules, p))
			}
			return nil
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
			for i := 0; i < len(all) && err == nil; i++ {
				list.add(batch[i], all[i])
			}
			return err
		})
	})
}

// A childList counts the children of one position after another, and writes those for which the caller has room.
type childList struct {
	rules          engine.Rules
	bySteps        bool
	room           []C.morris_child
	parents, total int
}

func (l *childList) fill(positions *C.morris_position, count C.size_t, children *C.morris_child, room C.size_t, total *C.size_t, add func([]engine.Position) error) (err error) {
	if total == nil {
		return errNull
	}
	if l.room, err = array(children, room); err == nil {
		err = inBatches(l.rules, positions, count, batchSize/8, add) // a position has about ten moves
	}
	if *total = C.size_t(l.total); err == nil && children != nil && l.total > len(l.room) {
		return invalidf("there are %d children, and room for %d", l.total, len(l.room))
	}
	return err
}

func (l *childList) add(p engine.Position, moves []db.Move) {
	if l.bySteps {
		moves = db.FirstSteps(l.rules, p, moves)
	}
	for _, m := range moves {
		if l.total < len(l.room) {
			after, _ := l.rules.Play(p, m.Move) // which is legal
			child := C.morris_child{parent: C.uint32_t(l.parents), numbers: [3]C.int16_t{-1, -1, -1}, value: cValue(m.Value), position: cPosition(after)}
			for i, step := range l.rules.Steps(p, m.Move) {
				child.numbers[i] = C.int16_t(numberOf(step))
			}
			l.room[l.total] = child
		}
		l.total++
	}
	l.parents++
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

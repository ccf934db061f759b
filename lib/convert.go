package main

// #include "morris.h"
import "C"

import (
	"cmp"
	"math"
	"strings"
	"unsafe"

	"morris/db"
	"morris/engine"
)

// C numbers the points in reading order. points turns its numbers into the engine's, and numbers turns them back.
var (
	points  = engine.ReadingOrder()
	numbers = func() (numbers [engine.Points + 1]C.uint8_t) {
		for i, point := range points {
			numbers[point] = C.uint8_t(i)
		}
		numbers[engine.NoPoint] = C.MORRIS_NO_POINT
		return numbers
	}()
)

// array returns the caller's array, unless none can be so long.
func array[T any](first *T, length C.size_t) ([]T, error) {
	switch {
	case first == nil && length > 0:
		return nil, errNull
	case uint64(length) > math.MaxInt32:
		return nil, invalidf("an array has the length %d, and the most is %d", length, math.MaxInt32)
	}
	return unsafe.Slice(first, length), nil
}

// putText writes a string with its NUL, cut between two characters if it does not fit.
func putText(room []C.char, text string) {
	if len(text) >= len(room) {
		text = strings.ToValidUTF8(text[:len(room)-1], "")
	}
	for i := range len(text) {
		room[i] = C.char(text[i])
	}
	room[len(text)] = 0
}

// getPosition returns a position that the rules allow, or an error.
func getPosition(rules engine.Rules, from *C.morris_position) (engine.Position, error) {
	if from == nil {
		return engine.Position{}, errNull
	}
	p := engine.Position{
		Hand: [2]uint8{uint8(from.hands[0]), uint8(from.hands[1])},
		Turn: engine.Color(from.turn), Owed: uint8(from.owed), Counter: uint16(from.counter),
	}
	var holding [3]engine.Set // by what stands on the point
	for i, man := range from.board {
		if man > C.MORRIS_BLACK_MAN {
			return p, invalidf("the board has %d on %v: use 0 for no man, 1 for White's and 2 for Black's", man, points[i])
		}
		holding[man] |= points[i].Set()
	}
	p.Men = [2]engine.Set{holding[C.MORRIS_WHITE_MAN], holding[C.MORRIS_BLACK_MAN]}
	if err := rules.Check(p); err != nil {
		return p, invalidf("impossible position: %w", err)
	}
	return p, nil
}

func parsePosition(rules engine.Rules, text *C.char) (engine.Position, error) {
	if text == nil {
		return engine.Position{}, errNull
	}
	p, err := rules.ParsePosition(C.GoString(text))
	return p, invalid(err)
}

func cPosition(p engine.Position) C.morris_position {
	to := C.morris_position{
		hands: [2]C.uint8_t{C.uint8_t(p.Hand[engine.White]), C.uint8_t(p.Hand[engine.Black])},
		turn:  C.uint8_t(p.Turn), owed: C.uint8_t(p.Owed), counter: C.uint16_t(p.Counter),
	}
	for point := range p.Men[engine.White].All() {
		to.board[numbers[point]] = C.MORRIS_WHITE_MAN
	}
	for point := range p.Men[engine.Black].All() {
		to.board[numbers[point]] = C.MORRIS_BLACK_MAN
	}
	return to
}

var results = [...]C.int16_t{db.Unknown: C.MORRIS_UNKNOWN, db.Loss: C.MORRIS_LOSS, db.Draw: C.MORRIS_DRAW, db.Win: C.MORRIS_WIN}

func cValue(v db.Value) C.morris_value {
	if v.Distance == db.NoDistance {
		v.Plies = C.MORRIS_NO_DISTANCE
	}
	return C.morris_value{result: results[v.Result], plies: C.int16_t(v.Plies)}
}

func putMoves(first *C.morris_move, room C.size_t, count *C.size_t, moves []db.Move) error {
	to, err := array(first, room)
	switch {
	case err != nil || count == nil:
		return cmp.Or(err, errNull)
	case len(moves) > len(to):
		return invalidf("there are %d moves, and room for %d: MORRIS_MAX_MOVES is always enough", len(moves), len(to))
	}
	for i, m := range moves {
		to[i] = C.morris_move{
			from: numbers[m.Move.From], to: numbers[m.Move.To],
			takes: [2]C.uint8_t{C.MORRIS_NO_POINT, C.MORRIS_NO_POINT}, value: cValue(m.Value),
		}
		putText(to[i].text[:], m.Move.String())
		free := to[i].takes[:]
		for point := range m.Move.Takes.All() {
			free[0], free = numbers[point], free[1:]
		}
	}
	*count = C.size_t(len(moves))
	return nil
}

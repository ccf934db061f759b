package main

// #include "morris.h"
import "C"

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"morris/db"
	"morris/engine"
)

// marked gives an error the code of another, and leaves its words as they are. Nil stays nil.
func marked(err, like error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w%.0w", err, like)
}

func invalid(err error) error { return marked(err, fs.ErrInvalid) }

func invalidf(format string, args ...any) error { return invalid(fmt.Errorf(format, args...)) }

var (
	errNull     = invalidf("a pointer that the call needs is NULL")
	errInternal = errors.New("a fault in Morris, which is worth reporting")
)

// codes says what C gets for an error that wraps one of these.
var codes = map[error]C.int{
	fs.ErrInvalid:         C.MORRIS_INVALID,
	engine.ErrIllegalMove: C.MORRIS_ILLEGAL_MOVE,
	db.ErrClosed:          C.MORRIS_CLOSED,
	db.ErrNotSolved:       C.MORRIS_NOT_SOLVED,
	db.ErrCorrupt:         C.MORRIS_CORRUPT,
	db.ErrNewerFormat:     C.MORRIS_NEWER_FORMAT,
	context.Canceled:      C.MORRIS_STOPPED,
	errInternal:           C.MORRIS_INTERNAL,
}

func codeOf(err error) C.int {
	for known, code := range codes {
		if errors.Is(err, known) {
			return code
		}
	}
	return C.MORRIS_READ_FAILED
}

// call does the work of a function of the library, and turns its error into a code
// and a message. It does the same for a panic, which would end the host.
func call(report *C.morris_error, work func() error) (code C.int) {
	var err error
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", errInternal, cause)
		}
		if err == nil {
			return
		}
		if code = codeOf(err); report != nil {
			putText(report.message[:], err.Error())
		}
	}()
	err = work()
	return C.MORRIS_OK
}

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

// coded is an error that says which code C gets for it.
type coded struct {
	error
	code C.int
}

func invalid(err error) error { return coded{err, C.MORRIS_INVALID} }

func invalidf(format string, args ...any) error { return invalid(fmt.Errorf(format, args...)) }

var errNull = invalidf("a pointer that the call needs is NULL")

var codes = []coded{
	{engine.ErrIllegalMove, C.MORRIS_ILLEGAL_MOVE},
	{db.ErrClosed, C.MORRIS_CLOSED},
	{db.ErrNotSolved, C.MORRIS_NOT_SOLVED},
	{db.ErrNewerFormat, C.MORRIS_NEWER_FORMAT},
	{db.ErrCorrupt, C.MORRIS_CORRUPT},
	{fs.ErrInvalid, C.MORRIS_INVALID},
	{context.Canceled, C.MORRIS_STOPPED},
}

func codeOf(err error) C.int {
	if known, ok := errors.AsType[coded](err); ok {
		return known.code
	}
	for _, known := range codes {
		if errors.Is(err, known.error) {
			return known.code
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
			err = coded{fmt.Errorf("a fault in Morris, which is worth reporting: %v", cause), C.MORRIS_INTERNAL}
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

//go:build cgo

package main

import "testing"

// A Go test cannot use cgo, so python/tests has the other tests of the library.
func TestAPanicBecomesAnError(t *testing.T) {
	const internal = 10 // MORRIS_INTERNAL
	if code := call(nil, func() error { panic("a fault") }); code != internal {
		t.Errorf("a panic gives the code %d, want %d", code, internal)
	}
}

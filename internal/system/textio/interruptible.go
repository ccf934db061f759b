package textio

import (
	"context"
	"io"
)

// Interruptible stops waiting for its source when the context ends. A read from
// a pipe or a terminal may wait for ever, and nothing can cut the read itself short.
type Interruptible struct {
	Context context.Context
	Source  io.Reader
}

func (r Interruptible) Read(p []byte) (n int, err error) {
	buffer, done := make([]byte, len(p)), make(chan error, 1) // an abandoned read must not write to p
	go func() {
		n, err := r.Source.Read(buffer)
		buffer = buffer[:n]
		done <- err
	}()
	select {
	case err = <-done:
		return copy(p, buffer), err
	case <-r.Context.Done():
		return 0, r.Context.Err()
	}
}

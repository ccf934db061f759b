package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

// streams are standard input, output and error.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

var errOutput = errors.New("cannot write the output")

// watchedOutput ends a command at its first failed write, so that no command has to check each of its own.
type watchedOutput struct {
	to   io.Writer
	fail context.CancelCauseFunc
}

func (w watchedOutput) Write(p []byte) (int, error) {
	n, err := w.to.Write(p)
	if err != nil {
		w.fail(fmt.Errorf("%w: %w", errOutput, err))
	}
	return n, err
}

func isTerminal(w io.Writer) bool {
	if watched, ok := w.(watchedOutput); ok {
		w = watched.to
	}
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// interruptible lets Ctrl-C end a command that waits for input.
type interruptible struct {
	ctx    context.Context
	source io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	var (
		buffer = make([]byte, len(p)) // an abandoned read must not write to p
		n      int
		err    error
		done   = make(chan struct{})
	)
	go func() {
		n, err = r.source.Read(buffer)
		close(done)
	}()
	select {
	case <-done:
		return copy(p, buffer[:n]), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}

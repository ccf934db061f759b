package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"morris/internal/system/textio"

	"golang.org/x/term"
)

// streams are standard input, output and error.
type streams struct {
	in       io.Reader
	out, err io.Writer
	bar      *progress // on standard error. It makes way for whatever else is printed
}

func newStreams(in io.Reader, out, err io.Writer) streams {
	bar := &progress{out: err, terminal: isTerminal(err)}
	return streams{in, out, bar, bar}
}

// printJSON prints a value on one line.
func (std streams) printJSON(value any) { _ = json.NewEncoder(std.out).Encode(value) } // a failed write ends the command

// warn prints warnings, which may quote what a user wrote.
func (std streams) warn(warnings ...string) {
	for _, warning := range warnings {
		fmt.Fprintln(std.err, "Warning:", textio.Printable(warning))
	}
}

var errOutput = errors.New("cannot write the output")

// watchedOutput ends a command at its first failed write, so that no command has to check each of its own.
type watchedOutput struct {
	to   io.Writer
	fail context.CancelCauseFunc
	bar  *progress
}

func (w watchedOutput) Write(p []byte) (int, error) {
	if w.bar.terminal && isTerminal(w.to) {
		_, _ = w.bar.Write(nil)
	}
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

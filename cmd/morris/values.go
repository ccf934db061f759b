package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"morris/cmd/internal/answer"
	"morris/db"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/system/textio"
)

// maxWaiting is the number of lines that are read ahead. It is as many as share their reads in [db.DB.ProbeAll].
const maxWaiting = 1 << 20

// mostWarnings keeps a list of handicap games from flooding the terminal.
const mostWarnings = 100

// A listLine is a line that waits for its answer.
type listLine struct {
	position engine.Position
	*remark  // nil for most
}

// A remark is what there is to say of a line besides its position.
type remark struct {
	empty    bool
	warnings []string
	err      error
}

var emptyLine = &remark{empty: true}

func (l listLine) hasPosition() bool { return l.remark == nil || !l.empty && l.err == nil }

// valueLines prints a line for each line of the input. It never waits for input while it owes an answer.
func valueLines(ctx context.Context, d *db.DB, reading record.Options, threads int, std streams) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	noteDistance(std, d)
	waiting := make(chan listLine, maxWaiting)
	go readLines(ctx, std.in, reading, waiting)

	var (
		out       = bufio.NewWriter(std.out)
		lines     []listLine
		positions []engine.Position
		bad       int
	)
	for first := range waiting {
		lines, positions = gather(append(lines[:0], first), waiting), positions[:0]
		for _, line := range lines {
			if line.hasPosition() {
				positions = append(positions, line.position)
			}
		}
		values, err := d.ProbeAllContext(ctx, positions, db.BatchOptions{Threads: threads, Progress: std.bar.update})
		if std.bar.finish(); err != nil {
			return err
		}
		faults, err := printValues(out, std, lines, values)
		if err := errors.Join(err, out.Flush()); err != nil {
			return err
		}
		bad += faults
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return badLines(bad)
}

func readLines(ctx context.Context, in io.Reader, reading record.Options, waiting chan<- listLine) {
	defer close(waiting)
	number, doubted := 0, 0
	for row, err := range record.ReadRows(ctx, in, reading) {
		number++
		for _, doubt := range answer.Doubts(reading.Rules, reading.Start, row.Start) {
			if doubted++; doubted < mostWarnings {
				row.Warnings = append(row.Warnings, fmt.Sprintf("line %d: %s", number, doubt))
			} else if doubted == mostWarnings {
				row.Warnings = append(row.Warnings, fmt.Sprintf("from line %d on, such doubts are not reported", number))
			}
		}
		line := listLine{position: row.Position}
		if row.Empty {
			line.remark = emptyLine
		} else if err != nil || len(row.Warnings) > 0 {
			line.remark = &remark{warnings: row.Warnings, err: err}
		}
		select {
		case waiting <- line:
		case <-ctx.Done():
			return
		}
	}
}

// gather appends the lines that are waiting. While they pour in, as from a
// file, it lets them come, since one large batch takes less time than two halves.
func gather(lines []listLine, waiting <-chan listLine) []listLine {
	const flood, pause = 1000, 50 * time.Millisecond
	for before := 0; len(waiting) >= before+flood; time.Sleep(pause) {
		before = len(waiting)
	}
	for range min(len(waiting), maxWaiting-len(lines)) {
		lines = append(lines, <-waiting)
	}
	return lines
}

// printValues counts the bad lines. It stops at one that could not be read at all.
func printValues(out *bufio.Writer, std streams, lines []listLine, values []db.Value) (bad int, _ error) {
	for _, line := range lines {
		if line.remark != nil {
			std.warn(line.warnings...)
		}
		text := out.AvailableBuffer()
		switch {
		case line.hasPosition():
			text, values = appendValue(text, values[0]), values[1:]
		case line.empty:
			text = append(text, '\n')
		default:
			fault, ok := errors.AsType[*record.Error](line.err)
			if !ok {
				return bad, line.err
			}
			text, bad = fmt.Appendf(text, "error\tline %d: %s\n", fault.Line, textio.Printable(fault.Err.Error())), bad+1
		}
		_, _ = out.Write(text) // Flush reports a failure
	}
	return bad, nil
}

// appendValue appends a line with the result and the plies.
func appendValue(text []byte, v db.Value) []byte {
	if text = append(append(text, v.Result.String()...), '\t'); v.Distance != db.NoDistance {
		text = strconv.AppendInt(text, int64(v.Plies), 10)
	}
	return append(text, '\n')
}

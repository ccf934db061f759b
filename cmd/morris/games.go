package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/dustin/go-humanize"

	"morris/cmd/internal/review"
	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/system/textio"
)

// A gameReader analyses files of games for a command. It reports those that cannot be read, and goes on.
type gameReader struct {
	db       *db.DB
	database *databaseFlags
	reading  *readingFlags
	threads  int
	extras   review.Extras
	json     bool // each game or file that cannot be read gets an object in the output too
	std      streams

	silent     bool  // the output shows the progress well enough
	totalBytes int64 // of the input, or 0 to show no progress
	readBytes  atomic.Int64

	games, faults int
	unknown       int             // moves that the database cannot judge
	unsolved      engine.Position // the start of the first game that has any
}

// filesIn puts the files of each folder in its place, without hidden ones.
func filesIn(paths ...string) (files []string, err error) {
	for _, path := range paths {
		entries, notFolder := os.ReadDir(path)
		entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") })
		if notFolder != nil || path == "-" {
			files, entries = append(files, path), nil
		} else if len(entries) == 0 {
			return nil, fmt.Errorf("the folder %s has no files", inputName(path))
		}
		for _, entry := range entries {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	return files, nil
}

// sizeOf adds up the sizes of those files that have one.
func sizeOf(paths []string) (bytes int64) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}

// Write counts the input as it is read.
func (r *gameReader) Write(p []byte) (int, error) {
	r.readBytes.Add(int64(len(p)))
	return len(p), nil
}

// read calls use for each game of the files and folders, in order.
func (r *gameReader) read(ctx context.Context, paths []string, use func(path string, a *play.Analysis) error) error {
	defer r.std.bar.finish()
	files, err := filesIn(paths...)
	if !r.silent {
		r.totalBytes = sizeOf(files)
	}
	for i := 0; err == nil && i < len(files); i++ {
		err = r.readFile(ctx, files[i], use)
	}
	return err
}

// readFile returns only errors that should stop the files after it.
func (r *gameReader) readFile(ctx context.Context, path string, use func(string, *play.Analysis) error) error {
	in := r.std.in
	if path != "-" {
		file, err := openRecord(path)
		if err != nil {
			return r.refuse(path, err)
		}
		defer file.Close()
		in = file
	}
	return review.Stream(ctx, r.db, io.TeeReader(in, r), r.reading.options, r.threads, r.extras, func(a *play.Analysis, err error) error {
		if r.totalBytes > 0 {
			r.std.bar.update(float64(r.readBytes.Load())/float64(r.totalBytes), countOf(r.games, "game"))
		}
		switch {
		case errors.As(err, new(*record.Error)) || errors.Is(err, record.ErrNoGame) || errors.Is(err, record.ErrTooLong):
			return r.refuse(path, err)
		case err != nil:
			return fmt.Errorf("%s: %w", inputName(path), err)
		}
		r.count(path, a)
		return use(path, a)
	})
}

func openRecord(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder within a folder: name it too")
	}
	file, err := os.Open(path)
	return file, errors.Unwrap(err) // the caller names the file
}

func inputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return textio.Printable(textio.Redact(path)) // which may be a pack's URL that lacks its --db
}

// refuse reports a game or a file that cannot be read.
func (r *gameReader) refuse(path string, cause error) error {
	r.faults++
	fmt.Fprintf(r.std.err, "%s: %s\n", inputName(path), textio.Printable(cause.Error()))
	fields := gameFailure{File: path, failure: failure{Error: cause.Error()}}
	if fault, ok := errors.AsType[*record.Error](cause); ok {
		fields.Game, fields.Line = fault.Game, fault.Line
	}
	if r.json {
		r.std.printJSON(fields)
	}
	return nil
}

// count takes note of a game that has been read, and shows its warnings.
func (r *gameReader) count(path string, a *play.Analysis) {
	r.games++
	if r.unknown == 0 {
		r.unsolved = a.Game.PositionAt(0)
	}
	r.unknown += review.Summary{}.With(a, engine.White).With(a, engine.Black).Unknown
	a.Game.Warnings = r.reading.warnings(a.Game)
	for _, warning := range a.Game.Warnings {
		fmt.Fprintf(r.std.err, "%s, game %d: %s\n", inputName(path), a.Game.Number, textio.Printable(warning))
	}
}

// conclude says what could not be judged, and fails if anything could not be read.
func (r *gameReader) conclude() error {
	if r.unknown > 0 {
		fmt.Fprintf(r.std.err, "The database cannot judge %s. For games with fewer men give --men or --hands; to solve the first such game: %s\n",
			countOf(r.unknown, "move"), r.database.solveCommand(r.db.Rules(), r.unsolved))
	}
	if r.faults > 0 {
		return fmt.Errorf("%s analysed, and %s could not be read", countOf(r.games, "game"), humanize.Comma(int64(r.faults)))
	}
	return nil
}

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"github.com/spf13/pflag"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/front/review"
	"morris/internal/storage/httprange"
	"morris/internal/system/textio"
)

var analyzeCommand = command{
	name:    "analyze",
	summary: "value every move of recorded games, and mark the mistakes",
	usage:   "[FLAGS] FILE...",
	help: `
Gives each move's value for the side that played it. A move that changed the result
gets a ?, or ?? if it turned a win into a loss, and the best move beside it. A
move that brings a position about for the third time is a draw. A summary for
each player follows.

A FILE, or - for standard input, holds any number of games in Sanmill's PGN, in
PlayOK's or GoldToken's form, or as plain lists such as "d6 d2 f4 b4 f6 f2 b6xf2".
It may also be a bug report or a log from Sanmill, or a history from Malom.
A game with an illegal move, or for other rules than the database's, is reported
and the rest go on; the exit status is then 1.

Examples:
  morris analyze game.pgn
  echo "d6 d2 f4 b4 f6 f2 b6xf2" | morris analyze -
  morris analyze --pgn club.pgn > annotated.pgn
  morris analyze --summary season/*.pgn`,
	takesArguments: true,
	define:         defineAnalyze,
}

type analyzeFlags struct {
	*databaseFlags
	points             *pointFlags
	json, pgn, summary bool
	board              *startFlags
	threads            int
}

func defineAnalyze(flags *pflag.FlagSet) action {
	f := new(analyzeFlags)
	flags.BoolVar(&f.json, "json", false, "print one JSON object a game")
	flags.BoolVar(&f.pgn, "pgn", false, "print the games as PGN, with values, marks and best moves")
	flags.BoolVar(&f.summary, "summary", false, "print only each player's totals over all the games")
	f.board = addStartFlags(flags, "start games that have no FEN tag")
	f.points = addPointFlags(flags)
	threadsFlag(flags, &f.threads)
	f.databaseFlags = addDatabaseFlags(flags)
	return f.run
}

func (f *analyzeFlags) run(ctx context.Context, paths []string, std streams) error {
	if len(paths) == 0 {
		return usagef("give a file of games, or - for standard input")
	}
	if err := atMostOne(f.flags, "json", "pgn", "summary"); err != nil {
		return err
	}
	return f.use(ctx, func(d *db.DB) error {
		start, err := f.board.position(d.Rules(), d.Rules().Start())
		if err != nil {
			return err
		}
		reading, err := f.points.options(d.Rules(), start)
		if err != nil {
			return err
		}
		a := &analyzer{analyzeFlags: f, db: d, reading: reading, workers: f.threads, std: std, bar: newProgress(std.err), totalBytes: sizeOf(paths), players: review.Players{}}
		defer a.bar.finish()
		if isTerminal(std.out) && !f.summary {
			a.totalBytes = 0 // the games themselves show the progress
		}
		for _, path := range paths {
			if err := a.analyzeFile(ctx, path); err != nil {
				return err
			}
		}
		return a.conclude()
	})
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

// An analyzer is one run of the command.
type analyzer struct {
	*analyzeFlags
	db      *db.DB
	reading record.Options
	workers int
	std     streams

	bar        *progress
	totalBytes int64
	readBytes  atomic.Int64

	games, faults int
	unknown       int             // moves that the database cannot judge
	unsolved      engine.Position // the start of the first game that has any
	players       review.Players
}

// Write counts the input as it is read.
func (a *analyzer) Write(p []byte) (int, error) {
	a.readBytes.Add(int64(len(p)))
	return len(p), nil
}

// analyzeFile returns only errors that should stop the files after it.
func (a *analyzer) analyzeFile(ctx context.Context, path string) error {
	in := a.std.in
	if path != "-" {
		file, err := openRecord(path)
		if err != nil {
			return a.refuse(path, err)
		}
		defer file.Close()
		in = file
	}
	games := record.Read(ctx, io.TeeReader(in, a), a.reading)
	return review.Stream(ctx, a.db, games, a.workers, func(analysis *play.Analysis, err error) error {
		if a.totalBytes > 0 {
			a.bar.update(float64(a.readBytes.Load())/float64(a.totalBytes), countOf(a.games, "game"))
		}
		switch {
		case errors.As(err, new(*record.Error)) || errors.Is(err, record.ErrNoGame) || errors.Is(err, record.ErrTooLong):
			return a.refuse(path, err)
		case err != nil:
			return fmt.Errorf("%s: %w", inputName(path), err)
		}
		return a.print(path, analysis)
	})
}

func openRecord(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder: name the files in it")
	}
	file, err := os.Open(path)
	return file, errors.Unwrap(err) // the caller names the file
}

func inputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return textio.Printable(httprange.Redact(path)) // which may be a pack's URL that lacks its --db
}

// refuse reports a game or a file that cannot be read.
func (a *analyzer) refuse(path string, cause error) error {
	a.faults++
	a.bar.note(inputName(path) + ": " + textio.Printable(cause.Error()))
	if !a.json {
		return nil
	}
	fields := gameFailure{File: path, failure: failure{Error: cause.Error()}}
	if fault := new(record.Error); errors.As(cause, &fault) {
		fields.Game, fields.Line = fault.Game, fault.Line
	}
	return json.NewEncoder(a.std.out).Encode(fields)
}

func (a *analyzer) print(path string, r *play.Analysis) (err error) {
	a.games++
	if a.unknown == 0 {
		a.unsolved = r.Game.PositionAt(0)
	}
	a.unknown += review.Summary{}.With(r, engine.White).With(r, engine.Black).Unknown
	a.players.Add(r)
	if unaskedHandicap(a.reading, r.Game.PositionAt(0)) {
		r.Game.Warnings = append(r.Game.Warnings, handicapWarning)
	}
	for _, warning := range r.Game.Warnings {
		a.bar.note(fmt.Sprintf("%s, game %d: %s", inputName(path), r.Game.Number, textio.Printable(warning)))
	}
	switch {
	case a.summary:
	case a.json:
		err = json.NewEncoder(a.std.out).Encode(reportFields(path, r))
	case a.pgn:
		_, err = io.WriteString(a.std.out, r.PGN())
	default:
		_, err = io.WriteString(a.std.out, reportText(inputName(path), r))
	}
	return err
}

func (a *analyzer) conclude() error {
	a.bar.finish()
	if a.games > 0 && a.summary || a.games > 1 && !a.json && !a.pgn {
		if _, err := fmt.Fprintf(a.std.out, "Totals of %s\n%s", countOf(a.games, "game"), review.Table(a.players.Totals()...)); err != nil {
			return err
		}
	}
	if a.unknown > 0 {
		a.bar.note(fmt.Sprintf("The database cannot judge %s. For games with fewer men give --men or --hands; to solve the first such game: %s",
			countOf(a.unknown, "move"), a.solveCommand(a.db.Rules())+goalFlag(a.db.Rules(), a.unsolved)))
	}
	if a.faults > 0 {
		return fmt.Errorf("%s analysed, and %s could not be read", countOf(a.games, "game"), formatCount(int64(a.faults)))
	}
	return nil
}

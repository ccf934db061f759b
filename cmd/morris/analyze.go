package main

import (
	"context"
	"fmt"

	"github.com/spf13/pflag"

	"morris/cmd/internal/review"
	"morris/db"
	"morris/db/play"
)

var analyzeCommand = command{
	name:    "analyze",
	summary: "value every move of recorded games, and mark the mistakes",
	usage:   "[FLAGS] FILE|FOLDER...",
	help: `
Gives each move's value for the side that played it. A move that changed the result
gets a ?, or ?? if it turned a win into a loss, the best move, and a sentence
on what it allows or misses. A move that brings a position about for the third
time is a draw. A drawing move that is hard to answer is called a good try, with
the reason. A summary for each player follows.

A FILE, or - for standard input, holds any number of games in Sanmill's PGN, in
PlayOK's or GoldToken's form, or as plain lists such as "d6 d2 f4 b4 f6 f2 b6xf2".
It may also come from Sanmill, NineChess, CodinGame or Malom. A FOLDER stands for
the files in it.
A game with an illegal move, or for other rules than the database's, is reported
and the rest go on; the exit status is then 1.

Examples:
  morris analyze game.pgn
  echo "d6 d2 f4 b4 f6 f2 b6xf2" | morris analyze -
  morris analyze --pgn club.pgn > annotated.pgn
  morris analyze --summary season/`,
	takesArguments: true,
	define:         defineAnalyze,
}

type analyzeFlags struct {
	*databaseFlags
	reading            *readingFlags
	json, pgn, summary bool
	extras             review.Extras
	threads            int
}

func defineAnalyze(flags *pflag.FlagSet) action {
	f := &analyzeFlags{databaseFlags: addDatabaseFlags(flags), reading: addReadingFlags(flags, "start games that have no FEN tag")}
	flags.BoolVar(&f.json, "json", false, "print one JSON object a game")
	flags.BoolVar(&f.pgn, "pgn", false, "print the games as PGN, with values, marks and best moves")
	flags.BoolVar(&f.summary, "summary", false, "print only each player's totals over all the games")
	flags.BoolVar(&f.extras.Tries, "tries", false, "explain the good tries, which takes longer (default true without --json or --pgn)")
	flags.BoolVar(&f.extras.Explanations, "explain", false, "explain the mistakes, which takes longer (default true without --json or --pgn)")
	threadsFlag(flags, &f.threads)
	return f.run
}

func (f *analyzeFlags) run(ctx context.Context, paths []string, std streams) error {
	if len(paths) == 0 {
		return usagef("give a file or a folder of games, or - for standard input")
	}
	if err := atMostOne(f.flags, "json", "pgn", "summary"); err != nil {
		return err
	}
	for name, extra := range map[string]*bool{"tries": &f.extras.Tries, "explain": &f.extras.Explanations} {
		if f.summary && *extra {
			return usagef("--%s does not go with --summary", name)
		}
		if !f.flags.Changed(name) {
			*extra = !f.json && !f.pgn && !f.summary
		}
	}
	return f.use(ctx, func(d *db.DB) error {
		if err := f.reading.under(d.Rules()); err != nil {
			return err
		}
		games := &gameReader{db: d, database: f.databaseFlags, reading: f.reading, threads: f.threads, extras: f.extras, json: f.json, std: std}
		games.silent = isTerminal(std.out) && !f.summary
		players := review.Players{}
		err := games.read(ctx, paths, func(path string, a *play.Analysis) error {
			players.Add(a)
			f.print(std, path, a)
			return nil
		})
		if err != nil {
			return err
		}
		if games.games > 0 && f.summary || games.games > 1 && !f.json && !f.pgn {
			fmt.Fprintf(std.out, "Totals of %s\n%s", countOf(games.games, "game"), review.Table(players.Totals()...))
		}
		return games.conclude()
	})
}

func (f *analyzeFlags) print(std streams, path string, a *play.Analysis) {
	switch {
	case f.json:
		std.printJSON(reportFields(path, a))
	case f.pgn:
		fmt.Fprint(std.out, a.PGN())
	case !f.summary:
		fmt.Fprint(std.out, reportText(inputName(path), a))
	}
}

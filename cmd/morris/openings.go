package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"morris/db"
	"morris/db/openings"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
)

var openingsCommand = command{
	name:    "openings",
	summary: "walk the first plies: values, losing moves, traps, and how games went",
	usage:   "[FLAGS] [FILE...]",
	help: `
Lists the lines from the empty board or from any position, each with its value, the
moves that lose and the best traps. Lines that end in the same position, or in
symmetric ones, are listed once. A tree has up to 40 plies and 250,000 lines, which
is six plies of the standard game. Traps take most of the time: --traps 0 spares it.

A FILE holds games in any form that analyze reads; it may also be a folder of such
files, or - for standard input. Then the lines that were played are listed, with
how often, and with each game's first mistake, however late that came.

Examples:
  morris openings
  morris openings --plies 3 --list decided
  morris openings --moves "d6 d2" --pgn > d6-d2.pgn
  morris openings --repertoire black --plies 4 --pgn > black.pgn
  morris openings --plies 8 --min-games 5 club/
  morris openings --list mistakes --tsv club/`,
	takesArguments: true,
	define:         defineOpenings,
}

type openingsFlags struct {
	*databaseFlags
	reading  *readingFlags
	position []string
	list     string
	tsv, pgn bool
	walk     openings.Options
}

// lineFilters are the values of --list.
var lineFilters = map[string]func(*openings.Line) bool{
	"all":      func(*openings.Line) bool { return true },
	"decided":  (*openings.Line).Decided,
	"mistakes": func(l *openings.Line) bool { return len(l.Slips) > 0 },
}

func defineOpenings(flags *pflag.FlagSet) action {
	f := &openingsFlags{list: "all", databaseFlags: addDatabaseFlags(flags), reading: addReadingFlags(flags, "start the lines and the games from the empty board")}
	flags.IntVar(&f.walk.Plies, "plies", 2, "walk `N` plies")
	flags.StringArrayVar(&f.position, "position", nil, "start from this `POSITION`, in any form that query reads")
	flags.StringVar(&f.reading.moves, "moves", "", "first play these `MOVES`")
	flags.Func("repertoire", "give one move in each position of this `SIDE`, white or black, and every reply", func(word string) error {
		side, err := choose(word, []engine.Color{engine.White, engine.Black})
		f.walk.Repertoire = [2]bool{side == engine.White, side == engine.Black}
		return err
	})
	flags.IntVar(&f.walk.Traps, "traps", 2, "give each drawn line its `N` best traps")
	flags.IntVar(&f.walk.MinGames, "min-games", 1, "follow only lines that `N` of the games reached; 0 follows all")
	choiceFlag(flags, &f.list, "list", "`WHAT` to list, of the lines or of the games' first mistakes", "all", "decided", "mistakes")
	flags.BoolVar(&f.tsv, "tsv", false, "print a table, with tabs between the fields")
	flags.BoolVar(&f.pgn, "pgn", false, "print the tree as PGN with variations")
	threadsFlag(flags, &f.walk.Threads)
	return f.run
}

func (f *openingsFlags) check(hasGames bool) error {
	if !hasGames && f.list == "mistakes" {
		return usagef("--list mistakes needs games: give a file of them, or - for standard input")
	}
	return errors.Join(atMostOne(f.flags, "tsv", "pgn"), needs(f.flags, "the whole tree, and so --list all", f.list == "all", "pgn"), needs(f.flags, "games", hasGames, "min-games"),
		inRange("plies", f.walk.Plies, 0, openings.MaxPlies),
		inRange("traps", f.walk.Traps, 0, 100), inRange("min-games", f.walk.MinGames, 0, openings.MaxGamePlies))
}

func (f *openingsFlags) run(ctx context.Context, paths []string, std streams) error {
	if err := f.check(len(paths) > 0); err != nil {
		return err
	}
	if len(paths) == 0 {
		f.walk.MinGames = 0
	}
	if f.list != "all" {
		f.walk.Traps = 0 // neither list shows any
	}
	return f.use(ctx, func(d *db.DB) error {
		from, err := f.reading.game(d.Rules(), f.position...)
		if err != nil {
			return err
		}
		std.warn(f.reading.warnings(from)...)
		noteDistance(std, d)
		if err := f.holds(d, from.Position()); err != nil { // before the games, which may take long
			return err
		}
		games := &gameReader{db: d, database: f.databaseFlags, reading: f.reading, threads: f.walk.Threads, std: std}
		if err := f.readGames(ctx, games, paths); err != nil {
			return err
		}
		f.walk.Progress = std.bar.update
		tree, err := openings.Walk(ctx, d, &from.Game, f.walk)
		if err != nil {
			return err
		}
		if outside := f.walk.Games.Len() - tree.Games; outside > 0 {
			fmt.Fprintf(std.err, "The tree leaves out %s, which reached none of its lines.\n", countOf(outside, "game"))
		}
		return errors.Join(f.print(std, tree), games.conclude())
	})
}

func (f *openingsFlags) readGames(ctx context.Context, games *gameReader, paths []string) error {
	for _, path := range paths {
		_, missing := os.Stat(path)
		if _, err := record.Parse(path, f.reading.options); err == nil && missing != nil && path != "-" {
			return usagef("%q is no file of games: give a position with --position, and moves with --moves", path)
		}
	}
	err := games.read(ctx, paths, func(path string, a *play.Analysis) error { return f.walk.Games.Add(inputName(path), a) })
	if err == nil && len(paths) > 0 && games.games == 0 {
		return errors.New("no game could be read")
	}
	return err
}

func (f *openingsFlags) print(std streams, tree *openings.Tree) (err error) {
	out := bufio.NewWriter(std.out)
	defer out.Flush()
	lines := slices.DeleteFunc(slices.Collect(tree.Lines()), func(l *openings.Line) bool { return !lineFilters[f.list](l) })
	switch {
	case f.pgn:
		err = tree.WritePGN(out)
	case f.tsv && f.list == "mistakes":
		err = openings.WriteSlips(out, slices.Values(lines))
	case f.tsv:
		err = openings.WriteLines(out, slices.Values(lines))
	default:
		printOpenings(out, tree, lines, f.walk.MinGames)
	}
	return err
}

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"morris/db"
	"morris/db/openings"
	"morris/db/play"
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
  morris openings --plies 8 --min-games 5 club/
  morris openings --list mistakes --tsv club/`,
	takesArguments: true,
	define:         defineOpenings,
}

type openingsFlags struct {
	*databaseFlags
	board                 *startFlags
	points                *pointFlags
	position, moves, list string
	tsv, pgn              bool
	walk                  openings.Options
}

// lineFilters are the values of --list.
var lineFilters = map[string]func(*openings.Line) bool{
	"all":      func(*openings.Line) bool { return true },
	"decided":  (*openings.Line).Decided,
	"mistakes": func(l *openings.Line) bool { return len(l.Slips) > 0 },
}

func defineOpenings(flags *pflag.FlagSet) action {
	f := new(openingsFlags)
	flags.IntVar(&f.walk.Plies, "plies", 2, "walk `N` plies")
	flags.StringVar(&f.position, "position", "", "start from this `POSITION`, in any form that query reads")
	flags.StringVar(&f.moves, "moves", "", "first play these `MOVES`")
	f.board = addStartFlags(flags, "start the lines and the games from the empty board")
	flags.IntVar(&f.walk.Traps, "traps", 2, "give each drawn line its `N` best traps")
	flags.IntVar(&f.walk.MinGames, "min-games", 1, "follow only lines that `N` of the games reached; 0 follows all")
	flags.StringVar(&f.list, "list", "all", "`WHAT` to list: all lines, those that are decided, or the games' first mistakes")
	flags.BoolVar(&f.tsv, "tsv", false, "print a table, with tabs between the fields")
	flags.BoolVar(&f.pgn, "pgn", false, "print the tree as PGN with variations")
	f.points = addPointFlags(flags)
	threadsFlag(flags, &f.walk.Threads)
	f.databaseFlags = addDatabaseFlags(flags)
	return f.run
}

func (f *openingsFlags) check(hasGames bool) error {
	switch f.list = strings.ToLower(f.list); {
	case lineFilters[f.list] == nil:
		return usagef("--list is %q: choose all, decided or mistakes", f.list)
	case f.pgn && f.list != "all":
		return usagef("--pgn prints the whole tree, and does not go with --list %s", f.list)
	case !hasGames && (f.list == "mistakes" || f.flags.Changed("min-games")):
		return usagef("--list mistakes and --min-games need games: give a file of them, or - for standard input")
	}
	return errors.Join(atMostOne(f.flags, "tsv", "pgn"), inRange("plies", f.walk.Plies, 0, openings.MaxPlies),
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
		games, err := newGameReader(d, f.databaseFlags, f.board, f.points, f.walk.Threads, std)
		if err != nil {
			return err
		}
		defer games.bar.finish()
		from, err := f.root(games.reading)
		if err != nil {
			return err
		}
		for _, warning := range from.Warnings {
			games.bar.note("morris openings: " + warning)
		}
		if v, err := d.Probe(from.Position()); err == nil && v.Result == db.Unknown { // before the games, which may take long
			return fmt.Errorf("the database lacks %v. For a game with fewer men give --men or --hands; to solve this one: %s",
				from.Position(), f.solveCommand(d.Rules())+goalFlag(d.Rules(), from.Position()))
		}
		if err := f.readGames(ctx, games, paths); err != nil {
			return err
		}
		bar := newProgress(std.err)
		f.walk.Progress = bar.update
		tree, err := openings.Walk(ctx, d, &from.Game, f.walk)
		if bar.finish(); err != nil {
			return err
		}
		if outside := f.walk.Games.Len() - tree.Games; outside > 0 {
			bar.note(fmt.Sprintf("The tree leaves out %s, which reached none of its lines.", countOf(outside, "game")))
		}
		return errors.Join(f.print(std, tree), games.conclude())
	})
}

// root returns the game that ends where the lines begin.
func (f *openingsFlags) root(reading record.Options) (*record.Game, error) {
	if !f.flags.Changed("position") {
		return record.ParseMoves(f.moves, reading)
	}
	first, err := record.Parse(f.position, reading)
	if err != nil {
		return nil, fmt.Errorf("--position: %w", err)
	}
	if unaskedHandicap(reading, first.PositionAt(0)) {
		first.Warnings = append(first.Warnings, handicapWarning)
	}
	return playOn(first, f.moves, reading)
}

// playOn adds some moves to a game.
func playOn(first *record.Game, moves string, reading record.Options) (*record.Game, error) {
	reading.Start = first.Position()
	g, err := record.ParseMoves(moves, reading)
	if err != nil {
		return nil, err
	}
	if g.PositionAt(0) != reading.Start {
		return nil, usagef("--moves has a position of its own: give only one")
	}
	for _, m := range g.Moves() {
		_ = first.Play(m) // the reader has just played it from there
	}
	first.Warnings = append(first.Warnings, g.Warnings...)
	return first, nil
}

func (f *openingsFlags) readGames(ctx context.Context, games *gameReader, paths []string) error {
	for _, path := range paths {
		_, missing := os.Stat(path)
		if _, err := record.Parse(path, games.reading); err == nil && missing != nil && path != "-" {
			return usagef("%q is no file of games: give a position with --position, and moves with --moves", path)
		}
	}
	err := games.read(ctx, paths, func(path string, a *play.Analysis) error { return f.walk.Games.Add(inputName(path), a) })
	if games.bar.finish(); err == nil && len(paths) > 0 && games.games == 0 {
		return errors.New("no game could be read")
	}
	return err
}

func (f *openingsFlags) print(std streams, tree *openings.Tree) (err error) {
	out := bufio.NewWriter(std.out)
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
	if err != nil {
		return err
	}
	return out.Flush()
}

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"morris/cmd/internal/sheet"
	"morris/cmd/internal/wire"
	"morris/db"
	"morris/db/play"
	"morris/db/puzzle"
	"morris/engine"
	"morris/engine/record"
)

var puzzlesCommand = command{
	name:    "puzzles",
	summary: "make a set of puzzles, as JSON, PGN or a sheet to print",
	usage:   "[FLAGS] [FILE...]",
	help: `
Plays games, and takes from them positions in which just one move wins, or just
one draws. The set is varied, the easiest come first, and a seed gives the same
set every time. The grade says how many plies a search needs to find the move:
1 to 3 is easy, 4 or 5 medium, 6 or 7 hard, and more is master.

A FILE holds games in any form that analyze reads; it may also be a folder of such
files, or - for standard input. The puzzles are then the positions in which those
games went wrong, in their order, and any move that keeps the result is a solution.

The themes:
  double-mill  the solution sets up a man who slides out of one mill into another
  blockade     it leaves the opponent unable to move
  sacrifice    it takes no man and lets the opponent take one, though that could be avoided
  zugzwang     it leaves an opponent who would do better by passing
  only-draw    it draws, and every other move loses

--format html writes a sheet to print from a browser, on both sides of A4 or
Letter. Each solution is then behind its puzzle.

Examples:
  morris puzzles --format html > sheet.html
  morris puzzles --count 50 --theme sacrifice,zugzwang --grade easy,medium --format pgn
  morris puzzles --plies 5 --seed 7 --format json
  morris puzzles --format html --language de club/ > fehler.html`,
	takesArguments: true,
	define:         definePuzzles,
}

type puzzlesFlags struct {
	*databaseFlags
	reading  *readingFlags
	language string
	options  puzzle.Options
	count    int
	format   string
}

func definePuzzles(flags *pflag.FlagSet) action {
	f := &puzzlesFlags{format: "text", language: "en", databaseFlags: addDatabaseFlags(flags)}
	flags.IntVar(&f.count, "count", 12, "make `N` puzzles; of recorded games, all unless this is given")
	flags.Uint64Var(&f.options.Seed, "seed", 1, "the `NUMBER` that decides the set")
	choicesFlag(flags, &f.options.Themes, "theme", "keep to these `THEMES`", puzzle.Themes()...)
	choicesFlag(flags, &f.options.Grades, "grade", "keep to these `GRADES`", puzzle.Grades()...)
	flags.IntVar(&f.options.Plies, "plies", 0, "ask for the quickest win, in an odd `NUMBER` of plies, as the web board does")
	choiceFlag(flags, &f.format, "format", "the `FORMAT`", "text", "json", "pgn", "html")
	choiceFlag(flags, &f.language, "language", "the sheet's `LANGUAGE`", "en", "de")
	f.reading = addReadingFlags(flags, "start the games")
	return f.run
}

func (f *puzzlesFlags) run(ctx context.Context, paths []string, std streams) error {
	var badPlies error
	if f.flags.Changed("plies") {
		badPlies = inRange("plies", f.options.Plies, 1, puzzle.MaxPlies)
	}
	if err := errors.Join(inRange("count", f.count, 1, puzzle.MaxCount), badPlies,
		needs(f.flags, "--format html", f.format == "html", "language"), needs(f.flags, "recorded games", len(paths) > 0, "points", "first-point"),
		needs(f.flags, "games that Morris plays, and so no FILE", len(paths) == 0, "seed", "plies")); err != nil {
		return err
	}
	return f.use(ctx, func(d *db.DB) (err error) {
		games, set := &gameReader{db: d, database: f.databaseFlags, reading: f.reading, threads: 1, std: std}, []puzzle.Puzzle(nil)
		if f.options.Progress = std.bar.update; len(paths) > 0 {
			set, err = f.mistakes(ctx, games, paths)
		} else if f.options.Start, err = f.reading.position(engine.Position{}); err == nil {
			set, err = puzzle.Set(ctx, d, f.count, f.options)
		}
		if err != nil {
			return blame(err)
		}
		if f.format == "html" {
			return errors.Join(sheet.Write(std.out, set, f.language), games.conclude())
		}
		for i, p := range set {
			f.print(std, i+1, p)
		}
		return games.conclude()
	})
}

func (f *puzzlesFlags) mistakes(ctx context.Context, games *gameReader, paths []string) ([]puzzle.Puzzle, error) {
	if !f.flags.Changed("count") {
		f.count = puzzle.MaxCount + 1
	}
	if err := f.reading.under(games.db.Rules()); err != nil {
		return nil, err
	}
	var found puzzle.Mistakes
	err := games.read(ctx, paths, func(path string, a *play.Analysis) error {
		return found.Add(ctx, games.db, fmt.Sprint(filepath.Base(inputName(path)), " #", a.Game.Number), a, f.count, f.options)
	})
	switch {
	case err == nil && len(found.Puzzles) > puzzle.MaxCount:
		err = fmt.Errorf("the games have over %d mistakes: give --count, or fewer games", puzzle.MaxCount)
	case err == nil && len(found.Puzzles) == 0:
		err = cmp.Or(games.conclude(), fmt.Errorf("no mistake in %s makes a puzzle: give more games, or allow more themes and grades", countOf(games.games, "game")))
	}
	return found.Puzzles, err
}

type puzzleFields struct {
	Number int `json:"number"`
	entryFields
	Rules    string         `json:"rules"`
	Task     string         `json:"task"`
	Solution string         `json:"solution"`
	Line     []string       `json:"line"`
	Grade    string         `json:"grade"`
	Depth    int            `json:"depth,omitempty"`
	Themes   []string       `json:"themes"`
	Over     string         `json:"over,omitempty"`
	Others   []string       `json:"others,omitempty"`
	Mistake  *mistakeFields `json:"mistake,omitempty"`
}

type mistakeFields struct {
	Source      string            `json:"source"`
	Move        string            `json:"move"`
	Explanation *wire.Explanation `json:"explanation"`
}

func (f *puzzlesFlags) print(std streams, number int, p puzzle.Puzzle) {
	mistake, played := (*mistakeFields)(nil), ""
	if m := p.Mistake; m != nil {
		mistake, played = &mistakeFields{m.Source, m.Move.String(), wire.ExplanationOf(m.Why)}, fmt.Sprintf("; %s had %s %v%s", m.Source, m.Label, m.Move, m.Mark())
	}
	switch f.format {
	case "json":
		std.printJSON(puzzleFields{
			Number: number, entryFields: entryFields{Position: p.Position.String(), Value: wire.ValueOf(p.Value)}, Rules: p.Rules.String(),
			Task: p.Task(), Solution: p.Line[0].String(), Line: wire.Texts(p.Line), Grade: p.Grade().String(), Depth: p.Depth, Themes: wire.Texts(p.Themes),
			Over: p.Over(), Others: wire.Texts(p.Others), Mistake: mistake,
		})
	case "pgn":
		g := p.Record()
		g.Tags = append([]record.Tag{{Name: "Event", Value: fmt.Sprint("Puzzle ", number)}}, g.Tags...)
		g.Comment += played
		fmt.Fprint(std.out, g.PGN())
	default:
		labels := append([]string{p.Grade().String()}, wire.Texts(p.Themes)...)
		fmt.Fprintf(std.out, "%v  # %d. %s (%s): %s%s\n", p.Position, number, p.Task(), strings.Join(labels, ", "),
			strings.Join(wire.Texts(slices.Concat(p.Line[:1], p.Others)), " or "), played)
	}
}

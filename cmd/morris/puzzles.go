package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/pflag"

	"morris/cmd/internal/sheet"
	"morris/cmd/internal/wire"
	"morris/db"
	"morris/db/puzzle"
	"morris/engine"
	"morris/engine/record"
)

var puzzlesCommand = command{
	name:    "puzzles",
	summary: "make a set of puzzles, as JSON, PGN or a sheet to print",
	usage:   "[FLAGS]",
	help: `
Plays games, and takes from them positions in which just one move wins, or just
one draws. The set is varied, the easiest come first, and a seed gives the same
set every time. The grade says how many plies a search needs to find the move:
1 to 3 is easy, 4 or 5 medium, 6 or 7 hard, and more is master.

The themes:
  double-mill  the solution sets up a man who slides out of one mill into another
  blockade     it ends with the opponent unable to move
  sacrifice    it takes no man and lets the opponent take one, though that could be avoided
  zugzwang     it leaves an opponent who would do better by passing
  only-draw    it draws, and every other move loses

--format html writes a sheet to print from a browser, on both sides of A4 or
Letter. Each solution is then behind its puzzle.

Examples:
  morris puzzles --format html > sheet.html
  morris puzzles --count 50 --theme sacrifice,zugzwang --grade easy,medium --format pgn
  morris puzzles --plies 5 --seed 7 --format json`,
	define: definePuzzles,
}

type puzzlesFlags struct {
	*databaseFlags
	start          *startFlags
	options        puzzle.Options
	count          int
	themes, grades string
	format         string
}

func definePuzzles(flags *pflag.FlagSet) action {
	f := new(puzzlesFlags)
	flags.IntVar(&f.count, "count", 12, "make `N` puzzles")
	flags.Uint64Var(&f.options.Seed, "seed", 1, "the `NUMBER` that decides the set")
	flags.StringVar(&f.themes, "theme", "", "keep to these `THEMES`, with commas between them")
	flags.StringVar(&f.grades, "grade", "", "keep to these `GRADES`: easy, medium, hard or master")
	flags.IntVar(&f.options.Plies, "plies", 0, "ask for the quickest win, in an odd `NUMBER` of plies, as the web board does")
	flags.StringVar(&f.format, "format", "text", "the `FORMAT`: text, json, pgn or html")
	f.start = addStartFlags(flags, "play the games")
	f.databaseFlags = addDatabaseFlags(flags)
	return f.run
}

var puzzleWriters = map[string]func(io.Writer, []puzzle.Puzzle) error{
	"text": eachPuzzle(writePuzzleText),
	"json": eachPuzzle(writePuzzleJSON),
	"pgn":  eachPuzzle(writePuzzlePGN),
	"html": sheet.Write,
}

func (f *puzzlesFlags) run(ctx context.Context, _ []string, std streams) error {
	write, known := puzzleWriters[strings.ToLower(f.format)]
	if !known {
		return usagef("--format is %q: choose text, json, pgn or html", f.format)
	}
	var badTheme, badGrade, badPlies error
	f.options.Themes, badTheme = chooseSome(f.flags, "theme", f.themes, puzzle.Themes())
	f.options.Grades, badGrade = chooseSome(f.flags, "grade", f.grades, puzzle.Grades())
	if f.flags.Changed("plies") {
		badPlies = inRange("plies", f.options.Plies, 1, puzzle.MaxPlies)
	}
	if err := errors.Join(inRange("count", f.count, 1, puzzle.MaxCount), badTheme, badGrade, badPlies); err != nil {
		return err
	}
	return f.use(ctx, func(d *db.DB) (err error) {
		if f.options.Start, err = f.start.position(engine.Position{}); err != nil {
			return err
		}
		bar := newProgress(std.err)
		f.options.Progress = bar.update
		set, err := puzzle.Set(ctx, d, f.count, f.options)
		bar.finish()
		switch {
		case errors.Is(err, fs.ErrInvalid):
			return usageError{err}
		case err != nil:
			return err
		}
		return write(std.out, set)
	})
}

// chooseSome is [choose] for a flag with commas between its names. It returns none if the flag is not given.
func chooseSome[T fmt.Stringer](flags *pflag.FlagSet, flag, names string, choices []T) (chosen []T, err error) {
	if !flags.Changed(flag) {
		return nil, nil
	}
	for name := range strings.SplitSeq(names, ",") {
		choice, err := choose(flag, strings.TrimSpace(name), choices...)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, choice)
	}
	return chosen, nil
}

func eachPuzzle(write func(w io.Writer, number int, p puzzle.Puzzle) error) func(io.Writer, []puzzle.Puzzle) error {
	return func(w io.Writer, set []puzzle.Puzzle) (err error) {
		for i := 0; err == nil && i < len(set); i++ {
			err = write(w, i+1, set[i])
		}
		return err
	}
}

func writePuzzleText(w io.Writer, number int, p puzzle.Puzzle) error {
	labels := append([]string{p.Grade().String()}, wire.Texts(p.Themes)...)
	_, err := fmt.Fprintf(w, "%v  # %d. %s (%s): %v\n", p.Position, number, p.Task(), strings.Join(labels, ", "), p.Line[0])
	return err
}

type puzzleFields struct {
	Number int `json:"number"`
	entryFields
	Rules    string   `json:"rules"`
	Task     string   `json:"task"`
	Solution string   `json:"solution"`
	Line     []string `json:"line"`
	Grade    string   `json:"grade"`
	Depth    int      `json:"depth,omitempty"`
	Themes   []string `json:"themes"`
}

func writePuzzleJSON(w io.Writer, number int, p puzzle.Puzzle) error {
	return json.NewEncoder(w).Encode(puzzleFields{
		Number: number, entryFields: entryFields{Position: p.Position.String(), Value: wire.ValueOf(p.Value)}, Rules: p.Rules.String(),
		Task: p.Task(), Solution: p.Line[0].String(), Line: wire.Texts(p.Line), Grade: p.Grade().String(), Depth: p.Depth, Themes: wire.Texts(p.Themes),
	})
}

func writePuzzlePGN(w io.Writer, number int, p puzzle.Puzzle) error {
	g := p.Record()
	g.Tags = append([]record.Tag{{Name: "Event", Value: fmt.Sprint("Puzzle ", number)}}, g.Tags...)
	_, err := io.WriteString(w, g.PGN())
	return err
}

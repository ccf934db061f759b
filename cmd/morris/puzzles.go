package main

import (
	"context"
	"errors"
	"fmt"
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
  blockade     it leaves the opponent unable to move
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
	start   *startFlags
	options puzzle.Options
	count   int
	format  string
}

func definePuzzles(flags *pflag.FlagSet) action {
	f := &puzzlesFlags{format: "text", databaseFlags: addDatabaseFlags(flags)}
	flags.IntVar(&f.count, "count", 12, "make `N` puzzles")
	flags.Uint64Var(&f.options.Seed, "seed", 1, "the `NUMBER` that decides the set")
	choicesFlag(flags, &f.options.Themes, "theme", "keep to these `THEMES`", puzzle.Themes()...)
	choicesFlag(flags, &f.options.Grades, "grade", "keep to these `GRADES`", puzzle.Grades()...)
	flags.IntVar(&f.options.Plies, "plies", 0, "ask for the quickest win, in an odd `NUMBER` of plies, as the web board does")
	choiceFlag(flags, &f.format, "format", "the `FORMAT`", "text", "json", "pgn", "html")
	f.start = addStartFlags(flags, "play the games")
	return f.run
}

func (f *puzzlesFlags) run(ctx context.Context, _ []string, std streams) error {
	var badPlies error
	if f.flags.Changed("plies") {
		badPlies = inRange("plies", f.options.Plies, 1, puzzle.MaxPlies)
	}
	if err := errors.Join(inRange("count", f.count, 1, puzzle.MaxCount), badPlies); err != nil {
		return err
	}
	return f.use(ctx, func(d *db.DB) (err error) {
		if f.options.Start, err = f.start.position(engine.Position{}); err != nil {
			return err
		}
		f.options.Progress = std.bar.update
		set, err := puzzle.Set(ctx, d, f.count, f.options)
		if err != nil {
			return blame(err)
		}
		if f.format == "html" {
			return sheet.Write(std.out, set)
		}
		for i, p := range set {
			f.print(std, i+1, p)
		}
		return nil
	})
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

func (f *puzzlesFlags) print(std streams, number int, p puzzle.Puzzle) {
	switch f.format {
	case "json":
		std.printJSON(puzzleFields{
			Number: number, entryFields: entryFields{Position: p.Position.String(), Value: wire.ValueOf(p.Value)}, Rules: p.Rules.String(),
			Task: p.Task(), Solution: p.Line[0].String(), Line: wire.Texts(p.Line), Grade: p.Grade().String(), Depth: p.Depth, Themes: wire.Texts(p.Themes),
		})
	case "pgn":
		g := p.Record()
		g.Tags = append([]record.Tag{{Name: "Event", Value: fmt.Sprint("Puzzle ", number)}}, g.Tags...)
		fmt.Fprint(std.out, g.PGN())
	default:
		labels := append([]string{p.Grade().String()}, wire.Texts(p.Themes)...)
		fmt.Fprintf(std.out, "%v  # %d. %s (%s): %v\n", p.Position, number, p.Task(), strings.Join(labels, ", "), p.Line[0])
	}
}

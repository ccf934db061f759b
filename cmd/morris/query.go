package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"morris/cmd/internal/answer"
	"morris/db"
	"morris/db/diagram"
	"morris/engine"
	"morris/engine/record"
)

var queryCommand = command{
	name:    "query",
	summary: "value a position and each of its moves",
	usage:   "[FLAGS] [POSITION | -] [--moves \"d6 d2 ...\"]",
	help: `
Draws the board and lists every legal move with its value, best first. A ply is
one move by one side. Without a position it starts from the empty board. With -
it reads one position or one list of moves a line, and whatever export, find and
query print. It skips blank lines and whatever follows a #.

--values is for many positions. For each line of the input it prints exactly one:
the result, a tab and the plies; "error", a tab and the cause; or an empty line
where the input has no position.

--svg prints a diagram for a page or a paper, and needs no database. With --values
it shows the value of each move, and with --line how perfect play goes on.

A position is one of:
  ".WW....B.B....B........W b 0 0"     the points from a7 to g1 row by row, the side to
                                       move, and the men in White's and Black's hand
  "white d7 g7 g1 black d5 a4 g4 b"    lists of points; the hands follow unless empty
  a Sanmill FEN, an MFEN, Malom's clipboard, or a diagram with the side to move below it
After the hands, x means that a capture is owed, and a number is the draw counter.

Examples:
  morris query --moves "d6 d2 f4"
  morris query --line "white d7 g7 g1 black d5 a4 g4 b"
  morris query --hands 6,4 --moves "d6 d2"
  morris query --json - < positions.txt
  morris query --values - < positions.txt
  morris query --svg --values --moves "d6 d2 f4" > diagram.svg`,
	takesArguments: true,
	define:         defineQuery,
}

type queryFlags struct {
	*databaseFlags
	reading           *readingFlags
	options           answer.Options
	json, values, svg bool
	threads           int
}

func defineQuery(flags *pflag.FlagSet) action {
	f := &queryFlags{options: answer.Options{Notation: "plain"}, databaseFlags: addDatabaseFlags(flags), reading: addReadingFlags(flags, "start from the empty board")}
	flags.StringVar(&f.reading.moves, "moves", "", "first play these `MOVES`")
	flags.BoolVar(&f.options.Line, "line", false, "play a won or lost position out to the end")
	flags.BoolVar(&f.json, "json", false, "print one JSON object a line")
	flags.BoolVar(&f.values, "values", false, "print only the result and the plies; with --svg, show each move's value")
	flags.BoolVar(&f.svg, "svg", false, "print a diagram as SVG")
	choiceFlag(flags, &f.options.Notation, "notation", "print the position in this `FORM` too", "plain", "fen", "mfen")
	flags.BoolVar(&f.options.After, "after", false, "with --json, give the position after each move")
	flags.BoolVar(&f.options.Rank, "rank", false, "order the drawing moves by the opponent's chance of going wrong, and explain the good tries (default true without --json)")
	threadsFlag(flags, &f.threads)
	return f.run
}

func (f *queryFlags) run(ctx context.Context, args []string, std streams) error {
	list := slices.Equal(args, []string{"-"})
	if err := cmp.Or(
		excludes(f.flags, "values", "json", "line", "rank", "notation"),
		excludes(f.flags, "svg", "json", "after", "rank", "notation", "threads"),
		needs(f.flags, "one position, and no list", !list, "svg", "moves"),
		needs(f.flags, "--json", f.json, "after"),
		needs(f.flags, "--values", f.values, "threads"),
	); err != nil {
		return err
	}
	if !f.flags.Changed("rank") {
		f.options.Rank = !f.json && !f.svg
	}
	if f.svg && !f.values && !f.options.Line && (f.given == "" || f.ruleFlags.given()) { // a bare diagram needs only the rules
		rules, err := f.rules()
		if err != nil {
			return err
		}
		return f.draw(ctx, nil, rules, args, std)
	}
	return f.use(ctx, func(d *db.DB) error {
		f.options.Solve = func(p engine.Position) string { return f.solveCommand(d.Rules(), p) }
		switch err := f.reading.under(d.Rules()); {
		case f.svg:
			return f.draw(ctx, d, d.Rules(), args, std)
		case err == nil && list && f.values:
			return valueLines(ctx, d, f.reading.options, f.threads, std)
		case err == nil && list:
			return f.answerLines(ctx, d, std)
		}
		g, err := f.reading.game(d.Rules(), args...)
		if err == nil {
			err = f.answer(ctx, d, g, std)
		}
		if err != nil && f.json {
			std.printJSON(failure{Error: err.Error()})
		}
		return err
	})
}

// A failure takes the place of an answer.
type failure struct {
	Error string `json:"error"`
	Line  int    `json:"input_line,omitempty"`
}

// answerLines answers each line of the input, and goes on past bad ones.
func (f *queryFlags) answerLines(ctx context.Context, d *db.DB, std streams) error {
	bad := 0
	for g, err := range record.ReadList(ctx, std.in, f.reading.options) {
		var line int
		if fault, ok := errors.AsType[*record.Error](err); ok {
			line, err = fault.Line, fault.Err
		} else if err != nil {
			return err
		} else if line, err = g.Line, f.answer(ctx, d, g, std); err == nil {
			continue
		}
		if bad++; f.json {
			std.printJSON(failure{err.Error(), line})
		} else {
			fmt.Fprintf(std.out, "error: line %d: %v\n\n", line, err)
		}
	}
	return badLines(bad)
}

// badLines returns the error with which a list ends that had so many.
func badLines(bad int) error {
	if bad > 0 {
		return fmt.Errorf("%d of the lines had no answer: the output says why", bad)
	}
	return nil
}

// answer prints what the flags ask for, of the position in which a game ends.
func (f *queryFlags) answer(ctx context.Context, d *db.DB, g *record.Game, std streams) error {
	if f.values {
		std.warn(f.reading.warnings(g)...)
		v, err := d.Probe(g.Position())
		if err == nil {
			_, err = std.out.Write(appendValue(nil, v))
		}
		return err
	}
	std.warn(g.Warnings...)
	f.options.Asked = f.reading.options.Start
	a, err := answer.Ask(ctx, d, g, f.options)
	if err == nil && f.json {
		std.printJSON(a)
	} else if err == nil {
		fmt.Fprint(std.out, a.Text())
	}
	return err
}

// draw is query with --svg. A bare diagram takes no database.
func (f *queryFlags) draw(ctx context.Context, d *db.DB, rules engine.Rules, args []string, std streams) error {
	g, err := f.reading.game(rules, args...)
	if err != nil {
		return err
	}
	std.warn(f.reading.warnings(g)...)
	picture := diagram.Diagram{Rules: rules, Position: g.Position()}
	if f.values || f.options.Line {
		a, err := answer.Ask(ctx, d, g, f.options)
		if err = cmp.Or(err, f.holds(d, g.Position())); err != nil {
			return err
		}
		picture = a.Diagram(f.values)
	}
	fmt.Fprint(std.out, picture.SVG())
	return nil
}

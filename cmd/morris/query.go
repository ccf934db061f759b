package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"morris/db"
	"morris/db/play"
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
it reads one position a line, and skips blank lines and whatever follows a #.

A position is one of:
  ".WW....B.B....B........W b 0 0"     the points from a7 to g1 row by row, the side to
                                       move, and the men in White's and Black's hand
  "white d7 g7 g1 black d5 a4 g4 b"    lists of points; the hands follow unless empty
  a Sanmill FEN, or an MFEN
After the hands, x means that a capture is owed, and a number is the draw counter.

Examples:
  morris query --moves "d6 d2 f4"
  morris query --line "white d7 g7 g1 black d5 a4 g4 b"
  morris query --json - < positions.txt`,
	takesArguments: true,
	define:         defineQuery,
}

type queryFlags struct {
	*databaseFlags
	moves, notation  string
	men              int
	json, line, rank bool
}

func defineQuery(flags *pflag.FlagSet) action {
	f := new(queryFlags)
	flags.StringVar(&f.moves, "moves", "", "first play these `MOVES`")
	flags.IntVar(&f.men, "men", 0, "start from the empty board with `N` men a side")
	flags.BoolVar(&f.line, "line", false, "play a won or lost position out to the end")
	flags.BoolVar(&f.json, "json", false, "print one JSON object a line")
	flags.BoolVar(&f.rank, "rank", false, "order the drawing moves by the opponent's chance of going wrong (default true without --json)")
	flags.StringVar(&f.notation, "notation", "plain", "print the position in this `FORM` too: fen or mfen")
	f.databaseFlags = addDatabaseFlags(flags)
	return f.run
}

func (f *queryFlags) run(ctx context.Context, args []string, std streams) error {
	text := strings.Join(args, " ") // a position works with or without quotes
	switch f.notation = strings.ToLower(f.notation); {
	case f.notation != "plain" && f.notation != "fen" && f.notation != "mfen":
		return usagef("--notation is %q: choose plain, fen or mfen", f.notation)
	case len(args) > 0 && f.flags.Changed("men"):
		return usagef("--men sets the empty board, and does not go with a position")
	case text == "-" && f.flags.Changed("moves"):
		return usagef("--moves does not go with a list of positions")
	case !f.flags.Changed("rank"):
		f.rank = !f.json
	}
	return f.use(ctx, func(d *db.DB) error {
		if text == "-" {
			return f.answerLines(ctx, d, std)
		}
		p, err := f.position(d.Rules(), text, len(args) > 0)
		if err == nil {
			err = f.answer(ctx, d, p, std.out)
		}
		if err != nil && f.json {
			return errors.Join(err, json.NewEncoder(std.out).Encode(failure{Error: err.Error()}))
		}
		return err
	})
}

func (f *queryFlags) position(rules engine.Rules, text string, given bool) (p engine.Position, err error) {
	if given {
		p, err = rules.ParsePosition(text)
	} else {
		p, err = emptyBoard(f.flags, f.men, rules, rules.Start())
	}
	if err != nil {
		return p, err
	}
	g, err := record.ParseMoves(f.moves, record.Options{Rules: rules, Start: p})
	if err != nil {
		return p, err
	}
	return g.Position(), nil
}

// A failure takes the place of an answer.
type failure struct {
	Error string `json:"error"`
	Line  int    `json:"input_line,omitempty"`
}

// answerLines answers each line of the input, and goes on past bad ones.
func (f *queryFlags) answerLines(ctx context.Context, d *db.DB, std streams) error {
	bad := 0
	for g, err := range record.ReadList(ctx, std.in, record.Options{Rules: d.Rules()}) {
		var line int
		if fault, ok := errors.AsType[*record.Error](err); ok {
			line, err = fault.Line, fault.Err
		} else if err != nil {
			return err
		} else {
			for _, warning := range g.Warnings {
				fmt.Fprintln(std.err, "morris query:", warning)
			}
			line, err = g.Line, f.answer(ctx, d, g.Position(), std.out)
		}
		if err == nil {
			continue
		}
		if bad++; f.json {
			err = json.NewEncoder(std.out).Encode(failure{err.Error(), line})
		} else {
			_, err = fmt.Fprintf(std.out, "error: line %d: %v\n\n", line, err)
		}
		if err != nil {
			return err
		}
	}
	if bad > 0 {
		return fmt.Errorf("%d of the lines had no answer: the output says why", bad)
	}
	return nil
}

// answer looks a position up, and prints what the flags ask for.
func (f *queryFlags) answer(ctx context.Context, d *db.DB, p engine.Position, out io.Writer) (err error) {
	a := answer{rules: d.Rules(), position: p, notation: f.notation}
	if a.value, err = d.Probe(p); err != nil {
		return err
	}
	if f.rank {
		a.moves, err = play.Rank(ctx, d, p)
	} else {
		a.moves, err = d.Moves(p)
	}
	if err == nil && f.line {
		a.line, err = d.Line(p)
	}
	if a.value.Result == db.Unknown {
		a.solve = f.solveCommand(d.Rules()) + " --position " + shellQuote(p.String())
	}
	if err != nil {
		return err
	}
	if f.json {
		return json.NewEncoder(out).Encode(a.fields())
	}
	_, err = io.WriteString(out, a.text())
	return err
}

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
	points           *pointFlags
	moves, notation  string
	board            *startFlags
	json, line, rank bool
	values, after    bool
	svg              bool
	threads          int
}

func defineQuery(flags *pflag.FlagSet) action {
	f := new(queryFlags)
	flags.StringVar(&f.moves, "moves", "", "first play these `MOVES`")
	f.board = addStartFlags(flags, "start from the empty board")
	flags.BoolVar(&f.line, "line", false, "play a won or lost position out to the end")
	flags.BoolVar(&f.json, "json", false, "print one JSON object a line")
	flags.BoolVar(&f.after, "after", false, "with --json, give the position after each move")
	flags.BoolVar(&f.values, "values", false, "print only the result and the plies; with --svg, show each move's value")
	flags.BoolVar(&f.svg, "svg", false, "print a diagram as SVG")
	threadsFlag(flags, &f.threads)
	flags.BoolVar(&f.rank, "rank", false, "order the drawing moves by the opponent's chance of going wrong, and explain the good tries (default true without --json)")
	flags.StringVar(&f.notation, "notation", "plain", "print the position in this `FORM` too: fen or mfen")
	f.points = addPointFlags(flags)
	f.databaseFlags = addDatabaseFlags(flags)
	return f.run
}

func (f *queryFlags) run(ctx context.Context, args []string, std streams) error {
	text := strings.Join(args, " ") // a position works with or without quotes
	for _, other := range []string{"json", "line", "rank", "notation"} {
		if err := atMostOne(f.flags, "values", other); f.values && err != nil {
			return err
		}
	}
	if f.svg {
		return f.draw(ctx, args, std)
	}
	switch f.notation = strings.ToLower(f.notation); {
	case f.notation != "plain" && f.notation != "fen" && f.notation != "mfen":
		return usagef("--notation is %q: choose plain, fen or mfen", f.notation)
	case text == "-" && f.flags.Changed("moves"):
		return usagef("--moves does not go with a list of positions")
	case f.after && !f.json:
		return usagef("--after needs --json")
	case f.flags.Changed("threads") && !f.values:
		return usagef("--threads needs --values")
	case !f.flags.Changed("rank"):
		f.rank = !f.json
	}
	return f.use(ctx, func(d *db.DB) error {
		reading, err := f.reading(d.Rules())
		if err == nil && text == "-" && f.values {
			return valueLines(ctx, d, reading, f.threads, std)
		}
		if err == nil && text == "-" {
			return f.answerLines(ctx, d, reading, std)
		}
		var g *record.Game
		if err == nil {
			g, err = f.game(reading, text, len(args) > 0)
		}
		if err == nil {
			err = f.answer(ctx, d, reading, g, std)
		}
		if err != nil && f.json {
			return errors.Join(err, json.NewEncoder(std.out).Encode(failure{Error: err.Error()}))
		}
		return err
	})
}

// reading returns how the flags say that positions and moves are to be read.
func (f *queryFlags) reading(rules engine.Rules) (record.Options, error) {
	start, err := f.board.position(rules.Start())
	if err != nil {
		return record.Options{}, err
	}
	return f.points.options(rules, start)
}

// game returns the game that ends in the position asked about.
func (f *queryFlags) game(reading record.Options, text string, given bool) (*record.Game, error) {
	if !given {
		return record.ParseMoves(f.moves, reading)
	}
	first, err := record.Parse(text, reading)
	if err != nil {
		return nil, err
	}
	for _, flag := range []string{"men", "hands"} {
		if f.flags.Changed(flag) && first.PositionAt(0) != reading.Start {
			return nil, usagef("--%s sets the empty board, and does not go with a position", flag)
		}
	}
	if !f.flags.Changed("moves") {
		return first, nil
	}
	return playOn(first, f.moves, reading)
}

// A failure takes the place of an answer.
type failure struct {
	Error string `json:"error"`
	Line  int    `json:"input_line,omitempty"`
}

// answerLines answers each line of the input, and goes on past bad ones.
func (f *queryFlags) answerLines(ctx context.Context, d *db.DB, reading record.Options, std streams) error {
	bad := 0
	for g, err := range record.ReadList(ctx, std.in, reading) {
		var line int
		if fault, ok := errors.AsType[*record.Error](err); ok {
			line, err = fault.Line, fault.Err
		} else if err != nil {
			return err
		} else {
			line, err = g.Line, f.answer(ctx, d, reading, g, std)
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
	return badLines(bad)
}

// badLines returns the error with which a list ends that had so many.
func badLines(bad int) error {
	if bad > 0 {
		return fmt.Errorf("%d of the lines had no answer: the output says why", bad)
	}
	return nil
}

// answer looks up the position in which a game ends, and prints what the flags ask for.
func (f *queryFlags) answer(ctx context.Context, d *db.DB, reading record.Options, g *record.Game, std streams) (err error) {
	for _, warning := range g.Warnings {
		fmt.Fprintln(std.err, "morris query:", warning)
	}
	p, out := g.Position(), std.out
	a := answer{game: g, rules: d.Rules(), position: p, notation: f.notation, after: f.after}
	a.handicap, a.unasked = d.Rules().Handicap(g.PositionAt(0)), unaskedHandicap(reading, g.PositionAt(0))
	if a.value, err = d.Probe(p); err != nil {
		return err
	}
	if f.values {
		if a.unasked {
			fmt.Fprintln(std.err, "morris query:", handicapWarning)
		}
		_, err = out.Write(appendValue(nil, a.value))
		return err
	}
	if f.rank {
		a.moves, err = play.Rank(ctx, d, p)
	} else {
		a.moves, err = d.Moves(p)
	}
	if err == nil && f.rank && a.value.Result == db.Draw {
		a.tries, err = play.Tries(ctx, d, p)
	}
	if err == nil && f.line {
		a.line, err = d.Line(p)
	}
	if a.value.Result == db.Unknown {
		a.solve = f.solveCommand(d.Rules()) + " --position " + shellQuote(p.String())
		a.smaller = smallerGame(d, g)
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

// smallerGame returns the start of the database's largest game, if moves from
// the usual start may have been meant for that one, and else the zero position.
func smallerGame(d *db.DB, g *record.Game) engine.Position {
	if g.PositionAt(0) != d.Rules().Start() {
		return engine.Position{}
	}
	start := d.Start()
	smaller, err := engine.NewGame(d.Rules(), start)
	for ply := 0; err == nil && ply < g.Plies(); ply++ {
		err = smaller.Play(g.Move(ply))
	}
	if err != nil || start == d.Rules().Start() {
		return engine.Position{}
	}
	return start
}

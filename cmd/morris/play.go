package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"github.com/spf13/pflag"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/front/console"
)

var playCommand = command{
	name:    "play",
	summary: "play a game in the terminal",
	usage:   "[FLAGS]",
	help: `
Plays the largest game that the database holds against you. At the prompt, type:

` + console.Help + `
Examples:
  morris play
  morris play --side black --level casual --save game.pgn
  morris play --resume game.pgn
  morris play --position "white d7 g7 g1 black d5 a4 g4 b"`,
	define: definePlay,
}

type playFlags struct {
	*databaseFlags
	side, level, position, resume, save string
	men                                 int
	seed                                func() uint64
}

func definePlay(flags *pflag.FlagSet) action {
	f := new(playFlags)
	flags.StringVar(&f.side, "side", "", "play this `SIDE`: white, black or both (default: the side to move)")
	flags.StringVar(&f.level, "level", play.Perfect.String(), "the opponent's `LEVEL`: beginner, casual, club, expert or perfect, or 1 to 5")
	flags.IntVar(&f.men, "men", 0, "play with `N` men a side")
	flags.StringVar(&f.position, "position", "", "start from this `POSITION`, in any form that \"morris query\" takes")
	flags.StringVar(&f.resume, "resume", "", "go on with the game in this `FILE`")
	flags.StringVar(&f.save, "save", "", "keep the record in this new `FILE`, after every move")
	f.seed = seedFlag(flags)
	f.databaseFlags = addDatabaseFlags(flags)
	return f.run
}

func (f *playFlags) run(ctx context.Context, args []string, std streams) error {
	if err := errors.Join(noArguments(args), atMostOne(f.flags, "position", "men"), atMostOne(f.flags, "position", "resume")); err != nil {
		return err
	}
	level, err := play.ParseLevel(f.level)
	if err != nil {
		return usageError{err}
	}
	return f.use(func(d *db.DB) error {
		opening, err := f.opening(d)
		if err != nil {
			return err
		}
		human, err := parseSides(f.side, opening.Position().Turn)
		if err != nil {
			return err
		}
		value, err := d.Probe(opening.Position())
		if err != nil {
			return err
		}
		if value.Result == db.Unknown {
			return fmt.Errorf("the database does not hold the position to play from. To solve it: %s --position %s",
				f.solveCommand(d.Rules()), shellQuote(opening.Position().String()))
		}
		warnOfResultsPack(d, std.err)
		opponent := play.Player{DB: d, Level: level, Rand: rand.New(rand.NewPCG(f.seed(), 0))}
		return console.Play(ctx, console.Setup{Opponent: opponent, Human: human, Opening: opening, SavePath: f.save}, std.in, std.out)
	})
}

func warnOfResultsPack(d *db.DB, stderr io.Writer) {
	if d.Kind() == db.Results {
		fmt.Fprintln(stderr, `Warning: a pack of results never loses a drawn game, but may fail to finish a won one. For that, use a pack of the kind "play" or "exact".`)
	}
}

// opening returns the game so far.
func (f *playFlags) opening(d *db.DB) (*record.Game, error) {
	rules := d.Rules()
	if f.flags.Changed("position") {
		start, err := rules.ParsePosition(f.position)
		if err != nil {
			return nil, err
		}
		return record.ParseMoves("", record.Options{Rules: rules, Start: start})
	}
	if !f.flags.Changed("resume") {
		start, err := emptyBoard(f.flags, f.men, rules, d.Start())
		if err != nil {
			return nil, err
		}
		return record.ParseMoves("", record.Options{Rules: rules, Start: start})
	}
	start, err := emptyBoard(f.flags, f.men, rules, rules.Start())
	if err != nil {
		return nil, err
	}
	g, err := readOneGame(f.resume, rules, start)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.resume, err)
	}
	return g, nil
}

func readOneGame(path string, rules engine.Rules, start engine.Position) (*record.Game, error) {
	file, err := openRecord(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return record.ReadOne(context.Background(), file, record.Options{Rules: rules, Start: start})
}

// parseSides returns, by colour, whether the user plays it.
func parseSides(text string, toMove engine.Color) (human [2]bool, err error) {
	switch strings.ToLower(text) {
	case "":
		human[toMove] = true
	case "white", "w":
		human[engine.White] = true
	case "black", "b":
		human[engine.Black] = true
	case "both":
		human = [2]bool{true, true}
	default:
		err = usagef("--side is %q: choose white, black or both", text)
	}
	return human, err
}

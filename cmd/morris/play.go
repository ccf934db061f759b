package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"github.com/spf13/pflag"

	"morris/cmd/internal/console"
	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/system/textio"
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
  morris play --hands 9,7
  morris play --resume game.pgn
  morris play --position "white d7 g7 g1 black d5 a4 g4 b"`,
	define: definePlay,
}

type playFlags struct {
	*databaseFlags
	side, level, position, resume, save string
	board                               *startFlags
	seed                                func() uint64
}

func definePlay(flags *pflag.FlagSet) action {
	f := new(playFlags)
	flags.StringVar(&f.side, "side", "", "play this `SIDE`: white, black or both (default: the side to move)")
	flags.StringVar(&f.level, "level", play.Perfect.String(), "the opponent's `LEVEL`: beginner, casual, club, expert or perfect, or 1 to 5")
	f.board = addStartFlags(flags, "play")
	flags.StringVar(&f.position, "position", "", "start from this `POSITION`, in any form that \"morris query\" takes")
	flags.StringVar(&f.resume, "resume", "", "go on with the game in this `FILE`")
	flags.StringVar(&f.save, "save", "", "keep the record in this new `FILE`, after every move")
	f.seed = seedFlag(flags)
	f.databaseFlags = addDatabaseFlags(flags)
	return f.run
}

func (f *playFlags) run(ctx context.Context, _ []string, std streams) error {
	files, err := filesIn(f.resume)
	if err := errors.Join(err, atMostOne(f.flags, "position", "men", "hands"), atMostOne(f.flags, "position", "resume")); err != nil {
		return err
	}
	if f.resume = files[0]; len(files) > 1 {
		return usagef("the folder of --resume has %d files: name the one with the game", len(files))
	}
	level, err := play.ParseLevel(f.level)
	if err != nil {
		return usageError{err}
	}
	return f.use(ctx, func(d *db.DB) error {
		game, err := f.opening(ctx, d, std.err)
		if err != nil {
			return err
		}
		human, err := parseSides(f.side, game.Position().Turn)
		if err != nil {
			return err
		}
		value, err := d.Probe(game.Position())
		if err != nil {
			return err
		}
		if value.Result == db.Unknown {
			return fmt.Errorf("the database does not hold the position to play from. To solve it: %s",
				f.solveCommand(d.Rules())+goalFlag(d.Rules(), game.Position()))
		}
		warnOfResultsPack(d, std.err)
		opponent := play.Player{DB: d, Level: level, Rand: rand.New(rand.NewPCG(f.seed(), 0))}
		return console.Play(ctx, console.Setup{Opponent: opponent, Human: human, Game: game, SavePath: f.save}, std.in, std.out)
	})
}

func warnOfResultsPack(d *db.DB, stderr io.Writer) {
	if d.Kind() == db.Results {
		fmt.Fprintln(stderr, `Warning: a pack of results never loses a drawn game, but may fail to finish a won one. For that, use a pack of the kind "play" or "exact".`)
	}
}

// opening returns the game so far.
func (f *playFlags) opening(ctx context.Context, d *db.DB, stderr io.Writer) (*engine.Game, error) {
	rules, usual := d.Rules(), d.Start()
	if f.flags.Changed("resume") {
		usual = rules.Start() // as in any record that does not say where it starts
	}
	start, err := f.board.position(usual)
	if f.flags.Changed("position") {
		if start, err = rules.ParsePosition(f.position); err == nil && rules.Handicap(start) {
			fmt.Fprintln(stderr, "Warning:", handicapWarning)
		}
	}
	switch {
	case err != nil:
		return nil, err
	case !f.flags.Changed("resume"):
		return engine.NewGame(rules, start)
	}
	file, err := openRecord(f.resume)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.resume, err)
	}
	defer file.Close()
	reading := record.Options{Rules: rules, Start: start}
	g, err := record.ReadOne(ctx, file, reading)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.resume, err)
	}
	if unaskedHandicap(reading, g.PositionAt(0)) {
		g.Warnings = append(g.Warnings, handicapWarning)
	}
	for _, warning := range g.Warnings {
		fmt.Fprintln(stderr, "Warning:", textio.Printable(warning))
	}
	return &g.Game, nil
}

// parseSides returns, by colour, whether the user plays it.
func parseSides(text string, toMove engine.Color) ([2]bool, error) {
	white, black := [2]bool{engine.White: true}, [2]bool{engine.Black: true}
	human, ok := map[string][2]bool{
		"white": white, "w": white, "black": black, "b": black, "both": {true, true},
		"": {toMove == engine.White, toMove == engine.Black},
	}[strings.ToLower(text)]
	if !ok {
		return human, usagef("--side is %q: choose white, black or both", text)
	}
	return human, nil
}

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/spf13/pflag"

	"morris/cmd/internal/console"
	"morris/db"
	"morris/db/play"
	"morris/engine/record"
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
	reading                      *readingFlags
	side, position, resume, save string
	level                        play.Level
	seed                         *uint64
}

func definePlay(flags *pflag.FlagSet) action {
	f := &playFlags{databaseFlags: addDatabaseFlags(flags), reading: addReadingFlags(flags, "play")}
	flags.Func("side", "play this `SIDE`: white, black or both (default: the side to move)", func(word string) (err error) {
		f.side, err = choose(cmp.Or(map[string]string{"w": "white", "b": "black"}[strings.ToLower(word)], word), []string{"white", "black", "both"})
		return err
	})
	flags.Func("level", "the opponent's `LEVEL`: beginner, casual, club, expert or perfect, or 1 to 5 (default: perfect)", func(name string) (err error) {
		f.level, err = play.ParseLevel(name)
		return err
	})
	flags.StringVar(&f.position, "position", "", "start from this `POSITION`, in any form that \"morris query\" takes")
	flags.StringVar(&f.resume, "resume", "", "go on with the game in this `FILE`")
	flags.StringVar(&f.save, "save", "", "keep the record in this new `FILE`, after every move")
	f.seed = seedFlag(flags)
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
	return f.use(ctx, func(d *db.DB) error {
		g, err := f.opening(ctx, d)
		if err != nil {
			return err
		}
		std.warn(f.reading.warnings(g)...)
		if err := f.holds(d, g.Position()); err != nil {
			return err
		}
		warnOfResultsPack(d, std)
		side := cmp.Or(f.side, strings.ToLower(g.Position().Turn.String()))
		human := [2]bool{side != "black", side != "white"}
		opponent := play.Player{DB: d, Level: f.level, Rand: rand.New(rand.NewPCG(*f.seed, 0))}
		return console.Play(ctx, console.Setup{Opponent: opponent, Human: human, Game: &g.Game, SavePath: f.save}, std.in, std.out)
	})
}

func warnOfResultsPack(d *db.DB, std streams) {
	if d.Kind() == db.Results {
		std.warn(`a pack of results never loses a drawn game, but may fail to finish a won one. For that, use a pack of the kind "compact", "play" or "exact".`)
	}
}

// opening returns the game so far.
func (f *playFlags) opening(ctx context.Context, d *db.DB) (g *record.Game, err error) {
	switch err = f.reading.under(d.Rules()); {
	case err != nil:
		return nil, err
	case f.flags.Changed("position"):
		return f.reading.game(d.Rules(), f.position)
	case !f.flags.Changed("resume"): // a record that does not say where it starts has all the men, but a new game is the database's own
		f.reading.options.Start, _ = f.reading.position(d.Start())
		return record.ParseMoves("", f.reading.options)
	}
	file, err := openRecord(f.resume)
	if err == nil {
		defer file.Close()
		g, err = record.ReadOne(ctx, file, f.reading.options)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.resume, err)
	}
	return g, nil
}

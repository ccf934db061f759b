package main

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"morris/db"
	"morris/db/dataset"
	"morris/db/play"
	"morris/engine"
)

var exportCommand = command{
	name:    "export",
	summary: "write training data as CSV or JSON Lines, or a database in Malom's format",
	usage: `(--sector SECTOR... | --sample N) [--format csv|jsonl] [FLAGS]
       morris export --format malom --out FOLDER [--sector SECTOR...]`,
	help: `
Streams positions with their values for the side to move, for study or training.

--sector alone writes one position of each set of symmetric ones; "morris stats"
says how many that is. --sample draws positions at random, from the sectors named
or else from all. Every arrangement of the men is equally likely, which looks nothing
like play; --games takes the positions from games between the levels of "morris play".
The same seed gives the same rows on any number of cores.

--part train and --part test share no position and no symmetric image of one, in
any runs with the same --test-percent. They come from different games, and in a
training row --move-values gives a move into the test part as unknown.

The board is its 24 points row by row from a7, as W, B or a dot. A value with no
distance has no plies.

--format malom writes the files that Malom and the app Sanmill read: 84 GB for the
standard game. It replaces no file, and the same command resumes it.

Examples:
  morris export --sector 3-3 > 3-3.csv
  morris export --sample 1000000 --seed 7 --best-moves --format jsonl > random.jsonl
  morris export --sample 90000 --games all --balance result --move-values --part train > train.csv
  morris export --format malom --out strong`,
	define: defineExport,
}

type exportFlags struct {
	*databaseFlags
	start       *startFlags
	options     dataset.SampleOptions
	table       rowFormat
	sectors     []string
	sample      int64
	format, out string
	balance     []string
	part        string
	testPercent int
}

func defineExport(flags *pflag.FlagSet) action {
	f := &exportFlags{format: "csv", databaseFlags: addDatabaseFlags(flags)}
	flags.StringArrayVar(&f.sectors, "sector", nil, "export sector `S`, such as 5-4 or 5-4-2-2; may be repeated")
	flags.Int64Var(&f.sample, "sample", 0, "export `N` random positions")
	flags.Uint64Var(&f.options.Seed, "seed", 1, "the `NUMBER` that decides the sample")
	flags.Func("games", "draw the sample from games between these `LEVELS`, such as beginner,club,perfect, or all", f.addLevels)
	f.start = addStartFlags(flags, "play those games")
	choicesFlag(flags, &f.balance, "balance", "give equal shares of the sample to these `KINDS`", "result", "phase")
	choiceFlag(flags, &f.part, "part", "export only one `PART` of a fixed split", "train", "test")
	flags.IntVar(&f.testPercent, "test-percent", 10, "put `N` in 100 boards in the part for testing")
	flags.BoolVar(&f.table.best, "best-moves", false, "add the quickest wins, the slowest losses, or the moves that draw")
	flags.BoolVar(&f.table.good, "good-moves", false, "add all moves that keep the result")
	flags.BoolVar(&f.table.values, "move-values", false, "add every move with its value")
	choiceFlag(flags, &f.format, "format", "the `FORMAT`", "csv", "jsonl", "malom")
	flags.StringVar(&f.out, "out", "", "the `FOLDER` for Malom's files")
	threadsFlag(flags, &f.options.Threads)
	return f.run
}

func (f *exportFlags) run(ctx context.Context, _ []string, std streams) error {
	if err := f.check(); err != nil {
		return err
	}
	f.options.ByResult, f.options.ByPhase = slices.Contains(f.balance, "result"), slices.Contains(f.balance, "phase")
	f.options.Part = map[string]dataset.Part{"test": {To: f.testPercent}, "train": {From: f.testPercent, To: 100}}[f.part]
	f.options.Moves, f.options.Progress, f.table.json = f.table.best || f.table.good || f.table.values, std.bar.update, f.format == "jsonl"
	return f.use(ctx, func(d *db.DB) (err error) {
		if f.options.Sectors, err = parseSectors(d.Rules(), f.sectors); err != nil {
			return err
		}
		if f.options.Start, err = f.start.position(engine.Position{}); err != nil {
			return err
		}
		if f.format == "malom" {
			return f.exportMalom(ctx, d, std.out)
		}
		rows := dataset.All(ctx, d, f.options.Options)
		if f.sample > 0 {
			rows = dataset.Sample(ctx, d, f.sample, f.options)
		}
		return f.table.write(ctx, std.out, rows, f.options.Threads)
	})
}

// check refuses the flags that would have no effect.
func (f *exportFlags) check() error {
	sampling, malom := f.flags.Changed("sample"), f.format == "malom"
	if err := cmp.Or(
		needs(f.flags, "--format csv or jsonl", !malom, "sample", "part", "best-moves", "good-moves", "move-values"),
		needs(f.flags, "--format malom; the other formats go to standard output", malom, "out"),
		needs(f.flags, "--sample", sampling, "seed", "games", "balance"),
		needs(f.flags, "--games", f.options.Levels != nil, "men", "hands"),
		needs(f.flags, "--part", f.part != "", "test-percent"),
	); err != nil {
		return err
	}
	switch {
	case malom && (f.out == "" || f.out == "-"):
		return usagef("give the folder to write, as in --out strong")
	case sampling && f.sample < 1:
		return usagef("--sample is %d: it must be at least 1", f.sample)
	case !malom && !sampling && len(f.sectors) == 0:
		return usagef("say what to export, as in --sector 3-3 or --sample 1000")
	}
	return inRange("test-percent", f.testPercent, 1, 99)
}

func (f *exportFlags) addLevels(words string) error {
	for word := range strings.SplitSeq(words, ",") {
		switch level, err := play.ParseLevel(strings.TrimSpace(word)); {
		case strings.EqualFold(strings.TrimSpace(word), "all"):
			f.options.Levels = append(f.options.Levels, play.Levels()...)
		case err != nil:
			return err
		default:
			f.options.Levels = append(f.options.Levels, level)
		}
	}
	return nil
}

package main

import (
	"context"
	"errors"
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
	start           *startFlags
	options         dataset.SampleOptions
	table           rowFormat
	sectors         []string
	sample          int64
	format, out     string
	levels, balance []string
	part            string
	testPercent     int
}

func defineExport(flags *pflag.FlagSet) action {
	f := new(exportFlags)
	flags.StringArrayVar(&f.sectors, "sector", nil, "export sector `S`, such as 5-4 or 5-4-2-2; may be repeated")
	flags.Int64Var(&f.sample, "sample", 0, "export `N` random positions")
	flags.Uint64Var(&f.options.Seed, "seed", 1, "the `NUMBER` that decides the sample")
	flags.StringSliceVar(&f.levels, "games", nil, "draw the sample from games between these `LEVELS`, such as beginner,club,perfect, or all")
	f.start = addStartFlags(flags, "play those games")
	flags.StringSliceVar(&f.balance, "balance", nil, "give equal shares of the sample to each `KIND`: result, phase or result,phase")
	flags.StringVar(&f.part, "part", "", "export only one `PART` of a fixed split: train or test")
	flags.IntVar(&f.testPercent, "test-percent", 10, "put `N` in 100 boards in the part for testing")
	flags.BoolVar(&f.table.best, "best-moves", false, "add the quickest wins, the slowest losses, or the moves that draw")
	flags.BoolVar(&f.table.good, "good-moves", false, "add all moves that keep the result")
	flags.BoolVar(&f.table.values, "move-values", false, "add every move with its value")
	flags.StringVar(&f.format, "format", "csv", "the `FORMAT`: csv, jsonl or malom")
	flags.StringVar(&f.out, "out", "", "the `FOLDER` for Malom's files")
	threadsFlag(flags, &f.options.Threads)
	f.databaseFlags = addDatabaseFlags(flags)
	return f.run
}

func (f *exportFlags) run(ctx context.Context, _ []string, std streams) error {
	f.format = strings.ToLower(f.format)
	if err := f.check(); err != nil {
		return err
	}
	if err := errors.Join(f.parseLevels(), f.parseBalance(), f.parsePart()); err != nil {
		return err
	}
	return f.use(ctx, func(d *db.DB) (err error) {
		if f.options.Sectors, err = parseSectors(d.Rules(), f.sectors); err != nil {
			return err
		}
		if f.options.Start, err = f.start.position(engine.Position{}); err != nil {
			return err
		}
		bar := newProgress(std.err)
		defer bar.finish()
		if f.format == "malom" {
			return f.exportMalom(ctx, d, std.out, bar)
		}
		f.table.json = f.format == "jsonl"
		f.options.Moves, f.options.Progress = f.table.best || f.table.good || f.table.values, bar.update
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
	if !malom && f.format != "csv" && f.format != "jsonl" {
		return usagef("--format is %q: choose csv, jsonl or malom", f.format)
	}
	for _, rule := range []struct {
		flags, need string
		met         bool
	}{
		{"sample part best-moves good-moves move-values", "--format csv or jsonl", !malom},
		{"out", "--format malom; the other formats go to standard output", malom},
		{"seed games balance", "--sample", sampling},
		{"men hands", "--games", f.flags.Changed("games")},
		{"test-percent", "--part", f.flags.Changed("part")},
	} {
		flags := strings.Fields(rule.flags)
		if i := slices.IndexFunc(flags, f.flags.Changed); i >= 0 && !rule.met {
			return usagef("--%s goes with %s", flags[i], rule.need)
		}
	}
	switch {
	case malom && (f.out == "" || f.out == "-"):
		return usagef("give the folder to write, as in --out strong")
	case sampling && f.sample < 1:
		return usagef("--sample is %d: it must be at least 1", f.sample)
	case !malom && !sampling && len(f.sectors) == 0:
		return usagef("say what to export, as in --sector 3-3 or --sample 1000")
	}
	return nil
}

// words returns the items of a flag's list. A flag with an empty list has one empty item, which is then refused.
func (f *exportFlags) words(flag string, list []string) (words []string) {
	if f.flags.Changed(flag) && len(list) == 0 {
		return []string{""}
	}
	for _, item := range list {
		words = append(words, strings.ToLower(strings.TrimSpace(item)))
	}
	return words
}

func (f *exportFlags) parseLevels() error {
	for _, word := range f.words("games", f.levels) {
		switch level, err := play.ParseLevel(word); {
		case word == "all":
			f.options.Levels = append(f.options.Levels, play.Levels()...)
		case err != nil:
			return usagef("--games takes levels or \"all\": %w", err)
		default:
			f.options.Levels = append(f.options.Levels, level)
		}
	}
	return nil
}

func (f *exportFlags) parseBalance() error {
	for _, word := range f.words("balance", f.balance) {
		switch word {
		case "result":
			f.options.ByResult = true
		case "phase":
			f.options.ByPhase = true
		default:
			return usagef("--balance is %q: choose result, phase or result,phase", word)
		}
	}
	return nil
}

func (f *exportFlags) parsePart() error {
	switch {
	case strings.EqualFold(f.part, "test"):
		f.options.Part = dataset.Part{To: f.testPercent}
	case strings.EqualFold(f.part, "train"):
		f.options.Part = dataset.Part{From: f.testPercent, To: 100}
	case f.flags.Changed("part"):
		return usagef("--part is %q: choose train or test", f.part)
	}
	return inRange("test-percent", f.testPercent, 1, 99)
}

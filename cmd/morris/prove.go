package main

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"morris/db"
	"morris/db/proof"
	"morris/engine"
)

var proveCommand = command{
	name:    "prove",
	summary: "write a proof of a position's value, or check one with no database",
	usage:   "--out FILE [FLAGS] [POSITION]\n       morris prove --check FILE",
	help: `
With --out it extracts from a database a strategy for each side that never loses
or, if the position is decided, one that wins, and writes it as a certificate.
Without a position it starts from the empty board; "morris query --help" shows
how to write one. After an interruption, run it again.

With --check it needs no database. It confirms from the rules alone that the
strategies meet every reply, and prints the rules, the position and the result
that the file proves. Read them: any true claim passes.

Examples:
  morris prove --out draw.proof
  morris prove --check draw.proof
  morris prove --hands 5,4 --out odds.proof
  morris prove --out win.proof "white d7 g7 g1 black d5 a4 g4 b"`,
	takesArguments: true,
	define:         defineProve,
}

// proveCache holds the three largest sectors, so that no block is decoded twice for one sector's answers.
// The proof of a draw from a folder does not fill it.
const proveCache = 2 << 30

type proveFlags struct {
	*databaseFlags
	reading    *readingFlags
	out, check string
	force      bool
	threads    int
	memory     byteSize
}

func defineProve(flags *pflag.FlagSet) action {
	f := &proveFlags{databaseFlags: addDatabaseFlags(flags), reading: addReadingFlags(flags, "start from the empty board")}
	flags.StringVar(&f.out, "out", "", "write the certificate to this `FILE`")
	flags.StringVar(&f.check, "check", "", "check the certificate in this `FILE`")
	flags.StringVar(&f.reading.moves, "moves", "", "first play these `MOVES`")
	flags.BoolVar(&f.force, "force", false, "replace the file if it exists")
	threadsFlag(flags, &f.threads)
	flags.Var(&f.memory, "memory", "write within this `SIZE` of memory, such as 2GiB")
	f.cache = proveCache
	flags.Lookup("cache").DefValue = f.cache.String()
	return f.run
}

func (f *proveFlags) run(ctx context.Context, args []string, std streams) error {
	defer collectEarly()()
	if f.check != "" {
		var err error
		if len(args) > 0 {
			err = usagef("unexpected argument %q: the file names its own position", args[0])
		}
		f.flags.Visit(func(flag *pflag.Flag) {
			if flag.Name != "check" && flag.Name != "threads" {
				err = usagef("--%s does not go with --check: the file names its own rules and position", flag.Name)
			}
		})
		if err != nil {
			return err
		}
		return checkCertificate(ctx, f.check, f.threads, std)
	}
	if f.out == "" {
		return usagef("give --out FILE to write a certificate, or --check FILE to check one")
	}
	if f.memory > 0 && !f.flags.Changed("cache") {
		f.cache = min(f.cache, f.memory/3)
	}
	if f.memory > 0 && f.cache >= f.memory {
		return usagef("--cache must be less than --memory, of which it is a part")
	}
	return f.use(ctx, func(d *db.DB) error {
		g, err := f.reading.game(d.Rules(), args...)
		if err != nil {
			return err
		}
		std.warn(f.reading.warnings(g)...) // now, and not after minutes of work
		return f.extract(ctx, d, g.Position(), std)
	})
}

func (f *proveFlags) extract(ctx context.Context, d *db.DB, root engine.Position, std streams) error {
	began := time.Now()
	o := proof.Options{Replace: f.force, Threads: f.threads, Progress: std.bar.update}
	if f.memory > 0 {
		o.Memory = int64(f.memory - f.cache)
		defer debug.SetMemoryLimit(debug.SetMemoryLimit(int64(f.memory)))
	}
	made, err := proof.Make(ctx, d, root, f.out, o)
	switch {
	case errors.Is(err, db.ErrNotSolved):
		cause, _, _ := strings.Cut(err.Error(), "; ") // without the package's remedy, which knows no flags
		return fmt.Errorf("%s. To solve it: %s", cause, f.solveCommand(d.Rules(), root))
	case errors.Is(err, proof.ErrMemory):
		return fmt.Errorf("%w: raise --memory, or lower --cache or --threads", err)
	case err != nil:
		return blameOut(err)
	}
	fmt.Fprintf(std.out, "Wrote %s: %s positions, %s, in %v.\nIt claims a %v for %v to move in %v, under the %v rules.\nTo check it: morris prove --check %s\n",
		f.out, humanize.Comma(made.Positions), formatBytes(made.Bytes), roughly(time.Since(began)),
		made.Result, root.Turn, root, d.Rules(), shellQuote(f.out))
	return nil
}

func checkCertificate(ctx context.Context, path string, threads int, std streams) error {
	began := time.Now()
	claim, err := proof.Check(ctx, path, proof.Options{Threads: threads, Progress: std.bar.update})
	if err != nil {
		return err
	}
	fmt.Fprintf(std.out, "Proved from the rules alone, with %s positions, in %v.\n%v\n", humanize.Comma(claim.Positions), roughly(time.Since(began)), claim)
	if p, err := claim.Rules.ParsePosition(claim.Position); err == nil && claim.Rules.Handicap(p) {
		fmt.Fprintln(std.out, "The hands fit no even game, so this is a position of a handicap game.")
	}
	return nil
}

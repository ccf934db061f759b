package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"morris/cmd/internal/answer"
	"morris/db"
	"morris/db/verify"
	"morris/engine"
)

var verifyCommand = command{
	name:    "verify",
	summary: "prove a database right from the rules alone",
	usage:   "[--db PATH] [--checksums | --sample N] [--men N | --hands W,B | --sector SECTOR...] [--against PATH]",
	help: `
Checks that each position has exactly the value of its best move, which proves
all the values true. It also checks the files and the counts that "morris stats"
shows. The verifier states the rules for itself, and shares no logic with the solver.

The standard game takes minutes, and 2 GB of memory. If the check is
interrupted, the same command goes on where it stopped. The database is only read.

With --against it instead compares a pack with the folder that it came from: every
stored value and count, or with --sample that many positions of any two databases.

Wrong positions are printed one to a line, with a tab after each, and the exit
status is then 1. "morris query" takes them as they are.

Examples:
  morris verify                          everything
  morris verify --men 5                  the game with five men a side
  morris verify --hands 6,4              the game with six men for White and four for Black
  morris verify --checksums              the files alone, in seconds
  morris verify --sample 1000000         a million random positions
  morris verify --sector 6-4 --sector 5-4-2-2
                                         two sectors, trusting those that they lead to
  morris verify --db standard.pack --against ~/.morris/standard`,
	define: defineVerify,
}

// sampleCacheBytes holds the successors of the largest sector, so that a sample decodes each block once.
const sampleCacheBytes = 2 << 30

type verifyFlags struct {
	*scopeFlags
	database  *databaseFlags
	checksums bool
	sample    int64
	seed      uint64
	restart   bool
	against   string
}

func defineVerify(flags *pflag.FlagSet) action {
	f := &verifyFlags{database: addDatabaseFlags(flags), scopeFlags: addScopeFlags(flags)}
	threadsFlag(flags, &f.threads)
	flags.BoolVar(&f.checksums, "checksums", false, "check only that no file is damaged or missing")
	flags.Int64Var(&f.sample, "sample", 0, "check only `N` random positions; the default cache is then 2GiB")
	flags.Uint64Var(&f.seed, "seed", 1, "the `NUMBER` that decides the sample")
	flags.BoolVar(&f.restart, "restart", false, "do not go on from an interrupted check")
	flags.StringVar(&f.against, "against", "", "compare with the database at this `PATH`")
	return func(ctx context.Context, _ []string, std streams) error {
		if err := cmp.Or(atMostOne(flags, "checksums", "sample", "restart"), excludes(flags, "against", "checksums", "restart", "men", "hands", "sector"),
			needs(flags, "--sample", flags.Changed("sample"), "seed")); err != nil {
			return err
		}
		switch sampling := flags.Changed("sample"); {
		case sampling && (f.sample < 1 || f.sample > 1e12):
			return usagef("--sample is %d: it must be from 1 to a million million", f.sample)
		case flags.Changed("against") && f.against == "":
			return usagef("--against is empty: give a path")
		case f.against != "":
			return f.database.use(ctx, func(d *db.DB) error { return f.compare(ctx, d, std) })
		case sampling && !flags.Changed("cache"):
			f.database.cache = sampleCacheBytes
		}
		return f.database.use(ctx, func(d *db.DB) error { return f.run(ctx, d, std) })
	}
}

func (f *verifyFlags) run(ctx context.Context, d *db.DB, std streams) error {
	options, err := f.options(d, std)
	if err != nil {
		return err
	}
	options.Checksums, options.Sample, options.Seed = f.checksums, f.sample, f.seed
	if len(f.sectors) == 0 {
		options.Journal, options.Restart = f.journal(d), f.restart
	}
	defer collectEarly()()
	verdict := startVerdict(d, cmp.Or(options.Start, d.Start())) // now, since a solver may yet add a game that is not checked
	report, err := verify.Check(ctx, d, options)
	if report.JournalErr != nil {
		fmt.Fprintf(std.err, "The journal that lets an interrupted check go on could not be kept: %v\n", report.JournalErr)
	}
	for _, w := range report.Wrong {
		fmt.Fprintln(std.out, wrongLine(w.Position, w.Stored, w.Want))
	}
	if errors.Is(err, verify.ErrWrong) {
		return fmt.Errorf("%w\nSolve the game again in a new folder; if the same is wrong there, report it as a fault in Morris", err)
	}
	if err != nil {
		return err
	}
	f.printVerdict(std.out, d, report, verdict)
	return nil
}

// wrongLine reports a wrong value in a form that query reads.
func wrongLine(p engine.Position, stored, want db.Value) string {
	return fmt.Sprintf("%v\tstored: %v; best move: %v", p, stored, want)
}

// scopeFlags are the flags that verify and fingerprint share.
type scopeFlags struct {
	flags   *pflag.FlagSet
	start   *startFlags
	sectors []string
	threads int
}

func addScopeFlags(flags *pflag.FlagSet) *scopeFlags {
	f := &scopeFlags{flags: flags, start: addStartFlags(flags, "take only the game")}
	flags.StringArrayVar(&f.sectors, "sector", nil, "take only this `SECTOR`, such as 6-4 or 5-4-2-2 (may be repeated)")
	return f
}

// choose returns the sectors that the flags name, in order, and the start of their game if they name one.
func (f *scopeFlags) choose(rules engine.Rules) ([]engine.Sector, engine.Position, error) {
	sectors, err := parseSectors(rules, f.sectors)
	start, noStart := f.start.position(engine.Position{})
	if err = cmp.Or(atMostOne(f.flags, "men", "hands", "sector"), err, noStart); err == nil && f.start.given() {
		sectors = rules.Reachable(start.Sector())
	}
	slices.SortFunc(sectors, engine.Sector.Compare)
	return slices.Compact(sectors), start, err
}

func (f *scopeFlags) options(d *db.DB, std streams) (options verify.Options, err error) {
	options.Threads, options.Progress = f.threads, std.bar.update
	if options.Sectors, options.Start, err = f.choose(d.Rules()); f.start.given() {
		options.Sectors = nil
	}
	return options, err
}

// collectEarly keeps a heap of a few large tables from growing to twice their
// size, until the function that it returns is called. They hold no pointers, so that costs little.
func collectEarly() (restore func()) {
	percent := debug.SetGCPercent(15)
	return func() { debug.SetGCPercent(percent) }
}

// journal lies in the user's cache folder, since the database may be read-only. It is "" if the database's path is unknown.
func (f *verifyFlags) journal(d *db.DB) string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	path, err := filepath.Abs(cmp.Or(d.Path(), f.database.given))
	if err != nil {
		return ""
	}
	name := sha256.Sum256([]byte(path))
	return filepath.Join(cache, fmt.Sprintf("morris-verify-%x.txt", name[:8]))
}

func (f *verifyFlags) printVerdict(out io.Writer, d *db.DB, report verify.Report, start string) {
	scope := fmt.Sprintf("%s under the %v rules", countOf(report.Sectors, "sector"), d.Rules())
	switch {
	case f.checksums:
		fmt.Fprintf(out, "The checksums are right for %s. The values were not checked.\n", scope)
		return
	case f.sample > 0:
		fmt.Fprintf(out, "Nothing is wrong in %s random positions (seed %d) of %s.\n", humanize.Comma(report.Positions), f.seed, scope)
		if d.Kind() != db.Exact {
			fmt.Fprintln(out, "Only the results were checked where this pack keeps no distances.")
		}
		return
	}
	fmt.Fprintf(out, "Nothing is wrong in all %s positions of %s, symmetric ones counted once.\n", humanize.Comma(report.Positions), scope)
	if report.Resumed > 0 {
		fmt.Fprintf(out, "An interrupted check of the same files had passed %d of the sectors; --restart ignores such a check.\n", report.Resumed)
	}
	if len(f.sectors) > 0 {
		fmt.Fprintln(out, "The values of the other sectors that they lead to were taken on trust.")
		return
	}
	fmt.Fprint(out, start)
}

// startVerdict returns what a full check proves about an empty board, if the database holds it.
func startVerdict(d *db.DB, start engine.Position) string {
	v, err := d.Probe(start)
	if err != nil || v.Result == db.Unknown { // the check will report an error
		return ""
	}
	is := "is"
	if start.Hand[engine.White] != start.Hand[engine.Black] && v.Result != db.Draw {
		is = "is, for White,"
	}
	hands, _ := answer.Hands(start)
	return fmt.Sprintf("So it is proved that the empty board %s %s a %v.\n", hands, is, v)
}

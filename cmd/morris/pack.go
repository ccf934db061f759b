package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"morris/db"
	"morris/db/pack"
	"morris/internal/storage/packfile"
)

var packCommand = command{
	name:    "pack",
	summary: "make a solved database into one small file, for handing on",
	usage:   "[--db PATH] [--kind exact|play|results] --out FILE",
	help: `
Writes all that a solved folder holds as one file, a pack. Every command takes a
pack as --db, by its path or by its URL on a plain web server. A pack leaves out
what a short search recovers, so it answers in milliseconds, not microseconds.

  exact     every result and every distance
  play      every result, and the distances once all men are placed: enough to win
  results   win, draw or loss alone

Under a draw limit results depend on distances, so every pack is exact.

The whole game takes a few minutes. If packing is interrupted, the same command
goes on where it stopped.

Examples:
  morris pack --kind play --out standard-play.pack
  morris verify --db standard-play.pack --against ~/.morris/standard
  morris query --db standard-play.pack --moves "d6 d2"`,
	define: definePack,
}

var packKinds = []packfile.Kind{packfile.Exact, packfile.Play, packfile.Results}

func definePack(flags *pflag.FlagSet) action {
	kindName := flags.String("kind", "exact", "the pack's `KIND`: exact, play or results")
	out := flags.String("out", "", "the `FILE` to write")
	force := flags.Bool("force", false, "replace the file if it is there")
	threadCount := threadsFlag(flags)
	database := addFolderFlags(flags)
	return func(ctx context.Context, args []string, std streams) error {
		threads, err := threadCount()
		if err := errors.Join(noArguments(args), err); err != nil {
			return err
		}
		kind := slices.IndexFunc(packKinds, func(k packfile.Kind) bool { return strings.EqualFold(k.String(), *kindName) })
		if kind < 0 {
			return usagef("--kind is %q: choose exact, play or results", *kindName)
		}
		if err := checkPackPath(*out, *force); err != nil {
			return err
		}
		// Opening checks the rule flags against the folder.
		if err := database.use(func(*db.DB) error { return nil }); err != nil {
			return err
		}
		dir, err := database.path()
		if err != nil {
			return err
		}
		bar := newProgress(std.err)
		pack, err := pack.Pack(ctx, dir, *out, packKinds[kind], pack.Options{Threads: threads, Progress: bar.update})
		if bar.finish(); err != nil {
			return err
		}
		if pack.Kind != packKinds[kind] {
			fmt.Fprintln(std.out, "Under a draw limit results depend on distances, so the pack keeps them all.")
		}
		if pack.Resumed > 0 {
			fmt.Fprintf(std.out, "An interrupted run had packed %d of the sectors.\n", pack.Resumed)
		}
		_, err = fmt.Fprintf(std.out, "%s is a pack of the kind %v: %d sectors under the %v rules, in %s.\n", *out, pack.Kind, pack.Sectors, pack.Rules, formatBytes(pack.Bytes))
		return err
	}
}

func checkPackPath(path string, force bool) error {
	switch info, err := os.Stat(path); {
	case path == "" || path == "-":
		return usagef("give the file to write, as in --out standard.pack")
	case os.IsPathSeparator(path[len(path)-1]) || err == nil && !info.Mode().IsRegular():
		return usagef("--out is %q, which is no plain file: a pack is one file, such as standard.pack", path)
	case err == nil && !force:
		return fmt.Errorf("%s is there already: choose another name, or give --force to replace it", path)
	}
	return nil
}

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"morris/cmd/internal/site"
	"morris/db"
	"morris/internal/system/textio"
)

var siteCommand = command{
	name:    "site",
	summary: "write the board as a static site, which needs no server of its own",
	usage:   "--db PACK --out FOLDER [--for HOST] [--split SIZE]",
	help: `
Writes the board of "morris serve" as plain files. Morris then runs in the
visitor's browser, and fetches only the parts of the pack that a game needs. Put
the folder on any web server or file host that answers range requests. GitHub
Pages and Cloudflare Pages need other files, which --for writes.

A site that is in the folder already is replaced, and other files are left alone.

Examples:
  morris pack --kind compact --out standard.pack
  morris site --db standard.pack --out public
  morris site --db standard.pack --out public --for github-pages`,
	define: defineSite,
}

func defineSite(flags *pflag.FlagSet) action {
	out := flags.String("out", "", "the `FOLDER` to write")
	host := flags.String("for", "", "suit this `HOST`: github-pages or cloudflare-pages")
	var split byteSize
	flags.Var(&split, "split", "cut the pack into files of at most this `SIZE`")
	database := addFolderFlags(flags)
	flags.Lookup("db").Usage = "the `PACK` to play from (default: $" + databaseVariable + ")"
	return func(ctx context.Context, _ []string, std streams) error {
		switch {
		case *out == "" || *out == "-":
			return usagef("give the folder to write, as in --out public")
		case textio.IsURL(database.given):
			return usagef("%s is a URL, but a site has its own copy of the pack: download it first", database.origin())
		case !database.namesPack():
			return usagef("a site needs a pack, and %s names no file: \"morris pack --kind compact --out FILE\" makes one of a solved folder", database.origin())
		case site.Program == nil:
			return errors.New(`this binary lacks the part that runs in a browser: build Morris with "make build" or "make install"`)
		}
		return database.use(ctx, func(d *db.DB) error {
			made, err := site.Write(ctx, database.given, *out, site.Options{Program: site.Program, Host: *host, SplitBytes: int64(split), Progress: std.bar.update})
			if err != nil {
				return blame(err)
			}
			warnOfResultsPack(d, std)
			fmt.Fprintf(std.out, "%s is a site for the %v rules: %d files, in %s. Put it on %s.\n",
				*out, d.Rules(), made.Files, formatBytes(made.Bytes), cmp.Or(*host, "a web server that answers range requests"))
			return nil
		})
	}
}

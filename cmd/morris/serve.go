package main

import (
	"context"
	"fmt"
	"log"
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"morris/cmd/internal/web"
	"morris/db"
)

var serveCommand = command{
	name:    "serve",
	summary: "open a board in the browser, with a JSON API",
	usage:   "[--db PATH] [--port N] [--host ADDRESS] [--allow-host NAME]",
	help: `
Serves a board on which to play, explore, set up positions, analyse games and
solve puzzles, and an API in the style of the chess tablebases. Open the address
that it prints. Only this computer can reach it, unless --host says otherwise.
Ctrl-C stops it.

Examples:
  morris serve
  curl 'http://localhost:8099/standard?fen=.WW....B.B....B........W_b_0_0'
  morris serve --host 0.0.0.0      let phones on the same network in; there is no password
  morris serve --allow-host mill.example.org      answer behind a proxy of that name`,
	define: func(flags *pflag.FlagSet) action {
		port := flags.Int("port", 8099, "listen on port `N`; 0 takes any that is free")
		host := flags.String("host", "localhost", "listen on this `ADDRESS`")
		allowed := flags.StringSlice("allow-host", nil, "also answer to this host `NAME`, such as a proxy's; may be repeated")
		timeout := flags.Duration("timeout", web.DefaultTimeout, "give up on a request after this `TIME`")
		database := addDatabaseFlags(flags)
		return func(ctx context.Context, _ []string, std streams) error {
			if err := inRange("port", *port, 0, 65535); err != nil {
				return err
			}
			if *host == "" {
				return usagef("--host is empty: give localhost, or 0.0.0.0 for every network")
			}
			if i := slices.IndexFunc(*allowed, func(name string) bool { return name == "" || strings.ContainsAny(name, "/* ") }); i >= 0 {
				return usagef("--allow-host is %q: give one whole name, such as mill.example.org", (*allowed)[i])
			}
			if *timeout <= 0 {
				return usagef("--timeout is %v: give a time such as 30s", *timeout)
			}
			return database.use(ctx, func(d *db.DB) error {
				listener, err := net.Listen("tcp", net.JoinHostPort(*host, strconv.Itoa(*port)))
				if err != nil {
					return fmt.Errorf("%w: choose another --port or --host", err)
				}
				announce(std, d, *host, listener.Addr().(*net.TCPAddr))
				server := web.Server{DB: d, Host: *host, AllowedHosts: *allowed, Timeout: *timeout, Log: log.New(std.err, "", log.LstdFlags)}
				return server.Serve(ctx, listener)
			})
		}
	},
}

func announce(std streams, d *db.DB, host string, address *net.TCPAddr) {
	if !address.IP.IsLoopback() {
		fmt.Fprintln(std.err, "Anyone who can reach this computer can use the board and the API.")
	}
	if address.IP.IsUnspecified() {
		host = "localhost"
	}
	fmt.Fprintf(std.out, "Serving the %v rules at http://%s/ (Ctrl-C stops)\n", d.Rules(), net.JoinHostPort(host, strconv.Itoa(address.Port)))
}

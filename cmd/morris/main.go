// Command morris solves Nine Men's Morris and answers from the solution.
// "morris --help" lists what it can do.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/pflag"
)

// commands is in the order of the help text.
var commands = []command{
	solveCommand,
	queryCommand,
	analyzeCommand,
	playCommand,
	serveCommand,
	uciCommand,
	statsCommand,
	findCommand,
	packCommand,
	exportCommand,
	verifyCommand,
	proveCommand,
	fingerprintCommand,
	rulesCommand,
}

// version is set when an archive is built.
var version string

// Exit statuses.
const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

func main() { os.Exit(runProcess()) }

func runProcess() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the process at once
	return run(ctx, os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr})
}

// run is the whole program, and returns its exit status.
func run(ctx context.Context, args []string, std streams) int {
	if len(args) == 0 {
		printOverview(std.err)
		return exitUsage
	}
	name, args := args[0], args[1:]
	switch {
	case name == "help" && len(args) > 0:
		name, args = args[0], []string{"--help"}
	case name == "help" || name == "--help" || name == "-h":
		printOverview(std.out)
		return 0
	case name == "version" || name == "--version":
		fmt.Fprintf(std.out, "morris %s, %s, %s/%s\n", versionName(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
		return 0
	}
	for _, c := range commands {
		if c.name == name {
			return report(c.invoke(ctx, args, std), name, std.err)
		}
	}
	fmt.Fprintf(std.err, "morris: unknown command %q; \"morris --help\" lists the commands\n", name)
	return exitUsage
}

func report(err error, name string, stderr io.Writer) int {
	switch {
	case err == nil || errors.Is(err, pflag.ErrHelp):
		return 0
	case errors.Is(err, context.Canceled):
		fmt.Fprintf(stderr, "morris %s: interrupted\n", name)
		return exitInterrupted
	case errors.As(err, new(usageError)):
		fmt.Fprintf(stderr, "morris %s: %v\nSee \"morris %[1]s --help\".\n", name, err)
		return exitUsage
	}
	fmt.Fprintf(stderr, "morris %s: %v\n", name, err)
	return exitFailure
}

func versionName() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	if version == "" {
		return "0.1.0-dev"
	}
	return version
}

func printOverview(w io.Writer) {
	fmt.Fprint(w, "Morris solves Nine Men's Morris, and answers from the solution.\n\nUsage: morris COMMAND [FLAGS]\n\nCommands:\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  %-12s %s\n", c.name, c.summary)
	}
	fmt.Fprint(w, `
To begin:
  morris solve --men 5                   solve the game with five men a side, in seconds
  morris query --men 5 --moves "d6 d2"   value every reply
  morris solve                           solve the real game, in minutes

"morris COMMAND --help" explains a command, and "morris --version" names the release.
`)
}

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
	"slices"
	"strings"
	"syscall"

	"morris/internal/system/textio"
)

// commands is in the order of the help text.
var commands = []command{
	solveCommand,
	queryCommand,
	analyzeCommand,
	playCommand,
	serveCommand,
	siteCommand,
	uciCommand,
	statsCommand,
	compareCommand,
	findCommand,
	openingsCommand,
	puzzlesCommand,
	packCommand,
	exportCommand,
	verifyCommand,
	proveCommand,
	fingerprintCommand,
	rulesCommand,
}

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
	return run(ctx, os.Args[1:], newStreams(os.Stdin, os.Stdout, os.Stderr))
}

// run is the whole program, and returns its exit status.
func run(ctx context.Context, args []string, std streams) int {
	if len(args) == 0 {
		printOverview(std.err)
		return exitUsage
	}
	if args[0] == "help" && len(args) > 1 {
		args = []string{args[1], "--help"}
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	std.out = watchedOutput{std.out, fail, std.bar}

	var err error
	switch i := slices.IndexFunc(commands, func(c command) bool { return c.name == args[0] }); {
	case i >= 0:
		err = commands[i].invoke(ctx, args[1:], std)
	case args[0] == "help" || args[0] == "--help" || args[0] == "-h":
		printOverview(std.out)
	case args[0] == "version" || args[0] == "--version":
		fmt.Fprintf(std.out, "morris %s, %s, %s/%s\n", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	default:
		fmt.Fprintln(std.err, "morris:", textio.RedactAll(commandHint(args)))
		return exitUsage
	}
	// A fault that the command found matters more than its failure to print it.
	if cause := context.Cause(ctx); errors.Is(cause, errOutput) && (err == nil || errors.Is(err, context.Canceled)) {
		err = cause
	}
	return report(err, args[0], std.err)
}

func report(err error, name string, stderr io.Writer) int {
	if err == nil {
		return 0
	}
	message := eachOnce(textio.RedactAll(err.Error())) // it may quote a signed URL that was given in the wrong place
	switch {
	case errors.Is(err, context.Canceled):
		fmt.Fprintf(stderr, "morris %s: interrupted\n", name)
		return exitInterrupted
	case errors.As(err, new(usageError)):
		fmt.Fprintf(stderr, "morris %s: %s\nSee \"morris %[1]s --help\".\n", name, message)
		return exitUsage
	}
	fmt.Fprintf(stderr, "morris %s: %s\n", name, message)
	return exitFailure
}

// eachOnce shortens several errors, a line each: of those that end in the same remedy, only the last keeps it.
func eachOnce(message string) string {
	lines := slices.Compact(strings.Split(message, "\n"))
	for i, line := range lines {
		if at := strings.LastIndex(line, "; "); at >= 0 && slices.ContainsFunc(lines[i+1:], func(later string) bool { return strings.HasSuffix(later, line[at:]) }) {
			lines[i] = line[:at]
		}
	}
	return strings.Join(lines, "\n")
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

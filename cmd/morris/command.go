package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"morris/internal/system/parallel"
	"morris/internal/system/textio"
)

// A command is one verb of the program.
type command struct {
	name    string
	summary string // one line, for the overview
	usage   string // what follows the name on the command line
	help    string // what a newcomer needs, with examples
	// takesArguments allows words that are not flags.
	takesArguments bool
	// define declares the flags, and returns what to do once they are parsed.
	define func(flags *pflag.FlagSet) action
}

// An action carries a command out, given the arguments that are not flags.
type action func(ctx context.Context, args []string, std streams) error

// A usageError is a fault in the command line itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func (c command) invoke(ctx context.Context, args []string, std streams) error {
	flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	flags.SortFlags = false
	flags.SetOutput(io.Discard)
	flags.Usage = func() {}
	act := c.define(flags)
	args = slices.Clone(args)
	for i, arg := range args {
		if strings.HasPrefix(arg, "-1,") { // a position from Malom, and no flag
			args[i] = " " + arg
		}
	}
	switch err := flags.Parse(args); {
	case errors.Is(err, pflag.ErrHelp):
		fmt.Fprintf(std.out, "Usage: morris %s %s\n\n%s\n", c.name, c.usage, strings.TrimSpace(c.help))
		if flags.HasFlags() {
			fmt.Fprintf(std.out, "\nFlags:\n%s", flags.FlagUsagesWrapped(100))
		}
		return nil
	case err != nil:
		return usageError{withFlagHint(err, flags)}
	case flags.NArg() > 0 && !c.takesArguments:
		return usagef("unexpected argument %q", textio.Redact(flags.Arg(0)))
	}
	std.in = interruptible{ctx, std.in}
	return act(ctx, flags.Args(), std)
}

// atMostOne refuses flags that exclude each other.
func atMostOne(flags *pflag.FlagSet, names ...string) error {
	var given []string
	for _, name := range names {
		if flags.Changed(name) {
			given = append(given, "--"+name)
		}
	}
	if len(given) > 1 {
		return usagef("%s do not go together: choose one", strings.Join(given, " and "))
	}
	return nil
}

func inRange(flag string, value, least, most int) error {
	if value < least || value > most {
		return usagef("--%s is %d: it must be from %d to %d", flag, value, least, most)
	}
	return nil
}

// A threadCount is the value of --threads.
type threadCount int

const maxThreads = 1024

// threadsFlag declares --threads.
func threadsFlag(flags *pflag.FlagSet, threads *int) {
	*threads = parallel.Count(0)
	flags.Var((*threadCount)(threads), "threads", "work on `N` cores")
}

func (c *threadCount) Set(text string) error {
	asked, err := strconv.ParseInt(text, 0, 0)
	if err != nil || asked < 1 || asked > maxThreads {
		return fmt.Errorf("it must be from 1 to %d", maxThreads)
	}
	*c = threadCount(parallel.Count(int(asked)))
	return nil
}

func (c *threadCount) String() string { return strconv.Itoa(int(*c)) }

func (*threadCount) Type() string { return "int" }

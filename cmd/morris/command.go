package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/pflag"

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
		fmt.Fprint(std.out, c.explain(flags))
		return nil
	case err != nil:
		return usageError{withFlagHint(err, flags)}
	case flags.NArg() > 0 && !c.takesArguments:
		return usagef("unexpected argument %q", textio.Redact(flags.Arg(0)))
	}
	std.in = textio.Interruptible{Context: ctx, Source: std.in}
	defer std.bar.finish()
	return act(ctx, flags.Args(), std)
}

// blame takes an invalid argument of a package's for a fault in the command line.
func blame(err error) error {
	if errors.Is(err, fs.ErrInvalid) {
		return usageError{err}
	}
	return err
}

// blameOut is [blame] for a command that has --out and --force.
func blameOut(err error) error {
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%w: give another --out, or --force to replace it", err)
	}
	return blame(err)
}

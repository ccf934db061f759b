package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/pflag"

	"morris/internal/system/lists"
	"morris/internal/system/parallel"
)

// This file has the kinds of flag, and the rules between flags, that the commands share.

// atMostOne refuses flags that exclude each other.
func atMostOne(flags *pflag.FlagSet, names ...string) error {
	if given := slices.DeleteFunc(names, func(name string) bool { return !flags.Changed(name) }); len(given) > 1 {
		return usagef("--%s do not go together: choose one", strings.Join(given, " and --"))
	}
	return nil
}

// needs refuses flags that would have no effect, since a need of theirs is not met.
func needs(flags *pflag.FlagSet, need string, met bool, names ...string) error {
	if i := slices.IndexFunc(names, flags.Changed); i >= 0 && !met {
		return usagef("--%s needs %s", names[i], need)
	}
	return nil
}

// excludes refuses each of some flags beside one.
func excludes(flags *pflag.FlagSet, name string, others ...string) error {
	if i := slices.IndexFunc(others, flags.Changed); i >= 0 {
		return atMostOne(flags, name, others[i])
	}
	return nil
}

func inRange(flag string, value, least, most int) error {
	if value < least || value > most {
		return usagef("--%s is %d: it must be from %d to %d", flag, value, least, most)
	}
	return nil
}

// choiceFlag declares a flag that names one of some choices, in either case. The variable holds the default.
func choiceFlag[T any](flags *pflag.FlagSet, chosen *T, name, usage string, choices ...T) {
	flags.Func(name, usage+": "+listOf(choices), func(word string) (err error) {
		*chosen, err = choose(word, choices)
		return err
	})
	if _, err := choose(fmt.Sprint(*chosen), choices); err == nil {
		flags.Lookup(name).DefValue = fmt.Sprint(*chosen)
	}
}

// choicesFlag is [choiceFlag] for several, with commas between them.
func choicesFlag[T any](flags *pflag.FlagSet, chosen *[]T, name, usage string, choices ...T) {
	flags.Func(name, usage+", with commas between them: "+listOf(choices), func(words string) error {
		for word := range strings.SplitSeq(words, ",") {
			choice, err := choose(word, choices)
			if *chosen = append(*chosen, choice); err != nil {
				return err
			}
		}
		return nil
	})
}

func choose[T any](word string, choices []T) (T, error) {
	if i := slices.IndexFunc(choices, func(choice T) bool { return strings.EqualFold(fmt.Sprint(choice), strings.TrimSpace(word)) }); i >= 0 {
		return choices[i], nil
	}
	return choices[0], fmt.Errorf("choose %s", listOf(choices))
}

func listOf[T any](choices []T) string {
	return english.WordSeries(lists.Map(choices, func(choice T) string { return fmt.Sprint(choice) }), "or")
}

const maxThreads = 1024

// threadsFlag declares --threads.
func threadsFlag(flags *pflag.FlagSet, threads *int) {
	*threads = parallel.Count(0)
	flags.Func("threads", "work on `N` cores (default: all)", func(text string) error {
		asked, err := strconv.ParseInt(text, 0, 0)
		if *threads = parallel.Count(int(asked)); err != nil || asked < 1 || asked > maxThreads {
			return fmt.Errorf("it must be from 1 to %d", maxThreads)
		}
		return nil
	})
}

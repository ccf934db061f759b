package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/pflag"

	"morris/internal/system/lists"
	"morris/internal/system/textio"
)

// This file guesses what was meant by a command line that is wrong.

// commandHint is for a command line that does not begin with a command.
func commandHint(args []string) string {
	names := lists.Map(commands, func(c command) string { return c.name })
	if !strings.HasPrefix(args[0], "-") {
		if meant := nearest(args[0], append(names, "help", "version")); meant != "" {
			return fmt.Sprintf("unknown command %.40q: did you mean %q?", args[0], meant)
		}
		return fmt.Sprintf("unknown command %.40q; \"morris --help\" lists the commands", textio.Redact(args[0]))
	}
	// In "--kind play pack" the first name is a flag's value, so prefer one that follows no flag.
	at := -1
	for i := 1; i < len(args); i++ {
		if slices.Contains(names, args[i]) && (at < 0 || strings.HasPrefix(args[at-1], "-") && !strings.HasPrefix(args[i-1], "-")) {
			at = i
		}
	}
	if at < 0 {
		return "a command must come before the flags; \"morris --help\" lists the commands"
	}
	line := "morris " + args[at]
	for _, word := range slices.Concat(args[:at], args[at+1:]) {
		if flag, value, ok := strings.Cut(word, "="); ok && strings.HasPrefix(flag, "-") {
			word = flag + "=" + textio.Redact(value)
		}
		line += " " + shellQuote(textio.Redact(word))
	}
	return "the command must come before the flags: " + textio.Printable(line)
}

// withFlagHint adds the nearest flag to the error for one that does not exist.
func withFlagHint(err error, flags *pflag.FlagSet) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	names := []string{"help"}
	flags.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	typed, _, _ := strings.Cut(cmp.Or(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName()), "=") // "-db" is a run of short names
	if meant := nearest(typed, names); meant != "" {
		return fmt.Errorf("%w: did you mean --%s?", err, meant)
	}
	return err
}

// nearest returns the name of which a word is the beginning or a slip of the fingers, if there is one.
func nearest(word string, names []string) (best string) {
	word = strings.ToLower(word)
	least := min(len(word), 4)/2 + 1 // two changes make any short word into any other
	for _, name := range names {
		changes := levenshtein.ComputeDistance(word[:min(len(word), 40)], name)
		if strings.HasPrefix(name, word) {
			changes = min(changes, 1)
		}
		if changes < least {
			best, least = name, changes
		}
	}
	return best
}

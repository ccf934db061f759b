package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"
	"github.com/spf13/pflag"
)

// rareFlags are listed after those that most users of a command need.
var rareFlags = []struct{ heading, names string }{
	{"Your own numbering of the points", "points first-point"},
	{"Make and Slurm", "plan slurm sbatch max-jobs"},
	{"Speed and memory", "threads cache memory pure-go cpu-profile"},
}

// explain writes a command's help.
func (c command) explain(flags *pflag.FlagSet) string {
	groups := make([]string, 1+len(rareFlags))
	flags.VisitAll(func(f *pflag.Flag) {
		if f.Hidden {
			return
		}
		argument, usage := pflag.UnquoteUsage(f)
		if f.NoOptDefVal != "" {
			argument = ""
		}
		if !slices.Contains([]string{"", "0", "false", "[]"}, f.DefValue) {
			usage += " (default: " + f.DefValue + ")"
		}
		group := 1 + slices.IndexFunc(rareFlags, func(g struct{ heading, names string }) bool { return slices.Contains(strings.Fields(g.names), f.Name) })
		groups[group] += helpEntry("--"+f.Name+" "+argument, usage)
	})
	text := fmt.Sprintf("Usage: morris %s %s\n\n%s\n\nFlags:\n%s", c.name, c.usage, strings.TrimSpace(c.help), groups[0])
	for i, g := range rareFlags {
		if groups[i+1] != "" {
			text += "\n" + g.heading + ":\n" + groups[i+1]
		}
	}
	if flags.Lookup("rules") == nil {
		return text
	}
	return text + "\nThe flags that choose the rules, such as --rules NAME, are listed by \"morris rules\".\n"
}

// helpEntry sets a name beside its explanation.
func helpEntry(name, help string) string {
	const indent, width = 24, 76
	return fmt.Sprintf("  %-*s %s\n", indent-3, name, strings.ReplaceAll(wordwrap.WrapString(help, width), "\n", "\n"+strings.Repeat(" ", indent)))
}

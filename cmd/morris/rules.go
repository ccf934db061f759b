package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"
	"github.com/spf13/pflag"

	"morris/db"
	"morris/engine"
)

var rulesCommand = command{
	name:    "rules",
	summary: "describe the rule sets",
	usage:   "[--db PATH | RULE FLAGS]",
	help: `
With no flags, describes each rule set and each switch. With flags, describes the
rules that they choose, or those of a database. A name after --rules is a preset
of the switches, which can be added to it.

Examples:
  morris rules
  morris rules --rules wmd --no-flying`,
	define: func(flags *pflag.FlagSet) action {
		database := addDatabaseFlags(flags)
		return func(ctx context.Context, _ []string, std streams) error {
			rules, err := database.rules()
			switch {
			case err != nil:
			case flags.Changed("db"):
				err = database.use(ctx, func(d *db.DB) error {
					_, err := io.WriteString(std.out, d.Rules().Describe())
					return err
				})
			case database.ruleFlags.given():
				_, err = io.WriteString(std.out, rules.Describe())
			default:
				_, err = io.WriteString(std.out, listRules())
			}
			return err
		}
	},
}

// listRules describes each rule set and each switch.
func listRules() string {
	entry := func(name, help string) string {
		const indent, width = 22, 78
		return fmt.Sprintf("  %-*s%s\n", indent-2, name, strings.ReplaceAll(wordwrap.WrapString(help, width), "\n", "\n"+strings.Repeat(" ", indent)))
	}
	text := "Rule sets, for --rules:\n"
	for _, p := range engine.Presets() {
		text += entry(p.Name, p.Help)
	}
	text += "\nSwitches, which can be added to a rule set:\n"
	for _, s := range flagSwitches() {
		text += entry("--"+s.Name+" "+s.Argument, s.Help)
	}
	return text
}

// flagSwitches returns the switches that have a flag.
func flagSwitches() []engine.Switch {
	return slices.DeleteFunc(engine.Switches(), func(s engine.Switch) bool { return s.Help == "" })
}

// ruleFlags are the flags that choose a rule set.
type ruleFlags struct {
	flags  *pflag.FlagSet
	preset string
}

func addRuleFlags(flags *pflag.FlagSet) *ruleFlags {
	f := &ruleFlags{flags: flags}
	flags.StringVar(&f.preset, "rules", "standard", "the rule set's `NAME` (see \"morris rules\")")
	for _, s := range flagSwitches() {
		if s.Argument == "" {
			flags.Bool(s.Name, false, s.Help)
		} else {
			flags.String(s.Name, "", s.Help)
		}
	}
	return f
}

// given reports whether the command line says anything about the rules.
func (f *ruleFlags) given() bool {
	return f.flags.Changed("rules") || slices.ContainsFunc(flagSwitches(), func(s engine.Switch) bool { return f.flags.Changed(s.Name) })
}

func (f *ruleFlags) rules() (engine.Rules, error) {
	rules, err := engine.ParseRules(f.preset)
	for _, s := range flagSwitches() {
		if flag := f.flags.Lookup(s.Name); flag.Changed {
			err = cmp.Or(err, s.Set(&rules, flag.Value.String()))
		}
	}
	if err = cmp.Or(err, rules.Validate()); err != nil {
		return rules, usageError{err}
	}
	return rules, nil
}

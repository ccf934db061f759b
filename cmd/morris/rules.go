package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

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
			if flags.Changed("db") {
				return database.use(ctx, func(d *db.DB) error {
					fmt.Fprint(std.out, d.Rules().Describe())
					return nil
				})
			}
			rules, err := database.rules()
			if !database.ruleFlags.given() {
				fmt.Fprint(std.out, listRules())
			} else if err == nil {
				fmt.Fprint(std.out, rules.Describe())
			}
			return err
		}
	},
}

// listRules describes each rule set and each switch.
func listRules() string {
	text := "Rule sets, for --rules:\n"
	for _, p := range engine.Presets() {
		text += helpEntry(p.Name, p.Help)
	}
	text += "\nSwitches, which can be added to a rule set:\n"
	for _, s := range flagSwitches() {
		text += helpEntry("--"+s.Name+" "+s.Argument, s.Help)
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
	flags.StringVar(&f.preset, "rules", "standard", "")
	flags.Lookup("rules").Hidden = true // like the switches: the help points to "morris rules"
	for _, s := range flagSwitches() {
		if s.Argument == "" {
			flags.Bool(s.Name, false, s.Help)
		} else {
			flags.String(s.Name, "", s.Help)
		}
		flags.Lookup(s.Name).Hidden = true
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

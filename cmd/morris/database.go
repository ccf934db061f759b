package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"morris/db"
	"morris/engine"
	"morris/internal/system/textio"
)

// ruleFlags are the flags that choose a rule set.
type ruleFlags struct {
	flags    *pflag.FlagSet
	preset   string
	switches engine.Rules
}

func addRuleFlags(flags *pflag.FlagSet) *ruleFlags {
	f := &ruleFlags{flags: flags}
	flags.StringVar(&f.preset, "rules", "standard", "the rule set's `NAME`: standard, wmd, tournament, morabaraba or lasker (see \"morris rules\")")
	flags.BoolVar(&f.switches.SafeMills, "safe-mills", false, "a man in a mill is never taken")
	flags.BoolVar(&f.switches.DoubleCapture, "double-capture", false, "two mills closed at once take two men")
	flags.BoolVar(&f.switches.NoFlying, "no-flying", false, "three men slide like any others")
	flags.IntVar(&f.switches.DrawLimit, "draw-limit", 0, fmt.Sprintf("draw after so many `PLIES` without a capture, up to %d", engine.MaxDrawLimit))
	return f
}

// given reports whether the command line says anything about the rules.
func (f *ruleFlags) given() bool {
	return slices.ContainsFunc([]string{"rules", "safe-mills", "double-capture", "no-flying", "draw-limit"}, f.flags.Changed)
}

func (f *ruleFlags) rules() (engine.Rules, error) {
	rules, err := engine.ParseRules(f.preset)
	if err != nil {
		return rules, usageError{err}
	}
	override(f.flags, "safe-mills", &rules.SafeMills, f.switches.SafeMills)
	override(f.flags, "double-capture", &rules.DoubleCapture, f.switches.DoubleCapture)
	override(f.flags, "no-flying", &rules.NoFlying, f.switches.NoFlying)
	override(f.flags, "draw-limit", &rules.DrawLimit, f.switches.DrawLimit)
	if err := rules.Validate(); err != nil {
		return rules, usageError{err}
	}
	return rules, nil
}

func override[T any](flags *pflag.FlagSet, name string, setting *T, value T) {
	if flags.Changed(name) {
		*setting = value
	}
}

// databaseVariable names the database for commands that are given no --db.
const databaseVariable = "MORRIS_DB"

// databaseFlags are the flags that choose a database.
type databaseFlags struct {
	*ruleFlags
	given string
	cache byteSize
}

// addFolderFlags declares --db and the rule flags.
func addFolderFlags(flags *pflag.FlagSet) *databaseFlags {
	f := new(databaseFlags)
	flags.StringVar(&f.given, "db", "", "the database's `PATH`: a folder, or to read also a pack or its URL (default: $MORRIS_DB, or else a folder named after the rules in $MORRIS_HOME or ~/.morris)")
	f.given = os.Getenv(databaseVariable) // not as the flag's default, which the help would print: a URL may be a secret
	f.ruleFlags = addRuleFlags(flags)
	return f
}

// addDatabaseFlags declares the flags of a command that reads a database.
func addDatabaseFlags(flags *pflag.FlagSet) *databaseFlags {
	f := addFolderFlags(flags)
	f.cache = db.DefaultCacheBytes
	flags.Var(&f.cache, "cache", "keep at most this `SIZE` of the database in memory")
	return f
}

// path returns the path given, or else the default folder for the rules.
func (f *databaseFlags) path() (string, error) {
	switch {
	case f.given != "":
		return f.given, nil
	case f.flags.Changed("db"):
		return "", usagef("--db is empty: give a path")
	}
	rules, err := f.rules()
	if err != nil {
		return "", err
	}
	return defaultFolder(rules)
}

func defaultFolder(rules engine.Rules) (_ string, err error) {
	home := os.Getenv("MORRIS_HOME")
	if home == "" {
		if home, err = os.UserHomeDir(); err != nil {
			return "", fmt.Errorf("there is no default folder (%w): give --db or set MORRIS_HOME", err)
		}
		home = filepath.Join(home, ".morris")
	}
	return filepath.Join(home, rules.String()), nil
}

// origin names what chose the database, for messages.
func (f *databaseFlags) origin() string {
	if f.given != "" && !f.flags.Changed("db") {
		return "$" + databaseVariable
	}
	return "--db"
}

// open opens the database, and refuses it if the flags name other rules than its own.
func (f *databaseFlags) open(ctx context.Context) (*db.DB, error) {
	rules, err := f.rules()
	if err != nil {
		return nil, err
	}
	path, err := f.path()
	if err != nil {
		return nil, err
	}
	d, err := db.OpenContext(ctx, path, &db.Options{CacheBytes: int64(f.cache)})
	if err != nil && f.origin() != "--db" {
		err = fmt.Errorf("%s: %w", f.origin(), err)
	}
	if errors.Is(err, db.ErrNotSolved) {
		return nil, fmt.Errorf("%w. To solve the whole game: %s", err, f.solveCommand(rules))
	}
	if err != nil {
		return nil, err
	}
	if f.ruleFlags.given() && d.Rules() != rules {
		return nil, errors.Join(fmt.Errorf("%s holds the %v rules, not %v: leave out the rule flags, or give another %s", textio.Redact(path), d.Rules(), rules, f.origin()), d.Close())
	}
	return d, nil
}

// use opens the database for the length of a function.
func (f *databaseFlags) use(ctx context.Context, work func(*db.DB) error) error {
	d, err := f.open(ctx)
	if err != nil {
		return err
	}
	return errors.Join(work(d), d.Close())
}

// namesPack reports whether --db is a file or a URL, and so no folder.
func (f *databaseFlags) namesPack() bool {
	info, err := os.Stat(f.given)
	return err == nil && !info.IsDir() || textio.IsURL(f.given)
}

// solveCommand returns the start of a command line that adds to this database,
// or for a pack to the default folder.
func (f *databaseFlags) solveCommand(rules engine.Rules) string {
	line := "morris solve"
	if f.given != "" && !f.namesPack() {
		line += " --db " + shellQuote(f.given)
	} else if dir, err := defaultFolder(rules); err == nil && os.Getenv(databaseVariable) != "" {
		line += " --db " + shellQuote(dir) // or it would go to the variable's
	}
	if rules != (engine.Rules{}) {
		line += " --rules " + rules.String()
	}
	return line
}

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"morris/db"
	"morris/engine"
	"morris/internal/system/textio"
)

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

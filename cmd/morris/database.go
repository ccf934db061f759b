package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"morris/cmd/internal/answer"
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

// use opens the database for the length of a function. It refuses one whose rules are not those that the flags name.
func (f *databaseFlags) use(ctx context.Context, work func(*db.DB) error) error {
	rules, err := f.rules()
	if err != nil {
		return err
	}
	path, err := f.path()
	if err != nil {
		return err
	}
	d, err := db.OpenContext(ctx, path, &db.Options{CacheBytes: int64(f.cache)})
	if errors.Is(err, db.ErrNotSolved) {
		err = fmt.Errorf("there is no database in %s. To solve the whole game: %s", path, f.solveCommand(rules, rules.Start()))
	}
	if err != nil && f.origin() != "--db" {
		err = fmt.Errorf("%s: %w", f.origin(), err)
	}
	if err != nil {
		return err
	}
	if f.ruleFlags.given() && d.Rules() != rules {
		return errors.Join(fmt.Errorf("%s holds the %v rules, not %v: leave out the rule flags, or give another %s", textio.Redact(path), d.Rules(), rules, f.origin()), d.Close())
	}
	return errors.Join(work(d), d.Close())
}

// namesPack reports whether --db is a file or a URL, and so no folder.
func (f *databaseFlags) namesPack() bool {
	info, err := os.Stat(f.given)
	return err == nil && !info.IsDir() || textio.IsURL(f.given)
}

// holds refuses a position that the database cannot value.
func (f *databaseFlags) holds(d *db.DB, p engine.Position) error {
	if v, err := d.Probe(p); err != nil || v.Result != db.Unknown {
		return err
	}
	return fmt.Errorf("the database does not hold this position: %v. For a smaller game give --men or --hands; to solve this one: %s", p, f.solveCommand(d.Rules(), p))
}

// solveCommand returns the command line that adds a position to this database, or for a pack to the default folder.
func (f *databaseFlags) solveCommand(rules engine.Rules, p engine.Position) string {
	line := "morris solve"
	if f.given != "" && !f.namesPack() {
		line += " --db " + shellQuote(f.given)
	} else if dir, err := defaultFolder(rules); err == nil && os.Getenv(databaseVariable) != "" {
		line += " --db " + shellQuote(dir) // or it would go to the variable's
	}
	if rules != (engine.Rules{}) {
		line += " --rules " + rules.String()
	}
	switch _, hands := answer.Hands(p); {
	case p == rules.Start():
		return line
	case p == engine.Position{Hand: p.Hand}:
		return line + " " + hands
	}
	return line + " --position " + shellQuote(p.String())
}

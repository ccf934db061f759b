package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"morris/cmd/internal/answer"
	"morris/cmd/internal/census"
	"morris/cmd/internal/wire"
	"morris/db"
	"morris/db/compare"
	"morris/engine"
	"morris/internal/system/lists"
)

var compareCommand = command{
	name:    "compare",
	summary: "show how the results change from one rule set to another",
	usage:   "[--tsv | --json | --svg] [FLAGS] A B",
	help: `
Goes through the sectors that two databases both hold, and counts the classes of
positions that change from each result in A to each other in B, for the side to
move. It gives an example of each change, and the earliest positions of a game
at which the result differs. A and B are folders or packs of any rules on the same
board, or names of rule sets, which stand for their default folders.

A sector that a pack or --drop leaves out has to be searched, which takes hundreds
of times as long as to decode it. --stored goes without those.

Examples:
  morris compare wmd wmd-2009
  morris compare --men 5 five/ five-no-flying/
  morris compare --tsv standard no-flying.pack --stored > changes.tsv`,
	takesArguments: true,
	define:         defineCompare,
}

type compareFlags struct {
	*scopeFlags
	tsv, json, svg, stored bool
	top                    int
}

func defineCompare(flags *pflag.FlagSet) action {
	f := new(compareFlags)
	flags.BoolVar(&f.tsv, "tsv", false, "print a line for each sector and change, with tabs between the fields")
	flags.BoolVar(&f.json, "json", false, "print one JSON object")
	flags.BoolVar(&f.svg, "svg", false, "draw the changes by sector as SVG")
	flags.IntVar(&f.top, "top", 10, "list at most `N` of the earliest positions")
	flags.BoolVar(&f.stored, "stored", false, "take only the sectors that neither database has to search")
	f.scopeFlags = addScopeFlags(flags)
	threadsFlag(flags, &f.threads)
	return f.run
}

func (f *compareFlags) run(ctx context.Context, paths []string, std streams) error {
	if len(paths) != 2 {
		return usagef("give two databases, as in: morris compare standard wmd")
	}
	if err := errors.Join(atMostOne(f.flags, "tsv", "json", "svg"), inRange("top", f.top, 0, 10_000_000)); err != nil {
		return err
	}
	var both [2]*db.DB
	for i, path := range paths {
		rules, noRules := engine.ParseRules(path)
		if _, err := os.Stat(path); err != nil && noRules == nil {
			path, _ = defaultFolder(rules) // without a home, it is not found
		}
		d, err := db.OpenContext(ctx, path, nil)
		if err != nil {
			return err
		}
		defer d.Close()
		both[i] = d
	}
	c, err := f.compare(ctx, both[0], both[1], std.bar)
	if err != nil {
		return err
	}
	switch out := std.out; {
	case f.svg:
		fmt.Fprint(out, census.ChangesPlot(c.from, c.to, c.Sectors))
	case f.json:
		std.printJSON(c.fields())
	case f.tsv:
		fmt.Fprintln(out, "mover\topponent\tmover_hand\topponent_hand\tfrom\tto\tclasses")
		for _, s := range c.Sectors {
			for _, e := range s.Examples {
				fmt.Fprintf(out, "%d\t%d\t%d\t%d\t%v\t%v\t%d\n", s.Mover, s.Opponent, s.MoverHand, s.OpponentHand, e.From.Result, e.To.Result, s.Classes[e.From.Result][e.To.Result])
			}
		}
	default:
		return c.print(out)
	}
	return nil
}

// A comparison is all that compare says.
type comparison struct {
	*compare.Report
	from, to engine.Rules
	start    engine.Position
	opening  *compare.Opening // nil if no game was followed
	top      int
}

func (f *compareFlags) compare(ctx context.Context, a, b *db.DB, bar *progress) (c comparison, err error) {
	c = comparison{from: a.Rules(), to: b.Rules(), top: f.top}
	options := compare.Options{Stored: f.stored, Threads: f.threads, Progress: bar.update}
	if options.Sectors, c.start, err = f.choose(c.from); err != nil {
		return c, err
	}
	if inB := c.to.Reachable(c.start.Sector()); f.start.given() {
		options.Sectors = slices.DeleteFunc(options.Sectors, func(s engine.Sector) bool { return !slices.Contains(inB, s) })
	}
	if c.Report, err = compare.Results(ctx, a, b, options); err != nil || f.tsv || f.svg || len(f.sectors) > 0 || len(c.Examples) == 0 {
		return c, err
	}
	starts := []engine.Position{a.Start(), b.Start()}
	if f.start.given() {
		starts = []engine.Position{c.start}
	}
	bar.update(1, "the earliest differences")
	for _, c.start = range starts {
		if opening, err := compare.Earliest(ctx, a, b, c.start); !errors.Is(err, db.ErrNotSolved) {
			c.opening = &opening
			return c, err
		}
	}
	return c, nil
}

func (c comparison) earliest() []compare.Difference {
	return c.opening.Differences[:min(c.top, len(c.opening.Differences))]
}

func (c comparison) print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	row := func(name string, all, changed any, each func(from, to db.Result) string) {
		fmt.Fprintf(table, "%s\t%v\t%v\t", name, all, changed)
		for _, e := range c.Examples {
			fmt.Fprint(table, each(e.From.Result, e.To.Result), "\t")
		}
		fmt.Fprintln(table)
	}
	counts := func(name string, t compare.Table) {
		all, changed := t.Count()
		row(name, humanize.Comma(all), humanize.Comma(changed), func(from, to db.Result) string { return humanize.Comma(t[from][to]) })
	}
	row("sector", "classes", "changed", func(from, to db.Result) string { return fmt.Sprint(from, " to ", to) })
	for _, s := range c.Sectors {
		counts(s.String(), s.Classes)
	}
	counts("all", c.Classes)
	err := table.Flush()
	all, changed := c.Classes.Count()
	fmt.Fprintf(out, "\nFrom the %v rules to the %v rules, %s of %s classes in %s change their result for the side to move.\n",
		c.from, c.to, humanize.Comma(changed), humanize.Comma(all), countOf(len(c.Sectors), "sector"))
	for _, e := range c.Examples {
		fmt.Fprintf(out, "  %v to %v: %s, such as %v (%v, and then %v)\n", e.From.Result, e.To.Result, humanize.Comma(c.Classes[e.From.Result][e.To.Result]), e.Position, e.From, e.To)
	}
	hands, _ := answer.Hands(c.start)
	switch o := c.opening; {
	case o == nil:
	case o.Whole:
		fmt.Fprintf(out, "\nIn the game %s, no result differs after any moves that both rules allow.\n", hands)
	case len(o.Differences) == 0:
		fmt.Fprintf(out, "\nIn the game %s, no result differs in the first %s. Later ones have too many positions to follow.\n", hands, answer.Plies(o.Plies))
	default:
		fmt.Fprintf(out, "\nIn the game %s, the result first differs after %s, in %s:\n", hands, answer.Plies(o.Plies), countOf(len(o.Differences), "position"))
		for _, e := range c.earliest() {
			fmt.Fprintf(out, "  %v  %s (%v, and then %v)\n", e.Position, strings.Trim(fmt.Sprint(e.Moves), "[]"), e.From, e.To)
		}
	}
	return err
}

// fields returns the comparison for JSON.
func (c comparison) fields() map[string]any {
	example := func(e compare.Difference) map[string]any {
		return map[string]any{"position": e.Position.String(), "from": wire.ValueOf(e.From), "to": wire.ValueOf(e.To)}
	}
	withChanges := func(fields map[string]any, of compare.Changes) map[string]any {
		fields["changes"] = lists.Map(of.Examples, func(e compare.Difference) any {
			from, to := e.From.Result, e.To.Result
			return map[string]any{"from": from.String(), "to": to.String(), "classes": of.Classes[from][to], "example": example(e)}
		})
		fields["classes"], fields["changed"] = of.Classes.Count()
		return fields
	}
	sectors := lists.Map(c.Sectors, func(s compare.Sector) any { return withChanges(map[string]any{"sector": s.String()}, s.Changes) })
	fields := withChanges(map[string]any{"from": c.from.String(), "to": c.to.String(), "sectors": sectors}, c.Changes)
	if o := c.opening; o != nil {
		positions := []any{}
		for _, e := range c.earliest() {
			position := example(e)
			position["line"], positions = wire.Texts(e.Moves), append(positions, position)
		}
		fields["earliest"] = map[string]any{"start": c.start.String(), "plies": o.Plies, "classes": len(o.Differences), "whole": o.Whole, "positions": positions}
	}
	return fields
}

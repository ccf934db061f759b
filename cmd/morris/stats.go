package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"morris/cmd/internal/answer"
	"morris/cmd/internal/census"
	"morris/cmd/internal/wire"
	"morris/db"
	"morris/engine"
)

var statsCommand = command{
	name:    "stats",
	summary: "show what a database holds, and its longest wins",
	usage:   "[--men N | --hands W,B | --sector SECTOR...] [--tsv | --json | --longest | --svg PLOT] [FLAGS]",
	help: `
Shows the size of the database, the results in each sector for the side to move,
and the longest wins. A sector such as 5-4-2-2 is the men on the board and then in
hand, the mover's first. "Positions" counts every arrangement of the men, and
"classes" counts once those that a symmetry of the board maps to each other.
Percentages and plots count classes. A folder may hold several games, and the
totals are of them all unless --men or --hands names one.

Examples:
  morris stats
  morris stats --men 5 --json
  morris stats --longest --top 3
  morris stats --tsv > counts.tsv
  morris stats --svg results > results.svg`,
	define: defineStats,
}

// plots are the values of --svg.
var plots = map[string]func(engine.Rules, []census.Sector) string{"results": census.ResultsPlot, "distances": census.DistancesPlot}

func defineStats(flags *pflag.FlagSet) action {
	tsv := flags.Bool("tsv", false, "print a line for each sector, result and distance, with tabs between the fields")
	asJSON := flags.Bool("json", false, "print one JSON object")
	longest := flags.Bool("longest", false, "print only the longest wins")
	var plot string
	choiceFlag(flags, &plot, "svg", "draw a `PLOT` as SVG", "results", "distances")
	top := flags.Int("top", 5, "list the longest wins of `N` sectors with men in hand, and of N without")
	scope := addScopeFlags(flags)
	database := addDatabaseFlags(flags)
	return func(ctx context.Context, _ []string, std streams) error {
		if err := errors.Join(atMostOne(flags, "tsv", "json", "longest", "svg"), inRange("top", *top, 1, 10000)); err != nil {
			return err
		}
		return database.use(ctx, func(d *db.DB) error {
			sectors, start, err := scope.choose(d.Rules())
			if err != nil {
				return err
			}
			all, err := census.Take(d, sectors...)
			if err != nil {
				return err
			}
			subject := "The database"
			if scope.start.given() {
				hands, _ := answer.Hands(start)
				subject = "The game " + hands
			} else if len(sectors) > 0 {
				subject = "This part of the database"
			}
			out := bufio.NewWriter(std.out)
			switch {
			case plot != "":
				fmt.Fprint(out, plots[plot](d.Rules(), all))
			case *tsv:
				printCounts(out, all)
			case *asJSON:
				fields := statsOf(all...)
				fields.Rules = d.Rules().String()
				for _, s := range all {
					fields.Sectors = append(fields.Sectors, statsOf(s))
					fields.Sectors[len(fields.Sectors)-1].Sector = s.String()
				}
				err = json.NewEncoder(out).Encode(fields)
			case *longest:
				printLongest(out, all, *top)
			default:
				printSectorTable(out, subject, d.Rules(), all)
				printLongest(out, all, *top)
				if d.Kind() != db.Exact {
					fmt.Fprintf(out, "\nThis is a pack of the kind %v. It has these counts, with their distances to the end, but not that distance of every position.\n", d.Kind())
				}
			}
			return errors.Join(err, out.Flush())
		})
	}
}

// statsFields are the counts of a sector in JSON, or the sums of several.
type statsFields struct {
	Rules       string             `json:"rules,omitempty"`
	Sector      string             `json:"sector,omitempty"`
	Bytes       int64              `json:"bytes"`
	Positions   int64              `json:"positions"`
	Classes     map[string]int64   `json:"classes"`
	Shares      map[string]float64 `json:"shares"`
	LongestWin  *entryFields       `json:"longest_win,omitempty"`
	LongestLoss *entryFields       `json:"longest_loss,omitempty"`
	Sectors     []statsFields      `json:"sectors,omitempty"`
}

func statsOf(sectors ...census.Sector) statsFields {
	f, classes := statsFields{Classes: map[string]int64{}, Shares: map[string]float64{}}, census.Sum(sectors...)
	for _, r := range census.Results {
		f.Classes[r.String()], f.Shares[r.String()] = classes[r], classes.Share(r)
	}
	longer := func(most *entryFields, e *db.Entry) *entryFields {
		if e == nil || most != nil && *most.Plies >= e.Value.Plies {
			return most
		}
		return &entryFields{Position: e.Position.String(), Value: wire.ValueOf(e.Value)}
	}
	for _, s := range sectors {
		f.Bytes, f.LongestWin, f.LongestLoss = f.Bytes+s.Bytes, longer(f.LongestWin, s.LongestWin), longer(f.LongestLoss, s.LongestLoss)
		f.Positions += s.Total().Positions
	}
	return f
}

func printCounts(out io.Writer, all []census.Sector) {
	fmt.Fprintln(out, "mover\topponent\tmover_hand\topponent_hand\tresult\tplies\tpositions\tclasses")
	for _, stats := range all {
		for _, c := range stats.Counts {
			s := stats.Sector
			fmt.Fprintf(out, "%d\t%d\t%d\t%d\t%v\t%d\t%d\t%d\n", s.Mover, s.Opponent, s.MoverHand, s.OpponentHand, c.Value.Result, c.Value.Plies, c.Positions, c.Classes)
		}
	}
}

func printSectorTable(out io.Writer, subject string, rules engine.Rules, all []census.Sector) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	row := func(name string, classes census.Classes, bytes int64) {
		fmt.Fprint(table, name, "\t")
		for _, result := range census.Results {
			fmt.Fprintf(table, "%s\t%s%%\t", humanize.Comma(classes[result]), classes.Percent(result, 1))
		}
		fmt.Fprint(table, formatBytes(bytes), "\t\n")
	}
	fmt.Fprint(table, "sector\tclasses won\t\tdrawn\t\tlost\t\tsize\t\n")
	for _, stats := range all {
		row(stats.String(), census.Sum(stats), stats.Bytes)
	}
	total, sum := census.Sum(all...), statsOf(all...)
	row("all", total, sum.Bytes)
	table.Flush()
	fmt.Fprintf(out, "\n%s holds %d sectors under the %v rules, in %s: %s positions in %s classes.\n\n",
		subject, len(all), rules, formatBytes(sum.Bytes), humanize.Comma(sum.Positions), humanize.Comma(total.All()))
}

// printLongest lists the longest win and the longest loss of the sectors that have the longest.
func printLongest(out io.Writer, all []census.Sector, top int) {
	for _, placing := range []bool{false, true} {
		var entries []db.Entry
		for _, stats := range all {
			for _, e := range []*db.Entry{stats.LongestWin, stats.LongestLoss} {
				if e != nil && (e.Position.Hand != [2]uint8{}) == placing {
					entries = append(entries, *e)
				}
			}
		}
		if len(entries) == 0 {
			continue
		}
		slices.SortStableFunc(entries, func(a, b db.Entry) int { return b.Value.Plies - a.Value.Plies })
		fmt.Fprintf(out, "The longest wins with %s in hand:\n", map[bool]string{false: "no men", true: "men"}[placing])
		for _, e := range entries[:min(top, len(entries))] {
			fmt.Fprintf(out, "  %v  %-9v  %s\n", e.Position, e.Position.Sector(), answer.Verdict(e.Position, e.Value))
		}
	}
}

package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"morris/cmd/internal/answer"
	"morris/db"
	"morris/db/openings"
	"morris/engine"
)

// printOpenings sums up a tree, and then gives a paragraph to some of its lines.
func printOpenings(out io.Writer, tree *openings.Tree, lines []*openings.Line, minGames int) {
	fmt.Fprintf(out, "From %v, under the %v rules", tree.Root.Position, tree.Rules())
	if minGames > 0 {
		fmt.Fprintf(out, ": the lines of at least %s", countOf(minGames, "game"))
	}
	fmt.Fprint(out, "\n\n")
	printDepths(out, tree)
	for _, l := range lines {
		fmt.Fprintf(out, "\n%s: %s\n", cmp.Or(tree.Name(l.Route), "Start"), answer.Verdict(l.Position, l.Value))
		for _, route := range l.Transpositions {
			fmt.Fprintf(out, "  also reached by %s\n", tree.Name(route))
		}
		if l.Choice != nil {
			fmt.Fprintf(out, "  play %v\n", l.Choice)
		}
		printChoices(out, l)
		for _, try := range l.Traps {
			fmt.Fprintf(out, "  trap %v: %v\n", try.Move, try)
		}
		if l.Played.Games > 0 {
			fmt.Fprintf(out, "  %s\n", tallyText(l.Played))
		}
		for _, slip := range l.Slips {
			fmt.Fprintf(out, "  thrown away in %s\n", slipText(slip))
		}
	}
}

// printDepths counts the lines by their plies and by who wins.
func printDepths(out io.Writer, tree *openings.Tree) {
	var counts []map[db.Result]int64 // of the results for White
	for l := range tree.Lines() {
		if l.Plies == len(counts) {
			counts = append(counts, map[db.Result]int64{})
		}
		result := l.Value.Result
		if l.Position.Turn == engine.Black {
			result = result.Opposite()
		}
		counts[l.Plies][result]++
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, "plies\tlines\tWhite wins\tdrawn\tBlack wins\t\n")
	for plies, n := range counts {
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t\n", plies, humanize.Comma(n[db.Win]+n[db.Draw]+n[db.Loss]+n[db.Unknown]), humanize.Comma(n[db.Win]), humanize.Comma(n[db.Draw]), humanize.Comma(n[db.Loss]))
	}
	table.Flush()
}

// printChoices lists the moves that win and those that lose. The others draw. In a lost position it gives only the best.
func printChoices(out io.Writer, l *openings.Line) {
	if len(l.Moves) > 0 && l.Value.Result == db.Loss {
		fmt.Fprintf(out, "  every move of %v's loses", l.Position.Turn)
		if best := l.Moves[0]; best.Value.Distance != db.NoDistance {
			fmt.Fprintf(out, ", and none holds out longer than %v", best.Move)
		}
		fmt.Fprintln(out)
		return
	}
	for _, result := range []db.Result{db.Win, db.Loss} {
		var words []string
		for _, m := range l.Yielding(result) {
			if m.Value.Distance == db.NoDistance {
				words = append(words, m.Move.String())
			} else {
				words = append(words, fmt.Sprintf("%v in %d", m.Move, m.Value.Plies))
			}
		}
		if len(words) > 0 {
			verb := map[db.Result]string{db.Win: "wins", db.Loss: "loses"}[result]
			fmt.Fprintf(out, "  %v %s with %d of %s: %s\n", l.Position.Turn, verb, len(words), countOf(len(l.Moves), "move"), strings.Join(words, ", "))
		}
	}
}

// tallyText leaves out the counts that are 0.
func tallyText(n openings.Tally) string {
	list := func(counts []int, names ...string) string {
		var words []string
		for i, count := range counts {
			if count > 0 {
				words = append(words, humanize.Comma(int64(count))+" "+names[i])
			}
		}
		return strings.Join(words, ", ")
	}
	results := list([]int{n.WhiteWon, n.Drawn, n.BlackWon, n.Games - n.WhiteWon - n.Drawn - n.BlackWon}, "won by White", "drawn", "won by Black", "with no result")
	return fmt.Sprintf("%s: %s; thrown away: %s", countOf(n.Games, "game"), results, cmp.Or(list(n.Thrown[:], "by White", "by Black"), "none"))
}

func slipText(s openings.Slip) string {
	var where, turned string
	switch {
	case len(s.Onward) == 0:
		where = ", before it came here"
	case len(s.Onward) > 1:
		where = ", " + answer.Plies(len(s.Onward)-1) + " on"
	case s.Onward[0] != s.Move:
		turned = fmt.Sprintf(" (the game's %v is this line's %v)", s.Move, s.Onward[0])
	}
	return fmt.Sprintf("%s, game %d, by %s %v%s%s: %v; best was %v: %v%s", s.Source, s.Game, s.Label, s.Move, s.Mark(), where, s.Value, s.Best, s.Before, turned)
}

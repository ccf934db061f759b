package review

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/internal/system/textio"
)

// A Summary counts one player's moves.
type Summary struct {
	Moves      int `json:"moves"`
	Unknown    int `json:"unknown"` // moves that the database cannot judge
	WinToDraw  int `json:"win_to_draw"`
	WinToLoss  int `json:"win_to_loss"`
	DrawToLoss int `json:"draw_to_loss"`
}

// With returns the summary with one side's moves of a game counted in.
func (s Summary) With(a *play.Analysis, side engine.Color) Summary {
	for _, m := range a.Moves {
		if m.Side != side {
			continue
		}
		s.Moves++
		switch before, after := m.Before.Result, m.Value.Result; {
		case before == db.Unknown || after == db.Unknown:
			s.Unknown++
		case before == db.Win && after == db.Draw:
			s.WinToDraw++
		case before == db.Win && after == db.Loss:
			s.WinToLoss++
		case before == db.Draw && after == db.Loss:
			s.DrawToLoss++
		}
	}
	return s
}

// A Total sums up one player's games.
type Total struct {
	Name  string
	Games int
	Summary
}

// TotalOf sums up one game for a side, under the name in the record, or else "White" or "Black".
func TotalOf(a *play.Analysis, side engine.Color) Total {
	return Total{cmp.Or(a.Game.Tag(side.String()), side.String()), 1, Summary{}.With(a, side)}
}

// The limits that keep the memory of [Players] level.
const (
	maxPlayers    = 10_000
	maxNameLength = 100
)

// Players sums up many games by name. Players after the first ten thousand share the total that has no name.
type Players map[string]Total

// Add counts a game in.
func (p Players) Add(a *play.Analysis) {
	for side := engine.White; side <= engine.Black; side++ {
		name := fmt.Sprintf("%.*s", maxNameLength, TotalOf(a, side).Name)
		if p[name].Games == 0 && len(p) >= maxPlayers {
			name = ""
		}
		p[name] = Total{name, p[name].Games + 1, p[name].With(a, side)}
	}
}

// Totals lists the players, those with the most games first.
func (p Players) Totals() []Total {
	return slices.SortedFunc(maps.Values(p), func(a, b Total) int { return cmp.Or(b.Games-a.Games, cmp.Compare(a.Name, b.Name)) })
}

// Table lays totals out for a terminal.
func Table(totals ...Total) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  player\tgames\tmoves\tmistakes\twin to draw\twin to loss\tdraw to loss\tnot judged")
	for _, t := range totals {
		mistakes := fmt.Sprintf("%d\t%d\t%d\t%d", t.WinToDraw+t.WinToLoss+t.DrawToLoss, t.WinToDraw, t.WinToLoss, t.DrawToLoss)
		if t.Unknown > 0 && t.Unknown == t.Moves {
			mistakes = "unknown\t-\t-\t-"
		} else if t.Unknown > 0 {
			mistakes = "at least " + mistakes
		}
		fmt.Fprintf(table, "  %.40s\t%d\t%d\t%s\t%d\n", cmp.Or(textio.Printable(t.Name), "(all others)"), t.Games, t.Moves, mistakes, t.Unknown)
	}
	table.Flush()
	return text.String()
}

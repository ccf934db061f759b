package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"morris/engine"
)

// A Total sums up one player's games.
type Total struct {
	Name  string
	Games int
	Summary
}

// Total returns a side's summary under the name in the record, or else "White" or "Black".
func (r *Report) Total(side engine.Color) Total {
	name := r.Game.Tag(side.String())
	if name == "" || name == "?" {
		name = side.String()
	}
	return Total{name, 1, r.Summaries[side]}
}

// The limits that keep the memory of [Players] level.
const (
	maxPlayers    = 10_000
	maxNameLength = 100
)

// Players sums up many games by name. Players after the first ten thousand
// share the total that has no name. The zero value is empty.
type Players struct{ byName map[string]*Total }

// Add counts a game in.
func (p *Players) Add(r *Report) {
	if p.byName == nil {
		p.byName = make(map[string]*Total)
	}
	for side := engine.White; side <= engine.Black; side++ {
		game := r.Total(side)
		name := fmt.Sprintf("%.*s", maxNameLength, game.Name)
		if p.byName[name] == nil && len(p.byName) >= maxPlayers {
			name = ""
		}
		if p.byName[name] == nil {
			p.byName[name] = &Total{Name: name}
		}
		p.byName[name].Games++
		p.byName[name].Add(game.Summary)
	}
}

// Totals lists the players, those with the most games first.
func (p *Players) Totals() []Total {
	totals := make([]Total, 0, len(p.byName))
	for _, total := range p.byName {
		totals = append(totals, *total)
	}
	slices.SortFunc(totals, func(a, b Total) int { return cmp.Or(cmp.Compare(b.Games, a.Games), cmp.Compare(a.Name, b.Name)) })
	return totals
}

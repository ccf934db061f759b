package diagram

import (
	"slices"
	"strconv"

	"morris/db"
	"morris/engine"
	"morris/internal/system/svg"
)

// A spot is where a value is written: on the path of a slide, or else on a point, with NoPoint for from.
type spot struct{ from, to engine.Point }

// A badge gives the best value of the moves that share a spot: the
// flights to one point, and the choices of a man to take.
type badge struct {
	spot
	best   db.Move
	varies bool // some of those moves are worse, so the best needs naming
}

func badges(rules engine.Rules, p engine.Position, moves []db.Move) []badge {
	var all []badge
	for _, m := range moves {
		at := spot{m.Move.From, m.Move.To}
		switch {
		case m.Move == engine.Pass(): // which leads nowhere on the board
			continue
		case at.to == engine.NoPoint:
			at.to = slices.Collect(m.Move.Takes.All())[0]
		case rules.FliesIn(p.Sector()):
			at.from = engine.NoPoint
		}
		if i := slices.IndexFunc(all, func(b badge) bool { return b.spot == at }); i < 0 {
			all = append(all, badge{spot: at, best: m})
		} else if m.Value != all[i].best.Value {
			all[i].varies = true
		}
	}
	return all
}

// How each result is shown, by [db.Result]. Only losses have square corners.
var styles = [...]struct {
	sign, colour string
	corners      int
}{db.Unknown: {"?", svg.Draw, 14}, db.Loss: {"−", svg.Loss, 2}, db.Draw: {"=", svg.Draw, 14}, db.Win: {"+", svg.Win, 14}}

func (c canvas) values(rules engine.Rules, p engine.Position, moves []db.Move) {
	all := badges(rules, p, moves)
	for _, b := range all { // first, so that none crosses a badge
		if b.from != engine.NoPoint {
			from, to := placeOf(b.from), placeOf(b.to)
			c.stroke(from.towards(to, manRadius+5, 0), to.towards(from, 10, 0), styles[b.best.Value.Result].colour, 8)
		}
	}
	for _, b := range all {
		c.badge(b, rules.Places(p.Sector()))
	}
}

// badge is told whether each empty point has a badge of its own.
func (c canvas) badge(b badge, placing bool) {
	value, style := b.best.Value, styles[b.best.Value.Result]
	text, length, note := style.sign, 32.0, b.best.Move
	if value.Distance != db.NoDistance {
		digits := strconv.Itoa(value.Plies)
		text, length = text+digits, 24+12*float64(len(digits))
	}
	at := placeOf(b.to)
	if b.from != engine.NoPoint { // near its man, so that two slides to one point do not collide
		from := placeOf(b.from)
		gap := from.gap(at)
		at, note.From, note.To = from.towards(at, min(gap/2+7, spacing), 0), engine.NoPoint, engine.NoPoint
		if placing && gap == spacing && from.y == at.y { // where two badges have no room side by side
			at.y -= 29
		}
	}
	c.Add("rect", "x", at.x-length/2, "y", at.y-14, "width", length, "height", 28, "rx", style.corners, "fill", style.colour, "stroke", paper, "stroke-width", 2)
	c.label(at, text, 20, paper)
	if b.varies {
		length = 10 * float64(len(note.String()))
		c.Add("rect", "x", at.x-length/2, "y", at.y+15, "width", length, "height", 19, "fill", paper)
		c.label(place{at.x, at.y + 24}, note.String(), 16, ink)
	}
}

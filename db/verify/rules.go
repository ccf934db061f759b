package verify

import (
	"iter"
	"slices"
	"strings"

	"morris/db"
	"morris/engine"
)

// fewestMen is the number of men, on the board and in hand, below which a side has lost.
const fewestMen = 3

// A game is the verifier's own statement of a rule set.
type game struct {
	safeMills, noProtection, doubleCapture bool
	lasker                                 bool  // a side may shift a man while it has others in hand
	passes                                 bool  // a side with no move passes
	fliers                                 int   // the most men, on the board and in hand, with which a side flies
	limit                                  int   // 0 for none
	toCapture                              bool  // distances run to the next capture
	blocked, full                          value // for a mover that has no move and cannot pass, and on a full board

	lines      []engine.Set
	neighbours [points]engine.Set
	partners   [points][]engine.Set // for each line through a point, its other two points
}

func newGame(rules engine.Rules) *game {
	g := &game{
		safeMills: rules.SafeMills, noProtection: rules.NoProtection, doubleCapture: rules.DoubleCapture,
		lasker: rules.Lasker, passes: rules.Blocked == engine.Passes, limit: rules.DrawLimit, toCapture: rules.DrawLimit > 0, blocked: lost, full: lost,
	}
	if !rules.NoFlying {
		g.fliers = max(fewestMen, int(rules.FlyAt))
	}
	if rules.Blocked == engine.Draws {
		g.blocked = draw
	}
	if rules.FullBoard == engine.Draws || rules.Board == engine.DiagonalBoard && rules.FullBoard != engine.Loses {
		g.full = draw
	}
	lines := strings.Fields(plainLines)
	if rules.Board == engine.DiagonalBoard {
		lines = append(lines, strings.Fields(diagonalLines)...)
	}
	for _, text := range lines {
		middle, ends := pointNamed(text[3:5]), pointNamed(text[:2])|pointNamed(text[6:])
		g.lines = append(g.lines, middle|ends)
		g.neighbours[number(middle)] |= ends
		for end := range each(ends) {
			g.neighbours[number(end)] |= middle
		}
		for p := range each(middle | ends) {
			g.partners[number(p)] = append(g.partners[number(p)], (middle|ends)&^p)
		}
	}
	return g
}

// reach returns the points to which a man may move, if they are empty, when his side has so many men in all.
func (g *game) reach(from engine.Set, men int) engine.Set {
	if men <= g.fliers {
		return wholeBoard &^ from
	}
	return g.neighbours[number(from)]
}

// earned returns the number of captures that closing so many mills at once earns.
func (g *game) earned(mills int) int {
	if g.doubleCapture {
		return mills
	}
	return min(mills, 1)
}

// takeable returns those of a side's men that may be taken.
func (g *game) takeable(men engine.Set) engine.Set {
	loose := men
	for _, line := range g.lines {
		if men&line == line {
			loose &^= line
		}
	}
	if g.noProtection || loose == 0 && !g.safeMills {
		return men
	}
	return loose
}

// successors yields the position after each legal move in a game that is not settled, and whether the move took a man.
func (g *game) successors(p engine.Position) iter.Seq2[engine.Position, bool] {
	return func(yield func(engine.Position, bool) bool) {
		us, them := p.Turn, 1-p.Turn
		empty := wholeBoard &^ (p.Men[us] | p.Men[them])
		land := func(from, targets engine.Set) bool {
			for to := range each(targets) {
				next := engine.Position{Men: p.Men, Hand: p.Hand, Turn: them}
				next.Men[us] = p.Men[us]&^from | to
				if from == 0 {
					next.Hand[us]--
				}
				mills := 0
				for _, pair := range g.partners[number(to)] {
					if next.Men[us]&pair == pair {
						mills++
					}
				}
				if !g.capture(next, g.earned(mills), false, yield) {
					return false
				}
			}
			return true
		}
		if p.Hand[us] > 0 && (!land(0, empty) || !g.lasker) {
			return
		}
		blocked := p.Hand[us] == 0
		for from := range each(p.Men[us]) {
			targets := g.reach(from, count(p.Men[us])+int(p.Hand[us])) & empty
			if blocked = blocked && targets == 0; !land(from, targets) {
				return
			}
		}
		if blocked && g.passes {
			yield(engine.Position{Men: p.Men, Hand: p.Hand, Turn: them}, false)
		}
	}
}

// capture yields each way to take men, one after the other, from the side that moves next.
func (g *game) capture(next engine.Position, owed int, taken bool, yield func(engine.Position, bool) bool) bool {
	var victims engine.Set
	if owed > 0 {
		victims = g.takeable(next.Men[next.Turn])
	}
	if victims == 0 {
		return yield(next, taken)
	}
	for victim := range each(victims) {
		after := next
		after.Men[next.Turn] &^= victim
		if !g.capture(after, owed-1, true, yield) {
			return false
		}
	}
	return true
}

// A value is a result for the side to move, and its distance in plies.
type value struct {
	result db.Result
	plies  int
}

var (
	draw = value{result: db.Draw}
	lost = value{result: db.Loss} // the game is over
)

func valueOf(v db.Value) value { return value{v.Result, v.Plies} }

// merit orders values: quick wins, slow wins, the draw, slow losses, quick losses.
func (v value) merit() int {
	const never = 1 << 20
	switch v.result {
	case db.Win:
		return never - v.plies
	case db.Loss:
		return v.plies - never
	default:
		return 0
	}
}

// gain returns the value of a move that leaves the opponent with v. A distance beyond the draw limit is a draw.
func (g *game) gain(v value, taken bool) value {
	plies := v.plies + 1
	if g.toCapture && taken {
		plies = 1
	}
	switch {
	case v.result == db.Draw || g.limit > 0 && plies > g.limit:
		return draw
	case v.result == db.Loss:
		return value{db.Win, plies}
	}
	return value{db.Loss, plies}
}

// distance returns what the plies of a value count.
func (g *game) distance() db.Distance {
	if g.toCapture {
		return db.ToCapture
	}
	return db.ToEnd
}

func (g *game) export(v value) db.Value {
	if v == draw {
		return db.Value{Result: db.Draw}
	}
	return db.Value{Result: v.result, Distance: g.distance(), Plies: v.plies}
}

// settled returns the value of a sector's positions, if the numbers of men alone end the game.
func (g *game) settled(s engine.Sector) (v value, over bool) {
	switch {
	case s.Mover+s.MoverHand < fewestMen:
		return lost, true
	case s.Mover+s.Opponent == points:
		return g.full, true
	}
	return value{}, false
}

func sectorOf(p engine.Position) engine.Sector {
	us, them := p.Turn, 1-p.Turn
	return engine.Sector{Mover: count(p.Men[us]), Opponent: count(p.Men[them]), MoverHand: int(p.Hand[us]), OpponentHand: int(p.Hand[them])}
}

// positionIn returns a position of a sector. Black moves if the mover has more men in hand.
func positionIn(s engine.Sector, mover, opponent engine.Set) (p engine.Position) {
	if s.MoverHand > s.OpponentHand {
		p.Turn = engine.Black
	}
	p.Men[p.Turn], p.Hand[p.Turn] = mover, uint8(s.MoverHand)
	p.Men[1-p.Turn], p.Hand[1-p.Turn] = opponent, uint8(s.OpponentHand)
	return p
}

// A way is how a move begins. Its value is the number of men that leave the hand.
type way int

const (
	shifting way = iota // a slide, a flight or a pass
	placing
)

// ways returns those that are open to the mover of a sector.
func (g *game) ways(s engine.Sector) []way {
	switch {
	case s.MoverHand == 0:
		return []way{shifting}
	case g.lasker && s.Mover > 0:
		return []way{shifting, placing}
	}
	return []way{placing}
}

// goesRound reports whether both sides can shift a man, and so come back to a sector.
func (g *game) goesRound(s engine.Sector) bool {
	return slices.Contains(g.ways(s), shifting) && slices.Contains(g.ways(after(s, shifting, 0)), shifting)
}

// after returns the sector to which a move leads that takes so many men.
func after(s engine.Sector, w way, taken int) engine.Sector {
	return engine.Sector{Mover: s.Opponent - taken, Opponent: s.Mover + int(w), MoverHand: s.OpponentHand, OpponentHand: s.MoverHand - int(w)}
}

// mostMills bounds the mills that one move closes. Each needs two men besides the one
// that lands, and a man that slides leaves a gap in the line that he came along.
func (g *game) mostMills(s engine.Sector, w way) int {
	lines := len(g.partners[0]) // no point lies on more lines than a corner
	if w == placing {
		return min(lines, s.Mover/2)
	}
	if s.Mover+s.MoverHand > g.fliers {
		lines--
	}
	return min(lines, (s.Mover-1)/2)
}

// needs returns the sectors, other than settled ones, to which a move from s may lead.
func (g *game) needs(s engine.Sector) (sectors []engine.Sector) {
	for _, w := range g.ways(s) {
		for taken := range min(g.earned(g.mostMills(s, w)), s.Opponent) + 1 {
			if _, over := g.settled(after(s, w, taken)); !over {
				sectors = append(sectors, after(s, w, taken))
			}
		}
	}
	return sectors
}

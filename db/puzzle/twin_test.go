package puzzle

import (
	"slices"
	"testing"

	"morris/db"
	"morris/engine"
)

// A twin confirms puzzles the slow, obvious way, from the rules' own moves. It asks
// the database only for single values, and only those that lie too deep for a search.
type twin struct {
	*testing.T
	d     *db.DB
	rules engine.Rules
	// nodes bounds the search with no pruning that confirms a depth.
	nodes int
}

func (w twin) confirmSet(set []Puzzle) {
	w.Helper()
	owners := map[engine.Position]int{}
	for i, p := range set {
		w.confirm(p)
		for _, image := range images(p.Position) {
			if other, taken := owners[image]; taken && other != i {
				w.Errorf("%v is symmetric to %v", p.Position, set[other].Position)
			}
			owners[image] = i
		}
		if i > 0 && p.Grade() < set[i-1].Grade() {
			w.Errorf("%v comes after %v", p.Grade(), set[i-1].Grade())
		}
	}
	for _, p := range set {
		for _, m := range w.rules.Moves(p.Position) {
			after := w.rules.Apply(p.Position, m)
			after.Counter = 0
			if other, taken := owners[after]; taken && set[other].Position != p.Position {
				w.Errorf("%v leads from %v to an image of %v", m, p.Position, set[other].Position)
			}
		}
	}
}

func images(p engine.Position) (all []engine.Position) {
	for y := range engine.Symmetry(engine.Symmetries) {
		white, black := y.Apply(p.Men[0]), y.Apply(p.Men[1])
		all = append(all,
			engine.Position{Men: [2]engine.Set{white, black}, Hand: p.Hand, Turn: p.Turn},
			engine.Position{Men: [2]engine.Set{black, white}, Hand: [2]uint8{p.Hand[1], p.Hand[0]}, Turn: p.Turn.Other()})
	}
	return all
}

func (w twin) confirm(p Puzzle) {
	w.Helper()
	var solutions []engine.Move
	for _, m := range w.rules.Moves(p.Position) {
		if v := w.valueOf(p.Position, m); v == p.Value || !p.Quickest && v.Result >= p.Value.Result {
			solutions = append(solutions, m)
		}
	}
	if p.Value != w.probe(p.Position) || p.Value.Result < db.Draw || !slices.Equal(solutions, p.Line[:1]) {
		w.Errorf("%v is a %v by %v, but the solutions are %v", p.Position, p.Value, p.Line[0], solutions)
	}
	positions := []engine.Position{p.Position}
	for i, m := range p.Line {
		at := positions[i]
		next, err := w.rules.Play(at, m)
		if err != nil || next.Owed > 0 || w.valueOf(at, m) != w.probe(at) {
			w.Fatalf("in %v, %v of the line %v is no perfect move: %v", at, m, p.Line, err)
		}
		positions = append(positions, next)
	}
	if end := positions[len(p.Line)]; p.Value.Distance == db.ToEnd && p.Value.Plies <= 15 && !w.rules.Status(end).Lost() {
		w.Errorf("the line %v from %v stops short", p.Line, p.Position)
	}
	if want := w.themes(p.Line, positions); !slices.Equal(p.Themes, want) {
		w.Errorf("%v with %v has the themes %v, want %v", p.Position, p.Line, p.Themes, want)
	}
	w.confirmDepth(p)
}

func (w twin) probe(p engine.Position) db.Value {
	v, err := w.d.Probe(p)
	if err != nil || v.Result == db.Unknown {
		w.Fatalf("%v: %v, %v", p, v, err)
	}
	return v
}

func (w twin) valueOf(p engine.Position, m engine.Move) db.Value {
	v := w.probe(w.rules.Apply(p, m)).Earlier(m.Takes != 0)
	if w.d.Kind() == db.Play && p.Hand != [2]uint8{} { // the last placement leads to a distance, but has none
		return db.Value{Result: v.Result}
	}
	return v
}

// themes is given a line, and the positions before and after each of its moves.
func (w twin) themes(line []engine.Move, positions []engine.Position) (themes []Theme) {
	start, after := positions[0], positions[1]
	var hasShuttle, usesShuttle, canAvoid bool
	onlyDraw := w.valueOf(start, line[0]).Result == db.Draw
	for _, m := range w.rules.Moves(start) {
		hasShuttle = hasShuttle || w.shuttles(start, m)
		canAvoid = canAvoid || !w.canTake(w.rules.Apply(start, m))
		onlyDraw = onlyDraw && (m == line[0] || w.valueOf(start, m).Result == db.Loss)
	}
	for i := 2; i < len(line); i += 2 {
		usesShuttle = usesShuttle || w.shuttles(positions[i], line[i])
	}
	if usesShuttle && !hasShuttle {
		themes = append(themes, DoubleMill)
	}
	if slices.ContainsFunc(positions, func(p engine.Position) bool {
		canMove := slices.ContainsFunc(w.rules.Moves(p), func(m engine.Move) bool { return m.To != engine.NoPoint })
		return p.Turn != start.Turn && p.Total(p.Turn) >= 3 && !canMove && w.rules.Status(p) != engine.LimitReached && w.rules.Status(p) != engine.BoardFull
	}) {
		themes = append(themes, Blockade)
	}
	if after.Total(after.Turn) == start.Total(after.Turn) && w.canTake(after) && canAvoid {
		themes = append(themes, Sacrifice)
	}
	if passed := after; after.Hand == [2]uint8{} && len(w.rules.Moves(after)) > 0 {
		passed.Turn = start.Turn
		if w.probe(passed).Result < w.probe(start).Result {
			themes = append(themes, Zugzwang)
		}
	}
	if onlyDraw {
		themes = append(themes, OnlyDraw)
	}
	return themes
}

func (w twin) shuttles(p engine.Position, m engine.Move) bool {
	inMill := func(men engine.Set, point engine.Point) bool {
		return slices.ContainsFunc(w.rules.Board.Lines(), func(line [3]engine.Point) bool {
			return slices.Contains(line[:], point) && men.Has(line[0]) && men.Has(line[1]) && men.Has(line[2])
		})
	}
	return inMill(p.Men[p.Turn], m.From) && inMill(w.rules.Apply(p, m).Men[p.Turn], m.To)
}

func (w twin) canTake(p engine.Position) bool {
	victim := p.Turn.Other()
	return slices.ContainsFunc(w.rules.Moves(p), func(m engine.Move) bool { return w.rules.Apply(p, m).Total(victim) < p.Total(victim) })
}

// confirmDepth tries one depth after another, while it can afford to. Where
// it sees the game won, the rules alone have shown that the solution wins.
func (w twin) confirmDepth(p Puzzle) {
	w.Helper()
	moves := w.rules.Moves(p.Position)
	for depth, nodes := 1, 0; depth <= maxDepth && nodes < w.nodes; depth++ {
		score := func(m engine.Move) int { return -w.minimax(w.rules.Apply(p.Position, m), depth-1, &nodes) }
		own := score(p.Line[0])
		found := !slices.ContainsFunc(moves, func(m engine.Move) bool { return m != p.Line[0] && score(m) >= own })
		if found != (depth == p.Depth) || own >= won && p.Value.Result != db.Win || own <= -won {
			w.Errorf("%v has the depth %d, but at %d plies %v scores %d, and is found: %v", p.Position, p.Depth, depth, p.Line[0], own, found)
		}
		if found {
			return
		}
	}
}

const won = 100

func (w twin) minimax(p engine.Position, depth int, nodes *int) int {
	*nodes++
	switch status := w.rules.Status(p); {
	case status.Lost():
		return -won - depth
	case status != engine.InPlay:
		return 0
	case depth == 0:
		return p.Total(p.Turn) - p.Total(p.Turn.Other())
	}
	best := -2 * won
	for _, m := range w.rules.Moves(p) {
		best = max(best, -w.minimax(w.rules.Apply(p, m), depth-1, nodes))
	}
	return best
}

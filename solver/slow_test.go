package solver_test

import (
	"morris/db"
	"morris/engine"
)

// slowSolver is the solver's obvious twin. It knows only the engine's moves, and has the draw counter in its state.
type slowSolver struct {
	rules  engine.Rules
	values map[engine.Position]db.Value
}

// images holds each ring's image under each symmetry, since the tests spend most of their time turning boards.
var images = func() (table [engine.Symmetries][3][256]engine.Set) {
	for y := range table {
		for ring := range 3 {
			for points := range 256 {
				table[y][ring][points] = engine.Symmetry(y).Apply(engine.Set(points) << (8 * ring))
			}
		}
	}
	return table
}()

// canonical picks one of the positions that differ only by symmetry and colour.
func canonical(p engine.Position) engine.Position {
	a, b := p.Men[p.Turn], p.Men[p.Turn.Other()]
	least := ^uint64(0)
	for y := range images {
		t := &images[y]
		least = min(least, uint64(t[0][uint8(a)]|t[1][uint8(a>>8)]|t[2][uint8(a>>16)])<<32|uint64(t[0][uint8(b)]|t[1][uint8(b>>8)]|t[2][uint8(b>>16)]))
	}
	image := p.Sector().Position(engine.Set(least>>32), engine.Set(least))
	image.Counter = p.Counter
	return image
}

func (s *slowSolver) value(p engine.Position) db.Value {
	p = canonical(p)
	v, known := s.values[p]
	if !known && s.rules.DrawLimit > 0 {
		v = s.search(p)
		s.values[p] = v
	}
	return v
}

// search is plain minimax, which ends because every move advances the counter or takes a man.
func (s *slowSolver) search(p engine.Position) db.Value {
	best := db.Value{Result: db.Loss, Distance: db.ToCapture}
	if status := s.rules.Status(p); status != engine.InPlay && !status.Lost() {
		return db.Value{Result: db.Draw}
	}
	for _, m := range s.rules.Moves(p) {
		v := s.value(s.rules.Apply(p, m))
		if v.Result = v.Result.Opposite(); v.Result != db.Draw {
			if v.Plies++; m.Takes != 0 {
				v.Plies = 1
			}
		}
		if v.Compare(best) > 0 {
			best = v
		}
	}
	return best
}

// settle is for games with no limit. It lists all that play can reach from the
// roots, and then finds the losses in 0, the wins in 1, the losses in 2, and so on.
func (s *slowSolver) settle(roots []engine.Position) {
	var (
		positions []engine.Position
		children  [][]int32
		numbers   = map[engine.Position]int32{}
	)
	number := func(p engine.Position) int32 {
		p = canonical(p)
		n, known := numbers[p]
		if !known {
			n = int32(len(positions))
			numbers[p], positions = n, append(positions, p)
		}
		return n
	}
	for _, p := range roots {
		number(p)
	}
	for len(children) < len(positions) {
		var next []int32
		p := positions[len(children)]
		for _, m := range s.rules.Moves(p) {
			next = append(next, number(s.rules.Apply(p, m)))
		}
		children = append(children, next)
	}
	results := make([]db.Result, len(positions))
	for plies, found := 0, true; found; plies++ {
		found = false
		for i, next := range children {
			if results[i] != db.Unknown || len(next) == 0 && !s.rules.Status(positions[i]).Lost() {
				continue
			}
			var counts [4]int
			for _, child := range next {
				counts[results[child]]++
			}
			if plies%2 == 1 && counts[db.Loss] > 0 {
				results[i] = db.Win
			} else if plies%2 == 0 && counts[db.Win] == len(next) {
				results[i] = db.Loss
			} else {
				continue
			}
			s.values[positions[i]], found = db.Value{Result: results[i], Distance: db.ToEnd, Plies: plies}, true
		}
	}
	for i, result := range results {
		if result == db.Unknown {
			s.values[positions[i]] = db.Value{Result: db.Draw}
		}
	}
}

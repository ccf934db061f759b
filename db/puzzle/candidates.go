package puzzle

import (
	"slices"

	"morris/db"
	"morris/engine"
)

const (
	// fewestMoves keeps out the positions in which a guess would do.
	fewestMoves = 3
	// A line has linePlies, or the whole of a win that takes at most wholePlies.
	linePlies, wholePlies = 9, 15
)

// candidates plays a game and returns its puzzles, which lack their depth. With plies they are wins in so many.
func (s *source) candidates(plies int) (puzzles []Puzzle) {
	if plies > 0 {
		p, moves := s.winIn(plies)
		if len(moves) < fewestMoves || !isSharp(moves) || moves[1].Value == moves[0].Value {
			return nil
		}
		return []Puzzle{s.complete(Puzzle{Entry: db.Entry{Position: p, Value: moves[0].Value}, Quickest: true})}
	}
	positions := s.game()
	for i, v := range s.probe(positions...) {
		if e := (db.Entry{Position: positions[i], Value: v}); s.hasOnlyMove(e) {
			puzzles = append(puzzles, s.complete(Puzzle{Entry: e}))
		}
	}
	return puzzles
}

// hasOnlyMove reports whether just one move keeps a win or a draw. Most positions have
// many that do, so stopping at the second is much quicker than [db.DB.Moves].
func (s *source) hasOnlyMove(e db.Entry) bool {
	keeps := func(m engine.Move) bool {
		after := s.probe(s.rules.Apply(e.Position, m))
		return s.ok() && after[0].Result.Opposite() == e.Value.Result
	}
	moves := s.rules.Moves(e.Position)
	return e.Value.Result >= db.Draw && len(moves) >= fewestMoves && !slices.ContainsFunc(moves[slices.IndexFunc(moves, keeps)+1:], keeps)
}

// complete gives a puzzle its rules, its line and its themes.
func (s *source) complete(p Puzzle) Puzzle {
	length := linePlies
	if p.Value.Distance == db.NoDistance {
		length = 1
	} else if p.Value.Plies <= wholePlies {
		length = max(length, p.Value.Plies)
	}
	p.Rules = s.rules
	if p.Line, _ = s.playOn(p.Position, length); s.ok() {
		p.Themes, s.err = themesOf(s.db, p)
	}
	return p
}

// playOn makes up to so many perfect moves, and returns them and the position that they lead to.
func (s *source) playOn(p engine.Position, plies int) (line []engine.Move, end engine.Position) {
	for ; plies > 0; plies-- {
		if moves := s.moves(p); len(moves) > 0 {
			line, p = append(line, moves[0].Move), s.rules.Apply(p, moves[0].Move)
		}
	}
	return line, p
}

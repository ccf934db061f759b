package uci

import (
	"fmt"
	"math"
	"slices"

	"morris/db"
	"morris/engine"
)

// Scores in centipawns.
const (
	winScore      = 10_000
	doubtfulScore = 100 // of a win that the caller's rules may turn into a draw
)

// A score is a move's value under the rules in force, for the mover.
type score struct {
	centipawns int
	mate       int    // the winner's moves, as in chess; 0 if no mate is sure
	doubt      string // why the database's mate is not announced
}

func (s score) String() string {
	if s.mate != 0 {
		return fmt.Sprint("mate ", s.mate)
	}
	return fmt.Sprint("cp ", s.centipawns)
}

// score values a move. A distance to the end knows neither the caller's limit nor the history, so it is put on trial.
func (s *session) score(m db.Move) (score, error) {
	v, p, idle := m.Value, s.game.Position(), s.game.IdlePlies()
	sign := int(v.Result) - int(db.Draw)
	if v.Distance == db.ToCapture && s.DB.Kind() == db.Compact {
		return score{centipawns: sign * (winScore - v.Plies), doubt: fmt.Sprintf("%v: a compact pack does not know the distance to mate", v)}, nil
	} else if v.Distance != db.ToEnd {
		return score{centipawns: sign * (winScore - v.Plies)}, nil
	}
	// With three men a side, only the end of the game could start the count again.
	if limit := s.settings.limitAt(p); limit > 0 && idle+v.Plies > limit && p.Sector() == (engine.Sector{Mover: engine.MinMen, Opponent: engine.MinMen}) {
		return score{doubt: fmt.Sprintf("the %v comes too late, as NMoveRule draws the game after %d more plies", v, limit-idle)}, nil
	}
	t := s.newTrial()
	if t.holds(moment{p, idle}, m) {
		return score{centipawns: sign * (winScore - v.Plies), mate: sign * ((v.Plies + 1) / 2)}, t.err
	}
	return score{centipawns: sign * doubtfulScore, doubt: fmt.Sprintf("the %v is not sure, as NMoveRule or a repetition may draw the game first", v)}, t.err
}

// A moment is a position with the plies since the last placement or capture.
type moment struct {
	engine.Position
	idle int
}

// A trial asks whether the quickest win comes before the caller calls a draw, against every defence.
type trial struct {
	*session
	nearest int // the least distance of a position that would draw if it came again
	probes  int // that are left; a win that takes more to confirm is not sure
	found   map[moment]bool
	err     error
}

func (s *session) newTrial() *trial {
	t := &trial{session: s, nearest: math.MaxInt, probes: 50_000, found: map[moment]bool{}}
	if s.DB.Packed() {
		t.probes = 1000
	}
	for ply := max(0, s.game.Plies()-s.game.IdlePlies()); ply <= s.game.Plies() && t.err == nil; ply++ {
		if p := s.game.PositionAt(ply); t.repeats(p) {
			var v db.Value
			if v, t.err = s.DB.Probe(p); v.Result != db.Draw {
				t.nearest = min(t.nearest, v.Plies)
			}
		}
	}
	return t
}

func (t *trial) repeats(p engine.Position) bool {
	return t.settings.repetition && t.game.Occurrences(p) > 1
}

// holds reports whether a move keeps its value. The best moves meet no position twice, so the way to a moment does not matter.
func (t *trial) holds(from moment, m db.Move) bool {
	at := moment{t.DB.Rules().Apply(from.Position, m.Move), from.idle + 1}
	if at.Counter = 0; m.Move.Takes != 0 || at.Hand != from.Hand {
		at.idle = 0
	}
	left, limit, shortest := m.Value.Plies-1, t.settings.limitAt(at.Position), t.settings.shortestLimit()
	switch holds, known := t.found[at]; {
	case left == 0 || left < t.nearest && (shortest == 0 || at.idle+left <= shortest):
		return true
	case known:
		return holds
	case limit > 0 && at.idle >= limit || t.repeats(at.Position) || t.probes < 0 || t.err != nil:
		return false
	}
	var moves []db.Move
	moves, t.err = t.DB.Moves(at.Position)
	if t.probes -= len(moves); m.Value.Result == db.Win {
		t.found[at] = !slices.ContainsFunc(moves, func(reply db.Move) bool { return !t.holds(at, reply) })
	} else {
		t.found[at] = slices.ContainsFunc(moves, func(next db.Move) bool { return next.Value == moves[0].Value && t.holds(at, next) })
	}
	return t.found[at]
}

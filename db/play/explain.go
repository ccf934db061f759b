package play

import (
	"context"
	"fmt"
	"io/fs"
	"slices"

	"morris/db"
	"morris/engine"
)

// An Explanation says why a move was a mistake: by which move the game is or was to be won, and what that leads to first.
type Explanation struct {
	// Missed says that the mistake let a win slip into a draw, and that Line starts in its place.
	// Otherwise the mistake loses, and Line starts after it.
	Missed bool
	// Side plays the first move of Line, and keeps the win with each of its moves there.
	Side engine.Color
	Line []engine.Move
	// Gain is what the last move of Line makes. If it is empty none was found, and Line has one move.
	Gain Gain
	// Side makes the gain in so many Moves, the first counted, against this Defence.
	Moves   int
	Defence Defence
}

// A Defence says how much an [Explanation] has shown.
type Defence string

// The defences.
const (
	EveryDefence   Defence = "every"   // the gain is forced
	LongestDefence Defence = "longest" // it comes in one line of perfect play
	LikelyDefence  Defence = "likely"  // it comes in one line, which need not be perfect, as the pack lacks the distances to the end
)

// String gives the explanation as a sentence about the mistake.
func (e Explanation) String() string {
	verb, loser := "allows", e.Side.Other().String()
	if e.Missed {
		verb = "misses"
	}
	if e.Gain == "" {
		return fmt.Sprintf("It %s the winning move %v.", verb, e.Line[0])
	}
	what := map[Gain]string{
		TooFewMen:      "leaves " + loser + " with too few men",
		Blockade:       "leaves " + loser + " without a move",
		DoubleMill:     "works a double mill",
		Man:            "wins a man",
		Mill:           "closes a mill",
		MillOrBlockade: "closes a mill or leaves " + loser + " without a move",
	}[e.Gain]
	when := "at once"
	if e.Moves > 1 {
		when = fmt.Sprintf(map[Defence]string{
			EveryDefence:   "within %d moves against every defence",
			LongestDefence: "in %d moves against the longest defence",
			LikelyDefence:  "in %d moves against a likely defence",
		}[e.Defence], e.Moves)
	}
	return fmt.Sprintf("It %s the winning move %v, with which %v %s %s.", verb, e.Line[0], e.Side, what, when)
}

// Explain says why the move of a ply, counted from 0, was a mistake. It returns nil if [Analyze] finds none there, or if the move still lacks its capture.
func Explain(ctx context.Context, d *db.DB, g *engine.Game, ply int) (*Explanation, error) {
	r, err := newReferee(ctx, d, g, max(ply, 0), refereeProbes)
	if err != nil {
		return nil, err
	}
	if ply < 0 || ply >= g.Plies() {
		return nil, fmt.Errorf("%w: a game of %d plies has no ply %d", fs.ErrInvalid, g.Plies(), ply)
	}

	if e := r.explainMistake(g.Move(ply)); r.err == nil {
		return e, nil
	}
	return nil, r.err
}

// ExplainMistakes fills in [Analysis.Explanations]. That takes a search for each, so [Analyze] leaves it out.
func (a *Analysis) ExplainMistakes(ctx context.Context, d *db.DB) (err error) {
	a.Explanations = make(map[int]*Explanation)
	for ply := 0; err == nil && ply < len(a.Moves); ply++ {
		if a.Moves[ply].Mistake {
			a.Explanations[ply], err = Explain(ctx, d, &a.Game.Game, ply)
		}
	}
	return err
}

// explainMistake is given the next move of the game, and leaves the game anywhere.
func (r referee) explainMistake(mistake engine.Move) *Explanation {
	before, moves := r.game.Position(), r.choices()
	i := slices.IndexFunc(moves, func(m db.Move) bool { return m.Move == mistake })
	if i < 0 || moves[i].Value.Result == db.Unknown || moves[i].Value.Result >= moves[0].Value.Result {
		return nil
	}
	e := &Explanation{Missed: moves[i].Value.Result == db.Draw}
	if e.Missed {
		moves = moves[:1] // the one that the analysis names
	} else {
		_ = r.game.Play(mistake) // the rules have listed it
		moves = r.choices()
	}
	if len(moves) == 0 || moves[0].Value.Result != db.Win { // after an error, or where a repetition has only now come into sight
		return nil
	}
	e.Side = r.game.Position().Turn
	a, best := attack{game: r.game, side: e.Side}, moves[0]
	a.lead = a.leadIn(before)
	if !r.force(e, a, slices.DeleteFunc(moves, func(m db.Move) bool { return m.Value != best.Value })) {
		r.playOut(e, a, best)
	}
	return e
}

// force looks for the gain that one of some first moves forces soonest, and reports whether it found any.
func (r referee) force(e *Explanation, a attack, firsts []db.Move) bool {
	p, anyGain := r.game.Position(), a.newProof(MillOrBlockade)
	for moves := 1; moves <= proofMoves && !r.stopped(); moves++ {
		forcing := slices.DeleteFunc(slices.Clone(firsts), func(m db.Move) bool { return !anyGain.forces(p, m.Move, moves) })
		for _, gain := range gains {
			f := a.newProof(gain)
			for _, m := range forcing {
				if !f.forces(p, m.Move, moves) {
					continue
				}
				if line := f.line(m.Move, moves, r.keepsWin); line != nil {
					e.Line, e.Gain, e.Moves, e.Defence = line, gain, moves, EveryDefence
					return true
				}
			}
		}
	}
	return false
}

// playOut follows a winning move to the first gain.
func (r referee) playOut(e *Explanation, a attack, first db.Move) {
	const mostPlies = 200 // without distances a line may never get anywhere
	e.Line, e.Moves, e.Defence = []engine.Move{first.Move}, 1, LongestDefence
	if first.Value.Distance == db.NoDistance || r.db.Kind() == db.Compact {
		e.Defence = LikelyDefence
	}
	var line []engine.Move
	for m, ok := first.Move, true; ok && len(line) < mostPlies; m, ok = r.next(a.side) {
		p := r.game.Position()
		line = append(line, m)
		if i := slices.IndexFunc(gains, func(g Gain) bool { return p.Turn == a.side && a.makes(g, p, m) }); i >= 0 {
			e.Line, e.Gain, e.Moves = line, gains[i], (len(line)+1)/2
			return
		}
		_ = r.game.Play(m) // the rules have listed it
	}
}

// next returns the next move of a game that one side is winning, if it still is.
func (r referee) next(winner engine.Color) (m engine.Move, ok bool) {
	p, rules := r.game.Position(), r.game.Rules()
	if r.game.Outcome().Over {
		return m, false
	}
	if kind := r.db.Kind(); kind == db.Exact || kind != db.Results && p.Hand == [2]uint8{} {
		if moves := r.choices(); len(moves) > 0 {
			return moves[0].Move, moves[0].Value.Result != db.Draw
		}
	}
	for _, reply := range newModel(rules).replies(r.ctx, p, tryLeaves) {
		if p.Turn != winner || r.game.Occurrences(rules.Apply(p, reply.move)) == 0 && r.keepsWin(p, reply.move) {
			return reply.move, true
		}
	}
	return m, false
}

package play

import (
	"cmp"
	"context"
	"slices"

	"morris/db"
	"morris/engine"
)

// A referee finds the draws that the database cannot know of. A database values a
// position as if the game began there. In a real game the way to a win may lead
// through a position that has occurred twice already, or past the limit on moves
// without progress. So the referee plays ahead in the game itself, and takes back.
type referee struct {
	*lookahead
	game *engine.Game
	most int // the probes after which it looks no further ahead

	root  int               // the plies of the game when the search began
	twice []engine.Position // those that had then occurred more than once
}

// The bounds of that search.
const (
	refereeMoves  = 4       // of each side
	refereeProbes = 200_000 // for a player, who must move soon; hardly any position takes half as many
	furtherProbes = 10_000  // for a look twice as far, where the first was cheap
	pliesPerProbe = 32      // a look through so much history counts as a probe
)

// newReferee returns one with a game of its own, which is the first plies of g.
func newReferee(ctx context.Context, d *db.DB, g *engine.Game, plies, most int) (r referee, err error) {
	if err = (Player{DB: d}).check(g); err == nil {
		r = referee{lookahead: &lookahead{ctx: ctx, db: d}, most: most}
		r.game, err = g.Rules().Replay(g.PositionAt(0), g.Moves()[:min(plies, g.Plies())]...)
	}
	return r, err
}

// choices returns the moves of the game's position, the best first, with the history heeded.
func (r referee) choices() []db.Move {
	r.probes = 0 // the bound is for one move
	moves := r.moves(r.game.Position())
	r.revalue(moves, r.drawIsNear())
	return moves
}

// revalue marks the moves that the history turns into draws, and sorts them again.
// Unless it is to look ahead, it sees only the moves that draw at once.
func (r referee) revalue(moves []db.Move, ahead bool) {
	g := r.game
	if ahead {
		r.root, r.twice = g.Plies(), r.repeatedSince(0)
	}
	lost, before := len(moves) > 0 && moves[0].Value.Result == db.Loss, r.probes
	mark := func(depth int) {
		for i, m := range moves {
			var drawn bool
			switch {
			case m.Move.Takes != 0 || m.Value.Result == db.Draw: // a capture leaves all history behind
			case ahead && m.Value.Result == db.Win:
				drawn = r.draws(m.Move, depth)
			case ahead && lost:
				drawn = r.saves(m.Move, depth)
			default:
				drawn = r.draws(m.Move, 0)
			}
			if drawn {
				moves[i].Value = db.Value{Result: db.Draw}
			}
		}
	}
	if mark(refereeMoves); ahead && r.probes-before < furtherProbes/4 {
		r.most = min(r.most, r.probes+furtherProbes)
		mark(2 * refereeMoves)
	}
	visits := func(m db.Move) int { return g.Occurrences(g.Rules().Apply(g.Position(), m.Move)) }
	slices.SortStableFunc(moves, func(a, b db.Move) int {
		if a.Value.Result == db.Loss && b.Value.Result == db.Loss {
			return 0 // the database's order resists longest
		}
		return cmp.Or(b.Value.Compare(a.Value), cmp.Compare(visits(a), visits(b)))
	})
}

// drawIsNear reports whether a win might run into a draw within refereeMoves.
// Perfect play visits no position twice, so only one that has occurred twice can.
func (r referee) drawIsNear() bool {
	g := r.game
	return len(r.repeatedSince(0)) > 0 || g.NoProgressLimit > 0 && g.IdlePlies()+2*refereeMoves+1 >= g.NoProgressLimit
}

// repeatedSince lists the positions from some ply on that have occurred twice, and may come again.
func (r referee) repeatedSince(first int) (twice []engine.Position) {
	g, listed := r.game, map[engine.Position]bool{}
	first = max(first, g.Plies()-g.IdlePlies())
	r.probes += (g.Plies() - first) / pliesPerProbe
	for ply := g.Plies(); ply >= first; ply-- {
		if p := g.PositionAt(ply); g.Occurrences(p) > 1 && !listed[p] {
			twice, listed[p] = append(twice, p), true
		}
	}
	return twice
}

// drawInReach reports whether the winning side, which is to move, might run into a draw
// within so many moves. Its best moves visit no position twice, so short of the limit that
// takes one that has occurred twice. And each move puts at most one man where he stood then.
func (r referee) drawInReach(moves int) bool {
	g, now := r.game, r.game.Position()
	if g.NoProgressLimit > 0 && g.IdlePlies()+2*moves >= g.NoProgressLimit {
		return true
	}
	r.probes += len(r.twice) / pliesPerProbe
	inReach := func(then engine.Position) bool {
		away := func(side engine.Color) int { return (now.Men[side] &^ then.Men[side]).Len() }
		return away(now.Turn) <= moves && away(now.Turn.Other()) < moves && r.onTheWay(now, then)
	}
	return slices.ContainsFunc(r.twice, inReach) || slices.ContainsFunc(r.repeatedSince(r.root+1), inReach)
}

// onTheWay reports whether the best moves from a won position might meet another: it must be nearer to the same win.
func (r referee) onTheWay(won, other engine.Position) bool {
	from, to := r.probe(won), r.probe(other)
	if other.Turn != won.Turn {
		to.Result = to.Result.Opposite()
	}
	return from.Result != db.Win || to.Result == db.Win && (from.Distance == db.NoDistance || to.Plies < from.Plies)
}

// draws reports whether a move ends the game in a draw, or lets the opponent
// force one within so many moves against every move that would win.
func (r referee) draws(m engine.Move, depth int) bool {
	_ = r.game.Play(m) // the rules have listed it
	defer r.game.Undo()
	if outcome := r.game.Outcome(); outcome.Over || depth == 0 || r.game.IdlePlies() == 0 || r.probes > r.most {
		return outcome.Drawn
	}
	return slices.ContainsFunc(r.game.Rules().Moves(r.game.Position()), func(reply engine.Move) bool { return r.saves(reply, depth) })
}

// saves reports whether the losing side's reply forces a draw.
func (r referee) saves(reply engine.Move, depth int) bool {
	_ = r.game.Play(reply)
	defer r.game.Undo()
	if outcome := r.game.Outcome(); outcome.Over || r.game.IdlePlies() == 0 {
		return outcome.Drawn
	}
	return r.drawInReach(depth) && !slices.ContainsFunc(r.moves(r.game.Position()), func(m db.Move) bool {
		return m.Value.Result == db.Win && !r.draws(m.Move, depth-1)
	})
}

package play

import (
	"cmp"
	"context"
	"slices"

	"morris/db"
	"morris/engine"
)

// To a database all drawing moves are alike, but to an opponent they are not: after one of them
// the obvious reply holds the draw, and after another it loses. So each is rated by the chance that
// the model of an opponent goes wrong, now or later. The lines of play form a tree, which grows in rounds:
// each follows the likeliest safe replies by a move of each side, and only the best moves stay in for the next.

// packReads bounds a ranking in a pack, so that it fetches about as much as the values of one position's moves may.
const packReads = 200

// whim is the share of its value that a move may lose by chance, for each man in the mover's hand. So moves that are nearly alike take
// turns, and an opponent who has found one draw cannot repeat it for ever. Later, when few chances are left, that would cost too many wins.
const whim = 0.004

// An effort bounds a ranking. It has counts and no time, so that a ranking is the same every time.
type effort struct {
	firstLeaves, laterLeaves int   // of the search behind the replies to a move that is ranked, and to a later one
	rounds                   []int // the moves that stay in for each
	replies                  int   // that a round follows for each move
	moves                    int   // that it tries after each of those
	reads                    int   // that the probes of the replies may take, by [ranking.cost], or 0 for any number
}

var (
	glance   = effort{}
	inFolder = effort{firstLeaves: 5000, laterLeaves: 500, rounds: []int{12, 8, 6, 4, 3, 2}, replies: 5, moves: 12}
)

// Rank is [db.DB.Moves] with the drawing moves in order of the chance that an opponent who sees some
// plies ahead goes wrong, in its reply or in the moves that follow. Other moves keep their order.
// It does a fixed amount of work, which may take some tenths of a second. In a pack it probes no further
// than the best-looking replies, so the order may differ from a folder's.
func Rank(ctx context.Context, d *db.DB, p engine.Position) ([]db.Move, error) {
	if d == nil {
		return nil, errMissing
	}
	l := &lookahead{ctx: ctx, db: d}
	moves, e := l.moves(p), effortIn(d, p)
	if len(moves) > 0 && moves[0].Value.Result != db.Draw {
		e = glance // nobody needs the best of the moves that are second best
	}
	l.rank(p, drawsOf(moves), e, nil)
	return moves, l.err
}

// effortIn leaves out the first and widest rounds as the men get fewer, since few men have many moves and set few traps.
func effortIn(d *db.DB, p engine.Position) effort {
	const few, many = 8, 17 // men of both sides, that get no round and all rounds
	e, men := inFolder, min(p.Total(engine.White)+p.Total(engine.Black), many)
	if e.rounds = e.rounds[len(e.rounds)*(many-max(men, few))/(many-few):]; men <= few {
		e.firstLeaves = tryLeaves
	}
	if d.Packed() { // whose probes are slow, and may each wait for a server
		return effort{firstLeaves: e.firstLeaves, reads: packReads}
	}
	return e
}

// drawsOf returns the part of a sorted list that draws.
func drawsOf(moves []db.Move) []db.Move {
	for len(moves) > 0 && moves[0].Value.Result != db.Draw {
		moves = moves[1:]
	}
	for len(moves) > 0 && moves[len(moves)-1].Value.Result != db.Draw {
		moves = moves[:len(moves)-1]
	}
	return moves
}

// A ranking is the work on one position.
type ranking struct {
	*lookahead
	effort
	model   model
	game    *engine.Game                // that has led to the position, if there is one
	answers map[engine.Position][]reply // to each trap, kept since many lines lead to the same position
	hints   map[engine.Sector]float64
}

// rank sorts drawing moves, the likeliest to lead to a mistake first.
func (l *lookahead) rank(p engine.Position, draws []db.Move, e effort, g *engine.Game) {
	if len(draws) < 2 {
		return
	}
	r := l.newRanking(e, g)
	traps, trapOf := r.firstTraps(p, draws)
	for i := 0; l.random != nil && i < len(traps); i++ {
		traps[i].worth *= 1 - whim*float64(p.Hand[p.Turn])*l.random.Float64()
	}
	r.set(traps, e.firstLeaves)
	sortTraps(traps)
	// A longer look changes a value, so a move that has dropped out is not compared with those that stay in.
	for _, count := range e.rounds {
		in := traps[:min(count, len(traps))]
		if len(in) > 1 {
			r.follow(in)
			sortTraps(in)
		}
	}
	slices.SortStableFunc(draws, func(a, b db.Move) int {
		return slices.Index(traps, trapOf[a.Move]) - slices.Index(traps, trapOf[b.Move])
	})
}

func (l *lookahead) newRanking(e effort, g *engine.Game) *ranking {
	return &ranking{l, e, newModel(l.db.Rules()), g, map[engine.Position][]reply{}, map[engine.Sector]float64{}}
}

func sortTraps(traps []*trap) {
	slices.SortStableFunc(traps, func(a, b *trap) int { return cmp.Compare(b.value(), a.value()) })
}

// firstTraps returns the traps of some moves. Moves that mirror each other share one, unless the history tells them apart.
func (r *ranking) firstTraps(p engine.Position, draws []db.Move) (traps []*trap, trapOf map[engine.Move]*trap) {
	trapOf = make(map[engine.Move]*trap)
	for _, m := range draws {
		t := &trap{node: r.step(&node{position: p}, m.Move)}
		class := t.position.Canonical()
		if i := slices.IndexFunc(traps, func(u *trap) bool { return u.worth == t.worth && u.position.Canonical() == class }); i >= 0 {
			t = traps[i]
		} else {
			traps = append(traps, t)
		}
		trapOf[m.Move] = t
	}
	return traps, trapOf
}

// set finds the likely replies to some traps, and which of them lose.
func (r *ranking) set(traps []*trap, leaves int) {
	r.foresee(traps, leaves)
	for _, t := range traps {
		for _, reply := range r.answers[t.position] {
			if reply.loses {
				t.risk += reply.chance
			} else if reply.chance > 0 {
				e := &escape{node: r.step(&t.node, reply.move), chance: reply.chance}
				e.prospect, t.escapes = r.prospect(e.position), append(t.escapes, e)
			}
		}
	}
}

// foresee adds the replies to some traps to r.answers: all of those to a first move, and otherwise the likely ones.
func (r *ranking) foresee(traps []*trap, leaves int) {
	var (
		positions []engine.Position
		fresh     [][]reply
	)
	for _, t := range traps {
		if _, known := r.answers[t.position]; known || r.stopped() {
			continue
		}
		replies := r.model.replies(r.ctx, t.position, leaves)
		if t.parent.parent != nil {
			replies = likelyOf(replies)
		}
		r.answers[t.position] = replies
		positions, fresh = append(positions, t.position), append(fresh, replies)
	}
	r.markLosses(positions, r.affordable(positions, fresh))
	for i, replies := range fresh {
		for j, reply := range likelyOf(replies) {
			if reply.loses {
				replies[j].plies = r.pliesLeft(r.db.Rules().Apply(positions[i], reply.move))
			}
		}
		weigh(replies)
	}
}

// affordable returns the best-looking of the replies to each position, as many as the effort can pay for. The others pass for safe.
func (r *ranking) affordable(positions []engine.Position, replies [][]reply) [][]reply {
	if r.reads == 0 || len(positions) == 0 {
		return replies
	}
	probes, some := r.reads/r.cost(positions[0].Sector().After(0)), slices.Clone(replies)
	for i, all := range replies {
		some[i] = all[:min(len(all), (probes+i)/len(replies))]
	}
	return some
}

// cost guesses the reads that one probe takes. They multiply with each ply for which a pack leaves the values out, as it does for the last placements.
func (r *ranking) cost(s engine.Sector) int {
	const perPly = 6
	for cost := 1; ; cost, s = cost*perPly, s.After(0) {
		if derived, _ := r.db.Derived(s); !derived || cost > r.reads { // the probes will meet any error
			return cost
		}
	}
}

// follow makes the tree of each trap grow where play is likeliest to go.
func (r *ranking) follow(traps []*trap) {
	var (
		tried []*trap
		after []engine.Position
		from  []*escape
	)
	for _, t := range traps {
		for _, e := range t.likeliest(r.replies) {
			e.followed = true
			moves := r.model.replies(r.ctx, e.position, 0) // the best at a glance come first
			for _, m := range moves[:min(len(moves), r.effort.moves)] {
				next := &trap{node: r.step(&e.node, m.move)}
				tried, after, from = append(tried, next), append(after, next.position), append(from, e)
			}
		}
	}
	var drawing []*trap
	for i, wins := range r.wins(after) { // in a drawn position, a move draws unless it lets the opponent win
		if !wins {
			drawing, from[i].traps = append(drawing, tried[i]), append(from[i].traps, tried[i])
		}
	}
	r.set(drawing, r.laterLeaves)
}

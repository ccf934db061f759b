//go:build full

package play

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"morris/engine"
)

// This file is an opponent such as other people's programs are: an alpha-beta search of the standard
// game to a fixed depth. It shares neither code nor evaluation with the ranking's model of an opponent.

// A side is one player's men.
type side struct {
	men  engine.Set
	hand int
}

func (s side) total() int { return s.men.Len() + s.hand }

// An evaluation scores a position for its mover.
type evaluation func(us, them side) int

// mobility counts men, and five slides as one man.
func mobility(us, them side) int {
	empty := engine.AllPoints &^ (us.men | them.men)
	return 5*(us.total()-them.total()) + slidesOf(us.men, empty) - slidesOf(them.men, empty)
}

// patterns counts men, men in mills, blocked men and open mills, of which two are worth more than twice one.
// It is there to check that the ranking is not fitted to [mobility], so tune nothing against it.
func patterns(us, them side) int {
	empty := engine.AllPoints &^ (us.men | them.men)
	worth := func(s side) int {
		along, across := closers(s.men)
		open, blocked := (along|across)&empty, s.men&^beside(empty)
		worth := 40*s.total() + 3*engine.PlainBoard.InMills(s.men).Len() - 4*blocked.Len()
		if s.hand == 0 && s.men.Len() > engine.MinMen { // a man must be able to slide there
			open &= beside(s.men)
		}
		return worth + 6*open.Len() + 7*max(open.Len()-1, 0)
	}
	return worth(us) - worth(them)
}

const sides engine.Set = 0xAAAAAA // the middles of the rings' sides, where the spokes are

func beside(s engine.Set) engine.Set { return s.Clockwise() | s.Anticlockwise() | (s<<8|s>>8)&sides }

func slidesOf(men, empty engine.Set) int {
	return bits.OnesCount64(uint64(men.Clockwise()&empty)<<32|uint64(men.Anticlockwise()&empty)) +
		bits.OnesCount64(uint64(men<<8&sides&empty)<<32|uint64(men>>8&sides&empty))
}

// closers returns the points that would complete a line of men, on a ring and on a spoke.
func closers(men engine.Set) (along, across engine.Set) {
	behind, ahead := men.Clockwise(), men.Anticlockwise()
	return behind&ahead&sides | (behind&behind.Clockwise()|ahead&ahead.Anticlockwise())&^sides, (men<<8 | men>>16) & (men<<16 | men>>8) & sides
}

// A turn is a move as the changes to both sides' men.
type turn struct{ shift, take engine.Set }

func (t turn) apply(us, them side) (side, side) {
	return side{them.men ^ t.take, them.hand}, side{us.men ^ t.shift, max(us.hand-1, 0)}
}

// appendTurns lists the moves, the captures first.
func appendTurns(turns []turn, us, them side) []turn {
	empty, captures := engine.AllPoints&^(us.men|them.men), 0
	add := func(from, targets engine.Set) {
		along, across := closers(us.men ^ from)
		for ; targets != 0; targets &= targets - 1 {
			to := targets & -targets
			if to&(along|across) == 0 {
				turns = append(turns, turn{shift: from | to})
				continue
			}
			for prey := (engine.Rules{}).Takeable(them.men); prey != 0; prey &= prey - 1 {
				turns = append(turns, turn{from | to, prey & -prey})
				turns[captures], turns[len(turns)-1] = turns[len(turns)-1], turns[captures]
				captures++
			}
		}
	}
	switch {
	case us.hand > 0:
		add(0, empty)
	case us.men.Len() == engine.MinMen:
		for men := us.men; men != 0; men &= men - 1 {
			add(men&-men, empty)
		}
	default:
		for men := us.men & beside(empty); men != 0; men &= men - 1 {
			add(men&-men, beside(men&-men)&empty)
		}
	}
	return turns
}

// An opponent searches to a fixed depth, and chooses at random among the moves that score best.
type opponent struct {
	evaluate evaluation
	depth    int
	table    [1 << 18]entry
	killers  [maxOpponentDepth]turn // by depth, the last move that refuted one
	turns    [maxOpponentDepth][256]turn
}

const maxOpponentDepth, mate = 12, 10_000

// An entry bounds a position's score at one depth. No other depth uses the bounds, so they change no result.
type entry struct {
	key              uint64
	best             turn
	depth, low, high int16
}

// choose knows of the game's history only that a move which repeats a position for the third time draws.
func (o *opponent) choose(g *engine.Game, random *rand.Rand) (best engine.Move) {
	moves, bestScore := g.Rules().Moves(g.Position()), -2*mate
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	for _, m := range moves {
		p, score := g.Rules().Apply(g.Position(), m), 0
		if g.Occurrences(p) < 2 {
			us, them := sidesOf(p)
			score = -o.search(us, them, o.depth-1, -2*mate, -bestScore)
		}
		if score > bestScore {
			best, bestScore = m, score
		}
	}
	return best
}

func sidesOf(p engine.Position) (us, them side) {
	return side{p.Men[p.Turn], int(p.Hand[p.Turn])}, side{p.Men[p.Turn.Other()], int(p.Hand[p.Turn.Other()])}
}

func (o *opponent) search(us, them side, depth, low, high int) int {
	if total := us.total(); total < engine.MinMen || total > engine.MinMen && us.hand == 0 && beside(us.men)&^(us.men|them.men) == 0 {
		return -mate - depth
	}
	if depth == 0 {
		return o.evaluate(us, them)
	}
	turns := o.turns[depth][:0]
	if depth == 1 {
		_, score := o.best(us, them, appendTurns(turns, us, them), depth, low, high)
		return score
	}
	key := uint64(us.men) | uint64(them.men)<<24 | uint64(us.hand)<<48 | uint64(them.hand)<<52
	slot := &o.table[key*0x9E3779B97F4A7C15>>46]
	known := entry{key: key, depth: int16(depth), low: -2 * mate, high: 2 * mate}
	if slot.key == key && slot.depth == known.depth {
		known = *slot
	}
	switch {
	case int(known.low) >= high || known.low == known.high:
		return int(known.low)
	case int(known.high) <= low:
		return int(known.high)
	case slot.key != key && depth > 3: // a shallower search finds a good first move
		o.search(us, them, depth-2, low, high)
	}
	if turns = appendTurns(turns, us, them); depth > 2 {
		o.order(turns, us, them)
	}
	if turns[0].take == 0 {
		promote(turns, o.killers[depth])
	}
	if slot.key == key {
		promote(turns, slot.best)
	}
	best, score := o.best(us, them, turns, depth, low, high)
	if known.best = best; score > low {
		known.low = int16(score)
	}
	if score < high {
		known.high = int16(score)
	}
	*slot = known
	return score
}

// best searches the moves after the first with the narrowest range, which shows most quickly that they are no better.
func (o *opponent) best(us, them side, turns []turn, depth, low, high int) (best turn, bestScore int) {
	bestScore = -2 * mate
	for i, t := range turns {
		next, last := t.apply(us, them)
		score, narrow := 0, i > 0 && depth > 2 && high > low+1
		if narrow {
			score = -o.search(next, last, depth-1, -low-1, -low)
		}
		if !narrow || score > low && score < high {
			score = -o.search(next, last, depth-1, -high, -low)
		}
		if score > bestScore {
			best, bestScore, low = t, score, max(low, score)
		}
		if score >= high {
			o.killers[depth] = t
			break
		}
	}
	return best, bestScore
}

// order puts those moves first that look best at once, and leave the opponent no open mill.
func (o *opponent) order(turns []turn, us, them side) {
	var ratings [len(o.turns[0])]int16
	for i, t := range turns {
		next, last := t.apply(us, them)
		along, across := closers(next.men)
		rating := int16(50*t.take.Len() - o.evaluate(next, last) - 10*((along|across)&^(next.men|last.men)).Len())
		for ; i > 0 && ratings[i-1] < rating; i-- {
			turns[i], ratings[i] = turns[i-1], ratings[i-1]
		}
		turns[i], ratings[i] = t, rating
	}
}

func promote(turns []turn, first turn) {
	for i, t := range turns {
		if t == first {
			copy(turns[1:], turns[:i])
			turns[0] = t
			return
		}
	}
}

func TestTheOpponentMatchesMinimax(t *testing.T) {
	var (
		rules   engine.Rules
		random  = rand.New(rand.NewPCG(1, 1))
		o       = &opponent{evaluate: mobility}
		minimax func(p engine.Position, depth int) int
	)
	minimax = func(p engine.Position, depth int) int {
		if depth == 0 && !rules.Status(p).Lost() {
			return mobility(sidesOf(p))
		}
		best := -mate - depth
		for _, m := range rules.Moves(p) {
			best = max(best, -minimax(rules.Apply(p, m), depth-1))
		}
		return best
	}
	for p, i := rules.Start(), 0; i < 1000; i++ {
		moves := rules.Moves(p)
		if len(moves) == 0 {
			p = rules.Start()
			continue
		}
		depth := 3
		if len(moves) < 10 && i%4 == 0 {
			depth = 5
		}
		us, them := sidesOf(p)
		if got, want := o.search(us, them, depth, -2*mate, 2*mate), minimax(p, depth); got != want {
			t.Fatalf("%v scores %d at depth %d, want %d", p, got, depth, want)
		}
		p = rules.Apply(p, moves[random.IntN(len(moves))])
	}
}

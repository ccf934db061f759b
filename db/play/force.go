package play

import (
	"slices"

	"morris/engine"
)

// A Gain is something that a player can see on the board, and that a won position leads to.
type Gain string

// The gains. One move may make several, and is then named after the first.
const (
	TooFewMen      Gain = "too-few-men"      // a capture that ends the game
	Blockade       Gain = "blockade"         // the opponent cannot move, and so has lost
	DoubleMill     Gain = "double-mill"      // a man moves out of one mill and into another
	Man            Gain = "man"              // a capture that improves the balance of men, whatever the reply
	Mill           Gain = "mill"             // any other mill
	MillOrBlockade Gain = "mill-or-blockade" // as the defence chooses
)

var gains = []Gain{TooFewMen, Blockade, DoubleMill, Man, Mill, MillOrBlockade}

// An attack is one side's play for a gain, from the current position of a game.
type attack struct {
	game *engine.Game
	side engine.Color
	lead int // in men, before the mistake: to take back what that captured wins nothing
}

func (a attack) leadIn(p engine.Position) int { return p.Total(a.side) - p.Total(a.side.Other()) }

// makes reports whether one of the attacker's moves makes a gain.
func (a attack) makes(gain Gain, p engine.Position, m engine.Move) bool {
	rules := a.game.Rules()
	after := rules.Apply(p, m)
	switch gain {
	case TooFewMen:
		return rules.Status(after) == engine.TooFewMen
	case Blockade:
		return rules.Status(after).Lost() && !a.makes(TooFewMen, p, m)
	case DoubleMill:
		return rules.Board.InMills(p.Men[a.side]).Has(m.From) && a.makes(Mill, p, m)
	case Man:
		takesBack := func(reply engine.Move) bool { return a.leadIn(after)-reply.Takes.Len() <= a.lead }
		return m.Takes != 0 && a.leadIn(after) > a.lead && !slices.ContainsFunc(rules.Moves(after), takesBack)
	case Mill:
		return m.Takes != 0 || rules.Board.InMills(after.Men[a.side]).Has(m.To)
	}
	return a.makes(Mill, p, m) || rules.Status(after).Lost()
}

// The bounds of a proof. They are counts, so that an explanation is the same every time.
const (
	proofMoves     = 12 // of the attacker
	proofPositions = 20_000
)

// A proof shows from the rules alone that an attack makes a gain against every defence. It needs no
// database, and so costs a static site no download. Once past its bounds it proves nothing new.
type proof struct {
	attack
	gain  Gain
	known map[claim]bool
}

// A claim is that the attacker, who is to move, makes the gain within so many moves.
type claim struct {
	position engine.Position
	moves    int
}

func (a attack) newProof(gain Gain) proof { return proof{a, gain, map[claim]bool{}} }

// holds reports whether a claim is proved.
func (f proof) holds(p engine.Position, moves int) bool {
	held, known := f.known[claim{p, moves}]
	if !known && moves > 0 && len(f.known) < proofPositions && !f.repeats(p) {
		held = slices.ContainsFunc(f.game.Rules().Moves(p), func(m engine.Move) bool { return f.forces(p, m, moves) })
		f.known[claim{p, moves}] = held
	}
	return held
}

// forces is [proof.holds] for a given first move.
func (f proof) forces(p engine.Position, m engine.Move, moves int) bool {
	if made := f.makes(f.gain, p, m); made || moves == 1 {
		return made
	}
	rules := f.game.Rules()
	after := rules.Apply(p, m)
	replies := rules.Moves(after)
	return len(replies) > 0 && !f.repeats(after) &&
		!slices.ContainsFunc(replies, func(reply engine.Move) bool { return !f.holds(rules.Apply(after, reply), moves-1) })
}

// repeats reports whether coming to a position draws. The quickest way to a gain passes none twice.
func (f proof) repeats(p engine.Position) bool { return f.game.Occurrences(p) > 1 }

// line shows a first move's proof against the defence that holds out longest. Each of the attacker's
// later moves must also pass a test, and if none does there is no line.
func (f proof) line(m engine.Move, moves int, passes func(engine.Position, engine.Move) bool) (line []engine.Move) {
	rules, p := f.game.Rules(), f.game.Position()
	for ; !f.makes(f.gain, p, m); moves-- {
		p = rules.Apply(p, m)
		replies := rules.Moves(p)
		reply := replies[max(0, slices.IndexFunc(replies, func(r engine.Move) bool { return !f.holds(rules.Apply(p, r), moves-2) }))]
		line, p = append(line, m, reply), rules.Apply(p, reply)
		choices := rules.Moves(p)
		i := slices.IndexFunc(choices, func(next engine.Move) bool { return f.forces(p, next, moves-1) && passes(p, next) })
		if i < 0 {
			return nil
		}
		m = choices[i]
	}
	return append(line, m)
}

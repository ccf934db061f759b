package db

import (
	"math/bits"

	"morris/engine"
)

// What a man and no, one or more threats are worth, in slides. The side to move can use a single threat, or block one.
const manWorth = 16

var ourThreats, theirThreats = [...]int{0, 4, 12}, [...]int{0, 12, 18}

// order sorts moves by their promise. A search that tries the best move first reads far fewer blocks.
func order(rules engine.Rules, p engine.Position, moves []engine.Move) {
	promises, generator := [moveRoom]int16{}, rules.Generator()
	for i, m := range moves[:min(len(moves), moveRoom)] {
		rating := int16(manWorth*m.Takes.Len() + promise(&generator, rules.Apply(p, m)))
		for ; i > 0 && promises[i-1] < rating; i-- {
			moves[i], promises[i] = moves[i-1], promises[i-1]
		}
		moves[i], promises[i] = m, rating
	}
}

// capturesFirst is a rough [order].
func capturesFirst(moves []engine.Move) {
	captures := 0
	for i, m := range moves {
		if m.Takes != 0 {
			moves[captures], moves[i] = m, moves[captures]
			captures++
		}
	}
}

// promise guesses what a position is worth to the side that has just moved.
func promise(g *engine.Generator, p engine.Position) int {
	ourMills, ourSlides := prospects(g, p, p.Turn.Other())
	theirMills, theirSlides := prospects(g, p, p.Turn)
	return ourThreats[min(ourMills, 2)] - theirThreats[min(theirMills, 2)] + ourSlides - theirSlides
}

// prospects counts the points on which a side could close a mill, and its slides.
func prospects(g *engine.Generator, p engine.Position, side engine.Color) (mills, slides int) {
	quiet, closing := g.Slides(p.Men[side], p.Men[side.Other()])
	return (g.Threats(p.Men[side], int(p.Hand[side])) & p.Empty()).Len(), bits.OnesCount64(quiet | closing)
}

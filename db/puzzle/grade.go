package puzzle

import (
	"context"
	"slices"
	"strconv"

	"morris/db/internal/alphabeta"
	"morris/engine"
)

// maxDepth is the deepest search that grades a puzzle, in plies. One more takes seconds where men fly.
const maxDepth = 7

// A Grade is a range of [Puzzle.Depth].
type Grade uint8

// The grades, from the easiest up.
const (
	Easy   Grade = iota // 1 to 3 plies
	Medium              // 4 or 5
	Hard                // 6 or 7
	Master              // more
)

var grades = [...]struct {
	name  string
	depth int // of the search that tells it from the next, or from the one before
}{Easy: {"easy", 3}, Medium: {"medium", 5}, Hard: {"hard", maxDepth}, Master: {"master", maxDepth}}

// Grades returns every grade, the easiest first.
func Grades() []Grade { return []Grade{Easy, Medium, Hard, Master} }

// String returns the grade's name, such as "easy".
func (g Grade) String() string {
	if g > Master {
		return "Grade(" + strconv.Itoa(int(g)) + ")"
	}
	return grades[g].name
}

// Grade says how hard the puzzle is.
func (p Puzzle) Grade() Grade {
	for g := range Master {
		if p.Depth > 0 && p.Depth <= grades[g].depth {
			return g
		}
	}
	return Master
}

// depthOf returns [Puzzle.Depth], or 0 if that is more than deepest or the context ends. The search counts
// men alone, since one that also counts slides often prefers the solution by chance.
func depthOf(ctx context.Context, p Puzzle, deepest int) int {
	searcher := alphabeta.New(p.Rules, alphabeta.Weights{Man: 1})
	rivals := slices.DeleteFunc(p.Rules.Moves(p.Position), func(m engine.Move) bool { return m == p.Line[0] || slices.Contains(p.Others, m) })
	for depth := 1; depth <= deepest && ctx.Err() == nil; depth++ {
		score := func(m engine.Move) int { return -searcher.Score(p.Rules.Apply(p.Position, m), depth-1) }
		// One rival that looks as good settles a depth, and it is likely to do so at the next.
		own := score(p.Line[0])
		for _, m := range p.Others {
			own = max(own, score(m))
		}
		i := slices.IndexFunc(rivals, func(m engine.Move) bool { return score(m) >= own })
		if i < 0 {
			return depth
		}
		rivals = slices.Concat(rivals[i:], rivals[:i])
	}
	return 0
}

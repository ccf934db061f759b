package cell

import (
	"testing"

	"morris/engine"
)

func TestCellsReadBackInOrder(t *testing.T) {
	for _, limit := range []int{0, engine.MaxDrawLimit} {
		scale := ScaleOf(engine.Rules{DrawLimit: limit})
		for c := 2; c <= 255; c++ {
			if score := scale.Score(byte(c)); scale.Cell(score) != byte(c) || score >= scale.Score(byte(c-1)) {
				t.Errorf("limit %d: cell %d has score %d, which is out of order or does not read back", limit, c, score)
			}
		}
	}
}

func TestDistancesBeyondAByte(t *testing.T) {
	open, limited := ScaleOf(engine.Rules{}), ScaleOf(engine.Rules{DrawLimit: 100})
	if open.Cell(Win(331)) != LongWin || open.Cell(Loss(252)) != LongLoss || open.IsLong(open.Cell(Win(251))) {
		t.Error("the long cells do not begin at 252 plies")
	}
	if limited.Cell(Win(101)) != Draw || limited.Cell(Loss(100)) == Draw || limited.IsLong(LongWin) {
		t.Error("the limit is not at 100 plies")
	}
	if got := (Long{Plies: 330}).Score(LongLoss).Earlier(); got != Win(331) {
		t.Errorf("a move into a loss in 330 has score %d", got)
	}
}

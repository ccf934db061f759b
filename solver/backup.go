package solver

import (
	"morris/engine"
	"morris/internal/layout/cell"
	"morris/solver/internal/kernel"
)

// backUp maps the greatest of a position's children to the position's own
// cell. Complementing a cell changes sides, and the addend counts the ply.
func backUp(rules engine.Rules) kernel.Recoding {
	if limit := byte(rules.DrawLimit); limit > 0 {
		// A child whose distance uses up the limit is as good as a draw.
		return kernel.Recoding{Low: limit + 1, High: cell.Lost - limit, Within: cell.Draw, Keep: 255, Flip: 255, Above: 2}
	}
	return kernel.Recoding{Low: cell.LongWin, High: cell.LongWin, Within: cell.LongLoss, Keep: 255, Flip: 255, Above: 1}
}

// winsOnly is backUp for a position that may have a drawing move besides.
func winsOnly(rules engine.Rules) kernel.Recoding {
	r := backUp(rules)
	r.Low, r.High, r.Within = 0, max(r.High, cell.Draw), cell.Draw
	return r
}

// restartCounter sets the distance of a win or a loss to 0, which is what a
// capture sees of its child under a draw limit.
var restartCounter = kernel.Recoding{Low: cell.Draw, High: cell.Draw, Within: cell.Draw, Below: 1, Above: cell.Lost}

// unchanged leaves every cell as it is.
var unchanged = kernel.Recoding{Keep: 255}

package census

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"morris/db"
	"morris/db/compare"
	"morris/engine"
	"morris/internal/system/svg"
)

// A sector has four counts of men, and a page two directions. So each pair of hands
// gets a grid of its own, in which the men on the board choose the row and the column.
type grid struct {
	sectors       []engine.Sector
	first, last   engine.Sector // the fewest and the most men on the board
	x, y          float64
	column, row   float64 // the size of a cell
	showsPercents bool
}

// The room that a grid leaves for its labels, and for the next grid.
const (
	gridLeft = 20.0
	gridTop  = 36.0
	gridGap  = 22.0
	minGrid  = 100.0 // for its heading
)

// A bar stands for a sector. It fills a part of its cell, and is divided as some classes are won, drawn and lost.
type bar struct {
	classes Classes
	length  float64
	label   string
}

// ResultsPlot draws a bar for each sector, divided as its classes are won, drawn and lost.
func ResultsPlot(rules engine.Rules, sectors []Sector) string {
	bars := map[engine.Sector]bar{}
	for _, s := range sectors {
		c := Sum(s)
		bars[s.Sector] = bar{c, 1, c.Percent(db.Win, 0) + "/" + c.Percent(db.Draw, 0) + "/" + c.Percent(db.Loss, 0)}
	}
	return plotBars(bars, fmt.Sprintf("Results by sector, under the %v rules", rules), "Shares of the classes.", "the percentages won/drawn/lost")
}

// ChangesPlot draws a bar for the classes of each sector that change their result, divided by the new one.
func ChangesPlot(from, to engine.Rules, sectors []compare.Sector) string {
	const powers = 9 // of ten, so that one class of the largest sector still shows
	bars := map[engine.Sector]bar{}
	for _, s := range sectors {
		all, changed := s.Classes.Count()
		share := float64(changed) / float64(all)
		b := bar{length: max(1+math.Log10(share)/powers, 0), label: strconv.FormatFloat(100*share, 'g', 3, 64)}
		for _, e := range s.Examples {
			b.classes[e.To.Result] += s.Classes[e.From.Result][e.To.Result]
		}
		bars[s.Sector] = b
	}
	return plotBars(bars, fmt.Sprintf("Changed results, from the %v rules to %v", from, to), "Shares, on a log scale.", "the percentage that changes. Colours are the new results")
}

func plotBars(bars map[engine.Sector]bar, title, explanation, labels string) string {
	grids, height := layOut(slices.SortedFunc(maps.Keys(bars), engine.Sector.Compare))
	p := begin(height, title, explanation+" Rows count the mover's men on the board, and columns the opponent's. The mover's hand comes first.", Results[:]...)
	for _, g := range grids {
		g.draw(p, bars, labels)
	}
	return p.String()
}

// layOut sets the grids like words on a page: the endgames, and then the placing phase as it is played.
func layOut(sectors []engine.Sector) (grids []*grid, height float64) {
	byHands := map[[2]int]*grid{}
	for _, s := range sectors {
		hands := [2]int{s.MoverHand, s.OpponentHand}
		if byHands[hands] == nil {
			byHands[hands] = &grid{first: s, last: s, column: 26, row: 16}
			grids = append(grids, byHands[hands])
		}
		byHands[hands].add(s)
	}
	slices.SortFunc(grids, func(a, b *grid) int {
		return cmp.Or(b.rank()-a.rank(), b.first.MoverHand-a.first.MoverHand)
	})
	x, y, height := margin, headerEnd, headerEnd
	for _, g := range grids {
		wide := max(minGrid, gridLeft+g.column*g.columns())
		if g.showsPercents = g.first.MoverHand+g.first.OpponentHand == 0; g.showsPercents {
			wide = width - 2*margin // its heading is long, however few its columns
			g.column, g.row = min(118, (wide-gridLeft)/g.columns()), 38
		}
		if x+wide > width-margin {
			x, y = margin, height
		}
		g.x, g.y = x, y
		x, height = x+wide+gridGap, max(height, y+gridTop+g.row*g.rows()+gridGap)
	}
	return grids, height
}

func (g *grid) add(s engine.Sector) {
	g.sectors = append(g.sectors, s)
	g.first.Mover, g.first.Opponent = min(g.first.Mover, s.Mover), min(g.first.Opponent, s.Opponent)
	g.last.Mover, g.last.Opponent = max(g.last.Mover, s.Mover), max(g.last.Opponent, s.Opponent)
}

// rank is highest for the grid that comes first.
func (g *grid) rank() int { return cmp.Or(g.first.MoverHand+g.first.OpponentHand, 2*engine.MaxMen+1) }

func (g *grid) rows() float64    { return float64(g.last.Mover - g.first.Mover + 1) }
func (g *grid) columns() float64 { return float64(g.last.Opponent - g.first.Opponent + 1) }

// corner returns the top left of the cell for so many men on the board.
func (g *grid) corner(mover, opponent int) (x, y float64) {
	return g.x + gridLeft + g.column*float64(opponent-g.first.Opponent), g.y + gridTop + g.row*float64(mover-g.first.Mover)
}

func (g *grid) draw(p *svg.Picture, bars map[engine.Sector]bar, labels string) {
	title, barWidth, barHeight := fmt.Sprintf("Hands %d, %d", g.first.MoverHand, g.first.OpponentHand), g.column-3, g.row-3
	if g.showsPercents {
		title, barWidth, barHeight = "No men in hand, with "+labels, g.column-10, 16
	}
	heading(p, g.x, g.y+14, title)
	for men := g.first.Mover; men <= g.last.Mover; men++ {
		x, y := g.corner(men, g.first.Opponent)
		label(p, x-6, y+barHeight/2+4, "end", strconv.Itoa(men))
	}
	for men := g.first.Opponent; men <= g.last.Opponent; men++ {
		x, y := g.corner(g.first.Mover, men)
		label(p, x+barWidth/2, y-5, "middle", strconv.Itoa(men))
	}
	for _, s := range g.sectors {
		x, y := g.corner(s.Mover, s.Opponent)
		b, end := bars[s], p.Group("id", "sector-"+s.String())
		if g.showsPercents {
			label(p, x+barWidth/2, y+barHeight+12, "middle", b.label)
		}
		for _, r := range Results {
			if part := barWidth * b.length * b.classes.Share(r); part > 0 {
				p.Add("rect", "x", x, "y", y, "width", part, "height", barHeight, "fill", colours[r])
				x += part
			}
		}
		end()
	}
}

package census

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"morris/db"
	"morris/engine"
	"morris/internal/system/svg"
)

// A chart counts the classes of one phase of the game by their value.
type chart struct {
	title   string
	classes map[db.Value]int64
}

// The room for one chart, and the edges of its axes within that.
const (
	chartHeight = 330.0
	axesTop     = 30.0
	axesBottom  = 275.0
	axesLeft    = margin + 76
	axesRight   = width - margin - 12
)

// DistancesPlot draws how many classes are won and lost in each number of plies.
func DistancesPlot(rules engine.Rules, sectors []Sector) string {
	charts := []chart{{"No men in hand", map[db.Value]int64{}}, {"With men in hand", map[db.Value]int64{}}}
	scale := axes{plies: 1, powers: 1}
	for _, s := range sectors {
		c := charts[min(s.MoverHand+s.OpponentHand, 1)]
		for _, count := range s.Counts {
			if v := count.Value; v.Result != db.Draw {
				c.classes[v] += count.Classes
				scale.plies, scale.powers = max(scale.plies, v.Plies), max(scale.powers, len(strconv.FormatInt(c.classes[v], 10)))
			}
		}
	}
	charts = slices.DeleteFunc(charts, func(c chart) bool { return len(c.classes) == 0 })
	scale.unit = "plies to the end of the game"
	if rules.DrawLimit > 0 {
		scale.unit = "plies to the next capture or the end"
	}
	p := begin(headerEnd+chartHeight*float64(len(charts)), fmt.Sprintf("Distances, under the %v rules", rules),
		"The classes that are won or lost in each number of plies, on a logarithmic scale.", db.Win, db.Loss)
	for i, c := range charts {
		end := p.Group("transform", fmt.Sprintf("translate(0 %v)", headerEnd+chartHeight*float64(i)))
		scale.draw(p)
		c.draw(p, scale)
		end()
	}
	return p.String()
}

// draw marks wins with discs and losses with rings. No line joins them, as some distances do not occur.
func (c chart) draw(p *svg.Picture, a axes) {
	values := slices.SortedFunc(maps.Keys(c.classes), db.Value.Compare)
	longest := 0
	for _, v := range values {
		fill := colours[v.Result]
		if v.Result == db.Loss {
			fill = "none"
		}
		p.Add("circle", "cx", a.x(v.Plies), "cy", a.y(math.Log10(float64(c.classes[v]))), "r", 2.2, "fill", fill, "stroke", colours[v.Result], "stroke-width", 1.3)
		longest = max(longest, v.Plies)
	}
	heading(p, margin, 14, fmt.Sprintf("%s: the longest distance is %d", c.title, longest))
}

// axes reach to so many plies, and to so many powers of ten.
type axes struct {
	plies, powers int
	unit          string
}

func (a axes) x(plies int) float64 {
	return axesLeft + 8 + (axesRight-axesLeft-16)*float64(plies)/float64(a.plies)
}

func (a axes) y(power float64) float64 {
	return axesBottom - (axesBottom-axesTop)*power/float64(a.powers)
}

var powerNames = []string{"1", "10", "100", "1,000", "10,000", "100,000", "1 million", "10 million", "100 million", "1 billion", "10 billion", "100 billion", "1 trillion"}

func (a axes) draw(p *svg.Picture) {
	for power, name := range powerNames[:min(a.powers+1, len(powerNames))] {
		y := a.y(float64(power))
		p.Add("line", "x1", axesLeft, "y1", y, "x2", axesRight, "y2", y, "stroke", "#e3e3e3")
		label(p, axesLeft-6, y+4, "end", name)
	}
	step := 1
	for _, step = range []int{1, 2, 5, 10, 20, 50, 100, 1000} {
		if a.plies/step <= 16 {
			break
		}
	}
	for plies := 0; plies <= a.plies; plies += step {
		p.Add("line", "x1", a.x(plies), "y1", axesTop, "x2", a.x(plies), "y2", axesBottom+5, "stroke", "#e3e3e3")
		label(p, a.x(plies), axesBottom+19, "middle", strconv.Itoa(plies))
	}
	label(p, (axesLeft+axesRight)/2, axesBottom+37, "middle", a.unit)
}

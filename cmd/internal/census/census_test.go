package census

import (
	"encoding/xml"
	"math"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

func TestOnlyNoneIsZeroPercentAndOnlyAllAHundred(t *testing.T) {
	for want, c := range map[string]Classes{
		"0.0": {db.Draw: 5}, "<0.1": {db.Win: 1, db.Draw: 9999}, "33.3": {db.Win: 1, db.Draw: 1, db.Loss: 1},
		">99.9": {db.Win: 9999, db.Loss: 1}, "100.0": {db.Win: 5},
	} {
		if got := c.Percent(db.Win, 1); got != want {
			t.Errorf("%v gives %s, want %s", c, got, want)
		}
	}
}

type shape struct {
	X      float64 `xml:"x,attr"`
	Y      float64 `xml:"y,attr"`
	Width  float64 `xml:"width,attr"`
	Height float64 `xml:"height,attr"`
	CX     float64 `xml:"cx,attr"`
	CY     float64 `xml:"cy,attr"`
	Fill   string  `xml:"fill,attr"`
	ID     string  `xml:"id,attr"`

	Groups  []shape `xml:"g"`
	Rects   []shape `xml:"rect"`
	Circles []shape `xml:"circle"`
}

func parse(t *testing.T, picture string) (s shape) {
	t.Helper()
	if err := xml.Unmarshal([]byte(picture), &s); err != nil || strings.Contains(picture, "NaN") || strings.Contains(picture, "Inf") {
		t.Fatalf("%v in %s", err, picture)
	}
	return s
}

func TestBarsShowTheShares(t *testing.T) {
	sectors, err := Take(dbtest.OpenPath(t, "../../../db/testdata/results.pack"))
	if err != nil {
		t.Fatal(err)
	}
	if grids, _ := layOut(namesOf(sectors)); grids[1].y == grids[0].y {
		t.Error("a grid stands in the way of the endgames' heading")
	}
	bars := map[string][]shape{}
	for _, g := range parse(t, ResultsPlot(engine.Rules{}, sectors)).Groups {
		bars[g.ID] = g.Rects
	}
	for _, s := range sectors {
		widths, all := map[string]float64{}, 0.0
		for _, part := range bars["sector-"+s.String()] {
			widths[part.Fill], all = part.Width, all+part.Width
		}
		for _, r := range Results {
			if got, want := widths[colours[r]]/all, Sum(s).Share(r); all == 0 || math.Abs(got-want) > 0.001 {
				t.Errorf("the bar of %v gives %v a share of %v, want %v", s.Sector, r, got, want)
			}
		}
	}
}

func TestEverySectorOfTheLargestGamesHasItsOwnPlace(t *testing.T) {
	var sectors []Sector
	const men = engine.MaxMen + 1
	for i := range men * men * men * men {
		s := engine.Sector{Mover: i % men, Opponent: i / men % men, MoverHand: i / men / men % men, OpponentHand: i / men / men / men}
		if (engine.Rules{Board: engine.DiagonalBoard}).CheckSector(s) == nil && !s.Over() {
			sectors = append(sectors, Sector{Sector: s})
		}
	}
	grids, height := layOut(namesOf(sectors))
	for i, g := range grids {
		right, bottom := g.corner(g.last.Mover+1, g.last.Opponent+1)
		if right > width || bottom > height {
			t.Errorf("the grid of %v leaves the picture", g.first)
		}
		for _, later := range grids[i+1:] {
			if later.x < right && later.y < bottom {
				t.Errorf("the grids of %v and %v overlap", g.first, later.first)
			}
		}
	}
}

func TestDistancesAreSummedOnALogarithmicScale(t *testing.T) {
	count := func(r db.Result, plies int, classes int64) db.Count {
		return db.Count{Value: db.Value{Result: r, Distance: db.ToCapture, Plies: plies}, Classes: classes}
	}
	picture := DistancesPlot(engine.Rules{DrawLimit: 50}, []Sector{
		{Stats: db.Stats{Counts: []db.Count{count(db.Win, 21, 60), count(db.Draw, 0, 5), count(db.Loss, 0, 1)}}},
		{Stats: db.Stats{Counts: []db.Count{count(db.Win, 21, 40), count(db.Loss, 42, 10)}}},
	})
	charts := parse(t, picture).Groups
	if len(charts) != 1 || len(charts[0].Circles) != 3 || !strings.Contains(picture, "the next capture") {
		t.Fatal(picture)
	}
	one, ten, hundred := charts[0].Circles[0], charts[0].Circles[1], charts[0].Circles[2]
	if one.CY != axesBottom || ten.CY >= one.CY || math.Abs(one.CY+hundred.CY-2*ten.CY) > 0.1 || math.Abs(one.CX+ten.CX-2*hundred.CX) > 0.1 {
		t.Errorf("the marks are at %+v", charts[0].Circles)
	}
	parse(t, DistancesPlot(engine.Rules{}, nil))
	parse(t, ResultsPlot(engine.Rules{}, nil))
}

func namesOf(sectors []Sector) (names []engine.Sector) {
	for _, s := range sectors {
		names = append(names, s.Sector)
	}
	return names
}

package diagram

import (
	"encoding/xml"
	"math"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
)

// A drawing is what a diagram has on its board and below it.
type drawing struct {
	Lines   []struct{} `xml:"g>line"`
	Arrows  []struct{} `xml:"g>polygon"`
	Circles []struct {
		X    float64 `xml:"cx,attr"`
		Y    float64 `xml:"cy,attr"`
		R    float64 `xml:"r,attr"`
		Fill string  `xml:"fill,attr"`
	} `xml:"g>circle"`
	Texts []struct {
		X     float64 `xml:"x,attr"`
		Y     float64 `xml:"y,attr"`
		Words string  `xml:",chardata"`
	} `xml:"g>text"`
}

func draw(t *testing.T, d Diagram, position string) (got drawing) {
	t.Helper()
	var err error
	if d.Position, err = d.Rules.ParsePosition(position); err == nil {
		err = xml.Unmarshal([]byte(d.SVG()), &got)
	}
	if err != nil {
		t.Fatal(err)
	}
	return got
}

// nameAt reads a place's name off the letters and digits at the board's edge, as a person does.
func (d drawing) nameAt(x, y float64) (name string) {
	for _, text := range d.Texts {
		if text.Y > width-margin/2 && text.Y < width && math.Abs(text.X-x) < spacing/2 {
			name = text.Words + name
		} else if text.X < margin/2 && math.Abs(text.Y-y) < spacing/2 {
			name += text.Words
		}
	}
	return name
}

// notes lists the texts on the board, each after the name of its place.
func (d drawing) notes() string {
	var notes []string
	for _, text := range d.Texts {
		if text.X > margin/2 && text.Y < width-margin/2 {
			notes = append(notes, d.nameAt(text.X, text.Y)+":"+text.Words)
		}
	}
	return strings.Join(notes, " ")
}

func moves(t *testing.T, text string) (line []engine.Move) {
	t.Helper()
	for word := range strings.FieldsSeq(text) {
		m, err := engine.ParseMove(word)
		if err != nil {
			t.Fatal(err)
		}
		line = append(line, m)
	}
	return line
}

func TestEachManIsOnHisPoint(t *testing.T) {
	for point := range engine.AllPoints.All() {
		for _, rules := range []engine.Rules{{}, {Board: engine.DiagonalBoard}} {
			other := (point + 1) % engine.Points
			got := draw(t, Diagram{Rules: rules}, "white "+point.String()+" black "+other.String()+" w 4 4")
			var men []string
			for _, c := range got.Circles {
				if c.R == manRadius {
					men = append(men, c.Fill, got.nameAt(c.X, c.Y))
				}
			}
			if !slices.Equal(men, []string{paper, point.String(), ink, other.String()}) || len(got.Circles) != engine.Points || len(got.Lines) != len(rules.Board.Lines()) {
				t.Errorf("%v: %v and %v are drawn as %v, on %d lines", rules, point, other, men, len(got.Lines))
			}
		}
	}
}

func TestTheCaptionHasTheRestOfThePosition(t *testing.T) {
	const caption = "<b>&"
	for position, want := range map[string]string{
		"white d6 black b 8 9":                      "Black to move. In hand: White 8, Black 9.",
		"white a7 d7 g7 black a1 d1 b2 w 0 0 x":     "White to capture.",
		"white a7 d7 g7 black a1 d1 b":              "Black has lost: fewer than three men.",
		"white a7 d7 g7 black a1 d1 b2 c3 b 0 0 10": "The game is drawn: the draw limit is reached.",
	} {
		texts := draw(t, Diagram{Rules: engine.Rules{DrawLimit: 10}, Caption: []string{caption}}, position).Texts
		if rows := texts[len(texts)-2:]; rows[0].Words != want || rows[1].Words != caption {
			t.Errorf("%s has %+v", position, rows)
		}
	}
}

func TestValuesStandWhereTheMovesLead(t *testing.T) {
	values := []db.Value{{Result: db.Win, Distance: db.ToEnd, Plies: 23}, {Result: db.Draw}, {Result: db.Loss}}
	for _, c := range []struct{ position, moves, want string }{
		{"white a7 d7 black a1 d1 w 3 3", "g7xa1 b6 g7xd1", "g7:+23 g7:g7xa1 b6:="},
		{"white a7 d7 g4 b2 black a1 d1 c3 w", "g4-g7xa1 g4-g7xd1 a7-a4", "g5:+23 g5:xa1 a6:−"},
		{"white a7 d7 g4 black a1 d1 c3 w", "a7-g1 d7-g1 g4-f4", "g1:+23 g1:a7-g1 f4:−"},
		{"white a7 d7 g7 black a1 d1 c3 e5 w 0 0 x", "xa1 xd1 xc3", "a1:+23 d1:= c3:−"},
	} {
		var d Diagram
		for i, m := range moves(t, c.moves) {
			d.Moves = append(d.Moves, db.Move{Move: m, Value: values[i]})
		}
		if got := draw(t, d, c.position).notes(); got != c.want {
			t.Errorf("%s: got %s, want %s", c.moves, got, c.want)
		}
	}
}

func TestALineIsNumbered(t *testing.T) {
	got := draw(t, Diagram{Line: moves(t, "g7xb6 b6 g7-g4 b6-b4 g4-g7xb4 d6-b6 g7-g4")}, "white a7 d7 b2 black b6 d6 c3 e5 d3 w 1 1")
	const want = "g7:1 b6:×1 b6:2 g4:3 b4:4 g7:5 b4:×5 b6:6"
	if last := got.Texts[len(got.Texts)-1].Words; got.notes() != want || len(got.Arrows) != 4 || last != "7 g7-g4" {
		t.Errorf("got %s with %d arrows, ending in %q; want %s", got.notes(), len(got.Arrows), last, want)
	}
}

func TestAPassIsSaidAndNotDrawn(t *testing.T) {
	d := Diagram{Rules: engine.Rules{Blocked: engine.Passes}, Moves: []db.Move{{Move: engine.Pass()}}, Line: []engine.Move{engine.Pass()}}
	got := draw(t, d, "white a7 d7 g7 a4 black b4 d6 g4 a1 w")
	if last := got.Texts[len(got.Texts)-1].Words; got.notes() != "" || last != "White to pass." {
		t.Errorf("the board has %q, and below it %q", got.notes(), last)
	}
}

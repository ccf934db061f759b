// Package svg writes pictures as SVG, for a file of their own or for a place in a page.
//
// Attributes are given as names and values by turns. They stand in for a style
// sheet, which some of the programs that put pictures into papers ignore.
package svg

import (
	"encoding/xml"
	"fmt"
	"math"
	"strings"
)

// The colours of the three results, as on the web board. White text can be read on each.
const (
	Win  = "#17703d"
	Draw = "#566a80"
	Loss = "#ab2c1e"
)

// A Picture is drawn from the back to the front.
type Picture struct{ text strings.Builder }

// New begins a picture on white, with a title for those who cannot see it.
func New(width, height float64, title string) *Picture {
	p := new(Picture)
	p.start("svg", []any{
		"xmlns", "http://www.w3.org/2000/svg", "viewBox", fmt.Sprintf("0 0 %v %v", width, height),
		"width", width, "height", height, "role", "img", "font-family", "sans-serif",
	}, ">\n<title>")
	p.escape(title)
	p.text.WriteString("</title>\n")
	p.Add("rect", "width", width, "height", height, "fill", "#fff")
	return p
}

// Add draws a shape, as in Add("circle", "cx", 5, "cy", 5, "r", 2.5).
func (p *Picture) Add(shape string, attributes ...any) { p.start(shape, attributes, "/>\n") }

// Text writes one line, with its baseline at y.
func (p *Picture) Text(x, y float64, text string, attributes ...any) {
	p.start("text", append([]any{"x", x, "y", y}, attributes...), ">")
	p.escape(text)
	p.text.WriteString("</text>\n")
}

// Group gives attributes to all that is drawn until end is called.
func (p *Picture) Group(attributes ...any) (end func()) {
	p.start("g", attributes, ">\n")
	return func() { p.text.WriteString("</g>\n") }
}

// String returns the whole picture.
func (p *Picture) String() string { return p.text.String() + "</svg>\n" }

func (p *Picture) start(name string, attributes []any, end string) {
	p.text.WriteString("<" + name)
	for ; len(attributes) >= 2; attributes = attributes[2:] {
		value := attributes[1]
		if number, ok := value.(float64); ok {
			value = math.Round(100*number) / 100 // so that the last bits, which differ between processors, do not show
		}
		fmt.Fprintf(&p.text, ` %v="`, attributes[0])
		p.escape(fmt.Sprint(value))
		p.text.WriteByte('"')
	}
	p.text.WriteString(end)
}

func (p *Picture) escape(text string) {
	_ = xml.EscapeText(&p.text, []byte(text)) // a Builder never fails
}

package svg

import (
	"encoding/xml"
	"testing"
)

func TestTextStaysText(t *testing.T) {
	const text = `</text><script a="b">&`
	p := New(10, 20, text+"\x00")
	end := p.Group("id", text)
	p.Text(1.0/3, 2, text)
	end()
	var got struct {
		ViewBox string `xml:"viewBox,attr"`
		Title   string `xml:"title"`
		Group   struct {
			ID   string `xml:"id,attr"`
			Text struct {
				X     string `xml:"x,attr"`
				Words string `xml:",chardata"`
			} `xml:"text"`
		} `xml:"g"`
	}
	err := xml.Unmarshal([]byte(p.String()), &got)
	if g := got.Group; err != nil || got.ViewBox != "0 0 10 20" || got.Title != text+"\uFFFD" || g.ID != text || g.Text.Words != text || g.Text.X != "0.33" {
		t.Errorf("%v reads as %+v, %v", p, got, err)
	}
}

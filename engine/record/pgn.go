package record

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"morris/engine"
)

// PGN writes the game as Sanmill does, with a blank line after it. The tags for
// the result, the rules and the start are always the game's own.
func (g *Game) PGN(rules engine.Rules) string {
	var text strings.Builder
	result := cmp.Or(g.Result, Unfinished)
	for _, tag := range g.header(rules, result) {
		fmt.Fprintf(&text, "[%s \"%s\"]\n", tag.Name, tagQuoting.Replace(tag.Value))
	}
	const width = 80
	column := width
	for _, phrase := range append(g.movetext(), result) {
		if column += 1 + len(phrase); column > width {
			text.WriteByte('\n')
			column = len(phrase)
		} else {
			text.WriteByte(' ')
		}
		text.WriteString(phrase)
	}
	return text.String() + "\n\n"
}

var tagQuoting = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", " ", "\r", " ")

func (g *Game) header(rules engine.Rules, result string) []Tag {
	tags := slices.DeleteFunc(slices.Clone(g.Tags), func(tag Tag) bool {
		return slices.Contains([]string{"result", "variant", "setup", "fen"}, strings.ToLower(tag.Name))
	})
	tags = append(tags, Tag{"Result", result}, Tag{"Variant", variantName(rules)})
	if g.Start != rules.Start() {
		tags = append(tags, Tag{"SetUp", "1"}, Tag{"FEN", rules.FEN(g.Start)})
	}
	return tags
}

// movetext returns the moves and their notes, in phrases that a line break must not divide.
func (g *Game) movetext() []string {
	var phrases []string
	if g.Comment != "" {
		phrases = append(phrases, braced(g.Comment))
	}
	interrupted := true
	for i, turn := range g.Turns {
		move := turn.Move.String()
		if interrupted || g.Position(i).Turn == engine.White {
			move = g.Label(i) + " " + move
		}
		for k, glyph := range turn.Glyphs {
			if k == 0 && glyph > 0 && glyph < len(marks) {
				move += marks[glyph]
			} else {
				move += " $" + strconv.Itoa(glyph)
			}
		}
		phrases = append(phrases, move)
		if turn.Comment != "" {
			phrases = append(phrases, braced(turn.Comment))
		}
		for _, variation := range turn.Variations {
			phrases = append(phrases, "("+variation+")")
		}
		interrupted = turn.Comment != "" || len(turn.Variations) > 0
	}
	return phrases
}

// braced makes a comment of text. PGN has no way to write a "}" in one.
func braced(text string) string { return "{" + oneLine(strings.ReplaceAll(text, "}", ")")) + "}" }

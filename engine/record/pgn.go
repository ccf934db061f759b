package record

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"morris/engine"
	"morris/internal/system/textio"
)

// PGN writes the game as Sanmill does, with a blank line after it. The tags for
// the result, the rules and the start are always the game's own. An empty
// Result stands for the game's outcome. Control characters become blanks.
func (g *Game) PGN() string {
	var text strings.Builder
	result := cmp.Or(g.Result, Unfinished)
	if end := g.Outcome(); g.Result == "" && end.Drawn {
		result = Drawn
	} else if g.Result == "" && end.Over {
		result = [...]string{engine.White: WhiteWon, engine.Black: BlackWon}[end.Winner]
	}
	for _, tag := range g.header(result) {
		fmt.Fprintf(&text, "[%s \"%s\"]\n", tag.Name, tagQuoting.Replace(textio.Printable(tag.Value)))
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
		text.WriteString(textio.Printable(phrase))
	}
	return text.String() + "\n\n"
}

var tagQuoting = strings.NewReplacer(`"`, `\"`, `\`, `\\`)

func (g *Game) header(result string) []Tag {
	rules, start := g.Rules(), g.PositionAt(0)
	tags := slices.DeleteFunc(slices.Clone(g.Tags), func(tag Tag) bool {
		return slices.Contains([]string{"result", "variant", "rules", "setup", "fen"}, strings.ToLower(tag.Name))
	})
	tags = append(append(tags, Tag{"Result", result}), variantTags(rules)...)
	if start != rules.Start() {
		tags = append(tags, Tag{"SetUp", "1"}, Tag{"FEN", rules.FEN(start)})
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
	for ply := range g.Plies() {
		move, note := g.Move(ply).String(), g.Notes[ply]
		if interrupted || g.PositionAt(ply).Turn == engine.White {
			move = g.Label(ply) + " " + move
		}
		glyphs := note.Glyphs
		if len(glyphs) > 0 && glyphs[0] > 0 && glyphs[0] < len(marks) {
			move, glyphs = move+marks[glyphs[0]], glyphs[1:]
		}
		phrases = append(phrases, move)
		for _, glyph := range glyphs {
			phrases = append(phrases, "$"+strconv.Itoa(glyph))
		}
		if note.Comment != "" {
			phrases = append(phrases, braced(note.Comment))
		}
		for _, variation := range note.Variations {
			phrases = append(phrases, "("+variation+")")
		}
		interrupted = note.Comment != "" || len(note.Variations) > 0
	}
	return phrases
}

// braced makes a comment of text. PGN has no way to write a "}" in one, and it must not pass for an object in JSON.
func braced(text string) string {
	return "{" + oneLine(strings.ReplaceAll(strings.ReplaceAll(text, "}", ")"), `":`, `" :`)) + "}"
}

package record

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"morris/engine"
	"morris/internal/system/textio"
)

// PGN writes the game as Sanmill does, with a blank line after it. It begins with PGN's seven
// tags, which have "?" for what is unknown. The tags for
// the result, the rules and the start are always the game's own. An empty
// Result stands for the game's outcome. Control characters become blanks.
func (g *Game) PGN() string {
	var text strings.Builder
	result := cmp.Or(g.Result, ResultOf(g.Outcome()))
	for _, tag := range g.header(result) {
		fmt.Fprintf(&text, "[%s \"%s\"]\n", tag.Name, tagQuoting.Replace(textio.Printable(tag.Value)))
	}
	column := lineWidth
	for _, phrase := range append(g.movetext(0, g.Comment), result) {
		if column += 1 + len(phrase); column > lineWidth {
			text.WriteByte('\n')
			column = len(phrase)
		} else {
			text.WriteByte(' ')
		}
		text.WriteString(textio.Printable(phrase))
	}
	return text.String() + "\n\n"
}

// Variation writes the moves from a ply on, with their numbers and notes, as an entry for
// [Note.Variations]. To add a side line to a game, play it, call Variation, and take it back.
func (g *Game) Variation(from int) string { return strings.Join(g.movetext(max(from, 0), ""), " ") }

const lineWidth, unknownDate = 80, "????.??.??"

// ownTags are those that every header has in a place of its own, or that follow from the game.
var ownTags = strings.Fields("Event Site Date Round White Black Result Variant Rules SetUp FEN")

var tagQuoting = strings.NewReplacer(`"`, `\"`, `\`, `\\`)

func (g *Game) header(result string) []Tag {
	rules, start := g.Rules(), g.PositionAt(0)
	// Every game in PGN begins with the Seven Tag Roster.
	var tags []Tag
	for _, name := range ownTags[:6] {
		tags = append(tags, Tag{name, cmp.Or(g.Tag(name), map[string]string{"Date": unknownDate}[name], "?")})
	}
	tags = append(append(tags, Tag{"Result", result}), slices.DeleteFunc(slices.Clone(g.Tags), func(tag Tag) bool {
		return slices.ContainsFunc(ownTags, func(name string) bool { return strings.EqualFold(name, tag.Name) })
	})...)
	tags = append(tags, variantTags(rules)...)
	if start != rules.Start() {
		tags = append(tags, Tag{"SetUp", "1"}, Tag{"FEN", rules.FEN(start)})
	}
	return tags
}

// movetext returns a comment, and the moves from a ply on with their notes, in phrases that a line break must not divide.
func (g *Game) movetext(from int, comment string) []string {
	var phrases []string
	if comment != "" {
		phrases = append(phrases, braced(comment))
	}
	interrupted := true
	for ply := from; ply < g.Plies(); ply++ {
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
			phrases = append(phrases, divide("("+variation+")")...)
		}
		interrupted = note.Comment != "" || len(note.Variations) > 0
	}
	return phrases
}

// phraseStart matches a whole comment, or the start of a variation. Whatever else
// a variation holds is unchecked, and might mean something new at the start of a line.
var phraseStart = regexp.MustCompile(`\{[^}]*\}|\(\d+\.+ ([a-g][1-7]|pass)`)

// divide cuts a variation into phrases, if it is too long for a line.
func divide(variation string) (phrases []string) {
	start := 0
	for _, at := range phraseStart.FindAllStringIndex(variation, -1) {
		if len(variation) > lineWidth && at[0] > 0 && variation[at[0]-1] == ' ' {
			phrases, start = append(phrases, variation[start:at[0]-1]), at[0]
		}
	}
	return append(phrases, variation[start:])
}

// braced makes a comment of text. PGN has no way to write a "}" in one, and it must not pass for an object in JSON.
func braced(text string) string {
	return "{" + oneLine(strings.ReplaceAll(strings.ReplaceAll(text, "}", ")"), `":`, `" :`)) + "}"
}

package record

import (
	"regexp"
	"slices"
	"strings"

	"morris/engine"
	"morris/internal/system/textio"
)

// A token is the smallest part of a record, in whichever format it was written.
type token struct {
	kind   kind
	gap    bool // a blank line or a title comes before it, which may end a game
	move   engine.Move
	text   string
	name   string // of a tag, or semicolon for a comment that starts with one
	number int    // of a move or a glyph
	err    error
}

type kind uint8

const (
	moveToken    kind = iota // a move with lettered points
	numericToken             // a PlayOK move, or a row's number with no dot
	numberToken              // a move number with its dots
	openToken
	closeToken
	tagToken
	positionToken
	commandToken // an engine's "position" command, before its moves
	wordToken    // any other word
	faultToken   // text that cannot be split into tokens

	// No game begins with one of these.
	resultToken
	glyphToken
	commentToken
	listToken    // the "[" of an array of moves, whose "]" is a result with no text
	breakToken   // a sign that another game begins
	sideToken    // "White" or "Black"
	turnToken    // "Black to move"
	labelToken   // words that end in a colon
	verdictToken // a word such as "wins"
	warningToken // what a format had to guess
)

const semicolon = ";"

func hasKind(line []token, kinds ...kind) bool {
	return slices.ContainsFunc(line, func(t token) bool { return slices.Contains(kinds, t.kind) })
}

// A lexer turns its input into tokens: a line at a time, or all the lines that a format takes.
type lexer struct {
	*textio.Lines
	number int // of the first of those lines, from 1
	text   string
	tokens []token
	limit  error // that they have passed

	settings   *settings
	alone      bool // each line is an entry of a list, so moves and comments do not go on in the next
	setsOption bool // the latest line has one of Sanmill's options
	inList     bool // between the brackets of an array
	inMenus    bool // above the moves on a page of GoldToken
	headed     bool // a header has said how points such as (2,1) count, or a warning that there is none
	fromZero   bool // they count from 0
}

// scan goes to the next line, and reports whether there is one.
func (l *lexer) scan() bool {
	if !l.More() {
		return false
	}
	l.text = l.Take()
	l.number = l.Taken
	return true
}

// split returns the tokens of the text that begins with a line. They hold until it is called again.
func (l *lexer) split(line string) ([]token, error) {
	if len(line) > maxLineBytes {
		return nil, errLongLine
	}
	line, l.tokens, l.limit = strings.TrimSpace(line), l.tokens[:0], nil
	isTag := findTag(line) != nil
	l.setsOption = !isTag && l.settings.readOptions(line)
	if isTag || isPlainMoves(line) || !slices.ContainsFunc(formats, func(f format) bool { return f.opens.MatchString(front(line)) && f.read(l, line) }) {
		l.scanText(line)
	}
	if l.inMenus = l.inMenus && !hasKind(l.tokens, moveToken, tagToken); l.limit != nil {
		return nil, l.limit
	}
	return l.tokens, nil
}

// isPlainMoves spares most lines the formats' patterns.
func isPlainMoves(line string) bool {
	return strings.Trim(line, "abcdefgx0123456789-.!? ") == "" && len(line) > 1 && line[0] != '-' && line[1] != ' ' && !strings.Contains(line, "..") && strings.ContainsAny(line, "acdefg")
}

// front is as much of a line as patterns are tried on, for they are slow.
func front(line string) string { return line[:min(len(line), 300)] }

// emit and fail return true, so that a format can end with them.
func (l *lexer) emit(tokens ...token) bool {
	if l.tokens = append(l.tokens, tokens...); len(l.tokens) > maxLineWords {
		l.limit = errLongLine
	}
	return true
}

func (l *lexer) fail(err error) bool { return l.emit(token{kind: faultToken, err: err}) }

// nextIs reports whether there is a line after so many, of the kind that the pattern matches.
func (l *lexer) nextIs(i int, kind *regexp.Regexp) bool {
	text, ok := l.Peek(i)
	return ok && len(text) < 1000 && kind.MatchString(text)
}

var blankLine = pattern(`^\s*$`)

// blanks counts the blank lines that come next, up to a few.
func (l *lexer) blanks() (n int) {
	for n < 4 && l.nextIs(n, blankLine) {
		n++
	}
	return n
}

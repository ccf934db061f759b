package record

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"morris/engine"
)

type kind uint8

const (
	moveToken    kind = iota // a move with lettered points
	numericToken             // a PlayOK move, or a row's number with no dot
	numberToken              // a move number with its dots
	resultToken
	glyphToken
	commentToken
	openToken
	closeToken
	tagToken
	wordToken  // anything else; err says why it is no move
	faultToken // text that cannot be split into tokens
)

type token struct {
	kind   kind
	text   string
	name   string // of a tag
	number int    // of a move or a glyph
	move   engine.Move
	err    error
}

// A lexer splits its input into lines of tokens.
type lexer struct {
	*lines
	tokens []token

	comment     strings.Builder
	commentLine int  // where the open comment began, or 0
	inFooter    bool // of a GoldToken page
}

var (
	tagPattern = regexp.MustCompile(`^\[\s*(\w+)\s*["“”„]((?:[^\\]|\\.)*?\\?)["“”]\s*\]`)
	tagEscapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
	firstRow   = regexp.MustCompile(`(?i)^1\s+(place|[a-g][1-7])`)
	moveCells  = regexp.MustCompile(`(?i)^[a-gx\d\s.;"-]+$`)
)

// next returns the tokens of the next line, which hold until it is called again.
func (l *lexer) next() ([]token, error) {
	l.tokens = l.tokens[:0]
	switch more := l.scan(); {
	case len(l.text) > maxBytes:
		return nil, fmt.Errorf("line %d is %w, with over %d bytes: this is no record of games, or it needs line breaks", l.number, ErrTooLong, maxBytes)
	case !more && l.commentLine > 0 && errors.Is(l.err, io.EOF):
		l.abandonComment()
		return l.tokens, nil
	case !more:
		return nil, l.err
	}
	text := strings.TrimSpace(l.text)
	startsGame := strings.HasPrefix(text, "[") && tagPattern.MatchString(text)
	if l.commentLine > 0 && (startsGame || l.comment.Len() > maxBytes) {
		l.abandonComment()
	}
	switch {
	case l.commentLine > 0:
	case l.inFooter && !startsGame && !firstRow.MatchString(text), strings.HasPrefix(text, "%"), strings.HasPrefix(text, "#"):
		return nil, nil
	case strings.Contains(text, ";") && isSemicolonList(text):
		text = strings.ReplaceAll(text, ";", " ")
	}
	l.inFooter = false
	for text != "" {
		text = l.scanFront(text)
	}
	return l.tokens, nil
}

// isSemicolonList tells moves with semicolons between them, as spreadsheets save
// them, from moves with a comment, which has one semicolon and a blank beside it.
func isSemicolonList(line string) bool {
	return line[0] != ';' && moveCells.MatchString(respell(line)) && (strings.Count(line, ";") > 1 || !strings.Contains(line, " ;") && !strings.Contains(line, "; "))
}

func (l *lexer) abandonComment() {
	l.endComment(token{kind: faultToken, err: fmt.Errorf(`the comment that starts on line %d has no "}"`, l.commentLine)})
}

func (l *lexer) endComment(t token) {
	l.emit(t)
	l.commentLine, l.comment = 0, strings.Builder{}
}

func (l *lexer) emit(t token) { l.tokens = append(l.tokens, t) }

// scanFront takes a comment, a tag or a run of words off the front of a line, and returns the rest.
func (l *lexer) scanFront(text string) (rest string) {
	switch {
	case l.commentLine > 0:
		body, rest, closed := strings.Cut(text, "}")
		l.comment.WriteString(body + " ")
		if closed {
			l.endComment(token{kind: commentToken, text: oneLine(l.comment.String())})
		}
		return rest
	case text[0] == '{':
		l.commentLine = l.number
		return text[1:]
	case text[0] == ';':
		l.emit(token{kind: commentToken, text: oneLine(text[1:])})
		return ""
	case text[0] == '[':
		parts := tagPattern.FindStringSubmatch(text)
		if parts == nil {
			l.emit(token{kind: faultToken, err: fmt.Errorf(`%.40q is not a tag such as [Event "Club night"]`, text)})
			return ""
		}
		l.emit(token{kind: tagToken, name: parts[1], text: tagEscapes.Replace(parts[2])})
		return text[len(parts[0]):]
	}
	end := strings.IndexAny(text, "{;[")
	if end < 0 {
		end = len(text)
	}
	words, _, footer := strings.Cut(text[:end], "Quick Jump")
	l.scanWords(respell(words))
	if l.inFooter = footer; footer {
		return ""
	}
	return text[end:]
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (l *lexer) scanWords(text string) {
	separates := func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,|"“”`, c) }
	for word := range strings.FieldsFuncSeq(text, separates) {
		for word != "" {
			word = l.scanWord(word)
		}
	}
}

var (
	results = map[string]string{
		WhiteWon: WhiteWon, "1:0": WhiteWon, BlackWon: BlackWon, "0:1": BlackWon,
		Drawn: Drawn, "1/2": Drawn, "1/2:1/2": Drawn, "0.5-0.5": Drawn, Unfinished: Unfinished,
	}
	// marks is indexed by the glyph that each stands for.
	marks = []string{1: "!", "?", "!!", "??", "!?", "?!"}
	// fillers carry no information. "-" and the dots stand for a move that White did not make.
	fillers = []string{"white", "black", "win", "wins", "lose", "loses", "draw", "resign", "resigns", "txt", "-", "--", ".", "..", "..."}
)

// scanWord takes one token off the front of a word, and returns the rest.
func (l *lexer) scanWord(word string) (rest string) {
	rest = strings.TrimLeft(word, "0123456789")
	if n, err := strconv.Atoi(word[:len(word)-len(rest)]); err == nil && n > 0 && strings.HasPrefix(rest, ".") {
		rest = strings.TrimLeft(rest, ".")
		l.emit(token{kind: numberToken, text: word[:len(word)-len(rest)], number: n})
		return rest
	}
	end := 1 + strings.IndexAny(word[1:], "()!?$")
	switch {
	case word[0] == '(':
		l.emit(token{kind: openToken, text: "("})
		return word[1:]
	case word[0] == ')':
		l.emit(token{kind: closeToken, text: ")"})
		return word[1:]
	case word[0] == '!' || word[0] == '?':
		end = len(word) - len(strings.TrimLeft(word, "!?"))
	case end == 0:
		end = len(word)
	}
	if !slices.ContainsFunc(fillers, func(filler string) bool { return strings.EqualFold(filler, word[:end]) }) {
		l.emit(classify(word[:end]))
	}
	return word[end:]
}

func classify(word string) token {
	if result, ok := results[word]; ok {
		return token{kind: resultToken, text: result}
	}
	if glyph := slices.Index(marks, word); glyph > 0 {
		return token{kind: glyphToken, text: word, number: glyph}
	}
	if glyph, err := strconv.ParseUint(word[1:], 10, 8); word[0] == '$' && err == nil {
		return token{kind: glyphToken, text: word, number: int(glyph)}
	}
	if isNumeric(word) {
		return token{kind: numericToken, text: word}
	}
	m, err := ParseMove(strings.TrimSuffix(word, "."))
	if err != nil {
		return token{kind: wordToken, text: word, err: err}
	}
	return token{kind: moveToken, text: word, move: m}
}

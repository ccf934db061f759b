package record

import (
	"cmp"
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
	positionToken
	commandToken // an engine's "position" command, before its moves
	listToken    // the "[" of an array of moves, whose "]" is a result with no text
	breakToken   // a sign that another game begins
	sideToken    // "White" or "Black"
	labelToken   // words that end in a colon
	verdictToken // a word such as "wins"
	wordToken    // anything else
	faultToken   // text that cannot be split into tokens
)

type token struct {
	kind   kind
	move   engine.Move
	text   string
	name   string // of a tag, or semicolon for a comment that starts with one
	number int    // of a move or a glyph
	err    error
}

const semicolon = ";"

// A lexer splits its input into lines of tokens.
type lexer struct {
	*lines
	settings   *settings
	tokens     []token
	depth      int   // of the variations that the line has opened
	full       error // why no more of the line is read
	setsOption bool  // the latest line has one of Sanmill's options

	comment     strings.Builder
	commentLine int  // where the open comment began, or 0
	inList      bool // between the brackets of an array
	inFooter    bool // of a GoldToken page
}

var (
	// A tag is first read by PGN's rules, and then as people type it, with bare or curly quotation marks.
	strictTag    = regexp.MustCompile(`^\[\s*(\w+)\s*"((?:[^\\"]|\\.)*)"\s*\]`)
	typedTag     = regexp.MustCompile(`^\[\s*(\w+)\s*["“”„]((?:[^\\]|\\.)*?\\?)["“”]\s*\]`)
	tagStart     = regexp.MustCompile(`^\[\s*[A-Za-z]{3}\w*[\s"“”„]`)
	tagEscapes   = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
	firstRow     = regexp.MustCompile(`(?i)^(1\.?\s*(place|[a-g][1-7])|[a-g][1-7]\b)`)
	bracketedRow = regexp.MustCompile(`(?i)^\d+\)\s*[a-g][1-7]`) // as in "1) d6 d2"
	moveCells    = regexp.MustCompile(`(?i)^[a-gx\d\s.,;"-]+$`)
)

// findTag returns the text, the name and the value of the tag with which a text starts, or nil.
func findTag(text string) []string {
	if !strings.HasPrefix(text, "[") {
		return nil
	}
	if parts := strictTag.FindStringSubmatch(text); parts != nil {
		return parts
	}
	return typedTag.FindStringSubmatch(text)
}

// next returns the tokens of the next line, which hold until it is called again.
func (l *lexer) next() ([]token, error) {
	l.tokens = l.tokens[:0]
	switch more := l.scan(); {
	case !more && l.commentLine > 0 && errors.Is(l.err, io.EOF):
		l.abandonComment()
		return l.tokens, nil
	case !more:
		return nil, l.err
	}
	if err := l.split(l.text); err != nil {
		return nil, fmt.Errorf("line %d: %w", l.number, err)
	}
	return l.tokens, nil
}

// only returns the tokens of a line that stands alone.
func (l *lexer) only(line string) ([]token, error) {
	l.tokens, l.commentLine, l.inList, l.inFooter = l.tokens[:0], 0, false, false
	l.comment.Reset()
	err := l.split(line)
	if l.commentLine > 0 {
		l.abandonComment()
	}
	return l.tokens, err
}

// split adds the tokens of a line.
func (l *lexer) split(line string) error {
	if len(line) > maxLineBytes {
		return errLongLine
	}
	text := strings.TrimSpace(line)
	l.depth, l.full = 0, nil
	startsGame := findTag(text) != nil
	if l.comment.Len() > maxNoteBytes {
		return tooLong(fmt.Sprintf("the comment that starts on line %d", l.commentLine), maxNoteBytes, "bytes")
	}
	if l.commentLine > 0 && startsGame {
		l.abandonComment()
	}
	if l.inFooter = l.inFooter && !startsGame && !firstRow.MatchString(text); l.inFooter {
		return nil
	}
	l.setsOption = l.commentLine == 0 && !startsGame && l.settings.readOptions(text)
	switch {
	case l.commentLine > 0 || startsGame:
		l.scanText(text)
	case text == "" || text[0] == '%' || text[0] == '#' || l.scanLine(text):
	case text[0] == '[' && !l.inList && !tagStart.MatchString(text):
		l.emit(token{kind: listToken})
		l.inList = true
		l.scanText(text[1:])
	case !strings.Contains(text, "(") && bracketedRow.MatchString(text):
		l.scanText(strings.ReplaceAll(text, ")", "."))
	case strings.Contains(text, ";") && isSemicolonList(text):
		l.scanText(strings.ReplaceAll(text, ";", " "))
	default:
		l.scanText(text)
	}
	return l.full
}

func (l *lexer) scanText(text string) {
	for text != "" && l.full == nil {
		text = l.scanFront(text)
	}
}

// isSemicolonList tells moves with semicolons between them, as spreadsheets save
// them, from moves with a comment, which has one semicolon and a blank before it.
func isSemicolonList(line string) bool {
	return line[0] != ';' && moveCells.MatchString(respell(line)) && (strings.Count(line, ";") > 1 || !strings.Contains(line, " ;"))
}

func (l *lexer) abandonComment() {
	l.endComment(token{kind: faultToken, err: fmt.Errorf(`the comment that starts on line %d has no "}"`, l.commentLine)})
}

func (l *lexer) endComment(t token) {
	l.emit(t)
	l.commentLine, l.comment = 0, strings.Builder{}
}

// emit adds a token, unless the line has passed a limit.
func (l *lexer) emit(t token) {
	switch t.kind {
	case openToken:
		l.depth++
	case closeToken:
		l.depth--
	}
	switch {
	case l.depth > maxDepth:
		l.full = errDeepNest
	case len(l.tokens) == maxLineWords:
		l.full = errFullLine
	default:
		l.tokens = append(l.tokens, t)
	}
}

func (l *lexer) emitFault(err error) { l.emit(token{kind: faultToken, err: err}) }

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
		l.emit(token{kind: commentToken, name: semicolon, text: oneLine(text[1:])})
		return ""
	case text[0] == '[':
		return l.scanBracket(text)
	case text[0] == ']' && l.inList:
		l.emit(token{kind: resultToken})
		l.inList = false
		return text[1:]
	}
	end := 1 + strings.IndexAny(text[1:], "{;[]")
	if end == 0 {
		end = len(text)
	}
	words, _, footer := strings.Cut(text[:end], "Quick Jump")
	l.scanWords(respell(words))
	if l.inFooter = footer; footer {
		return ""
	}
	return text[end:]
}

// scanBracket takes a tag, or else a word such as a player's rating.
func (l *lexer) scanBracket(text string) (rest string) {
	if parts := findTag(text); parts != nil {
		l.emit(token{kind: tagToken, name: parts[1], text: tagEscapes.Replace(parts[2])})
		l.inList = false
		return text[len(parts[0]):]
	}
	if word, rest, closed := strings.Cut(text, "]"); closed && !strings.ContainsAny(word, `"“”„`) && (len(l.tokens) > 0 && !l.inList || !tagStart.MatchString(text)) {
		l.emit(token{kind: wordToken, text: word + "]"})
		return rest
	}
	l.emitFault(fmt.Errorf(`%.40q is not a tag such as [Event "Club night"]`, text))
	return ""
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (l *lexer) scanWords(text string) {
	separates := func(c rune) bool {
		return unicode.IsSpace(c) || strings.ContainsRune(`,|"“”`, c) || c == '\'' && l.inList
	}
	for word := range strings.FieldsFuncSeq(text, separates) {
		for word != "" && l.full == nil {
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
	// keywords are in lower case.
	keywords = map[string]kind{
		"white": sideToken, "black": sideToken, "weiss": sideToken, "weiß": sideToken, "schwarz": sideToken,
		"win": verdictToken, "wins": verdictToken, "lose": verdictToken, "loses": verdictToken,
		"draw": verdictToken, "resign": verdictToken, "resigns": verdictToken,
	}
)

// isFiller recognises words that carry no information. "-" and the dots stand for a move that White did not make.
func isFiller(word string) bool {
	return word == "-" || word == "--" || word == "." || word == ".." || word == "..." || strings.EqualFold(word, "txt")
}

// scanWord takes one token off the front of a word, and returns the rest.
func (l *lexer) scanWord(word string) (rest string) {
	rest = strings.TrimLeft(word, "0123456789")
	if n, err := strconv.Atoi(word[:len(word)-len(rest)]); err == nil && n > 0 && strings.HasPrefix(rest, ".") {
		rest = strings.TrimLeft(rest, ".")
		l.emit(token{kind: numberToken, text: word[:len(word)-len(rest)], number: n})
		return rest
	}
	end := wordEnd(word)
	if passes := word[:end] == "--" && len(l.tokens) > 0 && l.tokens[len(l.tokens)-1].kind == moveToken; passes || !isFiller(word[:end]) {
		l.emit(classify(word[:end]))
	}
	return word[end:]
}

// wordEnd finds the end of the first token in text that has no blanks, such as "White:d6!?".
func wordEnd(word string) int {
	switch word[0] {
	case '(', ')':
		return 1
	case '!', '?':
		return len(word) - len(strings.TrimLeft(word, "!?"))
	case '$':
		return len(word) - len(strings.TrimLeft(word[1:], "0123456789"))
	}
	for i := 1; i < len(word); i++ {
		if strings.IndexByte("()!?$", word[i]) >= 0 {
			return i
		}
		if word[i] == ':' && word[i-1] > '9' { // after a digit it may be part of a result
			return i + 1
		}
	}
	return len(word)
}

func classify(word string) token {
	t := token{kind: wordToken, text: word}
	switch {
	case word == "(":
		t.kind = openToken
	case word == ")":
		t.kind = closeToken
	case word[0] == '$':
		if glyph, err := strconv.ParseUint(word[1:], 10, 8); err == nil {
			t.kind, t.number = glyphToken, int(glyph)
		}
	case slices.Contains(marks, word):
		t.kind, t.number = glyphToken, slices.Index(marks, word)
	case results[word] != "":
		t.kind = resultToken
	case isNumeric(word):
		t.kind = numericToken
	case strings.ContainsAny(word, "1234567"): // or else the error would be made for nothing
		if m, err := ParseMove(strings.TrimSuffix(word, ".")); err == nil {
			t.kind, t.move = moveToken, m
		}
	default:
		t.kind = cmp.Or(keywords[strings.ToLower(word)], wordToken)
	}
	return t
}

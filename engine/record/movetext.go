package record

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// This file reads the last of the formats: PGN, of which a plain list of moves is the simplest case.

var (
	// A tag is first read by PGN's rules, and then as people type it, with bare or curly quotation marks.
	strictTag  = pattern(`^\[\s*(\w+)\s*"((?:[^\\"]|\\.)*)"\s*\]`)
	typedTag   = pattern(`^\[\s*(\w+)\s*["“”„]((?:[^\\]|\\.)*?\\?)["“”]\s*\]`)
	tagStart   = pattern(`^\[\s*[a-z]{3}\w*[\s"“”„]`)
	tagEscapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
	firstRow   = pattern(`^\s*(\[\s*\w+\s*"|1\.?\s*(place|` + point + `)|` + point + `\b)`)
	objectKey  = pattern(`^\s*"\w+":`)
	moveCells  = pattern(`^([a-gx\d\s.,;"-]|pass)+$`)
)

// findTag returns the text, the name and the value of the tag with which a text starts, or nil.
func findTag(text string) []string {
	if parts := strictTag.FindStringSubmatch(text); parts != nil {
		return parts
	}
	return typedTag.FindStringSubmatch(text)
}

// isSemicolonList tells moves with semicolons between them, as spreadsheets save
// them, from moves with a comment, which has one semicolon and a blank before it.
func isSemicolonList(line string) bool {
	plain, _ := respell(line, false)
	return moveCells.MatchString(plain) && (strings.Count(line, ";") > 1 || !strings.Contains(line, " ;"))
}

// scanText emits the comments, tags and words of a line, and returns true.
func (l *lexer) scanText(text string) bool {
	for text != "" && l.limit == nil {
		switch {
		case text[0] == '{':
			text = l.scanComment(text[1:])
		case text[0] == ';':
			return l.emit(token{kind: commentToken, name: semicolon, text: oneLine(text[1:])})
		case text[0] == '[':
			text = l.scanBracket(text)
		case text[0] == ']' && l.inList:
			l.emit(token{kind: resultToken})
			text, l.inList = text[1:], false
		default:
			end := cmp.Or(1+strings.IndexAny(text[1:], "{;[]"), len(text))
			words, _, foot := strings.Cut(text[:end], "Quick Jump")
			if l.scanWords(words); foot { // the menus below the moves on a page of GoldToken
				for !l.alone && l.More() && !l.nextIs(0, firstRow) {
					l.Take()
				}
				return true
			}
			text = text[end:]
		}
	}
	return true
}

// scanComment takes a comment from after its "{". If that ends on a later line, the rest of that line is the next to be read.
func (l *lexer) scanComment(text string) (rest string) {
	body, rest, closed := strings.Cut(text, "}")
	comment := []byte(body)
	for !closed && len(comment) <= maxNoteBytes {
		if l.alone || l.nextIs(0, typedTag) || l.nextIs(0, objectKey) && strings.TrimSpace(text) == "" || !l.More() {
			l.fail(fmt.Errorf(`the comment that starts on line %d has no "}", or is an object in JSON that needs to be on one line`, l.number))
			return ""
		}
		next, _ := l.Peek(0)
		body, after, ends := strings.Cut(next, "}")
		if comment, closed = append(append(comment, ' '), body...), ends; closed {
			l.Replace("{}" + after)
		} else {
			l.Take()
		}
	}
	if !closed {
		l.limit = tooLong(fmt.Sprintf("the comment that starts on line %d", l.number), maxNoteBytes, "bytes")
	}
	l.emit(token{kind: commentToken, text: oneLine(string(comment))})
	return rest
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
	l.fail(fmt.Errorf(`%.40q is not a tag such as [Event "Club night"]`, text))
	return ""
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// scanWords emits the tokens of text that has no comment or tag, and returns true.
func (l *lexer) scanWords(text string) bool {
	text, err := respell(text, l.fromZero)
	if err != nil {
		return l.fail(err)
	}
	separates := func(c rune) bool {
		return unicode.IsSpace(c) || strings.ContainsRune(`,|"“”`, c) || c == '\'' && l.inList
	}
	for word := range strings.FieldsFuncSeq(text, separates) {
		for word != "" && l.limit == nil {
			word = l.scanWord(word)
		}
	}
	return true
}

var (
	results = map[string]string{
		WhiteWon: WhiteWon, "1:0": WhiteWon, BlackWon: BlackWon, "0:1": BlackWon,
		Drawn: Drawn, "1/2": Drawn, "1/2:1/2": Drawn, "0.5-0.5": Drawn, Unfinished: Unfinished,
	}
	// marks is indexed by the glyph that each stands for.
	marks    = []string{1: "!", "?", "!!", "??", "!?", "?!"}
	verdicts = []string{"win", "wins", "lose", "loses", "draw", "resign", "resigns"}
)

// fillers carry no information. "-" and the dots stand for a move that White did not make.
var fillers = []string{"-", "--", ".", "..", "...", "txt", "TXT"}

// scanWord takes one token off the front of a word, and returns the rest.
func (l *lexer) scanWord(word string) (rest string) {
	rest = strings.TrimLeft(word, "0123456789")
	if n, err := strconv.Atoi(word[:len(word)-len(rest)]); err == nil && n > 0 && strings.HasPrefix(rest, ".") {
		rest = strings.TrimLeft(rest, ".")
		l.emit(token{kind: numberToken, text: word[:len(word)-len(rest)], number: n})
		return rest
	}
	end := wordEnd(word)
	if passes := word[:end] == "--" && len(l.tokens) > 0 && l.tokens[len(l.tokens)-1].kind == moveToken; passes || !slices.Contains(fillers, word[:end]) {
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
	case isSideName(word):
		t.kind = sideToken
	case slices.Contains(verdicts, strings.ToLower(word)):
		t.kind = verdictToken
	}
	return t
}

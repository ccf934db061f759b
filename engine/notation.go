package engine

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxPositionText is several times the longest position in any notation, which is a diagram in box-drawing characters.
const maxPositionText = 8 << 10

// String writes the position in plain form: the 24 points in reading order, the
// side to move, White's and Black's hand, an x for each capture owed, and the
// counter unless it is 0. The start is "........................ w 9 9".
func (p Position) String() string {
	text := make([]byte, 0, 40)
	for _, point := range readingOrder {
		text = append(text, p.symbol(point))
	}
	text = fmt.Appendf(text, " %c %d %d", p.Turn.letter(), p.Hand[White], p.Hand[Black])
	if p.Owed > 0 {
		text = append(text, " "+strings.Repeat("x", int(p.Owed))...)
	}
	if p.Counter > 0 {
		text = fmt.Appendf(text, " %d", p.Counter)
	}
	return string(text)
}

func (c Color) letter() byte { return "wb"[c&1] }

func (p Position) symbol(point Point) byte {
	switch {
	case p.Men[White].Has(point):
		return 'W'
	case p.Men[Black].Has(point):
		return 'B'
	}
	return '.'
}

// ParsePosition reads a position and checks it with [Rules.Check]. It takes the
// plain form of [Position.String], in which lists of points may replace the
// board and empty hands may then be left out: "white a7 d7 g7 black b6 d6 f4 w".
// It also takes every dialect of Sanmill's FEN, and MFEN, where "_" may stand for a
// blank; the line that Malom copies; a state of the NNMM data sets; and a diagram or lists
// of points with a sentence such as "Black to move".
func (r Rules) ParsePosition(text string) (Position, error) { return r.ParsePositionIn(Order{}, text) }

// ParsePositionIn is [Rules.ParsePosition] for a plain form whose board lists the
// points in the given order. Notations that have an order of their own keep it.
func (r Rules) ParsePositionIn(order Order, text string) (Position, error) {
	if len(text) > maxPositionText {
		return Position{}, fmt.Errorf("the text has %d bytes, and a position has at most %d", len(text), maxPositionText)
	}
	text = strings.TrimFunc(text, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune("\uFEFF\"'“”`", c) })
	parse := r.parseLine
	if isDiagram(text) {
		parse = r.parseDiagram
	}
	p, err := parse(order, text)
	if err != nil {
		return Position{}, fmt.Errorf("cannot read the position: %w", err)
	}
	if err := r.Check(p); err != nil {
		return Position{}, fmt.Errorf("impossible position: %w", err)
	}
	return p, nil
}

var (
	gbgpPosition = regexp.MustCompile(`^[wb]:w[a-g1-7,]*:b[a-g1-7,]*(:\d+)?$`)
	nnmmPosition = regexp.MustCompile(`^[ome]{24}\d{4}$`)
	valueAndMore = regexp.MustCompile(`\d[\s,;x]+(win|draw|loss|unknown|stored|#|\d+-\d).*\n`)
	llmPosition  = regexp.MustCompile(`^([wb.]{24})\|([wb])\|(\d+)\|(\d+)$`)
)

// parseLine tells the notations of one line apart.
func (r Rules) parseLine(order Order, text string) (Position, error) {
	if p, ok := parseUsual(order, text); ok {
		return p, nil
	}
	switch lower := strings.ToLower(text); {
	case strings.HasPrefix(lower, "mfen"):
		return r.parseMFEN(text)
	case strings.Contains(lower, "malom") || strings.HasPrefix(text, "-1,"):
		return r.parseMalom(text)
	case strings.ContainsAny(text, "*@") || strings.Contains(text, "/") && !order.named: // no other board has these symbols
		return parseFEN(text)
	case gbgpPosition.MatchString(lower):
		return Position{}, errors.New(`it is in GBGP's notation, which leaves out the men in hand: write it as in "white b4 c4 black d2 d6 w 7 7"`)
	case llmPosition.MatchString(lower):
		return r.parseLLM(order, llmPosition.FindStringSubmatch(lower)[1:])
	case nnmmPosition.MatchString(lower):
		return parseNNMM(lower)
	case strings.Contains(lower, "\n") && valueAndMore.MatchString(lower):
		return Position{}, errors.New("more lines follow its value: give one position")
	default:
		return parsePlain(order, lower)
	}
}

// parseUsual is a quick [parsePlain] for the lines that come by the million: those that
// [Position.String] writes for a position with nothing after the hands, and one figure in each.
func parseUsual(order Order, text string) (p Position, ok bool) {
	if len(text) != Points+len(" w 0 0") {
		return p, false
	}
	for i, point := range order.Points() {
		switch text[i] {
		case 'W':
			p.Men[White] |= point.Set()
		case 'B':
			p.Men[Black] |= point.Set()
		case '.':
		default:
			return p, false
		}
	}
	state := text[Points:]
	if state[1] == 'b' {
		p.Turn = Black
	}
	p.Hand = [2]uint8{state[3] - '0', state[5] - '0'}
	return p, state[0] == ' ' && state[1] == p.Turn.letter() && state[2] == ' ' && state[4] == ' ' && max(p.Hand[White], p.Hand[Black]) <= 9
}

// parseLLM reads the fields of NMM_LLM's "BOARD|W|5|5". A plain form with bars in it would look the same and mean another position.
func (r Rules) parseLLM(order Order, fields []string) (p Position, err error) {
	if !order.named {
		return p, fmt.Errorf("NMM_LLM writes positions like this one, in ring order and with the men placed: if it is one, give --points %v; if not, put blanks for the bars", ringOrder(0))
	}
	if p.Men, err = parseBoard(order, fields[0]); err != nil {
		return p, err
	}
	return p, cmp.Or(p.parseTurn(fields[1]), r.parsePlaced(&p, fields[2:]...))
}

// parseNNMM reads a state of the NNMM data sets: M for the mover's men, E for the enemy's and O for none, and then
// the hands and the men on the board, with the mover's first. It names no colour, so the hands decide.
func parseNNMM(text string) (p Position, err error) {
	symbols, counts := strings.NewReplacer("m", "w", "e", "b", "o", "."), strings.Split(text[Points:], "")
	if counts[0] > counts[1] {
		p.Turn, symbols, counts = Black, strings.NewReplacer("m", "b", "e", "w", "o", "."), []string{counts[1], counts[0], counts[3], counts[2]}
	}
	p.Men, _ = parseBoard(Order{}, symbols.Replace(text[:Points])) // the pattern has checked it
	err = cmp.Or(p.parseHands(counts[0], counts[1]), p.checkCounts(counts[2:]...))
	return p, err
}

// parsePlain is given text in lower case.
func parsePlain(order Order, text string) (p Position, err error) {
	words := plainWords(text)
	if len(words) == 0 {
		return p, errors.New(`it is empty; the start, for example, is "........................ w 9 9"`)
	}
	if _, lists := parseColor(strings.TrimSuffix(plainEnglish.Replace(words[0]), " to")); lists {
		return p, p.parseDescription(words, false)
	}
	if p.Men, err = parseBoard(order, words[0]); err != nil {
		return p, err
	}
	return p, p.parseState(words[1:])
}

func plainWords(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,;:="`, c) })
}

func parseColor(word string) (c Color, ok bool) {
	if word == "b" || word == "black" {
		return Black, true
	}
	return White, word == "w" || word == "white"
}

// boardSpellings undoes what word processors make of three dots, and what other programs write between rings and for no man.
var boardSpellings = strings.NewReplacer("…", "...", "/", "", "e", ".")

func parseBoard(order Order, word string) (men [2]Set, err error) {
	if len(word) == Points && strings.Contains(word, "e") && strings.Trim(word, "wbe") == "" && !order.named {
		return men, fmt.Errorf("muehlespiel writes boards with E like this one, in ring order: give --points %v, or the order that this board has", ringOrder(1))
	}
	if order.named || !strings.Contains(word, "e") {
		word = boardSpellings.Replace(word)
	}
	if n := utf8.RuneCountInString(word); n != Points {
		return men, fmt.Errorf(`the board %.30q has %d characters: give 24 of W, B and ".", or lists as in "white a7 d7 g7 black b6 d6 f4 w"`, word, n)
	}
	points := order.Points()
	for i, symbol := range []rune(word) {
		if c, ok := parseColor(string(symbol)); ok {
			men[c] |= points[i].Set()
		} else if symbol != '.' {
			return men, fmt.Errorf(`the board has %q on %v: use W, B or "."`, symbol, points[i])
		}
	}
	return men, nil
}

// startsValue matches the first word of what Morris prints after a position: its value, or its sector before that.
var startsValue = regexp.MustCompile(`^(win|draw|loss|unknown|stored|#.*|\d+-\d+(-\d+-\d+)?)$`)

// parseState reads all that follows the men.
func (p *Position) parseState(words []string) error {
	if len(words) < 3 {
		return errors.New(`after the men come the side to move and the men in White's and Black's hand, as in "w 0 0"`)
	}
	if err := cmp.Or(p.parseTurn(words[0]), p.parseHands(words[1], words[2])); err != nil {
		return err
	}
	words = words[3:]
	if i := slices.IndexFunc(words, startsValue.MatchString); i >= 0 {
		words = words[:i]
	}
	if len(words) > 0 && (words[0] == "x" || words[0] == "xx") {
		p.Owed, words = uint8(len(words[0])), words[1:]
	}
	if len(words) > 1 || len(words) == 1 && p.parseCounter(words[0]) != nil {
		return fmt.Errorf("%.30q follows the hands, where only x or xx (captures owed) and the draw counter may", strings.Join(words, " "))
	}
	return nil
}

func (p *Position) parseTurn(word string) error {
	var ok bool
	if p.Turn, ok = parseColor(word); !ok {
		return fmt.Errorf("the side to move is %.20q: use w or b", word)
	}
	return nil
}

func (p *Position) parseHands(white, black string) error {
	for c, word := range []string{white, black} {
		n, err := strconv.ParseUint(word, 10, 8)
		if err != nil {
			return fmt.Errorf("%v's hand is %.20q: give a number of men", Color(c), word)
		}
		p.Hand[c] = uint8(n)
	}
	return nil
}

func (p *Position) parseCounter(word string) error {
	n, err := strconv.ParseUint(word, 10, 16)
	if err != nil {
		return fmt.Errorf("the draw counter is %.20q: give a number of plies", word)
	}
	p.Counter = uint16(n)
	return nil
}

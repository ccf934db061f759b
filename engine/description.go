package engine

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A description gives a position in words: lists of points as books print them, or the caption of a diagram.
// Its phrases may come in any order. The patterns are for words in lower case, with a blank after each.
var (
	plainEnglish = strings.NewReplacer("weiß", "white", "weiss", "white", "schwarz", "black", "am zug", "to move", "'s", " to", "’s", " to")

	turnPhrase = regexp.MustCompile(`^(white|black) to (move|turn|play|place|capture) (?:or move )?(?:and may fly to any empty point )?` +
		`(?:(?:and )?(?:win|draw|unknown|(?:white|black) wins)(?: in \d+ pl\w+)? )?`)
	handsPhrase = regexp.MustCompile(`^in hand white (\d+) black (\d+) `)
	// countPhrase has the hands, and all that the Mulino server prints below its diagram.
	countPhrase = regexp.MustCompile(`^(?:(white|black) (?:in hand|checkers( on board)?) (\d+)|phase (?:first|second|final)) `)
	menPhrase   = regexp.MustCompile(`^(white|black|w|b) ((?:[a-z]\d+ )*)`)
)

type description struct {
	rest          string
	parts         []string // of the latest phrase
	listed        [2]bool
	turn, verb    string
	hands, counts [2]string
}

func (d *description) cut(phrase *regexp.Regexp) bool {
	if d.parts = phrase.FindStringSubmatch(d.rest); d.parts != nil {
		d.rest = d.rest[len(d.parts[0]):]
	}
	return d.parts != nil
}

// parseDescription reads the men, unless they have been drawn, and all that follows them.
func (p *Position) parseDescription(words []string, drawn bool) (err error) {
	both := [2]bool{true, true}
	d := description{rest: strings.ReplaceAll(plainEnglish.Replace(strings.Join(words, " "))+" ", ". ", " "), listed: [2]bool{drawn, drawn}}
	for err == nil {
		switch {
		case d.turn == "" && d.cut(turnPhrase):
			d.turn, d.verb = d.parts[1], d.parts[2]
		case d.hands == [2]string{} && d.cut(handsPhrase):
			d.hands = [2]string(d.parts[1:])
		case d.cut(countPhrase):
			if c, ok := parseColor(d.parts[1]); ok && d.parts[2] == "" {
				d.hands[c] = d.parts[3]
			} else if ok {
				d.counts[c] = d.parts[3]
			}
		case d.listed != both && d.cut(menPhrase):
			c, _ := parseColor(d.parts[1])
			if d.listed[c] {
				return fmt.Errorf("%v's men are listed twice and %v's not at all", c, c.Other())
			}
			d.listed[c] = true
			p.Men[c], err = parsePoints(strings.Fields(d.parts[2]))
		case d.listed != both && d.rest != "":
			return fmt.Errorf(`%.30q is neither a side nor a point: list the men as in "white a7 d7 g7 black b6 d6 f4 w"`, strings.TrimSpace(d.rest))
		default:
			return d.conclude(p, drawn)
		}
	}
	return err
}

// conclude sets the side to move and the hands, from the phrases or from the words of the plain form.
func (d *description) conclude(p *Position, drawn bool) error {
	state, counted := strings.Fields(d.rest), d.counts != [2]string{}
	if counted && d.turn == "" && d.hands != [2]string{"0", "0"} {
		d.turn = map[bool]string{true: "w", false: "b"}[d.hands[White] == d.hands[Black]]
	}
	switch worded := d.turn != "" || d.hands != [2]string{}; {
	case worded && len(state) > 0:
		return fmt.Errorf("%.30q follows the side to move or the hands", strings.Join(state, " "))
	case d.listed != [2]bool{true, true} || d.turn == "" && len(state) == 0:
		return errors.New(`give both sides' men and then the side to move, as in "white a7 d7 g7 black b6 d6 f4 w" or with "Black to move"`)
	case d.verb == "place" && d.hands == [2]string{}, (d.hands[White] == "") != (d.hands[Black] == ""):
		return errors.New(`give both hands, as in "In hand: White 5, Black 6"`)
	case worded:
		state = []string{d.turn, cmp.Or(d.hands[White], "0"), cmp.Or(d.hands[Black], "0"), map[string]string{"capture": "x"}[d.verb]}
		state = slices.DeleteFunc(state, func(word string) bool { return word == "" })
	case !drawn && (len(state) == 1 || len(state) == 2 && state[1] == "x"):
		state = slices.Insert(state, 1, "0", "0")
	}
	if counted {
		return cmp.Or(p.checkCounts(d.counts[:]...), p.parseState(state))
	}
	return p.parseState(state)
}

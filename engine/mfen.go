package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const mfenHeader = "MFEN/1.0 mill24-state-v1"

// mfenPoint returns the point of an MFEN's i-th symbol. The two orders agree.
func mfenPoint(i int) Point { return Point(i) }

// mfenEndings names each status in an outcome.
var mfenEndings = [...]string{
	TooFewMen: "fewer-than-minimum", LimitReached: "no-progress",
	Blocked: "no-legal-move", BlockedDraw: "no-legal-move", BoardFull: "board-full", BoardFullLoss: "board-full",
}

// mfenVerdicts are the endings that a position does not show.
var mfenVerdicts = []string{"no-progress", "repetition", "no-legal-primary-action", "agreement", "resignation", "adjudication"}

// MFEN writes the position in the Mill Interchange Format, version 1.0. A
// position does not know how many plies led to it, so the MFEN has the fewest
// that fit the hands.
func (r Rules) MFEN(p Position) string {
	side, phase := p.Turn.letter(), 'm'
	if p.Sector().MoverHand > 0 {
		phase = 'p'
	}
	action := phase
	if p.Owed > 0 {
		action = 'r'
	} else if r.Status(p) != InPlay {
		side, phase, action = '-', 'o', 'o'
	}
	return fmt.Sprintf("%s %s %c %c %c %d,%d %s %d %d %s", mfenHeader, p.rings("WB.", mfenPoint), side, phase, action,
		p.Hand[White], p.Hand[Black], r.mfenObligation(p), p.Counter, r.fewestPlies(p), r.mfenOutcome(p))
}

func (r Rules) mfenObligation(p Position) string {
	if p.Owed == 0 {
		return "-"
	}
	return fmt.Sprintf("%c:mill:b:%c:%d:%06x:%[2]c", p.Turn.letter(), p.Turn.Other().letter(), p.Owed, uint32(r.Takeable(p.theirs())))
}

func (r Rules) mfenOutcome(p Position) string {
	switch status := r.Status(p); {
	case status == InPlay:
		return "-"
	case status.Lost():
		return fmt.Sprintf("%c:%s", p.Turn.Other().letter(), mfenEndings[status])
	default:
		return "d:" + mfenEndings[status]
	}
}

func (r Rules) parseMFEN(text string) (p Position, err error) {
	fields := strings.Fields(strings.NewReplacer("_", " ", "…", "...").Replace(text))
	if header := strings.Join(fields[:min(2, len(fields))], " "); !strings.EqualFold(header, mfenHeader) {
		return p, fmt.Errorf("%.50q is an unknown version or profile: an MFEN starts with %q", header, mfenHeader)
	}
	const count = 11
	if len(fields) < count {
		return p, fmt.Errorf("the MFEN has %d of its %d fields: give all of it", len(fields), count)
	}
	if len(fields) > count {
		return p, fmt.Errorf("the MFEN's extension %.30q is unknown or belongs to other rules", fields[count])
	}
	if p.Men, err = parseRings(fields[2], "WB.", mfenPoint); err != nil {
		return p, err
	}
	for i := range fields {
		fields[i] = strings.ToLower(fields[i])
	}
	side, stage, obligation, outcome := fields[3], fields[4]+" "+fields[5], fields[7], fields[10]
	white, black, _ := strings.Cut(fields[6], ",")
	if err := cmp.Or(p.parseHands(white, black), p.parseCounter(fields[8])); err != nil {
		return p, err
	}
	plies, err := strconv.ParseUint(fields[9], 10, 64)
	if err != nil {
		return p, fmt.Errorf("the MFEN's count of plies is %.20q: it must be a number", fields[9])
	}
	switch owes := obligation != "-"; {
	case outcome != "-" && side == "-" && stage == "o o" && !owes:
		return r.finishMFEN(p, outcome, Color(plies&1))
	case outcome == "-" && (stage == "p p" || stage == "m m") && !owes:
		return p, p.parseTurn(side)
	case outcome == "-" && (stage == "p r" || stage == "m r") && owes:
		err := cmp.Or(p.parseTurn(side), r.oweMFEN(&p, obligation))
		return p, err
	}
	return p, fmt.Errorf("the MFEN's side, phase and action %.20q do not go with its obligation %.40q and outcome %.40q", side+" "+stage, obligation, outcome)
}

// oweMFEN finds how many captures give the obligation.
func (r Rules) oweMFEN(p *Position, obligation string) error {
	for _, p.Owed = range []uint8{2, 1} {
		if r.mfenObligation(*p) == obligation {
			return nil
		}
	}
	return fmt.Errorf("the MFEN's obligation %.60q belongs to other rules: under the %v rules a mill here gives %q", obligation, r, r.mfenObligation(*p))
}

// finishMFEN finds the side to move, which a finished game leaves out: from the
// outcome if that names a winner by the rules, and else from the count of plies.
func (r Rules) finishMFEN(p Position, outcome string, byPlies Color) (Position, error) {
	winner, ending, _ := strings.Cut(outcome, ":")
	p.Turn = byPlies
	if slices.Contains(mfenVerdicts, ending) && slices.Contains([]string{"w", "b", "d"}, winner) {
		return p, nil
	}
	for _, p.Turn = range []Color{p.Turn, p.Turn.Other()} {
		if r.mfenOutcome(p) == outcome {
			return p, nil
		}
	}
	return p, fmt.Errorf("the MFEN's outcome %.40q is not that of its board under the %v rules", outcome, r)
}

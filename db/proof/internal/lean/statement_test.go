package main

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"morris/engine"
)

// A proof about the wrong rules is worth nothing.
func TestTheStatementHasTheEnginesMoves(t *testing.T) {
	moves := program(t, "moves")
	for i := range 4 {
		rules := engine.Rules{SafeMills: i&1 != 0, DoubleCapture: i&2 != 0}
		t.Run(rules.String(), func(t *testing.T) {
			t.Parallel()
			random, positions := rand.New(rand.NewPCG(27, uint64(i))), make([]engine.Position, 100_000)
			var input bytes.Buffer
			for n := range positions {
				positions[n] = randomPosition(random)
				s := view(positions[n])
				fmt.Fprintln(&input, i&1, i>>1, s[0], s[1], s[2], s[3])
			}
			command := exec.CommandContext(t.Context(), moves)
			command.Stdin = &input
			output, err := command.Output()
			lines := strings.Split(strings.TrimSpace(string(output)), "\n")
			if err != nil || len(lines) != 1+len(positions) {
				t.Fatalf("%s prints %d lines: %v", moves, len(lines), err)
			}
			var names []string
			for p := range engine.Point(engine.Points) {
				names = append(names, fmt.Sprintf("Morris.Point.%v %d", p, p.Set()))
			}
			if lines[0] != strings.Join(names, " ") {
				t.Fatalf("the points and their bits are not the engine's: %s", lines[0])
			}
			seen := map[string]int{}
			for n, p := range positions {
				compare(t, rules, p, lines[1+n])
				for kind, is := range kinds(rules, p) {
					if seen[kind] += 0; is {
						seen[kind]++
					}
				}
			}
			if t.Log(seen); slices.Min(slices.Collect(maps.Values(seen))) < 100 {
				t.Error("some kind of position is too rare")
			}
		})
	}
}

// view returns the mover's men and hand, and the other side's.
func view(p engine.Position) [4]int {
	us, them := p.Turn, p.Turn.Other()
	return [4]int{int(p.Men[us]), int(p.Hand[us]), int(p.Men[them]), int(p.Hand[them])}
}

// compare takes the statement's line about a position: whether it is lost, and where its moves lead.
func compare(t *testing.T, rules engine.Rules, p engine.Position, line string) {
	t.Helper()
	fields := strings.Fields(line)
	if status := rules.Status(p); status.Lost() != (fields[0] == "1") || !status.Lost() && status != engine.InPlay {
		t.Fatalf("%v: the engine says %v, and the statement %s", p, status, line)
	}
	stated, legal := map[[4]int]bool{}, map[[4]int]bool{}
	for words := range slices.Chunk(fields[1:], 4) {
		var next [4]int
		for i, word := range words {
			var err error
			if next[i], err = strconv.Atoi(word); err != nil {
				t.Fatal(err)
			}
		}
		stated[next] = true
	}
	for _, m := range rules.Moves(p) {
		legal[view(rules.Apply(p, m))] = true
	}
	if !maps.Equal(stated, legal) {
		t.Fatalf("%v: the engine's moves lead to %v, and the statement's to %v", p, legal, stated)
	}
}

// kinds says which of the rules' corners a position tests.
func kinds(rules engine.Rules, p engine.Position) map[string]bool {
	ours, theirs, moves := p.Men[p.Turn], p.Men[p.Turn.Other()], rules.Moves(p)
	closes := func(mills int) bool {
		return slices.ContainsFunc(moves, func(m engine.Move) bool {
			men := ours&^m.From.Set() | m.To.Set()
			return (rules.Board.InMills(men) &^ rules.Board.InMills(men&^m.To.Set())).Len() > 3*(mills-1)
		})
	}
	loose := (theirs &^ rules.Board.InMills(theirs)).Len()
	return map[string]bool{
		"too few men":                     rules.Status(p) == engine.TooFewMen,
		"blocked":                         rules.Status(p) == engine.Blocked,
		"placing":                         len(moves) > 0 && p.Hand[p.Turn] > 0,
		"flying":                          p.Hand[p.Turn] == 0 && ours.Len() == 3,
		"a mill against no men":           closes(1) && theirs == 0,
		"a mill against all in mills":     closes(1) && theirs != 0 && loose == 0,
		"two mills":                       closes(2),
		"two mills against all in mills":  closes(2) && theirs != 0 && loose == 0,
		"two mills against one loose man": closes(2) && theirs.Len() > 1 && loose == 1,
	}
}

// randomPosition often builds mills and blockades, which men that are strewn at random seldom make.
func randomPosition(random *rand.Rand) engine.Position {
	p := engine.Position{Turn: engine.Color(random.IntN(2))}
	us, them, lines := p.Turn, p.Turn.Other(), engine.Rules{}.Board.Lines()
	put := func(side engine.Color, points engine.Set) {
		if men := p.Men[side] | points&p.Empty(); men.Len() <= 9 {
			p.Men[side] = men
		}
	}
	strew := func(side engine.Color, men int) {
		for range men {
			put(side, engine.Point(random.IntN(engine.Points)).Set())
		}
	}
	mill := func(line [3]engine.Point) engine.Set { return line[0].Set() | line[1].Set() | line[2].Set() }
	switch random.IntN(4) {
	case 0:
		strew(us, random.IntN(12))
		strew(them, random.IntN(12))
	case 1: // a blockade, if the men suffice
		strew(us, 3+random.IntN(3))
		for man := range p.Men[us].All() {
			put(them, engine.Rules{}.Board.Neighbours(man))
		}
	default: // the mover needs one point for two mills, and the other side has mills
		gap := engine.Point(random.IntN(engine.Points)).Set()
		for _, line := range lines {
			if mill(line)&gap != 0 && random.IntN(8) > 0 {
				put(us, mill(line)&^gap)
			}
		}
		for range random.IntN(6) {
			if m := mill(lines[random.IntN(len(lines))]); m&(p.Men[us]|gap) == 0 {
				put(them, m)
			}
		}
		strew(us, random.IntN(4))
		strew(them, random.IntN(3))
	}
	if random.IntN(2) == 0 {
		for side, men := range p.Men {
			p.Hand[side] = uint8(random.IntN(10 - men.Len()))
		}
	}
	return p
}

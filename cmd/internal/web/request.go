package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"

	"morris/engine"
	"morris/engine/record"
)

// A request is what a client has sent.
type request struct {
	rules engine.Rules
	query url.Values
	body  []byte
	// random is a source that the field "seed" makes repeatable.
	random *rand.Rand
}

// text returns a field, in which "_" may stand for a blank.
func (r request) text(name string) string { return strings.ReplaceAll(r.query.Get(name), "_", " ") }

// number returns a field that must lie in a range, or a default if it is absent.
func (r request) number(name string, absent, least, most int) (int, error) {
	if !r.query.Has(name) {
		return absent, nil
	}
	n, err := strconv.Atoi(r.query.Get(name))
	if err != nil || n < least || n > most {
		return 0, badRequest(fmt.Errorf("%s is %.20q: give a number from %d to %d", name, r.query.Get(name), least, most))
	}
	return n, nil
}

func newRequest(rules engine.Rules, query url.Values, body []byte) (request, error) {
	const maxSeed = 1<<31 - 1
	seed, err := request{query: query}.number("seed", rand.IntN(maxSeed), 0, maxSeed)
	return request{rules, query, body, rand.New(rand.NewPCG(uint64(seed), 0))}, err
}

// ofGame makes an endpoint of a function that wants the field "moves" played from the position "fen".
func ofGame(answer func(context.Context, request, *engine.Game) (any, error)) endpoint {
	return func(ctx context.Context, r request) (any, error) {
		g, err := r.game()
		if err != nil {
			return nil, badRequest(err)
		}
		return answer(ctx, r, g)
	}
}

func (r request) game() (*engine.Game, error) {
	if !r.query.Has("fen") {
		return nil, errors.New("the position is missing: add ?fen= and a FEN, an MFEN or the plain form")
	}
	start, err := r.rules.ParsePosition(r.text("fen"))
	if err != nil {
		return nil, err
	}
	return r.play(start, r.text("moves"))
}

// play plays a list of moves, which has commas or blanks between them.
func (r request) play(start engine.Position, moves string) (*engine.Game, error) {
	g, _ := engine.NewGame(r.rules, start) // its reader has checked it
	for i, word := range strings.Fields(strings.ReplaceAll(moves, ",", " ")) {
		m, err := record.ParseMove(word)
		if err == nil {
			err = cmp.Or(g.Play(m), checkLength(g))
		}
		if err != nil {
			return nil, fmt.Errorf("move %d of the list: %w", i+1, err)
		}
	}
	return g, nil
}

func checkLength(g *engine.Game) error {
	if g.Plies() > maxPlies {
		return fmt.Errorf(`a game here has at most %d plies: "morris analyze" takes longer ones`, maxPlies)
	}
	return nil
}

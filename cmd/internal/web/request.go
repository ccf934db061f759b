package web

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"

	"morris/engine"
	"morris/engine/record"
)

// A request is what a client has sent. The errors of its methods are all refusals.
type request struct {
	rules engine.Rules
	query url.Values
	body  []byte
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

// random returns a source that the field "seed" makes repeatable.
func (r request) random() (*rand.Rand, error) {
	const maxSeed = 1<<31 - 1
	seed, err := r.number("seed", rand.IntN(maxSeed), 0, maxSeed)
	return rand.New(rand.NewPCG(uint64(seed), 0)), err
}

func (r request) position() (engine.Position, error) {
	if !r.query.Has("fen") {
		return engine.Position{}, badRequest(errors.New("the position is missing: add ?fen= and a FEN, an MFEN or the plain form"))
	}
	p, err := r.rules.ParsePosition(r.text("fen"))
	if err != nil {
		return p, badRequest(err)
	}
	return p, nil
}

// game plays the field "moves" from the position.
func (r request) game() (*engine.Game, error) {
	start, err := r.position()
	if err != nil {
		return nil, err
	}
	g, err := engine.NewGame(r.rules, start)
	if err != nil {
		return nil, badRequest(err)
	}
	for i, word := range strings.Fields(strings.ReplaceAll(r.text("moves"), ",", " ")) {
		m, err := record.ParseMove(word)
		if err == nil {
			err = cmp.Or(g.Play(m), checkLength(g))
		}
		if err != nil {
			return nil, badRequest(fmt.Errorf("move %d of the list: %w", i+1, err))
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

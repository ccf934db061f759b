//go:build js

// Command library is the JavaScript package's program. js/index.js starts a copy of it for each database.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"
	"syscall/js"

	"morris/cmd/internal/wasm"
	"morris/cmd/internal/wire"
	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/internal/system/lists"
)

func main() {
	d := new(database)
	wasm.Serve(map[string]wasm.Task{
		"open": d.open, "probe": d.probe, "moves": d.moves, "choose": d.choose, "play": d.play,
		"close": func(context.Context, js.Value) (any, error) { return nil, d.Close() },
	})
}

type database struct{ *db.DB }

// open takes a path, a URL or a Source.
func (d *database) open(_ context.Context, given js.Value) (_ any, err error) {
	options := db.Options{CacheBytes: int64(given.Get("cacheBytes").Float())}
	if source := given.Get("source"); source.Type() == js.TypeString {
		d.DB, err = db.Open(source.String(), &options)
	} else {
		d.DB, err = wasm.Open(source, options)
	}
	return map[string]string{"rules": d.Rules().String(), "kind": d.Kind().String(), "start": d.Start().String()}, err
}

func (d *database) probe(ctx context.Context, texts js.Value) (_ any, err error) {
	positions := make([]engine.Position, texts.Length())
	for i := range positions {
		if positions[i], err = d.Rules().ParsePosition(texts.Index(i).String()); err != nil {
			if len(positions) > 1 {
				err = fmt.Errorf("position %d: %w", i, err)
			}
			return nil, marked(err, fs.ErrInvalid)
		}
	}
	values, err := d.ProbeAllContext(ctx, positions, db.BatchOptions{})
	return lists.Map(values, wire.ValueOf), err
}

func (d *database) moves(_ context.Context, given js.Value) (any, error) {
	g, err := d.game(given)
	if err != nil {
		return nil, err
	}
	moves, err := d.Moves(g.Position())
	return lists.Map(moves, func(m db.Move) wire.Move { return wire.MoveOf(m.Move, m.Value) }), err
}

func (d *database) choose(ctx context.Context, given js.Value) (any, error) {
	g, err := d.game(given)
	level, levelErr := play.ParseLevel(given.Get("level").String())
	if err := errors.Join(err, levelErr); err != nil || g.Outcome().Over {
		return nil, err
	}
	m, err := play.Player{DB: d.DB, Level: level, Rand: rand.New(rand.NewPCG(uint64(given.Get("seed").Float()), 0))}.Choose(ctx, g)
	if err == nil && level == play.Perfect && m.Value.Result == db.Unknown {
		err = fmt.Errorf(`%v is %w: "morris solve --position" adds it`, g.Position(), db.ErrNotSolved)
	}
	return m.Move.String(), err
}

func (d *database) play(_ context.Context, given js.Value) (any, error) {
	g, err := d.game(given)
	if err != nil {
		return nil, err
	}
	p, end := g.Position(), g.Outcome()
	reply := map[string]any{"position": p.String(), "moves": lists.Map(d.Rules().Moves(p), engine.Move.String), "over": end.Over, "reason": end.Reason}
	if end.Over && !end.Drawn {
		reply["winner"] = strings.ToLower(end.Winner.String())
	}
	return reply, nil
}

// game plays a Game, as index.d.ts declares it.
func (d *database) game(given js.Value) (*engine.Game, error) {
	start, err := d.Rules().ParsePosition(given.Get("start").String())
	if err != nil {
		return nil, marked(err, fs.ErrInvalid)
	}
	g, err := engine.NewGame(d.Rules(), start)
	for i, moves := 0, given.Get("moves"); err == nil && i < moves.Length(); i++ {
		var m engine.Move
		if m, err = engine.ParseMove(moves.Index(i).String()); err != nil {
			return nil, marked(err, engine.ErrIllegalMove)
		}
		err = g.Play(m)
	}
	return g, err
}

// marked gives an error the code of another, and leaves its words as they are.
func marked(err, like error) error { return fmt.Errorf("%w%.0w", err, like) }

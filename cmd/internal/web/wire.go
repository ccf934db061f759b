package web

import (
	"strings"

	"morris/engine"
)

// This file has the JSON forms that several replies share. page/api.js declares them for the scripts.

type move struct {
	Move  string   `json:"move"`
	From  string   `json:"from,omitempty"`
	To    string   `json:"to,omitempty"`
	Takes []string `json:"takes,omitempty"`
}

func moveOf(m engine.Move) move {
	return move{m.String(), m.From.Set().String(), m.To.Set().String(), names(m.Takes)}
}

// cautions say what is legal in a position, but often a slip.
type cautions struct {
	Handicap bool `json:"handicap,omitempty"`
	Surplus  bool `json:"surplus,omitempty"`
}

func cautionsOf(rules engine.Rules, p engine.Position) cautions {
	return cautions{rules.Handicap(p), rules.Surplus(p)}
}

type bySide[T any] struct {
	White T `json:"w"`
	Black T `json:"b"`
}

func forSides[T any](of func(engine.Color) T) bySide[T] {
	return bySide[T]{of(engine.White), of(engine.Black)}
}

func letter(c engine.Color) string { return "wb"[c : c+1] }

func names(points engine.Set) []string { return strings.Fields(points.String()) }

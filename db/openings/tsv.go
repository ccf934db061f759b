package openings

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"strings"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/internal/system/lists"
	"morris/internal/system/textio"
)

// WriteLines writes a header and a row for each line, with tabs between the fields.
// docs/guide/openings.md describes the columns.
func WriteLines(w io.Writer, lines iter.Seq[*Line]) error {
	out := bufio.NewWriter(w)
	writeRow(out, "depth", "line", "transpositions", "position", "sector", "result", "plies", "winning", "drawing", "losing", "traps", "reasons",
		"games", "white_won", "drawn", "black_won", "thrown_by_white", "thrown_by_black")
	for l := range lines {
		n, others := l.Played, lists.Map(l.Transpositions, func(r Route) string { return joined(r.path()) })
		traps, reasons := lists.Map(l.Traps, func(t play.Try) engine.Move { return t.Move }), lists.Map(l.Traps, play.Try.String)
		writeRow(out, l.Plies, joined(l.path()), strings.Join(others, "; "), l.Position, l.Position.Sector(), l.Value.Result, plies(l.Value),
			moveList(l.Yielding(db.Win)), moveList(l.Yielding(db.Draw)), moveList(l.Yielding(db.Loss)), joined(traps), strings.Join(reasons, "; "),
			n.Games, n.WhiteWon, n.Drawn, n.BlackWon, n.Thrown[engine.White], n.Thrown[engine.Black])
	}
	return out.Flush()
}

// WriteSlips is like [WriteLines], with a row for each slip of those lines.
func WriteSlips(w io.Writer, lines iter.Seq[*Line]) error {
	out := bufio.NewWriter(w)
	writeRow(out, "file", "game", "ply", "side", "position", "move", "before", "result", "plies", "best", "line", "onward")
	for l := range lines {
		for _, s := range l.Slips {
			writeRow(out, pathCell(s.Source), s.Game, s.Ply+1, strings.ToLower(s.Side.String()), s.Position, s.Move,
				s.Before.Result, s.Value.Result, plies(s.Value), s.Best, joined(l.path()), joined(s.Onward))
		}
	}
	return out.Flush()
}

// writeRow leaves any error for the writer's Flush to report.
func writeRow(w *bufio.Writer, fields ...any) {
	fmt.Fprintf(w, "%v"+strings.Repeat("\t%v", len(fields)-1)+"\n", fields...)
}

// pathCell spells a file's name so that a spreadsheet takes it for neither a formula nor a quotation.
func pathCell(path string) string {
	if path = textio.Printable(path); strings.IndexAny(path, `=+-@" `) == 0 {
		return "./" + path
	}
	return path
}

// plies is empty for a value that has no distance.
func plies(v db.Value) string {
	if v.Distance == db.NoDistance {
		return ""
	}
	return fmt.Sprint(v.Plies)
}

func joined(moves []engine.Move) string { return strings.Trim(fmt.Sprint(moves), "[]") }

func moveList(moves []Move) string {
	return joined(lists.Map(moves, func(m Move) engine.Move { return m.Move }))
}

package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"morris/cmd/internal/wire"
	"morris/db"
	"morris/db/dataset"
	"morris/internal/system/lists"
	"morris/internal/system/parallel"
)

// A rowFormat says how export prints its rows, and with which lists of moves.
type rowFormat struct{ json, best, good, values bool }

// entryFields is a line of JSON from export or find. No field is called "moves", which the readers of lists would play.
type entryFields struct {
	Position string `json:"position"`
	wire.Value
	BestMoves  []string    `json:"best_moves,omitzero"`
	GoodMoves  []string    `json:"good_moves,omitzero"`
	MoveValues []wire.Move `json:"move_values,omitzero"`
}

// rowsAtOnce is the number of rows that one thread puts into words.
const rowsAtOnce = 256

// write prints the rows up to the first error.
func (f rowFormat) write(ctx context.Context, out io.Writer, rows iter.Seq2[dataset.Row, error], threads int) error {
	var failed error
	batches := func(yield func([]dataset.Row) bool) {
		var batch []dataset.Row
		for row, err := range rows {
			if failed = err; err != nil {
				break
			}
			if batch = append(batch, row); len(batch) == rowsAtOnce {
				if !yield(batch) {
					return
				}
				batch = make([]dataset.Row, 0, rowsAtOnce)
			}
		}
		if len(batch) > 0 {
			yield(batch)
		}
	}
	header := f.header() // held back until there is a row
	err := parallel.InOrder(ctx, threads, batches, f.text, func(text []byte) error {
		_, err := out.Write(append(header, text...))
		header = nil
		return err
	})
	return cmp.Or(err, failed)
}

func (f rowFormat) header() []byte {
	if f.json {
		return nil
	}
	header := "board,side,white_hand,black_hand,result,plies,distance"
	for i, wanted := range []bool{f.best, f.good, f.values} {
		if wanted {
			header += [...]string{",best_moves", ",good_moves", ",move_values"}[i]
		}
	}
	return []byte(header + "\n")
}

func (f rowFormat) text(rows []dataset.Row) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	for _, row := range rows {
		if fields := f.fields(row); !f.json {
			text.Write(fields.appendCSV(text.AvailableBuffer()))
		} else if err := encoder.Encode(fields); err != nil {
			return nil, err
		}
	}
	return text.Bytes(), nil
}

// fields sorts the moves of equal value by name, so that their order does not depend on the kind of database.
func (f rowFormat) fields(row dataset.Row) entryFields {
	fields := entryFields{Position: row.Position.String(), Value: wire.ValueOf(row.Value)}
	if f.best {
		fields.BestMoves = sortedNames(row.BestMoves())
	}
	if f.good {
		fields.GoodMoves = sortedNames(row.GoodMoves())
	}
	if f.values {
		fields.MoveValues = make([]wire.Move, len(row.Moves))
		first := 0 // of the moves that are worth as much as the one in hand
		for i, m := range row.Moves {
			fields.MoveValues[i] = wire.MoveOf(m.Move, m.Value)
			if i+1 == len(row.Moves) || row.Moves[i+1].Value != m.Value {
				slices.SortFunc(fields.MoveValues[first:i+1], func(a, b wire.Move) int { return cmp.Compare(a.Move, b.Move) })
				first = i + 1
			}
		}
	}
	return fields
}

func sortedNames(moves []db.Move) []string {
	names := lists.Map(moves, func(m db.Move) string { return m.Move.String() })
	slices.Sort(names)
	return names
}

// appendCSV quotes nothing, since no field can hold a comma or a quotation mark.
func (e entryFields) appendCSV(line []byte) []byte {
	line = fmt.Appendf(line, "%s,%s,", strings.ReplaceAll(e.Position, " ", ","), e.Result)
	if e.Plies != nil {
		line = fmt.Append(line, *e.Plies)
	}
	line = append(append(line, ','), e.Distance...)
	var values []string
	if e.MoveValues != nil {
		values = make([]string, len(e.MoveValues))
	}
	for i, m := range e.MoveValues {
		if values[i] = m.Move + ":" + m.Result; m.Plies != nil {
			values[i] += fmt.Sprint(":", *m.Plies)
		}
	}
	for _, list := range [][]string{e.BestMoves, e.GoodMoves, values} {
		if list != nil {
			line = append(append(line, ','), strings.Join(list, " ")...)
		}
	}
	return append(line, '\n')
}

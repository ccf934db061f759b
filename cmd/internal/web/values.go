package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"

	"morris/cmd/internal/wire"
	"morris/db"
	"morris/engine"
	"morris/engine/record"
)

type valuesReply struct {
	Values []*lineReply `json:"values"` // nil for a line with no position
}

// A lineReply has a value or an error.
type lineReply struct {
	*wire.Value
	Handicap bool   `json:"handicap,omitempty"`
	Error    string `json:"error,omitempty"`
}

// values answers each line of a list.
func (a *api) values(ctx context.Context, r request) (any, error) {
	var (
		lines     = []*lineReply{}
		positions []engine.Position
		valued    []*lineReply // those of the positions
	)
	for row, err := range record.ReadRows(ctx, bytes.NewReader(r.body), record.Options{Rules: a.rules}) {
		var line *lineReply
		switch fault, isFault := errors.AsType[*record.Error](err); {
		case isFault:
			line = &lineReply{Error: fault.Err.Error()}
		case err != nil:
			return nil, err
		case !row.Empty:
			line = &lineReply{Handicap: a.rules.Handicap(row.Start)}
			positions, valued = append(positions, row.Position), append(valued, line)
		}
		if lines = append(lines, line); len(lines) > maxLines {
			return nil, refusal{http.StatusRequestEntityTooLarge,
				fmt.Errorf(`the list has more than %d lines: send it in parts, or use "morris query --values -"`, maxLines)}
		}
	}
	values, err := a.DB.ProbeAllContext(ctx, positions, db.BatchOptions{})
	for i, v := range values {
		valued[i].Value = new(wire.ValueOf(v))
	}
	return valuesReply{lines}, err
}

package db

import (
	"context"

	"morris/engine"
)

// ProbeAsMany is [DB.ProbeAllContext] in batches of a given size, each of which is planned as if it were large.
func (d *DB) ProbeAsMany(ctx context.Context, positions []engine.Position, o BatchOptions, size int) ([]Value, error) {
	return d.probeAll(ctx, positions, o, size, 0)
}

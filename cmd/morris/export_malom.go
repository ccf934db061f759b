package main

import (
	"context"
	"fmt"
	"io"

	"morris/db"
	"morris/db/malom"
)

func (f *exportFlags) exportMalom(ctx context.Context, d *db.DB, out io.Writer) error {
	made, err := malom.Write(ctx, d, f.out, malom.Options{Sectors: f.options.Sectors, Threads: f.options.Threads, Progress: f.options.Progress})
	if err != nil {
		return blame(err)
	}
	fmt.Fprintf(out, "Sectors written to %s in Malom's format: %d, in %s.\n", f.out, made.Written, formatBytes(made.Bytes))
	if made.Kept > 0 {
		fmt.Fprintf(out, "Sectors that were there already: %d.\n", made.Kept)
	}
	if made.Skipped > 0 {
		fmt.Fprintf(out, "Sectors left out, as the format is for the game with %d men a side: %d.\n", d.Rules().Men(), made.Skipped)
	}
	if made.Missing > 0 {
		fmt.Fprintf(out, "Sectors of the whole game that the folder lacks: %d.\n", made.Missing)
	}
	switch {
	case made.Graded:
		fmt.Fprintln(out, "The files suit the folder's own .secval file, and must stay with it.")
	case made.Missing > 0:
		fmt.Fprintln(out, "Keep these files apart from Malom's own: each kind is misread with the other's .secval file. Sanmill adds some\n"+
			"of Malom's wherever they are missing, so give it the whole game, or export straight into the folder that it has filled.")
	}
	return nil
}

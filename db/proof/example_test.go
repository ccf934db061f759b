package proof_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"morris/db"
	"morris/db/proof"
)

func Example() {
	d, err := db.Open("../testdata/exact.pack", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	p, err := d.Rules().ParsePosition("white a7 d7 g4 black b2 d2 c5 w")
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "proof")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	ctx, path := context.Background(), filepath.Join(dir, "win.proof")
	if _, err := proof.Make(ctx, d, p, path, proof.Options{}); err != nil {
		log.Fatal(err)
	}

	// The check needs no database.
	claim, err := proof.Check(ctx, path, proof.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(claim.Rules, claim.Position == p.String(), claim.Result)
	// Output: standard true win
}

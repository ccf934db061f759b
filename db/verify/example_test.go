package verify_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"morris/db"
	"morris/db/verify"
	"morris/engine"
	"morris/solver"
)

// threeMen solves the game with three men a side, and opens it.
func threeMen() (d *db.DB, remove func()) {
	dir, err := os.MkdirTemp("", "morris")
	if err == nil {
		err = solver.Solve(context.Background(), dir, solver.Options{Targets: []engine.Sector{engine.Start(3).Sector()}})
	}
	if err == nil {
		d, err = db.Open(dir, nil)
	}
	if err != nil {
		log.Fatal(err)
	}
	return d, func() { d.Close(); os.RemoveAll(dir) }
}

func ExampleCheck() {
	d, remove := threeMen()
	defer remove()

	report, err := verify.Check(context.Background(), d, verify.Options{})
	if errors.Is(err, verify.ErrWrong) {
		fmt.Println("wrong:", report.Wrong)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Sectors, "sectors are right")
	// Output: 7 sectors are right
}

func ExampleFingerprint() {
	d, remove := threeMen()
	defer remove()

	digest, err := verify.Fingerprint(context.Background(), d, verify.Options{Start: engine.Start(3)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%x\n", digest.Sum)
	// Output: b63b8d1e2d0e8fe57829eaafad13cc8163a7d050ec3153b91be3754865d6c161
}

package malom_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"morris/db"
	"morris/db/malom"
	"morris/engine"
	"morris/solver"
)

func ExampleWrite() {
	dir, err := os.MkdirTemp("", "morris")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	ctx, solved, strong := context.Background(), filepath.Join(dir, "solved"), filepath.Join(dir, "strong")
	if err := solver.Solve(ctx, solved, solver.Options{Targets: []engine.Sector{{Mover: 3, Opponent: 3}}}); err != nil {
		log.Fatal(err)
	}
	d, err := db.Open(solved, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()

	made, err := malom.Write(ctx, d, strong, malom.Options{})
	if err != nil {
		log.Fatal(err)
	}
	files, _ := os.ReadDir(strong)
	for _, file := range files {
		fmt.Println(file.Name())
	}
	fmt.Println(made.Missing, "sectors of the whole game are missing")
	// Output:
	// std.secval
	// std_3_3_0_0.sec2
	// 497 sectors of the whole game are missing
}

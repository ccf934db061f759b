package pack_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"morris/db"
	"morris/db/pack"
	"morris/engine"
	"morris/solver"
)

func ExampleWrite() {
	dir, err := os.MkdirTemp("", "morris")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	ctx, folder, path := context.Background(), filepath.Join(dir, "three"), filepath.Join(dir, "three.pack")
	if err := solver.Solve(ctx, folder, solver.Options{Targets: []engine.Sector{engine.Start(3).Sector()}}); err != nil {
		log.Fatal(err)
	}

	made, err := pack.Write(ctx, folder, path, db.Play, pack.Options{})
	if err != nil {
		log.Fatal(err)
	}
	cells, err := pack.Compare(ctx, path, folder, pack.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(made.Sectors, "sectors, whose", cells, "stored cells agree with the folder")
	// Output:
	// 7 sectors, whose 201990 stored cells agree with the folder
}

func ExampleCompareSample() {
	var packs [2]*db.DB
	for i, path := range []string{"../testdata/play.pack", "../testdata/exact.pack"} {
		d, err := db.Open(path, nil)
		if err != nil {
			log.Fatal(err)
		}
		defer d.Close()
		packs[i] = d
	}
	const positions, seed = 100, 1
	fmt.Println(pack.CompareSample(context.Background(), packs[0], packs[1], positions, seed, pack.Options{}))
	// Output: <nil>
}

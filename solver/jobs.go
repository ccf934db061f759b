package solver

import (
	"context"
	"fmt"

	"morris/engine"
	"morris/internal/storage/omit"
	"morris/internal/system/lists"
	"morris/solver/internal/folder"
	"morris/solver/internal/schedule"
)

// This file has what a program needs to spread a solve over many jobs, each with [Options.TargetsOnly].

// Prepare creates the folder of a database and labels it with its rules. It fails if the folder holds other rules.
func Prepare(ctx context.Context, dir string, rules engine.Rules) error {
	return folder.Folder{Dir: dir, Rules: rules}.Label(ctx)
}

// Overhead bounds the bytes of memory that a solve needs besides its tables.
func Overhead(threads int) int64 { return schedule.Overhead(threads) }

// FileSize estimates the bytes of some sectors' files.
func FileSize(rules engine.Rules, sectors ...engine.Sector) int64 {
	return lists.Sum(sectors, func(s engine.Sector) int64 { return schedule.FileSize(rules, s) })
}

// CheckDisk fails if a folder's disk has fewer bytes free than are needed.
func CheckDisk(dir string, need int64) error { return schedule.CheckDisk(dir, need) }

// Drop keeps only the counts of some sectors, as [Options.Drop] does. No job may need them any more.
func Drop(ctx context.Context, dir string, rules engine.Rules, sectors []engine.Sector) error {
	for _, s := range sectors {
		if !omit.FromFolder(rules, s) {
			return fmt.Errorf("a database cannot do without sector %v", s)
		}
		if err := (folder.Folder{Dir: dir, Rules: rules}).Drop(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

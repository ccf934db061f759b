package solver

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"testing"
	"time"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/solver/internal/kernel"
	"morris/solver/internal/table"
)

// BenchmarkSolve times whole games, files included.
func BenchmarkSolve(b *testing.B) {
	for _, c := range []struct {
		men     int
		options Options
	}{
		{6, Options{Threads: 2}}, {6, Options{Threads: 2, PureGo: true}},
		{7, Options{Threads: 2}}, {7, Options{Threads: 1}},
		{8, Options{Threads: 2}}, {9, Options{Threads: 2}},
	} {
		b.Run(fmt.Sprintf("men=%d/threads=%d/purego=%t", c.men, c.options.Threads, c.options.PureGo), func(b *testing.B) {
			c.options.Targets = []engine.Sector{engine.Start(c.men).Sector()}
			_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // on Linux, forgets the peak so far
			for b.Loop() {
				timeSolve(b, c.options)
			}
			status, _ := os.ReadFile("/proc/self/status")
			if peak := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status); peak != nil {
				kibibytes, _ := strconv.ParseFloat(string(peak[1]), 64)
				b.ReportMetric(kibibytes/(1<<20), "peak-GiB")
			}
		})
	}
}

// timeSolve solves the endgames first and then the rest, to tell their times apart.
func timeSolve(b *testing.B, options Options) {
	steps, err := Plan(options.Rules, options.Targets)
	if err != nil {
		b.Fatal(err)
	}
	dir, men := b.TempDir(), options.Targets[0].MoverHand
	options.TrustFiles = true
	for _, phase := range []struct {
		name   string
		target engine.Sector
	}{{"moving", engine.Sector{Mover: men, Opponent: men}}, {"placing", options.Targets[0]}} {
		var cells int64
		for _, step := range steps {
			for _, s := range step.Sectors {
				if s.Placing() == phase.target.Placing() {
					cells += int64(index.For(s).Size)
				}
			}
		}
		options.Targets = []engine.Sector{phase.target}
		began := time.Now()
		if err := Solve(b.Context(), dir, options); err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(time.Since(began).Seconds(), phase.name+"-s")
		b.ReportMetric(float64(time.Since(began))*float64(options.Threads)/float64(cells), phase.name+"-core-ns/cell")
	}
}

// BenchmarkSweep times one sweep of seven men against six on one thread, with each set of kernels.
func BenchmarkSweep(b *testing.B) {
	filled := func(mover, opponent int) *table.Table {
		layout := index.For(engine.Sector{Mover: mover, Opponent: opponent})
		return &table.Table{Layout: layout, Cells: bytes.Repeat([]byte{1}, layout.Size+kernel.Slack)[:layout.Size]}
	}
	s := &side{own: filled(7, 6), exits: filled(7, 6), quiet: afterMove(filled(6, 7)), changed: &changes{limit: -1}}
	for _, set := range []kernel.Set{kernel.Fastest(), kernel.Portable} {
		b.Run(set.Name, func(b *testing.B) {
			w := newMethod(engine.Rules{}, set, 1).worker(0)
			for b.Loop() {
				for _, cluster := range clustersOf(s.own.Layout) {
					w.sweepCluster(s, cluster)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*s.own.Layout.Size), "ns/cell")
		})
	}
}

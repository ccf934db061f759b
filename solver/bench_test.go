package solver

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"testing"
	"time"

	"morris/engine"
	"morris/internal/layout/index"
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
			if step.Sectors[0].Placing() == phase.target.Placing() {
				cells += step.cells()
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

// BenchmarkPass times one pass over a large sector on one core, which does not
// depend on the values, beside a plain copy of as many cells.
func BenchmarkPass(b *testing.B) {
	r := &run{options: Options{Threads: 1}}
	dismiss, err := r.hireCrew()
	if err != nil {
		b.Fatal(err)
	}
	defer dismiss()
	defer r.pool.close()
	j := &task{run: r, ctx: b.Context()}
	defer j.releaseAll()
	sector := engine.Sector{Mover: 8, Opponent: 7}
	s := &side{own: j.newTable(sector), quiet: afterTurn(j.newTable(sector.After(0))), captures: j.newTable(sector), moves: (*worker).bestSlides}
	for _, t := range j.held {
		clear(t.cells)
	}
	for name, pass := range map[string]func(){
		"sweep": func() { j.sweep(s, newChanges(-1)) },
		"copy":  func() { copy(s.own.cells, s.captures.cells) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				pass()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*index.For(sector).Size), "ns/cell")
		})
	}
}

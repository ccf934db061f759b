package solver

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"morris/engine"
	"morris/solver/internal/folder"
	"morris/solver/internal/schedule"
)

// A stretch is a part of a traced step: work on one core, and then a loop of tasks that any cores may share.
type stretch struct {
	alone time.Duration
	tasks []time.Duration
}

// A traced is a step of a real solve, with its state in a replay.
type traced struct {
	schedule.Step
	stretches []stretch

	started bool
	loops   [][]time.Duration // still to do; work on one core is a loop of one task
	running int
}

// wakeUp is what the model assumes that the start of a loop costs, with no core doing useful work.
const wakeUp = 30 * time.Microsecond

// replay is a model of how long the steps would take on so many cores, with so much memory for tables.
// It starts steps and shares out cores as the scheduler does, and takes each task to last as long
// as it did. It leaves out memory bandwidth, the disk, and that more memory spares reading tables back.
func replay(steps []traced, cores int, memory int64) (took, work time.Duration) {
	type busyCore struct {
		until time.Duration
		step  *traced
	}
	var (
		busy   []busyCore // the soonest last
		queue  []*traced  // the steps with tasks to hand out, by how long they have had them
		solved = map[engine.Sector]bool{}
		slots  = cores
	)
	steps = slices.Clone(steps)
	startSteps := func() {
		for i := range steps {
			s := &steps[i]
			if s.started || slices.ContainsFunc(s.Needs, func(need engine.Sector) bool { return !solved[need] }) {
				continue
			}
			if slots == 0 || s.Memory > memory || slots < cores && 2*s.Memory > memory {
				return
			}
			for _, part := range s.stretches {
				if s.loops, work = append(s.loops, []time.Duration{part.alone + wakeUp}), work-wakeUp; len(part.tasks) > 0 {
					s.loops = append(s.loops, part.tasks)
				}
			}
			s.started, slots, memory, queue = true, slots-1, memory-s.Memory, append(queue, s)
		}
	}
	for startSteps(); len(queue)+len(busy) > 0; {
		for len(busy) < cores && len(queue) > 0 {
			s := queue[0]
			core := busyCore{took + s.loops[0][0], s}
			at, _ := slices.BinarySearchFunc(busy, core, func(a, b busyCore) int { return int(b.until - a.until) })
			busy, work, s.running = slices.Insert(busy, at, core), work+s.loops[0][0], s.running+1
			if s.loops[0] = s.loops[0][1:]; len(s.loops[0]) == 0 {
				queue = queue[1:]
			}
		}
		s := busy[len(busy)-1].step
		took, busy = busy[len(busy)-1].until, busy[:len(busy)-1]
		if s.running--; s.running > 0 || len(s.loops[0]) > 0 {
			continue
		}
		if s.loops = s.loops[1:]; len(s.loops) > 0 {
			queue = append(queue, s)
			continue
		}
		for _, sector := range s.Sectors {
			solved[sector] = true
		}
		slots, memory = slots+1, memory+s.Memory
		startSteps()
	}
	return took, work
}

// trace solves a game, and returns its steps with the time of each task.
func trace(tb testing.TB, men, threads int) (steps []traced, took time.Duration) {
	plan, err := Plan(engine.Rules{}, []engine.Sector{engine.Start(men).Sector()})
	if err != nil {
		tb.Fatal(err)
	}
	costed, run := withCosts(engine.Rules{}, plan), newRun(tb.TempDir(), Options{Threads: threads})
	for _, step := range costed {
		steps = append(steps, traced{Step: step})
	}
	run.Trace = func(step int, loop folder.Loop) folder.Loop {
		last := time.Now()
		return func(n int, work func(thread, i int) error) error {
			part := stretch{time.Since(last), make([]time.Duration, n)}
			defer func() { steps[step].stretches, last = append(steps[step].stretches, part), time.Now() }()
			return loop(n, func(thread, i int) error {
				defer func(began time.Time) { part.tasks[i] = time.Since(began) }(time.Now())
				return work(thread, i)
			})
		}
	}
	began := time.Now()
	if err := run.Do(tb.Context(), costed); err != nil {
		tb.Fatal(err)
	}
	return steps, time.Since(began)
}

// BenchmarkReplay traces a solve on two threads, and reports how busy the model keeps more cores.
func BenchmarkReplay(b *testing.B) {
	for _, men := range []int{6, 7, 8, 9} {
		b.Run(fmt.Sprint("men=", men), func(b *testing.B) {
			for b.Loop() {
				steps, measured := trace(b, men, 2)
				b.ReportMetric(measured.Seconds(), "real-s")
				for _, cores := range []int{2, 8, 16, 64} {
					took, work := replay(steps, cores, schedule.DefaultMemory(cores)-schedule.Overhead(cores))
					b.ReportMetric(took.Seconds(), fmt.Sprintf("model-%d-s", cores))
					b.ReportMetric(100*work.Seconds()/took.Seconds()/float64(cores), fmt.Sprintf("model-%d-%%busy", cores))
				}
			}
		})
	}
}

func TestTheReplayHeedsNeedsCoresAndMemory(t *testing.T) {
	const s = time.Second
	step := func(men int, needs ...engine.Sector) traced {
		return traced{
			Step:      schedule.Step{Sectors: []engine.Sector{{Mover: men}}, Needs: needs, Memory: 1},
			stretches: []stretch{{s - wakeUp, []time.Duration{2 * s, s, s}}},
		}
	}
	steps := []traced{step(1), step(2), step(3, engine.Sector{Mover: 1}, engine.Sector{Mover: 2})}
	for _, c := range []struct {
		cores  int
		memory int64
		want   time.Duration
	}{{1, 3, 15 * s}, {2, 3, 8 * s}, {8, 3, 6 * s}, {8, 1, 9 * s}} {
		if took, work := replay(steps, c.cores, c.memory); took != c.want || work != 15*s-3*wakeUp {
			t.Errorf("%+v: took %v for %v of work", c, took, work)
		}
	}
}

func TestTheTraceHasEveryStep(t *testing.T) {
	steps, _ := trace(t, 3, 2)
	for _, s := range steps {
		if !slices.ContainsFunc(s.stretches, func(part stretch) bool { return len(part.tasks) > 0 }) {
			t.Errorf("%v has no tasks", s.Sectors)
		}
	}
}

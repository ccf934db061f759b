package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"morris/cmd/internal/answer"
	"morris/cmd/internal/batch"
	"morris/cmd/internal/wire"
	"morris/db"
	"morris/internal/system/lists"
	"morris/internal/system/textio"
	"morris/solver"
)

// A solveLog prints what a solve does, in words or as JSON Lines. docs/guide/batch.md lists the fields.
type solveLog struct {
	streams
	json         bool
	began, shown time.Time
}

// An event has the fields that begin every line.
type event struct {
	Event   string  `json:"event"`
	Time    string  `json:"time"`
	Elapsed float64 `json:"elapsed"`
}

func (l *solveLog) event(name string) event {
	return event{name, time.Now().UTC().Format(time.RFC3339), seconds(time.Since(l.began))}
}

func seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }

// print writes the fields or the words, whichever were asked for.
func (l *solveLog) print(fields any, words string) {
	if l.json {
		l.printJSON(fields)
	} else {
		fmt.Fprint(l.out, words)
	}
}

type faultEvent struct {
	event
	Sector string `json:"sector,omitempty"`
	Error  string `json:"error"`
}

func (l *solveLog) progress(p solver.Progress) {
	doing := "solving"
	if p.Checking {
		doing = "checking"
	}
	switch {
	case p.Damage != nil && l.json:
		l.print(faultEvent{l.event("damage"), p.Sector.String(), p.Damage.Error()}, "")
	case p.Damage != nil:
		fmt.Fprintln(l.err, "Rebuilding", p.Damage)
	case !l.json:
		l.bar.update(p.Done, fmt.Sprintf("%s sector %v", doing, p.Sector))
	case time.Since(l.shown) >= time.Second:
		l.shown = time.Now()
		l.print(struct {
			event
			Doing  string  `json:"doing"`
			Sector string  `json:"sector"`
			Done   float64 `json:"done"`
		}{l.event("progress"), doing, p.Sector.String(), math.Floor(p.Done*1e4) / 1e4}, "")
	}
}

// finish ends the log. In words a failure is left to the report on standard error, which every command has.
func (l *solveLog) finish(err error) {
	switch {
	case errors.Is(err, context.Canceled):
		l.print(l.event("interrupted"), "")
	case err != nil:
		l.print(faultEvent{event: l.event("failed"), Error: textio.RedactAll(err.Error())}, "")
	}
}

func (l *solveLog) solved(d *db.DB, dir string, g goal) error {
	sectors, err := d.Sectors()
	if err != nil {
		return err
	}
	fields := struct {
		event
		DB       string `json:"db"`
		Rules    string `json:"rules"`
		Sectors  int    `json:"sectors"`
		Position string `json:"position,omitempty"`
		*wire.Value
	}{event: l.event("solved"), DB: dir, Rules: d.Rules().String(), Sectors: len(sectors)}
	words := fmt.Sprintf("Solved in %v. %s holds %d sectors under the %v rules.\n", roughly(time.Since(l.began)), dir, len(sectors), d.Rules())
	if g.title != "" {
		v, err := d.Probe(g.position)
		if err != nil {
			return err
		}
		fields.Position, fields.Value = g.position.String(), new(wire.ValueOf(v))
		words += fmt.Sprintf("%s: %s.\n", g.title, answer.Verdict(g.position, v))
	}
	l.print(fields, words)
	return nil
}

func roughly(d time.Duration) time.Duration { return d.Round(100 * time.Millisecond) }

func (l *solveLog) estimated(dir string, o solver.Options, e solver.Estimate) {
	steps, pathWork := e.CriticalPath()
	path := lists.Map(steps, func(step solver.StepEstimate) string { return step.Sectors[0].String() })
	var words strings.Builder
	fmt.Fprintf(&words, "%s lacks %s under the %v rules.\n", dir, countOf(len(e.Steps), "step"), o.Rules)
	if len(e.Steps) > 0 {
		fmt.Fprintf(&words, "A model estimates what they need with --threads %d:\n", o.Threads)
		fmt.Fprintf(&words, "  time           %v, or %v on one core\n", roughly(e.Time), roughly(e.Work))
		fmt.Fprintf(&words, "  disk           %s", formatBytes(e.Disk))
		if e.PeakDisk > e.Disk {
			fmt.Fprintf(&words, ", and up to %s on the way", formatBytes(e.PeakDisk))
		}
		fmt.Fprintf(&words, "\n  memory         %dMiB; the least limit for --memory is %dMiB\n", e.Memory>>20, e.LeastMemory>>20+1)
		fmt.Fprintf(&words, "  critical path  %v on one core, which is %.0f%% of the work, in %s:\n", roughly(pathWork), 100*pathWork.Seconds()/e.Work.Seconds(), countOf(len(path), "step"))
		for line := range slices.Chunk(path, 6) {
			fmt.Fprintf(&words, "                 %s\n", strings.Join(line, " "))
		}
	}
	l.print(struct {
		event
		DB          string   `json:"db"`
		Rules       string   `json:"rules"`
		Threads     int      `json:"threads"`
		Steps       int      `json:"steps"`
		Seconds     float64  `json:"seconds"`
		Work        float64  `json:"core_seconds"`
		Disk        int64    `json:"disk"`
		PeakDisk    int64    `json:"peak_disk"`
		Memory      int64    `json:"memory"`
		LeastMemory int64    `json:"least_memory"`
		Path        []string `json:"critical_path"`
		PathWork    float64  `json:"critical_core_seconds"`
	}{
		l.event("estimate"), dir, o.Rules.String(), o.Threads, len(e.Steps), seconds(e.Time), seconds(e.Work),
		e.Disk, e.PeakDisk, e.Memory, e.LeastMemory, path, seconds(pathWork),
	}, words.String())
}

func (l *solveLog) submitted(r batch.Receipt) {
	words := fmt.Sprintf("Submitted %s in %s.", countOf(r.Steps, "step"), countOf(len(r.Jobs), "job"))
	if len(r.Jobs) == 0 {
		words = fmt.Sprintf("The queue holds %s for this folder already.", countOf(r.Queued, "job"))
	}
	if r.Deferred > 0 {
		words += fmt.Sprintf(" The cluster's limit on queued jobs leaves %s for later.", countOf(r.Deferred, "step"))
	}
	words += fmt.Sprintf(" Job %s comes last, and submits whatever is still missing.\n", r.Closing)
	words += fmt.Sprintf("  to watch  squeue --name=%s\n  to stop   scancel --name=%[1]s\n  logs      %s\n", r.Name, r.Logs)
	l.print(struct {
		event
		Name    string   `json:"name"`
		Logs    string   `json:"logs"`
		Queued  int      `json:"queued"`
		Steps   int      `json:"steps"`
		Jobs    []string `json:"jobs"`
		Closing string   `json:"closing_job"`
	}{l.event("submitted"), r.Name, r.Logs, r.Queued, r.Steps, append([]string{}, r.Jobs...), r.Closing}, words)
}

package main

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

// A progress shows how far long work has come: as a bar on a terminal, and as
// occasional plain lines in a log. It is safe for concurrent use.
type progress struct {
	out      io.Writer
	terminal bool
	interval time.Duration

	mu           sync.Mutex
	began, shown time.Time
	initial      float64 // the fraction that an earlier run did, or -1 before the first update
	barVisible   bool
}

func newProgress(out io.Writer) *progress {
	p := &progress{out: out, interval: 5 * time.Second, began: time.Now(), shown: time.Now(), initial: -1}
	if isTerminal(out) {
		p.terminal, p.interval = true, 200*time.Millisecond
	}
	return p
}

// update reports the fraction of the work that is done, and what is in hand.
func (p *progress) update(fraction float64, doing string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if fraction = min(max(fraction, 0), 1); p.initial < 0 {
		p.initial = fraction
	}
	if now.Sub(p.shown) < p.interval {
		return
	}
	p.shown = now
	elapsed := now.Sub(p.began)
	text := fmt.Sprintf("%3.0f%%  %v", 100*fraction, elapsed.Round(time.Second))
	if gained := fraction - p.initial; gained > 0.002 {
		text += fmt.Sprintf(", about %v left", time.Duration(float64(elapsed)*(1-fraction)/gained).Round(time.Second))
	}
	if !p.terminal {
		fmt.Fprintf(p.out, "%s  %s\n", text, doing)
		return
	}
	const barWidth = 20
	fmt.Fprintf(p.out, "\r%-*.*s", lineWidth, lineWidth, fmt.Sprintf("[%-*s] %s  %s", barWidth, strings.Repeat("#", int(fraction*barWidth)), text, doing))
	p.barVisible = true
}

const lineWidth = 79

// note prints a line that stays.
func (p *progress) note(line string) {
	p.finish()
	p.mu.Lock()
	defer p.mu.Unlock()
	fmt.Fprintln(p.out, line)
}

// finish takes the bar off the screen.
func (p *progress) finish() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.barVisible {
		fmt.Fprintf(p.out, "\r%*s\r", lineWidth, "")
		p.barVisible = false
	}
}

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

	mu           sync.Mutex
	began, shown time.Time // zero before the first update
	initial      float64   // the fraction that an earlier run did
	barVisible   bool
}

// update reports the fraction of the work that is done, and what is in hand.
func (p *progress) update(fraction float64, doing string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if fraction = min(max(fraction, 0), 1); p.began.IsZero() {
		p.began, p.shown, p.initial = now, now, fraction
	}
	if since := now.Sub(p.shown); since < 200*time.Millisecond || !p.terminal && since < 5*time.Second {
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

// Write takes the bar off the screen, and prints text that stays.
func (p *progress) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.barVisible {
		fmt.Fprintf(p.out, "\r%*s\r", lineWidth, "")
		p.barVisible = false
	}
	if len(text) == 0 {
		return 0, nil
	}
	return p.out.Write(text)
}

// finish ends a piece of work, which must have stopped reporting. The next update begins another.
func (p *progress) finish() {
	_, _ = p.Write(nil)
	p.began = time.Time{}
}

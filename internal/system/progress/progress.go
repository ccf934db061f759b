// Package progress adds up work that several goroutines do, and reports it as a fraction.
package progress

import "sync"

// A Meter says in words what is in hand.
type Meter = MeterOf[string]

// A MeterOf counts work towards a total, in any unit. It is safe for concurrent use.
type MeterOf[Doing any] struct {
	mu          sync.Mutex
	report      func(fraction float64, doing Doing)
	done, total float64
}

// NewMeter returns a meter that calls report, unless it is nil, from one goroutine at a time.
func NewMeter[Doing any](total float64, report func(fraction float64, doing Doing)) *MeterOf[Doing] {
	return &MeterOf[Doing]{report: report, total: total}
}

// Add counts more work as done, and says what is in hand.
func (m *MeterOf[Doing]) Add(work float64, doing Doing) {
	if m.report == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	fraction := 1.0
	if m.done += work; m.done < m.total {
		fraction = m.done / m.total
	}
	m.report(fraction, doing)
}

package solver

import (
	"sync"

	"morris/engine"
)

// Progress is a report on a solve under way.
type Progress struct {
	// Done estimates the fraction of this run's work that is behind it.
	Done float64
	// Sector is the one last worked on.
	Sector engine.Sector
	// Checking is true while the files of an earlier run are compared with their checksums.
	Checking bool
	// Damage is set, once for each, when such a file fails. The solve goes on and rebuilds it.
	Damage error
}

// A meter adds up the jobs' progress, and makes one report at a time.
type meter struct {
	mu          sync.Mutex
	listen      func(Progress)
	total, done float64
	counted     map[*job]float64
}

func (m *meter) tell(p Progress) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.listen != nil {
		m.listen(p)
	}
}

func (m *meter) checking(j *job) { m.tell(Progress{Sector: j.Sectors[0], Checking: true}) }

func (m *meter) damaged(err error) { m.tell(Progress{Checking: true, Damage: err}) }

func (m *meter) expect(jobs []*job) {
	m.counted = map[*job]float64{}
	for _, j := range jobs {
		m.total += j.effort()
	}
}

func (m *meter) update(j *job, fraction float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done += (fraction - m.counted[j]) * j.effort()
	m.counted[j] = fraction
	if m.listen != nil {
		m.listen(Progress{Done: min(m.done/m.total, 1), Sector: j.Sectors[0]})
	}
}

func (j *task) report(fraction float64) { j.meter.update(j.job, fraction) }

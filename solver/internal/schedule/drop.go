package schedule

import (
	"context"
	"slices"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/storage/omit"
	"morris/internal/system/lists"
	"morris/solver/internal/folder"
	"morris/solver/internal/table"
)

// A run that drops sectors has two ways to do so. A sector that is needed for long is written whole,
// and cut down once its readers are done. One whose readers follow at once is fleeting: its
// table is pinned in memory for them, and its cells are never compressed or written.

// soon is how many steps after a fleeting sector its last reader may come.
const soon = 4

// awaited reports whether a sector that may be dropped would still be needed, were the run to be resumed.
func (j *Job) awaited(s engine.Sector) bool {
	return omit.FromFolder(j.run.Rules, s) && slices.ContainsFunc(j.readers[s], func(reader *Job) bool {
		return reader.stage < finished || reader.fleeting && reader.awaited(reader.Sectors[0])
	})
}

// content reports whether files in some condition will do for a job. Another process may
// have dropped its sector since the survey, and that will do if it has solved the readers too.
func (j *Job) content(found folder.Condition) bool {
	if found != folder.Dropped || j.wanted == folder.Dropped || !j.run.Drop {
		return found >= j.wanted
	}
	for _, s := range j.Sectors {
		unsolved := func(reader *Job) bool {
			found, err := j.run.Inspect(reader.Sectors, false, func(error) {})
			return err != nil || !reader.content(found)
		}
		if omit.FromFolder(j.run.Rules, s) && slices.ContainsFunc(j.readers[s], unsolved) {
			return false
		}
	}
	return true
}

// brief reports whether a job's sector is to be dropped, and is needed only by the steps that follow at once.
func (j *Job) brief() bool {
	sector := j.Sectors[0]
	late := func(reader *Job) bool { return reader.stage < finished && reader.number > j.number+soon }
	return j.run.Drop && len(j.Sectors) == 1 && omit.FromFolder(j.run.Rules, sector) && !slices.ContainsFunc(j.readers[sector], late)
}

// pinIfBrief makes a job fleeting, provided that the pinned tables leave room for any job to run.
func (s *scheduler) pinIfBrief(j *Job) {
	if !j.brief() {
		return
	}
	size := j.footprint()
	if !slices.ContainsFunc(s.jobs, func(other *Job) bool { return other.stage == waiting && other.Memory > s.unpinned-size }) {
		j.fleeting, s.unpinned = true, s.unpinned-size
	}
}

// drop unpins a job's table, and cuts down its files, as soon as each can be spared.
func (s *scheduler) drop(ctx context.Context, j *Job) {
	unsolved := func(reader *Job) bool { return reader.stage < flushing }
	if j.fleeting && !j.released && j.stage == finished && !slices.ContainsFunc(j.readers[j.Sectors[0]], unsolved) {
		if j.pinned != nil {
			s.pool.Release(j.pinned)
		}
		j.released, s.unpinned = true, s.unpinned+j.footprint()
		s.advance(j, finished) // again, to give back its memory
	}
	for _, sector := range j.Sectors {
		if j.stage == finished && omit.FromFolder(s.Rules, sector) && !s.cut[sector] && !j.awaited(sector) {
			s.cut[sector] = true
			s.group.Go(func() error { return s.Folder.Drop(ctx, sector) })
		}
	}
}

// footprint returns the memory of the job's solved tables.
func (j *Job) footprint() int64 {
	return lists.Sum(j.Sectors, func(s engine.Sector) int64 { return table.Footprint(index.For(s).Size) })
}

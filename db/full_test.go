//go:build full

package db_test

import (
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/index"
)

// openNamed opens the database that an environment variable names.
func openNamed(t testing.TB, variable string) *db.DB {
	t.Helper()
	if os.Getenv(variable) == "" {
		t.Skipf("$%s is not set", variable)
	}
	return dbtest.OpenPath(t, os.Getenv(variable))
}

// uniform returns a source of positions in which every arrangement in some sectors is equally likely.
func uniform(d *db.DB, wanted func(engine.Sector) bool) func() engine.Position {
	sectors := slices.DeleteFunc(ok(d.Sectors()), func(s engine.Sector) bool { return !wanted(s) })
	ends, total := make([]int64, len(sectors)), int64(0)
	for i, s := range sectors {
		for _, c := range ok(d.Stats(s)).Counts {
			total += c.Positions
		}
		ends[i] = total
	}
	random := rand.New(rand.NewPCG(7, 7))
	return func() engine.Position {
		i, _ := slices.BinarySearch(ends, 1+random.Int64N(total))
		return index.RandomPosition(random, sectors[i])
	}
}

func anySector(engine.Sector) bool { return true }

// The games start from every sector in turn, of those in which wins are not too rare to find.
func TestAPackWinsAgainstTheBestDefence(t *testing.T) {
	folder := openNamed(t, "MORRIS_DB")
	path := os.Getenv("MORRIS_PACK") // which saves the minutes that packing takes
	if path == "" {
		path = dbtest.Packed(t, os.Getenv("MORRIS_DB"), db.Compact)
	}
	pack := ok(db.Open(path, &db.Options{CacheBytes: 512 << 20})) // most games end in the same small sectors
	defer pack.Close()
	const games, tries = 10_000, 10
	sectors, random := ok(folder.Sectors()), rand.New(rand.NewPCG(7, 7))
	played, plies, shortest, longest := 0, 0, 0, 0
	for i := 0; played < games; i++ {
		for range tries {
			p := index.RandomPosition(random, sectors[i%len(sectors)])
			v := ok(folder.Probe(p))
			if v.Result != db.Win {
				continue
			}
			took := playOut(t, pack, folder, p)
			played, plies, shortest, longest = played+1, plies+took, shortest+v.Plies, max(longest, took)
			if played%500 == 0 {
				t.Logf("%d games won in %.1f plies on average, against %.1f at best; the longest took %d",
					played, float64(plies)/float64(played), float64(shortest)/float64(played), longest)
			}
			break
		}
	}
}

// reportTimes runs a benchmark on new random positions, and reports the spread of its times.
func reportTimes(b *testing.B, next func() engine.Position, work func(engine.Position)) {
	var times []time.Duration
	for b.Loop() {
		p, began := next(), time.Now()
		work(p)
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1e6, "median-µs")
	b.ReportMetric(times[len(times)*9/10].Seconds()*1e6, "p90-µs")
}

func BenchmarkFolder(b *testing.B) {
	d := openNamed(b, "MORRIS_DB")
	next := uniform(d, anySector)
	b.Run("uncached", func(b *testing.B) { reportTimes(b, next, func(p engine.Position) { ok(d.Probe(p)) }) })
	b.Run("moves", func(b *testing.B) { reportTimes(b, next, func(p engine.Position) { ok(d.Moves(p)) }) })
	b.Run("cached", func(b *testing.B) {
		positions := make([]engine.Position, 1024) // in as many blocks, which fill half the cache
		for i := range positions {
			positions[i] = next()
		}
		benchmarkCached(b, openNamed(b, "MORRIS_DB"), positions)
	})
}

func BenchmarkPack(b *testing.B) {
	d := openNamed(b, "MORRIS_PACK")
	next := uniform(d, anySector)
	b.Run("probe", func(b *testing.B) { reportTimes(b, next, func(p engine.Position) { ok(d.Probe(p)) }) })
	b.Run("moves", func(b *testing.B) { reportTimes(b, next, func(p engine.Position) { ok(d.Moves(p)) }) })
	// Ranking these searches deepest: the two placements after them are left out, and half the endgames.
	slowest := uniform(d, func(s engine.Sector) bool { return s.MoverHand == 2 && s.OpponentHand == 1 })
	b.Run("moves-at-the-sixteenth-placement", func(b *testing.B) { reportTimes(b, slowest, func(p engine.Position) { ok(d.Moves(p)) }) })
}

// BenchmarkMillion values a million random positions in one call, and compares some with single probes.
func BenchmarkMillion(b *testing.B) {
	for _, store := range [][2]string{{"folder", "MORRIS_DB"}, {"pack", "MORRIS_PACK"}} {
		b.Run(store[0], func(b *testing.B) {
			d, positions := openNamed(b, store[1]), make([]engine.Position, 1_000_000)
			next := uniform(d, anySector)
			for i := range positions {
				positions[i] = next()
			}
			var values []db.Value
			for b.Loop() {
				values = ok(d.ProbeAll(positions))
			}
			for i, p := range positions[:500] {
				if want := ok(d.Probe(p)); values[i] != want {
					b.Errorf("%v is %v, want %v", p, values[i], want)
				}
			}
		})
	}
}

// countingWriter adds up the bytes of answers.
type countingWriter struct {
	http.ResponseWriter
	bytes *atomic.Int64
}

func (w countingWriter) Write(p []byte) (int, error) {
	w.bytes.Add(int64(len(p)))
	return w.ResponseWriter.Write(p)
}

// BenchmarkServedPack counts what it takes to open a pack on a server and rank the moves of one position.
func BenchmarkServedPack(b *testing.B) {
	var requests, bytes atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		http.ServeFile(countingWriter{w, &bytes}, r, os.Getenv("MORRIS_PACK"))
	}))
	defer server.Close()
	var allRequests, allBytes []int64
	reportTimes(b, uniform(openNamed(b, "MORRIS_PACK"), anySector), func(p engine.Position) {
		d := ok(db.Open(server.URL, nil))
		defer d.Close()
		ok(d.Moves(p))
		allRequests, allBytes = append(allRequests, requests.Swap(0)), append(allBytes, bytes.Swap(0))
	})
	slices.Sort(allRequests)
	slices.Sort(allBytes)
	b.ReportMetric(float64(allRequests[len(allRequests)/2]), "median-requests")
	b.ReportMetric(float64(allBytes[len(allBytes)/2])/1e6, "median-MB")
}

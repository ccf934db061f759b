package web

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/index"
)

// BenchmarkLoad has 64 clients ask the tablebase route about random positions of
// every sector for a minute. It fails at any error, and if memory keeps growing.
// It uses the database at $MORRIS_DB, or else the game of five men.
func BenchmarkLoad(b *testing.B) {
	const clients, samples, interval = 64, 12, 5 * time.Second
	path := os.Getenv("MORRIS_DB")
	if path == "" {
		path = dbtest.Solved(b, engine.Rules{}, 5)
	}
	s := serve(b, Server{DB: dbtest.OpenPath(b, path), Timeout: DefaultTimeout})
	sectors, err := s.DB.Sectors()
	if err != nil {
		b.Fatal(err)
	}
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}
	var (
		running   sync.WaitGroup
		latencies [clients]histogram
		heap      []int
		end       = time.Now().Add(samples * interval)
	)
	b.ResetTimer()
	for i := range clients {
		running.Go(func() {
			random := rand.New(rand.NewPCG(uint64(i), 0))
			for began := time.Now(); began.Before(end); began = time.Now() {
				p := index.RandomPosition(random, sectors[random.IntN(len(sectors))])
				if err := fetchAndDiscard(client, s.url+s.route("", "fen", p.String())); err != nil {
					b.Errorf("%v: %v", p, err)
					return
				}
				latencies[i].add(time.Since(began))
			}
		})
	}
	for range samples {
		time.Sleep(interval)
		heap = append(heap, liveHeapMiB())
	}
	running.Wait()

	requests, slow := summarize(latencies[:])
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(requests)/b.Elapsed().Seconds(), "requests/s")
	b.ReportMetric(float64(slow), "p99-ms")
	b.Logf("%d requests; live heap in MiB every %v: %v", requests, interval, heap)
	// The first third fills the cache.
	if middle, last := slices.Min(heap[samples/3:2*samples/3]), slices.Min(heap[2*samples/3:]); last > middle+middle/10+2 {
		b.Errorf("the live heap grew from %d to %d MiB", middle, last)
	}
}

func fetchAndDiscard(client *http.Client, url string) error {
	response, err := client.Get(url)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("status %s", response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}

func liveHeapMiB() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc >> 20)
}

// A histogram counts requests by their milliseconds, in memory that does not grow.
type histogram [5000]int32

func (h *histogram) add(d time.Duration) { h[min(int(d.Milliseconds()), len(h)-1)]++ }

// summarize returns the number of requests, and the milliseconds within which 99 in 100 were answered.
func summarize(histograms []histogram) (requests, p99 int) {
	var upTo []int
	for ms := range len(histogram{}) {
		for i := range histograms {
			requests += int(histograms[i][ms])
		}
		upTo = append(upTo, requests)
	}
	p99, _ = slices.BinarySearch(upTo, requests*99/100)
	return requests, p99 + 1
}

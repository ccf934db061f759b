package browser

import (
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// A link is a slow network. It lies in the host, since a browser's own throttling may miss a worker's requests.
type link struct {
	files           http.Handler
	bytes, requests atomic.Int64
	connections     sync.Map

	mu   sync.Mutex
	free time.Time // when all that has been sent will have arrived
}

const (
	roundTrip     = 40 * time.Millisecond
	bitsPerSecond = 50_000_000
	headerBytes   = 300 // of a reply
)

func (l *link) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if _, open := l.connections.LoadOrStore(r.RemoteAddr, nil); !open {
		time.Sleep(roundTrip)
	}
	time.Sleep(roundTrip)
	l.requests.Add(1)
	l.carry(headerBytes)
	l.files.ServeHTTP(slowWriter{w, l}, r)
}

// carry waits for bytes to cross, behind those of the other connections.
func (l *link) carry(bytes int) {
	l.bytes.Add(int64(bytes))
	l.mu.Lock()
	wait := max(time.Until(l.free), 0) + time.Duration(8*bytes)*time.Second/bitsPerSecond
	l.free = time.Now().Add(wait)
	l.mu.Unlock()
	time.Sleep(wait)
}

type slowWriter struct {
	http.ResponseWriter
	link *link
}

func (w slowWriter) Write(data []byte) (int, error) {
	w.link.carry(len(data))
	return w.ResponseWriter.Write(data)
}

// BenchmarkSite plays games on the static site of $MORRIS_PACK, each with nothing stored. See docs/reference/performance.md.
func BenchmarkSite(b *testing.B) {
	pack := os.Getenv("MORRIS_PACK")
	if pack == "" {
		b.Skip("set MORRIS_PACK to a pack of the whole game")
	}
	browser, files := startBrowser(b), plainHost(writeSite(b, b.TempDir(), pack, 0))
	var (
		starts, startBytes, gameBytes []float64
		all                           timings
	)
	for game := 0; b.Loop(); game++ {
		network := &link{files: files}
		page := openTab(browser, b, hostWith(b, network))
		began := time.Now()
		page.open("")
		page.count(".point", 24)
		starts, startBytes = append(starts, time.Since(began).Seconds()), append(startBytes, float64(network.bytes.Load())/1e6)
		times, plies := page.timeGame(game, network)
		all.values, all.replies = append(all.values, times.values...), append(all.replies, times.replies...)
		gameBytes = append(gameBytes, float64(network.bytes.Load())/1e6)
		fmt.Printf("game %d: usable in %.2f s; %d plies, %d requests, %.1f MB; replies in %.2f s at the median, and %.2f s and %d requests at most\n",
			game+1, starts[game], plies, network.requests.Load(), gameBytes[game], percentile(times.replies, 50), slices.Max(times.replies), times.mostRequests)
		page.run(chromedp.Navigate("about:blank"))
	}
	for _, figure := range []struct {
		name, unit    string
		value, target float64
	}{
		{"usable, at worst", "s", slices.Max(starts), 5},
		{"fetched by then", "MB", slices.Max(startBytes), 5},
		{"values, median", "s", percentile(all.values, 50), 1},
		{"reply, median", "s", percentile(all.replies, 50), 2},
		{"reply, 95th percentile", "s", percentile(all.replies, 95), 5},
		{"reply, at worst", "s", slices.Max(all.replies), 5},
		{"a game, at most", "MB", slices.Max(gameBytes), 100},
	} {
		fmt.Printf("%-24s %6.2f %-2s (target %v)\n", figure.name, figure.value, figure.unit, figure.target)
	}
	fmt.Printf("of %d values and %d replies; values take %.2f s at the 95th percentile\n",
		len(all.values), len(all.replies), percentile(all.values, 95))
}

func percentile(values []float64, percent float64) float64 {
	return slices.Sorted(slices.Values(values))[int(math.Ceil(percent/100*float64(len(values))))-1]
}

// timings are in seconds. A reply lasts from the user's move until the page has the values after Morris's.
type timings struct {
	values, replies []float64
	mostRequests    int64 // for one reply, which does not depend on the machine
}

// timeGame makes the page's requests for a game against the perfect level, in which the user takes no time to think.
// Draws cost Morris the most, so in half the games the user never errs, and in the others makes one move in twenty at random.
func (b tab) timeGame(number int, network *link) (times timings, plies int) {
	const mostPlies = 100
	type view struct {
		Moves []struct {
			Move  string
			Value struct{ Result string }
		}
	}
	var (
		random = rand.New(rand.NewPCG(uint64(number), 0))
		moves  []string
	)
	request := func(call string) string {
		return fmt.Sprintf(`import(`+module("api.js")+`).then((api) => { const line = { start: api.info.start, moves: %q.match(/\S+/g) ?? [] }; return %s; })`, strings.Join(moves, " "), call)
	}
	look := func() view {
		defer func(began time.Time) { times.values = append(times.values, time.Since(began).Seconds()) }(time.Now())
		return evaluate[view](b, request("api.view(line).then(({ moves }) => ({ Moves: moves.map(({ move, value }) => ({ Move: move, Value: { Result: value.result } })) }))"))
	}
	for len(moves) < mostPlies {
		began, requests := time.Now(), network.requests.Load()
		v := look()
		if len(v.Moves) > 0 && len(moves)%2 == number%2 {
			moves = append(moves, evaluate[string](b, request(`api.reply(line, "perfect").then(({ move }) => move)`)))
			v = look()
			times.replies = append(times.replies, time.Since(began).Seconds())
			times.mostRequests = max(times.mostRequests, network.requests.Load()-requests)
		}
		if len(v.Moves) == 0 {
			break
		}
		choices := len(v.Moves)
		if slips := number/2%2 == 1 && random.IntN(20) == 0; !slips {
			for v.Moves[choices-1].Value.Result != v.Moves[0].Value.Result {
				choices--
			}
		}
		moves = append(moves, v.Moves[random.IntN(choices)].Move)
	}
	return times, len(moves)
}

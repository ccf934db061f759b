package db_test

import (
	"bytes"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"morris/db"
)

// A host stands in for one that redirects to signed addresses, which expire, and that limits the requests in a window of time.
type host struct {
	pack          []byte
	most          int
	window, valid time.Duration
	countsTarget  bool
	refuse        func(h http.Header, seconds int)

	mu                          sync.Mutex
	opened                      time.Time
	counted, redirects, refused int
}

func (h *host) RoundTrip(r *http.Request) (*http.Response, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if time.Since(h.opened) >= h.window {
		h.opened, h.counted = time.Now(), 0
	}
	w, signed := httptest.NewRecorder(), r.URL.Host == "files.invalid"
	if !signed || h.countsTarget {
		h.counted++
	}
	expires, _ := time.Parse(time.RFC3339, r.URL.Query().Get("expires"))
	switch {
	case h.counted > h.most && (!signed || h.countsTarget):
		h.refused++
		h.refuse(w.Header(), int((h.window - time.Since(h.opened) + time.Second - 1).Seconds()))
		w.WriteHeader(http.StatusTooManyRequests)
	case !signed:
		h.redirects++
		http.Redirect(w, r, "https://files.invalid/a?expires="+time.Now().Add(h.valid).UTC().Format(time.RFC3339), http.StatusFound)
	case time.Now().After(expires):
		w.WriteHeader(http.StatusForbidden)
	default:
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(h.pack))
	}
	response := w.Result()
	response.Request = r
	return response, nil
}

func TestHostsThatLimitRequests(t *testing.T) {
	defer log.SetOutput(os.Stderr)
	retryAfter := func(h http.Header, seconds int) { h.Set("Retry-After", fmt.Sprint(seconds)) }
	rateLimit := func(h http.Header, seconds int) { h.Set("RateLimit", fmt.Sprintf(`"resolvers";r=0;t=%d`, seconds)) }
	for name, test := range map[string]struct {
		host             *host
		timeout          time.Duration
		redirects        int
		logged, complain string
	}{
		"no limit":         {host: &host{most: 99, window: time.Minute, valid: time.Hour}, redirects: 1},
		"like Zenodo":      {host: &host{most: 2, window: time.Minute, valid: time.Hour, countsTarget: true, refuse: retryAfter}, redirects: 1, logged: "waiting 50s"},
		"like HuggingFace": {host: &host{most: 1, window: 5 * time.Minute, valid: 22 * time.Second, refuse: rateLimit}, redirects: 2, logged: "waiting 4m35s"},
		"too long":         {host: &host{most: 1, window: time.Hour, valid: time.Hour, countsTarget: true, refuse: retryAfter}, redirects: 1, complain: "a pause of 59m55s"},
		"a time-out":       {host: &host{most: 1, window: time.Minute, valid: time.Hour, countsTarget: true, refuse: retryAfter}, timeout: time.Second, redirects: 1, complain: "a pause of 55s"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var logged strings.Builder
			log.SetOutput(&logged)
			test.host.pack = ok(os.ReadFile("testdata/exact.pack"))
			test.host.opened, test.host.counted = time.Now(), -99
			d := ok(db.Open("https://host.invalid/a.pack", &db.Options{Client: &http.Client{Transport: test.host}, Timeout: test.timeout, CacheBytes: 1}))
			defer d.Close()
			test.host.counted = 1 // for all that opening took
			var err error
			for i := 0; i < 6 && err == nil; i++ {
				time.Sleep(5 * time.Second)
				_, err = d.Stats(ok(d.Sectors())[0]) // one request, as nothing is kept
			}
			if (err != nil) != (test.complain != "") || err != nil && !strings.Contains(err.Error(), test.complain) {
				t.Errorf("%s: got %v, want %q", name, err, test.complain)
			}
			waits := strings.Count(logged.String(), "as the server asks")
			if !strings.Contains(logged.String(), test.logged) || err == nil && waits != test.host.refused || test.host.redirects != test.redirects {
				t.Errorf("%s: %d redirects and %d refusals, and the log has %q", name, test.host.redirects, test.host.refused, &logged)
			}
		})
	}
}

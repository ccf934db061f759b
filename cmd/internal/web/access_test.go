package web

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"morris/engine"
	"morris/internal/dbtest"
)

func TestWhoMayAsk(t *testing.T) {
	routes := newAPI(Server{DB: dbtest.Open(t, engine.Rules{}, 3), Timeout: patience, Host: "desk.test", AllowedHosts: []string{"Proxy.test"}}).routes()
	machine, err := os.Hostname()
	if err != nil {
		t.Fatal(err)
	}
	const fen, local = "?fen=.WW....B.B....B........W_b_0_0", "localhost:8099"
	public := []string{"/", "/page/main.js", "/standard" + fen, "/standard/mainline" + fen}
	private := []string{"/info", "/standard/game" + fen, "/standard/reply" + fen, "/standard/tries" + fen, "/standard/pgn" + fen, "/standard/puzzle?plies=1&seed=1", "/standard/ending?sector=3-3", "/standard/analysis", "/standard/values"}
	for _, c := range []struct {
		host, origin, site string
		public, private    bool
	}{
		{local, "", "", true, true},
		{local, "", "none", true, true},
		{local, "http://" + local, "same-origin", true, true},
		{"192.168.1.20:8099", "http://192.168.1.20:8099", "", true, true},
		{"[fe80::1]:8099", "", "", true, true},
		{machine, "", "", true, true},
		{"DESK.test.:8099", "", "", true, true},
		{"proxy.test", "https://proxy.test", "same-origin", true, true},
		{local, "http://proxy.test:8080", "", true, true}, // a proxy that rewrites the host
		{local, "https://other.test", "", true, false},
		{local, "http://localhost:3000", "", true, false},
		{local, "null", "", true, false},
		{local, "", "cross-site", true, false}, // as an image's address
		{local, "", "same-site", true, false},
		{"other.test:8099", "http://other.test:8099", "same-origin", false, false},
		{"localhost.other.test", "", "", false, false},
		{"127.0.0.1.other.test", "", "", false, false},
	} {
		for i, path := range append(public, private...) {
			request, reply := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
			if strings.HasSuffix(path, "analysis") || strings.HasSuffix(path, "values") {
				request = httptest.NewRequest(http.MethodPost, path, strings.NewReader("d6 d2"))
			}
			request.Host, request.Header = c.host, http.Header{"Origin": {c.origin}, "Sec-Fetch-Site": {c.site}}
			routes.ServeHTTP(reply, request)
			want := http.StatusForbidden
			if c.private || c.public && i < len(public) {
				want = http.StatusOK
			}
			if reply.Code != want || want != http.StatusOK && !strings.Contains(reply.Body.String(), "--allow-host") {
				t.Errorf("%+v at %s: status %d, %.100s", c, path, reply.Code, reply.Body)
			}
		}
	}
}

package web

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/storage/sectorfile"
)

// lossIn26 is Gasser's longest ending of three men against three.
const lossIn26 = ".WW....B.B....B........W b 0 0"

// patience only keeps a failure from hanging: no test depends on the machine's speed.
const patience = 2 * time.Minute

// A site is a running server, as its clients see it.
type site struct {
	Server
	t    testing.TB
	url  string
	stop func() // which the test's end also calls
}

func serve(t testing.TB, s Server) site {
	t.Helper()
	s.Timeout = cmp.Or(s.Timeout, patience)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- s.Serve(ctx, listener) }()
	t.Cleanup(func() {
		stop()
		if err := <-done; err != nil {
			t.Errorf("Serve: %v", err)
		}
	})
	return site{s, t, "http://" + listener.Addr().String(), stop}
}

func serveGame(t testing.TB, rules engine.Rules, men int) site {
	t.Helper()
	return serve(t, Server{DB: dbtest.Open(t, rules, men)})
}

// route returns the path of one of the variant's routes, with fields given as names and values in turn.
func (s site) route(name string, fields ...string) string {
	query := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		query.Set(fields[i], fields[i+1])
	}
	return strings.TrimSuffix(fmt.Sprintf("/%v/%s", s.DB.Rules(), name), "/") + "?" + query.Encode()
}

// fetch posts the body if there is one.
func (s site) fetch(path, body string) (status int, header http.Header, text string) {
	s.t.Helper()
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return response.StatusCode, response.Header, string(data)
}

func ask[T any](s site, path, body string) (reply T) {
	s.t.Helper()
	status, _, text := s.fetch(path, body)
	if err := json.Unmarshal([]byte(text), &reply); status != http.StatusOK || err != nil {
		s.t.Fatalf("%s: status %d, %v: %s", path, status, err, text)
	}
	return reply
}

func (s site) position(text string) engine.Position {
	s.t.Helper()
	p, err := s.DB.Rules().ParsePosition(text)
	if err != nil {
		s.t.Fatal(err)
	}
	return p
}

func TestRefusals(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	start := engine.Start(3).String()
	circles := strings.Repeat("a4-a7 d7-d6 a7-a4 d6-d7 ", maxPlies/4+1)
	for _, c := range []struct {
		path, body string
		status     int
		want       string
	}{
		{"/standard", "", 400, "position is missing"},
		{"/standard?fen=%zz", "", 400, "cannot read the query"},
		{s.route("", "fen", "<b>"), "", 400, "cannot read the position"},
		{s.route("", "fen", "WWWWWWWWWWWWWBBB........ w 0 0"), "", 400, "at most 12"},
		{s.route("mainline", "fen", engine.Start(9).String()), "", 404, "does not hold"},
		{"/wmd?fen=x", "", 404, "/standard?fen="},
		{"/page/missing.js", "", 404, "not found"},
		{"/standard", "d6", 405, "Not Allowed"},
		{s.route("game", "fen", start, "moves", "d6,d6"), "", 400, "move 2 of the list: d6 is illegal"},
		{s.route("game", "fen", start, "moves", "d4"), "", 400, "not a move"},
		{s.route("game", "fen", lossIn26, "moves", circles), "", 400, "at most 4000 plies"},
		{s.route("game", "fen", strings.Repeat("W", 2*maxHeaderBytes)), "", 431, "Too Large"},
		{s.route("reply", "fen", start, "level", "god"), "", 400, "unknown level"},
		{s.route("reply", "fen", start, "seed", "-1"), "", 400, "seed is"},
		{s.route("reply", "fen", start, "moves", "a7 b6 d7 e3 g7xb6"), "", 400, "game is over"},
		{s.route("puzzle", "plies", "4"), "", 400, "odd number"},
		{s.route("puzzle", "plies", "101"), "", 400, "from 1 to 99"},
		{s.route("puzzle", "plies", "99"), "", 404, "no win in 99"},
		{s.route("ending", "sector", "3-2"), "", 400, "no sector"},
		{s.route("ending", "sector", "3-3", "pick", "best"), "", 400, "random, longest or"},
		{s.route("ending", "sector", "0-0-3-3", "pick", "longest-either"), "", 400, "takes an ending"},
		{s.route("ending", "sector", "5-5", "pick", "longest-either"), "", 404, "not solved"},
		{s.route("pgn", "fen", start, "white", strings.Repeat("é", maxTagLength+1)), "", 400, "white has more than 255"},
		{s.route("ending", "sector", "5-5", "pick", "longest"), "", 404, "not solved"},
		{s.route("pgn", "fen", start, "result", "2-0"), "", 400, "give 1-0"},
		{s.route("pgn", "fen", start, "moves", "a7 b6 d7 e3 g7xb6", "result", "0-1"), "", 400, "has not ended"},
		{s.route("analysis", "variations", "d6,d6"), "d6", 400, "d6 is illegal"},
		{s.route("analysis"), "Dear diary", 400, "no game found"},
		{s.route("analysis"), "1. d6 d2\n2. d6", 400, "line 2: White's move 2"},
		{s.route("analysis"), "[Variant \"Morabaraba\"]\n\n1. d6", 400, "Morabaraba"},
		{s.route("analysis"), fmt.Sprintf("[FEN %q]\n\n%s", lossIn26, circles), 400, "at most 4000 plies"},
		{s.route("analysis", "game", "2"), "d6 d2", 400, "last is game 1"},
		{s.route("analysis"), strings.Repeat("1. d6 *\n", maxGames+1), 400, "more than 10000 games"},
		{s.route("analysis"), strings.Repeat("\n", maxBodyBytes+1), 413, "4 MiB"},
	} {
		status, header, text := s.fetch(c.path, c.body)
		if status != c.status || !strings.Contains(text, c.want) || !strings.HasPrefix(header.Get("Content-Type"), "text/plain") {
			t.Errorf("%.80s: status %d, %s, %q; want %d and plain text with %q", c.path, status, header.Get("Content-Type"), text, c.status, c.want)
		}
	}
}

func TestPageIsServedWithItsPolicy(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	for path, kind := range map[string]string{"/": "text/html", "/page/main.js": "javascript", "/page/style.css": "text/css", "/info": "application/json"} {
		status, header, _ := s.fetch(path, "")
		if status != http.StatusOK || !strings.Contains(header.Get("Content-Type"), kind) || !strings.Contains(header.Get("Content-Security-Policy"), "default-src 'self'") {
			t.Errorf("%s: status %d, header %v", path, status, header)
		}
	}
}

func TestDamageIsAnErrorAndIsLogged(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	path := sectorfile.Path(dir, engine.Sector{Mover: 3, Opponent: 3})
	if err := os.Truncate(path, 100); err != nil {
		t.Fatal(err)
	}
	logged := make(lines, 1)
	s := serve(t, Server{DB: dbtest.OpenPath(t, dir), Log: log.New(logged, "", 0)})
	if status, _, text := s.fetch(s.route("", "fen", lossIn26), ""); status != http.StatusInternalServerError || !strings.Contains(text, path) {
		t.Fatalf("status %d, %q", status, text)
	}
	if line := <-logged; !strings.Contains(line, path) {
		t.Errorf("the log has %q", line)
	}
}

type lines chan string

func (l lines) Write(p []byte) (int, error) {
	l <- string(p)
	return len(p), nil
}

// beginPost sends the head of a request, and returns once the server is waiting for its body.
func (s site) beginPost(body string) (conn net.Conn, status func() int) {
	s.t.Helper()
	conn = s.dial()
	replies := bufio.NewReader(conn)
	status = func() int {
		response, err := http.ReadResponse(replies, nil)
		if err != nil {
			s.t.Fatal(err)
		}
		defer response.Body.Close()
		return response.StatusCode
	}
	fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", s.route("analysis"), len(body))
	if got := status(); got != http.StatusContinue {
		s.t.Fatalf("status %d", got)
	}
	return conn, status
}

func (s site) dial() net.Conn {
	s.t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { conn.Close() })
	return conn
}

func TestStalledRequestIsCutOff(t *testing.T) {
	s := serve(t, Server{DB: dbtest.Open(t, engine.Rules{}, 3), Timeout: time.Second})
	if _, status := s.beginPost("d6"); status() != http.StatusRequestTimeout {
		t.Error("the server did not report a timeout")
	}
}

func TestShutdownFinishesRequestsUnderWay(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	unused := s.dial()
	conn, status := s.beginPost("d6")
	s.stop()
	if _, err := unused.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("an unused connection gives %v, want it closed", err)
	}
	fmt.Fprint(conn, "d6")
	if got := status(); got != http.StatusOK {
		t.Errorf("status %d", got)
	}
}

// TestConcurrentRequests is for the race detector. Each client must get the replies that one alone gets.
func TestConcurrentRequests(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	requests := [][2]string{
		{"/info"},
		{s.route("", "fen", lossIn26)},
		{s.route("mainline", "fen", lossIn26)},
		{s.route("game", "fen", lossIn26, "moves", "a4-a7 d7-d6")},
		{s.route("reply", "fen", engine.Start(3).String(), "level", "casual", "seed", "1")},
		{s.route("pgn", "fen", lossIn26, "moves", "a4-a7")},
		{s.route("puzzle", "plies", "1", "seed", "1")},
		{s.route("ending", "sector", "3-3", "seed", "1")},
		{s.route("analysis"), "[FEN \"white black w 3 3\"] a7 a1 d7 d1 b6"},
	}
	var replies [4][]string
	var clients sync.WaitGroup
	for i := range replies {
		clients.Go(func() {
			for _, r := range requests {
				status, _, text := s.fetch(r[0], r[1])
				replies[i] = append(replies[i], fmt.Sprint(status, " ", text))
			}
		})
	}
	clients.Wait()
	for k, r := range requests {
		_, _, alone := s.fetch(r[0], r[1])
		for i := range replies {
			if replies[i][k] != "200 "+alone {
				t.Errorf("%s gives %.200s, but alone %.200s", r[0], replies[i][k], alone)
			}
		}
	}
}

func TestBusyServerGivesUp(t *testing.T) {
	a := newAPI(Server{DB: dbtest.Open(t, engine.Rules{}, 3), Timeout: time.Millisecond})
	for a.workers.TryAcquire(1) {
		continue
	}
	reply := httptest.NewRecorder()
	a.routes().ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "http://localhost/info", nil))
	if reply.Code != http.StatusServiceUnavailable {
		t.Errorf("status %d, %s", reply.Code, reply.Body)
	}
}

// A leaving client has gone by the time that its context is asked for the so-manyth time.
type leaving struct {
	context.Context
	asked, stays int
}

func (c *leaving) Err() error {
	if c.asked++; c.asked > c.stays {
		return context.Canceled
	}
	return nil
}

func TestAbandonedRequestsStop(t *testing.T) {
	a := newAPI(Server{DB: dbtest.Open(t, engine.Rules{}, 4)})
	unsolved := "white a7 d7 g4 black b6 e3 d1 f2 b2 c4 w"
	for name, c := range map[string]struct {
		answer      endpoint
		query, body string
	}{
		"tablebase":      {ofGame(a.tablebase), "fen=" + lossIn26, ""},
		"mainline":       {ofGame(a.mainline), "fen=" + lossIn26, ""},
		"game":           {ofGame(a.game), "fen=white black w 4 4", ""},
		"reply":          {ofGame(a.reply), "fen=white black w 4 4", ""},
		"tries":          {ofGame(a.tries), "fen=white black w 4 4", ""},
		"reply's search": {ofGame(a.reply), "level=club&fen=" + unsolved, ""},
		"puzzle":         {a.puzzle, "plies=99", ""},
		"reading":        {a.analysis, "", "d6 " + strings.Repeat("(d2)\n", 100)},
		"analysis":       {a.analysis, "", fmt.Sprintf("[FEN %q] %s", lossIn26, strings.Repeat("a4-a7 d7-d6 a7-a4 d6-d7 ", 100))},
	} {
		query, err := url.ParseQuery(c.query)
		if err != nil {
			t.Fatal(err)
		}
		client := &leaving{Context: t.Context(), stays: 10}
		if _, err := c.answer(client, request{a.rules, query, []byte(c.body), rand.New(rand.NewPCG(1, 1))}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s gives %v after %d looks at the client", name, err, client.asked)
		}
	}
}

var largeRecord = "d6" + strings.Repeat("\n", smallBodyBytes)

func TestOnlySoManyLargeRecordsAreHeld(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	var finish func() int
	for range maxLargeBodies {
		conn, status := s.beginPost(largeRecord)
		finish = func() int {
			fmt.Fprint(conn, largeRecord)
			return status()
		}
	}
	refused, _, text := s.fetch(s.route("analysis"), largeRecord)
	other, _, _ := s.fetch(s.route("analysis"), "d6")
	if held := finish(); refused != http.StatusServiceUnavailable || other != http.StatusOK || held != http.StatusOK {
		t.Errorf("one record more gives %d (%s), a small one %d, and a record that was held %d", refused, text, other, held)
	}
}

// No request is the server's fault, and every reply is what its header says.
func FuzzRequests(f *testing.F) {
	routes := newAPI(Server{DB: dbtest.Open(f, engine.Rules{}, 3), Timeout: patience, Log: log.New(io.Discard, "", 0)}).routes()
	paths := []string{"", "/mainline", "/game", "/reply", "/tries", "/pgn", "/puzzle", "/ending", "/analysis"}
	for route := range paths {
		f.Add(uint8(route), "fen=.WW....B.B....B........W_b_0_0&moves=a4-a7,d7-d6&level=2&seed=1&plies=1&sector=3-3&pick=longest&game=1", "[FEN \"white black w 3 3\"]\n1. a7 {x} a1 (d1) *", "localhost:8099", "")
	}
	f.Add(uint8(3), "fen=white_a7_d7_g7_black_a1_d1_w_0_1_x", "", "[::1]:1", "http://[::1]:1")
	f.Fuzz(func(t *testing.T, route uint8, query, body, host, origin string) {
		path, method := paths[int(route)%len(paths)], http.MethodGet
		if path == "/analysis" {
			method = http.MethodPost
		}
		request, reply := httptest.NewRequest(method, "/standard"+path, strings.NewReader(body)), httptest.NewRecorder()
		request.URL.RawQuery, request.Host, request.Header = query, host, http.Header{"Origin": {origin}}
		routes.ServeHTTP(reply, request)
		kind := reply.Header().Get("Content-Type")
		if reply.Code >= http.StatusInternalServerError || !strings.HasPrefix(kind, "text/plain") && (kind != "application/json" || !json.Valid(reply.Body.Bytes())) {
			t.Fatalf("status %d, %s: %s", reply.Code, kind, reply.Body)
		}
	})
}

func TestLargeRecordsWaitForEachOther(t *testing.T) {
	a := newAPI(Server{DB: dbtest.Open(t, engine.Rules{}, 3), Timeout: patience})
	if !a.bodyBytes.TryAcquire(maxBodyBytes) {
		t.Fatal("a new server is busy")
	}
	for body, want := range map[string]int{"d6 d2": http.StatusOK, largeRecord: http.StatusServiceUnavailable} {
		ctx, leave := context.WithCancel(t.Context())
		defer leave()
		if want != http.StatusOK {
			time.AfterFunc(50*time.Millisecond, leave)
		}
		reply := httptest.NewRecorder()
		a.routes().ServeHTTP(reply, httptest.NewRequestWithContext(ctx, http.MethodPost, "http://localhost/standard/analysis", strings.NewReader(body)))
		if reply.Code != want {
			t.Errorf("%.20q gives %d, %s", body, reply.Code, reply.Body)
		}
	}
}

package httprange

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

var content = func() []byte {
	data := make([]byte, 40*chunkSize+123)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}()

func serve(data []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	}
}

// open serves the content to the first request, and leaves the later ones to a handler.
func open(t *testing.T, timeout time.Duration, later http.HandlerFunc) (*File, *atomic.Int64) {
	t.Helper()
	requests := new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) == 1 {
			serve(content)(w, r)
		} else {
			later(w, r)
		}
	}))
	t.Cleanup(server.Close)
	f, err := Open(server.URL, server.Client(), time.Minute, 4<<20)
	if err != nil {
		t.Fatal(err)
	}
	f.timeout = timeout
	return f, requests
}

func TestReadsLikeAFileAndFetchesEachByteOnce(t *testing.T) {
	var sent atomic.Int64
	f, _ := open(t, time.Minute, func(w http.ResponseWriter, r *http.Request) {
		recorder := httptest.NewRecorder()
		serve(content)(recorder, r)
		sent.Add(int64(recorder.Body.Len()))
		serve(content)(w, r)
	})
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		size, offset := random.IntN(1<<random.IntN(21)), random.Int64N(f.Size()+10)
		got, want := make([]byte, 1+size), make([]byte, 1+size)
		n, err := f.ReadAt(got, offset)
		if wantN, wantErr := bytes.NewReader(content).ReadAt(want, offset); n != wantN || !errors.Is(err, wantErr) || !bytes.Equal(got, want) {
			t.Fatalf("%d bytes at %d: got %d (%v), want %d (%v)", len(got), offset, n, err, wantN, wantErr)
		}
	}
	if sent.Load() > f.Size() {
		t.Errorf("%d bytes were fetched of a file of %d", sent.Load(), f.Size())
	}
}

func TestFaultsOfTheServerAreNamed(t *testing.T) {
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	partial := func(contentRange string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Range", contentRange)
			w.WriteHeader(http.StatusPartialContent)
		}
	}
	for want, handler := range map[string]http.HandlerFunc{
		"does not send ranges":   status(http.StatusOK),
		"404 Not Found":          status(http.StatusNotFound),
		"403 Forbidden":          status(http.StatusForbidden),
		"503 Service":            status(http.StatusServiceUnavailable),
		"changed on the server":  serve(content[1:]),
		"has changed":            serve(content[:10]),
		`sent the range "bytes `: partial("bytes 0-32767/1310843"),
		"broke off":              partial("bytes 32768-65535/1310843"),
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			f, _ := open(t, time.Minute, handler)
			if _, err := f.ReadAt(make([]byte, 1), chunkSize); err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, io.EOF) {
				t.Errorf("the error is %v", err)
			}
		})
	}
}

func TestAPassingFaultIsRetried(t *testing.T) {
	var failed atomic.Bool
	f, requests := open(t, time.Minute, func(w http.ResponseWriter, r *http.Request) {
		if failed.Swap(true) {
			serve(content)(w, r)
		} else {
			w.WriteHeader(http.StatusBadGateway)
		}
	})
	if _, err := f.ReadAt(make([]byte, 1), chunkSize); err != nil || requests.Load() != 3 {
		t.Errorf("after %d requests: %v", requests.Load(), err)
	}
}

func TestASilentServerIsGivenUp(t *testing.T) {
	f, _ := open(t, 20*time.Millisecond, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	if _, err := f.ReadAt(make([]byte, 1), chunkSize); err == nil || !strings.Contains(err.Error(), "did not answer within 20ms") {
		t.Errorf("the error is %v", err)
	}
}

func TestCloseEndsARequest(t *testing.T) {
	asked := make(chan struct{})
	f, _ := open(t, time.Hour, func(_ http.ResponseWriter, r *http.Request) {
		close(asked)
		<-r.Context().Done()
	})
	go func() {
		<-asked
		_ = f.Close()
	}()
	if _, err := f.ReadAt(make([]byte, 1), chunkSize); !errors.Is(err, fs.ErrClosed) {
		t.Errorf("the error is %v", err)
	}
}

func TestErrorsNameTheAddressButNoPassword(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	address := strings.Replace(server.URL, "//", "//me:secret@", 1)
	_, err := Open(address+"/a.pack", server.Client(), time.Minute, 0)
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "/a.pack") || strings.Contains(err.Error(), "secret") {
		t.Errorf("the error is %v", err)
	}
	if _, err := Open(address+"/%zz", server.Client(), time.Minute, 0); err == nil || strings.Contains(err.Error(), "secret") {
		t.Errorf("the error is %v", err)
	}
}

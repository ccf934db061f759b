package httprange

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"morris/internal/system/textio"
)

const timeout = 20 * time.Second

var limits = Limits{Timeout: timeout}

var content = func() []byte {
	data := make([]byte, 40*chunkSize+123)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}()

// A server stands in for the network, so that tests can run on the false clock of synctest.
type server func(*http.Request) (*http.Response, error)

func (s server) RoundTrip(r *http.Request) (*http.Response, error) { return s(r) }

func serve(data []byte) server {
	return func(r *http.Request) (*http.Response, error) {
		w := httptest.NewRecorder()
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
		return w.Result(), nil
	}
}

// answer gives a status and one header, with no body.
func answer(status int, header, value string) server {
	return func(*http.Request) (*http.Response, error) {
		return &http.Response{StatusCode: status, Header: http.Header{header: {value}}, Body: http.NoBody, ContentLength: -1}, nil
	}
}

// altered changes the right answer.
func altered(change func(*http.Request, *http.Response)) server {
	return func(r *http.Request) (*http.Response, error) {
		response, err := serve(content)(r)
		change(r, response)
		return response, err
	}
}

func silent(r *http.Request) (*http.Response, error) {
	<-r.Context().Done()
	return nil, r.Context().Err()
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

var stallsMidway = altered(func(r *http.Request, response *http.Response) {
	response.Body = io.NopCloser(io.MultiReader(io.LimitReader(response.Body, 100), readerFunc(func([]byte) (int, error) {
		<-r.Context().Done()
		return 0, r.Context().Err()
	})))
})

// readFrom opens the content, and then reads more of it from another server.
func readFrom(ctx context.Context, later server) error {
	client := &http.Client{Transport: serve(content)}
	f, err := Open(ctx, "http://host.invalid/a.pack", client, limits, 4<<20)
	if err != nil {
		return err
	}
	client.Transport = later
	got := make([]byte, 1000)
	if _, err = f.ReadAt(got, chunkSize); err == nil && !bytes.Equal(got, content[chunkSize:][:len(got)]) {
		return errors.New("wrong bytes")
	}
	return err
}

func TestReadsLikeAFileAndFetchesEachByteOnce(t *testing.T) {
	for name, s := range map[string]server{
		"plain": serve(content),
		"of unknown length": altered(func(_ *http.Request, response *http.Response) {
			span, _, _ := strings.Cut(response.Header.Get("Content-Range"), "/")
			response.Header.Set("Content-Range", span+"/*")
		}),
		"in short ranges": func(r *http.Request) (*http.Response, error) {
			var first, last int
			_, _ = fmt.Sscanf(r.Header.Get("Range"), "bytes=%d-%d", &first, &last)
			r.Header.Set("Range", fmt.Sprintf("bytes=%d-%d", first, min(last, first+9999)))
			return serve(content)(r)
		},
	} {
		var sent atomic.Int64
		f, err := Open(t.Context(), "http://host.invalid/", &http.Client{Transport: server(func(r *http.Request) (*http.Response, error) {
			response, err := s(r)
			sent.Add(max(response.ContentLength, 0))
			return response, err
		})}, limits, 4<<20)
		if err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(1, 1))
		for range 200 {
			size, offset := random.IntN(1<<random.IntN(21)), random.Int64N(int64(len(content))+10)
			got, want := make([]byte, 1+size), make([]byte, 1+size)
			n, err := f.ReadAt(got, offset)
			if wantN, wantErr := bytes.NewReader(content).ReadAt(want, offset); n != wantN || !errors.Is(err, wantErr) || !bytes.Equal(got, want) {
				t.Fatalf("a server %s, %d bytes at %d: got %d (%v), want %d (%v)", name, len(got), offset, n, err, wantN, wantErr)
			}
		}
		if sent.Load() > int64(len(content)) {
			t.Errorf("a server %s sent %d bytes of a file of %d", name, sent.Load(), len(content))
		}
	}
}

func TestRequestsGrowOnlyOnAQuickLink(t *testing.T) {
	for delay, want := range map[time.Duration]int{0: 21, 2 * time.Second: 41} {
		synctest.Test(t, func(t *testing.T) {
			asks := 0
			f, err := Open(t.Context(), "http://host.invalid/", &http.Client{Transport: altered(func(*http.Request, *http.Response) {
				asks++
				time.Sleep(delay)
			})}, limits, 4<<20)
			for at := int64(0); at < int64(len(content)) && err == nil; at += chunkSize {
				_, err = f.ReadAt(make([]byte, 1), at)
			}
			if err != nil || asks != want {
				t.Errorf("with a delay of %v: %d requests, want %d (%v)", delay, asks, want, err)
			}
		})
	}
}

func TestLastingFaultsAreNamed(t *testing.T) {
	for want, s := range map[string]server{
		"does not send ranges":   answer(http.StatusOK, "", ""),
		"404 Not Found":          answer(http.StatusNotFound, "", ""),
		"403 Forbidden":          answer(http.StatusForbidden, "", ""),
		"503 Service":            answer(http.StatusServiceUnavailable, "", ""),
		"429 Too Many":           answer(http.StatusTooManyRequests, "Retry-After", "3600"),
		"changed on the server":  serve(content[1:]),
		"has changed":            serve(content[:10]),
		`sent the range "bytes `: answer(http.StatusPartialContent, "Content-Range", "bytes 0-32767/1310843"),
		"broke off":              answer(http.StatusPartialContent, "Content-Range", "bytes 32768-65535/1310843"),
		"fell silent":            silent,
	} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			err := readFrom(t.Context(), s)
			if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) || time.Since(began) > timeout {
				t.Errorf("after %v the error is %v, want %q", time.Since(began), err, want)
			}
		})
	}
}

func TestPassingFaultsAreWaitedOut(t *testing.T) {
	for name, test := range map[string]struct {
		fault    server
		lasts    time.Duration
		mostAsks int
	}{
		"503":               {answer(http.StatusServiceUnavailable, "", ""), 10 * time.Second, 9},
		"Retry-After":       {answer(http.StatusTooManyRequests, "Retry-After", "7"), 7 * time.Second, 2},
		"Retry-After, date": {answer(http.StatusServiceUnavailable, "Retry-After", "Sat, 01 Jan 2000 00:00:07 GMT"), 7 * time.Second, 2},
		"the whole file":    {answer(http.StatusOK, "", ""), 1, 2},
		"no connection":     {func(*http.Request) (*http.Response, error) { return nil, errors.New("refused") }, 10 * time.Second, 9},
		"silence":           {silent, 5 * time.Second, 3},
		"a stall midway":    {stallsMidway, 1, 2},
	} {
		synctest.Test(t, func(t *testing.T) {
			began, asks := time.Now(), 0
			err := readFrom(t.Context(), func(r *http.Request) (*http.Response, error) {
				if asks++; time.Since(began) < test.lasts {
					return test.fault(r)
				}
				return serve(content)(r)
			})
			if err != nil || asks < 2 || asks > test.mostAsks {
				t.Errorf("%s: after %d requests: %v", name, asks, err)
			}
		})
	}
}

func TestTheContextEndsAWait(t *testing.T) {
	for _, s := range []server{silent, stallsMidway, answer(http.StatusServiceUnavailable, "Retry-After", "9")} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			began := time.Now()
			time.AfterFunc(time.Second, cancel)
			if err := readFrom(ctx, s); !errors.Is(err, context.Canceled) || time.Since(began) != time.Second {
				t.Errorf("after %v the error is %v", time.Since(began), err)
			}
		})
	}
}

func TestErrorsNameTheAddressButNoSecret(t *testing.T) {
	redirectThen := func(then server) server {
		return func(r *http.Request) (*http.Response, error) {
			if r.URL.Path == "/a.pack" {
				return answer(http.StatusFound, "Location", "/b.pack?signature=secret")(r)
			}
			return then(r)
		}
	}
	for i, s := range []server{
		answer(http.StatusNotFound, "", ""),
		answer(http.StatusFound, "Location", "http://host.invalid/%zz?signature=secret"),
		redirectThen(answer(http.StatusForbidden, "", "")),
		redirectThen(func(*http.Request) (*http.Response, error) { return nil, errors.New("no such host") }),
	} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			_, err := Open(t.Context(), "http://secret:secret@host.invalid/a.pack?signature=secret#secret", &http.Client{Transport: s}, limits, 0)
			if err == nil || !strings.Contains(err.Error(), "http://host.invalid/a.pack") || strings.Contains(err.Error(), "secret") ||
				errors.Is(err, fs.ErrNotExist) != (i == 0) || time.Since(began) > 2*time.Second {
				t.Errorf("server %d: after %v the error is %v", i, time.Since(began), err)
			}
		})
	}
	for _, address := range []string{"http://me:secret@host.invalid/%zz", "http://me:secret/a.pack", "http://?secret"} {
		if _, err := Open(t.Context(), address, &http.Client{Transport: serve(nil)}, limits, 0); err == nil || strings.Contains(err.Error()+textio.Redact(address), "secret") {
			t.Errorf("%s gives %v", address, err)
		}
	}
}

// Whatever a server answers, a read ends in time, and comes up short only with an error.
func FuzzAnswers(f *testing.F) {
	f.Add(uint16(206), "bytes 0-9/10", "", []byte("0123456789"))
	f.Add(uint16(206), "bytes 0-4/*", "", []byte("01234"))
	f.Add(uint16(200), "", "", []byte("0123456789"))
	f.Add(uint16(503), "", "2", []byte{})
	f.Fuzz(func(t *testing.T, status uint16, contentRange, retryAfter string, body []byte) {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			file, err := Open(t.Context(), "http://host.invalid/", &http.Client{Transport: server(func(*http.Request) (*http.Response, error) {
				header := http.Header{"Content-Range": {contentRange}, "Retry-After": {retryAfter}}
				return &http.Response{StatusCode: int(status), Header: header, Body: io.NopCloser(bytes.NewReader(body)), ContentLength: int64(len(body))}, nil
			})}, limits, 1<<20)
			if err == nil {
				got := make([]byte, 8)
				if n, err := file.ReadAt(got, 0); !bytes.HasPrefix(body, got[:n]) || n < len(got) && err == nil {
					t.Errorf("the file starts with %q (%v)", got[:n], err)
				}
			}
			if time.Since(began) > 2*timeout {
				t.Errorf("it took %v", time.Since(began))
			}
		})
	})
}

package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"morris/engine"
	"morris/internal/dbtest"
)

func TestServe(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{NoFlying: true}, 3)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	output, stdout := io.Pipe()
	status := make(chan int)
	go func() {
		code := run(ctx, []string{"serve", "--db", dir, "--port", "0", "--allow-host", "proxy.test"}, newStreams(strings.NewReader(""), stdout, stdout))
		stdout.Close()
		status <- code
	}()
	line, _ := bufio.NewReader(output).ReadString('\n')
	address := regexp.MustCompile(`http://localhost:(\d+)/`).FindStringSubmatch(line)
	if address == nil {
		t.Fatalf("serve printed %q", line)
	}

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address[0]+"info", nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Host = "proxy.test"
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if info, err := io.ReadAll(response.Body); err != nil || !strings.Contains(string(info), "Three men slide") {
		t.Errorf("/info gives %s, %v", info, err)
	}
	if got := morris(t, "", "serve", "--db", dir, "--port", address[1]); got.status != exitFailure || !strings.Contains(got.stderr, "another --port") {
		t.Errorf("a second server on the port: %+v", got)
	}

	interrupt()
	if got := <-status; got != 0 {
		t.Errorf("after Ctrl-C the status is %d", got)
	}
}

func TestServeRefusesBadFlags(t *testing.T) {
	for _, flag := range []string{"--port=70000", "--host=", "--timeout=0s", "--allow-host=https://proxy.test/"} {
		name, _, _ := strings.Cut(flag, "=")
		if got := morris(t, "", "serve", flag); got.status != exitUsage || !strings.Contains(got.stderr, name) {
			t.Errorf("%s: %+v", flag, got)
		}
	}
}

package browser

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// testFirefox wins an ending by clicks and by drags, and tries what browsers are known to do each in their own way.
func testFirefox(f firefox, s site) {
	f.send("WebDriver:Navigate", object{"url": s.url + "/#play?level=perfect&fen=" + strings.ReplaceAll(lossIn26, " ", "_")})
	f.want("#headline", "Du bist am Zug")
	f.evaluate("(() => "+hurryScript+")()", nil)
	for i := range 13 {
		var v view
		f.evaluate(viewScript, &v)
		best := v.Moves[0]
		if i%2 == 0 {
			f.drag(best.From, best.To)
		} else {
			f.drag(best.From, best.From)
			f.drag(best.To, best.To)
		}
		f.want("#score", best.From+"-"+best.To)
		for _, man := range best.Takes {
			f.drag(man, man)
		}
	}
	f.want("#headline", "Du hast gewonnen")

	f.evaluate(`document.querySelector("#side").focus()`, nil)
	const left, right = "\uE012", "\uE014"
	for _, key := range []string{left, left, right} {
		f.perform("key", object{"type": "keyDown", "value": key}, object{"type": "keyUp", "value": key})
	}
	f.want("#score li:nth-child(25) [aria-current]", "-")
	f.want("#side :checked", "Weiß")

	f.evaluate(`document.querySelector("#new-game").click()`, nil)
	f.want("#shelf", "26 Halbzüge")
	f.send("WebDriver:Back", object{})
	f.want("#score li:nth-child(25) [aria-current]", "-")
	f.perform("key", object{"type": "keyDown", "value": right}, object{"type": "keyUp", "value": right})
	f.want("#headline", "Du hast gewonnen")
}

// A firefox is driven through Marionette, its own protocol: commands and replies in JSON, each after its length and a colon.
type firefox struct {
	t    *testing.T
	conn net.Conn
	in   *bufio.Reader
}

type object = map[string]any

// firefoxSettings let it choose a free port, make it German, and keep it off the network.
const firefoxSettings = `user_pref("marionette.port", 0);
user_pref("intl.accept_languages", "de-CH, en");
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("dom.ipc.processPrelaunch.enabled", false);
`

func startFirefox(t *testing.T) firefox {
	profile := t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600); err != nil {
		t.Fatal(err)
	}
	process := exec.Command(findBrowser(t, "firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote", "--profile", profile)
	process.Env = append(os.Environ(), "HOME="+profile)
	log, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	watchdog := time.AfterFunc(patience, func() { _ = process.Process.Kill() })
	port := ""
	for lines := bufio.NewScanner(log); port == "" && lines.Scan(); {
		_, port, _ = strings.Cut(lines.Text(), "Listening on port ")
	}
	watchdog.Stop()
	t.Cleanup(func() {
		watchdog.Reset(patience)
		defer watchdog.Stop()
		_, _ = io.Copy(io.Discard, log) // which ends when its last process does
		_ = process.Wait()
	})
	conn, err := net.Dial("tcp", "127.0.0.1:"+port)
	if err != nil {
		_ = process.Process.Kill()
		t.Fatalf("Firefox does not listen: %v", err)
	}
	f := firefox{t, conn, bufio.NewReader(conn)}
	t.Cleanup(func() {
		defer conn.Close()
		f.send("Marionette:Quit", object{})
	})
	f.receive(new(object)) // its greeting
	f.send("WebDriver:NewSession", object{"timeouts": object{"script": patience.Milliseconds()}})
	return f
}

func (f firefox) receive(message any) {
	f.t.Helper()
	var size int64
	err := f.conn.SetDeadline(time.Now().Add(patience))
	if err == nil {
		_, err = fmt.Fscanf(f.in, "%d:", &size)
	}
	if err == nil {
		err = json.NewDecoder(io.LimitReader(f.in, size)).Decode(message)
	}
	if err != nil {
		f.t.Fatal(err)
	}
}

// send returns the value of a command's result.
func (f firefox) send(command string, parameters object) json.RawMessage {
	f.t.Helper()
	message, err := json.Marshal([]any{0, 1, command, parameters})
	if err == nil {
		_, err = fmt.Fprintf(f.conn, "%d:%s", len(message), message)
	}
	if err != nil {
		f.t.Fatal(err)
	}
	var failure, result struct {
		Message string
		Value   json.RawMessage
	}
	if f.receive(&[]any{new(int), new(int), &failure, &result}); failure.Message != "" {
		f.t.Fatalf("%s: %s", command, failure.Message)
	}
	return result.Value
}

// evaluate waits for the page to come to rest, and then gives the value of an expression to result, unless that is nil.
func (f firefox) evaluate(script string, result any) {
	f.t.Helper()
	value := f.send("WebDriver:ExecuteScript", object{"script": "return " + restScript + ".then(() => " + script + ")"})
	if result == nil {
		return
	}
	if err := json.Unmarshal(value, result); err != nil {
		f.t.Fatal(err)
	}
}

func (f firefox) perform(device string, actions ...object) {
	f.t.Helper()
	f.send("WebDriver:PerformActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}})
}

// drag presses the mouse on one point and lets go on another, or clicks if they are the same.
func (f firefox) drag(from, to string) {
	f.t.Helper()
	moveTo := func(name string) object {
		var at place
		f.evaluate(centreScript(point(name)), &at)
		return object{"type": "pointerMove", "x": int(at.X), "y": int(at.Y)}
	}
	f.perform("pointer", moveTo(from), object{"type": "pointerDown", "button": 0}, moveTo(to), object{"type": "pointerUp", "button": 0})
}

func (f firefox) want(selector, text string) {
	f.t.Helper()
	var got []string
	if !eventually(func() bool {
		f.evaluate(textsScript(selector), &got)
		return strings.Contains(strings.Join(got, " "), text)
	}) {
		f.t.Fatalf("%s reads %q, want %q", selector, got, text)
	}
}

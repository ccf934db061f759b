package console

import (
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
)

// A step is input that does something when the dialogue comes to it.
type step func()

func (s step) Read([]byte) (int, error) {
	s()
	return 0, io.EOF
}

// A limit on the size of files stands in for a full disk.
func TestFailedSaveKeepsTheEarlierRecord(t *testing.T) {
	setup := twoPeople(t, threeMen(t))
	t.Chdir(t.TempDir())
	var usual syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual); err != nil {
		t.Fatal(err)
	}
	limit := func(bytes uint64) step {
		return func() {
			if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: bytes, Max: usual.Max}); err != nil {
				t.Error(err)
			}
		}
	}
	var out strings.Builder
	typed := io.MultiReader(strings.NewReader("a7\nsave game.pgn\na1\n"), limit(10), strings.NewReader("d7\nsave other.pgn\n"))
	err := Play(t.Context(), setup, typed, &out)
	limit(usual.Cur)()
	if err != nil || strings.Count(out.String(), "cannot save the game") != 2 || !strings.HasSuffix(out.String(), "1. a7 a1 2. d7 *\n") {
		t.Errorf("%v after\n%s", err, &out)
	}
	if text, err := os.ReadFile("game.pgn"); err != nil || !strings.Contains(string(text), "1. a7 a1 *") {
		t.Errorf("the file holds %q, %v", text, err)
	}
	if files, err := os.ReadDir("."); err != nil || len(files) != 1 {
		t.Errorf("the folder holds %v, %v", files, err)
	}
}

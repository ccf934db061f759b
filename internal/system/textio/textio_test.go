package textio_test

import (
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
	"unicode/utf8"

	"morris/internal/system/textio"
)

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestCleansText(t *testing.T) {
	const clean = "d6 Jörg 😀\n\nf4\n"
	for name, c := range map[string]struct{ saved, want string }{
		"clean":                           {clean, clean},
		"empty":                           {"", ""},
		"one byte":                        {"a", "a"},
		"BOM and CRLF":                    {"\uFEFFd6 Jörg 😀\r\n\r\nf4\r\n\x1A", clean},
		"CR":                              {"d6 Jörg 😀\r\rf4\r", clean},
		"spaces":                          {"d6\u00A0Jörg\u202F😀\u200B\n\nf4\n", clean},
		"UTF-16LE":                        {inUTF16(binary.LittleEndian, "\uFEFF"+clean), clean},
		"UTF-16BE":                        {inUTF16(binary.BigEndian, "\uFEFF"+clean), clean},
		"UTF-16LE, no BOM":                {inUTF16(binary.LittleEndian, clean), clean},
		"UTF-16BE, no BOM":                {inUTF16(binary.BigEndian, clean), clean},
		"lone surrogate":                  {"\xFF\xFE\x00\xD8a\x00", "\uFFFDa"},
		"half a character":                {"\xFF\xFEa\x00b", "a\uFFFD"},
		"only a BOM":                      {"\xFF\xFE", ""},
		"long":                            {strings.Repeat("\x80\r\nö", 3000), strings.Repeat("€\nö", 3000)},
		"BOM, then appended Windows-1252": {"\uFEFFJörg J\xF6rg", "Jörg Jörg"},
		"Windows-1252":                    {"J\xF6rg\xA0\x96 \xE9", "Jörg – é"},
	} {
		got, err := io.ReadAll(textio.NewReader(iotest.OneByteReader(strings.NewReader(c.saved))))
		if err != nil || string(got) != c.want {
			t.Errorf("%s gives %q, %v; want %q", name, got, err, c.want)
		}
		if err := iotest.TestReader(textio.NewReader(strings.NewReader(c.saved)), []byte(c.want)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestReportsFaults(t *testing.T) {
	broken := errors.New("broken")
	got, err := io.ReadAll(textio.NewReader(io.MultiReader(strings.NewReader("d6\n"), iotest.ErrReader(broken))))
	if string(got) != "d6\n" || !errors.Is(err, broken) {
		t.Errorf("got %q, %v", got, err)
	}
}

// A typist gives one line, and fails the test if asked for more before there is an answer.
type typist struct {
	t    *testing.T
	line string
}

func (y *typist) Read(p []byte) (int, error) {
	if y.line == "" {
		y.t.Fatal("the reader waits for the next line")
	}
	n := copy(p, y.line)
	y.line = y.line[n:]
	return n, nil
}

func TestDoesNotWaitBeyondALine(t *testing.T) {
	for _, line := range []string{"\n", "q\n", "go\r", "go\r\n", "é\n"} {
		got := make([]byte, 100)
		n, err := textio.NewReader(&typist{t, line}).Read(got)
		if want := strings.TrimSpace(line) + "\n"; err != nil || string(got[:n]) != want {
			t.Errorf("%q gives %q, %v", line, got[:n], err)
		}
	}
}

func TestPrintable(t *testing.T) {
	if got := textio.Printable("Jörg\x1b[2J\u202E\t"); got != "Jörg [2J  " {
		t.Errorf("got %q", got)
	}
}

func FuzzNewReader(f *testing.F) {
	for _, saved := range []string{"d6\r\n", "\xFF\xFEa\x00", "\x00a\xD8", "J\xF6rg\u200B"} {
		f.Add(saved)
	}
	f.Fuzz(func(t *testing.T, saved string) {
		text, err := io.ReadAll(textio.NewReader(strings.NewReader(saved)))
		if err != nil || !utf8.Valid(text) || strings.ContainsAny(string(text), "\r\uFEFF") {
			t.Errorf("%q gives %q, %v", saved, text, err)
		}
	})
}
